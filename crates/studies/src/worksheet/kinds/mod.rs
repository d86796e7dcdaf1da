//! The kinds of problem. Each works its answers out as a student would, in exact numbers.

mod approximations;
mod duals;
mod edges;
mod kernels;
mod means;
mod regression;

use super::dice::Dice;
use super::problem::Problem;

/// Draws one problem, or nothing if the numbers drawn would make a poor one.
pub type Kind = fn(&mut Dice) -> Option<Problem>;

/// In the order of the lessons.
pub const ALL: [Kind; 17] = [
    kernels::feature_map,
    kernels::gram_matrix,
    kernels::counterexample,
    kernels::rules,
    kernels::gaussian,
    regression::ridge,
    regression::gaussian_process,
    duals::hard_margin,
    duals::smo_step,
    means::centring,
    means::kernel_pca,
    duals::one_class,
    duals::svdd,
    edges::orientation,
    approximations::nystrom,
    approximations::fourier_features,
    means::mmd,
];
