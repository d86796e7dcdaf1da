//! Steps that many problems share, and how they are written out.

use kernel_methods::{Exact, ExactMatrix, exact, exact_matrix, frac, surd};

/// Abandons a draw that would make a poor problem.
pub fn need(condition: bool) -> Option<()> {
    condition.then_some(())
}

/// Whether every entry takes part in the arithmetic.
pub fn no_zero(v: &ExactMatrix) -> bool {
    !v.entries().iter().any(Exact::is_zero)
}

/// Row i of `x`, as a vector.
pub fn point(x: &ExactMatrix, i: usize) -> ExactMatrix {
    x.row(i).transpose()
}

/// `$x_1 = …$, $x_2 = …$ and $x_3 = …$`, from the rows of `x`.
pub fn listed(x: &ExactMatrix) -> String {
    let named = |i: usize| match x.ncols() {
        1 => format!("$x_{} = {}$", i + 1, x[i]),
        _ => format!("$x_{} = {}$", i + 1, point(x, i)),
    };
    let last = x.nrows() - 1;
    format!(
        "{} and {}",
        Vec::from_iter((0..last).map(named)).join(", "),
        named(last)
    )
}

/// The kernel min(x, z) between two lists of numbers.
pub fn min_kernel(x: &ExactMatrix, z: &ExactMatrix) -> Option<ExactMatrix> {
    ExactMatrix::from_fn(x.nrows(), z.nrows(), |i, j| Ord::min(&x[i], &z[j])).ok()
}

/// A number, in brackets if it is negative, to follow an operator.
pub fn signed(number: &Exact) -> String {
    if *number < 0 {
        format!("({number})")
    } else {
        number.to_string()
    }
}

/// A number with its exponent 2, in brackets where it needs them.
pub fn squared(number: &Exact) -> String {
    match number.to_fraction() {
        Some((0.., 1)) => format!("{number}^2"),
        _ => format!("({number})^2"),
    }
}

/// A sum written term by term: `1 + 2 - 3`.
pub fn terms(numbers: &[Exact]) -> String {
    Vec::from_iter(numbers.iter().map(Exact::to_string))
        .join(" + ")
        .replace("+ -", "- ")
}

/// A dot product written out, with its value: `1 × 3 + 2 × (-1) = 1`.
pub fn dot(a: &ExactMatrix, b: &ExactMatrix) -> String {
    let pairs = a.entries().iter().zip(b.entries());
    let products = pairs.map(|(a, b)| format!("{} × {}", signed(a), signed(b)));
    format!("{} = {}", Vec::from_iter(products).join(" + "), a.dot(b))
}

/// A squared length written out, with its value: `1^2 + (-2)^2 = 5`.
pub fn squares(v: &ExactMatrix) -> String {
    format!(
        "{} = {}",
        Vec::from_iter(v.entries().iter().map(squared)).join(" + "),
        v.dot(v)
    )
}

/// A weighted sum of the rows of `x`, written out: `2 (1, 0) - 1/2 (3, 1)`.
pub fn combination(weights: &ExactMatrix, x: &ExactMatrix) -> String {
    let products = (0..x.nrows()).map(|i| format!("{} {}", weights[i], point(x, i)));
    Vec::from_iter(products).join(" + ").replace("+ -", "- ")
}

/// K₁₁ − 2K₁₂ + K₂₂: its value, and the sum written out.
pub fn feature_distance(gram: &ExactMatrix) -> (Exact, String) {
    let [a, b, c] = [(0, 0), (0, 1), (1, 1)].map(|at| &gram[at]);
    let value = a - 2 * b + c;
    let written = format!("{a} - 2 × {} + {c} = {value}", signed(b));
    (value, written)
}

/// A vector set upright, to stand after a matrix.
pub fn upright(v: &ExactMatrix) -> String {
    format!(
        "[[{}]]",
        Vec::from_iter(v.entries().iter().map(Exact::to_string)).join("], [")
    )
}

/// A 2 × 2 inverse as it is found by hand.
pub struct Inverse {
    pub matrix: ExactMatrix,
    /// One over the determinant, times the rearranged entries.
    pub written: String,
    pub working: String,
}

pub fn invert(name: &str, m: &ExactMatrix) -> Option<Inverse> {
    let [a, b, c, d] = m.entries() else {
        return None;
    };
    let determinant = a * d - b * c;
    let (factor, rearranged) = (
        determinant.recip().ok()?,
        exact_matrix([[d, &-b], [&-c, a]]),
    );
    let written = match factor == 1 {
        true => rearranged.to_string(),
        false => format!("{factor} {rearranged}"),
    };
    let [a, b, c, d] = [a, b, c, d].map(signed);
    let working = format!(
        "${name} = {m}$ has determinant ${a} × {d} - {b} × {c} = {determinant}$, \
         so its inverse is ${written}$."
    );
    Some(Inverse {
        matrix: factor * rearranged,
        written,
        working,
    })
}

/// The cosine of a multiple of 30°.
pub fn cosine(degrees: i64) -> Option<Exact> {
    match degrees.rem_euclid(360) {
        0 => Some(exact(1)),
        30 | 330 => Some(surd(3) / 2),
        60 | 300 => Some(frac(1, 2)),
        90 | 270 => Some(exact(0)),
        91..270 => cosine(180 - degrees).map(|value| -value),
        _ => None,
    }
}
