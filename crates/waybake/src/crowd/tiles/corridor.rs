//! Passing each other where there is room for only one.
//!
//! Pushing a mover along a corridor is in vain if that ends before a side way comes, or if the pusher's goal does. The
//! pusher then backs out to a junction, and draws the other after it (Okumura, "Improving LaCAM for scalable eventually
//! optimal multi-agent pathfinding", 2023).

use super::board::{Board, Tile};
use super::occupancy::{Hold, Occupancy};
use super::wish::way_of;
use crate::crowd::scene::Scene;

/// In tiles: a corridor that is longer than this is taken to lead somewhere.
const LONGEST: usize = 256;

pub struct Corridors<'a> {
    pub scene: &'a Scene<'a>,
    pub occupancy: &'a Occupancy,
    pub board: Board<'a>,
    pub mover: usize,
}

/// The ways on from a tile, for one who has come from another.
enum Onward {
    None,
    Only(Tile),
    Several,
}

impl Corridors<'_> {
    /// The mover for whose sake this one should back away from `next`, and not step onto it.
    pub fn partner(&self, here: Tile, next: Tile) -> Option<usize> {
        if matches!(self.onward(here, next), Onward::Several) {
            return None;
        }
        let holder = |tile: Tile| {
            self.occupancy.first(self.scene, self.mover, tile, Hold::Has).filter(|&other| !self.has_same_goal(other))
        };
        let ahead = holder(next).filter(|&other| {
            let mut own = self.way(self.mover);
            own.next() == Some(next) && self.must_swap([here, next], &mut own, &mut self.way(other))
        });
        // One that comes after it, and has to go deeper in, goes first.
        let follows_it = |&other: &usize| {
            let (mut own, mut theirs) = (self.way(self.mover), self.way(other));
            [theirs.next(), theirs.next(), own.next()] == [here, next, next].map(Some)
                && self.must_swap([here, next], &mut theirs, &mut own)
        };
        let beside = self.board.steps_from(self.board.centre(here)).into_iter().filter(|step| step.to != next);
        let partner = ahead.or_else(|| beside.filter_map(|step| holder(step.to)).find(follows_it));
        partner.filter(|_| self.has_junction_behind(next, here))
    }

    /// Of two such movers, the one in front takes the farther tile.
    fn has_same_goal(&self, other: usize) -> bool {
        let [own, theirs] = [self.mover, other].map(|mover| self.board.tile_at(self.scene.agent(mover).goal));
        own == theirs || self.scene.store.are_one_pack(self.mover, other)
    }

    fn way(&self, mover: usize) -> impl Iterator<Item = Tile> {
        way_of(self.board, self.scene.agent(mover)).map(|(_, tile)| tile)
    }

    /// Whether two on these tiles cannot both get where they want to, unless they swap. The one behind is about to step
    /// onto the second tile, and both ways start after that.
    fn must_swap(
        &self,
        [mut behind, mut ahead]: [Tile; 2],
        way_behind: &mut dyn Iterator<Item = Tile>,
        way_ahead: &mut dyn Iterator<Item = Tile>,
    ) -> bool {
        let mut wanted = way_ahead.next();
        let mut wants_back = wanted == Some(behind);
        for _ in 0..LONGEST {
            let next = match self.onward(behind, ahead) {
                Onward::None => return wants_back,
                Onward::Only(next) => next,
                Onward::Several => return false,
            };
            wants_back |= wanted != Some(next);
            match way_behind.next() {
                Some(tile) if tile == next => (behind, ahead, wanted) = (ahead, next, way_ahead.next()),
                other => return wants_back && other.is_none(),
            }
        }
        false
    }

    fn has_junction_behind(&self, mut from: Tile, mut to: Tile) -> bool {
        for _ in 0..LONGEST {
            match self.onward(from, to) {
                Onward::None => return false,
                Onward::Only(next) => (from, to) = (to, next),
                Onward::Several => return true,
            }
        }
        false
    }

    /// A niche in which a mover rests is no way on, and nor is the tile of one that will not make room.
    fn onward(&self, from: Tile, to: Tile) -> Onward {
        let Corridors { scene, occupancy, board, mover } = *self;
        let is_resting = |other: usize| scene.body(other).is_standing();
        let is_taken_niche = |tile: Tile| {
            occupancy.all(scene, mover, tile, Hold::Has).any(is_resting)
                && board.steps_from(board.centre(tile)).len() == 1
        };
        let tiles = board.steps_from(board.centre(to)).into_iter().map(|step| step.to);
        let mut tiles = tiles.filter(|&tile| {
            tile != from && !is_taken_niche(tile) && occupancy.fixture(scene, mover, tile, board).is_none()
        });
        match (tiles.next(), tiles.next()) {
            (None, _) => Onward::None,
            (Some(only), None) => Onward::Only(only),
            _ => Onward::Several,
        }
    }
}
