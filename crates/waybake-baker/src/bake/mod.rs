//! The bake: a level becomes open ground, then a mesh for each profile, and then a map with its tables.

mod check;
mod floors;
mod grid;
mod ground;
mod ledges;
mod memory;
mod plane;
mod presets;
mod profile;
mod properties;
mod records;
mod row;
mod surface;
mod warnings;

use crate::{
    BakeOptions, Diagnostic, Level, ProfileOptions,
    meshing::{
        area::{self, Region},
        overlay::Tangle,
        workers,
    },
};
use plane::Plane;
use profile::{CutOff, Site};
use surface::Surface;
use waybake::{
    NavMap,
    internal::{
        bake::{assemble, to_bytes},
        format::{MeshData, PlaneData, ProfileData, Text},
        geometry::{Bounds, Point, Ring, UNITS_PER_PIXEL},
    },
};

/// A level whose walls are further apart than this many tiles is sampled as if its tiles were larger.
const MOST_TILES_BETWEEN_CORNERS: f64 = 16.0;

/// A baked level.
#[derive(Clone, Debug)]
pub struct Baked {
    map: NavMap,
    is_compact: bool,
    /// Goes into the blob. All zeros until whoever read the files sets it.
    pub(crate) source_hash: [u8; 32],
    pub(crate) warnings: Vec<Diagnostic>,
}

impl Baked {
    /// The map, ready for queries.
    pub fn map(&self) -> &NavMap {
        &self.map
    }

    /// The map alone.
    pub fn into_map(self) -> NavMap {
        self.map
    }

    /// The blob, which [`NavMap::from_bytes`] loads.
    pub fn to_bytes(&self) -> Vec<u8> {
        to_bytes(&self.map, self.source_hash, self.is_compact)
    }

    /// What is probably a mistake in the level or the options.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}

/// Bakes a level. The same level and options give the same bytes on every platform, with any number of threads.
///
/// ```
/// use waybake_baker::{BakeOptions, Level, Shape, bake};
///
/// let mut level = Level::new(320.0, 160.0);
/// level.add_wall(Shape::rectangle(150.0, 0.0, 20.0, 120.0));
/// let map = bake(&level, &BakeOptions::for_radius(8.0))?.into_map();
/// assert!(map.route([20.0, 20.0], [300.0, 20.0])?.length() > 350.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn bake(level: &Level, options: &BakeOptions) -> Result<Baked, Diagnostic> {
    check::level(level)?;
    check::options(options)?;
    let plane = Plane::new(level, options)?;
    let mut baked = bake_in_plane(&plane.level, &plane.record, options).map_err(|error| plane.as_drawn(error))?;
    baked.warnings =
        plane.warnings.iter().cloned().chain(baked.warnings).map(|warning| plane.as_drawn(warning)).collect();
    Ok(baked)
}

fn bake_in_plane(level: &Level, plane: &PlaneData, options: &BakeOptions) -> Result<Baked, Diagnostic> {
    let default = [ProfileOptions::new("default", 0.0)];
    let profiles = if options.profiles.is_empty() { &default[..] } else { &options.profiles };
    let presets = presets::records(&options.presets, profiles)?;
    memory::check_shapes(level, profiles, options)?;

    let floors = ground::extent(level);
    let (ground, surface) =
        workers::join(true, || area::subtract(&floors, &ground::standing_walls(level)), || Surface::new(level));
    let surface = surface?;
    let corners = memory::Corners {
        of_walls: ground.iter().flatten().map(Vec::len).sum(),
        of_terrain: surface.terrain_corners(),
    };
    memory::check_corners(corners, profiles, options)?;
    check::link_ends(&level.links, &ground.concat())?;
    let (door_names, doors): (Vec<_>, Vec<_>) =
        area::by_name(level.doors.iter().map(|door| (&*door.name, &door.shape))).into_iter().unzip();
    let site = Site {
        surface: &surface,
        doors: &doors,
        bounds: bounds(&floors),
        cell: scale(level, &ground),
        spacing: options.open_ground_spacing.map(|pixels| pixels * UNITS_PER_PIXEL),
    };
    let frames = options.grid.map_or(Ok(Vec::new()), |grid| grid::frames(grid, level, &floors))?;
    let (profile_data, open_ground) = share_walls(&site, &ground, profiles);
    let (meshes, cut_off) = bake_meshes(&site, &profile_data, &open_ground)?;
    let record = records::level(level, plane.clone(), options, &site, &door_names, profile_data, &open_ground);
    let grids = frames.into_iter().map(|frame| grid::bake(&record, frame, options.grid.unwrap_or_default())).collect();
    let properties = properties::records(level, &record)?;
    let tile_side = Some(tile_side(level) as u32).filter(|&side| side < site.cell as u32);
    let map = assemble(record, meshes.into(), grids, properties, presets, tile_side, &workers::AllCores)
        .map_err(too_intricate)?;
    let mut warnings = warnings::all(&map, level, profiles, &surface, &cut_off);
    warnings.extend(options.grid.and_then(|grid| grid::misfit(grid, level)));
    warnings.extend(presets::warnings(&map));
    Ok(Baked { map, is_compact: options.is_compact, source_hash: [0; 32], warnings })
}

/// Each profile's mesh, and the pieces of ground that its radius cuts off.
fn bake_meshes(
    site: &Site<'_>,
    profiles: &[ProfileData],
    open_ground: &[Vec<Region>],
) -> Result<(Vec<MeshData>, Vec<Vec<CutOff>>), Tangle> {
    let meshes = workers::map(profiles.iter().collect(), |profile| {
        site.bake(&open_ground[profile.open_ground as usize], profile.radius, &profile.costs)
    });
    meshes.into_iter().map(|mesh| mesh.map(|mesh| (mesh.data, mesh.cut_off))).collect()
}

/// A level with no floor is a point at the origin.
fn bounds(floors: &[Ring]) -> Bounds {
    let bounds = Bounds::around(floors.iter().flatten().copied());
    if bounds.is_empty() { Bounds::around([Point::default()]) } else { bounds }
}

fn too_intricate(cause: &str) -> Diagnostic {
    Diagnostic::new(format!("the level is too intricate: {cause}"))
        .with_help("split the map, or merge its scattered obstacles")
}

impl From<Tangle> for Diagnostic {
    fn from(Tangle(near): Tangle) -> Diagnostic {
        let error = Diagnostic::new("too many edges cross at almost the same point").at(near.to_pixels().into());
        error.with_help("move one of the shapes there by a pixel")
    }
}

/// The length by which portals are sampled, in lattice units: a tile, unless the walls are on quite another scale.
fn scale(level: &Level, ground: &[Region]) -> f32 {
    let corners = ground.iter().flatten().map(Vec::len).sum::<usize>().max(1);
    let between_corners =
        (ground.iter().map(|region| area::size(region)).sum::<f64>().max(0.0) / corners as f64).sqrt();
    let least = if level.terrain.is_empty() { between_corners / MOST_TILES_BETWEEN_CORNERS } else { 0.0 };
    tile_side(level).min(between_corners).max(least).max(1.0) as f32
}

/// In lattice units.
fn tile_side(level: &Level) -> f64 {
    level.tile_size[0].min(level.tile_size[1]) * UNITS_PER_PIXEL
}

/// Each profile's costs, and the open ground that is left to them. Profiles that block the same terrain share it.
fn share_walls(
    site: &Site<'_>,
    ground: &[Region],
    profiles: &[ProfileOptions],
) -> (Vec<ProfileData>, Vec<Vec<Region>>) {
    let mut data = Vec::<ProfileData>::new();
    let mut open_ground = Vec::new();
    for profile in profiles {
        let costs = site.surface.costs(profile);
        let alike =
            data.iter().find(|other| other.costs.iter().zip(&costs).all(|(a, b)| a.is_finite() == b.is_finite()));
        let index = alike.map(|other| other.open_ground).unwrap_or_else(|| {
            open_ground.push(site.unblocked(ground, &costs));
            open_ground.len() as u32 - 1
        });
        data.push(ProfileData {
            name: Text(profile.name.clone()),
            radius: profile.radius,
            open_ground: index,
            costs: costs.into(),
        });
    }
    // Painting over blocked terrain has to know what is under it.
    if !open_ground.iter().any(|open| open == ground) {
        open_ground.push(ground.to_vec());
    }
    (data, open_ground)
}
