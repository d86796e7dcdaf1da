//! NumPy's `SeedSequence`: a hash that turns neighbouring seeds into unrelated engine states.

/// A hash whose multiplier moves on at each use, so equal words hash differently.
struct Hash {
    multiplier: u32,
    step: u32,
}

impl Hash {
    fn of(&mut self, word: u32) -> u32 {
        let word = word ^ self.multiplier;
        self.multiplier = self.multiplier.wrapping_mul(self.step);
        fold(word.wrapping_mul(self.multiplier))
    }
}

fn fold(word: u32) -> u32 {
    word ^ (word >> 16)
}

/// The initial state and the stream of PCG64 for a seed.
pub(crate) fn state_and_stream(seed: u64) -> (u128, u128) {
    let mut hash = Hash {
        multiplier: 0x43b0_d7e5,
        step: 0x931e_8875,
    };
    let mut pool = [seed as u32, (seed >> 32) as u32, 0, 0].map(|word| hash.of(word));
    for from in 0..4 {
        for to in (0..4).filter(|&to| to != from) {
            let kept = pool[to].wrapping_mul(0xca01_f9dd);
            let incoming = hash.of(pool[from]).wrapping_mul(0x4973_f715);
            pool[to] = fold(kept.wrapping_sub(incoming));
        }
    }

    let mut hash = Hash {
        multiplier: 0x8b51_f9dd,
        step: 0x58f3_8ded,
    };
    let mut draw = || {
        // Words pair up low half first, and the pairs high half first.
        let [a, b, c, d] = pool.map(|word| u128::from(hash.of(word)));
        (b << 96) | (a << 64) | (d << 32) | c
    };
    (draw(), draw())
}
