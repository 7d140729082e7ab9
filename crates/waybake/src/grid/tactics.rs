//! The rules that hold for one search: cells that units stand on, cells that cost extra, and how a step is paid for.

use super::{Grid, GridFrame, direction::Direction};
use crate::{base::sort::sort_by, geometry::Surcharges};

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
    /// In ascending order: the cells at which the extra cost changes, each with what it is from there on.
    surcharges: Vec<(usize, f64)>,
}

impl Tactics {
    pub fn set_occupied(&mut self, cells: impl Iterator<Item = (usize, Occupant)>) {
        self.occupied.clear();
        self.occupied.extend(cells);
        sort_by(&mut self.occupied, Ord::cmp);
    }

    /// A cell costs extra if its centre is in such an area.
    pub fn set_surcharges(&mut self, frame: &GridFrame, areas: Surcharges<'_>) {
        self.surcharges.clear();
        for area in areas.iter() {
            let (rate, rings) = (f64::from(area.rate), &mut [&area.outline[..]].into_iter());
            frame.fill(rings as &mut dyn Iterator<Item = _>, |run| {
                self.surcharges.extend([(run.start, rate), (run.end, -rate)])
            });
        }
        sort_by(&mut self.surcharges, |a, b| (a.0, a.1.to_bits()).cmp(&(b.0, b.1.to_bits())));
        let mut sum = 0.0;
        for (_, change) in &mut self.surcharges {
            sum += *change;
            *change = sum.max(0.0);
        }
    }

    pub fn has_surcharges(&self) -> bool {
        cfg!(feature = "full") && !self.surcharges.is_empty()
    }

    fn surcharge(&self, cell: usize) -> f64 {
        let changes = &self.surcharges[..self.surcharges.partition_point(|change| change.0 <= cell)];
        changes.last().map_or(0.0, |change| change.1)
    }

    pub fn has_occupants(&self) -> bool {
        cfg!(feature = "full") && !self.occupied.is_empty()
    }

    /// Whether there is a rule that jump points and tables do not know.
    #[inline]
    pub(super) fn has_rules(&self) -> bool {
        (cfg!(feature = "full") && self.pays_on_entering) || self.has_occupants() || self.has_surcharges()
    }

    fn occupant(&self, cell: usize) -> Option<Occupant> {
        if !cfg!(feature = "full") {
            return None;
        }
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
        let first = if self.pays_on_entering { next } else { cell };
        let extra = if self.has_surcharges() { 0.5 * (self.surcharge(first) + self.surcharge(next)) } else { 0.0 };
        grid.lengths[direction.index()] * (grid.rate(first, next) + extra)
    }
}
