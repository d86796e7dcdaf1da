//! The edge patches and the measures of orientation.

use kernel_methods::edges::*;
use kernel_methods::*;
use numpy_rng::Generator;

const EDGE: Edge = Edge {
    angle: 0.6,
    offset: 1.5,
    blur: 1.2,
    level: 0.45,
    contrast: 0.5,
};

#[test]
fn seed_zero_gives_the_articles_patches() -> Result<()> {
    let (train, test) = Patches::article(0);
    let pixels = train.inputs() * 16.0;
    assert_eq!(
        format!("{:.3} {:.3}", pixels.min(), pixels.max()),
        "-0.136 1.161"
    );
    assert_eq!(format!("{:.4}", median_gamma(train.inputs())?), "9.0307");
    let error = angle_error(&test.gradient_directions(), &test.angles())?;
    assert_eq!(format!("{error:.2}"), "2.35");
    Ok(())
}

#[test]
fn a_patch_is_its_edge_plus_noise() -> Result<()> {
    let noisy = Patches::draw(&mut Generator::new(4), 200)?;
    let clean = Patches::noise_free(noisy.edges())?;
    assert_eq!(clean.image(7)?, noisy.edges()[7].render()?);
    assert_eq!(clean.images()[7], clean.image(7)?);
    let residual = (noisy.inputs() - clean.inputs()) * 16.0;
    assert!((residual.variance().sqrt() / 0.05 - 1.0).abs() < 0.02);
    Ok(())
}

#[test]
fn a_twin_mirrors_the_brightness_and_keeps_the_target() -> Result<()> {
    let sum = EDGE.render()? + EDGE.twin().render()?;
    assert!(sum.add_scalar(-2.0 * EDGE.level).amax() < 1e-14);
    assert!(squared_distance(&EDGE.target(), &EDGE.twin().target()) < 1e-28);
    Ok(())
}

#[test]
fn block_means_average_two_by_two() -> Result<()> {
    let means = Patches::noise_free(&[EDGE])?.block_means();
    let expected = EDGE.render()?.view((6, 10), (2, 2)).mean() / 8.0;
    assert!((means[(0, 3 * 8 + 5)] - expected).abs() < 1e-16);
    Ok(())
}

#[test]
fn the_structure_tensor_of_a_ramp_is_its_slope_squared() -> Result<()> {
    let ramp = Matrix::from_fn(3, 4, |y, x| 2.0 * x as f64 - y as f64);
    assert_eq!(
        structure_tensor(&ramp)?,
        matrix([[4.0, -2.0], [-2.0, 1.0]]) * 12.0
    );
    Ok(())
}

#[test]
fn the_angle_error_is_the_angle_between_two_lines() -> Result<()> {
    let mut rng = Generator::new(0);
    let (guess, truth) = (rng.uniforms(-7.0, 7.0, 500), rng.uniforms(-7.0, 7.0, 500));
    let predictions = Matrix::from_fn(500, 2, |i, j| {
        3.0 * Edge {
            angle: guess[i],
            ..EDGE
        }
        .target()[j]
    });
    let errors = angle_errors(&predictions, &Vector::from_column_slice(&truth))?;
    for i in 0..500 {
        let between = (guess[i] - truth[i]).cos().abs().acos().to_degrees();
        assert!((errors[i] - between).abs() < 1e-8);
    }
    Ok(())
}

#[test]
fn bad_input_is_named() {
    let mut rng = Generator::new(0);
    let one = Patches::noise_free(&[EDGE]).unwrap();
    for (error, words) in [
        (Edge { blur: 0.0, ..EDGE }.render().err(), "blur is 0"),
        (
            Patches::noise_free(&[Edge {
                angle: f64::NAN,
                ..EDGE
            }])
            .err(),
            "angle is NaN",
        ),
        (Patches::draw(&mut rng, 0).err(), "patches is 0"),
        (Patches::draw(&mut rng, usize::MAX).err(), "in blocks"),
        (one.image(1).err(), "no patch 1"),
        (structure_tensor(one.inputs()).err(), "1 × 256"),
        (
            angle_error(one.inputs(), &one.angles()).err(),
            "256 columns",
        ),
        (
            angle_error(&one.targets(), &vector([0.0, 1.0])).err(),
            "2 rows",
        ),
    ] {
        let message = error.expect(words).to_string();
        assert!(message.contains(words), "{message}");
    }
}
