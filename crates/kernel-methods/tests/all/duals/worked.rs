//! Examples small enough to solve by hand.

use super::*;

fn xor() -> (Matrix, Vector) {
    (
        matrix([[1.0, 1.0], [-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0]]),
        vector([1.0, 1.0, -1.0, -1.0]),
    )
}

#[test]
fn xor_fixes_the_pair_sums_and_with_an_offset_every_multiplier() -> Result<()> {
    let (x, y) = xor();
    let svm = Svm::fit(&Kernel::polynomial(2, 0.0)?, &x, &y, HARD)?;
    let a = svm.alpha();
    close(
        &[a[0] + a[1], a[2] + a[3], svm.offset()],
        &[0.25, 0.25, 0.0],
        1e-14,
    );
    let unique = Svm::fit(&Kernel::polynomial(2, 1.0)?, &x, &y, HARD)?;
    close(unique.alpha().as_slice(), &[0.125; 4], 1e-14);
    Ok(())
}

#[test]
fn xor_with_a_low_ceiling_leaves_an_interval_for_the_intercept() -> Result<()> {
    let (x, y) = xor();
    let svm = Svm::fit(&Kernel::polynomial(2, 0.0)?, &x, &y, 0.1)?;
    let (low, high) = svm.certificate().offset_interval();
    assert_eq!(svm.alpha(), &vector([0.1; 4]));
    close(&[low, svm.offset(), high], &[-0.2, 0.0, 0.2], 1e-14);
    Ok(())
}

#[test]
fn a_point_off_the_margin_has_no_multiplier() -> Result<()> {
    let x = matrix([[1.0, 0.0], [1.0, 10.0], [-1.0, 0.0]]);
    let svm = Svm::fit(&Kernel::linear(), &x, &vector([1.0, 1.0, -1.0]), HARD)?;
    assert_eq!(svm.support(), [0, 2]);
    close(svm.expansion().centres().as_slice(), &[1.0, 0.0], 1e-14);
    close(
        svm.decision(&matrix([[-0.1, 10.0]]))?.as_slice(),
        &[-0.1],
        1e-14,
    );
    assert_eq!(
        svm.predict(&matrix([[-0.1, 10.0], [0.0, 3.0]]))?,
        vector([-1.0, 1.0])
    );
    Ok(())
}

#[test]
fn three_points_under_a_gaussian_give_the_exact_fractions() -> Result<()> {
    let (k, x) = (Kernel::gaussian_gamma(2f64.ln())?, column(&[0.0, 1.0, 2.0]));
    let cases = [
        (
            0.5,
            [8.0 / 17.0, 1.0 / 17.0, 8.0 / 17.0],
            [9.0 / 17.0, 8.0 / 17.0, 8.0 / 17.0],
        ),
        (5.0 / 6.0, [0.4, 0.2, 0.4], [0.6, 0.34, 0.46]),
    ];
    for (nu, alpha, rho_q_value) in cases {
        let (plane, ball) = (
            OneClassSvm::fit(&k, &x, nu)?,
            Svdd::fit(&k, &x, 1.0 / (3.0 * nu))?,
        );
        close(plane.alpha().as_slice(), &alpha, 1e-14);
        close(ball.alpha().as_slice(), &alpha, 1e-14);
        close(
            &[
                plane.offset(),
                ball.squared_radius(),
                ball.certificate().primal(),
            ],
            &rho_q_value,
            1e-14,
        );
    }
    Ok(())
}

#[test]
fn the_linear_one_class_threshold_is_a_point_an_interval_or_a_ray() -> Result<()> {
    let fit = |nu| OneClassSvm::fit(&Kernel::linear(), &column(&[1.0, 2.0, 3.0, 4.0]), nu);
    let point = fit(3.0 / 8.0)?;
    close(
        point.alpha().as_slice(),
        &[2.0 / 3.0, 1.0 / 3.0, 0.0, 0.0],
        1e-15,
    );
    close(
        &[point.offset(), point.certificate().primal()],
        &[8.0 / 3.0, -8.0 / 9.0],
        1e-14,
    );
    assert_eq!(fit(0.5)?.certificate().offset_interval(), (3.0, 4.5));
    let ray = fit(1.0)?.certificate();
    assert_eq!(
        (ray.offset(), ray.offset_interval(), ray.primal()),
        (10.0, (10.0, f64::INFINITY), -25.0 / 8.0)
    );
    Ok(())
}

#[test]
fn sphere_and_plane_differ_when_the_diagonal_varies() -> Result<()> {
    let (k, x, t) = (Kernel::linear(), column(&[-1.0, 1.0]), column(&[2.0]));
    assert_eq!(OneClassSvm::fit(&k, &x, 0.5)?.accepts(&t)?, [true]);
    assert_eq!(Svdd::fit(&k, &x, 1.0)?.accepts(&t)?, [false]);
    assert_eq!(
        Svdd::fit(&k, &x, 0.5)?.certificate().offset_interval(),
        (f64::NEG_INFINITY, 1.0)
    );

    let (x, t) = (matrix([[1.0, 0.0], [0.0, 1.0]]), matrix([[2.0, 2.0]]));
    let ball = Svdd::fit(&k, &x, 1.0)?;
    let found = [
        OneClassSvm::fit(&k, &x, 0.5)?.decision(&t)?[0],
        ball.squared_distance(&t)?[0],
        ball.squared_radius(),
    ];
    close(&found, &[1.5, 4.5, 0.5], 1e-14);
    Ok(())
}
