//! Short explicit features z(x) with z(x)·z(t) ≈ k(x, t).
//!
//! A linear method on m such features, such as [`Ridge`](crate::Ridge), costs O(nm²) where the
//! kernel method costs O(n³), and never forms the n × n Gram matrix.

mod binning;
mod fourier;
mod nystrom;

pub use binning::RandomBinning;
pub use fourier::FourierFeatures;
pub use nystrom::Nystrom;

use crate::{Error, Result};
use numpy_rng::RandomState;

/// The random stream that scikit-learn makes from `random_state=seed`.
fn legacy_stream(seed: u64) -> Result<RandomState> {
    u32::try_from(seed).map(RandomState::new).map_err(|_| {
        Error::Parameter(format!(
            "the seed is {seed}; it must be at most {}, as in scikit-learn",
            u32::MAX
        ))
    })
}
