//! Lessons 07, 09 and 10: the SVM, the one-class SVM and SVDD.

use crate::worksheet::dice::Dice;
use crate::worksheet::problem::{Problem, Value};
use crate::worksheet::working::*;
use kernel_methods::{Exact, ExactMatrix, exact, exact_vector, frac};

pub fn hard_margin(dice: &mut Dice) -> Option<Problem> {
    let (x, label) = (dice.points::<3>(3), dice.signed(1));
    let [first, second, third] = [0, 1, 2].map(|i| point(&x, i));
    let gap = &first - &second;
    let length = gap.dot(&gap);
    let u = 2 / &length;
    let w = &u * &gap;
    let b = 1 - w.dot(&first);
    let value = w.dot(&third) + &b;
    need(&label * &value > 1 && no_zero(&gap) && b != 0 && u != 1)?;
    let y = exact_vector([exact(1), exact(-1), label.clone()]);
    let statement = format!(
        "A hard-margin SVM with the linear kernel is fitted to {}, with labels $y = {y}$. Its dual \
         maximises $Σ α_i - 1/2 ‖w‖^2$, where $w = Σ α_iy_ix_i$, over $α_i ≥ 0$ with $Σ α_iy_i = 0$.",
        listed(&x)
    );
    let given = vec![Value::matrix("X", &x), Value::matrix("y", &y)];
    let problem = Problem::new(7, "The widest margin", statement, given)
        .ask(
            "Suppose that $α_3 = 0$. Find $α$, $w$ and the intercept $b$.",
            [
                format!("The constraint gives $α_1 = α_2 = u$, so $w = u(x_1 - x_2) = u{gap}$."),
                format!("The dual is $2u - 1/2 × {length}u^2$, which is greatest at $u = {u}$."),
                format!("$x_1$ is on its margin: $w·x_1 + b = 1$, with $w·x_1 = {}$.", dot(&w, &first)),
            ],
            [
                Value::matrix("α", &exact_vector([u.clone(), u.clone(), exact(0)])),
                Value::matrix("w", &w),
                Value::number("b", &b),
            ],
        )
        .ask(
            "Find $f(x_3)$ and the primal value $1/2 ‖w‖^2$. Why is your solution optimal?",
            [
                format!("$f(x_3) = w·x_3 + b = {}$, so $y_3f(x_3) ≥ 1$ and the primal is feasible.", terms(&[w.dot(&third), b.clone()])),
                format!(
                    "$‖w‖^2 = {}$. The dual value ${} - {u}$ equals the primal, so by weak duality neither can improve.",
                    squares(&w),
                    2 * &u
                ),
            ],
            [Value::number("f(x_3)", &value), Value::number("1/2 ‖w‖^2", &(w.dot(&w) / 2))],
        );
    Some(problem)
}

pub fn smo_step(dice: &mut Dice) -> Option<Problem> {
    let (x, c) = (dice.points::<2>(2), frac(1, dice.roll(2, 12)));
    let gram = (&x * x.transpose()).map(|product| product.pow(2));
    let (curvature, written) = feature_distance(&gram);
    let free = 2 * curvature.recip().ok()?;
    need(gram[(0, 1)] != 0 && c < free)?;
    let statement = format!(
        "Take the kernel $(x·z)^2$ and {}, with labels $y = (1, -1)$. The SVM's dual maximises \
         $Σ α_i - 1/2 ΣΣ α_iα_jy_iy_jK_(ij)$. A step of SMO moves from $α = (0, 0)$ to $α = (u, u)$.",
        listed(&x)
    );
    let given = vec![Value::matrix("X", &x), Value::number("C", &c)];
    let problem = Problem::new(7, "A step of SMO", statement, given)
        .ask(
            "Find the best $u$ if the multipliers have no ceiling.",
            [
                format!("$K = {gram}$, so $K_(11) - 2K_(12) + K_(22) = {written}$."),
                format!("The dual is $2u - 1/2 × {curvature}u^2$. Its slope, $2 - {curvature}u$, must be 0."),
            ],
            [Value::number("u", &free)],
        )
        .ask(
            format!("Find the best $u$ when $C = {c}$, and the value $W$ of the dual there."),
            [
                format!("The dual rises until $u = {free}$, but $u ≤ C$ stops it sooner."),
                format!("$W = 2 × {c} - 1/2 × {curvature} × {}$", squared(&c)),
            ],
            [Value::number("u", &c), Value::number("W", &(2 * &c - curvature * c.pow(2) / 2))],
        );
    Some(problem)
}

pub fn one_class(dice: &mut Dice) -> Option<Problem> {
    let (x, t) = (dice.rising::<4>(1, 8), dice.integer(1, 9));
    // νn is never whole, so one multiplier is interior and ρ is unique.
    let nu = dice.fraction(&[(1, 3), (3, 8), (2, 5), (3, 5), (5, 8), (2, 3)]);
    let ceiling = 1 / (4 * &nu);
    let share = |i: usize| (1 - &ceiling * i).clamp(exact(0), ceiling.clone());
    let alpha = ExactMatrix::from_fn(4, 1, |i, _| share(i)).ok()?;
    let interior = (0..4).find(|&i| alpha[i] < ceiling)?;
    need(t != x[interior])?;
    let w = alpha.dot(&x);
    let rho = &w * &x[interior];
    let value = &w * &t - &rho;
    let statement = format!(
        "Fit a one-class SVM, with the linear kernel and $ν = {nu}$, to {}. Its dual minimises \
         $1/2 α^TKα$ over $0 ≤ α_i ≤ 1/(νn)$ with $Σ α_i = 1$.",
        listed(&x)
    );
    let given = vec![
        Value::matrix("X", &x),
        Value::number("ν", &nu),
        Value::number("t", &t),
    ];
    let problem = Problem::new(9, "A one-class SVM", statement, given)
        .ask(
            "Write $α^TKα$ as a square, and so find $α$.",
            [
                "$α^TKα = w^2$, where $w = Σ α_ix_i$ is positive. So weight goes to the smallest points first.".into(),
                format!("Each takes at most $1/(νn) = {ceiling}$, until the total is 1."),
            ],
            [Value::matrix("α", &alpha)],
        )
        .ask(
            format!("Find $ρ$, and $f(t) = wt - ρ$ at $t = {t}$. Is $t$ accepted?"),
            [
                format!("$w = {}$", dot(&alpha, &x)),
                format!(
                    "$α_{0}$ is strictly between its bounds, so $x_{0}$ is on the boundary: $ρ = wx_{0} = {w} × {1}$.",
                    interior + 1,
                    x[interior]
                ),
                format!("$f(t) = {w} × {t} - {rho}$ {}", verdict(&value)),
            ],
            [Value::number("ρ", &rho), Value::number("f(t)", &value)],
        );
    Some(problem)
}

pub fn svdd(dice: &mut Dice) -> Option<Problem> {
    let (x, t) = (dice.points::<3>(3), dice.vector::<2>(3));
    let alpha = exact_vector([frac(1, 2), frac(1, 2), exact(0)]);
    let centre = x.transpose() * &alpha;
    let [first, third, new] = [point(&x, 0), point(&x, 2), t.clone()].map(|p| p - &centre);
    let q = first.dot(&first);
    let room = &q - new.dot(&new);
    need(third.dot(&third) < q && room != 0 && no_zero(&centre) && t != point(&x, 2))?;
    let lengths = (&x * x.transpose()).diagonal();
    let statement = format!(
        "SVDD with the linear kernel and $C = 1$ finds the smallest circle that holds {}. Its dual \
         maximises $Σ α_iK_(ii) - α^TKα$. Try $α = {alpha}$.",
        listed(&x)
    );
    let given = vec![Value::matrix("X", &x), Value::matrix("t", &t)];
    let problem = Problem::new(10, "The smallest sphere", statement, given)
        .ask(
            "Find the centre $a$ and the squared radius $q$, and show that they are optimal.",
            [
                format!("$a = Σ α_ix_i$ is midway between $x_1$ and $x_2$, and $q = ‖x_1 - a‖^2 = {}$.", squares(&first)),
                format!("$‖x_3 - a‖^2 = {}$ is less than $q$, so the circle holds all three.", squares(&third)),
                format!(
                    "$α^TKα = ‖a‖^2$, so the dual value is $1/2 × {} + 1/2 × {} - {} = {}$. That is $q$, so there is no gap.",
                    lengths[0],
                    lengths[1],
                    centre.dot(&centre),
                    alpha.dot(&lengths) - centre.dot(&centre)
                ),
            ],
            [Value::matrix("a", &centre), Value::number("q", &q)],
        )
        .ask(
            format!("Find $q - ‖t - a‖^2$ at $t = {t}$. Is $t$ accepted?"),
            [format!("$‖t - a‖^2 = {}$, and ${q} - {}$ {}", squares(&new), new.dot(&new), verdict(&room))],
            [Value::number("q - ‖t - a‖^2", &room)],
        );
    Some(problem)
}

fn verdict(decision: &Exact) -> &'static str {
    match *decision < 0 {
        true => "is negative, so $t$ is rejected.",
        false => "is positive, so $t$ is accepted.",
    }
}
