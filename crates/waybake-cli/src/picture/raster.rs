//! A scene as pixels.

use super::{
    color::{Color, Pen},
    font,
    item::Item,
    palette,
    scene::Scene,
};
use tiny_skia::{FillRule, LineCap, LineJoin, Paint, Pixmap, PixmapPaint, Stroke, StrokeDash, Transform};

/// The whole picture. It is opaque, so its bytes are plain red, green, blue and alpha.
pub fn render(scene: &Scene) -> Pixmap {
    let mut pixmap = blank(scene.size());
    pixmap.fill(palette::WALL.into());
    render_over(scene, &mut pixmap);
    pixmap
}

/// Draws on a picture that is there already.
pub fn render_over(scene: &Scene, pixmap: &mut Pixmap) {
    scene.display_list().for_each(|item| draw(&item, pixmap));
}

pub(super) fn blank([width, height]: [u32; 2]) -> Pixmap {
    Pixmap::new(width, height).expect("a scene's size is checked when it is made")
}

fn draw(item: &Item, pixmap: &mut Pixmap) {
    let in_place = Transform::identity();
    match item {
        Item::Fill(path, color) => pixmap.fill_path(path, &paint(*color), FillRule::EvenOdd, in_place, None),
        Item::Stroke(path, pen) => pixmap.stroke_path(path, &paint(pen.color), &stroke(pen), in_place, None),
        Item::Image(image) => pixmap.draw_pixmap(0, 0, Pixmap::as_ref(image), &PixmapPaint::default(), in_place, None),
        Item::Text(text) => {
            if let Some(path) = font::outline(text) {
                pixmap.fill_path(&path, &paint(text.color), FillRule::Winding, in_place, None);
            }
        }
    }
}

fn paint(color: Color) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color(color.into());
    paint
}

fn stroke(pen: &Pen) -> Stroke {
    let dash = pen.dash.and_then(|dash| StrokeDash::new(dash.into(), 0.0));
    Stroke { width: pen.width, line_cap: LineCap::Round, line_join: LineJoin::Round, dash, ..Stroke::default() }
}

impl From<Color> for tiny_skia::Color {
    fn from(Color([red, green, blue, alpha]): Color) -> tiny_skia::Color {
        tiny_skia::Color::from_rgba8(red, green, blue, alpha)
    }
}
