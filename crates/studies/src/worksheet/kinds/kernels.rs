//! Lessons 01 to 04: what a kernel is, and how to make one.

use crate::worksheet::dice::Dice;
use crate::worksheet::problem::{Problem, Value};
use crate::worksheet::working::*;
use kernel_methods::{Exact, ExactMatrix, exact_vector, frac, surd};

pub fn feature_map(dice: &mut Dice) -> Option<Problem> {
    let (x, z) = (dice.vector::<2>(3), dice.vector::<2>(3));
    let product = x.dot(&z);
    // With 0 or ±1, a wrong exponent would go unnoticed.
    need(product.abs() > 1 && x != z && x != -&z)?;
    let phi = |v: &ExactMatrix| exact_vector([v[0].pow(2), surd(2) * &v[0] * &v[1], v[1].pow(2)]);
    let written = |name: &str, v: &ExactMatrix| {
        let (a, b) = (&v[0], &v[1]);
        format!(
            "$φ({name}) = ({}, √2 × {} × {}, {})$",
            squared(a),
            signed(a),
            signed(b),
            squared(b)
        )
    };
    let (k, kxx, kzz) = (product.pow(2), x.dot(&x).pow(2), z.dot(&z).pow(2));
    let statement = format!(
        "The kernel $k(x, z) = (x·z)^2$ has the feature map $φ(x) = (x_1^2, √2 x_1x_2, x_2^2)$. \
         Let $x = {x}$ and $z = {z}$."
    );
    let given = vec![Value::matrix("x", &x), Value::matrix("z", &z)];
    let problem = Problem::new(1, "The kernel trick", statement, given)
        .ask(
            "Find $φ(x)$ and $φ(z)$.",
            [written("x", &x), written("z", &z)],
            [
                Value::matrix("φ(x)", &phi(&x)),
                Value::matrix("φ(z)", &phi(&z)),
            ],
        )
        .ask(
            "Find $k(x, z)$ twice: with the features, and without them.",
            [
                format!("With: $φ(x)·φ(z) = {}$.", dot(&phi(&x), &phi(&z))),
                format!(
                    "Without: $x·z = {}$, and ${} = {k}$.",
                    dot(&x, &z),
                    squared(&product)
                ),
            ],
            [Value::number("k(x, z)", &k)],
        )
        .ask(
            "Find $‖φ(x) - φ(z)‖^2$ from kernel values alone.",
            [format!(
                "Multiply out: $k(x, x) - 2k(x, z) + k(z, z) = {} - 2 × {k} + {}$.",
                squared(&x.dot(&x)),
                squared(&z.dot(&z))
            )],
            [Value::number("‖φ(x) - φ(z)‖^2", &(kxx - 2 * &k + kzz))],
        );
    Some(problem)
}

pub fn gram_matrix(dice: &mut Dice) -> Option<Problem> {
    let (x, c) = (dice.points::<3>(2), dice.vector::<3>(2));
    let gram = &x * x.transpose();
    let (kc, w) = (&gram * &c, x.transpose() * &c);
    need(gram.diagonal().entries().iter().all(|entry| *entry > 0) && c.dot(&kc) > 1)?;
    let statement = format!(
        "Take the linear kernel, the points {}, and $c = {c}$.",
        listed(&x)
    );
    let given = vec![Value::matrix("X", &x), Value::matrix("c", &c)];
    let problem = Problem::new(2, "A Gram matrix", statement, given)
        .ask(
            "Find the Gram matrix $K$ and the number $c^TKc$.",
            [
                format!(
                    "$K_(ij) = x_i·x_j$; for example, $K_(12) = {}$.",
                    dot(&point(&x, 0), &point(&x, 1))
                ),
                format!("$Kc = {kc}$, so $c^TKc = {}$.", dot(&c, &kc)),
            ],
            [
                Value::matrix("K", &gram),
                Value::number("c^TKc", &c.dot(&kc)),
            ],
        )
        .ask(
            "Find $w = Σ c_ix_i$ and $‖w‖^2$. Why can no choice of $c$ make $c^TKc$ negative?",
            [
                format!(
                    "$w = {}$, and $‖w‖^2 = {}$.",
                    combination(&c, &x),
                    squares(&w)
                ),
                "For any $c$, $c^TKc = ΣΣ c_ic_j x_i·x_j = w·w$, which is a sum of squares.".into(),
            ],
            [Value::matrix("w", &w), Value::number("‖w‖^2", &w.dot(&w))],
        );
    Some(problem)
}

pub fn counterexample(dice: &mut Dice) -> Option<Problem> {
    let (x, b) = (dice.rising::<2>(-3, 3), dice.integer(1, 6));
    let gram = (&x * x.transpose()).map(|product| (product - &b).pow(2));
    let [p, q, _, r] = gram.entries() else {
        return None;
    };
    need(*p > 0 && p * r < q * q)?;
    let u = -q / p;
    let statement = format!(
        "The function $k(x, z) = (xz - {b})^2$ is symmetric and never negative. Take {}.",
        listed(&x)
    );
    let given = vec![Value::matrix("X", &x), Value::number("b", &b)];
    let problem = Problem::new(2, "Not a kernel", statement, given)
        .ask(
            "Find the matrix $K$ of its values.",
            [format!("For example, $K_(12) = ({} × {} - {b})^2 = {q}$.", signed(&x[0]), signed(&x[1]))],
            [Value::matrix("K", &gram)],
        )
        .ask(
            "Among the vectors $c = (u, 1)$, find the one with the least $c^TKc$. What follows?",
            [
                format!("$c^TKc = {p}u^2 + 2 × {q}u + {r}$ is a parabola, lowest at $u = -{q} ÷ {p} = {u}$."),
                format!("Its value there is ${r} + {q} × {}$.", signed(&u)),
                "That is negative. No squared length is, so $k$ has no feature map.".into(),
            ],
            [Value::matrix("c", &exact_vector([u.clone(), 1.into()])), Value::number("c^TKc", &(r + q * &u))],
        );
    Some(problem)
}

pub fn rules(dice: &mut Dice) -> Option<Problem> {
    let (x, b) = (dice.rising::<2>(1, 5), dice.integer(1, 3));
    let scale = dice.fraction(&[(1, 2), (1, 3), (3, 2), (2, 1), (3, 1)]);
    let first = min_kernel(&x, &x)?;
    let second = (&x * x.transpose()).map(|product| product + &b);
    let statement = format!(
        "Let $k_1(x, z) = min(x, z)$ and $k_2(x, z) = xz + {b}$. Take {}.",
        listed(&x)
    );
    let given = vec![
        Value::matrix("X", &x),
        Value::number("b", &b),
        Value::number("scale", &scale),
    ];
    let problem = Problem::new(3, "New kernels from old", statement, given)
        .ask(
            format!("Find the Gram matrix of the kernel ${scale} k_1 + k_2$."),
            [format!(
                "Scale and add the two Gram matrices: ${scale} {first} + {second}$."
            )],
            [Value::matrix("K", &(&scale * &first + &second))],
        )
        .ask(
            "Find the Gram matrix of the kernel $k_1k_2$.",
            [format!(
                "Multiply entry by entry, not as matrices: $K_(12) = {} × {}$, and so on.",
                first[(0, 1)],
                second[(0, 1)]
            )],
            [Value::matrix("K", &first.component_mul(&second))],
        );
    Some(problem)
}

pub fn gaussian(dice: &mut Dice) -> Option<Problem> {
    let (x, base) = (dice.points::<3>(2), dice.roll(2, 3));
    let gap = |i: usize, j: usize| point(&x, i) - point(&x, j);
    let distances = ExactMatrix::from_fn(3, 3, |i, j| gap(i, j).dot(&gap(i, j))).ok()?;
    let power = |d: Exact| frac(1, base).pow(d.to_f64() as u16);
    let gram = distances.map(power);
    let k = &gram[(0, 1)];
    let statement = format!(
        "Take the Gaussian kernel $k(x, z) = exp(-γ‖x - z‖^2)$ with $γ = ln {base}$, and {}.",
        listed(&x)
    );
    let distance = |(i, j): (usize, usize)| {
        format!("$‖x_{} - x_{}‖^2 = {}$", i + 1, j + 1, squares(&gap(i, j)))
    };
    let given = vec![Value::matrix("X", &x), Value::number("base", &base.into())];
    let problem = Problem::new(4, "The Gaussian kernel", statement, given)
        .ask(
            "Find the Gram matrix.",
            [
                format!("As $exp(-ln {base}) = 1/{base}$, each entry is $1/{base}$ to the power of a squared distance."),
                [(0, 1), (0, 2), (1, 2)].map(distance).join("; ") + ".",
            ],
            [Value::matrix("K", &gram)],
        )
        .ask(
            "Find the squared distance between $x_1$ and $x_2$ in feature space.",
            [format!("$K_(11) - 2K_(12) + K_(22) = 1 - 2 × {k} + 1$")],
            [Value::number("‖φ(x_1) - φ(x_2)‖^2", &(2 - 2 * k))],
        )
        .ask(
            "What does $k(x_1, x_2)$ become if $σ^2$ is halved?",
            [format!("$γ = 1/(2σ^2)$ doubles, so the value is squared: ${}$.", squared(k))],
            [Value::number("k(x_1, x_2)", &k.pow(2))],
        );
    Some(problem)
}
