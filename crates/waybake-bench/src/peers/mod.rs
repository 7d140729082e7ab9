//! The libraries that are measured, behind one trait. Each has its fastest known setting.

#[cfg(detour)]
pub mod detour;
mod grid;
pub mod mesh;
mod ours;
mod polyanya;
pub mod tiles;

pub use self::{ours::Waybake, polyanya::Polyanya};

use crate::{maps::Cells, memory, timing};
use anyhow::Result;

pub trait Router {
    /// Locates both ends, searches and makes the list of points. All of this is timed.
    fn route(&mut self, start: [f32; 2], goal: [f32; 2]) -> bool;

    /// The cost of the route that was last found, in pixels.
    fn last_cost(&self) -> f64;

    /// How many queries of a table it runs.
    fn most_queries(&self) -> usize {
        usize::MAX
    }

    /// The bytes of its map that Rust's allocator did not see.
    fn foreign_bytes(&self) -> usize {
        0
    }
}

/// A router, and what it took to make.
pub struct Contender {
    pub router: Box<dyn Router>,
    /// From cells to a map that answers.
    pub bake_seconds: f64,
    /// Of the map, without the scratch space of a search.
    pub bytes: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Peer {
    Polyanya,
    Detour,
    Grid,
}

impl Peer {
    pub fn name(self) -> &'static str {
        match self {
            Peer::Polyanya => "polyanya",
            Peer::Detour => "Detour",
            Peer::Grid => "grid A*",
        }
    }

    pub fn is_built(self) -> bool {
        self != Peer::Detour || cfg!(detour)
    }

    pub fn contender(self, cells: &Cells, passes: u32) -> Result<Contender> {
        let (_, bake_seconds) = timing::best_of(passes, || self.router(cells))?;
        let (router, heap) = memory::count(|| self.router(cells));
        let router = router?;
        Ok(Contender { bake_seconds, bytes: heap.held + router.foreign_bytes(), router })
    }

    fn router(self, cells: &Cells) -> Result<Box<dyn Router>> {
        Ok(match self {
            Peer::Polyanya => Box::new(Polyanya::fastest(cells)?),
            #[cfg(detour)]
            Peer::Detour => Box::new(detour::Detour::new(cells)?),
            #[cfg(not(detour))]
            Peer::Detour => anyhow::bail!("this build has no Detour"),
            Peer::Grid => Box::new(grid::GridAStar::new(cells)),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        maps::generate::KINDS,
        timing::{Caches, race},
    };
    use clap::ValueEnum;

    /// A peer that is wired up wrongly could be fast for the wrong reason.
    #[test]
    fn every_peer_finds_every_route_and_none_beats_the_optimum() {
        for mut map in KINDS.iter().map(|kind| kind.map(64)).filter(|map| !map.cells.has_terrain()) {
            Polyanya::fill_in_optima(&map.cells, &mut map.queries).unwrap();
            for peer in Peer::value_variants().iter().filter(|peer| peer.is_built()) {
                let mut router = peer.router(&map.cells).unwrap();
                let run = &race(&mut [&mut *router], &map.queries, 1, Caches::Warm)[0];
                let excess = run.excess(&map.queries);
                assert_eq!(run.failures(&map.queries), 0, "{peer:?} on {}", map.name);
                assert!(excess.iter().all(|&share| share > -1e-4), "{peer:?} on {}", map.name);
                assert!(timing::mean(&excess) < 0.1, "{peer:?} on {}", map.name);
            }
        }
    }
}
