//! The blob: a directory of tagged sections, each with its own version and checksum. `docs/format.md` specifies it.

mod container;
mod data;
mod error;
mod list;

pub use container::SectionInfo;
pub use data::{
    CoordinatesData, DoorData, LevelData, LinkData, MarkerData, MeshData, Outlines, ProfileData, SurfaceData,
    SurfaceKind, ZoneData,
};
pub use error::LoadError;
pub use list::{List, Text};

use crate::{grid::GridData, hierarchy::ClusterTables};
use container::{Reader, Section, Writer};

const SOURCE: Section = Section { tag: *b"SRCH", version: 1, is_required: false };
const LEVEL: Section = Section { tag: *b"LEVL", version: 1, is_required: true };
const MESHES: Section = Section { tag: *b"MESH", version: 1, is_required: true };
/// Its version is the number of the algorithm that fills the tables. Raise it whenever the same meshes would give other
/// tables: a runtime that finds another number computes them again.
const TABLES: Section = Section { tag: *b"TABL", version: 1, is_required: false };
const GRID: Section = Section { tag: *b"GRID", version: 1, is_required: false };
const KNOWN: [Section; 5] = [SOURCE, LEVEL, MESHES, TABLES, GRID];

/// What a blob holds, not yet checked for sense.
pub(crate) struct Contents {
    pub level: LevelData,
    /// Per profile.
    pub meshes: List<MeshData>,
    /// Per profile and cluster.
    pub tables: Option<List<List<ClusterTables>>>,
    pub grid: Option<GridData>,
}

impl Contents {
    /// Also returns a number that differs between blobs.
    pub fn read(blob: &[u8]) -> Result<(Contents, u64), LoadError> {
        let reader = Reader::open(blob, &KNOWN)?;
        let (level, meshes) = (reader.required(LEVEL)?, reader.required(MESHES)?);
        Ok((
            Contents { level, meshes, tables: reader.optional(TABLES)?, grid: reader.optional(GRID)? },
            reader.fingerprint(),
        ))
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
        writer.finish()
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
    Ok(Reader::open(blob, &KNOWN)?.directory())
}

/// The hash of all that went into a blob. Checks every checksum, but builds nothing.
pub fn source_hash(blob: &[u8]) -> Result<[u8; 32], LoadError> {
    Reader::open(blob, &KNOWN)?.required(SOURCE)
}
