//! What the two streams do alike.

use rand_core::Rng;

/// A number in 0..=max: keep just enough low bits, and draw again (less than half the time) if too large.
pub(crate) fn masked(rng: &mut impl Rng, max: u64) -> u64 {
    if max == 0 {
        return 0;
    }
    let mask = u64::MAX >> max.leading_zeros();
    loop {
        let word = if max <= u32::MAX.into() {
            rng.next_u32().into()
        } else {
            rng.next_u64()
        };
        if word & mask <= max {
            return word & mask;
        }
    }
}

pub(crate) fn check_sd(sd: f64) {
    assert!(
        sd >= 0.0,
        "the standard deviation is {sd}: give zero or more"
    );
}

pub(crate) fn check_choice(n: usize, size: usize) {
    assert!(
        size <= n,
        "cannot choose {size} distinct numbers out of {n}: ask for at most {n}"
    );
}

/// The methods that follow from a stream's own `random` and `up_to`. They are inherent, not a
/// trait's, so that a notebook needs no import.
macro_rules! common_methods {
    () => {
        /// `count` draws of [`random`](Self::random).
        pub fn randoms(&mut self, count: usize) -> Vec<f64> {
            (0..count).map(|_| self.random()).collect()
        }

        /// A uniform draw between `low` and `high`.
        pub fn uniform(&mut self, low: f64, high: f64) -> f64 {
            low + (high - low) * self.random()
        }

        /// `count` draws of [`uniform`](Self::uniform).
        pub fn uniforms(&mut self, low: f64, high: f64, count: usize) -> Vec<f64> {
            (0..count).map(|_| self.uniform(low, high)).collect()
        }

        /// A whole number from `low` up to, but not including, `high`.
        ///
        /// # Panics
        /// If there is no such number.
        pub fn integer(&mut self, low: i64, high: i64) -> i64 {
            assert!(
                low < high,
                "there is no integer in {low}..{high}: make high greater than low"
            );
            low.wrapping_add_unsigned(self.up_to(high.abs_diff(low) - 1))
        }

        /// `count` draws of [`integer`](Self::integer).
        pub fn integers(&mut self, low: i64, high: i64, count: usize) -> Vec<i64> {
            (0..count).map(|_| self.integer(low, high)).collect()
        }

        /// Puts the items in random order.
        pub fn shuffle<T>(&mut self, items: &mut [T]) {
            for last in (1..items.len()).rev() {
                items.swap(last, crate::common::masked(self, last as u64) as usize);
            }
        }

        /// The numbers 0..n in random order.
        pub fn permutation(&mut self, n: usize) -> Vec<usize> {
            let mut order: Vec<usize> = (0..n).collect();
            self.shuffle(&mut order);
            order
        }
    };
}
pub(crate) use common_methods;
