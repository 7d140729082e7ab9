//! Grid routes, against a grid that is worked out from the shapes and searched by repeated relaxation.

use crate::world::{TILE, World, Xy, baked, distance, drawn, walked};
use waybake::{Coordinates, Error, GridSteps, NavMap, Pathfinder, RouteOptions};
use waybake_baker::{BakeOptions, GridOptions, Level, Obstacles, ProfileOptions, Shape, Terrain, bake};
use waybake_tests::frame::{find, put_together, take_apart};

const COLUMNS: usize = 20;
const CELLS: usize = COLUMNS * 15;

fn centre(cell: usize) -> Xy {
    [cell % COLUMNS, cell / COLUMNS].map(|index| TILE * (index as f32 + 0.5))
}

fn cell_at([x, y]: Xy) -> usize {
    (y / TILE) as usize * COLUMNS + (x / TILE) as usize
}

fn on_grid(steps: GridSteps) -> RouteOptions {
    RouteOptions::new().grid(steps)
}

struct SlowGrid {
    is_walkable: Vec<bool>,
    /// From, to and cost.
    moves: Vec<(usize, usize, f32)>,
}

impl SlowGrid {
    fn new(world: &World, steps: GridSteps) -> SlowGrid {
        let needed = (world.radius - world.tolerance - 0.03).max(0.004);
        let is_clear = |a: usize, b: usize| world.clearance_along(centre(a), centre(b)) >= needed;
        let cost = |cell: usize| world.map.ground_at(world.profile, centre(cell)).unwrap().cost();
        let mut moves = Vec::new();
        for (a, b) in (0..CELLS).flat_map(|a| (a + 1..CELLS).map(move |b| (a, b))) {
            let length = distance(centre(a), centre(b));
            let corners = [a / COLUMNS * COLUMNS + b % COLUMNS, b / COLUMNS * COLUMNS + a % COLUMNS];
            let cuts_no_corner = || corners.iter().all(|&corner| is_clear(a, corner) && is_clear(corner, b));
            if (length == TILE || (steps == GridSteps::Eight && length < 1.5 * TILE && cuts_no_corner()))
                && is_clear(a, b)
            {
                let price = length * f32::midpoint(cost(a), cost(b));
                moves.extend([(a, b, price), (b, a, price)]);
            }
        }
        for link in world.map.links() {
            moves.push((cell_at(link.start()), cell_at(link.end()), link.cost()));
            moves.extend((!link.is_one_way()).then_some((cell_at(link.end()), cell_at(link.start()), link.cost())));
        }
        SlowGrid { is_walkable: (0..CELLS).map(|cell| is_clear(cell, cell)).collect(), moves }
    }

    fn costs_from(&self, start: usize) -> Vec<f32> {
        let mut costs = vec![f32::INFINITY; CELLS];
        costs[start] = 0.0;
        loop {
            let before = costs.clone();
            self.moves.iter().for_each(|&(from, to, cost)| costs[to] = costs[to].min(costs[from] + cost));
            if before == costs {
                return costs;
            }
        }
    }
}

#[test]
fn grid_queries_agree_with_the_slow_grid() {
    let mut pathfinder = Pathfinder::new();
    for seed in 0..32 {
        let (mut world, steps) = (World::random(seed), if seed < 22 { GridSteps::Eight } else { GridSteps::Four });
        let (slow, options) = (SlowGrid::new(&world, steps), on_grid(steps));
        for _ in 0..3 {
            let start = std::iter::repeat_with(|| world.anywhere()).find(|&at| slow.is_walkable[cell_at(at)]).unwrap();
            let costs = slow.costs_from(cell_at(start));
            for _ in 0..25 {
                let goal = world.anywhere();
                check_routes(&world, &slow, &costs, [start, goal], &options, &mut pathfinder);
            }
            let area = pathfinder.area_within(&world.map, start, 101.0, &options).unwrap();
            assert_eq!(area.cells().len(), costs.iter().filter(|&&cost| cost <= 101.0).count(), "seed {seed}");
            assert!(area.cells().iter().all(|&(at, cost)| (costs[cell_at(at)] - cost).abs() < 0.01));

            let goals = [(); 6].map(|()| world.anywhere());
            let least = goals.iter().map(|&goal| costs[cell_at(goal)]).fold(f32::INFINITY, f32::min);
            let nearest = pathfinder.route_to_nearest(&world.map, start, goals, &options);
            assert!(
                nearest.map_or(least.is_infinite(), |(_, route)| (route.cost() - least).abs() < 0.01),
                "seed {seed}"
            );

            let mut draw = |seed| cell_at(pathfinder.random_point(&world.map, start, 33.0, seed, &options).unwrap());
            let drawn: std::collections::BTreeSet<usize> = (0..200).map(&mut draw).collect();
            let is_near =
                |&cell: &usize| costs[cell].is_finite() && distance(centre(cell), centre(cell_at(start))) <= 33.0;
            assert_eq!(drawn, (0..CELLS).filter(is_near).collect(), "seed {seed}");
        }
    }
}

fn check_routes(
    world: &World,
    slow: &SlowGrid,
    costs: &[f32],
    [start, goal]: [Xy; 2],
    options: &RouteOptions,
    pathfinder: &mut Pathfinder,
) {
    let (map, gap) = (&world.map, |cell: usize| distance(centre(cell), centre(cell_at(goal))));
    let cases = [(0.0, 1.0), (0.0, 1.5), (32.0, 1.0)];
    for ((range, weight), cell_by_cell) in cases.into_iter().flat_map(|case| [(case, false), (case, true)]) {
        let options = options.range(range).weight(weight).cell_by_cell(cell_by_cell);
        let least = (0..CELLS).filter(|&cell| gap(cell) <= range).map(|cell| costs[cell]).fold(f32::INFINITY, f32::min);
        let route = pathfinder.route_with(map, start, goal, &options).cloned();
        let case = format!("{start:?} to {goal:?} with {options:?}: {least}, {route:?}");
        assert_eq!(pathfinder.is_reachable(map, start, goal, &options), Ok(least.is_finite()), "{case}");
        let Ok(route) = route else {
            let cause = if slow.is_walkable[cell_at(goal)] { Error::Unreachable } else { Error::GoalOutside };
            assert_eq!((route, least), (Err(cause), f32::INFINITY), "{case}");
            let partial = pathfinder.route_with(map, start, goal, &options.partial(true)).unwrap();
            let closest = (0..CELLS).filter(|&cell| costs[cell].is_finite()).map(gap).fold(f32::INFINITY, f32::min);
            assert!(
                partial.is_partial() && (gap(cell_at(*partial.points().last().unwrap())) - closest).abs() < 1e-3,
                "{case}"
            );
            continue;
        };
        assert!((least - 0.01..=least * weight + 0.01).contains(&route.cost()), "{case}");
        assert!(route.points()[0] == centre(cell_at(start)) && gap(cell_at(*route.points().last().unwrap())) <= range);
        let price = |[a, b]: [Xy; 2]| {
            let same = slow.moves.iter().filter(|step| [centre(step.0), centre(step.1)] == [a, b]);
            same.map(|step| step.2).fold(if a == b { 0.0 } else { f32::INFINITY }, f32::min)
        };
        let paid = walked(&route).map(price).sum::<f32>() + 20.0 * route.links().len() as f32;
        assert!((paid - route.cost()).abs() < 0.01 || weight > 1.0 && paid < route.cost(), "{case}");
    }
}

#[test]
fn a_thin_wall_blocks_a_step_and_no_diagonal_cuts_its_end() {
    let mut level = drawn(&["..", "..", ".."]);
    level.add_wall(Shape::rectangle(15.5, 0.0, 1.0, 26.0));
    let route =
        Pathfinder::new().route_with(&baked(&level, 0.0), [3.0, 3.0], [30.0, 3.0], &on_grid(GridSteps::Eight)).cloned();
    assert_eq!(
        route.unwrap().points(),
        [[8.0, 8.0], [8.0, 24.0], [8.0, 40.0], [24.0, 40.0], [24.0, 24.0], [24.0, 8.0]]
    );
}

#[test]
fn a_tolerance_lets_a_wide_mover_through_a_lane_of_one_tile() {
    let level = drawn(&["###", "...", "###"]);
    for (radius, tolerance, fits) in [(8.0, 0.0, true), (8.1, 0.0, false), (10.0, 2.0, true), (10.0, 1.8, false)] {
        let options = BakeOptions::for_radius(radius).grid(GridOptions::new().tolerance(tolerance));
        let map = bake(&level, &options).unwrap().into_map();
        let cost = Pathfinder::new().cost(&map, [8.0, 24.0], [40.0, 24.0], &on_grid(GridSteps::Four));
        assert_eq!(cost, if fits { Ok(32.0) } else { Err(Error::StartOutside) }, "{radius}, {tolerance}");
    }
}

#[test]
fn cells_of_any_shape_serve_each_profile_in_the_coordinates_of_the_game() {
    let mut level = Level::with_floors([Shape::rectangle(-40.0, -4.0, 80.0, 4.0)]);
    level.add_terrain(Shape::rectangle(0.0, -4.0, 8.0, 4.0), Terrain::costing(3.0).named("ford"));
    let options = (BakeOptions::for_radius(1.0).profile(ProfileOptions::new("cart", 1.0).block("ford")))
        .coordinates(Coordinates::default().with_scale(0.5).with_y_up(true))
        .grid(GridOptions::new().cell(8.0, 4.0));
    let map = NavMap::from_bytes(&bake(&level, &options).unwrap().to_bytes()).unwrap();
    let (mut pathfinder, options) = (Pathfinder::new(), on_grid(GridSteps::Eight).snap(true));
    let route = pathfinder.route_with(&map, [-1e9, 1.0], [19.0, 1.0], &options).unwrap();
    assert_eq!(
        (map.grid_cell(), route.points()[0], route.length(), route.cost()),
        (Some([4.0, 2.0]), [-18.0, 1.0], 36.0, 44.0)
    );
    let cart = options.profile(map.profile("cart").unwrap());
    assert_eq!(pathfinder.cost(&map, [-19.0, 1.0], [19.0, 1.0], &cart), Err(Error::Unreachable));
}

#[test]
fn doors_and_obstacles_block_a_grid_route_until_they_are_gone() {
    let mut level = drawn(&["....."]);
    level.add_door("gate", Shape::rectangle(31.0, 0.0, 2.0, 16.0), true);
    let mut map = baked(&level, 4.0);
    let route =
        |map: &NavMap| Pathfinder::new().route_with(map, [8.0, 8.0], [72.0, 8.0], &on_grid(GridSteps::Four)).cloned();
    let (before, gate) = (route(&map).unwrap(), map.door("gate").unwrap());
    assert_eq!(before.doors(), [gate]);
    map.set_door_open(gate, false).unwrap();
    assert!(map.blocks(&before) && route(&map) == Err(Error::Unreachable));
    map.set_door_open(gate, true).unwrap();
    let post = map.place_obstacle([[47.0, 7.0], [49.0, 7.0], [48.0, 9.0]]).unwrap();
    assert!(map.blocks(&before) && route(&map) == Err(Error::Unreachable));
    map.remove_obstacle(post).unwrap();
    assert!(!map.blocks(&before) && route(&map).unwrap().points() == before.points());
}

#[test]
fn a_grid_with_valid_checksums_and_wrong_contents_is_refused_or_answers() {
    let options = BakeOptions::for_radius(4.0).grid(GridOptions::new());
    let blob = bake(&drawn(&["..#.", ".~..", "...#"]), &options).unwrap().to_bytes();
    let mut outcomes = [0; 2];
    for bit in 0..8 * find(&mut take_apart(&blob), b"GRID").body.len() {
        let mut sections = take_apart(&blob);
        find(&mut sections, b"GRID").body[bit / 8] ^= 1 << (bit % 8);
        let map = NavMap::from_bytes(&put_together(1, &sections));
        outcomes[usize::from(map.is_ok())] += 1;
        let options = on_grid(GridSteps::Eight).snap(true).partial(true);
        if let Ok(Ok(cost)) = map.map(|map| Pathfinder::new().cost(&map, [8.0, 8.0], [56.0, 8.0], &options)) {
            assert!(cost.is_finite());
        }
    }
    assert!(outcomes[0] > 100 && outcomes[1] > 100, "{outcomes:?}");
}

#[test]
fn a_missing_grid_and_bad_settings_are_errors() {
    let (level, options) = (Level::new(5000.0, 5000.0), on_grid(GridSteps::Four));
    let map = bake(&level, &BakeOptions::new()).unwrap().into_map();
    let cost = |options| Pathfinder::new().cost(&map, [1.0, 1.0], [9.0, 9.0], &options);
    assert_eq!((cost(options), map.grid_cell()), (Err(Error::NoGrid), None));
    assert_eq!(cost(options.weight(2.0)).unwrap_err().to_string(), "the weight must be from 1 to 1.5");
    for (grid, words) in [
        (GridOptions::new().cell(1.0, 1.0), "5000 by 5000 cells"),
        (GridOptions::new().cell(0.0, 8.0), "0 by 8 px"),
        (GridOptions::new().cell(8.0, f64::NAN), "8 by NaN px"),
        (GridOptions::new().tolerance(-1.0), "tolerance is -1"),
    ] {
        let error = bake(&level, &BakeOptions::new().grid(grid)).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}
