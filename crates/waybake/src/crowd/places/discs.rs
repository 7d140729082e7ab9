//! A growing set of discs, as a spatial hash.

use crate::crowd::table::{Table, cell_key};
use crate::geometry::Vec2;

pub struct Discs {
    cells_per_pixel: f64,
    /// Per cell: the last of the links that it has been given.
    heads: Table<usize>,
    /// A disc once for each cell that it touches, with the link before it in that cell.
    links: Vec<(Vec2, f64, Option<usize>)>,
}

impl Discs {
    /// A cell is best about two diameters wide.
    pub fn new(cell: f64) -> Discs {
        Discs { cells_per_pixel: 1.0 / cell, heads: Table::default(), links: Vec::new() }
    }

    pub fn insert(&mut self, at: Vec2, radius: f64) {
        for cell in self.cells(at, radius) {
            let before = self.heads.insert(cell, self.links.len());
            self.links.push((at, radius, before));
        }
    }

    pub fn overlaps(&self, at: Vec2, radius: f64) -> bool {
        self.cells(at, radius).any(|cell| {
            let mut links = std::iter::successors(self.heads.get(&cell).copied(), |&link| self.links[link].2);
            links.any(|link| {
                let (centre, other, _) = self.links[link];
                (centre - at).length_squared() < (radius + other) * (radius + other)
            })
        })
    }

    fn cells(&self, at: Vec2, radius: f64) -> impl Iterator<Item = u64> + use<> {
        let cell = |pixels: f64| (pixels * self.cells_per_pixel).floor() as i32;
        let (columns, rows) = (cell(at.x - radius)..=cell(at.x + radius), cell(at.y - radius)..=cell(at.y + radius));
        rows.flat_map(move |row| columns.clone().map(move |column| cell_key(column, row)))
    }
}
