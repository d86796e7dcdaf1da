//! Reading a recorded case back as the arguments of an exercise's function.

use kernel_methods::{Matrix, Vector};
use serde_json::Value as Json;

/// The arguments of one call. Each method gives the argument at `position` as one type, and panics
/// if it has another.
#[derive(Debug)]
pub struct Case(pub(super) Json);

impl Case {
    pub(super) fn all(cases: &Json) -> Vec<Case> {
        cases
            .as_array()
            .into_iter()
            .flatten()
            .cloned()
            .map(Case)
            .collect()
    }

    fn get<T: serde::de::DeserializeOwned>(&self, position: usize) -> T {
        T::deserialize(&self.0[position])
            .unwrap_or_else(|error| panic!("argument {} has the wrong type: {error}", position + 1))
    }

    /// An `f64`.
    pub fn number(&self, position: usize) -> f64 {
        self.get(position)
    }

    /// A `usize`.
    pub fn count(&self, position: usize) -> usize {
        self.get(position)
    }

    /// A `bool`.
    pub fn flag(&self, position: usize) -> bool {
        self.get(position)
    }

    /// A list of `f64`.
    pub fn numbers(&self, position: usize) -> Vec<f64> {
        self.get(position)
    }

    /// A list of `usize`.
    pub fn counts(&self, position: usize) -> Vec<usize> {
        self.get(position)
    }

    /// A list of `bool`.
    pub fn flags(&self, position: usize) -> Vec<bool> {
        self.get(position)
    }

    /// A [`Vector`].
    pub fn vector(&self, position: usize) -> Vector {
        Vector::from_vec(self.get(position))
    }

    /// A [`Matrix`].
    pub fn matrix(&self, position: usize) -> Matrix {
        let rows: Vec<Vec<f64>> = self.get(position);
        Matrix::from_fn(rows.len(), rows.first().map_or(0, Vec::len), |i, j| {
            rows[i][j]
        })
    }
}
