//! Any bytes as a blob; and, since checksums stop nearly all of those, any edits to a blob under valid checksums.
#![no_main]

use std::sync::LazyLock;
use waybake::NavMap;
use waybake_tests::{exercise::exercise, frame, sampler};

static BLOB: LazyLock<Vec<u8>> =
    LazyLock::new(|| waybake_baker::bake(&sampler::level(), &sampler::options()).unwrap().to_bytes());

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    NavMap::from_bytes(data).map(exercise).ok();

    let mut sections = frame::take_apart(&BLOB);
    for &[kind, low, high, value] in data.as_chunks().0 {
        let count = sections.len();
        let section = &mut sections[usize::from(kind) % count];
        let index = usize::from(u16::from_le_bytes([low, high])) % section.body.len();
        section.body[index] = value;
        // Tables of another algorithm are computed again, from the edited meshes.
        section.version += u32::from(kind >= 250);
    }
    NavMap::from_bytes(&frame::put_together(1, &sections)).map(exercise).ok();
});
