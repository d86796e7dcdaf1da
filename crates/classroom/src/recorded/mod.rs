//! Gaps between our results and scikit-learn's, on the patches of `edges::Experiment::new(0)`.
//!
//! scikit-learn 1.7.2 was run once, by `record.py` in this folder, and a sample of each output was
//! kept: the part that belongs to the first few patches. Pass each function your whole result, or
//! at least its first 20 rows. The article counts a gap under 10⁻¹⁰ as agreement.
//!
//! ```
//! use classroom::{edges::Experiment, recorded};
//! let experiment = Experiment::new(0)?;
//! let fit = experiment.kernel_ridge(experiment.kernel())?;
//! assert!(recorded::ridge_gap("RBF", &fit.predictions)? < 1e-10);
//! # Ok::<(), classroom::Error>(())
//! ```

use kernel_methods::{Error, Matrix, Result, Vector};
use std::collections::BTreeMap;
use std::sync::LazyLock;

/// Each output's name, and its rows.
static OUTPUTS: LazyLock<BTreeMap<String, Vec<Vec<f64>>>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("scikit_learn.json")).expect("record.py writes valid JSON")
});

const KERNELS: &str = "the kernels are linear, poly-2 and RBF";
const TRIALS: &str = "the sizes are edges::SIZES and the seeds edges::SEEDS";

/// The largest difference from `KernelRidge`'s predictions for the first 20 test patches.
/// `kernel` is `"linear"`, `"poly-2"` or `"RBF"`.
pub fn ridge_gap(kernel: &str, predictions: &Matrix) -> Result<f64> {
    let theirs = output(&format!("ridge {kernel}"), KERNELS)?;
    Ok((corner(predictions, theirs.shape())? - theirs).amax())
}

/// The largest difference between ZZᵀ and `Nystroem`'s, among the first 5 training patches.
/// `features` is Z. Features themselves are fixed only up to a rotation, so cannot be compared.
pub fn nystrom_gap(size: usize, seed: u64, features: &Matrix) -> Result<f64> {
    let theirs = output(&format!("Nystroem, size {size}, seed {seed}"), TRIALS)?;
    let z = corner(features, (theirs.nrows(), features.ncols()))?;
    Ok((&z * z.transpose() - theirs).amax())
}

/// The largest difference from `RBFSampler`'s first 5 features of the first 5 training patches.
pub fn offset_gap(size: usize, seed: u64, features: &Matrix) -> Result<f64> {
    let theirs = output(&format!("RBFSampler, size {size}, seed {seed}"), TRIALS)?;
    Ok((corner(features, theirs.shape())? - theirs).amax())
}

/// The largest relative difference from `KernelPCA`'s top 10 eigenvalues.
pub fn pca_eigenvalue_gap(eigenvalues: &Vector) -> Result<f64> {
    let theirs = output("PCA eigenvalues", "run record.py")?;
    let ours = corner(
        &kernel_methods::column(eigenvalues.as_slice()),
        theirs.shape(),
    )?;
    Ok(ours.component_div(&theirs).add_scalar(-1.0).amax())
}

/// The largest difference from `KernelPCA`'s 10 scores of the first 20 training patches, over the
/// largest of those scores. A component's sign is arbitrary, so signs are matched first.
pub fn pca_train_gap(scores: &Matrix) -> Result<f64> {
    score_gap("PCA training scores", scores)
}

/// As [`pca_train_gap`], for the first 20 test patches.
pub fn pca_test_gap(scores: &Matrix) -> Result<f64> {
    score_gap("PCA test scores", scores)
}

fn score_gap(name: &str, scores: &Matrix) -> Result<f64> {
    let theirs = output(name, "run record.py")?;
    let mut ours = corner(scores, theirs.shape())?;
    for (mut component, reference) in ours.column_iter_mut().zip(theirs.column_iter()) {
        component *= component.dot(&reference).signum();
    }
    Ok((ours - &theirs).amax() / theirs.amax())
}

fn output(name: &str, remedy: &str) -> Result<Matrix> {
    let missing = || Error::Parameter(format!("nothing is recorded for \"{name}\"; {remedy}"));
    let rows = OUTPUTS.get(name).ok_or_else(missing)?;
    Ok(Matrix::from_fn(rows.len(), rows[0].len(), |i, j| {
        rows[i][j]
    }))
}

/// The top left of `ours`, which is the part that was recorded.
fn corner(ours: &Matrix, (rows, columns): (usize, usize)) -> Result<Matrix> {
    if ours.nrows() < rows || ours.ncols() < columns {
        return Err(Error::Shape(format!(
            "the result is {} × {}, and the comparison needs at least {rows} × {columns}",
            ours.nrows(),
            ours.ncols()
        )));
    }
    let corner = ours.view((0, 0), (rows, columns)).into_owned();
    match corner.iter().find(|value| !value.is_finite()) {
        Some(value) => Err(Error::Data(format!(
            "the result holds {value}, so it has no gap to measure; find where that came from"
        ))),
        None => Ok(corner),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gap_sees_one_wrong_entry_but_not_a_sign() -> Result<()> {
        let mut scores = -output("PCA test scores", "")?;
        assert_eq!(pca_test_gap(&scores)?, 0.0);
        scores[(19, 9)] += 1e-9;
        assert!(pca_test_gap(&scores)? > 1e-10);
        scores[(0, 0)] = f64::NAN;
        assert!(matches!(pca_test_gap(&scores), Err(Error::Data(_))));
        Ok(())
    }

    #[test]
    fn what_was_not_recorded_is_refused() {
        let z = Matrix::zeros(4, 30);
        assert!(matches!(nystrom_gap(30, 0, &z), Err(Error::Parameter(_))));
        assert!(matches!(offset_gap(25, 0, &z), Err(Error::Shape(_))));
    }
}
