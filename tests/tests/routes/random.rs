//! Routes on random levels, against the exact search.

use crate::{
    exact::Exact,
    levels::*,
    plane::{distance, wide},
};
use fastrand::Rng;
use waybake::{Error, Pathfinder, RouteOptions};
use waybake_baker::BakeOptions;
use waybake_tests::seeds;

const POINTS: usize = 12;

/// Returns each route's excess over the optimum.
fn excesses(seed: u64, radius: f64, options: &BakeOptions) -> Vec<f64> {
    let mut rng = Rng::with_seed(seed);
    let walls = random_walls(&mut rng, 45);
    let points: Vec<_> = (0..POINTS).map(|_| random_point(&mut rng, &walls, radius)).collect();
    let exact = Exact::new(&walls, radius, &points.iter().copied().map(wide).collect::<Vec<_>>());
    let (map, mut pathfinder, mut excesses) = (baked(&level_of(&walls), options), Pathfinder::new(), Vec::new());
    for (index, &start) in points.iter().enumerate() {
        for (&goal, optimum) in points.iter().zip(exact.lengths_from(index)) {
            let case = format!("seed {seed}, radius {radius}, {start:?} to {goal:?}");
            let route = pathfinder.route(&map, start, goal);
            if optimum.is_infinite() {
                assert_eq!(route, Err(Error::Unreachable), "{case}");
                continue;
            }
            let route = route.expect(&case);
            assert_eq!([route.points().first(), route.points().last()], [Some(&start), Some(&goal)], "{case}");
            assert!(route_clearance(&walls, route) > radius - 0.05, "{case}: {route:?}");
            let length: f64 = route.points().windows(2).map(|ends| distance(wide(ends[0]), wide(ends[1]))).sum();
            assert!((length - f64::from(route.length())).abs() < 0.01, "{case}");
            assert!(length > optimum - 0.2 && length < optimum * 1.02 + 0.3, "{case}: {length}, not {optimum}");
            excesses.extend((optimum > 0.0).then_some(length / optimum - 1.0));
        }
    }
    excesses
}

fn assert_nearly_exact(radius: f64, options: &BakeOptions) {
    let all: Vec<f64> = seeds(8).flat_map(|seed| excesses(seed, radius, options)).collect();
    let mean = all.iter().sum::<f64>() / all.len() as f64;
    println!("radius {radius}: {} routes, mean {mean}, worst {}", all.len(), all.iter().copied().fold(0.0, f64::max));
    assert!(all.len() > 100 && mean < 0.001, "{} routes, with a mean excess of {mean}", all.len());
}

#[test]
fn routes_with_no_radius_are_nearly_exact() {
    assert_nearly_exact(0.0, &BakeOptions::new());
}

#[test]
fn routes_with_a_radius_are_nearly_exact_and_keep_clear() {
    for radius in [2.5, 8.0, 13.0] {
        assert_nearly_exact(radius, &BakeOptions::for_radius(radius));
    }
}

#[test]
fn dividing_open_ground_leaves_routes_nearly_exact() {
    assert_nearly_exact(0.0, &BakeOptions::new().open_ground_spacing(80.0));
}

#[test]
fn a_partial_route_ends_nearer_to_the_goal_than_any_reachable_point() {
    let (mut pathfinder, mut partial_routes) = (Pathfinder::new(), 0);
    for seed in seeds(8) {
        let mut rng = Rng::with_seed(seed);
        let walls = random_walls(&mut rng, 70);
        let (map, start) = (for_radius(&level_of(&walls), 6.0), random_point(&mut rng, &walls, 6.0));
        let others = (0..300).map(|_| random_point(&mut rng, &walls, 6.0));
        let reachable: Vec<_> = others.filter(|&point| pathfinder.route(&map, start, point).is_ok()).collect();
        for _ in 0..20 {
            let goal = [rng.f32() * 700.0 - 30.0, rng.f32() * 700.0 - 30.0];
            let is_reachable = pathfinder.route(&map, start, goal).is_ok();
            let route = pathfinder.route_with(&map, start, goal, &RouteOptions::new().partial(true)).unwrap();
            assert_eq!(route.is_partial(), !is_reachable);
            assert!(route_clearance(&walls, route) > 5.95);
            let left = distance(wide(*route.points().last().unwrap()), wide(goal));
            assert!(
                reachable.iter().all(|&point| distance(wide(point), wide(goal)) > left - 0.5),
                "seed {seed}, {goal:?}"
            );
            partial_routes += usize::from(route.is_partial());
        }
    }
    assert!(partial_routes > 50);
}
