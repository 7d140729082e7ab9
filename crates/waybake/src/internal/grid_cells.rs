//! A grid as outlines, for pictures.

use crate::{
    api::NavMap,
    base::ProfileId,
    geometry::Vec2,
    grid::{Grid, Tiling},
};
use std::ops::Range;

type Pixel = [f64; 2];

/// One profile's grid on the map's present floor, as the edits leave it.
#[derive(Clone, Copy, Debug)]
pub struct GridCells<'a> {
    map: &'a NavMap,
    grid: &'a Grid,
}

/// `None` if the map has no grid. The profile must be of that map.
pub fn grid_cells(map: &NavMap, profile: ProfileId, by_tile: bool) -> Option<GridCells<'_>> {
    map.state().view(profile).grid(by_tile).ok().map(|grid| GridCells { map, grid })
}

impl GridCells<'_> {
    fn tiling(self) -> Tiling {
        self.grid.frame.tiling
    }

    /// The pixel at some offset from a cell's centre. Every point that is drawn comes from here.
    fn pixel(self, cell: usize, offset: Vec2) -> Pixel {
        self.map.coordinates().drawn(self.grid.frame.centre(cell) + offset)
    }

    /// The side of the largest upright square that fits in a cell, or a little less.
    pub fn room(self) -> f64 {
        let stretch = self.map.coordinates().stretch();
        let corners: Vec<Pixel> = self.tiling().corners().map(|corner| [corner.x, corner.y / stretch]).collect();
        let room = |side: &[Pixel]| {
            let along = Vec2::from(side[1]) - side[0].into();
            2.0 * along.cross(side[0].into()).abs() / (along.x.abs() + along.y.abs())
        };
        corners.windows(2).map(room).fold(f64::INFINITY, f64::min)
    }

    /// The outline of the cell that holds a position of the game. It is empty off the grid.
    pub fn outline_at(self, position: [f32; 2]) -> Vec<Pixel> {
        let at = self.map.coordinates().position_in(position, "position").ok();
        let cell = at.and_then(|at| self.grid.frame.cell_at(at));
        cell.map_or(Vec::new(), |cell| self.outline(cell..cell + 1))
    }

    /// Of a run of cells along a row.
    fn outline(self, run: Range<usize>) -> Vec<Pixel> {
        let corners: Vec<Vec2> = self.tiling().corners().collect();
        let last = run.end - 1;
        if let [a, b, c, d] = corners[..] {
            return [(run.start, a), (last, b), (last, c), (run.start, d)]
                .map(|(cell, at)| self.pixel(cell, at))
                .into();
        }
        let top = run.clone().flat_map(|cell| [5, 0].map(|corner| (cell, corner))).chain([(last, 1)]);
        let bottom = run.clone().rev().flat_map(|cell| [2, 3].map(|corner| (cell, corner))).chain([(run.start, 4)]);
        top.chain(bottom).map(|(cell, corner)| self.pixel(cell, corners[corner])).collect()
    }

    /// Whether the grid reaches far off the map, as the slanted rows of staggered tiles do, or onto other floors.
    fn has_hidden_cells(self) -> bool {
        self.tiling().stagger.is_some() || self.map.floors().len() > 1
    }

    /// The cells that are on the map and its floor.
    fn shown(self) -> impl Iterator<Item = usize> {
        let (frame, coordinates, [least, most]) = (self.grid.frame, self.map.coordinates(), self.map.bounds());
        let is_on_map = move |at: Vec2| {
            let [x, y] = coordinates.position_out(at);
            coordinates.floor_at(at) == self.map.present_floor()
                && (least[0]..=most[0]).contains(&x)
                && (least[1]..=most[1]).contains(&y)
        };
        (0..frame.cells()).filter(move |&cell| !self.has_hidden_cells() || is_on_map(frame.centre(cell)))
    }

    /// The runs along the rows of the cells that pass a test.
    fn runs(self, test: impl Fn(usize) -> bool) -> Vec<Range<usize>> {
        let frame = self.grid.frame;
        let mut runs = Vec::<Range<usize>>::new();
        for cell in self.shown().filter(|&cell| test(cell)) {
            match runs.last_mut() {
                Some(run) if run.end == cell && cell % frame.columns() != 0 => run.end += 1,
                _ => runs.push(cell..cell + 1),
            }
        }
        runs
    }

    /// The blocked cells, as one outline for each run of them.
    pub fn blocked_runs(self) -> impl Iterator<Item = Vec<Pixel>> {
        self.runs(|cell| !self.grid.is_walkable(cell)).into_iter().map(move |run| self.outline(run))
    }

    /// The lines between the cells, and round them.
    pub fn lines(self) -> Vec<Vec<Pixel>> {
        let rows = self.runs(|_| true);
        let mut lines: Vec<Vec<Pixel>> = rows.iter().map(|row| self.outline(row.clone())).collect();
        lines.iter_mut().for_each(|outline| outline.push(outline[0]));
        let corners: Vec<Vec2> = self.tiling().corners().collect();
        let between = |top: usize, bottom: usize| vec![self.pixel(top, corners[1]), self.pixel(bottom, corners[2])];
        if self.has_hidden_cells() {
            lines.extend(rows.into_iter().flatten().map(|cell| between(cell, cell)));
        } else {
            let last_row = self.grid.frame.cells() - self.grid.frame.columns();
            lines.extend((0..self.grid.frame.columns()).map(|column| between(column, last_row + column)));
        }
        lines
    }

    /// The sides between two walkable cells that a thin wall keeps a mover from crossing.
    pub fn barriers(self) -> impl Iterator<Item = [Pixel; 2]> {
        let corners: Vec<Vec2> = self.tiling().corners().collect();
        let (frame, sides) = (self.grid.frame, corners.len() / 2);
        let onward = [[1.0, 0.0], [0.0, 1.0], [-1.0, 1.0]].map(|steps| frame.tiling.offset(steps.into()));
        let walkable = self.shown().filter(move |&cell| self.grid.is_walkable(cell));
        walkable.flat_map(move |cell| (0..sides).map(move |side| (cell, side))).filter_map(move |(cell, side)| {
            let next = self.grid.cell_for(frame.centre(cell) + onward[side], false)?;
            (!self.grid.is_step(cell, next)).then(|| [1, 2].map(|end| self.pixel(cell, corners[side + end])))
        })
    }
}
