//! The map's own art, as a list of things to draw.
#![allow(missing_docs)]

use std::path::PathBuf;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Art {
    /// The images that the map names. They need not exist.
    pub images: Vec<ArtImage>,
    /// In drawing order.
    pub sprites: Vec<Sprite>,
    /// Red, green, blue and alpha.
    pub background: Option<[u8; 4]>,
    /// Whether the map has more sprites than are listed.
    pub is_cut_short: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ArtImage {
    pub path: PathBuf,
    /// The colour that stands for no colour.
    pub transparent: Option<[u8; 3]>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprite {
    /// An index into [`Art::images`].
    pub image: usize,
    /// The x, y, width and height of the part of the image to draw.
    pub source: [u32; 4],
    /// `[a, b, c, d, e, f]`, as in SVG and canvas: a point of that part, from its own top left, lands on the map at
    /// `(a x + c y + e, b x + d y + f)`.
    pub transform: [f64; 6],
    pub opacity: f32,
}
