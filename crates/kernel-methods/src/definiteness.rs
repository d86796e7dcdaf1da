//! Is a matrix positive semidefinite, so that cᵀKc ≥ 0 for every c?
//!
//! If not, the eigenvector of its lowest eigenvalue is a witness that anyone can check. One
//! witness refutes a kernel, but no number of passed samples proves one. The cost is O(n³).
//!
//! ```
//! use kernel_methods::*;
//! let k = matrix([[1.0, 2.0], [2.0, 1.0]]);
//! let c = indefinite_witness(&k)?.expect("the eigenvalues are 3 and −1");
//! assert!((c.dot(&(&k * &c)) + 1.0).abs() < 1e-14);
//! # Ok::<(), Error>(())
//! ```

use crate::linalg::{self, Cholesky};
use crate::{Error, Matrix, Result, Vector, validate};

/// A unit vector c with cᵀKc < 0, or `None` if K is positive semidefinite up to rounding.
///
/// Rounding is judged against the diagonal, so rescaling the points changes nothing.
pub fn indefinite_witness(gram: &Matrix) -> Result<Option<Vector>> {
    validate::symmetric("the matrix", gram)?;
    let n = gram.nrows();
    // DKD has the signs of K for any positive diagonal D. Choose the D that makes its diagonal 1,
    // or one huge entry would hide a negative eigenvalue among the rest. A diagonal entry that is
    // itself mere rounding must not be magnified, hence the floor.
    let floor = (1e-14 * gram.amax()).max(f64::MIN_POSITIVE);
    let d = gram.diagonal().map(|k| {
        if k > floor { k } else { gram.amax().max(floor) }
            .sqrt()
            .recip()
    });
    let balanced = || Matrix::from_fn(n, n, |i, j| d[i] * gram[(i, j)] * d[j]);
    let tolerance = 100.0 * linalg::rounding(n);

    // Cholesky answers yes or no in a small part of the time that eigenvectors take.
    let mut lifted = balanced();
    (0..n).for_each(|i| lifted[(i, i)] += tolerance);
    if Cholesky::new(lifted, 0.0).is_ok() {
        return Ok(None);
    }
    let plain = linalg::decompose(gram.clone())?;
    if plain.values[n - 1] < -tolerance * plain.values.amax() {
        return Ok(Some(plain.vectors.column(n - 1).into_owned()));
    }
    let eigen = linalg::decompose(balanced())?;
    let c = eigen.vectors.column(n - 1).component_mul(&d);
    Ok((eigen.values[n - 1] < -tolerance).then(|| (&c / c.amax()).normalize()))
}

/// Refuses a symmetric matrix that is not positive semidefinite.
pub(crate) fn require(name: &str, gram: &Matrix) -> Result<()> {
    let Some(c) = indefinite_witness(gram)? else {
        return Ok(());
    };
    Err(Error::NotAKernel(format!(
        "{name} is not positive semidefinite: a unit vector c gives cᵀKc = {:.3e}, and \
         `indefinite_witness` finds it; use a valid kernel, such as one made by the construction \
         rules",
        c.dot(&(gram * &c))
    )))
}
