//! Every thing is where Tiled draws it.

use crate::support::is_walkable;
use std::{fs, path::PathBuf};
use waybake::NavMap;
use waybake_baker::{MapSource, internal::is_map_name};

pub fn maps() -> Vec<PathBuf> {
    let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/tiled")).unwrap();
    let mut maps: Vec<_> = folder.map(|entry| entry.unwrap().path()).filter(|path| is_map_name(path)).collect();
    maps.sort();
    maps
}

/// Calls `check` with each row of each table of that kind, and counts the tables.
fn for_each_row(kind: &str, check: impl Fn(&NavMap, &[f32]) -> bool) -> usize {
    let tables = maps().into_iter().filter_map(|map| Some((fs::read_to_string(map.with_extension(kind)).ok()?, map)));
    let checked = tables.inspect(|(table, path)| {
        let map = MapSource::new(path).bake().unwrap_or_else(|error| panic!("{error}")).into_map();
        for line in table.lines().skip(1) {
            let row: Vec<f32> = line.split('\t').map(|number| number.parse().unwrap()).collect();
            assert!(check(&map, &row), "{}: {line}", path.display());
        }
    });
    checked.count()
}

#[test]
fn points_are_walkable_as_in_tileds_own_pictures() {
    let tables = for_each_row("probes.tsv", |map, row| is_walkable(map, [row[0], row[1]]) == (row[2] == 1.0));
    assert_eq!(tables, maps().len());
}

#[test]
fn routes_go_round_thin_walls_and_through_shapes_without_area() {
    let tables = for_each_row("paths.tsv", |map, row| {
        let length = map.route([row[0], row[1]], [row[2], row[3]]).unwrap().length();
        (row[4] - 0.3..row[4] * 1.02 + 0.3).contains(&length)
    });
    assert_eq!(tables, 3);
}
