//! Ground with a tree or a cost on every tile, where the tables stop short of the root.

use crate::{
    levels::*,
    plane::{distance, narrow, rectangle, wide},
    tiles::{Tile, Tiles, middle},
};
use fastrand::Rng;
use waybake::{Error, GoalField, NavMap, Pathfinder, ProfileId, Route, RouteOptions, internal::inspect};
use waybake_baker::{BakeOptions, Level, Obstacles, Shape, Terrain, bake};
use waybake_tests::seeds;

/// Even seeds have terrain. Both kinds are wide enough for several blocks.
fn rough_tiles(seed: u64) -> (Tiles, Rng) {
    let (mut rng, has_terrain) = (Rng::with_seed(seed), seed.is_multiple_of(2));
    (Tiles::random(&mut rng, if has_terrain { 120 } else { 220 }, has_terrain), rng)
}

fn square([x, y]: Tile) -> Vec<[f64; 2]> {
    rectangle(f64::from(x) * TILE, f64::from(y) * TILE, TILE, TILE)
}

/// Returns the route's cost over that of the slow search.
fn judge(tiles: &Tiles, route: Result<&Route, Error>, known: f64, case: &str) -> f64 {
    let Ok(route) = route else {
        assert!(known.is_infinite(), "{case}");
        return 1.0;
    };
    let (paid, stated) = (tiles.cost_of(route), f64::from(route.cost()));
    assert!((paid - stated).abs() < 0.005 * stated + 0.5, "{case}: it costs {paid}, and states {stated}");
    assert!(paid < 1.03 * known + TILE / 2.0, "{case}: {paid}, where {known} is possible");
    (paid + 1.0) / (known + 1.0)
}

fn judge_routes(tiles: &Tiles, map: &NavMap, rng: &mut Rng, seed: u64) {
    let (mut pathfinder, start) = (Pathfinder::new(), tiles.open_tile(rng));
    let known = tiles.costs_from(start);
    let ratios = (0..60).map(|index| {
        let goal = tiles.open_tile_near(rng, start, [8, tiles.side, tiles.side][index % 3]);
        let route = pathfinder.route(map, middle(start), middle(goal));
        judge(tiles, route, known(goal), &format!("seed {seed}, {start:?} to {goal:?}"))
    });
    assert!(ratios.sum::<f64>() < 60.0, "seed {seed}");
}

#[test]
fn routes_cross_blocks_as_cheaply_as_a_slow_search_before_and_after_changes() {
    for seed in seeds(2) {
        let (mut tiles, mut rng) = rough_tiles(seed);
        let (mut level, doors) = (tiles.level(), [(); 30].map(|()| tiles.open_tile(&mut rng)));
        for (index, &door) in doors.iter().enumerate() {
            level.add_door(index.to_string(), Shape::polygon(square(door)), true);
        }
        let mut map = for_radius(&level, 0.0);
        assert!(inspect::stats(&map, ProfileId::default()).blocks > 1, "seed {seed}");
        judge_routes(&tiles, &map, &mut rng, seed);

        for (index, door) in doors.into_iter().enumerate() {
            let tower = tiles.open_tile_near(&mut rng, door, 2);
            map.set_door_open(map.doors()[index].id(), false).unwrap();
            map.place_obstacle(square(tower).into_iter().map(narrow)).unwrap();
            [door, tower].into_iter().for_each(|tile| tiles.block(tile));
        }
        assert_eq!(inspect::validate(&map), Ok(()), "seed {seed}");
        judge_routes(&tiles, &map, &mut rng, seed);
    }
}

#[test]
fn the_blob_of_rough_ground_grows_with_its_area_and_no_faster() {
    let bytes_a_tile = |side: u32| {
        let level = Tiles::random(&mut Rng::with_seed(0), side, true).level();
        bake(&level, &BakeOptions::for_radius(6.0)).unwrap().to_bytes().len() / (side * side) as usize
    };
    let [small, large] = [40, 120].map(bytes_a_tile);
    assert!(large < 250 && 10 * large < 12 * small, "{small} and {large}");
}

#[test]
fn one_road_of_tiles_across_a_wide_plain_takes_little_memory_and_is_used() {
    let mut level = Level::new(512.0 * TILE, 512.0 * TILE);
    level.add_terrain(Shape::cells(512, 512, TILE, |x, y| x.abs_diff(y) <= 1), Terrain::costing(0.5));
    let map = bake(&level, &BakeOptions::new()).unwrap().into_map();
    assert!(inspect::heap_bytes(&map) < 5_000_000, "{}", inspect::heap_bytes(&map));
    // By Snell's law the way meets the road at 60 degrees. The road's own width only makes it cheaper.
    let (beside, along) = (1000.0 / 2_f32.sqrt(), 6000.0 * 2_f32.sqrt());
    let least = 0.5 * along + 3_f32.sqrt() * beside;
    let cost = map.route([1500.0, 500.0], [6500.0, 7500.0]).unwrap().cost();
    assert!((0.99 * least..1.005 * least).contains(&cost), "{cost} against {least}");
}

#[test]
fn routes_take_the_best_of_a_few_far_links_or_of_very_many_short_ones() {
    for seed in seeds(2) {
        for (count, reach) in [(12, 200), (500, 200), (900, 5)] {
            let (mut tiles, mut rng) = rough_tiles(seed);
            tiles.add_links(&mut rng, count, reach);
            let map = bake(&tiles.level(), &BakeOptions::for_radius(0.0)).unwrap().into_map();
            judge_routes(&tiles, &map, &mut rng, seed);
        }
    }
}

#[test]
fn the_nearest_of_a_heap_of_goals_is_found_to_within_a_hundredth() {
    let (mut pathfinder, options) = (Pathfinder::new(), RouteOptions::new());
    for seed in seeds(4) {
        let mut rng = Rng::with_seed(seed);
        let mut tiles = Tiles::random(&mut rng, 70, seed % 2 == 0);
        tiles.add_links(&mut rng, [0, 10][seed as usize / 2 % 2], 30);
        let map = for_radius(&tiles.level(), 0.0);
        for case in 0..12 {
            let [start, heap] = [(); 2].map(|()| tiles.open_tile(&mut rng));
            let goals = [(); 60].map(|()| middle(tiles.open_tile_near(&mut rng, heap, [4, 12, 70][case % 3])));
            let costs = goals.map(|goal| pathfinder.cost(&map, middle(start), goal, &options).unwrap_or(f32::INFINITY));
            let least = costs.into_iter().fold(f32::INFINITY, f32::min);
            match pathfinder.route_to_nearest(&map, middle(start), goals, &options) {
                Ok((index, route)) => {
                    assert!((route.cost() - costs[index]).abs() < 0.01 && route.points().last() == Some(&goals[index]));
                    assert!(costs[index] <= 1.011 * least, "seed {seed}, case {case}: {}, not {least}", costs[index]);
                }
                Err(error) => assert_eq!((error, least), (Error::Unreachable, f32::INFINITY)),
            }
        }
    }
}

#[test]
fn prepared_goals_give_the_cost_the_direction_and_the_route_from_anywhere() {
    for seed in seeds(4) {
        let mut rng = Rng::with_seed(seed);
        let mut tiles = Tiles::random(&mut rng, 90, seed % 2 == 0);
        tiles.add_links(&mut rng, [0, 40][seed as usize / 2 % 2], 20);
        let (map, goals) = (for_radius(&tiles.level(), 0.0), [(); 3].map(|()| tiles.open_tile(&mut rng)));
        let mut field = GoalField::new(&map, goals.map(middle), &RouteOptions::new()).unwrap();
        for start in [(); 12].map(|()| tiles.open_tile(&mut rng)).into_iter().chain(goals) {
            let (known, case) = (tiles.costs_from(start), format!("seed {seed}, from {start:?}"));
            let least = goals.map(known).into_iter().fold(f64::INFINITY, f64::min);
            let (cost, direction) = (field.cost(&map, middle(start)), field.direction(&map, middle(start)));
            let found = field.route(&map, middle(start));
            judge(&tiles, found.clone().map(|found| found.1), least, &case);
            let Ok((index, route)) = found else { continue };
            assert_eq!(route.points().last(), Some(&middle(goals[index])), "{case}");
            assert!((cost.clone().unwrap() - route.cost()).abs() <= 0.03 * route.cost(), "{case}: {cost:?}, {route:?}");

            let next = route.points().iter().find(|&&point| point != middle(start));
            let [x, y] = direction.unwrap();
            let Some(&next) = next else {
                assert_eq!([x, y], [0.0; 2], "{case}");
                continue;
            };
            let along = x * (next[0] - middle(start)[0]) + y * (next[1] - middle(start)[1]);
            assert!(f64::from(along) > 0.95 * distance(wide(next), wide(middle(start))), "{case}");
        }
    }
}

#[test]
fn prepared_goals_follow_the_map_and_the_options() {
    let mut level = drawn(&["....#....", ".........", "....#...."]);
    level.add_door("gate", Shape::polygon(square([4, 1])), true);
    let (mut map, goals, start) = (for_radius(&level, 4.0), [centre(4, 0), centre(5, 1), centre(0, 1)], centre(3, 1));
    let mut field = GoalField::new(&map, goals, &RouteOptions::new()).unwrap();
    assert_eq!((field.route(&map, start).unwrap().0, field.direction(&map, start)), (1, Ok([1.0, 0.0])));
    map.set_door_open(map.door("gate").unwrap(), false).unwrap();
    assert_eq!((field.cost(&map, start), field.direction(&map, start)), (Ok(48.0), Ok([-1.0, 0.0])));
    assert_eq!(field.cost(&map, centre(4, 0)), Err(Error::StartOutside));

    assert!(field.set_goals(&map, [[f32::NAN, 0.0]]).is_err());
    assert_eq!(field.cost(&map, start), Ok(48.0));
    field.set_goals(&map, [centre(8, 1)]).unwrap();
    assert_eq!(field.cost(&map, start), Err(Error::Unreachable));
    let mut partly = GoalField::new(&map, [centre(8, 1)], &RouteOptions::new().partial(true)).unwrap();
    assert!(partly.route(&map, start).unwrap().1.is_partial());
    let mut in_range = GoalField::new(&map, [centre(5, 1)], &RouteOptions::new().range(48.0)).unwrap();
    assert!((in_range.cost(&map, centre(0, 1)).unwrap() - 32.0).abs() < 0.1);
}

#[test]
fn an_area_on_rough_ground_ends_where_routes_cost_its_budget() {
    let (mut pathfinder, options) = (Pathfinder::new(), RouteOptions::new());
    for seed in seeds(4) {
        let mut rng = Rng::with_seed(seed);
        let mut tiles = Tiles::random(&mut rng, 48, true);
        tiles.add_links(&mut rng, [0, 60][seed as usize % 2], 4);
        let (map, start) = (for_radius(&tiles.level(), 0.0), tiles.open_tile(&mut rng));
        let triangles = pathfinder.area_within(&map, middle(start), 160.0, &options).unwrap().triangles().to_vec();
        let mut inside = 0;
        for _ in 0..1500 {
            let point = middle(tiles.open_tile_near(&mut rng, start, 10)).map(|at| at + 15.0 * (rng.f32() - 0.5));
            let is_left =
                |a: [f32; 2], b: [f32; 2]| (b[0] - a[0]) * (point[1] - a[1]) >= (b[1] - a[1]) * (point[0] - a[0]);
            let is_in = triangles.iter().any(|&[a, b, c]| is_left(a, b) && is_left(b, c) && is_left(c, a));
            let cost = pathfinder.cost(&map, middle(start), point, &options).unwrap_or(f32::INFINITY);
            assert!(if is_in { cost < 168.0 } else { cost > 152.0 }, "seed {seed}, {point:?} costs {cost}");
            inside += usize::from(is_in);
        }
        assert!(inside > 50, "seed {seed}");
    }
}

#[test]
fn a_route_from_just_inside_a_swamp_steps_straight_out() {
    let mut level = Level::new(512.0, 512.0);
    level.set_tile_size(32.0, 32.0).add_terrain(Shape::rectangle(128.0, 128.0, 256.0, 256.0), Terrain::costing(20.0));
    let map = for_radius(&level, 8.0);
    for along in (140..380).step_by(7).map(|along| along as f32) {
        let (start, goal) = ([along, 130.0], [490.0, 100.0]);
        let straight_out = 40.0 + distance([along.into(), 128.0], wide(goal));
        for cost in [map.route(start, goal), map.route(goal, start)].map(|route| f64::from(route.unwrap().cost())) {
            assert!(cost < 1.03 * straight_out, "from {start:?}: {cost}, not {straight_out}");
        }
    }
}
