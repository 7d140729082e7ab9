//! Baking a grid: which cells each profile can stand on, which steps its walls cut, and the terrain at each centre.

use crate::{Diagnostic, GridOptions, meshing::workers};
use waybake::internal::{
    bake::GridFrame,
    format::{GridData, GridLayer, LevelData, Marks, ProfileData},
    geometry::Bounds,
    ranges::{CLEARANCE_SLACK, GRID_SIDES, MOST_GRID_CELLS},
};

/// Where the cells are. They cover `bounds`, and have a corner at the map's origin.
pub fn frame(options: GridOptions, tile: [f64; 2], bounds: Bounds) -> Result<GridFrame, Diagnostic> {
    let cell = options.cell.unwrap_or(tile);
    if !cell.iter().all(|side| GRID_SIDES.contains(side)) {
        let error =
            Diagnostic::new(format!("a cell of the grid is {} by {} px, which is out of range", cell[0], cell[1]));
        return Err(error.with_help(format!("use sides from {} to {} px", GRID_SIDES.start(), GRID_SIDES.end())));
    }
    if !(options.tolerance >= 0.0 && options.tolerance.is_finite()) {
        let error = Diagnostic::new(format!("the grid's tolerance is {}, which is out of range", options.tolerance));
        return Err(error.with_help("use a number of pixels, 0 or more"));
    }
    let [low, high]: [[f64; 2]; 2] = [bounds.min, bounds.max].map(|corner| corner.to_pixels().into());
    let first = [0, 1].map(|axis| (low[axis] / cell[axis]).floor());
    let [columns, rows] = [0, 1].map(|axis| ((high[axis] / cell[axis]).ceil() - first[axis]).max(1.0));
    if columns * rows > MOST_GRID_CELLS as f64 {
        let message =
            format!("the grid would have {columns} by {rows} cells, and the limit is {MOST_GRID_CELLS} in all");
        return Err(Diagnostic::new(message).with_help("use larger cells"));
    }
    Ok(GridFrame { origin: [0, 1].map(|axis| first[axis] * cell[axis]), cell, counts: [columns as u32, rows as u32] })
}

pub fn bake(level: &LevelData, frame: GridFrame, options: GridOptions) -> GridData {
    let mut terrains = vec![0; frame.cells()];
    for (corners, kind) in level.surface.triangles.iter() {
        let terrain = level.surface.kinds[*kind as usize].terrain;
        frame.fill([&corners[..]].into_iter(), |cells| terrains[cells].fill(terrain));
    }
    let layers = workers::map(level.profiles.iter().collect(), |profile| {
        let clearance = (profile.radius - options.tolerance - CLEARANCE_SLACK).max(0.0);
        let cuts = cuts(level, frame, profile, clearance, &terrains);
        let cell = |cell: usize| match essential(&cuts, cell, frame.columns()) {
            Marks::CENTRE => (Marks(Marks::CENTRE), 0),
            cut => (Marks(cut), terrains[cell]),
        };
        GridLayer::new(clearance, (0..frame.cells()).map(cell))
    });
    GridData { frame: frame.record(), layers: layers.into() }
}

/// Per cell: the marks that a profile's walls take away.
fn cuts(level: &LevelData, frame: GridFrame, profile: &ProfileData, clearance: f64, terrains: &[u32]) -> Vec<u8> {
    let rings = level.open_ground[profile.open_ground as usize].iter().map(|ring| &ring[..]);
    let mut cuts = vec![Marks::CENTRE; frame.cells()];
    // Rounding may leave a centre on open ground and yet on blocked terrain.
    let on_terrain = |cell: usize| if profile.costs[terrains[cell] as usize].is_finite() { 0 } else { Marks::CENTRE };
    frame.fill(rings.clone(), |cells| cells.for_each(|cell| cuts[cell] = on_terrain(cell)));
    frame.trace(rings, clearance, |cell, marks| cuts[cell] |= marks.0);
    cuts
}

/// A cell's cuts, less those that follow from the cells round it. On a map of whole tiles none is left.
fn essential(cuts: &[u8], cell: usize, columns: usize) -> u8 {
    let at = |onward: usize| cuts.get(cell + onward).copied().unwrap_or(Marks::CENTRE);
    let east = if (cell + 1).is_multiple_of(columns) { Marks::CENTRE } else { at(1) };
    let follows = |cause: u8, marks: u8| if cause != 0 { marks } else { 0 };
    let implied = follows(at(0) & Marks::CENTRE, !Marks::CENTRE)
        | follows(east & Marks::CENTRE, Marks::EAST | Marks::DIAGONALS)
        | follows(at(columns) & Marks::CENTRE, Marks::SOUTH | Marks::DIAGONALS)
        | follows(at(columns + 1) & Marks::CENTRE, Marks::DIAGONALS);
    at(0) & !implied
}
