//! Shapes and their colours, in the form in which the page paints them.

use super::packet;
use crate::picture::{Color, Pen};
use serde::Serialize;
use serde_json::json;

#[derive(Default)]
pub struct Drawing {
    batches: Vec<Batch>,
    /// Each path as its count of points, 1 if it starts a shape or else 0, and then its coordinates.
    numbers: Vec<f32>,
    legend: Vec<Key>,
}

#[derive(Serialize)]
struct Batch {
    style: Style,
    /// Where its paths end in the numbers.
    end: usize,
}

/// How a batch of shapes is painted. Each shape fills even-odd.
#[derive(Clone, Default, Serialize)]
pub struct Style {
    fill: Option<String>,
    stroke: Option<String>,
    /// In pixels of the screen.
    width: f32,
    /// Lines fade once this length on the map is small on the screen.
    spacing: Option<f64>,
}

#[derive(Serialize)]
struct Key {
    color: String,
    meaning: String,
}

impl Style {
    pub fn fill(color: Color) -> Style {
        Style { fill: Some(color.to_css()), ..Style::default() }
    }

    pub fn stroke(pen: Pen) -> Style {
        Style::default().outlined(pen)
    }

    pub fn outlined(self, pen: Pen) -> Style {
        Style { stroke: Some(pen.color.to_css()), width: pen.width, ..self }
    }

    /// For lines that are usually this far apart, and would hide the map when seen from afar.
    pub fn spaced(self, spacing: f64) -> Style {
        Style { spacing: Some(spacing), ..self }
    }
}

impl Drawing {
    /// Adds one shape. Its paths are closed if the style has a fill.
    pub fn shape(&mut self, paths: impl IntoIterator<Item = impl AsRef<[[f64; 2]]>>, style: Style) {
        self.shapes([paths], style);
    }

    /// Adds shapes that may overlap.
    pub fn shapes<Shape>(&mut self, shapes: impl IntoIterator<Item = Shape>, style: Style)
    where
        Shape: IntoIterator<Item: AsRef<[[f64; 2]]>>,
    {
        for (index, path) in shapes.into_iter().flat_map(|shape| shape.into_iter().enumerate()) {
            let points = path.as_ref();
            self.numbers.extend([points.len() as f32, f32::from(index == 0)]);
            self.numbers.extend(points.as_flattened().iter().map(|&coordinate| coordinate as f32));
        }
        self.batches.push(Batch { style, end: self.numbers.len() });
    }

    /// Says what a colour means.
    pub fn key(&mut self, color: Color, meaning: impl Into<String>) {
        self.legend.push(Key { color: color.to_css(), meaning: meaning.into() });
    }

    pub fn into_packet(self) -> Vec<u8> {
        packet::encode(&json!({ "batches": self.batches, "legend": self.legend }), &self.numbers)
    }
}
