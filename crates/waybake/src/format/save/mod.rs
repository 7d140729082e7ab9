//! A save: a blob's frame with a magic and sections of its own. `docs/save-format.md` specifies it.
//!
//! Its first section says what it is a save of, and on which map. What has to outlast a release is in required sections.
//! What only this release's algorithms need is in optional ones, which a reader with another version passes over.

pub mod crowd;
mod map;
pub mod pack;
mod rules;

pub use map::{
    ChangesData, CoverData, EDITS, FixturesData, PIECES, PaintData, PieceData, PlotData, PlotWalls, SolidData,
};
pub use rules::{DoorRule, ExtraCostData, RULES, RulesData};

use super::RestoreError;
use super::container::{Magic, Reader, Section, Writer};
use bincode::{Decode, Encode, config::standard};

const MAGIC: Magic = *b"\x89WAYSAVE\r\n\x1a\n";

const HEAD: Section = Section { tag: *b"HEAD", version: 1, is_required: true };
const KNOWN: [Section; 4] = [HEAD, EDITS, RULES, crowd::LASTING];

/// What a save is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Map = 1,
    Crowd = 2,
    Mover = 3,
}

impl Kind {
    fn name(self) -> &'static str {
        match self {
            Kind::Map => "map",
            Kind::Crowd => "crowd",
            Kind::Mover => "mover",
        }
    }
}

/// Names a baked map, by the checksums of its blob's sections.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub struct BakeId {
    /// This is the same whenever the same map is baked with the same options.
    pub level: u32,
    /// This may also differ between the releases that baked it.
    pub meshes: u32,
}

impl BakeId {
    /// A blob's fingerprint holds the two checksums side by side.
    pub fn of(fingerprint: u64) -> BakeId {
        BakeId { level: (fingerprint >> 32) as u32, meshes: fingerprint as u32 }
    }
}

pub struct SaveWriter(Writer);

impl SaveWriter {
    pub fn new(kind: Kind, bake: BakeId) -> SaveWriter {
        let mut writer = Writer::default();
        writer.add(HEAD, &(kind as u8, bake));
        SaveWriter(writer)
    }

    pub fn add(&mut self, section: Section, contents: &impl Encode) {
        self.0.add(section, contents);
    }

    /// The same with integers of variable length.
    pub fn add_compact(&mut self, section: Section, contents: &impl Encode) {
        self.0.add_bytes(section, |bytes| {
            bincode::encode_into_std_write(contents, bytes, standard()).expect("plain data encodes into memory");
        });
    }

    /// Adds a section that has an encoding of its own, which `write` appends.
    pub fn add_bytes(&mut self, section: Section, write: impl FnOnce(&mut Vec<u8>)) {
        self.0.add_bytes(section, write);
    }

    pub fn finish(self) -> Vec<u8> {
        self.0.finish(MAGIC)
    }
}

/// A save of the wanted kind, whose checksums hold.
pub struct SaveReader<'a> {
    frame: Reader<'a>,
    /// The map that it was made on.
    pub bake: BakeId,
}

impl<'a> SaveReader<'a> {
    pub fn open(bytes: &'a [u8], wanted: Kind) -> Result<SaveReader<'a>, RestoreError> {
        let frame = Reader::open(bytes, MAGIC, &KNOWN).map_err(RestoreError::in_frame)?;
        let (kind, bake): (u8, _) = frame.required(HEAD).map_err(RestoreError::in_frame)?;
        if kind != wanted as u8 {
            return Err(RestoreError::OtherKind { wanted: wanted.name() });
        }
        Ok(SaveReader { frame, bake })
    }

    /// Refuses a map with another level. Other meshes are no fault: a later release may have baked the map again.
    pub fn check_level(&self, map: BakeId) -> Result<(), RestoreError> {
        let other_map = RestoreError::OtherMap { cause: "its walls, its things or its profiles are not this one's" };
        if self.bake.level == map.level { Ok(()) } else { Err(other_map) }
    }

    /// A section's contents, unless it is absent or of another version.
    pub fn optional<T: Decode<()>>(&self, section: Section) -> Result<Option<T>, RestoreError> {
        self.frame.optional(section).map_err(RestoreError::in_frame)
    }

    /// A section's body, unless it is absent or of another version.
    pub fn bytes(&self, section: Section) -> Option<&'a [u8]> {
        self.frame.bytes(section)
    }

    /// What [`SaveWriter::add_compact`] has written.
    pub fn required_compact<T: Decode<()>>(&self, section: Section) -> Result<T, RestoreError> {
        let contents = self.frame.decoded(section, standard()).and_then(|found| found.ok_or_else(|| section.missing()));
        contents.map_err(RestoreError::in_frame)
    }

    pub fn required<T: Decode<()>>(&self, section: Section) -> Result<T, RestoreError> {
        self.frame.required(section).map_err(RestoreError::in_frame)
    }
}
