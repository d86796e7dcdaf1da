//! The cases in `fixtures/numerics.jsonl`: small inputs whose right answers are known, and on which
//! well-known libraries have gone wrong. `hard_cases.rs` takes each kind to other sizes and scales.

use crate::support::*;
use kernel_methods::*;
use serde_json::Value;

fn number(value: &Value) -> f64 {
    let spelt = || value.as_str()?.parse().ok();
    value.as_f64().or_else(spelt).expect("a number")
}

/// A list of rows, or a list of numbers as one column.
fn table(value: &Value) -> Matrix {
    let rows = value.as_array().expect("a list");
    match rows[0].as_array() {
        Some(first) => Matrix::from_fn(rows.len(), first.len(), |i, j| number(&rows[i][j])),
        None => Matrix::from_fn(rows.len(), 1, |i, _| number(&rows[i])),
    }
}

fn list(value: &Value) -> Vector {
    table(value).column(0).into()
}

#[track_caller]
fn assert_list(actual: &Vector, expected: &Value) {
    assert_values(actual, list(expected).as_slice(), 1e-9);
}

#[track_caller]
fn assert_number(actual: f64, expected: &Value) {
    assert_values(&vector([actual]), &[number(expected)], 1e-9);
}

fn kernel(given: &Value) -> Result<Kernel> {
    let get = |name| number(&given[name]);
    match given["kernel"].as_str().expect("a kernel") {
        "linear" => Ok(Kernel::linear()),
        "rbf" => Kernel::gaussian_gamma(get("gamma")),
        "poly" => Kernel::polynomial(get("degree") as u32, get("coef0")),
        "tanh(x*y)" => Ok(Kernel::from_fn("tanh", |x, z| dot(x, z).tanh())),
        "chi2" | "exp(-gamma*sum (x-y)^2/(x+y))" => Kernel::chi_squared(get("gamma")),
        sine if sine.contains("sin^2") => Kernel::periodic(get("period"), get("length")),
        other => panic!("no kernel is called {other}"),
    }
}

/// For each case that has no answer, what the error must say.
fn refusal(name: &str) -> Option<&str> {
    match name {
        "kpca_zero_or_negative_eigenvalue.sigmoid" => Some("not positive semidefinite"),
        "hard_margin.not_separable" => Some("not separable"),
        "svm_non_finite.overflows_f64" => Some("non-finite value inf"),
        "svm_non_finite.nan_input" => Some("NaN at row 1, column 0"),
        "chi2_zero_bins.negative" => Some("non-negative"),
        _ => None,
    }
}

#[test]
fn every_case_gives_its_answer_or_its_refusal() -> Result<()> {
    for line in include_str!("../fixtures/numerics.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let (name, given) = (case["name"].as_str().unwrap(), &case["input"]);
        println!("{name}"); // shown if it fails
        let check = match given["op"].as_str().unwrap() {
            "gram" => gram,
            "kpca" => pca,
            "nystrom" => nystrom,
            "rff" => fourier,
            "one_class" => one_class,
            "c_svm" | "hard_margin" => svm,
            "kernel_ridge and gp" => regression,
            "median_heuristic" => median,
            "standardise" => scaler,
            other => panic!("nothing checks {other}"),
        };
        let outcome = check(&table(&given["X"]), given, &case["expected"]);
        match refusal(name) {
            Some(words) => assert_refused(outcome, words),
            None => outcome?,
        }
    }
    Ok(())
}

fn gram(x: &Matrix, given: &Value, expected: &Value) -> Result<()> {
    assert_close(&kernel(given)?.gram(x)?, &table(&expected["K"]), 1e-15);
    Ok(())
}

fn pca(x: &Matrix, given: &Value, expected: &Value) -> Result<()> {
    let count = &given["n_components"];
    let count = number(count.get(0).unwrap_or(count)) as usize;
    let pca = KernelPca::fit(&kernel(given)?, x, count)?;
    assert_list(pca.eigenvalues(), &expected["eigenvalues"]);
    // ZZᵀ is the same whatever the signs, and whatever the rotation within a repeated eigenvalue.
    let z = pca.transform(x)?;
    let Some(scores) = expected.get("scores_up_to_sign").map(table) else {
        let product = table(&expected["scores_times_transpose"]);
        assert_close(&outer(&z), &product, 1e-14);
        return Ok(());
    };
    let sign = z.dot(&scores).signum();
    assert_close(&(z * sign), &scores, 1e-14);
    if let Some(t) = given.get("T") {
        let new = pca.transform(&table(t))? * sign;
        match expected.get("scores_at_T_same_sign") {
            Some(scores) => assert_close(&new, &table(scores), 1e-14),
            None => assert_number(new[0].abs(), &expected["abs_score_at_T"]),
        }
    }
    Ok(())
}

fn nystrom(x: &Matrix, given: &Value, expected: &Value) -> Result<()> {
    let (k, too_many) = (kernel(given)?, number(&given["m"]) as usize);
    assert_refused(Nystrom::fit(&k, x, too_many, 0), "from 1 to 4");
    let z = Nystrom::fit(&k, x, x.nrows(), 0)?.transform(&table(&given["T"]))?;
    assert_eq!(z.ncols(), expected["rank"]);
    assert_close(&outer(&z), &table(&expected["approx_gram_at_T"]), 1e-14);
    Ok(())
}

fn fourier(x: &Matrix, given: &Value, expected: &Value) -> Result<()> {
    let (gamma, m) = (number(&given["gamma"]), number(&given["n_features"]));
    for map in [
        FourierFeatures::offset(gamma, 1, m as usize, 0)?,
        FourierFeatures::paired(gamma, 1, m as usize / 2, 0)?,
    ] {
        let error = outer(&map.transform(x)?)[(0, 1)] - number(&expected["k01"]);
        assert!(error.abs() < number(&expected["five_sigma_tolerance"]));
    }
    Ok(())
}

fn one_class(x: &Matrix, given: &Value, expected: &Value) -> Result<()> {
    let model = OneClassSvm::fit(&kernel(given)?, x, number(&given["nu"]))?;
    assert_list(model.alpha(), &expected["alpha"]);
    if let Some(t) = given.get("T").map(table) {
        assert_number(model.offset(), &expected["rho"]);
        assert_list(&model.decision(&t)?, &expected["decision_at_T"]);
        assert_eq!(Value::from(model.accepts(&t)?), expected["inlier_at_T"]);
    } else {
        assert_number(model.offset(), &expected["smallest_optimal_rho"]);
        let scores = model.decision(x)?.add_scalar(model.offset());
        assert_list(&scores, &expected["scores"]);
    }
    Ok(())
}

fn svm(x: &Matrix, given: &Value, expected: &Value) -> Result<()> {
    let (c, y) = (given.get("C").map(number), list(&given["y"]));
    let model = Svm::fit(&kernel(given)?, x, &y, c.unwrap_or(f64::INFINITY))?;
    assert_list(model.alpha(), &expected["alpha"]);
    assert_number(model.expansion().centres()[0], &expected["w"]);
    assert_number(model.offset(), &expected["b"]);
    assert_list(&model.decision(x)?, &expected["decision"]);
    Ok(())
}

fn regression(x: &Matrix, given: &Value, expected: &Value) -> Result<()> {
    let (k, y, t) = (kernel(given)?, &given["y"], table(&given["T"]));
    let ridge = |lambda| KernelRidge::fit(&k, x, &table(y), lambda);
    let gp = |noise| GaussianProcess::fit(&k, x, &list(y), noise);
    let (none, tiny) = (number(&given["ridge"][0]), number(&given["ridge"][1]));
    assert_refused(ridge(none), "raise λ");
    assert_refused(gp(none), "raise the noise variance");
    let mean = table(&expected["mean_at_ridge_1e_10"]);
    assert_close(&ridge(tiny)?.predict(&t)?, &mean, 1e-5);
    assert_values(&gp(tiny)?.mean(&t)?, mean.as_slice(), 1e-5);
    Ok(())
}

fn median(x: &Matrix, _: &Value, expected: &Value) -> Result<()> {
    // Our rule is γ = 1/d², as in *Kernel Methods*. The case also quotes the rule γ = 1/2d².
    let distance = median_gamma(x)?.recip().sqrt();
    assert_number(distance, &expected["median_of_nonzero"]);
    Ok(())
}

fn scaler(x: &Matrix, _: &Value, expected: &Value) -> Result<()> {
    let standardised = Scaler::fit(x)?.transform(x)?;
    assert_eq!(standardised, table(&expected["standardised"]));
    Ok(())
}
