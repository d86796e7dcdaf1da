//! The fast linear algebra against nalgebra's plain products.

use crate::support::*;
use kernel_methods::*;

#[test]
fn factorisations_rebuild_their_matrix_at_every_size_and_scale() -> Result<()> {
    for (n, scale) in [(1, 1.0), (7, 1e-200), (7, 1e200), (192, 1.0), (401, 1.0)] {
        let (z, b, identity) = (uniform(n, 9, 0), uniform(n, 200, 1), Matrix::identity(n, n));
        let a = (outer(&z) + &identity) * scale;
        assert_close(&matmul(&a, &b)?, &(&a * &b), 1e-14);
        assert_close(&outer(&cholesky(&a)?), &a, 1e-14);
        assert_close(&(&a * solve_positive_definite(&a, &b)?), &b, 1e-12);
        let Eigen {
            values, vectors, ..
        } = symmetric_eigen(&a)?;
        assert!(values.as_slice().is_sorted_by(|a, b| a >= b));
        assert_close(&outer(&vectors), &identity, 1e-13);
        assert_close(
            &(&vectors * Matrix::from_diagonal(&values)),
            &(&a * &vectors),
            1e-13,
        );
        assert_values(&eigenvalues(&a)?, values.as_slice(), 1e-13);
        assert_eq!(rank(&(z * scale))?, n.min(9));
    }
    Ok(())
}

#[test]
fn general_matrices() -> Result<()> {
    let a = matrix([[0.0, 2.0, 1.0], [1.0, 1.0, 0.0], [3.0, 0.0, 4.0]]);
    assert!((determinant(&a)? + 11.0).abs() < 1e-14);
    assert_close(&(&a * inverse(&a)?), &Matrix::identity(3, 3), 1e-15);
    let units = matrix([[1e-30, 0.0], [0.0, 1e30]]);
    assert_close(
        &solve(&units, &column(&[1e-30, 1e30]))?,
        &column(&[1.0, 1.0]),
        1e-15,
    );
    let singular = outer(&uniform(5, 3, 0));
    assert_eq!((rank(&singular)?, rank(&Matrix::zeros(2, 3))?), (3, 0));
    assert_refused(inverse(&singular), "singular");
    assert_refused(inverse(&Matrix::zeros(2, 2)), "singular");
    assert_refused(cholesky(&matrix([[1.0, 2.0], [2.0, 4.0]])), "row 1");
    assert_refused(eigenvalues(&a), "not symmetric");
    assert_refused(matmul(&a, &singular), "3 × 3 by 5 × 5");
    assert_eq!(eigenvalues(&Matrix::zeros(200, 200))?, Vector::zeros(200));
    Ok(())
}

#[test]
fn the_median_is_that_of_all_pairs() -> Result<()> {
    for (n, d) in [(2, 1), (4, 2), (193, 6), (402, 9)] {
        let x = uniform(n, d, 0);
        let p = rows_of(&x);
        let pairs = (0..n).flat_map(|i| (0..i).map(move |j| (i, j)));
        let mut all: Vec<f64> = pairs.map(|(i, j)| squared_distance(&p[i], &p[j])).collect();
        all.sort_by(f64::total_cmp);
        let median = (all[all.len() / 2] + all[(all.len() - 1) / 2]) / 2.0;
        assert!((median_gamma(&x)? * median - 1.0).abs() < 1e-13);
    }
    Ok(())
}

#[test]
fn one_lopsided_entry_is_found_wherever_it_lies() {
    for (i, j) in [(0, 1), (63, 64), (64, 65), (0, 149), (148, 149)] {
        let mut a = Matrix::identity(150, 150);
        a[(j, i)] = 1e-12;
        assert!(cholesky(&a).is_ok());
        a[(j, i)] = 1e-9;
        assert_refused(cholesky(&a), &format!("entry ({i}, {j})"));
    }
}

#[test]
fn the_number_of_threads_changes_no_bit() -> Result<()> {
    let (x, k) = (uniform(600, 40, 0), Kernel::gaussian_gamma(0.2)?);
    let answers = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        pool.unwrap().install(|| -> Result<_> {
            Ok([
                KernelRidge::fit(&k, &x, &x, 0.1)?.predict(&x)?,
                KernelPca::fit(&k, &x, 3)?.transform(&x)?,
                Nystrom::fit(&k, &x, 250, 0)?.transform(&x)?,
                OneClassSvm::fit(&k, &x, 0.3)?.expansion().eval(&x)?,
            ])
        })
    };
    assert!(answers(1)? == answers(3)?);
    Ok(())
}
