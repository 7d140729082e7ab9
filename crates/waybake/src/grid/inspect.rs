//! A grid's insides, for pictures. Positions and costs are in pixels.

use super::{GridFrame, Marks};
use crate::{NavMap, Pathfinder, ProfileId};

/// One profile's grid, as the doors and obstacles leave it.
#[derive(Clone, Copy, Debug)]
pub struct GridCells<'a> {
    pub frame: GridFrame,
    open: &'a [u8],
}

impl GridCells<'_> {
    pub fn is_walkable(&self, cell: usize) -> bool {
        self.open[cell] & Marks::CENTRE != 0
    }

    /// The sides between two walkable cells that a thin wall keeps a mover from crossing.
    pub fn barriers(&self) -> impl Iterator<Item = [[f64; 2]; 2]> {
        let (frame, [width, height]) = (self.frame, self.frame.cell);
        (0..frame.cells()).filter(|&cell| self.is_walkable(cell)).flat_map(move |cell| {
            let [x, y] = [frame.centre(cell).x + 0.5 * width, frame.centre(cell).y + 0.5 * height];
            let east = ((cell + 1) % frame.columns() != 0).then_some((cell + 1, Marks::EAST, [x, y - height]));
            let south = (cell + frame.columns() < frame.cells()).then_some((
                cell + frame.columns(),
                Marks::SOUTH,
                [x - width, y],
            ));
            let sides = east.into_iter().chain(south);
            sides
                .filter(move |&(next, step, _)| self.is_walkable(next) && self.open[cell] & step == 0)
                .map(move |side| [side.2, [x, y]])
        })
    }
}

/// `None` if the map has no grid. The profile must be of that map.
pub fn grid_cells(map: &NavMap, profile: ProfileId) -> Option<GridCells<'_>> {
    map.grid(profile).ok().map(|grid| GridCells { frame: grid.frame, open: &grid.open })
}

/// A cell that A* has looked at.
#[derive(Clone, Copy, Debug)]
pub struct SearchedCell {
    pub centre: [f64; 2],
    /// The cost from the start.
    pub g: f64,
    /// The weighted estimate of the rest.
    pub h: f64,
    /// Whether it was expanded, and not merely seen.
    pub is_closed: bool,
}

/// The cells of a pathfinder's last search on a grid.
pub fn searched_cells(pathfinder: &Pathfinder) -> impl Iterator<Item = SearchedCell> {
    let (search, frame) = (&pathfinder.grid, pathfinder.grid.guide.frame);
    search.seen.iter().map(|&cell| cell as usize).map(move |cell| SearchedCell {
        centre: frame.centre(cell).into(),
        g: search.cost(cell),
        h: search.guide.estimate(frame.square(cell)),
        is_closed: search.is_closed(cell),
    })
}
