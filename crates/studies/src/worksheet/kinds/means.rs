//! Lessons 08 and 15: means in feature space, to subtract or to compare.

use crate::worksheet::dice::Dice;
use crate::worksheet::problem::{Problem, Value};
use crate::worksheet::working::*;
use kernel_methods::{Exact, ExactMatrix, exact_vector};

pub fn centring(dice: &mut Dice) -> Option<Problem> {
    let (x, t) = (dice.rising::<3>(1, 7), dice.integer(2, 8));
    need(t > x[0] && !x.entries().contains(&t))?;
    let (gram, row) = (min_kernel(&x, &x)?, min_kernel(&x, &exact_vector([&t]))?);
    let means = &gram * exact_vector([1, 1, 1]) / 3;
    let (grand, own) = (means.sum() / 3, row.sum() / 3);
    let entry = |i: usize, j: usize| [gram[(i, j)].clone(), -&means[i], -&means[j], grand.clone()];
    let new_entry = |i: usize| [row[i].clone(), -&own, -&means[i], grand.clone()];
    let centred = ExactMatrix::from_fn(3, 3, |i, j| entry(i, j).iter().sum::<Exact>()).ok()?;
    let centred_row = ExactMatrix::from_fn(3, 1, |i, _| new_entry(i).iter().sum::<Exact>()).ok()?;
    let statement = format!(
        "Take the kernel $min(x, z)$ and the training points {}.",
        listed(&x)
    );
    let given = vec![Value::matrix("X", &x), Value::number("t", &t)];
    let problem = Problem::new(8, "Centring", statement, given)
        .ask(
            "Find the centred Gram matrix $K_c = HKH$.",
            [
                format!("$K = {gram}$ has row and column means ${means}$, and grand mean ${grand}$."),
                "From each entry take its row's mean and its column's, and add the grand mean.".into(),
                format!("In row 1, column 2: ${}$. As a check, each row of $K_c$ sums to 0.", terms(&entry(0, 1))),
            ],
            [Value::matrix("K_c", &centred)],
        )
        .ask(
            format!("Centre the kernel values $k_t$ of the new point $t = {t}$."),
            [
                format!("$k_t = {row}$ has mean ${own}$. The other two means are still the training set's."),
                Vec::from_iter((0..3).map(|i| format!("${}$", terms(&new_entry(i))))).join("; ") + ".",
            ],
            [Value::matrix("(k_t)_c", &centred_row)],
        );
    Some(problem)
}

pub fn kernel_pca(dice: &mut Dice) -> Option<Problem> {
    let (x, t) = (dice.rising::<2>(-2, 3), dice.integer(-3, 3));
    let offset = dice.integer(1, 3);
    need(!x.entries().contains(&t))?;
    let k = |product: Exact| (product + &offset).pow(2);
    let (gram, row) = ((&x * x.transpose()).map(k), (&x * &t).map(k));
    let (distance, written) = feature_distance(&gram);
    let (length, eigenvalue) = (distance.sqrt().ok()?, &distance / 2);
    let shift = (&gram[(0, 0)] - &gram[(1, 1)]) / 2;
    let along = &row[0] - &row[1] - &shift;
    let statement = format!(
        "Run kernel PCA with $k(x, z) = (xz + {offset})^2$ on {}. Two points have one component; \
         choose its sign so that $x_1$ has a positive score $p(x_1)$.",
        listed(&x)
    );
    let given = vec![
        Value::matrix("X", &x),
        Value::number("offset", &offset),
        Value::number("t", &t),
    ];
    let problem = Problem::new(8, "Kernel PCA", statement, given)
        .ask(
            "Find the eigenvalue $μ_1$ of $K_c$, and $p(x_1)$.",
            [
                format!("$K = {gram}$. Let $v = φ(x_1) - φ(x_2)$; then $‖v‖^2 = {written}$."),
                format!("The centred features are $±1/2 v$, so $K_c = {} [[1, -1], [-1, 1]]$.", &distance / 4),
                "Its eigenvector is $(1, -1)$, and the unit direction is $v ÷ ‖v‖$. So $p(x_1) = 1/2 ‖v‖$.".into(),
            ],
            [Value::number("μ_1", &eigenvalue), Value::number("p(x_1)", &(&length / 2))],
        )
        .ask(
            format!("Find the score of $t = {t}$."),
            [
                format!("$k_t = {row}$, so $φ(t)·v = {}$.", terms(&[row[0].clone(), -&row[1]])),
                format!("The mean feature's product with $v$ is $1/2 (K_(11) - K_(22)) = {shift}$."),
                format!("Subtract that, and divide by $‖v‖$: ${along} ÷ ({length})$."),
            ],
            [Value::number("p(t)", &(&along / &length))],
        );
    Some(problem)
}

pub fn mmd(dice: &mut Dice) -> Option<Problem> {
    let (x, z) = (dice.rising::<2>(1, 7), dice.rising::<3>(1, 7));
    let blocks = [
        min_kernel(&x, &x)?,
        min_kernel(&x, &z)?,
        min_kernel(&z, &z)?,
    ];
    let mean = |block: &ExactMatrix| block.sum() / block.entries().len();
    let [within_x, between, within_z] = blocks.each_ref().map(mean);
    let statement = format!(
        "Take the kernel $min(x, z)$, one sample of two numbers $X = {x}$, and one of three, $Z = {z}$."
    );
    let line = |name: &str, block: &ExactMatrix| {
        format!("$K_({name}) = {block}$ has mean ${}$", mean(block))
    };
    let given = vec![Value::matrix("X", &x), Value::matrix("Z", &z)];
    let problem = Problem::new(15, "Comparing two samples", statement, given).ask(
        "Find $MMD^2$, the squared distance between the samples' mean features.",
        [
            "The product of two mean features is the mean of a block of kernel values.".into(),
            format!(
                "{}; {}; {}.",
                line("XX", &blocks[0]),
                line("XZ", &blocks[1]),
                line("ZZ", &blocks[2])
            ),
            format!("$MMD^2 = {within_x} - 2 × {between} + {within_z}$"),
        ],
        [Value::number(
            "MMD^2",
            &(&within_x - 2 * &between + &within_z),
        )],
    );
    Some(problem)
}
