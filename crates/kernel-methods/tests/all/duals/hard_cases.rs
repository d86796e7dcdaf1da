//! Ties, extreme parameters, and data that are huge, tiny or far from the origin.

use super::*;

#[test]
fn boundary_points_are_accepted() -> Result<()> {
    let model = OneClassSvm::fit(&Kernel::gaussian_gamma(1.0)?, &column(&[0.0, 1.0]), 0.5)?;
    let t = column(&[0.0, 0.5, 1.0, 3.0]);
    close(model.alpha().as_slice(), &[0.5, 0.5], 1e-15);
    close(&[model.offset()], &[0.6839397205857212], 1e-15);
    close(
        model.decision(&t)?.as_slice(),
        &[0.0, 0.09486106248568371, 0.0, -0.6747201962393107],
        1e-15,
    );
    assert_eq!(model.accepts(&t)?, [true, true, true, false]);
    Ok(())
}

#[test]
fn with_no_slack_every_training_point_is_accepted() -> Result<()> {
    let (x, _) = problem(250, 6, 1);
    for k in kernels()? {
        for (scale, shift) in [(1.0, 0.0), (1e-3, 0.0), (30.0, 0.0), (1.0, 50.0)] {
            let x = (&x * scale).add_scalar(shift);
            for tolerance in [1e-3, 1e-8, 1e-300] {
                let options = SmoOptions::new().tolerance(tolerance);
                let plane = OneClassSvm::fit_with(&k, &x, 1e-300, options)?.accepts(&x)?;
                let ball = Svdd::fit_with(&k, &x, HARD, options)?.accepts(&x)?;
                assert!(
                    plane.iter().chain(&ball).all(|&inside| inside),
                    "{k} {scale} {shift} {tolerance}"
                );
            }
        }
    }
    Ok(())
}

#[test]
fn nu_of_one_gives_the_smallest_optimal_threshold() -> Result<()> {
    let k = Kernel::gaussian_gamma(1.0)?;
    let model = OneClassSvm::fit(&k, &column(&[0.0, 1.0, 2.0]), 1.0)?;
    close(model.alpha().as_slice(), &[1.0 / 3.0; 3], 1e-16);
    close(&[model.offset()], &[0.5785862941142949], 1e-15);
    // For many n, n times 1/n is not quite 1.
    for n in 1..110 {
        let x = problem(n, 2, 0).0;
        assert_eq!(
            OneClassSvm::fit(&k, &x, 1.0)?
                .certificate()
                .offset_interval()
                .1,
            f64::INFINITY
        );
        assert_eq!(Svdd::fit(&k, &x, 1.0 / n as f64)?.support().len(), n);
    }
    Ok(())
}

#[test]
fn a_whole_number_of_ceilings_leaves_no_crumb_of_a_multiplier() -> Result<()> {
    for (n, nu, full) in [(10, 0.3, 3), (30, 0.1, 3), (70, 0.7, 49), (100, 0.57, 57)] {
        let x = Matrix::from_fn(n, 1, |i, _| (n - i) as f64);
        let model = OneClassSvm::fit(&Kernel::linear(), &x, nu)?;
        let (w, (low, high)) = (
            (full + 1) as f64 / 2.0,
            model.certificate().offset_interval(),
        );
        assert_eq!(model.support().len(), full);
        close(
            &[low, high],
            &[w * full as f64, w * (full + 1) as f64],
            1e-10,
        );
    }
    Ok(())
}

#[test]
fn a_linear_margin_is_found_far_from_the_origin() -> Result<()> {
    for offset in [1e5, 1.7e9, -1e15] {
        let x = column(&[0.0, 1.0, 3.0, 4.0]).add_scalar(offset);
        for k in [Kernel::linear(), Kernel::polynomial(1, 3.0)?] {
            let svm = Svm::fit(&k, &x, &vector([-1.0, -1.0, 1.0, 1.0]), 10.0)?;
            close(svm.alpha().as_slice(), &[0.0, 0.5, 0.5, 0.0], 1e-14);
            close(svm.decision(&x)?.as_slice(), &[-2.0, -1.0, 1.0, 2.0], 1e-9);
            assert_eq!(svm.offset(), -offset - 2.0);
            close(
                Svdd::fit(&k, &x, 1.0)?.decision(&x)?.as_slice(),
                &[0.0, 3.0, 3.0, 0.0],
                1e-12,
            );
        }
    }
    Ok(())
}

#[test]
fn moving_the_data_moves_the_answer() -> Result<()> {
    let (x, y) = problem(220, 6, 2);
    let far = x.add_scalar(1.7e9);
    let near = far.add_scalar(-1.7e9);
    for k in [Kernel::linear(), Kernel::gaussian_gamma(0.2)?] {
        let svm = |x: &Matrix| Svm::fit(&k, x, &y, 3.0)?.decision(x);
        let ball = |x: &Matrix| Svdd::fit(&k, x, 0.03)?.decision(x);
        close(svm(&far)?.as_slice(), svm(&near)?.as_slice(), 1e-5);
        close(ball(&far)?.as_slice(), ball(&near)?.as_slice(), 1e-7);
    }
    Ok(())
}

#[test]
fn scaling_the_kernel_scales_the_answer() -> Result<()> {
    let (x, y) = problem(80, 3, 3);
    for k in kernels()? {
        let decisions = |scale: f64| -> Result<[Vector; 3]> {
            let (k, x_positive) = (k.scaled(scale)?, x.add_scalar(2.0));
            Ok([
                Svm::fit(&k, &x, &y, 2.0 / scale)?.decision(&x)?,
                OneClassSvm::fit(&k, &x_positive, 0.23)?.decision(&x_positive)? / scale,
                Svdd::fit(&k, &x, 0.07)?.decision(&x)? / scale,
            ])
        };
        let plain = decisions(1.0)?;
        for scale in [1e-200, 1e-20, 1e20, 1e200] {
            for (scaled, plain) in decisions(scale)?.iter().zip(&plain) {
                close(scaled.as_slice(), plain.as_slice(), 1e-8 * plain.amax());
            }
        }
    }
    Ok(())
}

#[test]
fn unscaled_overlapping_classes_converge() -> Result<()> {
    let x = column(&[0.0, 1000.0, 2000.0, 3000.0]);
    let svm = Svm::fit(&Kernel::linear(), &x, &vector([-1.0, 1.0, -1.0, 1.0]), 1.0)?;
    close(
        svm.alpha().as_slice(),
        &[0.33333355555555555, 1.0, 1.0, 0.33333355555555555],
        1e-12,
    );
    close(
        svm.decision(&x)?.as_slice(),
        &[-1.0, -1.0 / 3.0, 1.0 / 3.0, 1.0],
        1e-8,
    );

    let (x, y) = problem(400, 8, 4);
    let x = x.map_with_location(|_, j, v| v * 10f64.powi(j as i32 / 2));
    let proof = Svm::fit(&Kernel::linear(), &x, &y, 10.0)?.certificate();
    assert!(proof.gap().abs() < 1e-5 * proof.primal(), "{proof:?}");
    Ok(())
}

#[test]
fn a_hard_margin_is_found_at_any_scale_and_when_narrow() -> Result<()> {
    let y = vector([-1.0, -1.0, 1.0]);
    for scale in [1e-100, 1e-8, 1.0, 1e8, 1e100] {
        let x = column(&[0.0, 1.0, 3.0]) * scale;
        let svm = Svm::fit(&Kernel::linear(), &x, &y, HARD)?;
        close(
            (svm.alpha() * scale * scale).as_slice(),
            &[0.0, 0.5, 0.5],
            1e-12,
        );
        close(svm.decision(&x)?.as_slice(), &[-2.0, -1.0, 1.0], 1e-12);
    }
    let x = problem(300, 3, 5).0;
    let y = (x.column(0) + x.column(1)).map(f64::signum);
    let svm = Svm::fit(&Kernel::linear(), &x, &y, HARD)?;
    close(&[svm.decision(&x)?.component_mul(&y).min()], &[1.0], 1e-8);
    let huge_c = Svm::fit(&Kernel::linear(), &x, &y, 1e300)?.certificate();
    close(&[huge_c.primal() / svm.certificate().dual()], &[1.0], 1e-8);
    Ok(())
}

#[test]
fn duplicate_rows_are_no_trouble() -> Result<()> {
    let same = Matrix::from_element(7, 6, 0.1);
    for k in kernels()? {
        assert_eq!(OneClassSvm::fit(&k, &same, 0.3)?.accepts(&same)?, [true; 7]);
        let ball = Svdd::fit(&k, &same, 0.3)?;
        assert_eq!(ball.accepts(&same)?, [true; 7]);
        assert!(ball.squared_radius() < 1e-14);
        let y = vector([1.0, 1.0, 1.0, 1.0, 1.0, -1.0, -1.0]);
        close(
            Svm::fit(&k, &same, &y, 5.0)?.decision(&same)?.as_slice(),
            &[1.0; 7],
            1e-12,
        );

        // Two copies of every point weigh what one does at twice the price.
        let (x, y) = problem(40, 2, 6);
        let twice: Vec<usize> = (0..80).map(|i| i / 2).collect();
        let doubled = Svm::fit(&k, &x.select_rows(&twice), &y.select_rows(&twice), 1.0)?;
        close(
            doubled.decision(&x)?.as_slice(),
            Svm::fit(&k, &x, &y, 2.0)?.decision(&x)?.as_slice(),
            1e-7,
        );
    }
    Ok(())
}

#[test]
fn one_wild_point_does_not_loosen_the_fit() -> Result<()> {
    let mut x = problem(100, 2, 7).0;
    x[(0, 0)] = 1e5;
    let ball = Svdd::fit(&Kernel::linear(), &x, 0.047)?;
    assert!(
        ball.certificate().tolerance() < 1e-3,
        "{:?}",
        ball.certificate()
    );
    assert_eq!(
        ball.accepts(&x)?.iter().filter(|&&inside| !inside).count(),
        21
    );
    Ok(())
}

#[test]
fn a_nearly_constant_kernel_converges_to_its_rounding() -> Result<()> {
    for seed in 0..20 {
        let x = problem(300, 1, seed).0 * 1e-3;
        let model = OneClassSvm::fit(&Kernel::laplacian(0.01)?, &x, 0.01)?;
        let proof = model.certificate();
        assert!(proof.kkt_residual() <= proof.tolerance() && proof.gap().abs() < 1e-12);
    }
    Ok(())
}
