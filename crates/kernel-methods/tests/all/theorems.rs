//! Theorems about the direct methods, on seeded random problems.

use crate::support::*;
use kernel_methods::*;

/// Training inputs, two outputs and test inputs, small and large.
fn problems() -> impl Iterator<Item = (Matrix, Matrix, Matrix)> {
    let sizes = [(3, 1), (20, 3), (193, 2), (450, 6)].into_iter();
    sizes.zip(0..).map(|((n, d), s)| {
        (
            uniform(n, d, s),
            uniform(n, 2, s + 10),
            uniform(n / 2, d, s + 20),
        )
    })
}

#[test]
fn primal_ridge_equals_dual_ridge() -> Result<()> {
    for (x, y, t) in problems() {
        let phi = |x| polynomial_features(x, 4, 0.5);
        let primal = Ridge::fit(&phi(&x)?, &y, 0.3)?.predict(&phi(&t)?)?;
        let dual = KernelRidge::fit(&Kernel::polynomial(4, 0.5)?, &x, &y, 0.3)?;
        assert_close(&dual.predict(&t)?, &primal, 1e-10);
        assert_close(&(dual.predict(&x)? + dual.coefficients() * 0.3), &y, 1e-10);
        let w = Ridge::fit(&phi(&x)?, &y, 0.3)?.weights().clone();
        let norms = [w.column(0).norm_squared(), w.column(1).norm_squared()];
        assert_values(&dual.expansion().squared_norms()?, &norms, 1e-9);
    }
    Ok(())
}

#[test]
fn ridge_by_blocks_equals_ridge_at_once() -> Result<()> {
    let (z, y) = (uniform(300, 200, 0), uniform(300, 2, 1));
    let mut sums = RidgeAccumulator::new(200, 2)?;
    for (start, count) in [(0, 1), (1, 199), (200, 100)] {
        sums.add(&z.rows(start, count).into(), &y.rows(start, count).into())?;
        assert_refused(sums.add(&(&z * 1e200), &y), "overflowed");
    }
    assert_eq!(sums.samples(), 300);
    assert_close(
        sums.solve(0.3)?.weights(),
        Ridge::fit(&z, &y, 0.3)?.weights(),
        1e-10,
    );
    Ok(())
}

#[test]
fn a_gaussian_process_is_bayesian_ridge() -> Result<()> {
    for (x, y, t) in problems() {
        let gp = GaussianProcess::fit(&Kernel::linear(), &x, &y.column(0).into(), 0.3)?;
        let ridge = KernelRidge::fit(&Kernel::linear(), &x, &y, 0.3)?.predict(&t)?;
        assert_values(&gp.mean(&t)?, ridge.column(0).as_slice(), 1e-11);
        let precision = x.tr_mul(&x) / 0.3 + Matrix::identity(x.ncols(), x.ncols());
        let covariance = &t * inverse(&precision)? * t.transpose();
        assert_close(&gp.covariance(&t)?, &covariance, 1e-10);
        assert_values(&gp.variance(&t)?, covariance.diagonal().as_slice(), 1e-10);
    }
    Ok(())
}

#[test]
fn samples_have_the_stated_mean_and_covariance() -> Result<()> {
    let (k, t) = (Kernel::gaussian_gamma(0.7)?, column(&[0.0, 0.5, 0.5, 2.0]));
    let prior = GaussianProcess::sample_prior(&k, &t, 40_000, 0)?;
    assert_close(&(outer(&prior) / 40_000.0), &k.gram(&t)?, 0.03);
    let gp = GaussianProcess::fit(&k, &column(&[0.0, 1.0]), &vector([3.0, -1.0]), 0.3)?;
    let (mut posterior, mean) = (gp.sample(&t, 40_000, 1)?, gp.mean(&t)?);
    posterior.column_iter_mut().for_each(|mut f| f -= &mean);
    assert_close(&(outer(&posterior) / 40_000.0), &gp.covariance(&t)?, 0.03);
    Ok(())
}

#[test]
fn kernel_pca_takes_the_top_eigenpairs_of_hkh() -> Result<()> {
    for (x, _, t) in problems() {
        let (n, k) = (x.nrows(), Kernel::gaussian_gamma(0.7)?);
        let h = Matrix::identity(n, n).add_scalar(-1.0 / n as f64);
        let (gram, pca) = (k.gram(&x)?, KernelPca::fit(&k, &x, 2)?);
        let centred = &h * &gram * &h;
        assert_close(&centre_gram(&gram)?, &centred, 1e-12);
        let eigen = symmetric_eigen(&centred)?;
        assert_values(pca.eigenvalues(), &eigen.values.as_slice()[..2], 1e-12);
        assert!((pca.trace() / eigen.values.sum() - 1.0).abs() < 1e-12);
        let alpha = Matrix::from_fn(n, 2, |i, j| eigen.vectors[(i, j)] / eigen.values[j].sqrt());
        let rows = Centring::fit(&gram)?.transform(&k.cross(&t, &x)?)?;
        assert_close(&pca.transform(&t)?, &(rows * alpha), 1e-10);
        assert_close(&pca.transform(&x)?, pca.scores(), 1e-10);
    }
    Ok(())
}

#[test]
fn nystrom_on_all_points_equals_the_gram_matrix() -> Result<()> {
    for (x, _, _) in problems() {
        for k in [Kernel::laplacian(0.7)?, Kernel::polynomial(2, 1.0)?] {
            let z = Nystrom::fit(&k, &x, x.nrows(), 0)?.transform(&x)?;
            assert_close(&outer(&z), &k.gram(&x)?, 1e-10);
        }
    }
    Ok(())
}

#[test]
fn random_features_approach_their_kernels() -> Result<()> {
    let (x, t, m) = (uniform(6, 2, 0) * 2.0, uniform(200, 2, 1) * 2.0, 5000);
    let five_sigma = 5.0 / f64::sqrt(m as f64);
    let gaussian = Kernel::gaussian_gamma(0.5)?.cross(&t, &x)?;
    for map in [
        FourierFeatures::offset(0.5, 2, m, 0)?,
        FourierFeatures::paired(0.5, 2, m / 2, 0)?,
    ] {
        let estimate = map.transform(&t)? * map.transform(&x)?.transpose();
        assert_close(&estimate, &gaussian, five_sigma);
    }
    let bins = RandomBinning::fit(0.5, &x, m, 0)?;
    let estimate = bins.transform(&t)? * bins.transform(&x)?.transpose();
    assert_close(
        &estimate,
        &Kernel::laplacian(0.5)?.cross(&t, &x)?,
        five_sigma / 2.0,
    );
    Ok(())
}

#[test]
fn mmd_is_the_distance_between_mean_features() -> Result<()> {
    let k = Kernel::polynomial(2, 1.0)?;
    for (x, _, z) in problems().skip(1) {
        let mean = |x| Ok::<_, Error>(polynomial_features(x, 2, 1.0)?.row_mean());
        let expected = (mean(&x)? - mean(&z)?).norm_squared();
        assert!((mmd_squared(&k, &x, &z)? - expected).abs() < 1e-12);
        let within = |g: Matrix| (g.sum() - g.trace()) / (g.len() - g.nrows()) as f64;
        let expected = within(k.gram(&x)?) + within(k.gram(&z)?) - 2.0 * k.cross(&x, &z)?.mean();
        assert!((mmd_squared_unbiased(&k, &x, &z)? - expected).abs() < 1e-11);
    }
    Ok(())
}
