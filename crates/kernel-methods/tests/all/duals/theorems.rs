//! What must hold on any problem, checked from the whole Gram matrix and the models' predictions.

use super::*;

fn total(values: &Vector, term: impl Fn(f64) -> f64) -> f64 {
    values.iter().map(|&v| term(v).max(0.0)).sum()
}

#[track_caller]
fn certified(proof: Certificate, primal: f64, dual: f64) {
    close(
        &[primal, proof.primal(), proof.dual()],
        &[dual; 3],
        1e-7 * dual.abs().max(0.1),
    );
    assert!(
        proof.kkt_residual() <= proof.tolerance() && proof.tolerance() < 1e-7,
        "{proof:?}"
    );
}

#[test]
fn primal_equals_dual() -> Result<()> {
    for seed in 0..8 {
        let n = 30 + 25 * seed as usize;
        let (x, y) = problem(n, 2 + seed as usize % 4, seed);
        let (c, nu) = (0.1 * 2f64.powi(seed as i32), 0.05 + 0.11 * f64::from(seed));
        let ceiling = 1.0 / (nu * n as f64);
        for k in kernels()? {
            let gram = k.gram(&x)?;
            let norm = |beta: &Vector| beta.dot(&(&gram * beta));

            let svm = Svm::fit(&k, &x, &y, c)?;
            let beta = svm.alpha().component_mul(&y);
            assert!(beta.sum().abs() < 1e-11 && svm.alpha().max() <= c);
            let slack = total(&svm.decision(&x)?.component_mul(&y), |margin| 1.0 - margin);
            certified(
                svm.certificate(),
                norm(&beta) / 2.0 + c * slack,
                svm.alpha().sum() - norm(&beta) / 2.0,
            );

            let plane = OneClassSvm::fit(&k, &x, nu)?;
            let (alpha, slack) = (plane.alpha(), total(&plane.decision(&x)?, |f| -f));
            assert!((alpha.sum() - 1.0).abs() < 1e-13 && alpha.max() <= ceiling);
            certified(
                plane.certificate(),
                norm(alpha) / 2.0 - plane.offset() + ceiling * slack,
                -norm(alpha) / 2.0,
            );

            let ball = Svdd::fit(&k, &x, ceiling)?;
            let (alpha, slack) = (ball.alpha(), total(&ball.decision(&x)?, |f| -f));
            assert!((alpha.sum() - 1.0).abs() < 1e-13 && alpha.max() <= ceiling);
            certified(
                ball.certificate(),
                ball.offset() + ceiling * slack,
                alpha.dot(&gram.diagonal()) - norm(alpha),
            );
        }
    }
    Ok(())
}

#[test]
fn svdd_equals_the_one_class_svm_for_a_constant_diagonal() -> Result<()> {
    for seed in 0..6 {
        let (x, t, nu) = (
            problem(60, 3, seed).0,
            problem(40, 3, 100 + seed).0,
            0.1 + 0.15 * f64::from(seed),
        );
        let k = Kernel::gaussian_gamma(0.3)?.scaled(2.5)?;
        let (plane, ball) = (
            OneClassSvm::fit(&k, &x, nu)?,
            Svdd::fit(&k, &x, 1.0 / (60.0 * nu))?,
        );
        close(ball.alpha().as_slice(), plane.alpha().as_slice(), 1e-8);
        close(
            ball.decision(&t)?.as_slice(),
            (plane.decision(&t)? * 2.0).as_slice(),
            1e-8,
        );
        close(
            &[ball.certificate().dual()],
            &[2.5 + 2.0 * plane.certificate().dual()],
            1e-12,
        );
    }
    Ok(())
}

#[test]
fn nu_bounds_the_outliers_above_and_the_support_vectors_below() -> Result<()> {
    for (seed, k) in (0..).zip(kernels()?) {
        let x = problem(50, 2, seed).0.add_scalar(1.0);
        for count in 1..=50 {
            let model = OneClassSvm::fit(&k, &x, count as f64 / 50.0)?;
            let rejected: Vec<usize> = (0..)
                .zip(model.accepts(&x)?)
                .filter(|row| !row.1)
                .map(|row| row.0)
                .collect();
            assert!(
                rejected.len() <= count && count <= model.support().len(),
                "{k}, νn = {count}"
            );
            assert!(
                rejected
                    .iter()
                    .all(|&i| (model.alpha()[i] * count as f64 - 1.0).abs() < 1e-14)
            );
        }
    }
    Ok(())
}

#[test]
fn each_step_moves_one_pair_uphill_and_the_values_bracket_the_optimum() -> Result<()> {
    let ((x, y), k, options) = (
        problem(40, 2, 9),
        Kernel::gaussian_gamma(0.8)?,
        SmoOptions::new(),
    );
    for mut smo in [
        Smo::svm(&k, &x, &y, 3.0, options)?,
        Smo::one_class(&k, &x, 0.33, options)?,
        Smo::svdd(&k, &x, 0.09, options)?,
    ] {
        let mut solved = smo.clone();
        solved.solve()?;
        let optimum = solved.certificate().dual();
        assert_eq!(smo.decision(&x)?.len(), 40);
        let mut before = smo.clone();
        while smo.step()? {
            let (now, (i, j)) = (
                smo.certificate(),
                smo.last_pair().expect("a step was taken"),
            );
            let moved: Vec<usize> = (0..40)
                .filter(|&r| smo.alpha()[r] != before.alpha()[r])
                .collect();
            assert_eq!(moved, [i.min(j), i.max(j)]);
            assert!(now.dual() >= before.certificate().dual() - 1e-12);
            assert!(now.dual() <= optimum + 1e-12 && optimum <= now.primal() + 1e-12);
            before = smo.clone();
        }
        assert!(smo.steps() > 10);
        close(
            smo.decision(&x)?.as_slice(),
            solved.decision(&x)?.as_slice(),
            1e-6,
        );
    }
    Ok(())
}

#[test]
fn rows_on_demand_and_a_precomputed_matrix_give_the_same_models() -> Result<()> {
    let (all, y) = problem(260, 6, 11);
    let (x, t, y) = (
        all.rows(0, 230).into_owned(),
        all.rows(230, 30).into_owned(),
        y.rows(0, 230).into_owned(),
    );
    for k in kernels()? {
        let decisions =
            |k: &Kernel, x: &Matrix, t: &Matrix, megabytes: f64| -> Result<[Vector; 3]> {
                let options = SmoOptions::new().cache_megabytes(megabytes);
                Ok([
                    Svm::fit_with(k, x, &y, 0.5, options)?.decision(t)?,
                    OneClassSvm::fit_with(k, x, 0.21, options)?.decision(t)?,
                    Svdd::fit_with(k, x, 0.03, options)?.decision(t)?,
                ])
            };
        let whole = decisions(
            &Kernel::precomputed(&k.gram(&all)?)?,
            &indices(0..230),
            &indices(230..260),
            512.0,
        )?;
        // Room for two rows, for 27, and for all.
        for megabytes in [1e-9, 0.05, 512.0] {
            for (found, expected) in decisions(&k, &x, &t, megabytes)?.iter().zip(&whole) {
                close(found.as_slice(), expected.as_slice(), 1e-6);
            }
        }
    }
    Ok(())
}
