//! Seeded draws of small exact numbers.

use kernel_methods::{Exact, ExactMatrix, exact, exact_matrix, exact_vector, frac};
use numpy_rng::Generator;
use std::array::from_fn;

pub struct Dice(Generator);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Generator::new(seed))
    }

    /// An integer from `low` to `high`, both included.
    pub fn roll(&mut self, low: i64, high: i64) -> i64 {
        self.0.integer(low, high + 1)
    }

    /// As [`Dice::roll`], as an exact number.
    pub fn integer(&mut self, low: i64, high: i64) -> Exact {
        exact(self.roll(low, high))
    }

    /// An integer from −`size` to `size` that is not zero.
    pub fn signed(&mut self, size: i64) -> Exact {
        self.integer(1, size) * (2 * self.roll(0, 1) - 1)
    }

    /// One of the given (numerator, denominator) pairs.
    pub fn fraction(&mut self, choices: &[(i64, i64)]) -> Exact {
        let (above, below) = choices[self.roll(1, choices.len() as i64) as usize - 1];
        frac(above, below)
    }

    /// A vector of [`Dice::signed`] integers.
    pub fn vector<const N: usize>(&mut self, size: i64) -> ExactMatrix {
        exact_vector(from_fn::<_, N, _>(|_| self.signed(size)))
    }

    /// A vector of different integers from `low` to `high`, in rising order.
    pub fn rising<const N: usize>(&mut self, low: i64, high: i64) -> ExactMatrix {
        let mut offsets = self.0.choice((high - low + 1) as usize, N);
        offsets.sort_unstable();
        exact_vector(from_fn::<_, N, _>(|i| exact(offsets[i]) + low))
    }

    /// Different points of the plane, one a row, with coordinates from −`size` to `size`.
    pub fn points<const N: usize>(&mut self, size: i64) -> ExactMatrix {
        let side = 2 * size + 1;
        let cells = self.0.choice((side * side) as usize, N);
        let point = |cell: i64| [cell / side - size, cell % side - size];
        exact_matrix(from_fn::<_, N, _>(|i| point(cells[i] as i64)))
    }
}
