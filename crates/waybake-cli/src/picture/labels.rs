//! Names on tags. They are placed last, beside what they name, and clear of each other and of the route.

use super::{
    font, palette,
    scene::{Color, Item, Scene, Text},
};
use tiny_skia::{PathBuilder, Rect};

const TEXT_SIZE: f32 = 21.0;
const HEIGHT: f32 = 1.45 * TEXT_SIZE;
/// Between a tag and the point that it names.
const GAP: f32 = 24.0;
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

impl Scene {
    /// Names a point. Where room is short, later labels win.
    pub fn label(&mut self, point: [f64; 2], name: &str, color: Color) {
        if self.has_labels && self.shows(point) && !name.is_empty() {
            let centre = self.project(point);
            self.labels.texts.push(Text { text: font::one_line(name), centre, size: TEXT_SIZE, color });
        }
    }

    /// Keeps labels off a line, where they have another place.
    pub fn keep_clear(&mut self, line: &[[f64; 2]]) {
        let stretches: Vec<_> = line.windows(2).map(|pair| [self.project(pair[0]), self.project(pair[1])]).collect();
        self.labels.lines_to_avoid.extend(stretches);
    }
}

impl Labels {
    pub fn items(&self, picture_size: [u32; 2]) -> Vec<Item> {
        let (mut tags, mut items) = (Vec::<Rect>::new(), Vec::new());
        for text in self.texts.iter().rev().take(MOST_LABELS) {
            let free = places(text, picture_size).filter(|tag| tags.iter().all(|other| tag.intersect(other).is_none()));
            if let Some(tag) =
                free.min_by_key(|tag| self.lines_to_avoid.iter().filter(|line| crosses(line, tag)).count())
            {
                let centre = [tag.left() + tag.width() / 2.0, tag.top() + tag.height() / 2.0];
                items.push(Item::Fill(PathBuilder::from_rect(tag), palette::INK.faded(0.85)));
                items.push(Item::Text(Text { centre, ..text.clone() }));
                tags.push(tag);
            }
        }
        items
    }
}

/// Where a tag fits in the picture.
fn places(text: &Text, picture_size: [u32; 2]) -> impl Iterator<Item = Rect> {
    let size = [font::width(&text.text, TEXT_SIZE) + 0.8 * TEXT_SIZE, HEIGHT];
    SIDES.into_iter().filter_map(move |side| {
        let corner = [0, 1].map(|axis| text.centre[axis] + side[axis] * (GAP + size[axis] / 2.0) - size[axis] / 2.0);
        let fits = (0..2).all(|axis| corner[axis] >= 0.0 && corner[axis] + size[axis] <= picture_size[axis] as f32);
        Rect::from_xywh(corner[0], corner[1], size[0], size[1]).filter(|_| fits)
    })
}

/// Whether a line runs through a tag, or close by it.
fn crosses(&[from, to]: &[[f32; 2]; 2], tag: &Rect) -> bool {
    let (mut enters, mut leaves) = (0.0_f32, 1.0_f32);
    for (axis, [least, most]) in [[tag.left(), tag.right()], [tag.top(), tag.bottom()]].into_iter().enumerate() {
        // A line that does not move along this axis gives infinities, which compare as they should.
        let [a, b] = [least - GAP / 4.0, most + GAP / 4.0].map(|edge| (edge - from[axis]) / (to[axis] - from[axis]));
        (enters, leaves) = (enters.max(a.min(b)), leaves.min(a.max(b)));
    }
    enters <= leaves
}
