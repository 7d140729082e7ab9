//! The blob: a directory of tagged sections, each with its own version and checksum. `docs/format.md` specifies it.
//!
//! Every stored record is here, and nothing outside this layer can be encoded. So a field that is added to a working
//! struct cannot change the format.

mod container;
mod error;
mod grid;
mod lattice;
mod level;
mod list;
mod mesh;
mod padded;
mod plane;
mod presets;
mod properties;
pub mod save;

pub use container::SectionInfo;
pub use error::{LoadError, RestoreError};
pub use grid::{GridData, GridFrameData, GridLayer, Marks, Stagger};
pub use level::{
    CoordinatesData, DoorData, LevelData, LinkData, MarkerData, Outlines, ProfileData, SurfaceData, SurfaceKind,
    ZoneData,
};
pub use list::{List, Text};
pub use mesh::{Layout, MeshData, PatchData, PortalData, TablesData, TriangleData};
pub use plane::{Apart, FloorData, FloorsData, LinkKindData, PlaneData, RampData};
pub use presets::PresetData;
pub use properties::{PropertiesData, StoredProperties};

use container::{Magic, Reader, Section, Writer};
use grid::UprightGridData;

const MAGIC: Magic = *b"\x89WAYBAKE\r\n\x1a\n";

const SOURCE: Section = Section { tag: *b"SRCH", version: 1, is_required: false };
const LEVEL: Section = Section { tag: *b"LEVL", version: 1, is_required: true };
/// Only a map whose plane is not its pixels has it, so an older runtime still opens the others.
const PLANE: Section = Section { tag: *b"PLAN", version: 1, is_required: true };
const MESHES: Section = Section { tag: *b"MESH", version: 1, is_required: true };
/// Its version is the number of the algorithm that fills the tables. Raise it whenever the same meshes would give other
/// tables: a runtime that finds another number computes them again.
const TABLES: Section = Section { tag: *b"TABL", version: 2, is_required: false };
const GRID: Section = Section { tag: *b"GRID", version: 1, is_required: false };
const TILES: Section = Section { tag: *b"TILE", version: 1, is_required: false };
const PROPERTIES: Section = Section { tag: *b"PROP", version: 1, is_required: false };
const PRESETS: Section = Section { tag: *b"PRES", version: 1, is_required: false };
const SCALE: Section = Section { tag: *b"SCAL", version: 1, is_required: false };
const KNOWN: [Section; 10] = [SOURCE, LEVEL, PLANE, MESHES, TABLES, GRID, TILES, PROPERTIES, PRESETS, SCALE];

/// What a blob holds, not yet checked for sense.
pub struct Contents {
    pub level: LevelData,
    /// Per profile.
    pub meshes: List<MeshData>,
    /// Per profile and patch.
    pub tables: Option<List<List<TablesData>>>,
    /// The grid if there is one and, if that is finer than the tiles, a second one of those.
    pub grids: Vec<GridData>,
    pub properties: PropertiesData,
    pub presets: List<PresetData>,
    /// In lattice units, if the meshes have a coarser scale than the tiles, as on an empty plain.
    pub tile_side: Option<u32>,
}

impl Contents {
    /// Also returns a number that differs between blobs.
    pub fn read(blob: &[u8]) -> Result<(Contents, u64), LoadError> {
        let reader = Reader::open(blob, MAGIC, &KNOWN)?;
        let contents = Contents {
            level: LevelData { plane: Apart(if_full(&reader, PLANE)?.unwrap_or_default()), ..reader.required(LEVEL)? },
            meshes: reader.required(MESHES)?,
            tables: reader.optional(TABLES)?,
            grids: read_grids(&reader)?,
            properties: if cfg!(feature = "full") {
                reader.optional(PROPERTIES)?.unwrap_or_default()
            } else {
                PropertiesData::default()
            },
            presets: if cfg!(feature = "full") {
                reader.optional(PRESETS)?.unwrap_or_default()
            } else {
                List::default()
            },
            tile_side: if cfg!(feature = "full") { reader.optional(SCALE)? } else { None },
        };
        Ok((contents, reader.fingerprint()))
    }

    pub fn write(&self, source_hash: [u8; 32]) -> Vec<u8> {
        let mut writer = Writer::default();
        writer.add(SOURCE, &source_hash);
        add_level(&mut writer, &self.level);
        writer.add(MESHES, &self.meshes);
        if let Some(tables) = &self.tables {
            writer.add(TABLES, tables);
        }
        write_grids(&mut writer, &self.grids);
        if !self.properties.is_empty() {
            writer.add(PROPERTIES, &self.properties);
        }
        if !self.presets.is_empty() {
            writer.add(PRESETS, &self.presets);
        }
        if let Some(side) = &self.tile_side {
            writer.add(SCALE, side);
        }
        writer.finish(MAGIC)
    }
}

/// A section that only the feature `full` can make sense of.
fn if_full<T: bincode::Decode<()>>(reader: &Reader<'_>, section: Section) -> Result<Option<T>, LoadError> {
    if cfg!(feature = "full") {
        reader.optional(section)
    } else if reader.has(section) {
        Err(LoadError::NeedsFull)
    } else {
        Ok(None)
    }
}

fn read_grids(reader: &Reader<'_>) -> Result<Vec<GridData>, LoadError> {
    let mut grids = if_full(reader, TILES)?.map_or(Vec::new(), List::into_vec);
    if let Some(upright) = reader.optional::<UprightGridData>(GRID)? {
        grids.insert(0, upright.into_grid());
    }
    Ok(grids)
}

fn write_grids(writer: &mut Writer, mut grids: &[GridData]) {
    if let Some(upright) = grids.first().and_then(UprightGridData::of) {
        writer.add(GRID, &upright);
        grids = &grids[1..];
    }
    if !grids.is_empty() {
        writer.add(TILES, &List::from(grids.to_vec()));
    }
}

fn add_level(writer: &mut Writer, level: &LevelData) {
    writer.add(LEVEL, level);
    if level.plane.0 != PlaneData::default() {
        writer.add(PLANE, &level.plane.0);
    }
}

/// A number that differs between levels and between meshes.
pub(crate) fn fingerprint(level: &LevelData, meshes: &List<MeshData>) -> u64 {
    let mut writer = Writer::default();
    add_level(&mut writer, level);
    writer.add(MESHES, meshes);
    writer.fingerprint()
}

/// The directory of a blob.
pub fn sections(blob: &[u8]) -> Result<Vec<SectionInfo>, LoadError> {
    Ok(Reader::open(blob, MAGIC, &KNOWN)?.directory())
}

/// The hash of all that went into a blob. Checks every checksum, but builds nothing.
pub fn source_hash(blob: &[u8]) -> Result<[u8; 32], LoadError> {
    Reader::open(blob, MAGIC, &KNOWN)?.required(SOURCE)
}
