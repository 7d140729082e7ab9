//! Reachability, the cost alone, many goals, ranges and waypoints.

use crate::world::{World, Xy, baked, distance, drawn};
use waybake::{Error, Pathfinder, RouteOptions};

#[test]
fn reachability_and_cost_agree_with_the_route() {
    let (mut pathfinder, mut seen) = (Pathfinder::new(), [0; 2]);
    for seed in 0..16 {
        let mut world = World::random(seed);
        for case in 0..60 {
            let (start, goal) = (world.anywhere(), world.anywhere());
            let options = RouteOptions::new().snap(case % 2 == 0).range([0.0, 0.0, 25.0][case % 3]);
            let route = pathfinder.route_with(&world.map, start, goal, &options).map(|route| route.cost());
            assert_eq!(pathfinder.is_reachable(&world.map, start, goal, &options), Ok(route.is_ok()), "seed {seed}");
            seen[usize::from(route.is_ok())] += 1;
            match (pathfinder.cost(&world.map, start, goal, &options), route) {
                (Ok(cost), Ok(expected)) => assert!((cost - expected).abs() < 0.01, "seed {seed}"),
                (cost, route) => assert_eq!(cost, route),
            }
        }
    }
    assert!(seen[0] > 100 && seen[1] > 100);
}

#[test]
fn the_nearest_goal_is_the_one_with_the_cheapest_route() {
    let mut pathfinder = Pathfinder::new();
    for seed in 0..16 {
        let mut world = World::random(seed);
        for case in 0..12 {
            let options = RouteOptions::new().snap(case % 2 == 0).range([0.0, 0.0, 15.0][case % 3]);
            let (start, goals) = (world.walkable(), [(); 8].map(|()| world.anywhere()));
            let costs = goals.map(|goal| pathfinder.cost(&world.map, start, goal, &options).unwrap_or(f32::INFINITY));
            let least = costs.into_iter().fold(f32::INFINITY, f32::min);
            match pathfinder.route_to_nearest(&world.map, start, goals, &options) {
                Ok((index, route)) => {
                    assert!(costs[index] == least && (route.cost() - least).abs() < 0.01, "seed {seed}")
                }
                Err(error) => assert_eq!((error, least), (Error::Unreachable, f32::INFINITY)),
            }
        }
    }
}

#[test]
fn with_no_goal_in_reach_a_partial_route_ends_closest_to_one() {
    let (map, mut pathfinder, options) = (baked(&drawn(&["..#...."]), 0.0), Pathfinder::new(), RouteOptions::new());
    let goals = [[100.0, 8.0], [60.0, 8.0]];
    assert_eq!(pathfinder.route_to_nearest(&map, [8.0, 8.0], goals, &options), Err(Error::Unreachable));
    assert_eq!(pathfinder.route_to_nearest(&map, [8.0, 8.0], [[0.0; 2]; 0], &options), Err(Error::Unreachable));
    assert_eq!(pathfinder.route_to_nearest(&map, [40.0, 8.0], goals, &options), Err(Error::StartOutside));
    let (index, route) = pathfinder.route_to_nearest(&map, [8.0, 8.0], goals, &options.partial(true)).unwrap();
    assert_eq!((index, route.is_partial(), route.points()[1]), (1, true, [32.0, 8.0]));
}

#[test]
fn a_route_into_range_is_as_cheap_as_one_to_any_point_in_range() {
    let mut pathfinder = Pathfinder::new();
    for seed in 0..16 {
        let mut world = World::random(seed);
        for _ in 0..12 {
            let (start, goal, range) = (world.walkable(), world.anywhere(), 4.0 + 60.0 * world.rng.f32());
            let on_circle = |step: u8| {
                let (sin, cos) = (f32::from(step) / 20.0).sin_cos();
                [goal[0] + (range - 0.1) * cos, goal[1] + (range - 0.1) * sin]
            };
            let others = world.map.links().iter().flat_map(|link| [link.start(), link.end()]).chain([start]);
            let stops = (0..126).map(on_circle).chain(others.filter(|&end| distance(end, goal) < range));
            let least = stops.map(|stop| world.cost(start, stop)).fold(f32::INFINITY, f32::min);
            let route = pathfinder.route_with(&world.map, start, goal, &RouteOptions::new().range(range));
            let case = format!("seed {seed}, {start:?} to within {range} of {goal:?}: {least}, {route:?}");
            match route {
                Ok(route) => {
                    assert!(distance(*route.points().last().unwrap(), goal) <= range + 1e-3, "{case}");
                    assert!(route.cost() <= least * if world.has_terrain { 1.03 } else { 1.005 } + 0.5, "{case}");
                }
                Err(_) => assert!(least.is_infinite(), "{case}"),
            }
        }
    }
}

#[test]
fn an_archer_shoots_across_a_wall_and_does_not_walk_round_it() {
    let (map, mut pathfinder) = (baked(&drawn(&["....#..", "....#..", "....#..", "......."]), 4.0), Pathfinder::new());
    let mut within =
        |goal, range| pathfinder.route_with(&map, [8.0, 8.0], goal, &RouteOptions::new().range(range)).cloned();
    for (goal, stop) in [([90.0, 8.0], [50.0, 8.0]), ([72.0, 8.0], [32.0, 8.0]), ([20.0, 8.0], [8.0, 8.0])] {
        let route = within(goal, 40.0).unwrap();
        assert!(distance(route.points()[1], stop) < 0.05 && !route.is_partial(), "{route:?}");
    }
    assert_eq!(within([72.0, 8.0], 5.0), Err(Error::GoalOutside));
    assert_eq!(within([72.0, 8.0], f32::NAN).unwrap_err().to_string(), "the range must be 0 or more");
}

#[test]
fn a_route_through_waypoints_is_its_legs_joined() {
    let mut pathfinder = Pathfinder::new();
    for seed in 0..16 {
        let mut world = World::random(seed);
        for _ in 0..10 {
            let points = [(); 4].map(|()| world.walkable());
            let legs: Result<Vec<_>, _> = points.windows(2).map(|leg| world.map.route(leg[0], leg[1])).collect();
            let route = pathfinder.route_through(&world.map, points, &RouteOptions::new());
            assert_eq!(route.as_ref().err(), legs.as_ref().err());
            let (Ok(route), Ok(legs)) = (route, legs) else { continue };
            let joined: Vec<Xy> =
                [&points[0]].into_iter().chain(legs.iter().flat_map(|leg| &leg.points()[1..])).copied().collect();
            assert_eq!(route.points(), joined);
            assert_eq!(route.waypoints().iter().map(|&index| joined[index]).collect::<Vec<_>>(), points[1..3]);
            assert!((route.cost() - legs.iter().map(|leg| leg.cost()).sum::<f32>()).abs() < 0.01);
            let entries = |route: &waybake::Route| -> Vec<_> {
                route.links().iter().map(|taken| (taken.link(), route.points()[taken.point()])).collect()
            };
            assert_eq!(entries(route), legs.iter().flat_map(entries).collect::<Vec<_>>());
            assert!(legs.iter().flat_map(|leg| leg.doors()).all(|door| route.doors().contains(door)));
        }
        let alone = pathfinder.route_through(&world.map, [world.rng.f32()].map(|x| [x, x]), &RouteOptions::new());
        assert!(matches!(alone, Err(Error::Invalid { .. })));
    }
}
