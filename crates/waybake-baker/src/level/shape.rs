//! The shapes that a level is drawn with.

use super::cells::trace;
use std::sync::Arc;

/// An area or a thin line, in map pixels. Shapes may overlap, touch, cross themselves and hang over the edge.
#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    pub(crate) paths: Vec<Vec<[f64; 2]>>,
    pub(crate) is_line: bool,
    /// Whether the outlines are known not to cross, and those of holes to wind against the rest.
    pub(crate) is_traced: bool,
    pub(crate) label: Option<Arc<str>>,
}

impl Shape {
    /// An upright rectangle, from its least corner.
    pub fn rectangle(x: f64, y: f64, width: f64, height: f64) -> Shape {
        Shape::polygon([[x, y], [x + width, y], [x + width, y + height], [x, y + height]])
    }

    /// A polygon of either winding. It fills even-odd.
    pub fn polygon(points: impl IntoIterator<Item = [f64; 2]>) -> Shape {
        Shape::outlines([points.into_iter().collect()])
    }

    /// Several outlines that fill even-odd together, so that one inside another is a hole.
    pub fn outlines(outlines: impl IntoIterator<Item = Vec<[f64; 2]>>) -> Shape {
        Shape { paths: outlines.into_iter().collect(), is_line: false, is_traced: false, label: None }
    }

    /// The outlines that have been traced round a set of cells.
    pub(crate) fn traced(outlines: impl IntoIterator<Item = Vec<[f64; 2]>>) -> Shape {
        Shape { is_traced: true, ..Shape::outlines(outlines) }
    }

    /// An open line of no thickness, such as a fence.
    pub fn polyline(points: impl IntoIterator<Item = [f64; 2]>) -> Shape {
        Shape { is_line: true, ..Shape::polygon(points) }
    }

    /// The square cells of a grid for which `holds(column, row)` is true. The grid starts at the origin.
    pub fn cells(columns: u32, rows: u32, cell_size: f64, holds: impl Fn(u32, u32) -> bool) -> Shape {
        let to_pixels = |outline: Vec<[i32; 2]>| {
            outline.into_iter().map(|corner| corner.map(|cells| f64::from(cells) * cell_size)).collect()
        };
        Shape::traced(trace(columns, rows, holds).into_iter().map(to_pixels))
    }

    /// The shape with each of its points moved.
    #[must_use]
    pub fn transformed(mut self, transform: impl Fn([f64; 2]) -> [f64; 2]) -> Shape {
        self.paths.iter_mut().flatten().for_each(|point| *point = transform(*point));
        Shape { is_traced: false, ..self }
    }

    /// Says where the shape comes from, for errors and warnings: `layer "walls", object 7`.
    #[must_use]
    pub fn labelled(self, label: impl Into<Arc<str>>) -> Shape {
        Shape { label: Some(label.into()), ..self }
    }

    /// Its outlines, or its one line.
    pub fn paths(&self) -> impl Iterator<Item = &[[f64; 2]]> {
        self.paths.iter().map(Vec::as_slice)
    }

    /// Whether it is an open line.
    pub fn is_line(&self) -> bool {
        self.is_line
    }

    /// Where it comes from.
    pub fn label(&self) -> Option<&str> {
        self.label.as_deref()
    }
}
