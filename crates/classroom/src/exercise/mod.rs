//! Self-checks for exercises, and the inputs that they and the marking run on.
//!
//! Learners call none of this by hand: each self-check cell is generated from the lesson's master.
//! Authors use [`Draw`] to make an exercise's inputs, as `docs/exercises.md` describes. Their code
//! sees this module beside the rest of the crate:
//!
//! ```
//! use classroom::{exercise::*, *};
//!
//! fn inputs(draw: &mut Draw) -> (f64,) {
//!     (Generator::new(draw.index(100) as u64).random(),)
//! }
//! let _: Inputs = |draw| inputs(draw).into();
//! ```

mod case;
mod check;
mod draw;
mod serve;
mod value;

pub use case::Case;
pub use check::{Verdict, check};
pub use draw::Draw;
pub use serve::{Inputs, serve};
pub use value::Value;

use std::panic::{self, AssertUnwindSafe};

/// An exercise's function, wrapped so that every signature looks alike.
pub type Answer = fn(&Case) -> Value;

/// The answer's result on each case. A panic is a result too, and prints nothing.
fn results(answer: Answer, cases: &[Case]) -> Vec<Value> {
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let run = |case| {
        panic::catch_unwind(AssertUnwindSafe(|| answer(case))).unwrap_or_else(|payload| {
            let owned = payload.downcast_ref::<String>().map(String::as_str);
            Value::panic(owned.or(payload.downcast_ref().copied()).unwrap_or(""))
        })
    };
    let results = cases.iter().map(run).collect();
    panic::set_hook(hook);
    results
}
