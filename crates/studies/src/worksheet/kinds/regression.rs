//! Lessons 05 and 06: ridge and Gaussian processes.

use crate::worksheet::dice::Dice;
use crate::worksheet::problem::{Problem, Value};
use crate::worksheet::working::*;
use kernel_methods::{ExactMatrix, exact_vector};

pub fn ridge(dice: &mut Dice) -> Option<Problem> {
    let (x, y, t) = (
        dice.points::<2>(2),
        dice.vector::<2>(3),
        dice.vector::<2>(3),
    );
    // Never 1, for which λ, λ² and 1/λ would all give the right answer.
    let lambda = dice.fraction(&[(1, 2), (2, 1), (3, 1)]);
    let gram = &x * x.transpose();
    let inverse = invert(
        "K + λI",
        &(&gram + &lambda * ExactMatrix::identity(2).ok()?),
    )?;
    let alpha = &inverse.matrix * &y;
    let (row, w) = (&x * &t, x.transpose() * &alpha);
    need(gram[(0, 1)] != 0 && no_zero(&alpha) && no_zero(&row) && alpha.dot(&row) != 0)?;
    let statement = format!(
        "Fit kernel ridge regression, with the linear kernel and $λ = {lambda}$, to {} with \
         targets $y = {y}$. The loss is a sum, and there is no intercept.",
        listed(&x)
    );
    let given = vec![
        Value::matrix("X", &x),
        Value::matrix("y", &y),
        Value::number("λ", &lambda),
        Value::matrix("t", &t),
    ];
    let problem = Problem::new(5, "Kernel ridge regression", statement, given)
        .ask(
            "Find the coefficients $α$.",
            [
                format!("$K = {gram}$, and {}", inverse.working),
                format!("$α = (K + λI)^(-1)y = {} {}$", inverse.written, upright(&y)),
            ],
            [Value::matrix("α", &alpha)],
        )
        .ask(
            format!("Predict at $t = {t}$, from kernel values."),
            [format!(
                "$k_t = {row}$, so $f(t) = α·k_t = {}$.",
                dot(&alpha, &row)
            )],
            [Value::number("f(t)", &alpha.dot(&row))],
        )
        .ask(
            "Find the weights $w$, and check that they give the same prediction.",
            [
                format!("$w = Σ α_ix_i = {}$", combination(&alpha, &x)),
                format!("$w·t = {}$", dot(&w, &t)),
            ],
            [Value::matrix("w", &w)],
        );
    Some(problem)
}

pub fn gaussian_process(dice: &mut Dice) -> Option<Problem> {
    let (x, y, t) = (
        dice.rising::<2>(1, 5),
        dice.vector::<2>(3),
        dice.integer(2, 6),
    );
    let noise = dice.fraction(&[(1, 2), (2, 1), (3, 1)]);
    need(t > x[0] && t != x[1])?;
    let (gram, row) = (min_kernel(&x, &x)?, min_kernel(&x, &exact_vector([&t]))?);
    let inverse = invert(
        "K + s^2I",
        &(gram + &noise * ExactMatrix::identity(2).ok()?),
    )?;
    let v = &inverse.matrix * &row;
    let variance = &t - v.dot(&row);
    let statement = format!(
        "A Gaussian process has mean 0 and kernel $min(x, z)$. At {} we observe $y = {y}$, with \
         noise of variance $s^2 = {noise}$. Let $t = {t}$.",
        listed(&x)
    );
    let given = vec![
        Value::matrix("X", &x),
        Value::matrix("y", &y),
        Value::number("s^2", &noise),
        Value::number("t", &t),
    ];
    let problem = Problem::new(6, "A Gaussian process", statement, given)
        .ask(
            "Find the posterior mean of $f(t)$.",
            [
                inverse.working,
                format!(
                    "$k_t = {row}$. Let $v = (K + s^2I)^(-1)k_t = {} {} = {v}$.",
                    inverse.written,
                    upright(&row)
                ),
                format!("The mean is $v·y = {}$.", dot(&v, &y)),
            ],
            [Value::number("E[f(t)]", &v.dot(&y))],
        )
        .ask(
            "Find the posterior variance of $f(t)$, and that of a new observation $y_t$ there.",
            [
                format!(
                    "The data explain $v·k_t = {}$ of the prior variance $k(t, t) = {t}$.",
                    dot(&v, &row)
                ),
                format!(
                    "That leaves ${t} - {}$. An observation adds $s^2 = {noise}$.",
                    v.dot(&row)
                ),
            ],
            [
                Value::number("Var[f(t)]", &variance),
                Value::number("Var[y_t]", &(&variance + &noise)),
            ],
        );
    Some(problem)
}
