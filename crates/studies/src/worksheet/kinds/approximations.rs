//! Lessons 12 and 13: Nyström and random features.

use crate::worksheet::dice::Dice;
use crate::worksheet::problem::{Problem, Value};
use crate::worksheet::working::*;
use kernel_methods::{Exact, ExactMatrix, exact, frac};

pub fn nystrom(dice: &mut Dice) -> Option<Problem> {
    let x = dice.rising::<4>(1, 9);
    let (gram, landmarks) = (min_kernel(&x, &x)?, [0, 3]);
    let inverse = invert("K_(mm)", &gram.select(&landmarks, &landmarks))?;
    let [second, third] = [1, 2].map(|i| gram.select(&landmarks, &[i]));
    let v = &inverse.matrix * &third;
    let statement = format!(
        "Take the kernel $min(x, z)$ and {}. The landmarks are $x_1$ and $x_4$, and Nyström's \
         approximation is $~ = K_(nm)K_(mm)^(-1)K_(mn)$.",
        listed(&x)
    );
    let problem = Problem::new(12, "Nyström's approximation", statement, vec![Value::matrix("X", &x)])
        .ask(
            "Find $~_(23)$.",
            [
                inverse.working,
                format!("Against the landmarks, $x_2$ has kernel values ${second}$ and $x_3$ has ${third}$."),
                format!("${} {} = {v}$, so $~_(23) = {}$.", inverse.written, upright(&third), dot(&second, &v)),
            ],
            [Value::number("~_(23)", &second.dot(&v))],
        )
        .ask(
            "Find $K_(33) - ~_(33)$. Why can it never be negative?",
            [
                format!("$K_(33) = {}$, and $~_(33) = {}$.", x[2], dot(&third, &v)),
                "The difference is the squared distance from $φ(x_3)$ to the span of the landmarks' features.".into(),
            ],
            [Value::number("K_(33) - ~_(33)", &(&x[2] - third.dot(&v)))],
        );
    Some(problem)
}

pub fn fourier_features(dice: &mut Dice) -> Option<Problem> {
    let (x, base) = (dice.rising::<2>(0, 5), dice.roll(2, 3));
    let thirds = dice.rising::<3>(-4, 4);
    let gap = &x[1] - &x[0];
    need(gap <= 2 && no_zero(&thirds))?;
    let (frequencies, angles) = (&thirds / 3, &thirds * &gap / 3);
    let cosines = angles
        .entries()
        .iter()
        .map(|angle| cosine((180 * angle).to_f64() as i64));
    let cosines: Vec<Exact> = cosines.collect::<Option<_>>()?;
    let estimate = cosines.iter().sum::<Exact>() / 3;
    let k = frac(1, base).pow(gap.pow(2).to_f64() as u16);
    let statement = format!(
        "For the Gaussian kernel with $γ = ln {base}$, suppose that the $D = 3$ frequencies drawn are \
         $ω = {}$. Each gives two features, $cos ω_jx$ and $sin ω_jx$, both divided by $√3$. Take {}.",
        times_pi(&frequencies),
        listed(&x)
    );
    let given = vec![
        Value::matrix("X", &x),
        Value::number("base", &exact(base)),
        Value::matrix("ω ÷ π", &frequencies),
    ];
    let problem = Problem::new(13, "Random Fourier features", statement, given)
        .ask(
            "Find $~_(12)$, the dot product of the two points' features.",
            [
                "As $cos A cos B + sin A sin B = cos(B - A)$, it is the mean of $cos ω_j(x_2 - x_1)$.".into(),
                format!("The angles are ${}$, so it is $1/3 ({})$.", times_pi(&angles), terms(&cosines)),
            ],
            [Value::number("~_(12)", &estimate)],
        )
        .ask(
            "Find its error, $~_(12) - K_(12)$.",
            [format!("The squared distance is ${}$, so $K_(12) = exp(-{0} ln {base}) = {k}$.", gap.pow(2))],
            [Value::number("~_(12) - K_(12)", &(&estimate - &k))],
        );
    Some(problem)
}

/// `(1/3 π, -π)`, from (1/3, −1).
fn times_pi(v: &ExactMatrix) -> String {
    let entry = |factor: &Exact| match factor.to_fraction() {
        Some((1, 1)) => "π".into(),
        Some((-1, 1)) => "-π".into(),
        _ => format!("{factor}π"),
    };
    format!(
        "({})",
        Vec::from_iter(v.entries().iter().map(entry)).join(", ")
    )
}
