//! The frame round the sections of a blob or a save: a header, a directory, and checksums over every byte.

use super::{List, LoadError, padded};
use bincode::{Decode, Encode, config::Config};
#[cfg(not(target_family = "wasm"))]
use crc32fast::hash as crc32;

/// What a file starts with. As in PNG, the last bytes show whether it has been treated as text.
pub type Magic = [u8; 12];

/// The version of the frame itself. Sections have their own.
const FORMAT: u32 = 1;

/// The same sum from a table of 1 KB. That of `crc32fast` is 16 KB, which every player would download.
#[cfg(target_family = "wasm")]
fn crc32(bytes: &[u8]) -> u32 {
    // Filling the table takes microseconds, and spares players a kilobyte that does not compress.
    crc::Crc::<u32>::new(std::hint::black_box(&crc::CRC_32_ISO_HDLC)).checksum(bytes)
}

/// Little-endian numbers of fixed width.
fn encoding() -> impl Config {
    bincode::config::legacy()
}

#[derive(Clone, Copy, Debug, PartialEq, Encode, Decode)]
pub struct Section {
    pub tag: [u8; 4],
    pub version: u32,
    /// Whether a reader that does not know it must refuse the blob.
    pub is_required: bool,
}

#[derive(Clone, Copy, Debug, Encode, Decode)]
struct Entry {
    section: Section,
    length: u64,
    checksum: u32,
}

/// An entry of a blob's directory.
#[derive(Clone, Debug)]
pub struct SectionInfo {
    pub tag: String,
    pub version: u32,
    pub bytes: usize,
}

impl Section {
    fn name(&self) -> String {
        self.tag.escape_ascii().to_string()
    }

    fn unreadable(&self) -> LoadError {
        LoadError::damaged(format!("section {} cannot be read", self.name()))
    }

    pub(super) fn missing(&self) -> LoadError {
        LoadError::damaged(format!("section {} is missing", self.name()))
    }
}

#[derive(Default)]
pub struct Writer {
    entries: Vec<Entry>,
    bodies: Vec<u8>,
}

impl Writer {
    pub fn add(&mut self, section: Section, contents: &impl Encode) {
        self.add_bytes(section, |bytes| append(bytes, contents));
    }

    /// Adds a section that has an encoding of its own, which `write` appends.
    pub fn add_bytes(&mut self, section: Section, write: impl FnOnce(&mut Vec<u8>)) {
        let start = self.bodies.len();
        write(&mut self.bodies);
        let body = &self.bodies[start..];
        self.entries.push(Entry { section, length: body.len() as u64, checksum: crc32(body) });
    }

    pub fn fingerprint(&self) -> u64 {
        fingerprint(&self.entries)
    }

    pub fn finish(self, magic: Magic) -> Vec<u8> {
        let mut head = Vec::new();
        let mut blob = self.bodies;
        append(&mut head, &(magic, FORMAT, List::from(self.entries)));
        head.extend(crc32(&head).to_le_bytes());
        blob.splice(..0, head);
        blob.shrink_to_fit();
        blob
    }
}

/// Encodes in place, since the tables can take hundreds of megabytes.
fn append(bytes: &mut Vec<u8>, value: &impl Encode) {
    bincode::encode_into_std_write(value, bytes, encoding()).expect("plain data encodes into memory");
}

/// Mixes the checksums of the required sections, which are what answers depend on.
fn fingerprint(entries: &[Entry]) -> u64 {
    let required = entries.iter().filter(|entry| entry.section.is_required);
    required.fold(0, |mixed: u64, entry| mixed.rotate_left(32) ^ u64::from(entry.checksum))
}

/// A blob whose checksums hold.
pub struct Reader<'a> {
    entries: List<Entry>,
    bodies: Vec<&'a [u8]>,
}

impl<'a> Reader<'a> {
    pub fn open(blob: &'a [u8], magic: Magic, known: &[Section]) -> Result<Reader<'a>, LoadError> {
        let cut_short = || LoadError::damaged("it is cut short");
        let Some(rest) = blob.strip_prefix(&magic) else {
            return Err(match blob {
                [_, ..] if magic.starts_with(blob) => cut_short(),
                _ if blob.starts_with(&magic[..8]) => LoadError::damaged("it has been changed as if it were text"),
                _ => LoadError::NotABlob,
            });
        };
        let (format, rest) = rest.split_first_chunk().ok_or_else(cut_short)?;
        match u32::from_le_bytes(*format) {
            FORMAT => {}
            0 => return Err(LoadError::damaged("it names no format")),
            format => return Err(LoadError::TooNew { needs: format!("format {format}") }),
        }
        let (entries, used): (List<Entry>, _) = bincode::decode_from_slice(rest, encoding())
            .map_err(|_| LoadError::damaged("its directory is cut short"))?;
        let (checksum, mut rest) = rest[used..].split_first_chunk().ok_or_else(cut_short)?;
        if crc32(&blob[..blob.len() - rest.len() - checksum.len()]) != u32::from_le_bytes(*checksum) {
            return Err(LoadError::damaged("the checksum of its directory is wrong"));
        }

        let mut bodies = Vec::new();
        for &Entry { section, length, checksum } in entries.iter() {
            let body;
            (body, rest) =
                usize::try_from(length).ok().and_then(|length| rest.split_at_checked(length)).ok_or_else(cut_short)?;
            if crc32(body) != checksum {
                return Err(LoadError::damaged(format!("the checksum of section {} is wrong", section.name())));
            }
            if section.is_required && !known.contains(&section) {
                return Err(LoadError::TooNew {
                    needs: format!("version {} of section {}", section.version, section.name()),
                });
            }
            bodies.push(body);
        }
        if rest.is_empty() {
            Ok(Reader { entries, bodies })
        } else {
            Err(LoadError::damaged("it has bytes after its end"))
        }
    }

    /// A section's body, unless it is absent or of another version.
    pub fn bytes(&self, section: Section) -> Option<&'a [u8]> {
        self.entries.iter().position(|entry| entry.section == section).map(|index| self.bodies[index])
    }

    pub fn has(&self, section: Section) -> bool {
        self.entries.iter().any(|entry| entry.section == section)
    }

    /// A section's contents, unless it is absent or of another version.
    pub fn optional<T: Decode<()>>(&self, section: Section) -> Result<Option<T>, LoadError> {
        self.decoded(section, encoding())
    }

    /// The same in any encoding.
    pub fn decoded<T: Decode<()>>(&self, section: Section, encoding: impl Config) -> Result<Option<T>, LoadError> {
        let Some(body) = self.bytes(section) else { return Ok(None) };
        let contents = if cfg!(feature = "full") {
            bincode::decode_from_slice(body, encoding).ok().filter(|&(_, used)| used == body.len()).map(|read| read.0)
        } else {
            padded::decode(body, encoding)
        };
        contents.map(Some).ok_or_else(|| section.unreadable())
    }

    pub fn required<T: Decode<()>>(&self, section: Section) -> Result<T, LoadError> {
        self.optional(section)?.ok_or_else(|| section.missing())
    }

    pub fn fingerprint(&self) -> u64 {
        fingerprint(&self.entries)
    }

    pub fn directory(&self) -> Vec<SectionInfo> {
        let info = |Entry { section, length, .. }: &Entry| SectionInfo {
            tag: section.name(),
            version: section.version,
            bytes: *length as usize,
        };
        self.entries.iter().map(info).collect()
    }
}
