//! A scene as an SVG document that needs no other file.

use super::{
    color::{Color, Pen},
    font,
    item::{Item, Text},
    palette,
    scene::Scene,
};
use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use std::fmt::Write;
use tiny_skia::{Path, PathSegment, Point};

pub fn document(scene: &Scene) -> Result<String> {
    let [width, height] = scene.size();
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" fill-rule=\"evenodd\" stroke-linecap=\"round\" stroke-linejoin=\"round\" \
         font-family=\"{}\" font-weight=\"bold\" text-anchor=\"middle\">\n",
        font::FAMILIES
    );
    writeln!(svg, r#"<rect width="{width}" height="{height}" {}/>"#, paint("fill", palette::WALL))?;
    for item in scene.display_list() {
        writeln!(svg, "{}", element(&item)?)?;
    }
    Ok(svg + "</svg>\n")
}

fn element(item: &Item) -> Result<String> {
    Ok(match item {
        Item::Fill(path, color) => format!(r#"<path {} d="{}"/>"#, paint("fill", *color), data(path)),
        Item::Stroke(path, Pen { color, width, dash }) => {
            let dash = dash.map(|[dash, gap]| format!(r#" stroke-dasharray="{dash} {gap}""#)).unwrap_or_default();
            format!(
                r#"<path fill="none" {} stroke-width="{width}"{dash} d="{}"/>"#,
                paint("stroke", *color),
                data(path)
            )
        }
        Item::Text(Text { text, centre: [x, y], size, color }) => {
            let (y, text) = (y + font::BASELINE * size, escape(text));
            format!(r#"<text x="{x:.1}" y="{y:.1}" font-size="{size}" {}>{text}</text>"#, paint("fill", *color))
        }
        Item::Image(image) => format!(
            r#"<image width="{}" height="{}" style="image-rendering:pixelated" href="data:image/png;base64,{}"/>"#,
            image.width(),
            image.height(),
            BASE64_STANDARD.encode(image.encode_png()?)
        ),
    })
}

fn paint(attribute: &str, Color([red, green, blue, alpha]): Color) -> String {
    let color = format!(r##"{attribute}="#{red:02x}{green:02x}{blue:02x}""##);
    if alpha == u8::MAX { color } else { format!(r#"{color} {attribute}-opacity="{:.2}""#, f32::from(alpha) / 255.0) }
}

fn data(path: &Path) -> String {
    let at = |point: Point| format!("{} {}", (point.x * 100.0).round() / 100.0, (point.y * 100.0).round() / 100.0);
    let command = |segment| match segment {
        PathSegment::MoveTo(to) => format!("M{}", at(to)),
        PathSegment::LineTo(to) => format!("L{}", at(to)),
        PathSegment::QuadTo(control, to) => format!("Q{} {}", at(control), at(to)),
        PathSegment::CubicTo(first, second, to) => format!("C{} {} {}", at(first), at(second), at(to)),
        PathSegment::Close => "Z".into(),
    };
    path.segments().map(command).collect()
}

/// For the content of an element. No name from a map goes into an attribute.
fn escape(text: &str) -> String {
    font::one_line(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
