//! Bad input, and problems with no answer.

use super::*;

#[test]
fn overlapping_classes_have_no_hard_margin() -> Result<()> {
    let (x, y) = (column(&[0.0, 1.0, 2.0]), vector([1.0, -1.0, 1.0]));
    for (scale, shift) in [
        (1.0, 0.0),
        (1e-50, 0.0),
        (1e50, 0.0),
        (1.0, 1e9),
        (0.0, 0.0),
    ] {
        let x = (&x * scale).add_scalar(shift);
        refused(
            Svm::fit(&Kernel::linear(), &x, &y, HARD),
            &["not separable", "finite C"],
        );
    }
    let k = Kernel::gaussian_gamma(1.0)?;
    refused(
        Svm::fit(&k, &column(&[0.0, 0.0, 2.0]), &y, HARD),
        &["not separable"],
    );
    // The refusal comes from the growth of the multipliers, long before the step bound.
    let options = SmoOptions::new().max_steps(20_000);
    for (n, d) in [(30, 1), (300, 3), (1500, 10)] {
        let (x, y) = problem(n, d, 1);
        for k in [Kernel::linear(), Kernel::polynomial(2, 1.0)?] {
            refused(
                Svm::fit_with(&k, &x, &y, HARD, options),
                &["C = inf has no solution"],
            );
        }
    }
    Ok(())
}

#[test]
fn non_finite_values_are_named() -> Result<()> {
    let (k, x) = (Kernel::polynomial(60, 1.0)?, column(&[-1000.0, 1000.0]));
    refused(
        Svm::fit(&k, &x, &vector([-1.0, 1.0]), 1.0),
        &["non-finite", "inf"],
    );
    refused(OneClassSvm::fit(&k, &x, 0.5), &["non-finite"]);
    refused(Svdd::fit(&k, &x, 1.0), &["non-finite"]);
    let (k, x) = (Kernel::gaussian_gamma(1.0)?, column(&[0.0, f64::NAN, 2.0]));
    refused(
        Svm::fit(&k, &x, &vector([-1.0, 1.0, 1.0]), 1.0),
        &["NaN", "row 1, column 0"],
    );
    refused(OneClassSvm::fit(&k, &x, 0.5), &["row 1, column 0"]);
    refused(Svdd::fit(&k, &x, 1.0), &["row 1, column 0"]);
    Ok(())
}

#[test]
fn labels_shapes_and_parameters_are_checked() -> Result<()> {
    let (k, x, y) = (Kernel::linear(), column(&[0.0, 1.0]), vector([-1.0, 1.0]));
    refused(
        Svm::fit(&k, &x, &vector([1.0, 0.0]), 1.0),
        &["0.0 at row 1", "-1 or 1"],
    );
    refused(
        Svm::fit(&k, &x, &vector([1.0, 1.0]), 1.0),
        &["only one class"],
    );
    refused(
        Svm::fit(&k, &x, &vector([1.0]), 1.0),
        &["1 rows", "2 samples"],
    );
    for bad in [0.0, -1.0, f64::NAN] {
        refused(Svm::fit(&k, &x, &y, bad), &["C is"]);
        refused(OneClassSvm::fit(&k, &x, bad), &["ν is"]);
        refused(Svdd::fit(&k, &x, bad), &["C is"]);
        refused(
            Svdd::fit_with(&k, &x, 1.0, SmoOptions::new().tolerance(bad)),
            &["tolerance"],
        );
        refused(
            Svdd::fit_with(&k, &x, 1.0, SmoOptions::new().cache_megabytes(bad)),
            &["cache"],
        );
    }
    refused(OneClassSvm::fit(&k, &x, 1.5), &["1.5", "at most 1"]);
    refused(Svdd::fit(&k, &x, 0.4), &["0.4", "1/2"]);
    let (empty, wide) = (Matrix::zeros(0, 1), matrix([[1.0, 2.0]]));
    refused(Svm::fit(&k, &empty, &Vector::zeros(0), 1.0), &["empty"]);
    refused(OneClassSvm::fit(&k, &empty, 0.5), &["empty"]);
    refused(Svdd::fit(&k, &empty, 1.0), &["empty"]);
    refused(Svm::fit(&k, &x, &y, 1.0)?.predict(&wide), &["2 columns"]);
    refused(Svdd::fit(&k, &x, 1.0)?.accepts(&wide), &["2 columns"]);
    Ok(())
}

#[test]
fn indefinite_kernels_are_refused() -> Result<()> {
    // Every pair of these three points is fine; only all three together are not.
    let gram = matrix([[1.0, 0.9, 0.0], [0.9, 1.0, 0.9], [0.0, 0.9, 1.0]]);
    let sigmoid = Kernel::from_fn("sigmoid", |x, z| dot(x, z).tanh());
    let negative = Kernel::from_fn("negative", |x, z| -dot(x, z));
    let line = column(&[1.0, 2.0, 3.0]);
    for (k, x) in [
        (Kernel::precomputed(&gram)?, &indices(0..3)),
        (sigmoid, &line),
        (negative, &line),
    ] {
        refused(
            Svm::fit(&k, x, &vector([1.0, -1.0, 1.0]), 1.0),
            &["not positive semidefinite"],
        );
        refused(OneClassSvm::fit(&k, x, 0.5), &["not positive semidefinite"]);
        refused(Svdd::fit(&k, x, 1.0), &["not positive semidefinite"]);
    }
    Ok(())
}

#[test]
fn an_indefinite_pair_is_found_when_only_a_sample_can_be_tested() -> Result<()> {
    let mut gram = Matrix::identity(40, 40);
    (gram[(1, 3)], gram[(3, 1)]) = (3.0, 3.0);
    let k = Kernel::precomputed(&gram)?.with_memory_limit(8 * 20 * 20);
    let y = Vector::from_fn(40, |i, _| if i < 2 { 1.0 } else { -1.0 });
    refused(
        Svm::fit(&k, &indices(0..40), &y, 1.0),
        &["not positive semidefinite"],
    );
    Ok(())
}

#[test]
fn the_step_bound_is_an_error_and_not_a_poor_model() -> Result<()> {
    let (x, y) = problem(100, 2, 0);
    let (k, options) = (Kernel::gaussian_gamma(1.0)?, SmoOptions::new().max_steps(5));
    refused(
        Svm::fit_with(&k, &x, &y, 1.0, options),
        &["after 5 steps", "max_steps", "Scaler"],
    );
    Ok(())
}

#[test]
fn an_answer_lost_in_rounding_is_refused() -> Result<()> {
    // The solver cannot know that this function would let it centre the data.
    let k = Kernel::from_fn("dot", dot);
    let x = column(&[0.0, 1.0, 3.0, 4.0]).add_scalar(1e8);
    refused(
        Svm::fit(&k, &x, &vector([-1.0, -1.0, 1.0, 1.0]), 10.0),
        &["rounding", "Scaler"],
    );
    refused(Svdd::fit(&k, &x, 1.0), &["rounding", "Scaler"]);
    Ok(())
}
