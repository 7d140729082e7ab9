//! What has a name or a state: zones, doors, obstacles, links and markers.

use super::{
    color::{Color, Pen},
    layer::Layer,
    legend::Swatch,
    palette,
    scene::Scene,
};
use crate::pixels;
use waybake::{
    FloorId, Link, LinkKind, Marker, NavMap,
    internal::{self, geometry::Vec2},
};

/// The length of an arrow's head, in pixels of the picture.
const ARROW_HEAD: f64 = 14.0;

pub fn draw(scene: &mut Scene, map: &NavMap, shows: impl Fn(Layer) -> bool) {
    let here = map.present_floor();
    if shows(Layer::Links) {
        draw_ramps(scene, map);
    }
    for zone in map.zones().iter().filter(|zone| shows(Layer::Zones) && zone.floors().contains(&here)) {
        let pen = Pen::new(palette::ZONE, 3.0).dashed(7.0, 8.0);
        area(scene, map, on_this_floor(map, zone.outlines(), zone.floors()), zone.name(), 0.18, pen);
        scene.key(Swatch::Line(pen), "zone");
    }
    for door in map.doors().iter().filter(|door| shows(Layer::Doors) && door.floors().contains(&here)) {
        let (color, opacity, meaning) = match map.is_door_open(door.id()) {
            true => (palette::OPEN_DOOR, 0.35, "open door"),
            false => (palette::CLOSED_DOOR, 0.75, "closed door"),
        };
        area(
            scene,
            map,
            on_this_floor(map, door.outlines(), door.floors()),
            door.name(),
            opacity,
            Pen::new(color, 3.0),
        );
        scene.key(Swatch::Area(color), meaning);
    }
    for (_, outline) in map.obstacles().filter(|&(id, _)| map.obstacle_floor(id) == Ok(here)) {
        area(scene, map, [outline], "", 0.85, Pen::new(palette::OBSTACLE, 3.0));
        scene.key(Swatch::Area(palette::OBSTACLE), "obstacle");
    }
    for link in map.links().iter().filter(|link| shows(Layer::Links) && link.floors().contains(&here)) {
        draw_link(scene, map, link);
    }
    // Doors, links and zones are markers too, and are drawn already.
    let is_drawn = |name| map.door(name).is_ok() || map.link(name).is_ok() || map.zone(name).is_ok();
    for marker in map
        .markers()
        .iter()
        .filter(|marker| shows(Layer::Markers) && marker.floor() == here && !is_drawn(marker.name()))
    {
        draw_marker(scene, map, marker);
    }
}

/// Those of some outlines that are on the floor which is drawn.
pub fn on_this_floor<'a>(
    map: &NavMap,
    outlines: impl Iterator<Item = &'a [[f32; 2]]>,
    floors: &[FloorId],
) -> impl Iterator<Item = &'a [[f32; 2]]> {
    outlines.zip(floors).filter(|(_, floor)| **floor == map.present_floor()).map(|(outline, _)| outline)
}

fn draw_ramps(scene: &mut Scene, map: &NavMap) {
    for outline in internal::inspect::ramps(map) {
        let pen = Pen::new(palette::LINK, 2.0);
        scene.fill([&outline], pen.color.faded(0.25));
        scene.outline([&outline], pen);
        scene.key(Swatch::Area(pen.color), "ramp");
    }
}

fn area<'a>(
    scene: &mut Scene,
    map: &NavMap,
    outlines: impl IntoIterator<Item = &'a [[f32; 2]]>,
    name: &str,
    opacity: f32,
    pen: Pen,
) {
    let outlines: Vec<_> = outlines.into_iter().map(|outline| pixels::points(map, outline)).collect();
    outlines.iter().filter(|_| !name.is_empty()).for_each(|outline| scene.keep_clear(outline));
    scene.fill(&outlines, pen.color.faded(opacity));
    scene.outline(&outlines, casing(pen));
    scene.outline(&outlines, pen);
    if let Some(first) = outlines.first() {
        let middle = [0, 1].map(|axis| first.iter().map(|point| point[axis]).sum::<f64>() / first.len() as f64);
        scene.label(middle, name, pen.color);
    }
}

fn draw_link(scene: &mut Scene, map: &NavMap, link: &Link) {
    let (color, meaning) = match map.is_link_open(link.id()) {
        true => (palette::LINK, "link"),
        false => (palette::SWITCHED_OFF, "closed link"),
    };
    let [start, end] = [link.start(), link.end()].map(|end| pixels::point(map, end));
    match (link.kind(), link.floors().map(|floor| floor == map.present_floor())) {
        (LinkKind::Ramp, _) => return,
        (LinkKind::Ledge, _) => return draw_ledge(scene, [start, end], color),
        (_, [true, true]) => {}
        (_, [starts_here, _]) => {
            let (at, other) = if starts_here { (start, link.floors()[1]) } else { (end, link.floors()[0]) };
            let way = if starts_here || !link.is_one_way() { "to" } else { "from" };
            pin(scene, at, color);
            return scene.label(at, &format!("{way} {}", map.floors()[other.index()].name()), color);
        }
    }
    let pen = Pen::new(color, 3.5).dashed(6.0, 9.0);
    scene.lines([[start, end]], casing(pen));
    scene.lines([[start, end]], pen);
    arrow_head(scene, start, end, color);
    if link.is_one_way() {
        pin(scene, start, color);
    } else {
        arrow_head(scene, end, start, color);
    }
    scene.keep_clear(&[start, end]);
    scene.label(if start[1] < end[1] { start } else { end }, link.name(), color);
    scene.key(Swatch::Line(pen), meaning);
}

/// A chevron, since a ledge has a link on every tile.
fn draw_ledge(scene: &mut Scene, ends: [[f64; 2]; 2], color: Color) {
    let [start, end] = ends.map(Vec2::from);
    let half = (end - start).unit() * (0.3 * ARROW_HEAD / scene.scale()).min(0.15 * start.distance(end));
    let middle = start.towards(end, 0.5);
    let chevron =
        [middle - half + half.left() * 1.5, middle + half, middle - half - half.left() * 1.5].map(<[f64; 2]>::from);
    let pen = Pen::new(color, 2.5);
    scene.lines([chevron], casing(pen));
    scene.lines([chevron], pen);
    scene.key(Swatch::Line(pen), "one-way ground");
}

fn arrow_head(scene: &mut Scene, from: [f64; 2], tip: [f64; 2], color: Color) {
    let (tip, back) = (Vec2::from(tip), Vec2::from(from) - Vec2::from(tip));
    if back.length() > 0.0 {
        let back = back * (ARROW_HEAD / scene.scale() / back.length());
        let head = [tip, tip + back + back.left() * 0.6, tip + back - back.left() * 0.6].map(<[f64; 2]>::from);
        scene.outline([head], Pen::new(palette::INK.faded(0.6), 3.5));
        scene.fill([head], color);
    }
}

fn draw_marker(scene: &mut Scene, map: &NavMap, marker: &Marker) {
    let points = pixels::points(map, marker.points());
    let pen = Pen::new(palette::MARKER, 4.0).dashed(0.1, 9.0);
    if let Some(&first) = points.first() {
        scene.lines([&points], casing(pen));
        scene.lines([&points], pen);
        pin(scene, first, palette::MARKER);
        scene.label(first, marker.name(), palette::MARKER);
        scene.key(Swatch::Line(pen), "marker");
    }
}

/// A dark edge for a line, so that it shows on any ground.
fn casing(pen: Pen) -> Pen {
    Pen { color: palette::INK.faded(0.6), width: pen.width + 3.0, ..pen }
}

fn pin(scene: &mut Scene, at: [f64; 2], color: Color) {
    scene.dot(at, 8.0, palette::INK.faded(0.7));
    scene.dot(at, 5.5, color);
}
