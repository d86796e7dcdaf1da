//! The three duals, as the textbook writes them, against an interior-point solver.

use super::*;
use ::clarabel::algebra::CscMatrix;
use ::clarabel::solver::{
    DefaultSettings, DefaultSolver, IPSolver, NonnegativeConeT, SolverStatus, ZeroConeT,
};

/// Minimises ½αᵀQα + pᵀα with a·α = total and 0 ≤ α ≤ ceiling. Returns α and the minimum.
fn minimise(q: &Matrix, p: &Vector, a: &Vector, total: f64, ceiling: f64) -> (Vector, f64) {
    let n = p.len();
    let sparse = |m: &Matrix| CscMatrix::from(&rows_of(m));
    let constraints = Matrix::from_fn(2 * n + 1, n, |i, j| match i {
        0 => a[j],
        _ if i == 1 + j => -1.0,
        _ if i == 1 + n + j => 1.0,
        _ => 0.0,
    });
    let bounds = [vec![total], vec![0.0; n], vec![ceiling; n]].concat();
    let settings = DefaultSettings {
        verbose: false,
        tol_gap_abs: 1e-11,
        tol_gap_rel: 1e-11,
        tol_feas: 1e-11,
        ..DefaultSettings::default()
    };
    let cones = [ZeroConeT(1), NonnegativeConeT(2 * n)];
    let mut solver = DefaultSolver::new(
        &sparse(&q.upper_triangle()),
        p.as_slice(),
        &sparse(&constraints),
        &bounds,
        &cones,
        settings,
    )
    .expect("the problem is well formed");
    solver.solve();
    assert_eq!(solver.solution.status, SolverStatus::Solved);
    (
        Vector::from_vec(solver.solution.x.clone()),
        solver.solution.obj_val,
    )
}

#[test]
fn the_three_duals_agree_with_clarabel() -> Result<()> {
    for seed in 0..6 {
        let n = 20 + 7 * seed as usize;
        let (x, y) = problem(n, 3, 20 + seed);
        let (c, nu, ones) = (
            0.2 * 2f64.powi(seed as i32),
            0.13 + 0.12 * f64::from(seed),
            Vector::repeat(n, 1.0),
        );
        let (x, ceiling) = (x.add_scalar(1.0), 1.0 / (nu * n as f64));
        for k in kernels()? {
            let gram = k.gram(&x)?;
            // α need not be unique, but w is, and so is Qα.
            let agree = |q: &Matrix,
                         alpha: &Vector,
                         proof: Certificate,
                         (theirs, minimum): (Vector, f64)| {
                close(&[proof.dual()], &[-minimum], 1e-8 * minimum.abs().max(1.0));
                close(
                    (q * alpha).as_slice(),
                    (q * theirs).as_slice(),
                    1e-5 * gram.amax(),
                );
            };
            let (svm, q) = (
                Svm::fit(&k, &x, &y, c)?,
                gram.component_mul(&(&y * y.transpose())),
            );
            agree(
                &q,
                svm.alpha(),
                svm.certificate(),
                minimise(&q, &-&ones, &y, 0.0, c),
            );
            let plane = OneClassSvm::fit(&k, &x, nu)?;
            agree(
                &gram,
                plane.alpha(),
                plane.certificate(),
                minimise(&gram, &Vector::zeros(n), &ones, 1.0, ceiling),
            );
            let (ball, q) = (Svdd::fit(&k, &x, ceiling)?, &gram * 2.0);
            agree(
                &q,
                ball.alpha(),
                ball.certificate(),
                minimise(&q, &-gram.diagonal(), &ones, 1.0, ceiling),
            );
        }
    }
    Ok(())
}
