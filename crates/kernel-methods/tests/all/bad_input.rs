//! Bad input to the direct methods gets a message, never a panic or a NaN.

use crate::support::*;
use kernel_methods::*;

type Call = fn(&Kernel, &Matrix, &Matrix) -> Result<Matrix>;

fn ones(x: &Matrix) -> Matrix {
    Matrix::repeat(x.nrows(), 1, 1.0)
}

fn gp(k: &Kernel, x: &Matrix) -> Result<GaussianProcess> {
    GaussianProcess::fit(k, x, &Vector::repeat(x.nrows(), 1.0), 0.1)
}

/// Each method, fitted on x and applied to t.
const CALLS: [Call; 14] = [
    |k, x, t| k.cross(t, x),
    |_, x, t| squared_distances(t, x),
    |k, x, t| KernelRidge::fit(k, x, &ones(x), 0.1)?.predict(t),
    |_, x, t| Ridge::fit(x, &ones(x), 0.1)?.predict(t),
    |k, x, t| NadarayaWatson::fit(k, x, &ones(x))?.predict(t),
    |k, x, t| Ok(column(gp(k, x)?.variance(t)?.as_slice())),
    |k, x, t| gp(k, x)?.sample(t, 2, 0),
    |k, x, t| KernelPca::fit(k, x, 1)?.transform(t),
    |k, x, t| Centring::fit(&k.gram(x)?)?.transform(&k.cross(t, x)?),
    |k, x, t| Ok(matrix([[mmd_squared(k, x, t)?]])),
    |k, x, t| Nystrom::fit(k, x, 1, 0)?.transform(t),
    |k, x, t| Expansion::new(k, x, &ones(x), &vector([1.0]))?.eval(t),
    |_, x, t| RandomBinning::fit(1.0, x, 3, 0)?.transform(t),
    |_, x, t| {
        let map = FourierFeatures::offset(1.0, 2, 3, 0)?;
        map.transform(x).and(map.transform(t))
    },
];

#[test]
fn bad_data_is_named() -> Result<()> {
    let (k, good) = (Kernel::gaussian_gamma(1.0)?, uniform(3, 2, 0));
    let with = |value| matrix([[0.0, 1.0], [value, 2.0], [3.0, 4.0]]);
    for call in CALLS {
        call(&k, &good, &good)?;
        for (bad, words) in [
            (with(f64::NAN), "NaN at row 1, column 0"),
            (with(f64::NEG_INFINITY), "-inf at row 1, column 0"),
            (Matrix::zeros(0, 2), "empty"),
        ] {
            assert_refused(call(&k, &bad, &good), words);
            assert_refused(call(&k, &good, &bad), words);
        }
        assert!(call(&k, &Matrix::zeros(3, 0), &good).is_err());
        assert_refused(call(&k, &good, &uniform(3, 5, 0)), "5 columns where 2");
    }
    assert_refused(k.eval(&[1.0], &[1.0, 2.0]), "2 columns where 1");
    assert_refused(
        KernelRidge::fit(&k, &good, &matrix([[1.0]]), 0.1),
        "3 samples",
    );
    Ok(())
}

#[test]
fn extreme_data_gives_finite_answers_or_errors() -> Result<()> {
    let scales = [0.0, 1e-320, 1e-160, 1.0, 1e77, 1e153, 1e308];
    for (n, d) in [(1, 1), (4, 2), (5, 9)] {
        for k in every_kernel(d)? {
            for (a, b) in scales.iter().flat_map(|a| scales.map(|b| (*a, b))) {
                let (x, t) = (uniform(n, d, 0) * a, uniform(2, d, 1) * b);
                for (i, call) in CALLS.iter().enumerate() {
                    if let Ok(answer) = call(&k, &x, &t) {
                        let finite = answer.iter().all(|v| v.is_finite());
                        assert!(finite, "call {i} with {k} at scales {a:e}, {b:e}: {answer}");
                    }
                }
            }
        }
    }
    let steep = Kernel::polynomial(60, 1.0)?;
    assert_refused(
        steep.gram(&column(&[-1000.0, 1000.0])),
        "non-finite value inf",
    );
    Ok(())
}

#[test]
fn parameters_out_of_range_are_named() {
    let (k, x) = (Kernel::linear(), column(&[1.0, 2.0]));
    for bad in [-1.0, f64::NAN, f64::INFINITY] {
        let words = &format!("is {bad:?}; it must be");
        for kernel in [
            Kernel::gaussian_gamma(bad),
            Kernel::gaussian_sigma(bad),
            Kernel::laplacian(bad),
            Kernel::chi_squared(bad),
            Kernel::polynomial(2, bad),
            Kernel::matern(bad, 1.0),
            Kernel::matern(0.5, bad),
            Kernel::periodic(bad, 1.0),
            Kernel::periodic(1.0, bad),
            k.scaled(bad),
            k.polynomial_of(&[1.0, bad]),
        ] {
            assert_refused(kernel, words);
        }
        assert_refused(KernelRidge::fit(&k, &x, &x, bad), words);
        assert_refused(Ridge::fit(&x, &x, bad), words);
        assert_refused(
            GaussianProcess::fit(&k, &x, &vector([1.0, 2.0]), bad),
            words,
        );
        assert_refused(FourierFeatures::paired(bad, 1, 1, 0), words);
        assert_refused(RandomBinning::fit(bad, &x, 1, 0), words);
    }
    assert_refused(KernelPca::fit(&k, &x, 0), "from 1 to 2");
    assert_refused(KernelPca::fit(&k, &x, 3), "from 1 to 2");
    assert_refused(FourierFeatures::offset(1.0, 1, 0, 0), "at least 1");
    assert_refused(Nystrom::fit(&k, &x, 1, 1 << 32), "seed is 4294967296");
    assert_refused(mmd_squared_unbiased(&k, &x, &matrix([[1.0]])), "at least 2");
}

#[test]
fn jobs_past_the_memory_limit_are_refused_before_they_start() -> Result<()> {
    let (k, huge) = (Kernel::linear(), uniform(100_000, 1, 0));
    assert_refused(KernelRidge::fit(&k, &huge, &huge, 0.1), "Nystrom");
    assert_refused(KernelPca::fit(&k, &huge, 1), "80.0 GB");
    assert_refused(median_gamma(&huge), "memory limit");
    assert_refused(
        polynomial_features(&uniform(2, 256, 0), 50, 1.0),
        "memory limit",
    );
    assert_refused(
        gaussian_features(&uniform(2, 256, 0), 1.0, 9),
        "memory limit",
    );
    assert_refused(
        FourierFeatures::offset(1.0, 9, usize::MAX, 0),
        "memory limit",
    );
    assert_refused(
        RandomBinning::fit(1.0, &huge, usize::MAX, 0),
        "memory limit",
    );
    assert_refused(RidgeAccumulator::new(usize::MAX, 1), "memory limit");
    assert_eq!(
        Nystrom::fit(&k, &huge, 5, 0)?.transform(&huge)?.nrows(),
        100_000
    );

    let small = (k.with_memory_limit(800) + &k).scaled(2.0)?.exp();
    small.gram(&uniform(10, 1, 0))?;
    assert_refused(small.gram(&uniform(11, 1, 0)), "968 bytes");
    assert_eq!((k.with_memory_limit(1 << 40) * &k).memory_limit(), 1 << 40);
    Ok(())
}
