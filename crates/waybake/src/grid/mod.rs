//! A grid of cells, and exact searches over it. It knows nothing of the map that it is part of.
//!
//! [`Cells`] are what walls and terrain leave of each cell, and a [`Grid`] is the graph that follows from them. All that
//! a grid holds is a function of its cells, whatever edits led to them, and so are its routes.
//!
//! There are three searches, over one frontier. Plain A* serves any grid and any rules, and sees every cell. Jump points
//! skip ground of even cost, and need no tables. Where costs change from cell to cell, and on hexagons, tables lead across
//! whole blocks.

mod blocks;
mod by_blocks;
mod by_jumps;
mod cells;
mod direction;
mod frame;
mod frontier;
mod graph;
mod heuristic;
mod reach;
mod search;
mod stops;
mod table;
mod tactics;
mod tiling;
mod window;

pub use cells::Cells;
pub use direction::Directions;
pub use frame::GridFrame;
pub use graph::{Grid, Hop};
pub use heuristic::Heuristic;
pub use reach::GridReach;
pub use search::{GridSearch, Move};
pub use tactics::Occupant;
pub use tiling::Tiling;

/// The steps that a [grid route](crate::RouteOptions::grid) may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GridSteps {
    /// Across the sides of a square or a diamond.
    Four,
    /// Across its corners as well, where that cuts no wall's corner.
    Eight,
    /// Across the sides of a hexagon.
    Six,
}

impl GridSteps {
    pub(crate) fn directions(self) -> Directions {
        match self {
            GridSteps::Four => Directions::STRAIGHT,
            GridSteps::Eight => Directions::ALL,
            GridSteps::Six => Directions::HEXAGONAL,
        }
    }
}
