//! A picture as a list of things to draw, from which the PNG and the SVG are both made.
//!
//! Positions come in as pixels of the map. The widths of lines and the sizes of text are in pixels of the picture,
//! so they read the same at any scale.

use super::{
    color::{Color, Pen},
    item::{Item, Text},
    labels::Labels,
    legend::{Legend, Swatch},
};
use anyhow::{Result, ensure};
use std::borrow::Cow;
use tiny_skia::{Path, PathBuilder, Pixmap, Rect};

/// The most that a picture's side may be. A square that size takes 256 MB.
const LONGEST_SIDE: f64 = 8192.0;
/// In pixels of the picture. A shape that lies farther outside it than this cannot reach in with its outline.
const CULLING_MARGIN: f32 = 32.0;

#[derive(Clone)]
pub struct Scene {
    /// The pixel of the map that is top left.
    origin: [f64; 2],
    scale: f64,
    /// Of the map's part of the picture. The legend lies under it.
    pub(super) map_size: [u32; 2],
    pub(super) has_labels: bool,
    pub(super) has_legend: bool,
    items: Vec<Item>,
    labels: Labels,
    legend: Legend,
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

    /// An empty scene with the same view, for what moves in an animation.
    pub fn overlay(&self) -> Scene {
        Scene::empty(self.origin, self.scale, self.map_size)
    }

    fn empty(origin: [f64; 2], scale: f64, map_size: [u32; 2]) -> Scene {
        Scene {
            origin,
            scale,
            map_size,
            has_labels: true,
            has_legend: true,
            items: Vec::new(),
            labels: Labels::default(),
            legend: Legend::default(),
        }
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
        self.disc(centre, radius, 1.0, color);
    }

    /// Fills what is a circle on the ground, where y is stretched. The radius is in pixels of the picture.
    pub fn disc(&mut self, centre: [f64; 2], radius: f32, stretch: f64, color: Color) {
        let ([x, y], height) = (self.project(centre), radius / stretch as f32);
        let oval = Rect::from_ltrb(x - radius, y - height, x + radius, y + height).and_then(PathBuilder::from_oval);
        self.items.extend(oval.map(|path| Item::Fill(path, color)));
    }

    /// Writes one line of text, centred on a point.
    pub fn text(&mut self, centre: [f64; 2], text: impl Into<String>, size: f32, color: Color) {
        self.items.push(Item::Text(Text { text: text.into(), centre: self.project(centre), size, color }));
    }

    /// Covers the map's part of the picture with an image of that size.
    pub(super) fn image(&mut self, image: Pixmap) {
        self.items.push(Item::Image(image.into()));
    }

    /// Names a point. Where room is short, later labels win.
    pub fn label(&mut self, point: [f64; 2], name: &str, color: Color) {
        if self.has_labels && self.shows(point) && !name.is_empty() {
            self.labels.add(self.project(point), name, color);
        }
    }

    /// Keeps labels off a line, where they have another place.
    pub fn keep_clear(&mut self, line: &[[f64; 2]]) {
        for ends in line.windows(2) {
            self.labels.avoid([self.project(ends[0]), self.project(ends[1])]);
        }
    }

    /// Adds a key to the legend, unless it is there already.
    pub fn key(&mut self, swatch: Swatch, meaning: &str) {
        if self.has_legend {
            self.legend.add(swatch, meaning);
        }
    }

    /// The width and the height of the whole picture.
    pub fn size(&self) -> [u32; 2] {
        let [width, map_height] = self.map_size;
        [width, map_height + self.legend.lay_out(self.map_size).height]
    }

    /// All that is drawn, from the bottom up: the map, the labels, and then the legend.
    pub(super) fn display_list(&self) -> impl Iterator<Item = Cow<'_, Item>> {
        let labels = self.labels.lay_out(self.map_size);
        let legend = self.legend.lay_out(self.map_size).items;
        self.items.iter().map(Cow::Borrowed).chain(labels.into_iter().chain(legend).map(Cow::Owned))
    }

    /// Leaves out the parts that are wholly out of view, which keeps the SVG of a crop small.
    fn path(&self, parts: impl IntoIterator<Item = impl AsRef<[[f64; 2]]>>, is_closed: bool) -> Option<Path> {
        let mut builder = PathBuilder::new();
        for part in parts {
            let points = || part.as_ref().iter().map(|&pixel| self.project(pixel));
            let is_beyond = |axis: usize| {
                points().all(|point| point[axis] < -CULLING_MARGIN)
                    || points().all(|point| point[axis] > self.map_size[axis] as f32 + CULLING_MARGIN)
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
