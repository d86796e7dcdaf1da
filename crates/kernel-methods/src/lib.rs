//! Kernel methods, written to be read.

mod approximations;
mod arrays;
mod centring;
mod definiteness;
mod distance;
mod error;
mod expansion;
mod feature_maps;
mod gaussian_process;
mod kernel;
mod kernel_pca;
mod kernel_ridge;
mod linalg;
mod mmd;
mod nadaraya_watson;
mod ridge;
mod stored;
mod validate;

pub use approximations::{FourierFeatures, Nystrom, RandomBinning};
pub use arrays::{column, dot, linspace, rows_of, squared_distance};
pub use centring::{Centring, centre_gram};
pub use definiteness::indefinite_witness;
pub use distance::{median_gamma, squared_distances};
pub use error::{Error, Result};
pub use expansion::Expansion;
pub use feature_maps::{gaussian_features, gram_factor, polynomial_features};
pub use gaussian_process::GaussianProcess;
pub use kernel::{Kernel, indices};
pub use kernel_pca::KernelPca;
pub use kernel_ridge::KernelRidge;
pub use linalg::{Eigen, cholesky, determinant, eigenvalues, inverse, matmul, rank};
pub use linalg::{solve, solve_positive_definite, symmetric_eigen};
pub use mmd::{mmd_squared, mmd_squared_unbiased};
pub use nadaraya_watson::NadarayaWatson;
pub use nalgebra;
pub use ridge::{Ridge, RidgeAccumulator};
pub use validate::DEFAULT_MEMORY_LIMIT;

mod duals;
mod practice;
mod saved;

pub use duals::{Certificate, OneClassSvm, Smo, SmoOptions, Svdd, Svm};
pub use practice::{CrossValidation, Fold, Folds, GridSearch, Samples, Scaler};
pub use practice::{accuracy, cross_validate, grid_search, mean_squared_error};

/// A dense matrix. In a data set each row is one sample.
pub type Matrix = nalgebra::DMatrix<f64>;

/// A dense column vector.
pub type Vector = nalgebra::DVector<f64>;

/// A matrix from its rows.
pub fn matrix<const R: usize, const C: usize>(rows: [[f64; C]; R]) -> Matrix {
    Matrix::from_row_slice(R, C, rows.as_flattened())
}

/// A vector from its entries.
pub fn vector<const N: usize>(entries: [f64; N]) -> Vector {
    Vector::from_column_slice(&entries)
}

pub mod exact;
pub use exact::{EliminationStep, Exact, ExactMatrix, RowOperation};
pub use exact::{exact, exact_matrix, exact_vector, frac, surd};

mod table;
pub use table::{DecimalMark, Labels, Table};

pub mod edges;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
