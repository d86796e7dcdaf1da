//! Figures. `docs/display.md` is the short manual.
//!
//! plotters lays out and draws the axes. The data are written as SVG here, because plotters rounds to
//! whole pixels and moves a point that is out of range onto the border, where it should be clipped.

mod axis;
mod colour;
mod contour;
mod fields;
mod images;
mod layout;
mod marks;
mod panels;
mod plot;
mod series;
mod slider;
mod svg;

pub use fields::{Grid, grid, heat_map};
pub use images::{Images, images};
pub use panels::panels;
pub use plot::{Plot, plot};
pub use slider::{Slider, slider};
