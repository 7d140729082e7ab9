//! What is at the point under the pointer.

use super::snapshot::Snapshot;
use crate::{picture::on_this_floor, pixels};
use anyhow::Result;
use serde::Deserialize;
use serde_json::{Value, json};
use waybake::{NavMap, internal::geometry::Vec2};
use waybake_baker::Shape;

/// A thin wall is under the pointer within this many pixels of the screen.
const PICK_DISTANCE: f64 = 5.0;
/// An outline with more corners is not sent to be highlighted.
const LONGEST_HIGHLIGHT: usize = 4000;

#[derive(Deserialize)]
pub struct ProbeRequest {
    point: [f64; 2],
    /// Pixels of the screen to one of the map.
    zoom: f64,
}

pub fn answer(snapshot: &Snapshot, ProbeRequest { point, zoom }: ProbeRequest) -> Result<Value> {
    let Snapshot { map, profile, .. } = snapshot;
    let position = map.coordinates().to_game(point);
    let ground = map.ground_at(*profile, position)?;
    let zones = map.zones().iter().filter(|zone| ground.zones().contains(&zone.id()));
    let is_walkable = map.is_walkable(*profile, position)?;
    let is_dug = snapshot.dug.iter().any(|outline| encloses(outline, point));
    // What has been dug or opened, as under a bridge, is in nobody's way.
    let walls = snapshot.walls().iter().filter(|shape| !is_dug && (shape.is_line() || !is_walkable));
    let obstacles = walls.filter_map(|shape| {
        let outline =
            if shape.is_line() { line_near(shape, point, PICK_DISTANCE / zoom) } else { outline_round(shape, point) }?;
        let highlight = if outline.len() <= LONGEST_HIGHLIGHT { outline } else { &[] };
        Some(json!({ "source": shape.label().unwrap_or("a wall"), "outline": highlight, "isLine": shape.is_line() }))
    });
    let holds_point = |outline: &[[f32; 2]]| encloses(&pixels::points(map, outline), point);
    let mut buildings = map.obstacles().filter(|&(id, _)| map.obstacle_floor(id) == Ok(map.present_floor()));
    let closed_door = map.doors().iter().filter(|door| !map.is_door_open(door.id())).find(|door| {
        on_this_floor(map, door.outlines(), door.floors()).filter(|outline| holds_point(outline)).count() % 2 == 1
    });
    let mut extent = snapshot.level().into_iter().flat_map(|level| level.extent());
    Ok(json!({
        "isWalkable": is_walkable,
        "isVoid": !is_walkable && !is_dug && extent.all(|shape| outline_round(shape, point).is_none()),
        "isBuilding": buildings.any(|(_, outline)| holds_point(outline)),
        "closedDoor": closed_door.map(|door| door.name()),
        "terrain": ground.terrain(),
        "cost": Some(ground.cost()).filter(|cost| cost.is_finite()),
        "speed": ground.speed(),
        "zones": zones.map(|zone| zone.name()).collect::<Value>(),
        "obstacles": obstacles.collect::<Value>(),
        "cell": cell_at(map, position),
    }))
}

/// The column, the row and the outline of the grid's cell, if there is a grid.
fn cell_at(map: &NavMap, position: [f32; 2]) -> Option<Value> {
    let grid = map.grid().ok()?;
    let cell = grid.cell_at(position).ok()?;
    Some(json!({ "at": cell, "outline": pixels::points(map, &grid.corners(cell).collect::<Vec<_>>()) }))
}

/// The innermost outline round a point, if the shape covers it.
fn outline_round(shape: &Shape, point: [f64; 2]) -> Option<&[[f64; 2]]> {
    let around: Vec<_> = shape.paths().filter(|outline| encloses(outline, point)).collect();
    let size = |outline: &[[f64; 2]]| pixels::bounding_box(outline.iter().copied()).map_or(0.0, |[a, b]| b[0] - a[0]);
    let is_covered = around.len() % 2 == 1;
    around.into_iter().min_by(|a, b| size(a).total_cmp(&size(b))).filter(|_| is_covered)
}

/// The even-odd rule: a ray to the right of a point inside crosses the outline an odd number of times.
fn encloses(outline: &[[f64; 2]], [x, y]: [f64; 2]) -> bool {
    let edges = outline.iter().zip(outline.iter().cycle().skip(1));
    let level = edges.filter(|(a, b)| (a[1] > y) != (b[1] > y));
    level.filter(|(a, b)| x < a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0])).count() % 2 == 1
}

fn line_near(shape: &Shape, point: [f64; 2], reach: f64) -> Option<&[[f64; 2]]> {
    let point = Vec2::from(point);
    let is_near = |ends: &[[f64; 2]]| point.nearest_on(ends[0].into(), ends[1].into()).distance(point) <= reach;
    shape.paths().find(|line| line.windows(2).any(is_near))
}
