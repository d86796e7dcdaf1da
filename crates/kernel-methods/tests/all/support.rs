//! Seeded data and comparisons for the tests.

use kernel_methods::*;
use numpy_rng::Generator;

/// Fails unless the largest difference is within `tolerance` times the largest expected entry.
#[track_caller]
pub fn assert_close(actual: &Matrix, expected: &Matrix, tolerance: f64) {
    assert_eq!(actual.shape(), expected.shape());
    assert!(actual.iter().all(|v| v.is_finite()), "not finite: {actual}");
    let (gap, scale) = ((actual - expected).amax(), expected.amax());
    assert!(
        gap <= tolerance * scale,
        "off by {gap:e} at scale {scale:e}"
    );
}

/// [`assert_close`] for a vector.
#[track_caller]
pub fn assert_values(actual: &Vector, expected: &[f64], tolerance: f64) {
    assert_close(&column(actual.as_slice()), &column(expected), tolerance);
}

/// Fails unless `result` is an error whose message holds `words`.
#[track_caller]
pub fn assert_refused<T>(result: Result<T>, words: &str) {
    let message = result.err().expect("an error").to_string();
    assert!(message.contains(words), "no \"{words}\" in: {message}");
}

/// Entries drawn uniformly from [0, 1).
pub fn uniform(rows: usize, columns: usize, seed: u64) -> Matrix {
    Matrix::from_vec(rows, columns, Generator::new(seed).randoms(rows * columns))
}

/// ZZᵀ.
pub fn outer(z: &Matrix) -> Matrix {
    z * z.transpose()
}

/// Every built-in kernel and every rule, for non-negative points of `d` coordinates.
pub fn every_kernel(d: usize) -> Result<Vec<Kernel>> {
    let gaussian = Kernel::gaussian_gamma(0.7)?;
    Ok(vec![
        Kernel::linear(),
        Kernel::polynomial(2, 0.0)?,
        Kernel::polynomial(3, 0.5)?,
        Kernel::polynomial(5, 2.0)?,
        Kernel::gaussian_sigma(0.6)?,
        Kernel::laplacian(0.7)?,
        Kernel::matern(0.5, 0.7)?,
        Kernel::matern(1.5, 0.7)?,
        Kernel::matern(2.5, 0.7)?,
        Kernel::periodic(0.3, 1.7)?,
        Kernel::min(),
        Kernel::histogram_intersection(),
        Kernel::chi_squared(0.7)?,
        Kernel::bilinear(&outer(&uniform(d, 2, 1)))?,
        Kernel::linear().scaled(2.5)? + Kernel::constant(3.0)?,
        &gaussian * Kernel::linear(),
        gaussian.polynomial_of(&[1.0, 0.0, 3.0])?,
        gaussian.exp(),
    ])
}
