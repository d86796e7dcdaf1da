//! Marsaglia and Tsang's ziggurat sampler for the standard normal, with NumPy's use of the bits.
//!
//! The area under f(x) = exp(−x²/2) is covered by 256 stacked layers of equal area. A draw picks a
//! layer and a point along it. Nearly always the point lies under the layer above, hence under the
//! curve, and is accepted for the price of one comparison.

use rand_core::Rng;
use rand_pcg::Pcg64;
use std::sync::LazyLock;

const LAYERS: usize = 256;
/// Where the base layer's rectangle ends and its tail begins.
const TAIL: f64 = 3.654_152_885_361_009;
/// The area of each layer: TAIL·f(TAIL) plus the area of the tail.
const AREA: f64 = 0.004_928_673_233_974_655;
/// A position along a layer is a whole number below this.
const STEPS: u64 = 1 << 52;

/// Layer 0 is the base; layer 1 is the peak, and the others follow downwards.
pub(crate) struct Ziggurat {
    /// The length of one step along each layer.
    step: [f64; LAYERS],
    /// Positions below this lie under the curve at any height in the layer.
    sure: [u64; LAYERS],
    /// f at each layer's outer end, after f(0) in place 0.
    height: [f64; LAYERS],
}

pub(crate) static ZIGGURAT: LazyLock<Ziggurat> = LazyLock::new(Ziggurat::new);

fn density(x: f64) -> f64 {
    (-0.5 * x * x).exp()
}

/// The top 53 bits of a word, as a number in [0, 1).
#[inline]
pub(crate) fn unit(engine: &mut Pcg64) -> f64 {
    (engine.next_u64() >> 11) as f64 / (1u64 << 53) as f64
}

impl Ziggurat {
    fn new() -> Self {
        let mut width = [TAIL; LAYERS];
        width[0] = AREA / density(TAIL);
        for layer in (1..LAYERS - 1).rev() {
            let below = width[layer + 1];
            width[layer] = (-2.0 * (AREA / below + density(below)).ln()).sqrt();
        }
        let width_above = |layer: usize| match layer {
            0 => TAIL,
            1 => 0.0,
            _ => width[layer - 1],
        };
        let mut height = width.map(density);
        height[0] = 1.0;
        Self {
            step: width.map(|width| width / STEPS as f64),
            sure: std::array::from_fn(|i| (width_above(i) / width[i] * STEPS as f64) as u64),
            height,
        }
    }

    /// One standard normal draw. Each round succeeds with probability above 0.99.
    #[inline]
    pub(crate) fn sample(&self, engine: &mut Pcg64) -> f64 {
        loop {
            let word = engine.next_u64();
            let layer = (word & 0xff) as usize;
            let position = (word >> 9) & (STEPS - 1);
            // Setting the sign bit directly avoids a branch that no processor can predict.
            let sign = (word & 0x100) << 55;
            let x = f64::from_bits((position as f64 * self.step[layer]).to_bits() | sign);
            if position < self.sure[layer] {
                return x;
            }
            if layer == 0 {
                let x = tail(engine);
                return if position & 0x100 == 0 { x } else { -x };
            }
            let (top, bottom) = (self.height[layer - 1], self.height[layer]);
            if (top - bottom) * unit(engine) + bottom < density(x) {
                return x;
            }
        }
    }
}

/// A draw from beyond `TAIL`, by rejection from an exponential.
#[inline]
fn tail(engine: &mut Pcg64) -> f64 {
    loop {
        let x = -(-unit(engine)).ln_1p() / TAIL;
        let y = -(-unit(engine)).ln_1p();
        if y + y > x * x {
            return TAIL + x;
        }
    }
}
