//! Inputs on which a straightforward implementation goes wrong, small and on the fast paths.

use crate::support::*;
use kernel_methods::*;
use std::f64::consts::TAU;

#[test]
fn distances_do_not_cancel_far_from_the_origin() -> Result<()> {
    let k = Kernel::gaussian_gamma(0.5)?;
    let times = column(&[0.0, 1.0, 3.0]).add_scalar(1.7e9);
    let exponents = matrix([[0.0, 0.5, 4.5], [0.5, 0.0, 2.0], [4.5, 2.0, 0.0]]);
    assert_close(&k.gram(&times)?, &exponents.map(|e| (-e).exp()), 1e-15);

    // Two distant clusters, so that no one shift of the origin is enough.
    let x = uniform(400, 9, 0).map_with_location(|i, _, v| v + [1.7e9, -3e5][i % 2]);
    let p = rows_of(&x);
    let plain = Matrix::from_fn(400, 400, |i, j| squared_distance(&p[i], &p[j]));
    let fast = squared_distances(&x, &x)?;
    assert!(
        fast.iter()
            .zip(&plain)
            .all(|(a, b)| (a - b).abs() <= 1e-13 * b)
    );
    assert_close(&k.gram(&x)?, &plain.map(|d| (-0.5 * d).exp()), 1e-14);
    Kernel::matern(0.5, 1.0)?.conformance(&x)?;
    // Here the squared lengths overflow, but the kernel values do not.
    assert_eq!(k.gram(&(uniform(5, 9, 0) * 1e200))?, Matrix::identity(5, 5));
    Ok(())
}

#[test]
fn centred_methods_do_not_cancel_far_from_the_origin() -> Result<()> {
    let x = column(&[0.0, 1.0, 5.0]).add_scalar(1e9);
    let shifted_linear = Kernel::linear().scaled(1.0)? + Kernel::constant(2.0)?;
    for k in [
        Kernel::linear(),
        Kernel::polynomial(1, 1.0)?,
        shifted_linear,
    ] {
        let pca = KernelPca::fit(&k, &x, 1)?;
        assert_values(pca.eigenvalues(), &[14.0], 1e-14);
        assert_close(&pca.transform(&x)?, &column(&[-2.0, -1.0, 3.0]), 1e-14);
        assert!((mmd_squared(&k, &x, &x.add_scalar(3.0))? - 9.0).abs() < 1e-13);
    }
    for k in [Kernel::polynomial(2, 1.0)?, Kernel::from_fn("dot", dot)] {
        assert_refused(KernelPca::fit(&k, &x, 1), "lost in rounding");
        assert_refused(mmd_squared(&k, &x, &x.add_scalar(3.0)), "lost in rounding");
    }
    assert_refused(
        KernelRidge::fit(&Kernel::linear(), &x, &x, 1.0),
        "centre and scale",
    );
    Ok(())
}

#[test]
fn components_beyond_the_rank_are_zero_at_any_scale() -> Result<()> {
    for (copies, scale) in [
        (1, 1.0),
        (1, 1e-100),
        (100, 1e100),
        (100, 1e-100),
        (100, 1.0),
    ] {
        let along = |i: usize| [0.0, 1.0, 2.0, 5.0][i % 4] * scale;
        let x = Matrix::from_fn(4 * copies, 2, |i, j| along(i) * [3.0, 4.0][j]);
        let pca = KernelPca::fit(&Kernel::linear(), &x, 3)?;
        let top = 350.0 * copies as f64 * scale * scale;
        assert_values(pca.eigenvalues(), &[top, 0.0, 0.0], 1e-13);
        let scores = pca.transform(&(matrix([[4.0, -3.0], [15.0, 20.0]]) * scale))?;
        assert_close(
            &(scores / scale),
            &matrix([[-10.0, 0.0, 0.0], [15.0, 0.0, 0.0]]),
            1e-13,
        );
    }
    Ok(())
}

#[test]
fn repeated_eigenvalues_are_all_found() -> Result<()> {
    // On a regular polygon K is circulant, so its eigenvectors are cosines and sines in pairs.
    for n in [4, 600] {
        let angle = |i: usize| TAU * i as f64 / n as f64;
        let x = Matrix::from_fn(n, 2, |i, j| [angle(i).cos(), angle(i).sin()][j]);
        let lambda: f64 = (0..n)
            .map(|i| (angle(i).cos() - 1.0).exp() * angle(i).cos())
            .sum();
        let pca = KernelPca::fit(&Kernel::gaussian_gamma(0.5)?, &x, 2)?;
        assert_values(pca.eigenvalues(), &[lambda; 2], 1e-13);
        assert_close(
            &outer(&pca.transform(&x)?),
            &(outer(&x) * 2.0 * lambda / n as f64),
            1e-11,
        );
    }
    // K is the identity; then nearly so, with eigenvalues too crowded for Lanczos.
    for gamma in [1e9, 40.0] {
        let (k, x) = (Kernel::gaussian_gamma(gamma)?, uniform(300, 8, 0));
        let all = eigenvalues(&centre_gram(&k.gram(&x)?)?)?;
        assert_values(
            KernelPca::fit(&k, &x, 5)?.eigenvalues(),
            &all.as_slice()[..5],
            1e-12,
        );
    }
    Ok(())
}

#[test]
fn a_tie_for_the_sign_goes_to_the_first_point() -> Result<()> {
    for first in [-1.0, 1.0] {
        let pca = KernelPca::fit(&Kernel::linear(), &column(&[first, 0.0, -first]), 1)?;
        assert_close(pca.scores(), &column(&[1.0, 0.0, -1.0]), 1e-14);
        assert_close(&pca.transform(&matrix([[1.0]]))?, &matrix([[first]]), 1e-14);
    }
    Ok(())
}

#[test]
fn an_indefinite_kernel_is_refused_even_under_a_large_ridge() -> Result<()> {
    let (k, x) = (
        Kernel::from_fn("tanh", |x, z| dot(x, z).tanh()),
        column(&[1.0, 2.0, 3.0]),
    );
    let words = "not positive semidefinite";
    assert_refused(KernelPca::fit(&k, &x, 1), words);
    assert_refused(KernelPca::fit(&k, &x, 3), words);
    assert_refused(KernelRidge::fit(&k, &x, &x, 100.0), words);
    assert_refused(Nystrom::fit(&k, &x, 3, 0), words);
    assert_refused(mmd_squared(&k, &x, &x), words);
    assert_refused(GaussianProcess::sample_prior(&k, &x, 1, 0), words);
    let gp = GaussianProcess::fit(&k, &matrix([[1.0]]), &vector([1.0]), 0.0)?;
    assert_refused(gp.variance(&x), words);
    let centred = eigenvalues(&centre_gram(&k.gram(&x)?)?)?;
    assert_values(
        &centred,
        &[0.002023710156910019, 0.0, -0.13412145694255667],
        1e-13,
    );
    Ok(())
}

#[test]
fn duplicate_landmarks_lower_the_rank() -> Result<()> {
    let (k, t) = (Kernel::gaussian_gamma(1.0)?, column(&[0.0, 0.5, 1.0]));
    let mut expected = k.gram(&t)?;
    expected[(1, 1)] = 0.8868188839700739;
    for (n, scale) in [(4, 1.0), (4, 1e-200), (4, 1e200), (300, 1.0)] {
        let x = Matrix::from_fn(n, 1, |i, _| (i % 2) as f64);
        let nystrom = Nystrom::fit(&k.scaled(scale)?, &x, n, 0)?;
        assert_eq!(nystrom.rank(), 2);
        assert_close(&(outer(&nystrom.transform(&t)?) / scale), &expected, 1e-13);
        assert_refused(Nystrom::fit(&k, &x, n + 2, 0), &format!("from 1 to {n}"));
    }
    Ok(())
}

#[test]
fn duplicate_rows_need_a_ridge() -> Result<()> {
    let (k, x, t) = (
        Kernel::gaussian_gamma(0.5)?,
        column(&[0.0, 0.0, 1.0]),
        column(&[0.0, 1.0]),
    );
    let (y, targets) = (vector([1.0, 3.0, 5.0]), column(&[1.0, 3.0, 5.0]));
    assert_refused(KernelRidge::fit(&k, &x, &targets, 0.0), "raise λ");
    assert_refused(
        GaussianProcess::fit(&k, &x, &y, 0.0),
        "raise the noise variance",
    );
    let limit = [2.0, 5.0];
    assert_close(
        &KernelRidge::fit(&k, &x, &targets, 1e-10)?.predict(&t)?,
        &column(&limit),
        1e-5,
    );
    assert_values(
        &GaussianProcess::fit(&k, &x, &y, 1e-10)?.mean(&t)?,
        &limit,
        1e-5,
    );

    let mut many = uniform(400, 30, 0);
    many.set_row(399, &many.row(3).into_owned());
    assert_refused(KernelRidge::fit(&k, &many, &many, 0.0), "row 399");
    Ok(())
}

#[test]
fn variances_are_never_negative() -> Result<()> {
    let (k, x) = (Kernel::matern(2.5, 1.0)?.scaled(1e8)?, uniform(250, 6, 0));
    let gp = GaussianProcess::fit(&k, &x, &x.column(0).into(), 0.0)?;
    for variances in [gp.variance(&x)?, gp.covariance(&x)?.diagonal()] {
        assert!(variances.min() >= 0.0 && variances.max() < 1e-4);
    }
    assert_close(&gp.sample(&x, 1, 0)?, &x.columns(0, 1).into(), 0.01);
    Ok(())
}

#[test]
fn periodic_and_chi_squared_kernels_at_their_awkward_points() -> Result<()> {
    let lattice = matrix([[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1e15, -7.0]]);
    assert_eq!(
        Kernel::periodic(1.0, 1.0)?.gram(&lattice)?,
        Matrix::repeat(4, 4, 1.0)
    );
    let k = Kernel::chi_squared(1.0)?;
    let gram = k.gram(&matrix([[0.0, 1.0, 3.0], [0.0, 3.0, 1.0], [0.0, 0.0, 0.0]]))?;
    let exponents = matrix([[0.0, 2.0, 4.0], [2.0, 0.0, 4.0], [4.0, 4.0, 0.0]]);
    assert_close(&gram, &exponents.map(|e| (-e).exp()), 1e-15);
    for k in [k, Kernel::min(), Kernel::histogram_intersection().exp()] {
        assert_refused(k.gram(&matrix([[-1.0, 1.0], [1.0, 1.0]])), "non-negative");
    }
    Ok(())
}

#[test]
fn the_median_ignores_equal_rows() -> Result<()> {
    assert_eq!(
        median_gamma(&column(&[2.0, 2.0, 2.0, 2.0, 5.0]))?,
        1.0 / 9.0
    );
    let wide = Matrix::from_fn(300, 9, |i, _| if i == 0 { 1.1 } else { 0.1 });
    assert!((median_gamma(&wide)? * 9.0 - 1.0).abs() < 1e-14);
    assert_refused(
        median_gamma(&Matrix::repeat(300, 9, 0.1)),
        "no two of the 300 rows",
    );
    assert_refused(median_gamma(&matrix([[1.0]])), "no two");
    Ok(())
}

#[test]
fn an_average_far_from_the_data_follows_the_nearest_point() -> Result<()> {
    let (x, y, t) = (
        column(&[0.0, 1.0]),
        column(&[3.0, 7.0]),
        column(&[-1e4, 1e4]),
    );
    let average = |k: Kernel| NadarayaWatson::fit(&k, &x, &y)?.predict(&t);
    assert_eq!(average(Kernel::gaussian_gamma(1.0)?.scaled(2.0)?)?, y);
    let odds = column(&[3.0 * 2.0 + 7.0, 3.0 + 7.0 * 2.0]) / 3.0;
    assert_close(&average(Kernel::laplacian(2f64.ln())?)?, &odds, 1e-11);
    assert_close(
        &average(Kernel::matern(0.5, 1.0 / 2f64.ln())?)?,
        &odds,
        1e-11,
    );
    let window = Kernel::from_fn("box", |x, z| f64::from(squared_distance(x, z) <= 1.0));
    assert_refused(average(window), "widen");
    assert_refused(average(Kernel::linear()), "never negative");
    Ok(())
}
