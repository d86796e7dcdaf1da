//! Lesson 11: orientation as a target.

use crate::worksheet::dice::Dice;
use crate::worksheet::problem::{Problem, Value};
use crate::worksheet::working::*;
use kernel_methods::{exact, exact_vector};

pub fn orientation(dice: &mut Dice) -> Option<Problem> {
    let theta = 15 * dice.roll(-5, 6);
    let (c, s, direction) = [
        (0, 1, 90),
        (-1, 0, 180),
        (0, -1, -90),
        (-1, 1, 135),
        (-1, -1, -135),
    ][dice.roll(0, 4) as usize];
    let prediction = exact_vector([c, s]) * dice.fraction(&[(1, 2), (1, 3), (2, 3), (3, 4)]);
    let estimate = exact(direction) / 2;
    let gap = (&estimate - theta).abs();
    // The plain difference must be the wrong answer, or there is nothing to learn.
    need(gap > 90 && gap < 180)?;
    let target = exact_vector([cosine(2 * theta)?, cosine(90 - 2 * theta)?]);
    let statement = format!(
        "An edge has angle $θ = {theta}°$. A model trained on the target $(cos 2θ, sin 2θ)$ \
         predicts ${prediction}$."
    );
    let given = vec![
        Value::number("θ", &exact(theta)),
        Value::matrix("prediction", &prediction),
    ];
    let problem = Problem::new(11, "The orientation of an edge", statement, given)
        .ask(
            "Find the true target $y$. Why is the angle doubled?",
            [format!(
                "$2θ = {}°$. An edge turned by $180°$ has the same orientation, and doubling makes that a full turn.",
                2 * theta
            )],
            [Value::matrix("y", &target)],
        )
        .ask(
            "Find the error $ε$ of the predicted orientation, in degrees.",
            [
                format!("The prediction points at ${direction}°$; its length does not matter. Half of that is ${estimate}$ degrees."),
                format!("That is ${gap}$ degrees from $θ$. Orientations repeat every $180°$, so the shorter way round is $180 - {gap}$."),
            ],
            [Value::number("ε", &(180 - &gap))],
        );
    Some(problem)
}
