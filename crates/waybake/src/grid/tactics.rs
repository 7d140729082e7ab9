//! The rules of a tactics game, which hold for one search: cells that units stand on, and how a step is paid for.

use super::{Grid, direction::Direction};
use crate::base::sort::sort_by;

/// What stands on a cell. Where both kinds do, the first counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Occupant {
    Blocking,
    /// A way may pass the cell, but not end on it.
    Passable,
}

#[derive(Clone, Debug, Default)]
pub struct Tactics {
    /// Whether a step pays for its whole length in the cell that it enters, and not for half of it in each.
    pub pays_on_entering: bool,
    /// In ascending order.
    occupied: Vec<(usize, Occupant)>,
}

impl Tactics {
    pub fn set_occupied(&mut self, cells: impl Iterator<Item = (usize, Occupant)>) {
        self.occupied.clear();
        self.occupied.extend(cells);
        sort_by(&mut self.occupied, Ord::cmp);
    }

    pub fn has_occupants(&self) -> bool {
        !self.occupied.is_empty()
    }

    /// Whether there is a rule that jump points and tables do not know.
    #[inline]
    pub(super) fn has_rules(&self) -> bool {
        self.pays_on_entering || self.has_occupants()
    }

    fn occupant(&self, cell: usize) -> Option<Occupant> {
        let first = self.occupied.get(self.occupied.partition_point(|other| other.0 < cell))?;
        (first.0 == cell).then_some(first.1)
    }

    pub(super) fn may_enter(&self, cell: usize) -> bool {
        self.occupant(cell) != Some(Occupant::Blocking)
    }

    pub fn may_stop(&self, cell: usize) -> bool {
        self.occupant(cell).is_none()
    }

    #[inline]
    pub(super) fn step_cost(&self, grid: &Grid, cell: usize, direction: Direction) -> f64 {
        let next = grid.next(cell, direction);
        grid.lengths[direction.index()] * grid.rate(if self.pays_on_entering { next } else { cell }, next)
    }
}
