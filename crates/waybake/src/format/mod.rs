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
mod presets;
mod properties;
pub mod save;

pub use container::SectionInfo;
pub use error::{LoadError, RestoreError};
pub use grid::{GridData, GridFrameData, GridLayer, Marks};
pub use level::{
    CoordinatesData, DoorData, LevelData, LinkData, MarkerData, Outlines, ProfileData, SurfaceData, SurfaceKind,
    ZoneData,
};
pub use list::{List, Text};
pub use mesh::{Layout, MeshData, PatchData, PortalData, TablesData, TriangleData};
pub use presets::PresetData;
pub use properties::{PropertiesData, StoredProperties};

use container::{Magic, Reader, Section, Writer};

const MAGIC: Magic = *b"\x89WAYBAKE\r\n\x1a\n";

const SOURCE: Section = Section { tag: *b"SRCH", version: 1, is_required: false };
const LEVEL: Section = Section { tag: *b"LEVL", version: 1, is_required: true };
const MESHES: Section = Section { tag: *b"MESH", version: 1, is_required: true };
/// Its version is the number of the algorithm that fills the tables. Raise it whenever the same meshes would give other
/// tables: a runtime that finds another number computes them again.
const TABLES: Section = Section { tag: *b"TABL", version: 2, is_required: false };
const GRID: Section = Section { tag: *b"GRID", version: 1, is_required: false };
const PROPERTIES: Section = Section { tag: *b"PROP", version: 1, is_required: false };
const PRESETS: Section = Section { tag: *b"PRES", version: 1, is_required: false };
const KNOWN: [Section; 7] = [SOURCE, LEVEL, MESHES, TABLES, GRID, PROPERTIES, PRESETS];

/// What a blob holds, not yet checked for sense.
pub struct Contents {
    pub level: LevelData,
    /// Per profile.
    pub meshes: List<MeshData>,
    /// Per profile and patch.
    pub tables: Option<List<List<TablesData>>>,
    pub grid: Option<GridData>,
    pub properties: PropertiesData,
    pub presets: List<PresetData>,
}

impl Contents {
    /// Also returns a number that differs between blobs.
    pub fn read(blob: &[u8]) -> Result<(Contents, u64), LoadError> {
        let reader = Reader::open(blob, MAGIC, &KNOWN)?;
        let contents = Contents {
            level: reader.required(LEVEL)?,
            meshes: reader.required(MESHES)?,
            tables: reader.optional(TABLES)?,
            grid: reader.optional(GRID)?,
            properties: reader.optional(PROPERTIES)?.unwrap_or_default(),
            presets: reader.optional(PRESETS)?.unwrap_or_default(),
        };
        Ok((contents, reader.fingerprint()))
    }

    pub fn write(&self, source_hash: [u8; 32]) -> Vec<u8> {
        let mut writer = Writer::default();
        writer.add(SOURCE, &source_hash);
        writer.add(LEVEL, &self.level);
        writer.add(MESHES, &self.meshes);
        if let Some(tables) = &self.tables {
            writer.add(TABLES, tables);
        }
        if let Some(grid) = &self.grid {
            writer.add(GRID, grid);
        }
        if !self.properties.is_empty() {
            writer.add(PROPERTIES, &self.properties);
        }
        if !self.presets.is_empty() {
            writer.add(PRESETS, &self.presets);
        }
        writer.finish(MAGIC)
    }
}

/// A number that differs between levels and between meshes.
pub(crate) fn fingerprint(level: &LevelData, meshes: &List<MeshData>) -> u64 {
    let mut writer = Writer::default();
    writer.add(LEVEL, level);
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
