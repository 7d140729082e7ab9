//! Rough maps of square tiles, and a slow search over them that knows nothing of meshes.

use crate::{
    exact::cheapest_from,
    levels::{TILE, centre},
    plane::{between, distance, wide},
};
use fastrand::Rng;
use waybake::Route;
use waybake_baker::{Level, LevelLink, Shape, Terrain};

pub type Tile = [u32; 2];
const COSTS: [f64; 4] = [0.8, 1.5, 3.0, 5.0];

pub struct Tiles {
    pub side: u32,
    /// Infinite in a wall.
    costs: Vec<f64>,
    /// Each with its cost, and whether it is one-way.
    links: Vec<([Tile; 2], f64, bool)>,
}

impl Tiles {
    /// Single trees, on plain ground or among patches of 2×2 tiles with their own costs.
    pub fn random(rng: &mut Rng, side: u32, has_terrain: bool) -> Tiles {
        let patches: Vec<f64> = (0..side * side).map(|_| COSTS.get(rng.usize(0..6)).copied().unwrap_or(1.0)).collect();
        let cost = |tile: u32| match rng.u8(0..if has_terrain { 25 } else { 8 }) {
            0 => f64::INFINITY,
            _ if has_terrain => patches[(tile / side / 2 * side + tile % side / 2) as usize],
            _ => 1.0,
        };
        Tiles { side, costs: (0..side * side).map(cost).collect(), links: Vec::new() }
    }

    /// Links between tiles that are at most `reach` apart. Every third is one-way.
    pub fn add_links(&mut self, rng: &mut Rng, count: usize, reach: u32) {
        for index in 0..count {
            let start = self.open_tile(rng);
            let end = std::iter::repeat_with(|| self.open_tile_near(rng, start, reach)).find(|&end| end != start);
            self.links.push(([start, end.unwrap()], [0.1, 1.0, 2.0, 3.0][rng.usize(0..4)] * TILE, index % 3 == 0));
        }
    }

    pub fn level(&self) -> Level {
        let shape = |cost: f64| Shape::cells(self.side, self.side, TILE, |x, y| self.cost([x, y]) == cost);
        let mut level = Level::new(f64::from(self.side) * TILE, f64::from(self.side) * TILE);
        level.set_tile_size(TILE, TILE).add_wall(shape(f64::INFINITY));
        for cost in COSTS.into_iter().filter(|cost| self.costs.contains(cost)) {
            level.add_terrain(shape(cost), Terrain::costing(cost));
        }
        for &(ends, cost, is_one_way) in &self.links {
            let [start, end] = ends.map(|tile| wide(middle(tile)));
            level.add_link(LevelLink::new("", start, end).cost(cost).one_way(is_one_way));
        }
        level
    }

    pub fn cost(&self, [x, y]: Tile) -> f64 {
        if x.max(y) < self.side { self.costs[(y * self.side + x) as usize] } else { f64::INFINITY }
    }

    pub fn block(&mut self, [x, y]: Tile) {
        self.costs[(y * self.side + x) as usize] = f64::INFINITY;
    }

    pub fn open_tile(&self, rng: &mut Rng) -> Tile {
        self.open_tile_near(rng, [0, 0], self.side)
    }

    pub fn open_tile_near(&self, rng: &mut Rng, near: Tile, reach: u32) -> Tile {
        let tiles = std::iter::repeat_with(|| near.map(|at| rng.u32(at.saturating_sub(reach)..=at + reach)));
        tiles.into_iter().find(|&tile| self.cost(tile).is_finite()).unwrap()
    }

    /// The cost from a tile to each other, by way of the corners and the middles of the tiles and their sides. Those are
    /// real ways, so no route should cost much more.
    pub fn costs_from(&self, start: Tile) -> impl Fn(Tile) -> f64 + use<> {
        let width = 2 * self.side + 1;
        let number = move |[x, y]: [u32; 2]| (y * width + x) as usize;
        let of_tile = move |tile: Tile| number(tile.map(|at| 2 * at + 1));
        let mut links = vec![Vec::new(); (width * width) as usize];
        for &([start, end], cost, is_one_way) in &self.links {
            links[of_tile(start)].push((of_tile(end), cost));
            links[of_tile(end)].extend((!is_one_way).then_some((of_tile(start), cost)));
        }
        let ways = |node: usize| {
            let at = [node as u32 % width, node as u32 / width];
            let [columns, rows] = at.map(|at| [at.wrapping_sub(1) / 2, at / 2]);
            let tiles = columns.map(|x| rows.map(|y| [x, y])).concat();
            let mut ways = links[node].clone();
            // Nothing passes between two walls that touch at a corner.
            for &[x, y] in
                tiles.iter().filter(|_| tiles.iter().filter(|&&tile| self.cost(tile).is_infinite()).count() < 2)
            {
                let points = (0..9).map(|index| [2 * x + index % 3, 2 * y + index / 3]);
                let length = |to: [u32; 2]| distance(at.map(f64::from), to.map(f64::from)) * TILE / 2.0;
                if self.cost([x, y]).is_finite() {
                    ways.extend(points.map(|to| (number(to), length(to) * self.cost([x, y]))));
                }
            }
            ways
        };
        let costs = cheapest_from(of_tile(start), links.len(), ways);
        move |tile| costs[of_tile(tile)]
    }

    /// What a route truly costs, by short steps. It is infinite through a wall.
    pub fn cost_of(&self, route: &Route) -> f64 {
        let stretch = |(index, ends): (usize, &[[f32; 2]])| {
            if let Some(taken) = route.links().iter().find(|taken| taken.point() == index) {
                let (link, cost, is_one_way) = self.links[taken.link().index()];
                assert!(ends == link.map(middle) || (!is_one_way && ends == [link[1], link[0]].map(middle)));
                return cost;
            }
            let (from, to) = (wide(ends[0]), wide(ends[1]));
            let steps = (distance(from, to) * 10.0).ceil().max(1.0);
            let cost = |step: u32| self.cheapest_at(between(from, to, (f64::from(step) + 0.5) / steps));
            (0..steps as u32).map(cost).sum::<f64>() * distance(from, to) / steps
        };
        route.points().windows(2).enumerate().map(stretch).sum()
    }

    /// On a border, the cheaper side counts.
    fn cheapest_at(&self, point: [f64; 2]) -> f64 {
        let [columns, rows] = point.map(|at| [at - 0.02, at + 0.02].map(|at| (at / TILE) as u32));
        columns.iter().flat_map(|&x| rows.map(|y| self.cost([x, y]))).fold(f64::INFINITY, f64::min)
    }
}

pub fn middle([x, y]: Tile) -> [f32; 2] {
    centre(x, y)
}
