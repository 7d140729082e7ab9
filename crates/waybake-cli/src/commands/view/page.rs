//! The page's own files, which are part of the executable.

use super::reply::Content;
use crate::picture::{Color, palette};

const SCRIPT: &str = "text/javascript; charset=utf-8";
const STYLE: &str = "text/css; charset=utf-8";

/// The page takes these from the pictures, as CSS variables.
const COLORS: [(&str, Color); 12] = [
    ("ink", palette::INK),
    ("paper", palette::PAPER),
    ("wall", palette::WALL),
    ("route", palette::ROUTE),
    ("start", palette::START),
    ("open-door", palette::OPEN_DOOR),
    ("closed-door", palette::CLOSED_DOOR),
    ("link", palette::LINK),
    ("switched-off", palette::SWITCHED_OFF),
    ("zone", palette::ZONE),
    ("marker", palette::MARKER),
    ("building", palette::OBSTACLE),
];

pub fn file(path: &str) -> Option<Content> {
    let (media_type, text) = match path {
        "/" => ("text/html; charset=utf-8", include_str!("../../../viewer/static/index.html").into()),
        "/icon.svg" => ("image/svg+xml", include_str!("../../../viewer/static/icon.svg").into()),
        "/page.css" => (STYLE, include_str!("../../../viewer/static/page.css").into()),
        "/stage.css" => (STYLE, include_str!("../../../viewer/static/stage.css").into()),
        "/palette.css" => (STYLE, palette_sheet()),
        "/page.js" => (SCRIPT, include_str!("../../../viewer/generated/page.js").into()),
        "/painter.js" => (SCRIPT, include_str!("../../../viewer/generated/painter.js").into()),
        _ => return None,
    };
    Some(Content { media_type, bytes: text.into_bytes() })
}

fn palette_sheet() -> String {
    let variables = COLORS.map(|(name, color)| format!("--{name}: {};", color.to_css()));
    format!(":root {{ {} }}", variables.join(" "))
}
