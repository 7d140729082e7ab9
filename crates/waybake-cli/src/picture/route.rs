//! A route, and its two ends.

use super::{color::Pen, legend::Swatch, palette, scene::Scene};
use crate::pixels;
use waybake::{NavMap, Route};

const PEN: Pen = Pen::new(palette::ROUTE, 7.0);
const CASING: Pen = Pen::new(palette::WHITE, 12.0);
const SHADOW: Pen = Pen::new(palette::INK.faded(0.35), 16.0);

/// Draws the start and the goal that were asked for, and the route if there is one. A route that is alone
/// in its picture is captioned.
pub fn draw_route(scene: &mut Scene, map: &NavMap, ends: [[f64; 2]; 2], route: Option<&Route>, is_alone: bool) {
    if let Some(route) = route {
        draw_line(scene, map, route);
        scene.key(Swatch::Line(PEN), &if is_alone { caption(map, route) } else { "route".into() });
    }
    for (end, name, color) in [(ends[0], "start", palette::START), (ends[1], "goal", palette::ROUTE)] {
        scene.dot(end, 17.0, SHADOW.color);
        scene.dot(end, 15.0, palette::WHITE);
        scene.dot(end, 10.5, color);
        scene.label(end, if is_alone { name } else { "" }, palette::WHITE);
    }
}

/// Draws the walks as solid lines, and the links between them as dots.
fn draw_line(scene: &mut Scene, map: &NavMap, route: &Route) {
    let points = pixels::points(map, route.points());
    let (mut walks, mut jumps, mut walk_start) = (Vec::new(), Vec::new(), 0);
    for entry in route.links().iter().map(|link| link.point()) {
        walks.push(&points[walk_start..=entry]);
        jumps.push(&points[entry..=entry + 1]);
        walk_start = entry + 1;
    }
    walks.push(&points[walk_start..]);
    scene.keep_clear(&points);
    for pen in [SHADOW, CASING, PEN] {
        scene.lines(&walks, pen);
        scene.lines(&jumps, pen.dashed(0.1, 17.0));
    }
}

fn caption(map: &NavMap, route: &Route) -> String {
    let [length, cost] = [route.length(), route.cost()].map(|length| pixels::length(map, length));
    let kind = if route.is_partial() { "partial route" } else { "route" };
    format!("{kind}: {length:.0} px, cost {cost:.0}")
}
