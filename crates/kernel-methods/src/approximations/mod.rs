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
