//! A profile's grid, and the cells that a search on it has looked at.

use super::{
    color::{Color, Pen},
    legend::Swatch,
    palette,
    scene::Scene,
};
use waybake::{
    NavMap, Pathfinder, ProfileId,
    internal::inspect::{GridCells, SearchedCell, grid_cells, searched_cells},
};

const LINE: Pen = Pen::new(palette::INK.faded(0.35), 1.0);
const BARRIER: Pen = Pen::new(palette::CLOSED_DOOR, 3.0);
const BLOCKED: Color = palette::INK.faded(0.45);
/// How that looks over the floor. The legend is too dark to show the colour itself.
const BLOCKED_ON_FLOOR: Color = Color::hex(0x888886);
const EXPANDED: Color = Color::hex(0xffc94d).faded(0.6);
const FRONTIER: Color = Color::hex(0x6fe3a5).faded(0.6);
/// In pixels of the picture: the least side of a cell that gets lines, and of one that gets numbers.
const LINED: f64 = 4.0;
const NUMBERED: f64 = 44.0;

pub fn draw_grid(scene: &mut Scene, map: &NavMap, profile: ProfileId) {
    let Some(grid) = grid_cells(map, profile) else { return };
    scene.fill(blocked_runs(grid), BLOCKED);
    scene.key(Swatch::Area(BLOCKED_ON_FLOOR), "blocked cell");
    if shorter_side(scene, grid) >= LINED {
        scene.lines(lines(grid), LINE);
    }
    if grid.barriers().next().is_some() {
        scene.lines(grid.barriers(), BARRIER);
        scene.key(Swatch::Line(BARRIER), "blocked step");
    }
}

/// The blocked cells, as one rectangle for each run of them along a row.
pub fn blocked_runs(grid: GridCells<'_>) -> Vec<[[f64; 2]; 4]> {
    let corner = |column, row| corner(grid, column, row);
    let ([columns, rows], mut runs) = (grid.frame.counts, Vec::new());
    for row in 0..rows {
        let is_blocked = |column: &u32| !grid.is_walkable((row * columns + column) as usize);
        let mut last = 0;
        while let Some(first) = (last..columns).find(is_blocked) {
            last = (first..columns).find(|column| !is_blocked(column)).unwrap_or(columns);
            runs.push([corner(first, row), corner(last, row), corner(last, row + 1), corner(first, row + 1)]);
        }
    }
    runs
}

/// The lines between the cells, and round them.
pub fn lines(grid: GridCells<'_>) -> impl Iterator<Item = [[f64; 2]; 2]> {
    let [columns, rows] = grid.frame.counts;
    let down = (0..=columns).map(move |column| [corner(grid, column, 0), corner(grid, column, rows)]);
    down.chain((0..=rows).map(move |row| [corner(grid, 0, row), corner(grid, columns, row)]))
}

fn corner(GridCells { frame, .. }: GridCells<'_>, column: u32, row: u32) -> [f64; 2] {
    [frame.origin[0] + f64::from(column) * frame.cell[0], frame.origin[1] + f64::from(row) * frame.cell[1]]
}

/// Colours the cells of the pathfinder's last search.
pub fn draw_search(scene: &mut Scene, map: &NavMap, profile: ProfileId, pathfinder: &Pathfinder) {
    let Some([width, height]) = grid_cells(map, profile).map(|grid| grid.frame.cell.map(|side| side / 2.0)) else {
        return;
    };
    let square = |SearchedCell { centre: [x, y], .. }| {
        [[x - width, y - height], [x + width, y - height], [x + width, y + height], [x - width, y + height]]
    };
    for (is_closed, color, name) in [(true, EXPANDED, "expanded"), (false, FRONTIER, "frontier")] {
        let cells: Vec<_> = searched_cells(pathfinder).filter(|cell| cell.is_closed == is_closed).map(square).collect();
        scene.key(Swatch::Area(color), &format!("{name}: {} cells", cells.len()));
        scene.fill(cells, color);
    }
}

/// Writes G, H and F in those cells, if they are large enough.
pub fn draw_scores(scene: &mut Scene, map: &NavMap, profile: ProfileId, pathfinder: &Pathfinder) {
    let Some(side) = grid_cells(map, profile).map(|grid| shorter_side(scene, grid)) else { return };
    let (size, line) = ((side / 4.5) as f32, 0.29 * side / scene.scale());
    for SearchedCell { centre: [x, y], g, h, .. } in searched_cells(pathfinder).filter(|_| side >= NUMBERED) {
        if scene.shows([x, y]) {
            for (name, value, y) in [("G", g, y - line), ("H", h, y), ("F", g + h, y + line)] {
                let decimals = usize::from(g + h < 100.0);
                scene.text([x, y], format!("{name} {value:.decimals$}"), size, palette::INK);
            }
        }
    }
}

/// Of a cell, in pixels of the picture.
fn shorter_side(scene: &Scene, grid: GridCells<'_>) -> f64 {
    scene.scale() * grid.frame.cell[0].min(grid.frame.cell[1])
}
