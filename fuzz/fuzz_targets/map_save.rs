//! Any bytes as a map's save; and, since checksums stop nearly all of those, any edits to one under valid checksums.
#![no_main]

use std::sync::LazyLock;
use waybake::NavMap;
use waybake_baker::Edits;
use waybake_tests::{exercise::exercise, frame, sampler};

static MAP: LazyLock<NavMap> =
    LazyLock::new(|| waybake_baker::bake(&sampler::level(), &sampler::options()).unwrap().into_map());
static SAVE: LazyLock<Vec<u8>> = LazyLock::new(|| sampler::edited(MAP.clone()).save());

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let mut sections = frame::take_apart(&SAVE);
    for &[kind, low, high, value] in data.as_chunks().0 {
        let body = &mut sections[1 + usize::from(kind % 2)].body;
        let index = usize::from(u16::from_le_bytes([low, high])) % body.len();
        body[index] = value;
    }
    for save in [data, &frame::put_save_together(&sections)] {
        let mut map = MAP.clone();
        if map.restore(save).or_else(|_| map.restore_anew(save)).is_ok() {
            exercise(map);
        }
    }
});
