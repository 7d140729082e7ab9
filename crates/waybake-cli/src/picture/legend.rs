//! The strip under the map that says what the colours mean.

use super::{
    font, palette,
    scene::{Color, Item, Pen, Scene, Text},
};
use tiny_skia::{PathBuilder, Rect};

const TEXT_SIZE: f32 = 21.0;
const ROW_HEIGHT: f32 = 40.0;
const PADDING: f32 = 12.0;
const SWATCH_WIDTH: f32 = 32.0;
const GAP_BETWEEN_KEYS: f32 = 32.0;
/// A map may have any number of terrains.
const MOST_KEYS: usize = 24;

/// How the thing that a key explains is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Swatch {
    Area(Color),
    Line(Pen),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Key {
    swatch: Swatch,
    text: String,
}

impl Scene {
    /// Adds a key to the legend, unless it is there already.
    pub fn key(&mut self, swatch: Swatch, text: &str) {
        let key = Key { swatch, text: font::one_line(text) };
        if self.has_legend && !self.keys.contains(&key) && self.keys.len() < MOST_KEYS {
            self.keys.push(key);
        }
    }

    /// Its height, and what draws it. The keys that were added last come first, as they are on top.
    pub(super) fn legend(&self) -> (u32, Vec<Item>) {
        if self.keys.is_empty() {
            return (0, Vec::new());
        }
        let [width, top] = self.map_size.map(|side| side as f32);
        let margin = 2.0 * PADDING;
        let (mut items, mut x, mut y) = (Vec::new(), margin, top + PADDING + ROW_HEIGHT / 2.0);
        for Key { swatch, text } in self.keys.iter().rev() {
            let text_width = font::width(text, TEXT_SIZE);
            let key_width = SWATCH_WIDTH + PADDING + text_width;
            if x > margin && x + key_width > width - margin {
                (x, y) = (margin, y + ROW_HEIGHT);
            }
            items.extend(swatch.item(x, y));
            let centre = [x + key_width - text_width / 2.0, y];
            items.push(Item::Text(Text { text: text.clone(), centre, size: TEXT_SIZE, color: palette::PAPER }));
            x += key_width + GAP_BETWEEN_KEYS;
        }
        let height = y + ROW_HEIGHT / 2.0 + PADDING - top;
        let strip = rectangle(0.0, top, width, height, palette::INK);
        (height as u32, strip.into_iter().chain(items).collect())
    }
}

impl Swatch {
    fn item(self, left: f32, middle: f32) -> Option<Item> {
        match self {
            Swatch::Area(color) => rectangle(left, middle - TEXT_SIZE / 2.0, SWATCH_WIDTH, TEXT_SIZE, color),
            Swatch::Line(pen) => {
                let mut line = PathBuilder::new();
                line.move_to(left, middle);
                line.line_to(left + SWATCH_WIDTH, middle);
                Some(Item::Stroke(line.finish()?, pen))
            }
        }
    }
}

fn rectangle(x: f32, y: f32, width: f32, height: f32, color: Color) -> Option<Item> {
    Some(Item::Fill(PathBuilder::from_rect(Rect::from_xywh(x, y, width, height)?), color))
}
