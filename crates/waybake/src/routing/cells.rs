//! The cells of a route, an area or a search, as the game gets them.

use crate::{
    base::FloorId,
    geometry::Vec2,
    grid::{GridFrame, GridSearch},
    map::ProfileView,
};

/// A cell of a [route](crate::Route::cells), of an [area](crate::Area::grid_cells), or of
/// [the last search](crate::Pathfinder::searched_cells).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GridCell {
    cell: [i32; 2],
    position: [f32; 2],
    floor: FloorId,
    cost: f32,
    estimate: f32,
    before: Option<u32>,
    is_expanded: bool,
    can_stop: bool,
}

impl GridCell {
    /// Its column and row. On a grid of the map's tiles they are those that Tiled shows.
    pub fn cell(&self) -> [i32; 2] {
        self.cell
    }

    /// Its centre.
    pub fn position(&self) -> [f32; 2] {
        self.position
    }

    /// The floor that it is on.
    pub fn floor(&self) -> FloorId {
        self.floor
    }

    /// What the way from the start to here costs: the G of A\*.
    pub fn cost(&self) -> f32 {
        self.cost
    }

    /// In a search for a goal, what the rest of the way was taken to cost: the H of A\*. Otherwise 0.
    pub fn estimate(&self) -> f32 {
        self.estimate
    }

    /// The sum of the cost and the estimate: the F of A\*.
    pub fn total(&self) -> f32 {
        self.cost + self.estimate
    }

    /// The cell that the way comes from, as an index into the list that this one is in. `None` at the start.
    pub fn before(&self) -> Option<usize> {
        self.before.map(|index| index as usize)
    }

    /// Whether the search has gone on from it, and not merely seen it.
    pub fn is_expanded(&self) -> bool {
        self.is_expanded
    }

    /// In an area or a search, `false` for a cell that [may only be passed](crate::Occupied::pass_only).
    pub fn can_stop(&self) -> bool {
        self.can_stop
    }

    /// The cell at a route's point with some index.
    pub(crate) fn of_route(
        view: ProfileView<'_>,
        frame: &GridFrame,
        centre: Vec2,
        position: [f32; 2],
        cost: f32,
        index: u32,
    ) -> GridCell {
        let before = index.checked_sub(1);
        GridCell {
            cell: frame.tile_at(view.on_first_tiles(centre)),
            position,
            floor: view.floors().floor_at(centre),
            cost,
            estimate: 0.0,
            before,
            is_expanded: true,
            can_stop: true,
        }
    }
}

/// The cells that a search has found a way to.
pub fn searched(search: &GridSearch, view: ProfileView<'_>) -> impl Iterator<Item = GridCell> {
    let (heuristic, coordinates) = (search.heuristic(), view.coordinates());
    search.seen().map(move |seen| {
        let centre = heuristic.frame.centre(seen.cell);
        GridCell {
            cell: heuristic.frame.tile_at(view.on_first_tiles(centre)),
            position: coordinates.position_out(centre),
            floor: coordinates.floor_at(centre),
            cost: coordinates.length_out(seen.cost),
            estimate: coordinates.length_out(heuristic.estimate(heuristic.frame.square(seen.cell))),
            before: seen.before,
            is_expanded: seen.is_expanded,
            can_stop: search.tactics.may_stop(seen.cell),
        }
    })
}
