//! Which areas the latest edits have touched, so that what is far from them need not look at the map again.

use crate::{base::mix, geometry::Bounds};
use std::collections::VecDeque;

/// The most areas that are remembered.
pub const MOST_AREAS: usize = 256;
/// An edit that touches more areas than this is remembered by fewer and larger ones.
const MOST_AREAS_OF_EDIT: usize = 64;

/// An area that an edit has touched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dirty {
    /// Outside this box, every profile's mover fits where it did, and the ground is as it was.
    pub bounds: Bounds,
    /// Whether a way may have opened or become cheaper. Otherwise ways have only been shut.
    pub may_open: bool,
}

impl Dirty {
    fn union(self, other: Dirty) -> Dirty {
        Dirty { bounds: self.bounds.union(other.bounds), may_open: self.may_open || other.may_open }
    }
}

#[derive(Clone, Debug)]
pub struct History {
    /// A hash of the blob and of every edit since.
    pub revision: u64,
    /// From the oldest on, each with the revision before its edit.
    pub areas: VecDeque<(u64, Dirty)>,
}

impl History {
    /// That of a map which has just been loaded. `fingerprint` differs between blobs.
    pub fn new(fingerprint: u64) -> History {
        History { revision: fingerprint, areas: VecDeque::new() }
    }

    /// Notes an edit: the numbers that describe it, and the areas that it has touched, of which there is at least one.
    pub fn record(&mut self, edit: impl IntoIterator<Item = u64>, areas: &[Dirty]) {
        let runs = areas.chunks(areas.len().div_ceil(MOST_AREAS_OF_EDIT).max(1));
        let merged = runs.filter_map(|run| run.iter().copied().reduce(Dirty::union));
        self.areas.extend(merged.map(|area| (self.revision, area)));
        while self.areas.len() > MOST_AREAS {
            let oldest = self.areas[0].0;
            while self.areas.front().is_some_and(|area| area.0 == oldest) {
                self.areas.pop_front();
            }
        }
        self.revision = edit.into_iter().fold(self.revision, mix);
    }

    /// The areas touched since a revision. `None` if that is too long ago, or was never this map's.
    pub fn since(&self, revision: u64) -> Option<impl Iterator<Item = Dirty> + Clone> {
        let mut first = self.areas.len();
        if revision != self.revision {
            // Nearly all who ask have looked lately, so the search runs from the newest back.
            first = self.areas.iter().rposition(|area| area.0 == revision)?;
            first -= self.areas.range(..first).rev().take_while(|area| area.0 == revision).count();
        }
        Some(self.areas.range(first..).map(|area| area.1))
    }
}
