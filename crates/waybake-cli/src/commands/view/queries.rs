//! The two questions that follow the pointer: the route between two points, and what is at one.

use super::{drawing, session::Snapshot};
use crate::pixels;
use anyhow::Result;
use serde::Deserialize;
use serde_json::{Value, json};
use std::time::{Duration, Instant};
use waybake::{Error, GridSteps, NavMap, Pathfinder, Route, RouteOptions, internal::Vec2};
use waybake_baker::Shape;

/// The search's time is the best of as many as fit in this, since the first also pays for the pathfinder's memory.
const TIMING: Duration = Duration::from_millis(1);
/// The ground's speed is looked up about this often along a route.
const SPEED_SAMPLES: f32 = 400.0;
/// A thin wall is under the pointer within this many pixels of the screen.
const REACH: f64 = 5.0;
/// An outline with more corners is not sent to be highlighted.
const LONGEST_HIGHLIGHT: usize = 4000;

#[derive(Deserialize)]
pub struct RouteRequest {
    start: [f64; 2],
    goal: [f64; 2],
    over: Network,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Network {
    Mesh,
    Grid4,
    Grid8,
}

#[derive(Deserialize)]
pub struct ProbeRequest {
    point: [f64; 2],
    /// Pixels of the screen to one of the map.
    zoom: f64,
}

/// An end in a wall snaps out of it, and a goal out of reach gives a partial route. The answer says so.
pub fn route(Snapshot { map, profile, .. }: &Snapshot, request: &RouteRequest) -> Value {
    let [start, goal] = [request.start, request.goal].map(|end| map.coordinates().to_game(end));
    let options = RouteOptions::new().profile(*profile).snap(true).partial(true);
    let options = match request.over {
        Network::Mesh => options,
        Network::Grid4 => options.grid(GridSteps::Four),
        Network::Grid8 => options.grid(GridSteps::Eight),
    };
    let mut pathfinder = Pathfinder::new();
    let (mut time, mut spent) = (Duration::MAX, Duration::ZERO);
    while spent < TIMING {
        let started = Instant::now();
        let _ = pathfinder.route_with(map, start, goal, &options);
        (time, spent) = (time.min(started.elapsed()), spent + started.elapsed());
    }
    let route = match pathfinder.route_with(map, start, goal, &options) {
        Ok(route) => route,
        Err(error) => return json!({ "route": null, "remark": error.to_string() }),
    };
    let is_outside = |end| map.is_walkable(*profile, end) == Ok(false);
    let remarks = [
        (is_outside(start), Error::StartOutside),
        (is_outside(goal), Error::GoalOutside),
        (route.is_partial(), Error::Unreachable),
    ];
    json!({
        "remark": remarks.iter().find(|(applies, _)| *applies).map(|(_, remark)| remark.to_string()),
        "route": {
            "points": pixels::points(map, route.points()),
            "jumps": route.links().iter().map(|link| link.point()).collect::<Value>(),
            "length": pixels::length(map, route.length()),
            "cost": pixels::length(map, route.cost()),
            "effort": pixels::length(map, effort(map, route)),
            "searchSeconds": time.as_secs_f64(),
        },
    })
}

/// The length of plain ground that takes as long to walk as the route.
fn effort(map: &NavMap, route: &Route) -> f32 {
    let is_walked = |&(index, _): &(usize, _)| route.links().iter().all(|link| link.point() != index);
    let of_leg = |(_, leg): (usize, &[[f32; 2]])| {
        let [from, to] = [leg[0], leg[1]].map(|point| Vec2::from(point.map(f64::from)));
        let length = from.distance(to) as f32;
        let samples = (SPEED_SAMPLES * length / route.length()).ceil().max(1.0);
        let slowness = (0..samples as u32).map(|sample| {
            let point: [f64; 2] = (from + (to - from) * f64::from((sample as f32 + 0.5) / samples)).into();
            map.ground_at(route.profile(), point.map(|value| value as f32)).map_or(1.0, |ground| 1.0 / ground.speed())
        });
        slowness.sum::<f32>() * length / samples
    };
    route.points().windows(2).enumerate().filter(is_walked).map(of_leg).sum()
}

pub fn probe(snapshot: &Snapshot, ProbeRequest { point, zoom }: ProbeRequest) -> Result<Value> {
    let Snapshot { map, profile, .. } = snapshot;
    let position = map.coordinates().to_game(point);
    let ground = map.ground_at(*profile, position)?;
    let zones = map.zones().iter().filter(|zone| ground.zones().contains(&zone.id()));
    let obstacles = snapshot.obstacles().iter().filter_map(|shape| {
        let outline =
            if shape.is_line() { line_near(shape, point, REACH / zoom) } else { outline_round(shape, point) }?;
        let highlight = if outline.len() <= LONGEST_HIGHLIGHT { outline } else { &[] };
        Some(json!({ "source": shape.label().unwrap_or("a wall"), "outline": highlight, "isLine": shape.is_line() }))
    });
    Ok(json!({
        "isWalkable": map.is_walkable(*profile, position)?,
        "terrain": ground.terrain(),
        "cost": Some(ground.cost()).filter(|cost| cost.is_finite()),
        "speed": ground.speed(),
        "zones": zones.map(|zone| zone.name()).collect::<Value>(),
        "obstacles": obstacles.collect::<Value>(),
    }))
}

/// The innermost outline round a point, if the shape covers it.
fn outline_round(shape: &Shape, point: [f64; 2]) -> Option<&[[f64; 2]]> {
    let around: Vec<_> = shape.paths().filter(|outline| encloses(outline, point)).collect();
    let size = |outline: &[[f64; 2]]| drawing::bounds(outline.iter().copied()).map_or(0.0, |[a, b]| b[0] - a[0]);
    let is_covered = around.len() % 2 == 1;
    around.into_iter().min_by(|a, b| size(a).total_cmp(&size(b))).filter(|_| is_covered)
}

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
