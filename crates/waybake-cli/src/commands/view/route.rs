//! The route between the two points that the user drags about.

use super::snapshot::Snapshot;
use crate::pixels;
use serde::Deserialize;
use serde_json::{Value, json};
use std::time::{Duration, Instant};
use waybake::{Error, GridSteps, NavMap, Pathfinder, Route, RouteOptions, internal::geometry::Vec2};

/// The search's time is the best of as many as fit in this, since the first also pays for the pathfinder's memory.
const TIMING: Duration = Duration::from_millis(1);
/// The ground's speed is looked up about this often along a route.
const SPEED_SAMPLES: f32 = 400.0;

#[derive(Deserialize)]
pub struct RouteRequest {
    start: [f64; 2],
    goal: [f64; 2],
    /// Those of the start and the goal. One that is not given, or is gone, is the floor that is shown.
    #[serde(default)]
    floors: [String; 2],
    over: Network,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Network {
    Mesh,
    Grid4,
    Grid8,
}

/// An end in a wall snaps out of it, and a goal out of reach gives a partial route. The answer says all that applies.
pub fn answer(Snapshot { map: shown, profile, .. }: &Snapshot, request: &RouteRequest) -> Value {
    let on_floor =
        |name: &String| shown.floor(name).and_then(|floor| shown.on_floor(floor)).unwrap_or_else(|_| shown.clone());
    let [map, of_goal] = &request.floors.each_ref().map(on_floor);
    let [start, goal] = [request.start, request.goal].map(|end| map.coordinates().to_game(end));
    let options = RouteOptions::new().goal_floor(of_goal.present_floor()).profile(*profile).snap(true).partial(true);
    let options = match request.over {
        Network::Mesh => options,
        _ if map.grid().is_ok_and(|grid| grid.is_hexagonal()) => options.grid(GridSteps::Six),
        Network::Grid4 => options.grid(GridSteps::Four),
        Network::Grid8 => options.grid(GridSteps::Eight),
    };
    let mut pathfinder = Pathfinder::new();
    let time = best_time(|| {
        let _ = pathfinder.route_with(map, start, goal, &options);
    });
    let route = match pathfinder.route_with(map, start, goal, &options) {
        Ok(route) => route,
        Err(error) => return json!({ "route": null, "remarks": [error.to_string()] }),
    };
    let is_outside = |map: &NavMap, end| map.is_walkable(*profile, end) == Ok(false);
    let remarks = [
        (is_outside(map, start), Error::StartOutside),
        (is_outside(of_goal, goal), Error::GoalOutside),
        (route.is_partial(), Error::Unreachable),
    ];
    json!({
        "remarks": remarks.iter().filter(|(applies, _)| *applies).map(|(_, remark)| remark.to_string()).collect::<Value>(),
        "route": {
            "points": pixels::points(map, route.points()),
            "floors": route.floors().map(|floor| map.floors()[floor.index()].name()).collect::<Value>(),
            "jumps": route.links().iter().map(|link| link.point()).collect::<Value>(),
            "length": pixels::length(map, route.length()),
            "cost": pixels::length(map, route.cost()),
            "effort": pixels::length(map, effort(map, route)),
            "searchSeconds": time.as_secs_f64(),
        },
    })
}

fn best_time(mut search: impl FnMut()) -> Duration {
    let mut best = Duration::MAX;
    let mut spent = Duration::ZERO;
    while spent < TIMING {
        let started = Instant::now();
        search();
        let time = started.elapsed();
        best = best.min(time);
        spent += time;
    }
    best
}

/// The length of plain ground that takes as long to walk as the route.
fn effort(map: &NavMap, route: &Route) -> f32 {
    let is_walked = |&(index, _): &(usize, _)| route.links().iter().all(|link| link.point() != index);
    let floors: Vec<_> = route.floors().collect();
    let of_leg = |(index, leg): (usize, &[[f32; 2]])| {
        let map = &map.on_floor(floors[index]).unwrap_or_else(|_| map.clone());
        let [from, to] = [leg[0], leg[1]].map(|point| Vec2::from(point.map(f64::from)));
        let length = map.coordinates().distance(leg[0], leg[1]);
        let samples = (SPEED_SAMPLES * length / route.length()).ceil().max(1.0);
        let slowness = (0..samples as u32).map(|sample| {
            let point: [f64; 2] = (from + (to - from) * f64::from((sample as f32 + 0.5) / samples)).into();
            map.ground_at(route.profile(), point.map(|value| value as f32)).map_or(1.0, |ground| 1.0 / ground.speed())
        });
        slowness.sum::<f32>() * length / samples
    };
    route.points().windows(2).enumerate().filter(is_walked).map(of_leg).sum()
}
