//! Off-mesh links: jumps, ladders and teleporters. The mesh's tables know nothing of them.

use crate::{
    base::{LinkId, tolerances::RAMP_COST},
    geometry::Point,
};

/// In pixels: enough to break a tie, and too little to show in a route's cost or to use up a budget.
const RAMP_COST_ON_GRID: f64 = 1.0 / (1 << 24) as f64;

#[derive(Clone, Copy, Debug)]
pub struct OffMeshLink {
    pub ends: [Point; 2],
    /// In pixels.
    pub cost: f64,
    pub is_one_way: bool,
}

/// A map's links, and which of them may be taken.
#[derive(Clone, Copy, Debug)]
pub struct Links<'a> {
    all: &'a [OffMeshLink],
    open: &'a [bool],
}

impl<'a> Links<'a> {
    /// `open` has an entry for each link.
    #[inline]
    pub fn new(all: &'a [OffMeshLink], open: &'a [bool]) -> Links<'a> {
        Links { all, open }
    }

    /// In the order of their ids, open or not.
    #[inline]
    pub fn all(self) -> &'a [OffMeshLink] {
        self.all
    }

    /// A link of another map is not.
    #[inline]
    pub fn is_open(self, link: LinkId) -> bool {
        self.open.get(link.index()) == Some(&true)
    }

    /// In pixels. A link of another map costs nothing.
    #[inline]
    pub fn cost(self, link: LinkId) -> f64 {
        self.all.get(link.index()).map_or(0.0, |link| link.cost)
    }

    /// The same for a search that counts whole steps, to which changing floors on a ramp must add nothing.
    #[inline]
    pub fn cost_on_grid(self, link: LinkId) -> f64 {
        let cost = self.cost(link);
        if cost == RAMP_COST { RAMP_COST_ON_GRID } else { cost }
    }

    /// The links that may be taken.
    pub fn open(self) -> impl Iterator<Item = &'a OffMeshLink> {
        self.all.iter().zip(self.open).filter(|(_, is_open)| **is_open).map(|(link, _)| link)
    }
}
