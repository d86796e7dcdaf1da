//! The programs behind `./course reproduce`, `worksheet` and `bench`.

pub mod progress;
pub mod worksheet;
