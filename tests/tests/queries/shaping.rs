//! Shaped routes stay walkable and truthful, and get the shape that was asked for.

use crate::world::{World, Xy, baked, between, distance, drawn, steps, walked};
use waybake::{Error, GridSteps, LinkId, Pathfinder, Route, RouteOptions};
use waybake_baker::{Level, LevelLink, Shape};

/// The sharpest turn, in degrees.
fn sharpest_turn(route: &Route) -> f32 {
    let turn = |three: &[Xy]| {
        let [a, b] = [0, 1].map(|index| [0, 1].map(|axis| three[index + 1][axis] - three[index][axis]));
        (a[0] * b[1] - a[1] * b[0]).atan2(a[0] * b[0] + a[1] * b[1]).abs().to_degrees()
    };
    route.points().windows(3).map(turn).fold(0.0, f32::max)
}

fn fixed_points(route: &Route) -> (Vec<Xy>, Vec<(LinkId, Xy, Xy)>) {
    let points = route.points();
    let ends = route.waypoints().iter().copied().chain([0, points.len() - 1]).map(|index| points[index]);
    (
        ends.collect(),
        route.links().iter().map(|taken| (taken.link(), points[taken.point()], points[taken.point() + 1])).collect(),
    )
}

/// Along a border, the cheaper side is paid for.
fn slow_cost(world: &World, route: &Route) -> f32 {
    // Points are rounded to this, so a shorter step may not get to the other side.
    const LATTICE: f32 = 1.0 / 256.0;
    let rate = |[x, y]: Xy| {
        let round = [[-1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(|[u, v]| [x + u * LATTICE, y + v * LATTICE]);
        let open = round.into_iter().filter(|&point| world.radius > 0.0 || world.clearance(point) > -0.001);
        let least = open.map(|point| world.map.ground_at(world.profile, point).unwrap().cost()).reduce(f32::min);
        least.unwrap_or_else(|| world.map.ground_at(world.profile, [x, y]).unwrap().cost())
    };
    let price = |[a, b]: [Xy; 2]| {
        let parts = (distance(a, b) * 5.0) as u32 + 1;
        (0..parts).map(|part| rate(between(a, b, (part as f32 + 0.5) / parts as f32))).sum::<f32>() * distance(a, b)
            / parts as f32
    };
    walked(route).map(price).sum::<f32>() + 20.0 * route.links().len() as f32
}

#[test]
fn every_shape_is_walkable_and_tells_the_truth() {
    let mut pathfinder = Pathfinder::new();
    for seed in 0..32 {
        let mut world = World::random(seed);
        for case in 0..4 {
            let is_grid = case == 0 && world.tolerance == 0.0;
            let options = if is_grid { RouteOptions::new().grid(GridSteps::Eight) } else { RouteOptions::new() };
            let points = [(); 3].map(|()| world.walkable());
            let Ok(route) = pathfinder.route_through(&world.map, points, &options) else { continue };
            let (map, margin) = (&world.map, world.radius + 4.0);
            let shapes = [
                route.with_margin(map, margin),
                route.rounded(map, 20.0),
                route.with_margin(map, margin).and_then(|route| route.rounded(map, 20.0)),
                route.splined(map, 3.0),
                route.thinned(map),
                route.thinned_by_angle(map, 0.8),
            ];
            for (kind, shaped) in shapes.map(Result::unwrap).iter().enumerate() {
                let case = format!("seed {seed}, shape {kind} of {route:?}: {shaped:?}");
                assert_eq!(fixed_points(shaped), fixed_points(route), "{case}");
                check_truth(&world, shaped, &case);
                assert!(kind != 4 || shaped.cost() <= route.cost() * 1.001, "{case}");
            }
        }
    }
}

fn check_truth(world: &World, route: &Route, case: &str) {
    let mut points = walked(route).flat_map(|[a, b]| steps(a, b, 0.3));
    assert!(points.all(|point| world.clearance(point) > world.radius - 0.045), "{case}");
    let length: f32 = route.points().windows(2).map(|pair| distance(pair[0], pair[1])).sum();
    assert!((route.length() - length).abs() < 0.02, "{case}");
    let cost = slow_cost(world, route);
    assert!((route.cost() - cost).abs() < 0.01 * cost + 1.0, "{cost}: {case}");
    for name in ["door 0", "door 1"] {
        let (mut closed, door) = (world.map.clone(), world.map.door(name).unwrap());
        closed.set_door_open(door, false).unwrap();
        assert!(route.doors().contains(&door) || !closed.blocks(route), "{case}");
    }
}

const BEND: [&str; 9] = [
    "............",
    "............",
    "............",
    "............",
    "....####....",
    "....####....",
    "....####....",
    "....####....",
    "....####....",
];

fn least_gap_to_block(route: &Route) -> f32 {
    let gap = |[x, y]: Xy| distance([x, y], [x.clamp(64.0, 128.0), y.max(64.0)]);
    walked(route).flat_map(|[a, b]| steps(a, b, 0.1)).map(gap).fold(f32::INFINITY, f32::min)
}

#[test]
fn a_margin_is_kept_where_there_is_room() {
    for (radius, margin) in [(0.0, 6.0), (8.0, 9.6), (4.0, 20.0)] {
        let map = baked(&drawn(&BEND), radius);
        let route = map.route([30.0, 120.0], [160.0, 120.0]).unwrap();
        let shaped = route.with_margin(&map, margin).unwrap();
        assert!(least_gap_to_block(&shaped) > 0.97 * margin, "{shaped:?}");
        assert!(shaped.length() < route.length() + 3.5 * margin && shaped.points().len() < 24, "{shaped:?}");
    }
}

#[test]
fn a_margin_that_does_not_fit_keeps_to_the_middle_of_a_lane() {
    let map = baked(&drawn(&["...####...", "..........", "...####...", "...####...", "...####..."]), 2.0);
    let route = map.route([16.0, 64.0], [144.0, 64.0]).unwrap().with_margin(&map, 12.0).unwrap();
    let in_lane: Vec<Xy> = route.samples(1.0).unwrap().filter(|point| (50.0..110.0).contains(&point[0])).collect();
    assert!(in_lane.len() > 55 && in_lane.iter().all(|point| (point[1] - 24.0).abs() < 0.5), "{route:?}");
}

#[test]
fn curves_take_the_corners_out_of_a_route_that_hugs_them() {
    for radius in [0.0, 6.0] {
        let map = baked(&drawn(&BEND), radius);
        let route = map.route([40.0, 120.0], [150.0, 120.0]).unwrap();
        assert!(sharpest_turn(&route) > 25.0);
        for shaped in [route.rounded(&map, 16.0).unwrap(), route.splined(&map, 0.5).unwrap()] {
            assert!(sharpest_turn(&shaped) < 13.0 && shaped.length() < 1.1 * route.length(), "{shaped:?}");
        }
    }
}

#[test]
fn a_corner_in_the_open_becomes_an_arc_of_the_radius() {
    let map = baked(&drawn(&["......", "#####.", "#####.", "#####."]), 0.0);
    let options = RouteOptions::new().grid(GridSteps::Four);
    let route = Pathfinder::new().route_with(&map, [8.0, 8.0], [88.0, 56.0], &options).cloned().unwrap();
    let corners = route.thinned_by_angle(&map, 0.0).unwrap();
    assert_eq!(corners.points(), [[8.0, 8.0], [88.0, 8.0], [88.0, 56.0]]);
    let rounded = corners.rounded(&map, 10.0).unwrap();
    let arc = &rounded.points()[1..rounded.points().len() - 1];
    assert!(arc.len() > 6 && arc.iter().all(|&point| (distance(point, [78.0, 18.0]) - 10.0).abs() < 1e-3), "{arc:?}");
}

#[test]
fn thinning_straightens_a_grid_route_but_not_across_a_swamp() {
    let thinned = |rows: &[&str]| {
        let (map, options) = (baked(&drawn(rows), 4.0), RouteOptions::new().grid(GridSteps::Four));
        let route = Pathfinder::new().route_with(&map, [8.0, 8.0], [72.0, 40.0], &options).cloned().unwrap();
        route.thinned(&map).unwrap()
    };
    assert_eq!(thinned(&[".....", ".....", "....."]).points(), [[8.0, 8.0], [72.0, 40.0]]);
    assert!(thinned(&[".....", "~~~~.", "~~~~."]).cost() <= 96.0);
}

#[test]
fn samples_are_evenly_spaced_and_wait_at_a_link() {
    let mut level = Level::new(100.0, 10.0);
    level.add_wall(Shape::rectangle(40.0, 0.0, 10.0, 10.0)).add_link(LevelLink::new("jump", [35.0, 5.0], [55.0, 5.0]));
    let route = baked(&level, 0.0).route([10.0, 5.0], [85.0, 5.0]).unwrap();
    let along: Vec<f32> = route.samples(15.0).unwrap().map(|point| point[0]).collect();
    assert_eq!(along, [10.0, 25.0, 35.0, 55.0, 70.0, 85.0]);
    assert_eq!([-1.0, f32::NAN, 50.0, 1e9].map(|distance| route.point_at(distance)[0]), [10.0, 10.0, 60.0, 85.0]);
}

#[test]
fn bad_sizes_and_blocked_routes_are_errors() {
    let mut level = Level::new(100.0, 10.0);
    level.add_door("gate", Shape::rectangle(40.0, 0.0, 10.0, 10.0), true);
    let mut map = baked(&level, 0.0);
    let route = map.route([10.0, 5.0], [85.0, 5.0]).unwrap();
    for bad in [-1.0, f32::NAN, f32::INFINITY] {
        let shapes = [Route::with_margin, Route::rounded, Route::splined, Route::thinned_by_angle];
        assert!(shapes.iter().all(|shape| matches!(shape(&route, &map, bad), Err(Error::Invalid { .. }))));
    }
    assert!(route.samples(1e-9).is_err() && Route::default().thinned(&map).is_err());
    for shape in [Route::with_margin, Route::rounded, Route::splined] {
        assert_eq!(shape(&route, &map, 1e30).unwrap().doors(), route.doors());
        assert_eq!(shape(&map.route([5.0; 2], [5.0; 2]).unwrap(), &map, 3.0).unwrap().points(), [[5.0; 2]; 2]);
    }
    map.set_door_open(route.doors()[0], false).unwrap();
    assert!(route.thinned(&map).is_err());
}
