//! Seeded data and comparisons for the tests.

use kernel_methods::Matrix;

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
