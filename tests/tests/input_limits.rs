//! Input past a limit is refused by name, within 400 MB. One test runs them all, so that the memory is each one's own.

use base64::{Engine, prelude::BASE64_STANDARD};
use flate2::{Compression, write::ZlibEncoder};
use peak_alloc::PeakAlloc;
use std::{
    io::{self, Write},
    path::Path,
};
use waybake_baker::MapSource;

#[global_allocator]
static MEMORY: PeakAlloc = PeakAlloc;
const MOST_BYTES: usize = 400_000_000;

fn tmx(side: u32, body: &str) -> String {
    format!(r#"<map width="{side}" height="{side}" tilewidth="16" tileheight="16">{body}</map>"#)
}

fn zlib_layer(gids: &[u32], times: usize) -> String {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    let bytes: Vec<u8> = gids.iter().flat_map(|gid| gid.to_le_bytes()).collect();
    (0..times).for_each(|_| encoder.write_all(&bytes).unwrap());
    let data = BASE64_STANDARD.encode(encoder.finish().unwrap());
    format!(r#"<layer name="walls"><data encoding="base64" compression="zlib">{data}</data></layer>"#)
}

/// A frame with a window of that power of two, and blocks that each repeat one byte 128 KiB times.
fn zstd_layer_of_a_gigabyte(window_bits: u8) -> String {
    let frame = [vec![0x28, 0xB5, 0x2F, 0xFD, 0, (window_bits - 10) << 3], [0x02, 0x00, 0x10, 0].repeat(8192)].concat();
    format!(r#"<layer><data encoding="base64" compression="zstd">{}</data></layer>"#, BASE64_STANDARD.encode(frame))
}

/// Two rows of a checkerboard.
fn checkers(side: usize) -> Vec<u32> {
    (0..2 * side).map(|cell| ((cell + cell / side) % 2) as u32).collect()
}

fn walls(objects: &str) -> String {
    tmx(1, &format!(r#"<objectgroup name="walls">{objects}</objectgroup>"#))
}

/// Every file that the map names is a template with many points.
fn read(map: &str) -> Result<waybake_baker::ReadMap, String> {
    let files = |path: &Path| match path.to_str() {
        Some("map.tmx") => Ok(map.into()),
        Some("waybake.toml") => Err(io::ErrorKind::NotFound.into()),
        _ => {
            Ok(format!(r#"<template><object><polygon points="{}"/></object></template>"#, "1,2 ".repeat(50_000)).into())
        }
    };
    MapSource::new("map.tmx").read_from(&files).map_err(|error| error.to_string())
}

/// What the refusal says, and the map.
type Case = (&'static str, fn() -> String);

const CASES: &[Case] = &[
    ("bytes in a map", || " ".repeat(129 << 20)),
    ("tiles along one side", || tmx(2_000_000_000, "")),
    ("cells in one layer", || tmx(100_000, "<layer><data/></layer>")),
    ("cells in one layer", || "type octile\nheight 4000000000\nwidth 4000000000\nmap\n".into()),
    ("cells in all layers", || tmx(4096, &"<layer><data/></layer>".repeat(17))),
    ("more than the 4 cells", || tmx(2, &zlib_layer(&[0; 1 << 16], 200))),
    ("more than the 4 cells", || tmx(2, &zstd_layer_of_a_gigabyte(26))),
    ("tile data is damaged", || tmx(2, &zstd_layer_of_a_gigabyte(40))),
    ("levels of nesting", || tmx(1, &"<group>".repeat(100_000))),
    ("levels of nesting", || r#"{"layers":["#.repeat(100_000)),
    ("elements and attributes", || tmx(1, &"<a/>".repeat(3_000_000))),
    ("elements and attributes", || format!("<map {}/>", "a='' ".repeat(3_000_000))),
    ("elements and attributes", || format!(r#"{{"layers":[{}{{}}]}}"#, "{},".repeat(3_000_000))),
    ("10000 layers", || tmx(1, &"<group/>".repeat(10_001))),
    ("4096 tilesets", || tmx(1, &r#"<tileset firstgid="1"/>"#.repeat(5000))),
    ("200000 objects", || walls(&"<object/>".repeat(200_001))),
    ("corners", || walls(&r#"<object template="big.tx"/>"#.repeat(100_000))),
    ("corners", || walls(&r#"<object width="1e9" height="1e9"><ellipse/></object>"#.repeat(2000))),
    ("corners", || tmx(2048, &zlib_layer(&checkers(2048), 1024))),
    ("stretches of tiles", || tmx(4096, &zlib_layer(&checkers(4096), 2048))),
    ("corners", || {
        let tile = r#"<tileset firstgid="1"><tile id="0"><objectgroup><object width="3" height="3"/></objectgroup></tile></tileset>"#;
        tmx(4096, &(tile.to_owned() + &zlib_layer(&[1; 4096], 4096)))
    }),
];

#[test]
fn what_is_past_a_limit_is_refused_and_a_large_city_is_not() {
    for (cause, map) in CASES {
        let map = map();
        MEMORY.reset_peak_usage();
        let error = read(&map).map(drop).expect_err(cause);
        assert!(error.starts_with("map.tmx") && error.contains(cause), "{cause}: {error}");
        assert!(MEMORY.peak_usage() < MOST_BYTES, "{cause}: {} bytes", MEMORY.peak_usage());
    }

    let is_house = |cell: usize| cell % 32 >= 4 && cell / 4096 >= 4;
    let street_of_houses: Vec<u32> = (0..32 * 4096).map(|cell| is_house(cell).into()).collect();
    let tileset = r#"<tileset firstgid="1" tilecount="4000000000"><image source="a.png"/></tileset>"#;
    let city = tmx(4096, &(tileset.to_owned() + &zlib_layer(&street_of_houses, 128)));
    MEMORY.reset_peak_usage();
    assert_eq!(read(&city).unwrap().level().walls()[0].paths().count(), 128 * 128);
    assert!(MEMORY.peak_usage() < MOST_BYTES / 4);
}
