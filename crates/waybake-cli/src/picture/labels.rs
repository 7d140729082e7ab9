//! Names on tags. They are placed last, beside what they name, and clear of each other and of the route.

use super::{
    color::Color,
    font,
    item::{Item, Text},
    palette,
};
use tiny_skia::{PathBuilder, Rect};

const TEXT_SIZE: f32 = 21.0;
const HEIGHT: f32 = 1.45 * TEXT_SIZE;
/// How much wider a tag is than its text.
const PADDING: f32 = 0.8 * TEXT_SIZE;
const TAG_COLOR: Color = palette::INK.faded(0.85);
/// Between a tag and the point that it names.
const GAP: f32 = 24.0;
/// A line that passes nearer to a tag than this counts as crossing it.
const LINE_CLEARANCE: f32 = GAP / 4.0;
/// Past this many, labels hide more than they tell.
const MOST_LABELS: usize = 60;
/// The directions in which a tag may lie from its point, the best first.
const SIDES: [[f32; 2]; 8] =
    [[0.0, -1.0], [0.0, 1.0], [-1.0, 0.0], [1.0, 0.0], [-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]];

/// In pixels of the picture.
#[derive(Clone, Default)]
pub(super) struct Labels {
    /// Each is centred on the point that it names until it is placed.
    texts: Vec<Text>,
    lines_to_avoid: Vec<[[f32; 2]; 2]>,
}

impl Labels {
    pub fn add(&mut self, point: [f32; 2], name: &str, color: Color) {
        self.texts.push(Text { text: font::one_line(name), centre: point, size: TEXT_SIZE, color });
    }

    pub fn avoid(&mut self, line: [[f32; 2]; 2]) {
        self.lines_to_avoid.push(line);
    }

    /// Gives each label, the latest first, the free place that crosses the fewest lines. One with none is left out.
    pub fn lay_out(&self, picture_size: [u32; 2]) -> Vec<Item> {
        let mut tags = Vec::<Rect>::new();
        let mut items = Vec::new();
        for text in self.texts.iter().rev().take(MOST_LABELS) {
            let is_free = |tag: &Rect| tags.iter().all(|other| tag.intersect(other).is_none());
            let crossings = |tag: &Rect| self.lines_to_avoid.iter().filter(|line| crosses(line, tag)).count();
            let Some(tag) = places(text, picture_size).filter(is_free).min_by_key(crossings) else { continue };
            let centre = [tag.left() + tag.width() / 2.0, tag.top() + tag.height() / 2.0];
            items.push(Item::Fill(PathBuilder::from_rect(tag), TAG_COLOR));
            items.push(Item::Text(Text { centre, ..text.clone() }));
            tags.push(tag);
        }
        items
    }
}

/// Where a tag fits in the picture.
fn places(text: &Text, picture_size: [u32; 2]) -> impl Iterator<Item = Rect> {
    let size = [font::width(&text.text, TEXT_SIZE) + PADDING, HEIGHT];
    SIDES.into_iter().filter_map(move |side| {
        let corner = [0, 1].map(|axis| text.centre[axis] + side[axis] * (GAP + size[axis] / 2.0) - size[axis] / 2.0);
        let fits = (0..2).all(|axis| corner[axis] >= 0.0 && corner[axis] + size[axis] <= picture_size[axis] as f32);
        Rect::from_xywh(corner[0], corner[1], size[0], size[1]).filter(|_| fits)
    })
}

/// Whether a line runs through a tag, or close by it. This is the slab test of ray tracing.
fn crosses(&[from, to]: &[[f32; 2]; 2], tag: &Rect) -> bool {
    let (mut enters, mut leaves) = (0.0_f32, 1.0_f32);
    for (axis, [least, most]) in [[tag.left(), tag.right()], [tag.top(), tag.bottom()]].into_iter().enumerate() {
        // A line that does not move along this axis gives infinities, which compare as they should.
        let [a, b] =
            [least - LINE_CLEARANCE, most + LINE_CLEARANCE].map(|edge| (edge - from[axis]) / (to[axis] - from[axis]));
        enters = enters.max(a.min(b));
        leaves = leaves.min(a.max(b));
    }
    enters <= leaves
}
