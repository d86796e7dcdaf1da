//! The three duals, the scaler, cross-validation and saved models.

mod clarabel;
mod hard_cases;
mod practice;
mod refusals;
mod scikit_learn;
mod theorems;
mod worked;

use kernel_methods::*;
use numpy_rng::RandomState;

const HARD: f64 = f64::INFINITY;

/// Standard normal points, labelled by a curve with some noise so that the classes overlap.
fn problem(n: usize, d: usize, seed: u32) -> (Matrix, Vector) {
    let mut rng = RandomState::new(seed);
    let x = Matrix::from_fn(n, d, |_, _| rng.normal(0.0, 1.0));
    let side = |i: usize, noise: f64| x[(i, 0)] + 0.5 * (x[(i, d - 1)].powi(2) - 1.0) + 0.5 * noise;
    let y = Vector::from_fn(n, |i, _| side(i, rng.normal(0.0, 1.0)).signum());
    (x, y)
}

/// Kernels of low rank and of full rank, with and without a constant diagonal.
fn kernels() -> Result<[Kernel; 4]> {
    Ok([
        Kernel::linear(),
        Kernel::polynomial(2, 1.0)?,
        Kernel::gaussian_gamma(0.4)?,
        Kernel::laplacian(0.7)? + Kernel::linear(),
    ])
}

#[track_caller]
fn close(actual: &[f64], expected: &[f64], tolerance: f64) {
    assert_eq!(actual.len(), expected.len());
    for (i, (a, e)) in actual.iter().zip(expected).enumerate() {
        assert!(
            (a - e).abs() <= tolerance,
            "entry {i} is {a:?}, not {e:?} ± {tolerance:e}"
        );
    }
}

#[track_caller]
fn refused<T: std::fmt::Debug>(result: Result<T>, words: &[&str]) {
    let message = result.expect_err("this should be refused").to_string();
    for word in words {
        assert!(
            message.contains(word),
            "{word:?} is missing from: {message}"
        );
    }
}
