//! Baking a grid: which cells each profile can stand on, which steps its walls cut, and the terrain at each centre.

use crate::{Diagnostic, GridOptions, Level, meshing::workers, options::CellChoice};
use waybake::internal::{
    bake::{GridFrame, Tiling},
    format::{GridData, GridLayer, LevelData, Marks, ProfileData},
    geometry::{Ring, Vec2},
    ranges::{CLEARANCE_SLACK, GRID_SIDES, MOST_GRID_CELLS},
};

/// Cells are finer than the tiles if they have less than this share of their area.
const FINER: f64 = 0.99;

/// Where the cells over some floors are. If they are finer than the level's tiles, a frame of those follows.
pub fn frames(options: GridOptions, level: &Level, floors: &[Ring]) -> Result<Vec<GridFrame>, Diagnostic> {
    if !(options.tolerance >= 0.0 && options.tolerance.is_finite()) {
        let error = Diagnostic::new(format!("the grid's tolerance is {}, which is out of range", options.tolerance));
        return Err(error.with_help("use a number of pixels, 0 or more"));
    }
    let tiles = level.tiles();
    let whole = match options.cell {
        CellChoice::Upright(size) => Tiling::rectangles(size.unwrap_or(level.tile_size)),
        CellChoice::Tile => tiles,
    };
    let cells = divided(whole, options.divisions)?;
    let area = |Tiling { axes: [across, down], .. }| across.cross(down).abs();
    let first = frame(cells, floors)?;
    let by_tile = (area(cells) < FINER * area(tiles)).then(|| frame(tiles, floors).ok()).flatten();
    Ok([first].into_iter().chain(by_tile).collect())
}

fn divided(tiling: Tiling, divisions: u32) -> Result<Tiling, Diagnostic> {
    match divisions {
        0 => Err(Diagnostic::new("the grid has 0 divisions").with_help("use 1 or more")),
        2.. if tiling.is_hexagonal() => {
            Err(Diagnostic::new("hexagons cannot be divided into cells").with_help("leave the grid's divisions out"))
        }
        _ => Ok(Tiling { axes: tiling.axes.map(|axis| axis * (1.0 / f64::from(divisions))), ..tiling }),
    }
}

fn frame(tiling: Tiling, floors: &[Ring]) -> Result<GridFrame, Diagnostic> {
    let sides = tiling.axes.map(Vec2::length);
    let is_upright = is_upright(tiling);
    let [width, height] = if is_upright { [tiling.axes[0].x, tiling.axes[1].y] } else { sides };
    if ![width, height].iter().all(|side| GRID_SIDES.contains(side)) {
        let error = Diagnostic::new(format!("a cell of the grid is {width} by {height} px, which is out of range"));
        return Err(error.with_help(format!("use sides from {} to {} px", GRID_SIDES.start(), GRID_SIDES.end())));
    }
    if !(GridFrame { tiling, ..GridFrame::default() }.record().has_fit_cells() && tiling.origin.is_finite()) {
        let error = Diagnostic::new("the tiles are too flat or too slanted to be the cells of a grid");
        return Err(error.with_help("check their size and the side of a hexagon, or give the cells a size in pixels"));
    }
    let steps = |axis: usize| {
        floors.iter().flatten().map(move |point| <[f64; 2]>::from(tiling.steps_to(point.to_pixels()))[axis])
    };
    let first = [0, 1].map(|axis| steps(axis).reduce(f64::min).unwrap_or(0.0).floor());
    let [columns, rows] =
        [0, 1].map(|axis| (steps(axis).reduce(f64::max).unwrap_or(0.0).ceil() - first[axis]).max(1.0));
    if columns * rows > MOST_GRID_CELLS as f64 {
        let message =
            format!("the grid would have {columns} by {rows} cells, and the limit is {MOST_GRID_CELLS} in all");
        return Err(Diagnostic::new(message).with_help("use larger cells"));
    }
    let tiling = Tiling { origin: tiling.origin + tiling.offset(first.into()), ..tiling };
    Ok(GridFrame { tiling, first: first.map(|steps| steps as i32), counts: [columns as u32, rows as u32] })
}

fn is_upright(Tiling { axes: [across, down], .. }: Tiling) -> bool {
    across.y == 0.0 && down.x == 0.0
}

/// The warning for upright cells over tiles that are not.
pub fn misfit(options: GridOptions, level: &Level) -> Option<Diagnostic> {
    let tiles = level.tiling.filter(|&tiles| !is_upright(tiles) && options.cell != CellChoice::Tile)?;
    let kind = if tiles.is_hexagonal() { "hexagons" } else { "slanted" };
    let message =
        format!("the grid's cells are upright and the map's tiles are {kind}, so it may find no way along them");
    Some(Diagnostic::new(message).with_help("set cell = \"tile\" under [grid], or pass --grid-cell tile"))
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
        let cell = |cell: usize| match essential(&cuts, cell, &frame) {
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
fn essential(cuts: &[u8], cell: usize, frame: &GridFrame) -> u8 {
    let columns = frame.columns();
    let at = |onward: usize| cuts.get(cell + onward).copied().unwrap_or(Marks::CENTRE);
    let east = if (cell + 1).is_multiple_of(columns) { Marks::CENTRE } else { at(1) };
    let follows = |cause: u8, marks: u8| if cause != 0 { marks } else { 0 };
    // The step between two hexagons does not need the two cells beside it.
    let spared = if frame.tiling.is_hexagonal() { Marks::RISING } else { 0 };
    let implied = follows(at(0) & Marks::CENTRE, !(Marks::CENTRE | spared))
        | follows(east & Marks::CENTRE, Marks::EAST | Marks::DIAGONALS)
        | follows(at(columns) & Marks::CENTRE, Marks::SOUTH | Marks::DIAGONALS)
        | follows(at(columns + 1) & Marks::CENTRE, Marks::DIAGONALS & !spared);
    at(0) & !implied
}
