//! Routes over ground of several costs. The tables give a way from node to node, which is then polished.

use super::{
    exits::{Exit, Exits},
    polish::{Effort, Stop, follow_lines, polish},
    stops::StopWriter,
    tables::Guide,
    tariff::Tariff,
    unpack::Hop,
};
use crate::{
    geometry::Point,
    navmesh::{
        Location, NavMesh,
        minplus::{FAR, is_way},
    },
};

/// Sampling errs by a fixed cost, which can hide the best of two ways on a short route. So ends this near, in cells,
/// also try some plain guesses.
const NEAR: f32 = 32.0;
/// The polishing between such ends, and between others.
const NEAR_EFFORT: Effort = Effort { rounds: 6, halvings: 2 };
const FAR_EFFORT: Effort = Effort { rounds: 2, halvings: 0 };
/// The guesses: the straight line, and a bend to each side. Each is a point, in shares of the way along and beside.
const DETOURS: [[f64; 2]; 5] = [[1.0, 0.0], [0.3, 0.25], [0.3, -0.25], [0.7, 0.25], [0.7, -0.25]];
/// A guess is polished if it costs less than this factor of the best way so far.
const PROMISING: f32 = 1.3;
/// Stepping straight out of dear ground is tried if it could save this share of the cost.
const WORTH_AN_EXIT: f32 = 0.025;

#[derive(Clone, Debug, Default)]
pub struct TerrainSearch {
    hops: Vec<Hop>,
    writer: StopWriter,
    exits: Exits,
    /// The best way so far with its cost, and a guess that may beat it.
    best: Vec<Stop>,
    cost: f32,
    guess: Vec<Stop>,
    way: Vec<Point>,
}

impl TerrainSearch {
    /// The points of the cheapest walk, and its cost.
    pub fn walk(&mut self, mesh: &NavMesh, mut guide: Guide, from: Location, to: Location) -> Option<(&[Point], f32)> {
        let is_near = from.point.distance(to.point) < NEAR * mesh.cell;
        let effort = if is_near { NEAR_EFFORT } else { FAR_EFFORT };
        self.cost = FAR;
        let rough = self.follow_tables(mesh, &mut guide, [from, to]);
        if rough.is_some() {
            self.polish_guess(mesh, effort);
        }
        if is_near || from.triangle.leaf == to.triangle.leaf {
            self.try_lines(mesh, from, to);
        }
        if let Some(rough) = rough.filter(|_| guide.known.is_empty()) {
            self.try_exits(mesh, &mut guide, [from, to], rough, effort);
        }
        self.way.clear();
        self.way.extend(self.best.iter().map(|stop| stop.location.point));
        is_way(self.cost).then_some((&self.way, self.cost))
    }

    /// Makes the cheapest way through nodes the guess, and returns its cost.
    fn follow_tables(&mut self, mesh: &NavMesh, guide: &mut Guide, ends: [Location; 2]) -> Option<f32> {
        let within = self.within_leaf(mesh, ends);
        let Some(cost) = guide.find(mesh, ends, within.unwrap_or(FAR), &mut self.hops) else { return within };
        self.writer.follow(mesh, ends, guide.seen(), &self.hops, &mut self.guess).map(|()| cost)
    }

    /// The same for the ways that stay in one leaf.
    fn within_leaf(&mut self, mesh: &NavMesh, ends: [Location; 2]) -> Option<f32> {
        (ends[0].triangle.leaf == ends[1].triangle.leaf)
            .then(|| self.writer.within_leaf(mesh, ends, &mut self.guess))?
    }

    /// Makes the guess the best way if it polishes to less.
    fn polish_guess(&mut self, mesh: &NavMesh, effort: Effort) {
        let cost = polish(Tariff::of(mesh), &mut self.guess, effort);
        if cost < self.cost {
            self.cost = cost;
            self.best.clone_from(&self.guess);
        }
    }

    fn try_lines(&mut self, mesh: &NavMesh, from: Location, to: Location) {
        let start = from.point.to_units();
        let along = to.point.to_units() - start;
        for [forwards, sideways] in DETOURS {
            if self.cost <= from.point.distance(to.point) * mesh.least_cost() {
                break;
            }
            let bend = Point::rounded(start + along * forwards + along.left() * sideways);
            let rough = follow_lines(mesh, from, [bend, to.point], &mut self.guess);
            if rough.is_some_and(|rough| rough < PROMISING * self.cost) {
                self.polish_guess(mesh, NEAR_EFFORT);
            }
        }
    }

    /// Tries ways that step straight out of dear ground at either end. `rough` is what the way through nodes costs.
    fn try_exits(&mut self, mesh: &NavMesh, guide: &mut Guide, ends: [Location; 2], mut rough: f32, effort: Effort) {
        let mut chosen: [Option<Exit>; 2] = [None; 2];
        let inner = |exits: [Option<Exit>; 2]| [0, 1].map(|end| exits[end].map_or(ends[end], |exit| exit.location));
        let mut exits = std::mem::take(&mut self.exits);
        for end in 0..2 {
            for &exit in exits.find(mesh, ends[end], WORTH_AN_EXIT * self.cost) {
                let mut tried = chosen;
                tried[end] = Some(exit);
                let steps: f32 = tried.iter().flatten().map(|exit| exit.cost).sum();
                let within = self.within_leaf(mesh, inner(tried)).unwrap_or(FAR);
                let between = guide.tables.cost(mesh, inner(tried), within.min(rough - steps)).unwrap_or(within);
                if steps + between < rough {
                    (rough, chosen) = (steps + between, tried);
                }
            }
        }
        self.exits = exits;
        if chosen.iter().any(Option::is_some) && self.follow_tables(mesh, guide, inner(chosen)).is_some() {
            if let Some(exit) = chosen[0] {
                self.guess[0].leg = exit.cost;
                self.guess.insert(0, Stop::new(ends[0], 0.0));
            }
            self.guess.extend(chosen[1].map(|exit| Stop::new(ends[1], exit.cost)));
            self.polish_guess(mesh, effort);
        }
    }
}
