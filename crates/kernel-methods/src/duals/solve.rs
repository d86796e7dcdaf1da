//! Running the solver to the end, quickly. Nothing here changes the answer that stepping gives.

use super::Smo;
use super::problem::evenly_spaced;
use super::stopping::Violation;
use crate::Result;

/// Pair steps between two looks at all n points.
const ROUND: usize = 32;

/// Up to this many interior multipliers, a Newton step costs next to nothing.
const SMALL_SYSTEM: usize = 128;

/// Past this many it costs too much time and memory.
const LARGEST_SYSTEM: usize = 1500;

impl Smo {
    /// Runs to the optimum, as `fit` does: pair steps, with a Newton step on the interior
    /// multipliers whenever the pair steps since the last one have cost as much.
    ///
    /// # Errors
    /// As [`step`](Self::step).
    pub fn solve(&mut self) -> Result<()> {
        self.converge()?;
        // Judge the answer by a fresh gradient, not by one that has been updated many times.
        self.recompute_gradient()?;
        let interior = self.interior();
        if (2..=SMALL_SYSTEM).contains(&interior.len()) {
            self.newton_step(&interior)?;
        }
        self.converge()?;
        // With many points only a sample was tested at the start. Test those that matter most.
        if self.len() > self.problem.data.largest_test() {
            self.problem.data.check_definite(&self.support())?;
        }
        self.check_precision()
    }

    fn converge(&mut self) -> Result<()> {
        let (mut last_newton, mut most) = (self.steps, SMALL_SYSTEM);
        // Each pass takes a step or returns, so the step bound ends this loop.
        loop {
            let candidates = self.candidates();
            if !self.step_among(&candidates)? {
                return Ok(());
            }
            for _ in 1..ROUND {
                if !self.step_among(&candidates)? {
                    break;
                }
            }
            // When the interior multipliers are many, take some now and more the next time.
            let some = evenly_spaced(&self.interior(), most);
            if some.len() >= 2 && some.len().pow(3) <= 2 * (self.steps - last_newton) * self.len() {
                self.newton_step(&some)?;
                last_newton = self.steps;
                most = most.max(some.len() * 3 / 2).min(LARGEST_SYSTEM);
            }
        }
    }

    /// The points that belong to some violating pair. Late in a fit they are few, and searching
    /// them alone for a while is known as shrinking.
    pub(super) fn candidates(&self) -> Vec<usize> {
        let Violation {
            lowest, highest, ..
        } = self.violation(0..self.len());
        let violates = |&i: &usize| {
            let g = self.gradient[i];
            (g < highest && self.can_rise(i)) || (g > lowest && self.can_fall(i))
        };
        (0..self.len()).filter(violates).collect()
    }

    /// Loads row `i`. If it has to be computed, so are the rows that seem likely to be next: those
    /// furthest on the wrong side of the level.
    pub(super) fn fetch(&mut self, i: usize, violation: &Violation) -> Result<()> {
        if self.rows.holds(i) {
            return self.rows.load(&[i]);
        }
        let level = f64::midpoint(violation.lowest, violation.highest);
        let urgency = |j: usize| {
            let excess = self.gradient[j] - level;
            match (self.can_rise(j), self.can_fall(j)) {
                (true, true) => f64::INFINITY,
                (true, false) => -excess,
                (false, _) => excess,
            }
        };
        let mut wanted: Vec<usize> = (0..self.len())
            .filter(|&j| j != i && !self.rows.holds(j))
            .collect();
        let others = self.rows.block() - 1;
        if others < wanted.len() {
            wanted.select_nth_unstable_by(others, |&a, &b| urgency(b).total_cmp(&urgency(a)));
            wanted.truncate(others);
        }
        wanted.push(i);
        self.rows.load(&wanted)
    }
}
