//! NumPy's current stream.

use crate::common::{check_choice, check_sd, common_methods};
use crate::seed_sequence::state_and_stream;
use crate::ziggurat::{ZIGGURAT, unit};
use rand_core::{Infallible, Rng, SeedableRng, TryRng, utils};
use rand_pcg::Pcg64;
use std::collections::HashSet;

/// The stream of `np.random.default_rng(seed)`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generator {
    engine: Pcg64,
    /// The upper half of the last word that was split, kept for the next 32-bit draw.
    spare_half: Option<u32>,
}

impl Generator {
    /// Starts the stream that NumPy gives for this seed.
    pub fn new(seed: u64) -> Self {
        let (state, stream) = state_and_stream(seed);
        Self {
            engine: Pcg64::new(state, stream),
            spare_half: None,
        }
    }

    /// A uniform draw from [0, 1).
    pub fn random(&mut self) -> f64 {
        unit(&mut self.engine)
    }

    /// A normal draw with this mean and standard deviation.
    ///
    /// # Panics
    /// If `sd` is negative or NaN.
    pub fn normal(&mut self, mean: f64, sd: f64) -> f64 {
        check_sd(sd);
        mean + sd * ZIGGURAT.sample(&mut self.engine)
    }

    /// `count` draws of [`normal`](Self::normal).
    pub fn normals(&mut self, mean: f64, sd: f64, count: usize) -> Vec<f64> {
        check_sd(sd);
        // A local copy of the engine stays in registers.
        let (ziggurat, mut engine) = (&*ZIGGURAT, self.engine.clone());
        let mut draws = vec![0.0; count];
        for draw in &mut draws {
            *draw = mean + sd * ziggurat.sample(&mut engine);
        }
        self.engine = engine;
        draws
    }

    common_methods!();

    /// `size` distinct numbers from 0..n, in random order: `choice(n, size, replace=False)`.
    ///
    /// # Panics
    /// If `size` exceeds `n`.
    pub fn choice(&mut self, n: usize, size: usize) -> Vec<usize> {
        check_choice(n, size);
        // NumPy changes method here, so the draws depend on these two numbers.
        if n > 10_000 && size > n / 50 {
            let mut all: Vec<usize> = (0..n).collect();
            self.shuffle_end(&mut all, n - size);
            return all.split_off(n - size);
        }
        // Floyd's method: a number that is already taken gives way to the newest candidate.
        let mut taken = HashSet::with_capacity(size);
        let mut chosen = Vec::with_capacity(size);
        for newest in n - size..n {
            let drawn = self.up_to(newest as u64) as usize;
            let number = if taken.contains(&drawn) {
                newest
            } else {
                drawn
            };
            taken.insert(number);
            chosen.push(number);
        }
        self.shuffle_end(&mut chosen, 0);
        chosen
    }

    /// Fills the places from `first` on with a random selection of all the items.
    fn shuffle_end(&mut self, items: &mut [usize], first: usize) {
        for last in (first..items.len()).rev() {
            items.swap(last, self.up_to(last as u64) as usize);
        }
    }

    /// A number in 0..=max, by Lemire's method: the high half of word × range, drawn again in the
    /// few cases that would bias it.
    fn up_to(&mut self, max: u64) -> u64 {
        if max == 0 {
            return 0;
        }
        let bits = if max <= u32::MAX.into() { 32 } else { 64 };
        let (range, words) = (u128::from(max) + 1, 1u128 << bits);
        loop {
            let word = if bits == 32 {
                self.next_u32().into()
            } else {
                self.next_u64()
            };
            let product = u128::from(word) * range;
            let low_half = product & (words - 1);
            if low_half >= range || low_half >= words % range {
                return (product >> bits) as u64;
            }
        }
    }
}

impl TryRng for Generator {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok(self.spare_half.take().unwrap_or_else(|| {
            let word = self.engine.next_u64();
            self.spare_half = Some((word >> 32) as u32);
            word as u32
        }))
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        self.engine.try_next_u64()
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        utils::fill_bytes_via_next_word(bytes, || self.try_next_u32())
    }
}

impl SeedableRng for Generator {
    type Seed = [u8; 8];

    fn from_seed(seed: [u8; 8]) -> Self {
        Self::new(u64::from_le_bytes(seed))
    }

    fn seed_from_u64(seed: u64) -> Self {
        Self::new(seed)
    }
}
