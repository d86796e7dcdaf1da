//! The parts of the edge experiment against their definitions, on few patches. The article's own
//! figures are tested in `crates/studies`.

use kernel_methods::edges::{Approximation, Experiment, LAMBDA, PIXELS, Patches, gram_error};
use kernel_methods::*;
use numpy_rng::Generator;

fn small() -> Result<Experiment> {
    Experiment::with_sizes(4, 120, 60)
}

#[test]
fn every_patch_as_a_landmark_is_exact() -> Result<()> {
    let experiment = small()?;
    let trial = experiment.trial(Approximation::Nystrom, 120, 1)?;
    let exact = experiment.kernel_ridge(experiment.kernel())?;
    assert!(trial.gram_error < 1e-10);
    assert!((trial.predictions - exact.predictions).amax() < 1e-9);
    Ok(())
}

#[test]
fn the_printed_scale_differs_only_at_odd_sizes() -> Result<()> {
    let experiment = small()?;
    for (size, factor) in [(7, 6.0 / 7.0), (8, 1.0)] {
        let right = experiment.trial(Approximation::Paired, size, 2)?.features;
        let printed = experiment
            .trial(Approximation::PairedAsPrinted, size, 2)?
            .features;
        assert!((right.row(0).norm() - 1.0).abs() < 1e-14);
        assert!((printed - right * f64::sqrt(factor)).amax() < 1e-15);
    }
    Ok(())
}

#[test]
fn a_new_gamma_gets_a_new_gram_matrix() -> Result<()> {
    let experiment = small()?;
    let squared = experiment.gram()?.map(|k| k * k);
    let narrow = experiment.with_gamma(2.0 * experiment.gamma())?;
    assert!((narrow.gram()? - squared).amax() < 1e-14);
    Ok(())
}

#[test]
fn blocks_give_the_fit_to_all_the_patches_at_once() -> Result<()> {
    let experiment = small()?;
    let mut reports = Vec::new();
    let points = experiment.scale(20, &[50, 120, 2500], 3, |done| reports.push(done))?;
    assert_eq!(reports, [50, 120, 2120, 2500]);

    let mut stream = Generator::new(4);
    let mut draw = |count| Patches::draw(&mut stream, count);
    let (train, test, second, third) = (draw(120)?, draw(60)?, draw(2000)?, draw(2000)?);
    let stack = |blocks: [Matrix; 3], count| {
        let rows: Vec<_> = blocks.iter().flat_map(|block| block.row_iter()).collect();
        Matrix::from_rows(&rows[..count])
    };
    let nystrom = Nystrom::fit(experiment.kernel(), train.inputs(), 20, 3)?;
    let fourier = FourierFeatures::paired(experiment.gamma(), PIXELS, 10, 3)?;
    for point in points {
        let blocks = [&train, &second, &third];
        let x = stack(blocks.map(|block| block.inputs().clone()), point.patches);
        let y = stack(blocks.map(Patches::targets), point.patches);
        let error =
            |z: Matrix, t: Matrix| experiment.score(&Ridge::fit(&z, &y, LAMBDA)?.predict(&t)?);
        let whole = error(nystrom.transform(&x)?, nystrom.transform(test.inputs())?)?;
        assert!((point.nystrom - whole).abs() < 1e-8);
        let whole = error(fourier.transform(&x)?, fourier.transform(test.inputs())?)?;
        assert!((point.fourier - whole).abs() < 1e-8);
    }
    Ok(())
}

#[test]
fn bad_requests_name_their_cause() -> Result<()> {
    let e = small()?;
    let sweep = |sizes, seeds| e.sweep(Approximation::Offset, sizes, seeds, |_| {});
    let few = Experiment::with_sizes(0, 5, 1)?;
    let (z, zero) = (column(&[1.0, 2.0]), Matrix::zeros(2, 2));
    for (error, words) in [
        (Experiment::with_sizes(0, 0, 5).err(), "number of patches"),
        (e.with_gamma(f64::NAN).err(), "γ"),
        (
            e.trial(Approximation::Nystrom, 121, 0).err(),
            "from 1 to 120",
        ),
        (
            e.trial(Approximation::PairedAsPrinted, 1, 0).err(),
            "at least 2",
        ),
        (sweep(&[], &[0]).err(), "number of sizes"),
        (sweep(&[4], &[]).err(), "number of seeds"),
        (sweep(&[4, 4], &[0])?.slope().err(), "two different sizes"),
        (few.hoeffding(|_| {}).err(), "at least 100"),
        (few.kernel_pca(2).err(), "no correlation"),
        (e.scale(10, &[], 0, |_| {}).err(), "number of counts"),
        (e.scale(10, &[0, 5], 0, |_| {}).err(), "first count"),
        (e.scale(10, &[9, 5], 0, |_| {}).err(), "increasing"),
        (gram_error(&z, &zero).err(), "is 0"),
        (gram_error(&z, &Matrix::identity(3, 3)).err(), "rows"),
    ] {
        let message = error.expect(words).to_string();
        assert!(message.contains(words), "{message}");
    }
    Ok(())
}
