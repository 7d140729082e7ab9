//! A route, and its two ends.

use super::{color::Pen, legend::Swatch, palette, scene::Scene};
use crate::pixels;
use waybake::{NavMap, Route};

const PEN: Pen = Pen::new(palette::ROUTE, 7.0);
const CASING: Pen = Pen::new(palette::WHITE, 12.0);
const ELSEWHERE: Pen = Pen::new(palette::ROUTE, 3.5).dashed(7.0, 11.0);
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

/// Draws the walks as solid lines, the links between them as dots, and walks on other floors as thin dashes.
fn draw_line(scene: &mut Scene, map: &NavMap, route: &Route) {
    let (points, floors) = (pixels::points(map, route.points()), route.floors().collect::<Vec<_>>());
    let is_link = |index: usize| route.links().iter().any(|link| link.point() == index);
    let (mut walks, mut jumps, mut elsewhere, mut start) = (Vec::new(), Vec::new(), Vec::new(), 0);
    for end in (0..points.len()).filter(|&end| is_link(end) || floors.get(end + 1) != Some(&floors[end])) {
        let is_here = floors[end] == map.present_floor();
        if is_here { &mut walks } else { &mut elsewhere }.push(&points[start..=end]);
        jumps.extend((is_here && floors.get(end + 1) == Some(&floors[end])).then(|| &points[end..=end + 1]));
        start = end + 1;
    }
    scene.keep_clear(&points);
    for pen in [SHADOW, CASING, PEN] {
        scene.lines(&walks, pen);
        scene.lines(&jumps, pen.dashed(0.1, 17.0));
    }
    if !elsewhere.is_empty() {
        scene.lines(&elsewhere, Pen { width: 7.0, color: palette::WHITE, ..ELSEWHERE });
        scene.lines(&elsewhere, ELSEWHERE);
        scene.key(Swatch::Line(ELSEWHERE), "on another floor");
    }
}

fn caption(map: &NavMap, route: &Route) -> String {
    let [length, cost] = [route.length(), route.cost()].map(|length| pixels::length(map, length));
    let kind = if route.is_partial() { "partial route" } else { "route" };
    format!("{kind}: {length:.0} px, cost {cost:.0}")
}
