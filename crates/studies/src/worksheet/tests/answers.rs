//! The key is worked by hand formulas in exact numbers. The library must agree in floating point.

use crate::worksheet::problem::Problem;
use crate::worksheet::problems;
use anyhow::{Result, bail};
use kernel_methods::edges::{Edge, angle_error};
use kernel_methods::*;
use std::collections::{BTreeMap, BTreeSet};
use std::f64::consts::PI;

const SEEDS: u64 = 40;

#[test]
fn every_answer_agrees_with_the_library() -> Result<()> {
    for seed in 0..SEEDS {
        for problem in problems(seed)? {
            let answers = Vec::from_iter(problem.parts.iter().flat_map(|part| &part.answers));
            let expected = solve_by_library(&problem)?;
            assert_eq!(answers.len(), expected.len(), "{}", problem.title);
            for (answer, expected) in answers.iter().zip(expected) {
                let found = answer.entries.to_matrix();
                assert!(
                    found.shape() == expected.shape() && (found - &expected).norm() < 1e-6,
                    "seed {seed}: {}\nThe key has {answer}, and the library {expected}",
                    problem.statement
                );
            }
        }
    }
    Ok(())
}

#[test]
fn seeds_vary_the_numbers_of_every_kind() -> Result<()> {
    let mut seen: BTreeMap<&str, BTreeSet<String>> = BTreeMap::new();
    for seed in 0..SEEDS {
        for problem in problems(seed)? {
            seen.entry(problem.title)
                .or_default()
                .insert(problem.statement);
        }
    }
    assert!(seen.len() >= 10);
    for (title, statements) in seen {
        assert!(statements.len() >= 12, "{title}: {statements:#?}");
    }
    Ok(())
}

/// The problem's answers, in order, from its given numbers alone.
fn solve_by_library(problem: &Problem) -> Result<Vec<Matrix>> {
    let given = |name: &str| {
        let value = problem.given.iter().find(|value| value.name == name);
        value.expect("the problem gives this").entries.to_matrix()
    };
    let number = |name: &str| given(name)[0];
    let row = |name: &str| given(name).transpose();
    let list = |name: &str| given(name).column(0).into_owned();
    let one = |value: f64| matrix([[value]]);
    let tall = |v: &Vector| column(v.as_slice());
    let (linear, min, square) = (Kernel::linear(), Kernel::min(), Kernel::polynomial(2, 0.0)?);
    // A linear function's weights are its changes along the axes.
    let corners = matrix([[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]]);
    let slopes = |f: &[f64]| column(&[f[1] - f[0], f[2] - f[0]]);

    Ok(match problem.title {
        "The kernel trick" => {
            let phi = |name| polynomial_features(&row(name), 2, 0.0);
            let (x, z) = (phi("x")?.transpose(), phi("z")?.transpose());
            let distance = one((&x - &z).norm_squared());
            vec![x, z, square.cross(&row("x"), &row("z"))?, distance]
        }
        "A Gram matrix" => {
            let f = Expansion::scalar(&linear, &given("X"), &list("c"), 0.0)?;
            let (w, norm) = (
                slopes(f.eval(&corners)?.as_slice()),
                tall(&f.squared_norms()?),
            );
            vec![linear.gram(&given("X"))?, norm.clone(), w, norm]
        }
        "Not a kernel" => {
            let gram = linear.gram(&given("X"))?.map(|p| (p - number("b")).powi(2));
            assert!(indefinite_witness(&gram)?.is_some());
            // At the constrained minimum, Kc is a multiple of (0, 1).
            let c = inverse(&gram)? * column(&[0.0, 1.0]);
            vec![gram, &c / c[1], one(1.0 / c[1])]
        }
        "New kernels from old" => {
            let (x, second) = (given("X"), Kernel::polynomial(1, number("b"))?);
            let sum = min.scaled(number("scale"))? + second.clone();
            vec![sum.gram(&x)?, (min * second).gram(&x)?]
        }
        "The Gaussian kernel" => {
            let (x, gamma) = (given("X"), number("base").ln());
            let gram = Kernel::gaussian_gamma(gamma)?.gram(&x)?;
            let distance = squared_distance_of_first_two(&gram_factor(&gram)?);
            let variance = 1.0 / (2.0 * gamma);
            let narrow = Kernel::gaussian_sigma((variance / 2.0).sqrt())?.gram(&x)?;
            vec![gram, one(distance), one(narrow[(0, 1)])]
        }
        "Kernel ridge regression" => {
            let (x, y, lambda) = (given("X"), given("y"), number("λ"));
            let (dual, primal) = (
                KernelRidge::fit(&linear, &x, &y, lambda)?,
                Ridge::fit(&x, &y, lambda)?,
            );
            vec![
                dual.coefficients().clone(),
                dual.predict(&row("t"))?,
                primal.weights().clone(),
            ]
        }
        "A Gaussian process" => {
            let gp = GaussianProcess::fit(&min, &given("X"), &list("y"), number("s^2"))?;
            let variance = gp.variance(&given("t"))?[0];
            vec![
                tall(&gp.mean(&given("t"))?),
                one(variance),
                one(variance + gp.noise_variance()),
            ]
        }
        "The widest margin" => {
            let svm = Svm::fit_with(&linear, &given("X"), &list("y"), f64::INFINITY, tight())?;
            vec![
                tall(svm.alpha()),
                slopes(svm.decision(&corners)?.as_slice()),
                one(svm.offset()),
                one(svm.decision(&given("X"))?[2]),
                one(svm.certificate().primal()),
            ]
        }
        "A step of SMO" => {
            let after_a_step = |c: f64| -> Result<Smo> {
                let mut smo = Smo::svm(&square, &given("X"), &vector([1.0, -1.0]), c, tight())?;
                smo.step()?;
                Ok(smo)
            };
            let (free, clipped) = (after_a_step(1000.0)?, after_a_step(number("C"))?);
            vec![
                one(free.alpha()[0]),
                one(clipped.alpha()[0]),
                one(clipped.certificate().dual()),
            ]
        }
        "Centring" => {
            let (x, gram) = (given("X"), min.gram(&given("X"))?);
            let centred = Centring::fit(&gram)?.transform(&min.cross(&given("t"), &x)?)?;
            vec![centre_gram(&gram)?, centred.transpose()]
        }
        "Kernel PCA" => {
            let pca = KernelPca::fit(&Kernel::polynomial(2, number("offset"))?, &given("X"), 1)?;
            vec![
                tall(pca.eigenvalues()),
                one(pca.scores()[0]),
                pca.transform(&given("t"))?,
            ]
        }
        "A one-class SVM" => {
            let svm = OneClassSvm::fit_with(&linear, &given("X"), number("ν"), tight())?;
            vec![
                tall(svm.alpha()),
                one(svm.offset()),
                tall(&svm.decision(&given("t"))?),
            ]
        }
        "The smallest sphere" => {
            let svdd = Svdd::fit_with(&linear, &given("X"), 1.0, tight())?;
            let centre = tall(&(row("X") * svdd.alpha()));
            vec![
                centre,
                one(svdd.squared_radius()),
                tall(&svdd.decision(&row("t"))?),
            ]
        }
        "The orientation of an edge" => {
            let angle = number("θ").to_radians();
            let edge = Edge {
                angle,
                offset: 0.0,
                blur: 1.0,
                level: 0.5,
                contrast: 0.4,
            };
            vec![
                column(&edge.target()),
                one(angle_error(&row("prediction"), &vector([angle]))?),
            ]
        }
        "Nyström's approximation" => {
            let x = given("X");
            let z = Nystrom::from_landmarks(&min, &column(&[x[0], x[3]]))?.transform(&x)?;
            let approximate = linear.gram(&z)?;
            vec![
                one(approximate[(1, 2)]),
                one((min.gram(&x)? - &approximate)[(2, 2)]),
            ]
        }
        "Random Fourier features" => {
            // Loading is the only way to choose the library's frequencies.
            let entries = given("ω ÷ π") * PI;
            let features: FourierFeatures = serde_json::from_value(serde_json::json!({
                "frequencies": { "rows": 3, "columns": 1, "entries": entries.as_slice() },
            }))?;
            let estimate = linear.gram(&features.transform(&given("X"))?)?[(0, 1)];
            let gram = Kernel::gaussian_gamma(number("base").ln())?.gram(&given("X"))?;
            vec![one(estimate), one(estimate - gram[(0, 1)])]
        }
        "Comparing two samples" => vec![one(mmd_squared(&min, &given("X"), &given("Z"))?)],
        title => bail!("no test solves {title:?}"),
    })
}

fn squared_distance_of_first_two(features: &Matrix) -> f64 {
    (features.row(0) - features.row(1)).norm_squared()
}

fn tight() -> SmoOptions {
    SmoOptions::new().tolerance(1e-10)
}
