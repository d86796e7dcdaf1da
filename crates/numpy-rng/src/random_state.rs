//! NumPy's legacy stream, which scikit-learn uses.

use crate::common::{check_choice, check_sd, common_methods, masked};
use rand_core::{Infallible, SeedableRng, TryRng, utils};
use rand_mt::Mt;

/// The stream of `np.random.RandomState(seed)`. Its `randint` is [`integer`](Self::integer) here.
#[derive(Clone, Debug, PartialEq)]
pub struct RandomState {
    engine: Mt,
    /// Normal draws come in pairs; this is the one not yet used.
    spare_normal: Option<f64>,
}

impl RandomState {
    /// Starts the stream that NumPy gives for this seed.
    pub fn new(seed: u32) -> Self {
        Self {
            engine: Mt::new(seed),
            spare_normal: None,
        }
    }

    /// A uniform draw from [0, 1).
    pub fn random(&mut self) -> f64 {
        let high = u64::from(self.engine.next_u32() >> 5);
        let low = u64::from(self.engine.next_u32() >> 6);
        ((high << 26) | low) as f64 / (1u64 << 53) as f64
    }

    /// A normal draw with this mean and standard deviation.
    ///
    /// # Panics
    /// If `sd` is negative or NaN.
    pub fn normal(&mut self, mean: f64, sd: f64) -> f64 {
        check_sd(sd);
        mean + sd * self.spare_normal.take().unwrap_or_else(|| self.polar())
    }

    /// `count` draws of [`normal`](Self::normal).
    pub fn normals(&mut self, mean: f64, sd: f64, count: usize) -> Vec<f64> {
        (0..count).map(|_| self.normal(mean, sd)).collect()
    }

    common_methods!();

    /// `size` distinct numbers from 0..n, in random order: `choice(n, size, replace=False)`.
    ///
    /// # Panics
    /// If `size` exceeds `n`.
    pub fn choice(&mut self, n: usize, size: usize) -> Vec<usize> {
        check_choice(n, size);
        self.permutation(n)[..size].to_vec()
    }

    /// Marsaglia's polar method: a point in the unit disc (π/4 of all tries) gives two normal draws.
    fn polar(&mut self) -> f64 {
        loop {
            let (x, y) = (self.uniform(-1.0, 1.0), self.uniform(-1.0, 1.0));
            let square = x * x + y * y;
            if square > 0.0 && square < 1.0 {
                let stretch = (-2.0 * square.ln() / square).sqrt();
                self.spare_normal = Some(stretch * x);
                return stretch * y;
            }
        }
    }

    fn up_to(&mut self, max: u64) -> u64 {
        masked(self, max)
    }
}

impl TryRng for RandomState {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok(self.engine.next_u32())
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        let high = u64::from(self.engine.next_u32());
        Ok((high << 32) | u64::from(self.engine.next_u32()))
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        utils::fill_bytes_via_next_word(bytes, || self.try_next_u32())
    }
}

impl SeedableRng for RandomState {
    type Seed = [u8; 4];

    fn from_seed(seed: [u8; 4]) -> Self {
        Self::new(u32::from_le_bytes(seed))
    }

    /// As [`RandomState::new`]. A seed past `u32::MAX` gives NumPy's `RandomState([low, high])`,
    /// from its two halves.
    fn seed_from_u64(seed: u64) -> Self {
        match u32::try_from(seed) {
            Ok(seed) => Self::new(seed),
            Err(_) => Self {
                engine: Mt::new_with_key([seed as u32, (seed >> 32) as u32]),
                spare_normal: None,
            },
        }
    }
}
