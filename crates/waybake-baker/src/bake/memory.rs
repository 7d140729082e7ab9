//! Refusing a level that would take too much memory, before the bake takes it.
//!
//! What a bake needs grows in step with the corners of the walls and of the terrain. The figures here are the least that the
//! process's peak has grown by, up to writing the blob, on maps of scattered walls and of a cost on every tile. Other maps
//! take up to 1.7 times as much. So a level is refused only if it would indeed pass the limit.

use crate::{BakeOptions, Diagnostic, Level, ProfileOptions, Shape};

/// In megabytes. WebAssembly can address 4 GB.
const USUAL_LIMIT: u32 = if cfg!(target_pointer_width = "64") { 8000 } else { 3500 };

/// In bytes: for each point of the level's shapes while they are outlined, and for each corner in each profile's mesh.
const PER_POINT: f64 = 150.0;
const PER_WALL_CORNER: f64 = 560.0;
const PER_TERRAIN_CORNER: f64 = 1200.0;
/// A radius rounds the corners of walls, which makes about this many of each.
const ROUNDING: f64 = 2.0;
const MEGABYTE: f64 = 1e6;

/// The corners that each profile's mesh will have.
#[derive(Clone, Copy, Debug)]
pub struct Corners {
    pub of_walls: usize,
    pub of_terrain: usize,
}

fn points<'a>(shapes: impl Iterator<Item = &'a Shape>) -> usize {
    shapes.flat_map(Shape::paths).map(<[_]>::len).sum()
}

/// Judges by the shapes alone. Only those of tile layers count towards the meshes, since others may yet merge.
pub fn check_shapes(level: &Level, profiles: &[ProfileOptions], options: &BakeOptions) -> Result<(), Diagnostic> {
    let terrain = || level.terrain.iter().map(|(shape, _)| shape);
    let is_traced = |shape: &&Shape| shape.is_traced;
    // Up to four tiles of terrain share a corner.
    let corners = Corners {
        of_walls: points(level.walls.iter().filter(is_traced)),
        of_terrain: points(terrain().filter(is_traced)) / 4,
    };
    check_corners(corners, profiles, options)?;
    let all = points(level.floors.iter().chain(&level.walls).chain(terrain()));
    check(PER_POINT * all as f64, options, || format!("its shapes have {all} points"), "draw them with fewer points")
}

pub fn check_corners(corners: Corners, profiles: &[ProfileOptions], options: &BakeOptions) -> Result<(), Diagnostic> {
    let Corners { of_walls, of_terrain } = corners;
    let roundings: f64 = profiles.iter().map(|profile| if profile.radius > 0.0 { ROUNDING } else { 1.0 }).sum();
    let for_walls = PER_WALL_CORNER * of_walls as f64 * roundings;
    let for_terrain = PER_TERRAIN_CORNER * (of_terrain * profiles.len()) as f64;
    let (what, count, cure) = if for_walls > for_terrain {
        ("its walls have", of_walls, "merge scattered obstacles")
    } else {
        ("its terrain has", of_terrain, "give neighbouring tiles the same cost")
    };
    match profiles.len() {
        1 => check(for_walls + for_terrain, options, || format!("{what} {count} corners or more"), cure),
        meshes => {
            let cause = || format!("{what} {count} corners or more, in the meshes of {meshes} profiles");
            check(for_walls + for_terrain, options, cause, &format!("use fewer profiles, {cure}"))
        }
    }
}

fn check(bytes: f64, options: &BakeOptions, cause: impl Fn() -> String, cure: &str) -> Result<(), Diagnostic> {
    let (needed, limit) = ((bytes / MEGABYTE).ceil(), options.memory_limit.unwrap_or(USUAL_LIMIT));
    if needed <= limit.into() {
        return Ok(());
    }
    let message = format!("the bake would take {needed} MB or more, and the limit is {limit} MB: {}", cause());
    Err(Diagnostic::new(message).with_help(format!("{cure}, split the map, or raise memory_limit in the config")))
}
