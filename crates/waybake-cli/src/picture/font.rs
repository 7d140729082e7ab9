//! Text as outlines, in an embedded font, so that a PNG is the same on every machine.

use super::item::Text;
use std::sync::LazyLock;
use tiny_skia::{Path, PathBuilder, Transform};
use ttf_parser::{Face, GlyphId, OutlineBuilder};

/// The fonts that an SVG asks for: the embedded one, and then others of about its width.
pub const FAMILIES: &str = "DejaVu Sans Condensed,Segoe UI,Helvetica,Arial,sans-serif";
/// How far the baseline is under the middle of a line, in font sizes.
pub const BASELINE: f32 = 0.35;
const MOST_LETTERS: usize = 40;

static FACE: LazyLock<Face<'static>> =
    LazyLock::new(|| Face::parse(dejavu::sans_condensed::bold(), 0).expect("the embedded font is whole"));

/// A name from a map as one short line, without the characters that XML forbids.
pub fn one_line(name: &str) -> String {
    let is_forbidden = |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}');
    let letters = name.chars().map(|letter| if is_forbidden(letter) { ' ' } else { letter });
    letters.take(MOST_LETTERS).chain(name.chars().nth(MOST_LETTERS).map(|_| '…')).collect()
}

pub fn width(text: &str, size: f32) -> f32 {
    glyphs(text).map(advance).sum::<f32>() * size / f32::from(FACE.units_per_em())
}

/// Fills by winding. `None` for blank text.
pub fn outline(Text { text, centre: [x, y], size, .. }: &Text) -> Option<Path> {
    let mut writer = Writer { path: PathBuilder::new(), left: 0.0 };
    for glyph in glyphs(text) {
        FACE.outline_glyph(glyph, &mut writer);
        writer.left += advance(glyph);
    }
    let scale = size / f32::from(FACE.units_per_em());
    let (left, baseline) = (x - writer.left * scale / 2.0, y + BASELINE * size);
    writer.path.finish()?.transform(Transform::from_row(scale, 0.0, 0.0, -scale, left, baseline))
}

/// A letter that the font lacks is a box.
fn glyphs(text: &str) -> impl Iterator<Item = GlyphId> {
    text.chars().map(|letter| FACE.glyph_index(letter).unwrap_or_default())
}

fn advance(glyph: GlyphId) -> f32 {
    FACE.glyph_hor_advance(glyph).unwrap_or_default().into()
}

/// Sets glyphs side by side, in the font's own units.
struct Writer {
    path: PathBuilder,
    left: f32,
}

impl OutlineBuilder for Writer {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.left + x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.left + x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quad_to(self.left + x1, y1, self.left + x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path.cubic_to(self.left + x1, y1, self.left + x2, y2, self.left + x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
