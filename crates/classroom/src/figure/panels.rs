//! Plots side by side.

use serde_json::json;

use super::plot::Plot;
use super::svg;
use crate::Show;

/// Sets plots side by side, as one figure. They wrap where the page is narrow.
pub fn panels(plots: impl IntoIterator<Item = Plot>) -> Show {
    side_by_side(plots.into_iter().collect())
}

fn side_by_side(plots: Vec<Plot>) -> Show {
    let width = if plots.len().is_multiple_of(3) {
        290.0
    } else {
        350.0
    };
    let drawn: Vec<Show> = plots.iter().map(|plot| plot.draw(width)).collect();
    let alts: Vec<&str> = plots.iter().map(|plot| plot.alt.as_str()).collect();
    let mut shown = svg::block(drawn.into());
    shown.figures = vec![json!({ "alt": alts.join(" "), "frames": 1 })];
    shown
}
