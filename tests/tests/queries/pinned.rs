//! Hashes of the answers to every kind of query, so that a change which should move no bit can show that it moved none.
//!
//! A change to the bake or to a search may change these hashes, and nothing else may. The levels are made with
//! `+ - * /` alone, so the hashes are the same on every platform.

use fastrand::Rng;
use std::fmt::Debug;
use waybake::{Coordinates, Error, GridSteps, NavMap, Pathfinder, ProfileId, Route, RouteOptions, internal};
use waybake_baker::{BakeOptions, GridOptions, Level, LevelLink, Obstacles, ProfileOptions, Shape, Terrain, bake};

const SIDE: f64 = 768.0;
const TILE: f64 = 16.0;

fn block(rng: &mut Rng, most_tiles: u8) -> Shape {
    let [x, y, width, height] =
        [1..47, 1..47, 1..most_tiles, 1..most_tiles].map(|tiles| TILE * f64::from(rng.u8(tiles)));
    Shape::rectangle(x, y, width, height)
}

fn triangle(rng: &mut Rng, size: f64) -> [[f64; 2]; 3] {
    let corner = [(); 2].map(|()| TILE + rng.f64() * SIDE);
    [(); 3].map(|()| corner.map(|value| value + rng.f64() * size))
}

/// Walls keep off the top row and the left column, where the links end. Odd seeds have links and other coordinates.
fn blob(seed: u64) -> Vec<u8> {
    let (mut rng, mut level) = (Rng::with_seed(seed), Level::new(SIDE, SIDE));
    level.set_tile_size(TILE, TILE);
    for _ in 0..60 {
        level.add_wall(block(&mut rng, 6)).add_wall(Shape::polygon(triangle(&mut rng, 50.0)));
    }
    for index in 0..8 {
        level.add_door(index.to_string(), block(&mut rng, 5), index % 3 != 0);
        level.add_terrain(block(&mut rng, 12), Terrain::costing(3.0).named("swamp"));
        level.add_terrain(Shape::polygon(triangle(&mut rng, 200.0)), Terrain::costing(0.6).named("road"));
    }
    level.add_terrain(block(&mut rng, 12), Terrain::blocked().named("water"));
    level.add_slow_ground(block(&mut rng, 20), 0.5).add_zone("cover", block(&mut rng, 20));
    let mut options = BakeOptions::for_radius(0.0)
        .profile(ProfileOptions::new("walker", 5.0))
        .profile(ProfileOptions::new("flat point", 0.0).cost("swamp", 1.0).cost("road", 1.0))
        .profile(ProfileOptions::new("flat", 6.5).cost("swamp", 1.0).cost("road", 1.0).cost("water", 1.0))
        .grid(GridOptions::new());
    if seed % 2 == 1 {
        for index in 0..5 {
            let [x, y] = [(); 2].map(|()| 8.0 + rng.f64() * (SIDE - 16.0));
            level.add_link(LevelLink::new(index.to_string(), [x, 8.0], [8.0, y]).cost(30.0).one_way(index < 2));
        }
        options = options.coordinates(Coordinates::default().with_origin([0.0, SIDE]).with_scale(0.75).with_y_up(true));
    }
    bake(&level, &options).unwrap().to_bytes()
}

/// The map as it was baked, after doors, links and obstacles have changed, and after some obstacles have gone again.
fn versions(seed: u64) -> [NavMap; 3] {
    let (mut rng, baked) = (Rng::with_seed(seed), NavMap::from_bytes(&blob(seed)).unwrap());
    let mut changed = baked.clone();
    for door in baked.doors().iter().step_by(2) {
        changed.set_door_open(door.id(), !baked.is_door_open(door.id())).unwrap();
    }
    baked.links().iter().step_by(3).for_each(|link| changed.set_link_open(link.id(), false).unwrap());
    let mut place = |_| {
        let corners = triangle(&mut rng, 140.0).map(|corner| baked.coordinates().to_game(corner));
        changed.place_obstacle(corners).unwrap()
    };
    let obstacles: Vec<_> = (0..10).map(&mut place).collect();
    let mut cleared = changed.clone();
    obstacles.into_iter().step_by(2).for_each(|obstacle| cleared.remove_obstacle(obstacle).unwrap());
    [baked, changed, cleared]
}

/// One question's circumstances, and the hash that its answers go into.
struct Case<'a> {
    map: &'a NavMap,
    /// Another version of the same map.
    other: &'a NavMap,
    profile: ProfileId,
    rng: &'a mut Rng,
    pathfinder: &'a mut Pathfinder,
    hasher: &'a mut crc32fast::Hasher,
}

impl Case<'_> {
    fn point(&mut self) -> [f32; 2] {
        self.map.coordinates().to_game([(); 2].map(|()| self.rng.f64() * (SIDE + 20.0) - 10.0))
    }

    fn walkable(&mut self) -> [f32; 2] {
        let point = self.point();
        self.map.nearest_walkable(self.profile, point).unwrap()
    }

    /// Any mix of snapping, a partial route and a range.
    fn options(&mut self) -> RouteOptions {
        let range = [0.0, 0.0, 20.0, 90.0][self.rng.u8(0..4) as usize];
        RouteOptions::new().profile(self.profile).snap(self.rng.bool()).partial(self.rng.bool()).range(range)
    }

    fn grid_options(&mut self) -> RouteOptions {
        let steps = if self.rng.bool() { GridSteps::Four } else { GridSteps::Eight };
        self.options().grid(steps).weight(if self.rng.u8(0..4) == 0 { 1.3 } else { 1.0 })
    }

    /// `Debug` prints as many digits as tell a float from its neighbours.
    fn record(&mut self, answer: impl Debug) {
        self.hasher.update(format!("{answer:?}").as_bytes());
    }

    fn record_route(&mut self, route: Result<Route, Error>) {
        let Ok(route) = &route else { return self.record(route.err()) };
        let links: Vec<_> = route.links().iter().map(|taken| (taken.link().index(), taken.point())).collect();
        self.record((route.points(), route.length(), route.cost(), route.is_partial(), route.doors(), links));
        self.record((route.waypoints(), route.profile(), self.other.blocks(route)));
    }
}

fn route(case: &mut Case<'_>, options: RouteOptions) {
    let (start, goal) = (if case.rng.bool() { case.point() } else { case.walkable() }, case.point());
    let route = case.pathfinder.route_with(case.map, start, goal, &options).cloned();
    case.record_route(route);
    let cost = case.pathfinder.cost(case.map, start, goal, &options);
    let is_reachable = case.pathfinder.is_reachable(case.map, start, goal, &options);
    case.record((cost, is_reachable));
}

fn goals(case: &mut Case<'_>, options: RouteOptions) {
    let (start, goals) = (case.walkable(), [(); 6].map(|()| case.point()));
    let nearest = case.pathfinder.route_to_nearest(case.map, start, goals, &options);
    let nearest = nearest.map(|(index, route)| (index, route.clone()));
    case.record(nearest.as_ref().map(|nearest| nearest.0));
    case.record_route(nearest.map(|nearest| nearest.1));
    let waypoints = [(); 4].map(|()| case.walkable());
    let through = case.pathfinder.route_through(case.map, waypoints, &options).cloned();
    case.record_route(through);
}

fn area(case: &mut Case<'_>, options: RouteOptions) {
    let (start, budget) = (case.walkable(), 20.0 + 90.0 * case.rng.f32());
    let area = case.pathfinder.area_within(case.map, start, budget, &options).cloned();
    case.record(area.as_ref().map(|area| (area.triangles(), area.cells())));
}

fn random_points(case: &mut Case<'_>, options: RouteOptions) {
    let start = case.walkable();
    for (distance, seed) in [(60.0, 1), (60.0, 2), (f32::INFINITY, 3)] {
        let point = case.pathfinder.random_point(case.map, start, distance, seed, &options);
        case.record(point);
    }
}

fn points(case: &mut Case<'_>) {
    let (map, profile, point) = (case.map, case.profile, case.point());
    let ground = map.ground_at(profile, point).unwrap();
    case.record((map.is_walkable(profile, point), map.nearest_walkable(profile, point)));
    case.record((ground.terrain(), ground.cost(), ground.speed(), ground.zones()));
}

fn rays(case: &mut Case<'_>) {
    let (start, goal) = (case.walkable(), case.point());
    let hit = case.map.raycast(case.profile, start, goal).unwrap();
    case.record(hit.map(|hit| (hit.position(), hit.point(), hit.normal(), hit.distance(), hit.door(), hit.obstacle())));
    case.record(case.map.slide(case.profile, start, goal));
}

fn shaping(case: &mut Case<'_>, options: RouteOptions) {
    let (map, waypoints) = (case.map, [(); 3].map(|()| case.walkable()));
    let Ok(route) = case.pathfinder.route_through(map, waypoints, &options.snap(true)).cloned() else { return };
    case.record_route(route.with_margin(map, 9.0));
    case.record_route(route.rounded(map, 14.0));
    case.record_route(route.splined(map, 12.0));
    case.record_route(route.thinned(map));
    case.record_route(route.thinned_by_angle(map, 0.8));
    case.record((route.point_at(70.0), route.samples(40.0).unwrap().collect::<Vec<_>>()));
}

fn separation(case: &mut Case<'_>) {
    let corners = triangle(case.rng, 500.0).map(|corner| case.map.coordinates().to_game(corner));
    let (start, goal) = (case.walkable(), case.walkable());
    case.record(case.map.would_separate(corners, case.profile, start, goal));
}

fn inspection(case: &mut Case<'_>) {
    let (map, profile) = (case.map, case.profile);
    for triangle in internal::inspect::mesh(map, profile) {
        case.record((triangle.corners, triangle.edges, triangle.cluster, triangle.island, triangle.cost));
    }
    for triangle in internal::inspect::ground(map, profile) {
        case.record((triangle.corners, triangle.ground.cost()));
    }
    let stats = internal::inspect::stats(map, profile);
    case.record((stats.triangles, stats.clusters, stats.islands, internal::inspect::open_ground(map, profile)));
    case.record(internal::inspect::grid_cells(map, profile, false).unwrap().barriers().collect::<Vec<_>>());
    let (start, goal, options) = (case.walkable(), case.walkable(), case.grid_options());
    case.pathfinder.route_with(map, start, goal, &options).ok();
    let cells = case.pathfinder.searched_cells(map);
    let cells: Vec<_> = cells.map(|at| (at.position(), at.cost(), at.estimate(), at.is_expanded())).collect();
    case.record(cells);
}

/// A kind of query: its name, how often it is asked of each version and profile, and its hash.
type Pin = (&'static str, usize, fn(&mut Case<'_>), u32);

macro_rules! with {
    ($options:ident, $ask:ident) => {
        |case| {
            let options = case.$options();
            $ask(case, options)
        }
    };
}

const PINS: [Pin; 14] = [
    ("routes", 40, with!(options, route), 1_393_367_339),
    ("grid routes", 15, with!(grid_options, route), 1_479_429_966),
    ("goals", 5, with!(options, goals), 2_501_014_676),
    ("grid goals", 3, with!(grid_options, goals), 997_063_144),
    ("areas", 1, with!(options, area), 3_100_565_854),
    ("grid areas", 2, with!(grid_options, area), 2_529_863_220),
    ("random points", 3, with!(options, random_points), 1_302_620_422),
    ("random cells", 3, with!(grid_options, random_points), 3_464_544_292),
    ("shaping", 2, with!(options, shaping), 458_469_311),
    ("grid shaping", 1, with!(grid_options, shaping), 3_775_907_352),
    ("points", 40, points, 3_881_268_282),
    ("rays and slides", 20, rays, 4_278_843_323),
    ("separation", 1, separation, 309_350_658),
    ("inspection", 1, inspection, 1_948_844_961),
];

#[test]
fn every_kind_of_query_gives_the_same_bits() {
    let maps = [0, 1].map(versions);
    let mut moved = Vec::new();
    for (name, count, ask, pinned) in PINS {
        let (rng, pathfinder, mut hasher) = (&mut Rng::with_seed(7), &mut Pathfinder::new(), crc32fast::Hasher::new());
        for versions in &maps {
            for (map, other) in versions.iter().zip(versions.iter().cycle().skip(1)) {
                for profile in map.profiles().iter().map(|profile| profile.id()) {
                    let mut case = Case { map, other, profile, rng, pathfinder, hasher: &mut hasher };
                    (0..count).for_each(|_| ask(&mut case));
                }
            }
        }
        let hash = hasher.finalize();
        if hash != pinned {
            moved.push(format!("{name}: {hash}"));
        }
    }
    assert!(moved.is_empty(), "these have moved:\n{}", moved.join("\n"));
}

#[test]
fn a_blob_with_every_section_has_the_same_bytes() {
    assert_eq!([0, 1].map(|seed| crc32fast::hash(&blob(seed))), [41_469_210, 2_214_052_566]);
}
