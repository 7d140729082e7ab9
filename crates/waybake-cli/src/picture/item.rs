//! The entries of a picture's display list. Their positions and sizes are in pixels of the picture.

use super::color::{Color, Pen};
use std::rc::Rc;
use tiny_skia::{Path, Pixmap};

#[derive(Clone)]
pub enum Item {
    /// Fills even-odd.
    Fill(Path, Color),
    Stroke(Path, Pen),
    Text(Text),
    /// Covers the map's part of the picture, pixel for pixel.
    Image(Rc<Pixmap>),
}

#[derive(Clone)]
pub struct Text {
    pub text: String,
    pub centre: [f32; 2],
    pub size: f32,
    pub color: Color,
}
