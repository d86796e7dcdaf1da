//! Squared distances between many points, and the bandwidth that their median suggests.
//!
//! ‖x − z‖² = ‖x‖² + ‖z‖² − 2x·z turns n² distances into one matrix product, which is many times
//! quicker than n² loops. But the subtraction cancels when two points are close beside their
//! distance from the origin. So the origin is moved to the data's mean, and any distance that
//! still lost digits is worked out again from its definition.
//!
//! ```
//! use kernel_methods::*;
//! let x = matrix([[0.0], [1.0], [3.0]]); // squared distances 1, 4 and 9
//! assert_eq!(median_gamma(&x)?, 0.25);
//! # Ok::<(), Error>(())
//! ```

use crate::arrays::{column_means, sum_over};
use crate::linalg::{self, View, elementary::vectorised, threads, tiles};
use crate::{DEFAULT_MEMORY_LIMIT, Error, Matrix, Result, dot, squared_distance, validate};
use std::ops::Range;

/// Up to this many coordinates the definition is as quick as the matrix product.
const FEW_COORDINATES: usize = 4;

/// A squared distance under this share of ‖x‖² + ‖z‖² has lost eight bits or more.
const CANCELLED: f64 = 1.0 / 256.0;

/// The matrix of ‖tᵢ − xⱼ‖², accurate however far the points are from the origin.
pub fn squared_distances(t: &Matrix, x: &Matrix) -> Result<Matrix> {
    validate::data("x", x)?;
    validate::new_data("t", t, x.ncols())?;
    validate::memory(
        t.nrows(),
        x.nrows(),
        DEFAULT_MEMORY_LIMIT,
        "work in blocks of rows",
    )?;
    let right = Points::new(x);
    let left = right.beside(t, 0..t.nrows());
    tiles::build(t.nrows(), x.nrows(), right.cost(), &|i, j, out| {
        left.block(i).squared_distances(right.block(j), out);
        validate::no_overflow("a squared distance", out)
    })
}

/// The median heuristic: γ = 1 / median ‖xᵢ − xⱼ‖², over the pairs of rows that differ.
///
/// A typical pair then has Gaussian kernel value 1/e. It takes O(n²d) time and 4n² bytes.
pub fn median_gamma(x: &Matrix) -> Result<f64> {
    validate::data("x", x)?;
    let n = x.nrows();
    let remedy = "a few thousand rows chosen at random give much the same median";
    validate::memory(n, n / 2, DEFAULT_MEMORY_LIMIT, remedy)?;
    let mut distances = distances_of_pairs(&Points::new(x));
    distances.retain(|&d| d > 0.0);
    let count = distances.len();
    if count == 0 {
        return Err(Error::Data(format!(
            "no two of the {n} rows of x are measurably apart, so they suggest no bandwidth; \
             rescale the data, or choose γ yourself"
        )));
    }
    let (smaller, &mut upper, _) = distances.select_nth_unstable_by(count / 2, f64::total_cmp);
    let lower = match count % 2 {
        0 => smaller.iter().copied().fold(0.0, f64::max),
        _ => upper,
    };
    let median = lower.midpoint(upper);
    validate::no_overflow(
        "the median squared distance or its reciprocal",
        &[median, 1.0 / median],
    )?;
    Ok(1.0 / median)
}

/// ‖xᵢ − xⱼ‖² for every i > j, in no useful order.
fn distances_of_pairs(points: &Points) -> Vec<f64> {
    let n = points.len();
    let mut all = vec![0.0; n * (n - 1) / 2];
    let (operations, mut rest) = (points.cost() * all.len() as f64, all.as_mut_slice());
    let mut tasks = Vec::new();
    for j in tiles::spans(0..n) {
        let (share, later) = rest.split_at_mut(j.clone().map(|j| n - 1 - j).sum());
        tasks.push((j, share));
        rest = later;
    }
    threads::each(operations, tasks, |(j, share)| {
        let (strip, width) = (points.block(j.clone()), j.len());
        let (within, below) = share.split_at_mut(width * (width - 1) / 2);
        let mut corner = vec![0.0; width * width];
        strip.squared_distances(strip, &mut corner);
        let pairs = corner
            .chunks(width)
            .enumerate()
            .flat_map(|(c, column)| &column[c + 1..]);
        within
            .iter_mut()
            .zip(pairs)
            .for_each(|(to, from)| *to = *from);
        for (i, out) in tiles::spans(j.end..n).zip(below.chunks_mut(tiles::SIDE * width)) {
            points.block(i).squared_distances(strip, out);
        }
    });
    all
}

/// Samples laid out for kernel evaluation: each one's coordinates side by side.
pub(crate) struct Points {
    /// The row of the caller's matrix that the first point came from.
    first_row: usize,
    coordinates: Vec<f64>,
    origin: Vec<f64>,
    /// The coordinates measured from `origin`.
    shifted: Vec<f64>,
    /// The squared lengths of the shifted points.
    norms: Vec<f64>,
}

impl Points {
    /// The rows of `x`, with their mean as the origin.
    pub fn new(x: &Matrix) -> Self {
        Self::about(column_means(x), x, 0..x.nrows())
    }

    /// Some rows of `t`, to be compared with these points.
    pub fn beside(&self, t: &Matrix, rows: Range<usize>) -> Self {
        Self::about(self.origin.clone(), t, rows)
    }

    fn about(origin: Vec<f64>, x: &Matrix, rows: Range<usize>) -> Self {
        let d = x.ncols();
        let coordinates = linalg::copy_rows(x, rows.clone());
        let mut shifted = coordinates.clone();
        for point in shifted.chunks_mut(d) {
            point.iter_mut().zip(&origin).for_each(|(v, o)| *v -= o);
        }
        Self {
            first_row: rows.start,
            norms: shifted.chunks(d).map(|p| dot(p, p)).collect(),
            coordinates,
            origin,
            shifted,
        }
    }

    pub fn len(&self) -> usize {
        self.norms.len()
    }

    /// Roughly the operations in one kernel value.
    pub fn cost(&self) -> f64 {
        2.0 * self.origin.len() as f64 + 100.0
    }

    pub fn block(&self, span: Range<usize>) -> Block<'_> {
        let dimension = self.origin.len();
        let entries = span.start * dimension..span.end * dimension;
        Block {
            first_row: self.first_row + span.start,
            dimension,
            coordinates: &self.coordinates[entries.clone()],
            shifted: &self.shifted[entries],
            norms: &self.norms[span],
        }
    }

    pub fn all(&self) -> Block<'_> {
        self.block(0..self.len())
    }
}

/// Consecutive points. Results for two blocks are written column after column, with a row for
/// each point of `self` and a column for each point of `other`.
#[derive(Clone, Copy)]
pub(crate) struct Block<'a> {
    pub first_row: usize,
    dimension: usize,
    coordinates: &'a [f64],
    shifted: &'a [f64],
    norms: &'a [f64],
}

impl<'a> Block<'a> {
    pub fn len(self) -> usize {
        self.norms.len()
    }

    pub fn points(self) -> std::slice::ChunksExact<'a, f64> {
        self.coordinates.chunks_exact(self.dimension)
    }

    /// The points as the rows of a matrix.
    pub fn view(self) -> View<'a> {
        linalg::view_rows(self.coordinates, self.dimension)
    }

    /// Any function of two points, one pair at a time.
    #[inline(always)]
    pub fn pairwise(self, other: Block, out: &mut [f64], f: impl Fn(&[f64], &[f64]) -> f64) {
        for (column, z) in out.chunks_mut(self.len()).zip(other.points()) {
            for (value, x) in column.iter_mut().zip(self.points()) {
                *value = f(x, z);
            }
        }
    }

    pub fn dot_products(self, other: Block, out: &mut [f64]) {
        linalg::write_product(out, self.view(), other.view().transpose());
    }

    pub fn squared_distances(self, other: Block, out: &mut [f64]) {
        let d = self.dimension;
        if d <= FEW_COORDINATES {
            return self.pairwise(other, out, squared_distance);
        }
        let (left, right) = (
            linalg::view_rows(self.shifted, d),
            linalg::view_rows(other.shifted, d),
        );
        linalg::write_product(out, left, right.transpose());
        let columns = out
            .chunks_mut(self.len())
            .zip(other.points())
            .zip(other.norms);
        vectorised(
            #[inline(always)]
            || {
                for ((column, z), z_norm) in columns {
                    // False too for the NaN that an overflowing norm leaves.
                    let sound = |value: f64, x_norm: f64| value > CANCELLED * (x_norm + z_norm);
                    let mut all_sound = true;
                    for (value, &x_norm) in column.iter_mut().zip(self.norms) {
                        *value = x_norm + z_norm - 2.0 * *value;
                        all_sound &= sound(*value, x_norm);
                    }
                    if all_sound {
                        continue;
                    }
                    for ((value, &x_norm), x) in
                        column.iter_mut().zip(self.norms).zip(self.points())
                    {
                        if !sound(*value, x_norm) {
                            *value = sum_over(x, z, |x, z| (x - z) * (x - z));
                        }
                    }
                }
            },
        );
    }
}
