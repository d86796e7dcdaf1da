//! The scaler, the folds and the searches.

use super::*;

#[test]
fn a_constant_column_becomes_zeros() -> Result<()> {
    for (n, value) in [
        (3, 0.1),
        (1, 5.0),
        (1000, 1e300 / 3.0),
        (7, 0.0),
        (49, -1e-300),
    ] {
        let x = Matrix::from_element(n, 1, value);
        let scaler = Scaler::fit(&x)?;
        assert_eq!(
            (scaler.transform(&x)?, scaler.scale()[0]),
            (Matrix::zeros(n, 1), 1.0)
        );
    }
    let nearly = column(&[0.3, 0.1 + 0.2, 0.3]);
    assert!(Scaler::fit(&nearly)?.transform(&nearly)?.amax() < 1e-15);
    Ok(())
}

#[test]
fn standardising_ignores_scale_and_offset_and_can_be_undone() -> Result<()> {
    for (scale, shift) in [(1.0, 0.0), (1e-300, 0.0), (1e300, 0.0), (1.0, 1e15)] {
        let x = (column(&[2.0, 4.0, 4.0, 4.0, 5.0, 5.0, 7.0, 9.0]) * scale).add_scalar(shift);
        let scaler = Scaler::fit(&x)?;
        let z = scaler.transform(&x)?;
        close(
            z.as_slice(),
            &[-1.5, -0.5, -0.5, -0.5, 0.0, 0.0, 1.0, 2.0],
            1e-14,
        );
        close(
            scaler.inverse_transform(&z)?.as_slice(),
            x.as_slice(),
            1e-14 * scale,
        );
    }
    refused(Scaler::fit(&column(&[1.0, f64::NAN])), &["row 1"]);
    refused(
        Scaler::fit(&column(&[1.0, 2.0]))?.transform(&matrix([[1.0, 2.0]])),
        &["2 columns"],
    );
    Ok(())
}

#[test]
fn every_row_is_held_out_once_and_never_trained_on_then() -> Result<()> {
    let y = problem(53, 2, 0).1;
    for folds in [
        Folds::shuffled(53, 5, 1)?,
        Folds::stratified(&y, 5, 1)?,
        Folds::consecutive(53, 53)?,
    ] {
        let mut held_out = Vec::new();
        for fold in folds.iter() {
            assert!(fold.test_rows().len().abs_diff(53 / folds.count()) <= 1);
            let mut rows = [fold.train_rows(), fold.test_rows()].concat();
            rows.sort_unstable();
            assert!(rows.into_iter().eq(0..53));
            held_out.extend_from_slice(fold.test_rows());
        }
        held_out.sort_unstable();
        assert!(held_out.into_iter().eq(0..53));
    }
    Ok(())
}

#[test]
fn leave_one_out_matches_the_closed_form_for_ridge() -> Result<()> {
    let ((x, y), k) = (problem(12, 2, 0), Kernel::gaussian_gamma(0.5)?);
    let targets = column(y.as_slice());
    let found = cross_validate(&Folds::consecutive(12, 12)?, |fold| {
        let ridge = KernelRidge::fit(&k, &fold.train(&x)?, &fold.train(&targets)?, 0.3)?;
        mean_squared_error(&ridge.predict(&fold.test(&x)?)?, &fold.test(&y)?)
    })?;
    let a = inverse(&(k.gram(&x)? + Matrix::identity(12, 12) * 0.3))?;
    close(
        found.scores().as_slice(),
        (&a * y)
            .component_div(&a.diagonal())
            .map(|r| r * r)
            .as_slice(),
        1e-12,
    );
    Ok(())
}

#[test]
fn a_search_reports_both_ends_and_the_first_of_a_tie() -> Result<()> {
    let search = grid_search(
        &Folds::consecutive(2, 2)?,
        [&[-2.0, 1.0, -1.0, 2.0]],
        |fold, [p]| Ok(p * p + 6.0 * fold.test_rows()[0] as f64),
    )?;
    assert_eq!(search.means(), [7.0, 4.0, 4.0, 7.0]);
    assert_eq!(
        (
            search.lowest().parameters()[0],
            search.highest().parameters()[0]
        ),
        (1.0, -2.0)
    );
    assert_eq!(search.lowest().standard_error(), 3.0);
    Ok(())
}

#[test]
fn slips_are_named() -> Result<()> {
    let folds = Folds::consecutive(4, 2)?;
    refused(Folds::shuffled(4, 5, 0), &["folds is 5", "rows, 4"]);
    refused(Folds::shuffled(4, 2, 1 << 32), &["seed is 4294967296"]);
    refused(Folds::consecutive(4, 1), &["at least 2"]);
    refused(
        Folds::stratified(&vector([1.0, 1.0, 1.0, -1.0]), 2, 0),
        &["label -1", "only 1"],
    );
    refused(
        cross_validate(&folds, |fold| Ok(fold.test(&vector([1.0; 5]))?[0])),
        &["5 rows", "made for 4"],
    );
    refused(cross_validate(&folds, |_| Ok(f64::NAN)), &["fold 0", "NaN"]);
    refused(
        grid_search(&folds, [&[1.0, -3.0]], |_, [gamma]| {
            Kernel::gaussian_gamma(gamma).map(|_| 0.0)
        }),
        &["[-3.0]", "γ"],
    );
    refused(
        grid_search(&folds, [&[1.0], &[]], |_, _| Ok(0.0)),
        &["combinations is 0"],
    );
    refused(
        grid_search(&folds, [&[1.0; 1000][..]; 9], |_, _| Ok(0.0)),
        &["1,000,000"],
    );
    refused(
        accuracy(&vector([0.7]), &vector([1.0])),
        &["0.7", "predict"],
    );
    refused(
        mean_squared_error(&vector([0.7]), &vector([1.0, 2.0])),
        &["1 rows"],
    );
    Ok(())
}
