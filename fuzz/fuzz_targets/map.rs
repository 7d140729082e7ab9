//! Any bytes as a map. A zero byte starts the file that every tileset and template is read from, and another the config.
#![no_main]

use std::{io, path::Path};
use waybake_baker::MapSource;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let parts: Vec<&[u8]> = data.splitn(3, |&byte| byte == 0).collect();
    let name = if data.starts_with(b"type") { "fuzzed.map" } else { "fuzzed.tmx" };
    let files = |path: &Path| {
        let part = if path.ends_with(name) { 0 } else { 1 + usize::from(path.ends_with("waybake.toml")) };
        parts.get(part).map(|bytes| bytes.to_vec()).ok_or(io::Error::from(io::ErrorKind::NotFound))
    };
    MapSource::new(name).read_from(&files).ok();
    MapSource::new(name).art(&files).ok();
});
