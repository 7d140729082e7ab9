//! A picture as a list of things to draw, from which the PNG and the SVG are both made.
//!
//! Positions come in as pixels of the map. The widths of lines and the sizes of text are in pixels of the picture,
//! so they read the same at any scale.

use super::{labels::Labels, legend::Key};
use anyhow::{Result, ensure};
use std::rc::Rc;
use tiny_skia::{Path, PathBuilder, Pixmap};

/// The most that a picture's side may be. A square that size takes 256 MB.
const LONGEST_SIDE: f64 = 8192.0;

/// Red, green, blue and alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Color(pub [u8; 4]);

impl Color {
    /// From `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Color {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Color([red, green, blue, u8::MAX])
    }

    /// With an opacity from 0 to 1.
    pub const fn faded(self, opacity: f32) -> Color {
        let [red, green, blue, alpha] = self.0;
        Color([red, green, blue, (alpha as f32 * opacity) as u8])
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    pub color: Color,
    pub width: f32,
    /// The length of a dash and that of a gap.
    pub dash: Option<[f32; 2]>,
}

impl Pen {
    pub const fn new(color: Color, width: f32) -> Pen {
        Pen { color, width, dash: None }
    }

    pub const fn dashed(self, dash: f32, gap: f32) -> Pen {
        Pen { dash: Some([dash, gap]), ..self }
    }
}

/// In pixels of the picture.
#[derive(Clone)]
pub(super) enum Item {
    /// Fills even-odd.
    Fill(Path, Color),
    Stroke(Path, Pen),
    Text(Text),
    /// Covers the map's part of the picture, pixel for pixel.
    Image(Rc<Pixmap>),
}

#[derive(Clone)]
pub(super) struct Text {
    pub text: String,
    pub centre: [f32; 2],
    pub size: f32,
    pub color: Color,
}

#[derive(Clone)]
pub struct Scene {
    /// The pixel of the map that is top left.
    origin: [f64; 2],
    scale: f64,
    /// Of the map's part of the picture. The legend lies under it.
    pub(super) map_size: [u32; 2],
    pub(super) has_labels: bool,
    pub(super) has_legend: bool,
    pub(super) items: Vec<Item>,
    pub(super) labels: Labels,
    pub(super) keys: Vec<Key>,
}

impl Scene {
    /// An empty picture of the map between two corners.
    pub fn new([least, most]: [[f64; 2]; 2], scale: f64) -> Result<Scene> {
        let extent = [most[0] - least[0], most[1] - least[1]];
        let [width, height] = extent.map(|side| (side * scale).round().max(1.0));
        ensure!(
            width.max(height) <= LONGEST_SIDE,
            "the picture would be {width} by {height} pixels, and a side may be {LONGEST_SIDE} at most\n  \
             help: lower --scale, or draw a part with --crop"
        );
        Ok(Scene::empty(least, scale, [width as u32, height as u32]))
    }

    /// An empty scene with the same view, for what moves in an animation. See [`Scene::draw_over`].
    pub fn overlay(&self) -> Scene {
        Scene::empty(self.origin, self.scale, self.map_size)
    }

    fn empty(origin: [f64; 2], scale: f64, map_size: [u32; 2]) -> Scene {
        let (items, labels, keys) = Default::default();
        Scene { origin, scale, map_size, has_labels: true, has_legend: true, items, labels, keys }
    }

    /// Pixels of the picture to one of the map.
    pub fn scale(&self) -> f64 {
        self.scale
    }

    /// The top left and the bottom right corner of the part of the map that is drawn.
    pub fn view(&self) -> [[f64; 2]; 2] {
        [self.origin, [0, 1].map(|axis| self.origin[axis] + f64::from(self.map_size[axis]) / self.scale)]
    }

    /// Whether a pixel of the map is in the picture.
    pub fn shows(&self, pixel: [f64; 2]) -> bool {
        let [least, most] = self.view();
        (0..2).all(|axis| (least[axis]..=most[axis]).contains(&pixel[axis]))
    }

    /// Where a pixel of the map is in the picture.
    pub(super) fn project(&self, pixel: [f64; 2]) -> [f32; 2] {
        [0, 1].map(|axis| ((pixel[axis] - self.origin[axis]) * self.scale) as f32)
    }

    /// Fills outlines together, even-odd. Those that share an edge show no seam.
    pub fn fill(&mut self, outlines: impl IntoIterator<Item = impl AsRef<[[f64; 2]]>>, color: Color) {
        self.items.extend(self.path(outlines, true).map(|path| Item::Fill(path, color)));
    }

    /// Draws closed outlines.
    pub fn outline(&mut self, outlines: impl IntoIterator<Item = impl AsRef<[[f64; 2]]>>, pen: Pen) {
        self.items.extend(self.path(outlines, true).map(|path| Item::Stroke(path, pen)));
    }

    /// Draws open lines.
    pub fn lines(&mut self, lines: impl IntoIterator<Item = impl AsRef<[[f64; 2]]>>, pen: Pen) {
        self.items.extend(self.path(lines, false).map(|path| Item::Stroke(path, pen)));
    }

    /// Fills a circle whose radius is in pixels of the picture.
    pub fn dot(&mut self, centre: [f64; 2], radius: f32, color: Color) {
        let [x, y] = self.project(centre);
        self.items.extend(PathBuilder::from_circle(x, y, radius).map(|path| Item::Fill(path, color)));
    }

    /// Writes one line of text, centred on a point.
    pub fn text(&mut self, centre: [f64; 2], text: impl Into<String>, size: f32, color: Color) {
        self.items.push(Item::Text(Text { text: text.into(), centre: self.project(centre), size, color }));
    }

    /// The width and the height of the whole picture.
    pub fn size(&self) -> [u32; 2] {
        [self.map_size[0], self.map_size[1] + self.legend().0]
    }

    /// What goes over the items: the labels, and then the legend.
    pub(super) fn captions(&self) -> Vec<Item> {
        [self.labels.items(self.map_size), self.legend().1].concat()
    }

    /// Leaves out the parts that are wholly out of view, which keeps the SVG of a crop small.
    fn path(&self, parts: impl IntoIterator<Item = impl AsRef<[[f64; 2]]>>, is_closed: bool) -> Option<Path> {
        const MARGIN: f32 = 32.0;
        let mut builder = PathBuilder::new();
        for part in parts {
            let points = || part.as_ref().iter().map(|&pixel| self.project(pixel));
            let is_beyond = |axis: usize| {
                points().all(|point| point[axis] < -MARGIN)
                    || points().all(|point| point[axis] > self.map_size[axis] as f32 + MARGIN)
            };
            if is_beyond(0) || is_beyond(1) {
                continue;
            }
            points().take(1).for_each(|[x, y]| builder.move_to(x, y));
            points().skip(1).for_each(|[x, y]| builder.line_to(x, y));
            if is_closed {
                builder.close();
            }
        }
        builder.finish()
    }
}
