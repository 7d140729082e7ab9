//! Routes that step from cell to cell.
//!
//! The baker marks what the map's walls do to a grid's cells. Closed doors and obstacles are marked by the same code,
//! on a copy, when a grid is first used after a change. The search is A* over one byte a cell.

mod cells;
mod data;
mod frame;
mod guide;
mod inspect;
mod route;
mod search;
mod state;

pub use data::{GridData, GridLayer, Marks};
pub use frame::{GridFrame, MOST_GRID_CELLS};
pub use inspect::{GridCells, SearchedCell, grid_cells, searched_cells};
pub(crate) use search::GridSearch;
pub(crate) use state::Grids;

/// The steps that a [grid route](crate::RouteOptions::grid) may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GridSteps {
    /// Across the sides of a cell.
    Four,
    /// Diagonally as well, where that cuts no corner.
    Eight,
}
