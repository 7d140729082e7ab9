//! Jump points and tables against plain A*, on grids of many blocks, and edits against a grid that is unpacked afresh.

use crate::world::{Xy, distance, walked};
use fastrand::Rng;
use waybake::{DoorId, GridSteps, NavMap, Pathfinder, Route, RouteOptions};
use waybake_baker::{BakeOptions, GridOptions, Level, LevelLink, Obstacles, Shape, Terrain, bake};

const DOORS: usize = 6;

struct Field {
    blob: Vec<u8>,
    cell: [f32; 2],
    size: Xy,
    rng: Rng,
}

impl Field {
    /// Ground is even, has one patch, or is rough all over. Walls are whole cells, thin fences and poles.
    fn random(seed: u64) -> Field {
        let mut rng = Rng::with_seed(seed);
        let cell = if seed % 5 == 4 { [16.0, 10.0] } else { [16.0, 16.0] };
        let counts = [0; 2].map(|_| rng.choice([1, 17, 33, 48, 49, 50, 70, 90]).unwrap());
        let size = [0, 1].map(|axis| f64::from(counts[axis]) * cell[axis]);
        let mut level = Level::new(size[0], size[1]);
        let mut cells = |most: u32| {
            let [x, y] = [0, 1].map(|axis| f64::from(rng.u32(..counts[axis])) * cell[axis]);
            Shape::rectangle(x, y, f64::from(rng.u32(1..=most)) * cell[0], f64::from(rng.u32(1..=most)) * cell[1])
        };
        let area = counts[0] * counts[1];
        for index in 0..area / [12, 40, 400, 25][seed as usize % 4] {
            level.add_wall(cells(if index % 8 == 0 { 5 } else { 1 }));
        }
        for index in 0..[0, 1, area / 20][seed as usize % 3] {
            level.add_terrain(cells(7), Terrain::costing([0.6, 1.5, 4.0][index as usize % 3]));
        }
        for index in 0..DOORS {
            level.add_door(format!("door {index}"), cells(6), true);
        }
        for index in 0..area / 100 {
            let [x, y] = size.map(|side| side * rng.f64());
            let [width, height] = [[1.0, 1.0], [1.0, 70.0], [70.0, 1.0]][index as usize % 3];
            level.add_wall(Shape::rectangle(x, y, width, height));
        }
        let options = BakeOptions::for_radius(3.0).grid(GridOptions::new().cell(cell[0], cell[1]));
        let unlinked = bake(&level, &options).unwrap().into_map();
        for index in 0..seed % 7 {
            let ends = [(); 2].map(|()| size.map(|side| side * rng.f64()));
            if ends.iter().all(|end| unlinked.is_walkable(Default::default(), end.map(|at| at as f32)).unwrap()) {
                let link = LevelLink::new(format!("link {index}"), ends[0], ends[1]);
                level.add_link(link.cost(300.0 * rng.f64()).one_way(rng.bool()));
            }
        }
        let blob = bake(&level, &options).unwrap().to_bytes();
        Field { blob, cell: cell.map(|side| side as f32), size: size.map(|side| side as f32), rng }
    }

    fn anywhere(&mut self) -> Xy {
        self.size.map(|side| side * self.rng.f32())
    }

    fn options(&mut self) -> RouteOptions {
        let steps = if self.rng.bool() { GridSteps::Four } else { GridSteps::Eight };
        RouteOptions::new().grid(steps).snap(self.rng.bool()).partial(self.rng.bool())
    }

    /// What a route's steps and links add up to. Each step must be one that plain A* takes too.
    fn price(&self, map: &NavMap, route: &Route, options: &RouteOptions) -> f32 {
        let mut plain = Pathfinder::new();
        let cost = |at: Xy| map.ground_at(Default::default(), at).unwrap().cost();
        let steps = walked(route).map(|[from, to]| {
            assert!((0..2).all(|axis| (from[axis] - to[axis]).abs() <= self.cell[axis]));
            let price = distance(from, to) * f32::midpoint(cost(from), cost(to));
            assert!(plain.cost(map, from, to, &options.cell_by_cell(true)).unwrap() <= price + 1e-3);
            price
        });
        steps.sum::<f32>() + route.links().iter().map(|taken| map.links()[taken.link().index()].cost()).sum::<f32>()
    }
}

#[test]
fn the_fast_searches_cost_what_plain_a_star_does() {
    let mut pathfinder = Pathfinder::new();
    let mut found = 0;
    for seed in 0..60 {
        let mut field = Field::random(seed);
        let map = NavMap::from_bytes(&field.blob).unwrap();
        for query in 0..60 {
            let (start, goal) = (field.anywhere(), field.anywhere());
            let options = field.options().range([0.0, 0.0, 16.0, 100.0][query % 4]);
            let weight = if query % 5 == 0 { 1.3 } else { 1.0 };
            let case = format!("seed {seed}, {start:?} to {goal:?} with {options:?} and a weight of {weight}");
            let least = pathfinder.cost(&map, start, goal, &options.cell_by_cell(true));
            let route = pathfinder.route_with(&map, start, goal, &options.weight(weight));
            assert_eq!(route.as_ref().err(), least.as_ref().err(), "{case}");
            let (Ok(route), Ok(least)) = (route, least) else { continue };
            assert!((least - 1e-3..=least * weight + 1e-3).contains(&route.cost()), "{case}: {least}, {route:?}");
            assert!((field.price(&map, route, &options) - route.cost()).abs() < 0.05, "{case}");
            found += 1;
        }
    }
    assert!(found > 2000, "{found}");
}

#[test]
fn a_grid_that_is_kept_over_edits_gives_the_routes_of_one_that_is_unpacked_after_them() {
    let mut pathfinder = Pathfinder::new();
    for seed in 0..24 {
        let mut field = Field::random(seed);
        let [mut used, mut unused] = [(); 2].map(|()| NavMap::from_bytes(&field.blob).unwrap());
        used.prepare_grid(&field.options()).unwrap();
        let mut obstacles = Vec::new();
        for edit in 0..16 {
            let [x, y] = match used.links().first() {
                Some(link) if edit % 8 == 1 => link.start().map(|at| at - 6.0),
                _ => field.anywhere(),
            };
            let side = 3.0 + 40.0 * field.rng.f32();
            let door = used.doors()[field.rng.usize(..DOORS)].id();
            let removed = if edit % 4 == 3 { obstacles.pop() } else { None };
            for map in [&mut used, &mut unused] {
                if let Some(obstacle) = removed {
                    map.remove_obstacle(obstacle).unwrap();
                } else if edit % 4 == 0 {
                    map.set_door_open(door, !map.is_door_open(door)).unwrap();
                } else {
                    obstacles.push(map.place_obstacle([[x, y], [x + side, y], [x, y + side]]).unwrap());
                }
            }
            obstacles.dedup();
            let fresh = with_own_state(unused.clone(), door);
            for _ in 0..8 {
                let (start, goal, options) = ([x, y], field.anywhere(), field.options());
                let mut points = |map: &NavMap| {
                    pathfinder.route_with(map, start, goal, &options).map(|route| route.points().to_vec())
                };
                assert_eq!(points(&used), points(&fresh), "seed {seed}, edit {edit}");
            }
        }
    }
}

/// A clone shares its grid with the original until it is edited.
fn with_own_state(mut map: NavMap, door: DoorId) -> NavMap {
    for _ in 0..2 {
        map.set_door_open(door, !map.is_door_open(door)).unwrap();
    }
    map
}

#[test]
fn costs_of_every_size_give_a_route_by_tables() {
    let mut level = Level::new(640.0, 640.0);
    for (class, cost) in [(0, 0.001), (1, 1_000_000.0)] {
        let cells = Shape::cells(40, 40, 16.0, |x, y| (x / 3 + y / 5) % 3 == class);
        level.add_terrain(cells, Terrain::costing(cost));
    }
    let map = crate::world::baked(level.set_tile_size(16.0, 16.0), 0.0);
    let (mut pathfinder, mut rng) = (Pathfinder::new(), Rng::with_seed(1));
    for _ in 0..200 {
        let [start, goal] = [(); 2].map(|()| [640.0 * rng.f32(), 640.0 * rng.f32()]);
        let options = RouteOptions::new().grid(GridSteps::Eight);
        let [fast, plain] =
            [false, true].map(|plain| pathfinder.cost(&map, start, goal, &options.cell_by_cell(plain)).unwrap());
        assert!((fast - plain).abs() <= 1e-5 * plain, "{start:?} to {goal:?}: {fast}, {plain}");
    }
}
