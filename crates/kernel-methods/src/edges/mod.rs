//! Edge orientation from image patches: the example of *Kernel Methods*.
//!
//! Each patch shows one blurred, noisy edge whose angle θ is known. The task is to recover its
//! orientation, θ modulo 180°, from the pixels.
//!
//! ```
//! use kernel_methods::edges::{Patches, angle_error};
//!
//! let (_train, test) = Patches::article(0);
//! let error = angle_error(&test.gradient_directions(), &test.angles())?;
//! assert_eq!(format!("{error:.2}°"), "2.35°");
//! # Ok::<(), kernel_methods::Error>(())
//! ```

mod edge;
mod orientation;
mod patches;

pub use edge::{Edge, PIXELS, SIDE};
pub use orientation::{angle_error, angle_errors, orientation, structure_tensor};
pub use patches::{NOISE, Patches};
