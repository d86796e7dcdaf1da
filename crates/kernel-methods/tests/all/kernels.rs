//! Kernels, construction rules and explicit features.

use crate::support::*;
use kernel_methods::*;

#[test]
fn every_kernel_conforms_on_both_sides_of_each_fast_path() -> Result<()> {
    for (n, d) in [(1, 1), (9, 2), (193, 5), (200, 19)] {
        let x = uniform(n, d, 0);
        for k in every_kernel(d)? {
            k.conformance(&x)?;
            let gram = k.gram(&x)?;
            assert_eq!(gram, gram.transpose(), "{k}");
        }
    }
    Kernel::gaussian_gamma(0.1)?.conformance(&uniform(600, 30, 0)) // large enough for threads
}

#[test]
fn conformance_names_each_fault() {
    let x = column(&[0.0, 1.0, 3.0]);
    let test = |k: Kernel, words| assert_refused(k.conformance(&x), words);
    test(Kernel::from_fn("lopsided", |x, _| x[0]), "not symmetric");
    test(
        Kernel::from_fn("distance", squared_distance),
        "semidefinite",
    );
    test(Kernel::from_fn("ratio", |x, z| x[0] / z[0]), "non-finite");
    let calls = std::sync::atomic::AtomicU32::new(0);
    let next = move || calls.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
    test(
        Kernel::from_fn("drifting", move |_, _| f64::from(next() >= 9)),
        "nothing else",
    );
}

#[test]
fn rules_and_kernels_give_their_hand_values() -> Result<()> {
    let (linear, square) = (Kernel::linear(), Kernel::polynomial(2, 0.0)?);
    for (k, expected) in [
        (linear.scaled(2.0)? + square.scaled(3.0)?, 85.0),
        (&linear * &square, 125.0),
        (&linear + Kernel::constant(4.0)?, 9.0),
        (linear.polynomial_of(&[1.0, 2.0, 3.0])?, 86.0),
        (linear.exp(), 5f64.exp()),
        (linear.rescaled("f", |x| x[0] - 2.0), -5.0),
        (Kernel::bilinear(&matrix([[2.0, 1.0], [1.0, 3.0]]))?, 19.0),
        (Kernel::min(), 1.0),
        (Kernel::histogram_intersection(), 2.0),
        (Kernel::gaussian_sigma(2.0)?, (-0.625f64).exp()),
    ] {
        let value = k.eval(&[1.0, 2.0], &[3.0, 1.0])?;
        assert!((value / expected - 1.0).abs() < 1e-15, "{k} gave {value}");
        k.conformance(&uniform(5, 2, 0))?;
    }
    Ok(())
}

#[test]
fn explicit_features_rebuild_the_gram_matrix() -> Result<()> {
    let x = uniform(12, 3, 0).add_scalar(-0.5).insert_row(0, 0.0);
    for (degree, offset, count) in [(1, 0.0, 3), (2, 0.0, 6), (2, 3.0, 10), (4, 0.5, 35)] {
        let phi = polynomial_features(&x, degree, offset)?;
        let gram = Kernel::polynomial(degree, offset)?.gram(&x)?;
        assert_eq!(phi.ncols(), count);
        assert_close(&outer(&phi), &gram, 1e-14);
        assert_eq!(gram_factor(&gram)?.ncols(), count.min(13));
        assert_close(&outer(&gram_factor(&gram)?), &gram, 1e-13);
    }
    let gram = Kernel::gaussian_sigma(0.8)?.gram(&x)?;
    assert_close(&outer(&gaussian_features(&x, 0.8, 14)?), &gram, 1e-13);
    // Here the first feature underflows and 171! overflows, yet the length is 1.
    let far = gaussian_features(&matrix([[40.0]]), 1.0, 2500)?;
    assert!((far.norm() - 1.0).abs() < 1e-10);
    Ok(())
}

#[test]
fn the_witness_does_not_depend_on_units() -> Result<()> {
    let valid = centre_gram(&outer(&uniform(250, 3, 0)))?;
    let invalid = &valid - outer(&uniform(250, 1, 1)) * 1e-9;
    for scale in [1e-200, 1.0, 1e200] {
        assert_eq!(indefinite_witness(&(&valid * scale))?, None);
        let c = indefinite_witness(&(&invalid * scale))?.expect("a witness");
        assert!(c.dot(&(&invalid * &c)) < -1e-8);
    }
    assert_eq!(indefinite_witness(&Matrix::zeros(3, 3))?, None);
    Ok(())
}

#[test]
fn kernels_survive_serde_and_are_checked_on_loading() -> Result<()> {
    let x = uniform(4, 3, 0);
    for k in every_kernel(3)? {
        let loaded: Kernel = serde_json::from_str(&serde_json::to_string(&k).unwrap()).unwrap();
        assert_eq!(loaded.gram(&x)?, k.gram(&x)?);
    }
    for (text, words) in [
        (r#"{"exp": {"gaussian": {"gamma": -1}}}"#, "γ is -1"),
        (
            r#"{"bilinear": {"rows": 2, "columns": 2, "entries": [1]}}"#,
            "has 1 entries",
        ),
        (
            r#"{"bilinear": {"rows": 1, "columns": 1, "entries": [-1]}}"#,
            "semidefinite",
        ),
    ] {
        let error = serde_json::from_str::<Kernel>(text).unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
    }
    let own = Kernel::linear() + Kernel::from_fn("mine", dot);
    let error = serde_json::to_string(&own).unwrap_err();
    assert!(error.to_string().contains("your function \"mine\""));
    Ok(())
}

#[test]
fn a_precomputed_matrix_serves_every_method() -> Result<()> {
    let (all, y, k) = (
        uniform(25, 3, 0),
        uniform(20, 1, 1),
        Kernel::laplacian(0.7)?,
    );
    let answers = |k: &Kernel, x: &Matrix, t: &Matrix| -> Result<Vec<Matrix>> {
        Ok(vec![
            KernelRidge::fit(k, x, &y, 0.3)?.predict(t)?,
            NadarayaWatson::fit(k, x, &y)?.predict(t)?,
            KernelPca::fit(k, x, 3)?.transform(t)?,
            Nystrom::fit(k, x, 7, 0)?.transform(t)?,
            GaussianProcess::fit(k, x, &y.column(0).into(), 0.3)?.covariance(t)?,
            matrix([[mmd_squared(k, x, t)?]]),
        ])
    };
    let expected = answers(&k, &all.rows(0, 20).into(), &all.rows(20, 5).into())?;
    let (gram, x, t) = (k.gram(&all)?, indices(0..20), indices(20..25));
    for (ours, theirs) in answers(&Kernel::precomputed(&gram)?, &x, &t)?
        .iter()
        .zip(&expected)
    {
        assert_close(ours, theirs, 1e-12);
    }
    let tall = Kernel::precomputed(&gram.columns(0, 20).into())?;
    assert_close(
        &KernelRidge::fit(&tall, &x, &y, 0.3)?.predict(&t)?,
        &expected[0],
        1e-12,
    );
    assert_refused(tall.diagonal(&t), "two new points");
    assert_refused(tall.gram(&indices(0..26)), "25.0 at row 25");
    assert_refused(tall.gram(&gram), "indices(0..25)");
    Ok(())
}
