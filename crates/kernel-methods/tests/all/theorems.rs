use crate::support::assert_close;
use kernel_methods::*;

#[test]
fn ridge_solves_its_system() -> Result<()> {
    let x = Matrix::from_fn(450, 7, |i, j| ((i * 7 + j) as f64).powi(2).sin());
    let y = x.columns(0, 2).into_owned();
    let k = Kernel::gaussian_gamma(median_gamma(&x)?)?;
    let model = KernelRidge::fit(&k, &x, &y, 0.3)?;
    assert_close(
        &(model.predict(&x)? + model.coefficients() * 0.3),
        &y,
        1e-12,
    );
    Ok(())
}
