//! The strip under the map that says what the colours mean.

use super::{
    color::{Color, Pen},
    font,
    item::{Item, Text},
    palette,
};
use tiny_skia::{PathBuilder, Rect};

const TEXT_SIZE: f32 = 21.0;
const ROW_HEIGHT: f32 = 40.0;
const PADDING: f32 = 12.0;
/// At the left and the right of the strip.
const MARGIN: f32 = 2.0 * PADDING;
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
struct Key {
    swatch: Swatch,
    text: String,
}

#[derive(Clone, Default)]
pub(super) struct Legend {
    keys: Vec<Key>,
}

/// A legend that is ready to draw.
#[derive(Default)]
pub(super) struct Strip {
    pub height: u32,
    pub items: Vec<Item>,
}

impl Legend {
    pub fn add(&mut self, swatch: Swatch, meaning: &str) {
        let key = Key { swatch, text: font::one_line(meaning) };
        if !self.keys.contains(&key) && self.keys.len() < MOST_KEYS {
            self.keys.push(key);
        }
    }

    /// Sets the keys in rows under a map of this size. Those that were added last come first, as they are on top.
    pub fn lay_out(&self, map_size: [u32; 2]) -> Strip {
        if self.keys.is_empty() {
            return Strip::default();
        }
        let [width, top] = map_size.map(|side| side as f32);
        let mut items = Vec::new();
        let mut left = MARGIN;
        let mut middle = top + PADDING + ROW_HEIGHT / 2.0;
        for Key { swatch, text } in self.keys.iter().rev() {
            let text_width = font::width(text, TEXT_SIZE);
            let key_width = SWATCH_WIDTH + PADDING + text_width;
            let is_row_full = left > MARGIN && left + key_width > width - MARGIN;
            if is_row_full {
                left = MARGIN;
                middle += ROW_HEIGHT;
            }
            items.extend(swatch.item(left, middle));
            let centre = [left + key_width - text_width / 2.0, middle];
            items.push(Item::Text(Text { text: text.clone(), centre, size: TEXT_SIZE, color: palette::PAPER }));
            left += key_width + GAP_BETWEEN_KEYS;
        }
        let height = middle + ROW_HEIGHT / 2.0 + PADDING - top;
        let background = rectangle(0.0, top, width, height, palette::INK);
        Strip { height: height as u32, items: background.into_iter().chain(items).collect() }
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
