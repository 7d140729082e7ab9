//! Jumps, ladders and teleporters.

use crate::{
    exact::{Exact, cheapest_from},
    levels::*,
    plane::wide,
};
use fastrand::Rng;
use waybake::{Error, Pathfinder, RouteOptions};
use waybake_baker::{BakeOptions, LevelLink, bake};
use waybake_tests::seeds;

const TWO_FLOORS: [&str; 3] = ["....#....", "....#....", "....#...."];

#[test]
fn a_one_way_link_joins_two_floors_and_can_be_switched_off() {
    let mut level = drawn(&TWO_FLOORS);
    level.add_link(LevelLink::new("drop", [40.0, 24.0], [104.0, 24.0]).one_way(true).cost(5.0));
    let mut map = for_radius(&level, 4.0);
    let (drop, route) = (map.link("drop").unwrap(), map.route(centre(0, 1), centre(8, 1)).unwrap());
    assert_eq!(route.points(), [[8.0, 24.0], [40.0, 24.0], [104.0, 24.0], [136.0, 24.0]]);
    assert_eq!(
        (route.links()[0].link(), route.links()[0].point(), route.length(), route.cost()),
        (drop, 1, 128.0, 69.0)
    );
    assert_eq!(map.route(centre(8, 1), centre(0, 1)), Err(Error::Unreachable));

    let mut pathfinder = Pathfinder::new();
    let partial = pathfinder.route_with(&map, centre(0, 1), [500.0, 24.0], &RouteOptions::new().partial(true)).unwrap();
    assert!(partial.is_partial() && partial.links().len() == 1, "the closest reachable point is beyond the link");

    map.set_link_open(drop, false).unwrap();
    assert!(map.blocks(&route));
    assert_eq!(map.route(centre(0, 1), centre(8, 1)), Err(Error::Unreachable));
}

#[test]
fn a_ladder_against_a_wall_is_used_from_where_the_mover_fits() {
    let mut level = drawn(&TWO_FLOORS);
    level.add_link(LevelLink::new("ladder", [64.0, 24.0], [80.0, 24.0]));
    let route = for_radius(&level, 6.0).route(centre(0, 1), centre(8, 1)).unwrap();
    assert!((route.points()[1][0] - 58.0).abs() < 0.05 && (route.points()[2][0] - 86.0).abs() < 0.05, "{route:?}");
}

#[test]
fn a_link_that_ends_in_a_wall_is_refused() {
    let mut level = drawn(&TWO_FLOORS);
    level.add_link(LevelLink::new("ladder", [20.0, 24.0], [70.0, 24.0]));
    let error = bake(&level, &BakeOptions::new()).unwrap_err();
    assert_eq!((error.place(), error.position()), (Some(r#"link "ladder""#), Some([70.0, 24.0])));
    assert_eq!(error.message(), "the link ends in a wall or outside the map");
}

#[test]
fn routes_take_the_best_of_many_random_links() {
    const LINKS: usize = 10;
    let (mut pathfinder, mut chains) = (Pathfinder::new(), 0);
    for seed in seeds(6) {
        let (mut rng, radius) = (Rng::with_seed(seed), [0.0, 6.0][seed as usize % 2]);
        let walls = random_walls(&mut rng, 45);
        let points: Vec<_> = (0..2 * LINKS + 10).map(|_| random_point(&mut rng, &walls, radius + 1.0)).collect();
        let costs: Vec<f64> = (0..LINKS).map(|_| 1.0 + rng.f64() * 150.0).collect();
        let mut level = level_of(&walls);
        for (index, cost) in costs.iter().enumerate() {
            level.add_link(
                LevelLink::new("", wide(points[2 * index]), wide(points[2 * index + 1]))
                    .cost(*cost)
                    .one_way(index % 2 == 0),
            );
        }
        let (map, exact) = (
            for_radius(&level, radius),
            Exact::new(&walls, radius, &points.iter().copied().map(wide).collect::<Vec<_>>()),
        );
        let walks: Vec<_> = (0..points.len()).map(|point| exact.lengths_from(point)).collect();
        let ways = |point: usize| {
            let link = (point < 2 * LINKS && point % 4 != 1).then(|| (point ^ 1, costs[point / 2]));
            walks[point][..points.len()]
                .iter()
                .copied()
                .enumerate()
                .filter(|walk| walk.1.is_finite())
                .chain(link)
                .collect()
        };
        for start in 2 * LINKS - 2..points.len() {
            for (goal, cheapest) in cheapest_from(start, points.len(), ways).into_iter().enumerate() {
                let case = format!("seed {seed}, point {start} to {goal}");
                let Ok(route) = pathfinder.route(&map, points[start], points[goal]) else {
                    assert!(cheapest.is_infinite(), "{case}");
                    continue;
                };
                assert!(
                    (cheapest - 0.2..cheapest * 1.02 + 0.3).contains(&route.cost().into()),
                    "{case}: {route:?}, not {cheapest}"
                );
                assert!(route_clearance(&walls, route) > radius - 0.05, "{case}");
                chains += usize::from(route.links().len() > 1);
            }
        }
    }
    assert!(chains > 50);
}

/// Every walk is straight there, so nothing is estimated, and any error is in where the search's two sides meet.
#[test]
fn on_an_empty_field_the_links_taken_are_exactly_the_best() {
    let mut pathfinder = Pathfinder::new();
    for seed in seeds(8) {
        let (mut rng, (links, cost)) =
            (Rng::with_seed(seed), [(3, 150.0), (12, 90.0), (40, 60.0), (90, 16.0)][seed as usize % 4]);
        let points: Vec<_> = (0..2 * links + 30).map(|_| random_point(&mut rng, &[], 1.0)).collect();
        let mut level = level_of(&[]);
        for ends in points[..2 * links].chunks(2) {
            level.add_link(LevelLink::new("", wide(ends[0]), wide(ends[1])).cost(cost));
        }
        let map = for_radius(&level, 0.0);
        let ways = |from: usize| {
            let walk = |to: &[f32; 2]| f64::from((to[0] - points[from][0]).hypot(to[1] - points[from][1]));
            points.iter().map(walk).enumerate().chain((from < 2 * links).then_some((from ^ 1, cost))).collect()
        };
        for start in 2 * links..points.len() {
            for (goal, cheapest) in cheapest_from(start, points.len(), ways).into_iter().enumerate().skip(2 * links) {
                let found = f64::from(pathfinder.route(&map, points[start], points[goal]).unwrap().cost());
                assert!(
                    (found - cheapest).abs() < 0.1,
                    "seed {seed}, point {start} to {goal}: {found}, not {cheapest}"
                );
            }
        }
    }
}
