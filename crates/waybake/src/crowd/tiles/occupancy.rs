//! Who has which tile. It is worked out afresh for each substep in which a mover has to choose.

use super::board::{Board, Step, Tile};
use crate::crowd::agent::activity::{Activity, Rest};
use crate::crowd::agent::body::Mode;
use crate::crowd::{motion::Reservation, scene::Scene, table::Table};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hold {
    /// The mover stands there or steps onto it, or will land there from a link.
    Has,
    Leaves,
    /// It will want the tile next, and those of lower rank keep off.
    Wants,
    /// It rests, and belongs there.
    Home,
}

#[derive(Debug, Default)]
pub struct Occupancy {
    /// Per tile: its last entry.
    last: Table<usize>,
    entries: Vec<Entry>,
}

#[derive(Debug)]
struct Entry {
    mover: usize,
    hold: Hold,
    before: Option<usize>,
}

impl Occupancy {
    pub fn fill(&mut self, scene: &Scene, reservations: &[Reservation]) {
        self.last.clear();
        self.entries.clear();
        let board_of = |mover: usize| Board::of(scene.map, scene.body(mover), scene.agent(mover));
        for &mover in &scene.store.tile_locked {
            let agent = scene.agent(mover);
            let (Some(board), Some(footing)) = (board_of(mover), &agent.footing) else { continue };
            self.add(board.tile_at(footing.to), mover, Hold::Has);
            if footing.is_stepping() {
                self.add(board.tile_at(footing.from), mover, Hold::Leaves);
            }
            if agent.activity.rest().is_some() {
                self.add(board.tile_at(agent.home()), mover, Hold::Home);
            }
        }
        for &Reservation { mover, at, .. } in reservations {
            board_of(mover).into_iter().for_each(|board| self.add(board.tile_at(at), mover, Hold::Has));
        }
    }

    pub fn add(&mut self, tile: Tile, mover: usize, hold: Hold) {
        let before = self.last.insert(tile.0 as u64, self.entries.len());
        self.entries.push(Entry { mover, hold, before });
    }

    /// Notes that a mover which had a tile now leaves it.
    pub fn leave(&mut self, tile: Tile, mover: usize) {
        let is_own = |&entry: &usize| self.entries[entry].mover == mover && self.entries[entry].hold == Hold::Has;
        let own = self.entries_of(tile).find(is_own);
        own.into_iter().for_each(|entry| self.entries[entry].hold = Hold::Leaves);
    }

    fn entries_of(&self, tile: Tile) -> impl Iterator<Item = usize> {
        std::iter::successors(self.last.get(&(tile.0 as u64)).copied(), |&entry| self.entries[entry].before)
    }

    /// The others that have such a hold on a tile, and that a mover cannot share it with.
    pub fn all(&self, scene: &Scene, mover: usize, tile: Tile, hold: Hold) -> impl Iterator<Item = usize> {
        let entries = self.entries_of(tile).map(|entry| &self.entries[entry]).filter(move |entry| entry.hold == hold);
        let others = entries.map(|entry| entry.mover).filter(move |&other| other != mover);
        others.filter(move |&other| scene.body(mover).collides(scene.body(other)))
    }

    pub fn first(&self, scene: &Scene, mover: usize, tile: Tile, hold: Hold) -> Option<usize> {
        self.all(scene, mover, tile, hold).next()
    }

    /// Whether a step is a diagonal that would squeeze past another mover.
    pub fn is_flanked(&self, scene: &Scene, mover: usize, step: &Step) -> bool {
        let is_held = |tile: Tile, hold| self.first(scene, mover, tile, hold).is_some();
        step.beside.iter().flatten().any(|&tile| is_held(tile, Hold::Has) || is_held(tile, Hold::Leaves))
    }

    /// Whoever stands on a tile and will not make room for a mover. A body that is not locked to tiles never does.
    pub fn fixture(&self, scene: &Scene, mover: usize, tile: Tile, board: Board) -> Option<usize> {
        let is_fixture = |&other: &usize| !scene.agent(other).is_stepping() && !makes_room(scene, other, mover);
        let mut found = self.all(scene, mover, tile, Hold::Has).find(is_fixture);
        if found.is_none() && scene.store.tile_locked.len() < scene.store.len() {
            let (body, centre) = (scene.body(mover), board.centre(tile));
            scene.broadphase.near(centre, body.radius, |near| {
                let other = scene.body(near);
                let is_on_it = other.position.distance(centre) < body.radius + other.radius;
                if is_on_it && !other.is_tile_locked && body.collides(other) {
                    found = found.max(Some(near));
                }
            });
        }
        found
    }
}

/// Whether one tile-locked mover lets another send it off its tile.
pub fn makes_room(scene: &Scene, index: usize, other: usize) -> bool {
    let (body, agent) = (scene.body(index), scene.agent(index));
    let stays = agent.settings.immovable() || body.is_rooted || body.mode == Mode::Steered;
    let is_in_range = agent.errand.has_range() && agent.activity.rest() == Some(Rest::Arrived);
    let keeps_place = agent.activity == Activity::AtLink || (is_in_range && scene.store.are_mates(index, other));
    !stays && !keeps_place && body.is_well_disposed_to(scene.body(other))
}
