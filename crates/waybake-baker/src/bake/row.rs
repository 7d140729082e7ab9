//! Where in the plane the floors go. They are a whole number of cells apart, so that one grid serves them all.

use super::ground;
use crate::{
    BakeOptions, Diagnostic, Level,
    level::tiles::{is_whole, lies_on},
    options::CellChoice,
};
use waybake::internal::{
    format::{FloorData, FloorsData, Text},
    geometry::{Bounds, FloorRow, Point, Vec2},
    ranges::{GRID_SIDES, MAX_COORDINATE},
};

/// The gap between floors, in diagonals of the map. Three quarters of it then still span a floor.
const GAP: f64 = 1.5;
/// The least gap, in pixels and in radii, so that no mover on a tiny map sees another floor.
const LEAST_GAP: f64 = 1024.0;
const LEAST_GAP_IN_RADII: f64 = 64.0;
/// The most tiles that are tried for a width that is a whole number of cells too.
const MOST_TILES_IN_STEP: u32 = 256;

/// The floors in a row, and a warning for each whose tiles are not on the grid.
pub fn arrange(levels: &[Level], options: &BakeOptions) -> Result<(FloorsData, Vec<Diagnostic>), Diagnostic> {
    let extents: Vec<_> =
        levels.iter().map(|level| Bounds::around(ground::extent(level).into_iter().flatten())).collect();
    let whole = extents.iter().copied().fold(Bounds::EMPTY, Bounds::union);
    let whole = if whole.is_empty() { Bounds::around([Point::default()]) } else { whole };
    let [least, most] = [whole.min, whole.max].map(Point::to_pixels);
    let widest = options.profiles.iter().map(|profile| profile.radius).fold(0.0, f64::max);
    let gap = (GAP * least.distance(most)).max(LEAST_GAP).max(LEAST_GAP_IN_RADII * widest);
    let step = step_between_floors(&levels[0], options);
    let pitch = on_lattice(step * ((most.x - least.x + gap) / step.x).ceil());
    let far = pitch * (levels.len() - 1) as f64;
    if !(most.x + far.x <= MAX_COORDINATE && least.y.abs().max(most.y.abs()) + far.y.abs() <= MAX_COORDINATE) {
        let message = format!("{} floors of this size do not fit in one blob", levels.len());
        return Err(Diagnostic::new(message).with_help("bake fewer together, or lay some out side by side as a world"));
    }
    let floor = |(level, extent): (&Level, Bounds)| FloorData {
        name: Text(level.floor_name.clone()),
        bounds: if extent.is_empty() { whole } else { extent },
        is_nudged: false,
        tile_shift: [0.0; 2],
    };
    let mut floors: Vec<_> = levels.iter().zip(extents).map(floor).collect();
    let is_of_tiles = options.grid.is_some_and(|grid| grid.cell == CellChoice::Tile);
    let (nudge, warnings) = if is_of_tiles { align(levels, &mut floors, gap) } else { Default::default() };
    let left = least.x - 0.5 * gap;
    Ok((FloorsData { floors: floors.into(), left, pitch: pitch.into(), gap, nudge: nudge.into() }, warnings))
}

/// A short step to the right that takes each cell onto another, and each tile too if that can be done.
///
/// A grid of tiles is as large as the parallelogram round all the floors, so they follow one of its axes.
fn step_between_floors(level: &Level, options: &BakeOptions) -> Vec2 {
    let step = match options.grid.map(|grid| grid.cell) {
        Some(CellChoice::Tile) => {
            let [first, second] = level.tiles().axes.map(|axis| if axis.x < 0.0 { -axis } else { axis });
            if first.x >= second.x { first } else { second }
        }
        Some(CellChoice::Upright(size)) => {
            let width = size.unwrap_or(level.tile_size)[0];
            let mut widths = (1..=MOST_TILES_IN_STEP).map(|tiles| f64::from(tiles) * level.tile_size[0]);
            Vec2::new(widths.find(|tiles| is_whole(tiles / width)).unwrap_or(width), 0.0)
        }
        None => Vec2::new(level.tile_size[0], 0.0),
    };
    if GRID_SIDES.contains(&step.x) { step } else { Vec2::new(1.0, 0.0) }
}

/// Notes where each floor's own tiles begin, and returns the nudge for those that lie between the first floor's. Of two
/// isometric maps, that is so if one has an odd number of rows and the other an even.
fn align(levels: &[Level], floors: &mut [FloorData], gap: f64) -> (Vec2, Vec<Diagnostic>) {
    let (first, mut nudge, mut warnings) = (levels[0].tiles(), None, Vec::new());
    for (index, (level, floor)) in (0..).zip(levels.iter().zip(floors)) {
        let own = level.tiling.unwrap_or(first);
        let (is_alike, is_on_grid) = (own.stagger == first.stagger, lies_on(own, Vec2::ZERO, first));
        if is_alike && !is_on_grid && index < u128::BITS {
            let Vec2 { x, y } = first.steps_to(own.origin);
            let wanted = on_lattice(first.offset(Vec2::new(x.round() - x, y.round() - y)));
            let is_small = wanted.length() <= FloorRow::LONGEST_NUDGE * gap;
            floor.is_nudged = is_small && lies_on(own, *nudge.get_or_insert(wanted), first);
        }
        if is_alike && (is_on_grid || floor.is_nudged) {
            floor.tile_shift = (own.origin - first.origin).into();
        } else {
            let message = format!(
                "the tiles of the floor {:?} do not lie on the grid, which is that of the first floor",
                floor.name.0
            );
            warnings.push(
                Diagnostic::new(message).with_help("give their maps the same orientation, tile size and stagger"),
            );
        }
    }
    (nudge.unwrap_or_default(), warnings)
}

fn on_lattice(vector: Vec2) -> Vec2 {
    Point::from_pixels(vector).to_pixels()
}
