//! Asks a map everything, to see that it answers. What it answers is not judged, so the map may be nonsense.

use crate::sampler::points;
use std::hint::black_box;
use waybake::{Crowd, GridSteps, MoverSettings, NavMap, Pathfinder, RouteOptions};
use waybake_baker::{Edits, MapEdit, Obstacles, Paint};

pub fn exercise(mut map: NavMap) {
    ask(&map);
    for door in map.doors().iter().map(|door| door.id()).take(3).collect::<Vec<_>>() {
        black_box(map.set_door_open(door, !map.is_door_open(door))).ok();
    }
    let obstacle = map.place_obstacle([[20.0, 20.0], [60.0, 25.0], [30.0, 40.0]]);
    let [hole, road] = [[[40.0, 5.0], [55.0, 8.0], [46.0, 20.0]], [[10.0, 42.0], [70.0, 45.0], [20.0, 52.0]]];
    black_box(map.edit(MapEdit::new().dig(hole).paint(road, &Paint::costing(0.7)))).ok();
    ask(&map);
    black_box(obstacle.and_then(|obstacle| map.remove_obstacle(obstacle))).ok();

    let mut crowd = Crowd::new(&map);
    for (start, goal) in points().zip(points().skip(5)).take(3) {
        let mover = crowd.add(&map, start, MoverSettings::new(map.profiles()[0].radius(), 40.0));
        black_box(mover.and_then(|mover| crowd.go_to(mover, goal))).ok();
    }
    for ((_, settings), start) in map.presets().zip(points().skip(3)) {
        black_box(crowd.add(&map, start, settings).and_then(|mover| crowd.go_to(mover, [30.0, 30.0]))).ok();
    }
    for _ in 0..5 {
        black_box(crowd.step(&map, 0.1)).ok();
    }
}

fn ask(map: &NavMap) {
    let mut pathfinder = Pathfinder::new();
    for profile in map.profiles().iter().map(|profile| profile.id()).take(3) {
        let options = RouteOptions::new().profile(profile).snap(true).partial(true);
        for (start, goal) in points().zip(points().skip(4)) {
            black_box((
                map.ground_at(profile, start),
                map.raycast(profile, start, goal),
                map.slide(profile, start, goal),
            ))
            .0
            .ok();
            black_box(pathfinder.route_with(map, start, goal, &options.grid(GridSteps::Eight))).ok();
            black_box(pathfinder.route_with(map, start, goal, &options).map(|route| map.blocks(route))).ok();
        }
        black_box(
            pathfinder
                .route_with(map, [5.0, 5.0], [90.0, 60.0], &options.range(9.0))
                .map(|route| route.rounded(map, 4.0)),
        )
        .ok();
        black_box(pathfinder.area_within(map, [30.0, 30.0], 25.0, &options)).ok();
        black_box(pathfinder.random_point(map, [30.0, 30.0], 40.0, 1, &options)).ok();
    }
}
