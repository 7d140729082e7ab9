//! A blob's frame, read and written from `docs/format.md` alone.

pub struct Section {
    pub tag: [u8; 4],
    pub version: u32,
    pub is_required: bool,
    pub body: Vec<u8>,
}

const ENTRY: usize = 21;
const HEADER: usize = 20;

pub fn take_apart(blob: &[u8]) -> Vec<Section> {
    let count = u32::from_le_bytes(blob[16..HEADER].try_into().unwrap()) as usize;
    let mut bodies = &blob[HEADER + count * ENTRY + 4..];
    let section = |entry: &[u8]| {
        let body;
        (body, bodies) = bodies.split_at(u64::from_le_bytes(entry[9..17].try_into().unwrap()) as usize);
        let version = u32::from_le_bytes(entry[4..8].try_into().unwrap());
        Section { tag: entry[..4].try_into().unwrap(), version, is_required: entry[8] == 1, body: body.to_vec() }
    };
    blob[HEADER..][..count * ENTRY].chunks(ENTRY).map(section).collect()
}

pub fn put_together(format: u32, sections: &[Section]) -> Vec<u8> {
    framed(b"\x89WAYBAKE\r\n\x1a\n", format, sections)
}

/// A save has the same frame, after a magic of its own.
pub fn put_save_together(sections: &[Section]) -> Vec<u8> {
    framed(b"\x89WAYSAVE\r\n\x1a\n", 1, sections)
}

fn framed(magic: &[u8; 12], format: u32, sections: &[Section]) -> Vec<u8> {
    let mut blob = magic.to_vec();
    blob.extend(format.to_le_bytes());
    blob.extend((sections.len() as u32).to_le_bytes());
    for section in sections {
        blob.extend(section.tag);
        blob.extend(section.version.to_le_bytes());
        blob.push(section.is_required.into());
        blob.extend((section.body.len() as u64).to_le_bytes());
        blob.extend(crc32fast::hash(&section.body).to_le_bytes());
    }
    blob.extend(crc32fast::hash(&blob).to_le_bytes());
    blob.extend(sections.iter().flat_map(|section| &section.body));
    blob
}

pub fn find<'a>(sections: &'a mut [Section], tag: &[u8; 4]) -> &'a mut Section {
    sections.iter_mut().find(|section| section.tag == *tag).unwrap()
}
