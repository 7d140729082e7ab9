//! A profile's grid, and the cells that a search on it has looked at.

use super::{
    color::{Color, Pen},
    legend::Swatch,
    palette,
    scene::Scene,
};
use crate::pixels;
use waybake::{GridCell, NavMap, Pathfinder, internal::inspect::GridCells};

const LINE: Pen = Pen::new(palette::INK.faded(0.35), 1.0);
const BARRIER: Pen = Pen::new(palette::CLOSED_DOOR, 3.0);
const BLOCKED: Color = palette::INK.faded(0.45);
/// How that looks over the floor. The legend is too dark to show the colour itself.
const BLOCKED_ON_FLOOR: Color = Color::hex(0x888886);
const EXPANDED: Color = Color::hex(0xffc94d).faded(0.6);
const FRONTIER: Color = Color::hex(0x6fe3a5).faded(0.6);
const OCCUPIED: Color = Color::hex(0xe5484d).faded(0.8);
const PASS_ONLY: Color = Color::hex(0x4d8dff).faded(0.8);
/// In pixels of the picture: the least side of a cell that gets lines, and of one that gets numbers.
const LINED: f64 = 4.0;
const NUMBERED: f64 = 44.0;

pub fn draw_grid(scene: &mut Scene, grid: GridCells<'_>) {
    scene.fill(grid.blocked_runs(), BLOCKED);
    scene.key(Swatch::Area(BLOCKED_ON_FLOOR), "blocked cell");
    if scene.scale() * grid.room() >= LINED {
        scene.lines(grid.lines(), LINE);
    }
    if grid.barriers().next().is_some() {
        scene.lines(grid.barriers(), BARRIER);
        scene.key(Swatch::Line(BARRIER), "blocked step");
    }
}

/// Colours the cells of the pathfinder's last search.
pub fn draw_search(scene: &mut Scene, map: &NavMap, grid: GridCells<'_>, pathfinder: &Pathfinder) {
    for (is_expanded, color, name) in [(true, EXPANDED, "expanded"), (false, FRONTIER, "frontier")] {
        let cells = searched_here(map, pathfinder).filter(|cell| cell.is_expanded() == is_expanded);
        let cells: Vec<_> = cells.map(|cell| grid.outline_at(cell.position())).collect();
        scene.key(Swatch::Area(color), &format!("{name}: {} cells", cells.len()));
        scene.fill(cells, color);
    }
}

/// Marks the cells that units stand on.
pub fn draw_occupants(scene: &mut Scene, grid: GridCells<'_>, [blocked, pass_only]: &[Vec<[f32; 2]>; 2]) {
    for (positions, color, name) in [(blocked, OCCUPIED, "may not enter"), (pass_only, PASS_ONLY, "may not stop")] {
        if !positions.is_empty() {
            scene.fill(positions.iter().map(|&position| grid.outline_at(position)), color);
            scene.key(Swatch::Area(color), name);
        }
    }
}

/// Writes G, H and F in the cells of the last search, if they are large enough.
pub fn draw_scores(scene: &mut Scene, map: &NavMap, grid: GridCells<'_>, pathfinder: &Pathfinder) {
    let side = scene.scale() * grid.room();
    let (size, line) = ((side / 4.5) as f32, 0.29 * grid.room());
    for cell in searched_here(map, pathfinder).filter(|_| side >= NUMBERED) {
        let [x, y] = pixels::point(map, cell.position());
        let [g, h, f] = [GridCell::cost, GridCell::estimate, GridCell::total].map(|of| pixels::length(map, of(&cell)));
        if scene.shows([x, y]) {
            for (name, value, y) in [("G", g, y - line), ("H", h, y), ("F", f, y + line)] {
                let decimals = usize::from(f < 100.0);
                scene.text([x, y], format!("{name} {value:.decimals$}"), size, palette::INK);
            }
        }
    }
}

fn searched_here(map: &NavMap, pathfinder: &Pathfinder) -> impl Iterator<Item = GridCell> {
    pathfinder.searched_cells(map).filter(|cell| cell.floor() == map.present_floor())
}
