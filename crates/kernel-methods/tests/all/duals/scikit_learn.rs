//! Agreement with scikit-learn on real data, as `fixtures/record_duals.py` recorded it.

use super::*;
use serde_json::Value;

fn record() -> Value {
    serde_json::from_str(include_str!("../../fixtures/duals.json")).expect("the fixture is JSON")
}

fn numbers(value: &Value) -> Vec<f64> {
    match value {
        Value::Array(items) => items.iter().flat_map(numbers).collect(),
        _ => vec![value.as_f64().expect("a number")],
    }
}

fn table(value: &Value) -> Matrix {
    let (entries, columns) = (numbers(value), numbers(&value[0]).len());
    Matrix::from_row_slice(entries.len() / columns, columns, &entries)
}

#[test]
fn the_duals_and_the_scaler_agree() -> Result<()> {
    let record = record();
    let scaler = Scaler::fit(&table(&record["x"]))?;
    let (x, t) = (
        scaler.transform(&table(&record["x"]))?,
        scaler.transform(&table(&record["t"]))?,
    );
    close(
        scaler.mean().as_slice(),
        &numbers(&record["scaler"]["mean"]),
        1e-9,
    );
    close(
        scaler.scale().as_slice(),
        &numbers(&record["scaler"]["scale"]),
        1e-9,
    );
    close(t.as_slice(), table(&record["scaler"]["t"]).as_slice(), 1e-9);

    let y = Vector::from_vec(numbers(&record["y"]));
    for case in ["svm", "one_class"]
        .iter()
        .flat_map(|name| record[name].as_array().expect("a list"))
    {
        let k = match case["kernel"].as_str() {
            Some("linear") => Kernel::linear(),
            Some("quadratic") => Kernel::polynomial(2, 1.0)?,
            _ => Kernel::gaussian_gamma(0.1)?,
        };
        let (alpha, intercept, decision) = if let Some(c) = case["c"].as_f64() {
            let svm = Svm::fit(&k, &x, &y, c)?;
            (svm.alpha().clone(), svm.offset(), svm.decision(&t)?)
        } else {
            let one = OneClassSvm::fit(&k, &x, numbers(&case["nu"])[0])?;
            (one.alpha().clone(), -one.offset(), one.decision(&t)?)
        };
        close(
            alpha.as_slice(),
            &numbers(&case["alpha"]),
            1e-5 * alpha.max(),
        );
        close(&[intercept], &numbers(&case["intercept"]), 1e-5);
        // libsvm rounds kernel values to f32, so its errors grow with the decisions.
        close(
            decision.as_slice(),
            &numbers(&case["decision"]),
            1e-5 * decision.amax().max(1.0),
        );
    }
    Ok(())
}

#[test]
fn the_folds_are_the_same() -> Result<()> {
    let record = &record()["folds"];
    let labels = Vector::from_vec(numbers(&record["labels"]));
    let ours = [
        ("consecutive", Folds::consecutive(labels.len(), 7)?),
        ("shuffled", Folds::shuffled(labels.len(), 7, 42)?),
        ("stratified", Folds::stratified(&labels, 7, 42)?),
    ];
    for (name, folds) in ours {
        let mut fold_of_row = vec![usize::MAX; labels.len()];
        for (number, fold) in folds.iter().enumerate() {
            fold.test_rows()
                .iter()
                .for_each(|&row| fold_of_row[row] = number);
        }
        assert_eq!(Value::from(fold_of_row), record[name], "{name}");
    }
    Ok(())
}

#[test]
fn a_grid_search_with_scaling_agrees() -> Result<()> {
    let record = record();
    let (x, y) = (table(&record["x"]), Vector::from_vec(numbers(&record["y"])));
    let (cs, gammas) = (vec![0.1, 1.0, 10.0], [0.01, 0.1, 1.0]);
    let search = grid_search(
        &Folds::stratified(&y, 5, 3)?,
        [&cs, &gammas],
        |fold, [c, gamma]| {
            let scaled = Scaler::fit(&fold.train(&x)?)?.transform(&x)?;
            let svm = Svm::fit(
                &Kernel::gaussian_gamma(gamma)?,
                &fold.train(&scaled)?,
                &fold.train(&y)?,
                c,
            )?;
            accuracy(&svm.predict(&fold.test(&scaled)?)?, &fold.test(&y)?)
        },
    )?;
    close(&search.means(), &numbers(&record["search"]["means"]), 1e-12);
    assert_eq!(
        search.highest().parameters(),
        numbers(&record["search"]["best"])
    );
    Ok(())
}
