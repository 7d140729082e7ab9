//! Random levels, and the plainest possible geometry to judge answers by.

use fastrand::Rng;
use waybake::{NavMap, Pathfinder, ProfileId, Route, RouteOptions};
use waybake_baker::{BakeOptions, GridOptions, Level, LevelLink, Obstacles, Shape, Terrain, bake};

pub type Xy = [f32; 2];
type Polygon = Vec<[f64; 2]>;

pub const SIZE: Xy = [320.0, 240.0];
pub const TILE: f32 = 16.0;

pub struct World {
    pub map: NavMap,
    pub profile: ProfileId,
    pub radius: f32,
    pub tolerance: f32,
    pub has_terrain: bool,
    /// The map's own walls, its closed doors and its placed obstacles.
    solids: Vec<Polygon>,
    pub rng: Rng,
}

impl World {
    /// Four radii, with and without terrain and links: sixteen seeds in a row cover every mix.
    pub fn random(seed: u64) -> World {
        let mut rng = Rng::with_seed(seed);
        let (radius, has_terrain, has_links) = ([0.0, 2.5, 8.0, 5.0][seed as usize % 4], seed & 4 != 0, seed & 8 != 0);
        let mut solids: Vec<Polygon> = (0..16).map(|index| block(&mut rng, index % 2 == 0)).collect();
        let mut level = Level::new(SIZE[0].into(), SIZE[1].into());
        level.set_tile_size(TILE.into(), TILE.into());
        for solid in &solids[..11] {
            level.add_wall(Shape::polygon(solid.clone()));
        }
        for (index, door) in solids[11..15].iter().enumerate() {
            level.add_door(format!("door {index}"), Shape::polygon(door.clone()), true);
        }
        for cost in [0.7, 3.0, 3.0, 0.7, 1.5].into_iter().filter(|_| has_terrain) {
            let [x, y, width, height] =
                [0..18, 0..13, 2..8, 2..8].map(|tiles| f64::from(TILE) * f64::from(rng.u8(tiles)));
            level.add_terrain(Shape::rectangle(x, y, width, height), Terrain::costing(cost));
        }
        for index in (0..3).filter(|_| has_links) {
            let ends = [(); 2].map(|()| open_tile(&mut rng, &solids));
            level.add_link(LevelLink::new(format!("link {index}"), ends[0], ends[1]).cost(20.0).one_way(index == 0));
        }
        let tolerance = if seed % 3 == 2 { 2.0 } else { 0.0 };
        let options = BakeOptions::for_radius(radius.into()).grid(GridOptions::new().tolerance(tolerance.into()));
        let mut map = NavMap::from_bytes(&bake(&level, &options).unwrap().to_bytes()).unwrap();
        for name in ["door 2", "door 3"] {
            map.set_door_open(map.door(name).unwrap(), false).unwrap();
        }
        map.place_obstacle(solids[15].iter().map(|&[x, y]| [x as f32, y as f32])).unwrap();
        solids.drain(11..13);
        World { profile: map.profiles()[0].id(), map, radius, tolerance, has_terrain, solids, rng }
    }

    pub fn anywhere(&mut self) -> Xy {
        SIZE.map(|side| side * self.rng.f32())
    }

    pub fn walkable(&mut self) -> Xy {
        loop {
            let point = self.anywhere();
            if self.clearance(point) > self.radius + 0.01 {
                return point;
            }
        }
    }

    pub fn route(&mut self, options: &RouteOptions) -> Route {
        loop {
            let (start, goal) = (self.walkable(), self.walkable());
            if let Ok(route) = Pathfinder::new().route_with(&self.map, start, goal, options) {
                return route.clone();
            }
        }
    }

    /// The distance to the nearest wall, which is negative inside one.
    pub fn clearance(&self, point: Xy) -> f32 {
        clearance(&self.solids, point.map(f64::from)) as f32
    }

    /// The least clearance on a line, looked at every 0.1 px.
    pub fn clearance_along(&self, from: Xy, to: Xy) -> f32 {
        steps(from, to, 0.1).map(|point| self.clearance(point)).fold(f32::INFINITY, f32::min)
    }

    /// The cost of a route, or infinity.
    pub fn cost(&self, start: Xy, goal: Xy) -> f32 {
        self.map.route(start, goal).map_or(f32::INFINITY, |route| route.cost())
    }
}

/// A box of whole tiles, or a thin one at any angle.
fn block(rng: &mut Rng, is_tiled: bool) -> Polygon {
    if is_tiled {
        let [x, y, width, height] = [0..19, 0..14, 1..4, 1..4].map(|tiles| f64::from(TILE) * f64::from(rng.u8(tiles)));
        return vec![[x, y], [x + width, y], [x + width, y + height], [x, y + height]];
    }
    let ([x, y], (sin, cos)) = (SIZE.map(|side| f64::from(side) * rng.f64()), (rng.f64() * 6.3).sin_cos());
    let (long, wide) = (10.0 + 60.0 * rng.f64(), 0.4 + 6.0 * rng.f64());
    let corners = [[-long, -wide], [long, -wide], [long, wide], [-long, wide]];
    corners.map(|[u, v]| [x + u * cos - v * sin, y + u * sin + v * cos]).to_vec()
}

/// The middle of a tile that is well clear of walls.
fn open_tile(rng: &mut Rng, solids: &[Polygon]) -> [f64; 2] {
    loop {
        let point = [0..20, 0..15].map(|tiles| f64::from(TILE) * (f64::from(rng.u8(tiles)) + 0.5));
        if clearance(solids, point) > 9.0 {
            return point;
        }
    }
}

fn clearance(solids: &[Polygon], [x, y]: [f64; 2]) -> f64 {
    let to_solid = |corners: &Polygon| {
        let (mut squared, mut is_inside) = (f64::INFINITY, true);
        for index in 0..corners.len() {
            let ([ax, ay], [bx, by]) = (corners[index], corners[(index + 1) % corners.len()]);
            let ([ux, uy], [vx, vy]) = ([bx - ax, by - ay], [x - ax, y - ay]);
            let share = ((ux * vx + uy * vy) / (ux * ux + uy * uy)).clamp(0.0, 1.0);
            squared = squared.min((vx - share * ux).powi(2) + (vy - share * uy).powi(2));
            is_inside &= ux * vy - uy * vx > 0.0;
        }
        if is_inside { -squared.sqrt() } else { squared.sqrt() }
    };
    let to_edge = x.min(y).min(f64::from(SIZE[0]) - x).min(f64::from(SIZE[1]) - y);
    solids.iter().map(to_solid).fold(to_edge, f64::min)
}

pub fn distance(a: Xy, b: Xy) -> f32 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

pub fn between(from: Xy, to: Xy, share: f32) -> Xy {
    [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share)
}

/// Points on a line, at most `spacing` apart, with both ends.
pub fn steps(from: Xy, to: Xy, spacing: f32) -> impl Iterator<Item = Xy> {
    let count = (distance(from, to) / spacing).ceil().max(1.0) as u32;
    (0..=count).map(move |step| between(from, to, step as f32 / count as f32))
}

/// The stretches of a route that are not links.
pub fn walked(route: &Route) -> impl Iterator<Item = [Xy; 2]> {
    let is_walked = |(index, _): &(usize, _)| route.links().iter().all(|taken| taken.point() != *index);
    route.points().windows(2).enumerate().filter(is_walked).map(|(_, pair)| [pair[0], pair[1]])
}

/// A level of 16 px tiles, in which `#` is a wall and `~` costs 3.
pub fn drawn(rows: &[&str]) -> Level {
    let (columns, lines) = (rows[0].len() as u32, rows.len() as u32);
    let tiles = |sign: u8| Shape::cells(columns, lines, 16.0, |x, y| rows[y as usize].as_bytes()[x as usize] == sign);
    let mut level = Level::new(16.0 * f64::from(columns), 16.0 * f64::from(lines));
    level.set_tile_size(16.0, 16.0).add_wall(tiles(b'#')).add_terrain(tiles(b'~'), Terrain::costing(3.0));
    level
}

pub fn baked(level: &Level, radius: f64) -> NavMap {
    bake(level, &BakeOptions::for_radius(radius).grid(GridOptions::new())).unwrap().into_map()
}
