//! Random points, and the area within a cost.

use crate::world::{World, Xy, baked, distance, drawn};
use waybake::{Pathfinder, RouteOptions};

fn twice_area([a, b, c]: [Xy; 3]) -> f32 {
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}

#[test]
fn the_area_holds_the_points_whose_routes_are_within_the_cost() {
    let (mut pathfinder, mut errors, mut inside) = (Pathfinder::new(), Vec::new(), 0);
    for seed in 0..16 {
        let mut world = World::random(seed);
        let (start, budget) = (world.walkable(), 40.0 + 160.0 * world.rng.f32());
        let area = pathfinder.area_within(&world.map, start, budget, &RouteOptions::new()).unwrap();
        for _ in 0..600 {
            let point = world.anywhere();
            let holds =
                |&&[a, b, c]: &&[Xy; 3]| [[a, b], [b, c], [c, a]].iter().all(|&[a, b]| twice_area([a, b, point]) > 0.0);
            let covers = area.triangles().iter().filter(holds).count();
            let (cost, case) = (world.cost(start, point), format!("seed {seed}, {start:?} to {point:?} for {budget}"));
            assert!(covers <= 1, "{case}");
            inside += covers;
            // The mesh leaves out a sliver round each corner.
            if (covers == 1) != (cost <= budget) && (covers == 1 || world.clearance(point) > 1.09 * world.radius) {
                errors.push((cost / budget - 1.0).abs());
                assert!(errors[errors.len() - 1] < 0.05, "{case}: {cost}");
            }
        }
    }
    assert!(inside > 1500 && errors.iter().filter(|&&error| error > 0.01).count() <= 2, "{inside}, {errors:?}");
}

#[test]
fn the_area_in_the_open_is_a_disc_and_an_endless_budget_covers_the_island() {
    let (map, mut pathfinder) = (baked(&drawn(&[".......#."; 7]), 0.0), Pathfinder::new());
    let mut size = |budget| {
        let area = pathfinder.area_within(&map, [56.0, 56.0], budget, &RouteOptions::new());
        area.map(|area| area.triangles().iter().map(|&triangle| twice_area(triangle) / 2.0).sum::<f32>())
    };
    assert!((size(50.0).unwrap() / (std::f32::consts::PI * 2500.0) - 1.0).abs() < 0.005);
    assert_eq!((size(0.0), size(f32::INFINITY)), (Ok(0.0), Ok(112.0 * 112.0)));
    assert!(size(-1.0).is_err() && size(f32::NAN).is_err());
}

#[test]
fn random_points_are_reachable_and_spread_as_evenly_as_darts() {
    const DRAWS: usize = 2000;
    let (mut pathfinder, options) = (Pathfinder::new(), RouteOptions::new());
    for seed in 0..16 {
        let mut world = World::random(seed);
        let (start, reach) = (world.walkable(), if seed % 3 == 0 { f32::INFINITY } else { 70.0 });
        let square = |[x, y]: Xy| (x / 40.0) as usize * 7 + (y / 40.0) as usize;
        let mut counts = [[0.0_f32; 2]; 63];
        for draw in 0..DRAWS as u64 {
            let point = pathfinder.random_point(&world.map, start, reach, draw, &options).unwrap();
            assert!(distance(start, point) <= reach + 1e-3);
            assert_eq!(pathfinder.is_reachable(&world.map, start, point, &options), Ok(true));
            counts[square(point)][0] += 1.0;
        }
        let mut is_fair = |&dart: &Xy| {
            distance(start, dart) <= reach && pathfinder.is_reachable(&world.map, start, dart, &options).unwrap()
        };
        let darts = std::iter::repeat_with(|| crate::world::SIZE.map(|side| side * world.rng.f32()));
        darts.filter(&mut is_fair).take(DRAWS).for_each(|dart| counts[square(dart)][1] += 1.0);
        assert!(counts.iter().all(|[a, b]| (a - b).abs() <= 4.5 * (a + b).sqrt()), "seed {seed}: {counts:?}");

        let again = Pathfinder::new().random_point(&world.map, start, reach, 5, &options);
        assert_eq!(pathfinder.random_point(&world.map, start, reach, 5, &options), again);
        assert_eq!(pathfinder.random_point(&world.map, start, 0.0, 5, &options), Ok(start));
    }
}
