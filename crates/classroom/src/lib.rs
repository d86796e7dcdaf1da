//! Everything a lesson needs, behind one `use classroom::*;`.

pub use kernel_methods::*;
pub use {kernel_methods, nalgebra, numpy_rng};

pub mod exercise;

pub mod datasets;
