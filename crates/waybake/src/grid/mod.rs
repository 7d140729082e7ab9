//! A grid of cells, and A* over it. It knows nothing of the map that it is part of.
//!
//! The baker marks what the map's walls do to the cells. Closed doors and obstacles are marked by the same code, on a
//! copy, when a grid is first used after a change.

mod cells;
mod frame;
mod heuristic;
mod search;

pub use cells::Grid;
pub use frame::GridFrame;
pub use heuristic::Heuristic;
pub use search::{GridReach, GridSearch};

/// The steps that a [grid route](crate::RouteOptions::grid) may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GridSteps {
    /// Across the sides of a cell.
    Four,
    /// Diagonally as well, where that cuts no corner.
    Eight,
}
