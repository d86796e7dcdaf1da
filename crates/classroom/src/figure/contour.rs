//! Level curves of values on a square grid, by marching squares.

use std::collections::BTreeMap;

use super::svg::Point;

/// The two neighbouring grid points between which a curve passes.
type Crossing = (usize, usize);

/// The curves along which the values equal `level`, each followed by a NaN point that breaks the line.
pub fn trace(points: &[Point], values: &[f64], side: usize, level: f64) -> Vec<Point> {
    let mut links: BTreeMap<Crossing, Vec<Crossing>> = BTreeMap::new();
    for corner in (0..side * (side - 1)).filter(|corner| corner % side < side - 1) {
        let [a, b, c, d] = [corner, corner + 1, corner + side + 1, corner + side];
        let mut crossed = vec![(a, b), (b, c), (d, c), (a, d)];
        crossed.retain(|&(i, j)| (values[i] >= level) != (values[j] >= level));
        // A curve that enters a cell leaves it too, so crossings come in pairs.
        for pair in crossed.chunks(2) {
            links.entry(pair[0]).or_default().push(pair[1]);
            links.entry(pair[1]).or_default().push(pair[0]);
        }
    }

    // Open curves are followed from an end. Whatever remains is a loop, which can start anywhere.
    let mut starts: Vec<Crossing> = links.keys().copied().collect();
    starts.sort_by_key(|start| links[start].len());
    let mut curves = Vec::new();
    for start in starts {
        if links[&start].is_empty() {
            continue;
        }
        let mut at = Some(start);
        while let Some((i, j)) = at {
            let share = (level - values[i]) / (values[j] - values[i]);
            curves.push(
                [0, 1].map(|axis| points[i][axis] + share * (points[j][axis] - points[i][axis])),
            );
            at = links.entry((i, j)).or_default().pop();
            if let Some(next) = at {
                links
                    .entry(next)
                    .or_default()
                    .retain(|other| *other != (i, j));
            }
        }
        curves.push([f64::NAN; 2]);
    }
    curves
}

#[cfg(test)]
mod tests {
    use super::trace;

    #[test]
    fn the_level_curve_of_a_bowl_is_one_closed_circle() {
        let points: Vec<_> = (0..900)
            .map(|i| [(i % 30) as f64 - 14.5, (i / 30) as f64 - 14.5])
            .collect();
        let values: Vec<_> = points.iter().map(|[x, y]| x.hypot(*y)).collect();
        let mut curve = trace(&points, &values, 30, 10.0);
        assert!(curve.pop().unwrap()[0].is_nan());
        assert!(curve.iter().all(|[x, y]| (x.hypot(*y) - 10.0).abs() < 0.02));
        assert_eq!(curve.first(), curve.last());
    }
}
