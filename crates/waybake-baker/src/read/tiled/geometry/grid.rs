//! Where cells and objects are on the screen, in each of Tiled's orientations.

use super::affine::Affine;
use crate::{
    diagnostic::Diagnostic,
    level::{
        Shape, TileLayout,
        cells::{CellSet, Run},
    },
    read::quotas::CORNERS,
};
use tiled::{Orientation, StaggerAxis, StaggerIndex};
use waybake::internal::bake::Tiling;

pub(crate) struct Grid {
    pub orientation: Orientation,
    pub tile_size: [f64; 2],
    /// From an object's coordinates to the screen.
    pub projection: Affine,
    layout: Layout,
}

enum Layout {
    /// Parallelograms, with the way from a cell's column and row to its first corner.
    Quads(Affine),
    Staggered(Stagger),
}

/// Hexagons, or diamonds if their sides have no length. The names here are for staggered rows; where it is the columns
/// that are staggered, x and y are swapped on the way in and out.
///
/// The cells lie as the bricks of a wall do, each brick two half-widths long. So they are outlined as bricks, and then
/// each joint between bricks is moved up or down to make the zigzag of the hexagons' tops.
struct Stagger {
    is_along_x: bool,
    /// 1 if the odd rows are shifted by half a cell, and 0 if the even ones are.
    shifted_parity: i32,
    half_width: f64,
    /// The height of a hexagon's pointed top.
    cap: f64,
    /// The length of its upright sides.
    side: f64,
}

/// The projection of an isometric map that is `rows` high.
pub(super) fn isometric([width, height]: [f64; 2], rows: f64) -> Affine {
    let across = width / (2.0 * height);
    Affine([across, 0.5, -across, 0.5, rows * width / 2.0, 0.0])
}

impl Grid {
    pub fn of(map: &tiled::Map) -> Grid {
        let tile_size @ [width, height] = [map.tile_width, map.tile_height].map(f64::from);
        let (projection, layout) = match map.orientation {
            Orientation::Orthogonal | Orientation::Oblique => {
                let [skew_x, skew_y] = [map.skew_x, map.skew_y].map(f64::from);
                let projection = Affine([1.0, skew_y / width, skew_x / height, 1.0, 0.0, 0.0]);
                (projection, Layout::Quads(Affine([width, skew_y, skew_x, height, 0.0, 0.0])))
            }
            Orientation::Isometric => {
                let projection = isometric(tile_size, map.height.into());
                let [x, y] = tile_size.map(|size| size / 2.0);
                let [left, _] = projection.apply([0.0; 2]);
                (projection, Layout::Quads(Affine([x, y, -x, y, left, 0.0])))
            }
            Orientation::Staggered | Orientation::Hexagonal => (Affine::IDENTITY, Layout::Staggered(Stagger::of(map))),
        };
        Grid { orientation: map.orientation, tile_size, projection, layout }
    }

    /// How the tiles lie, unless they are upright rectangles.
    pub fn tiling(&self) -> Option<Tiling> {
        match &self.layout {
            Layout::Quads(_) if self.orientation == Orientation::Orthogonal => None,
            Layout::Quads(to_screen) => {
                Some(Tiling::rectangles([1.0; 2]).transformed(|point| to_screen.apply(point.into()).into()))
            }
            &Layout::Staggered(Stagger { is_along_x, shifted_parity, half_width, cap, side }) => {
                let size = [2.0 * half_width, 2.0 * cap + side];
                let layout = TileLayout::hexagonal(size[usize::from(is_along_x)], size[usize::from(!is_along_x)], side);
                Some(layout.along_x(is_along_x).shifts_even(shifted_parity == 0).tiling())
            }
        }
    }

    /// The size of the tiles, if they are diamonds.
    pub fn diamond(&self) -> Option<[f64; 2]> {
        matches!(self.orientation, Orientation::Isometric | Orientation::Staggered).then_some(self.tile_size)
    }

    /// Whether a [`CellSet`] must hold columns as its rows.
    pub fn runs_down_columns(&self) -> bool {
        matches!(&self.layout, Layout::Staggered(stagger) if stagger.is_along_x)
    }

    /// Where the bottom left corner of a tile's picture goes.
    pub fn anchor(&self, [column, row]: [i32; 2]) -> [f64; 2] {
        match &self.layout {
            Layout::Quads(to_screen) => {
                let [x, y] = to_screen.apply([column, row + 1].map(f64::from));
                [x, if self.orientation == Orientation::Isometric { y + self.tile_size[1] / 2.0 } else { y }]
            }
            Layout::Staggered(stagger) if stagger.is_along_x => {
                let [y, x] = stagger.box_corner(row, column);
                [x, y + 2.0 * stagger.half_width]
            }
            Layout::Staggered(stagger) => {
                let [x, y] = stagger.box_corner(column, row);
                [x, y + 2.0 * stagger.cap + stagger.side]
            }
        }
    }

    pub fn is_staggered(&self) -> bool {
        matches!(self.layout, Layout::Staggered(_))
    }

    /// The first corner of a cell, which on a staggered map is that of its box.
    pub fn corner(&self, cell: [i32; 2]) -> [f64; 2] {
        if let Layout::Quads(to_screen) = self.layout {
            return to_screen.apply(cell.map(f64::from));
        }
        let [x, y] = self.anchor(cell);
        [x, y - self.tile_size[1]]
    }

    pub fn middle(&self, cell: [i32; 2]) -> [f64; 2] {
        if let Layout::Quads(to_screen) = self.layout {
            return to_screen.apply(cell.map(|steps| f64::from(steps) + 0.5));
        }
        let [x, y] = self.anchor(cell);
        [x + self.tile_size[0] / 2.0, y - self.tile_size[1] / 2.0]
    }

    /// The outlines of a set of cells, unless they have more corners than `most`.
    pub fn outlines(&self, mut cells: CellSet, most: usize) -> Result<Shape, Diagnostic> {
        let outlines = match &self.layout {
            Layout::Quads(to_screen) => cells.outlines(most).map(|outlines| {
                let placed =
                    |outline: Vec<[i32; 2]>| outline.iter().map(|at| to_screen.apply(at.map(f64::from))).collect();
                outlines.into_iter().map(placed).collect()
            }),
            Layout::Staggered(stagger) => {
                cells.runs.iter_mut().for_each(|run| *run = stagger.in_halves(*run));
                cells.outlines(most).and_then(|bricks| stagger.zigzags(&bricks, most))
            }
        };
        outlines.map(Shape::traced).ok_or_else(|| CORNERS.exceeded())
    }

    /// Whether a shape, placed from a cell's anchor, is exactly that cell. Boxes round whole tiles are very common.
    pub fn is_whole_cell(&self, shape: &Shape) -> bool {
        let Layout::Quads(to_screen) = self.layout else { return false };
        let from_anchor = to_screen.then_shift(self.anchor([0, 0]).map(|pixels| -pixels));
        let cell = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(|corner| from_anchor.apply(corner));
        // The outline may start at any corner, and run either way round.
        let is_cell_from =
            |start: usize, step: usize| shape.paths[0] == [0, 1, 2, 3].map(|n| cell[(start + n * step) % 4]);
        !shape.is_line && (0..4).any(|start| is_cell_from(start, 1) || is_cell_from(start, 3))
    }

    /// The outline of all the cells from the origin up to a size.
    pub fn block(&self, [columns, rows]: [u32; 2]) -> Result<Shape, Diagnostic> {
        let (length, lines) = if self.runs_down_columns() { (rows, columns) } else { (columns, rows) };
        let runs = (0..lines as i32).map(|row| Run { row, start: 0, end: length as i32 }).collect();
        self.outlines(CellSet { runs }, CORNERS.most)
    }
}

impl Stagger {
    /// Tiled rounds each half down, so a cell of odd size is a pixel smaller.
    fn of(map: &tiled::Map) -> Stagger {
        let is_along_x = map.stagger_axis == StaggerAxis::X;
        let (width, height) =
            if is_along_x { (map.tile_height, map.tile_width) } else { (map.tile_width, map.tile_height) };
        let side = f64::from(map.hex_side_length.unwrap_or(0));
        Stagger {
            is_along_x,
            shifted_parity: i32::from(map.stagger_index == StaggerIndex::Odd),
            half_width: f64::from(width / 2),
            cap: ((f64::from(height) - side) / 2.0).trunc(),
            side,
        }
    }

    fn shift(&self, row: i32) -> i32 {
        i32::from(row & 1 == self.shifted_parity)
    }

    fn box_corner(&self, column: i32, row: i32) -> [f64; 2] {
        [f64::from(2 * column + self.shift(row)) * self.half_width, f64::from(row) * (self.cap + self.side)]
    }

    fn in_halves(&self, Run { row, start, end }: Run) -> Run {
        Run { row, start: 2 * start + self.shift(row), end: 2 * end + self.shift(row) }
    }

    /// The corner of a hexagon at a joint on the line above `row`.
    fn joint(&self, halves: i32, row: i32) -> [f64; 2] {
        let is_peak = (halves - self.shift(row)) & 1 == 1;
        let along = f64::from(halves) * self.half_width;
        let down = f64::from(row) * (self.cap + self.side) + if is_peak { 0.0 } else { self.cap };
        if self.is_along_x { [down, along] } else { [along, down] }
    }

    fn zigzags(&self, bricks: &[Vec<[i32; 2]>], mut most: usize) -> Option<Vec<Vec<[f64; 2]>>> {
        let zigzag = |corners: &Vec<[i32; 2]>| {
            let mut outline = Vec::new();
            for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                // A vertical edge is one row long, since no joint lies over another.
                let steps = (to[0] - from[0]).abs().max(1);
                most = most.checked_sub(steps as usize)?;
                outline.extend((0..steps).map(|step| self.joint(from[0] + step * (to[0] - from[0]).signum(), from[1])));
            }
            outline.dedup();
            Some(outline)
        };
        bricks.iter().map(zigzag).collect()
    }
}
