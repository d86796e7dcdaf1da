//! NumPy's random streams, draw for draw.
//!
//! | NumPy | Here | Engine |
//! |---|---|---|
//! | `np.random.default_rng(seed)` | [`Generator::new`] | PCG64 |
//! | `np.random.RandomState(seed)`, scikit-learn's `random_state=seed` | [`RandomState::new`] | MT19937 |
//!
//! Both types have the same methods, and need no trait in scope. They also implement
//! [`rand_core::Rng`], so the `rand` crate's distributions work on them.
//!
//! ```
//! use numpy_rng::Generator;
//!
//! let mut rng = Generator::new(0);
//! assert_eq!(rng.random(), 0.6369616873214543); // np.random.default_rng(0).random()
//! let noise = rng.normals(0.0, 0.05, 256);
//! assert_eq!(noise.len(), 256);
//! ```
//!
//! NumPy fills an array row by row, so a draw of shape `(r, c)` is `r * c` values in that order.
//! Integers and uniform draws equal NumPy's exactly; normal draws agree to about 10⁻¹⁴.
//! Neither stream is fit for cryptography.

mod common;
mod generator;
mod random_state;
mod seed_sequence;
mod ziggurat;

pub use generator::Generator;
pub use rand_core;
pub use random_state::RandomState;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
