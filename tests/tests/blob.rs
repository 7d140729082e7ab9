//! Blobs: frozen ones keep their answers, and damaged ones do no harm.

use fastrand::Rng;
use std::{fmt::Write, fs, path::Path};
use waybake::{GridSteps, LoadError, NavMap, Pathfinder, RouteOptions};
use waybake_baker::{Obstacles, bake};
use waybake_tests::{
    exercise::exercise,
    frame::{Section, find, put_together, take_apart},
    sampler, seeds,
};

const FROZEN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../data/frozen");

fn blob() -> Vec<u8> {
    bake(&sampler::level(), &sampler::options()).unwrap().to_bytes()
}

fn changed(change: impl FnOnce(&mut Vec<Section>)) -> Result<NavMap, LoadError> {
    let mut sections = take_apart(&blob());
    change(&mut sections);
    NavMap::from_bytes(&put_together(1, &sections))
}

/// A row for each question, and its answer: a cost, or else words.
fn answers(mut map: NavMap) -> String {
    let (mut table, mut pathfinder) = (String::from("question\tanswer\n"), Pathfinder::new());
    let (link, marker) = (&map.links()[0], map.marker("spawn").unwrap());
    writeln!(table, "link\t{} from {:?} to {:?}", link.name(), link.start(), link.end()).unwrap();
    writeln!(table, "marker\t{} at {:?}", marker.class(), marker.position()).unwrap();
    for state in ["as baked", "gate closed", "hut placed"] {
        match state {
            "gate closed" => map.set_door_open(map.door("gate").unwrap(), false).unwrap(),
            "hut placed" => _ = map.place_obstacle([[60.0, 10.0], [80.0, 12.0], [66.0, 30.0]]).unwrap(),
            _ => {}
        }
        for (profile, (start, goal)) in map
            .profiles()
            .iter()
            .flat_map(|one| sampler::points().zip(sampler::points().skip(1)).map(move |ends| (one, ends)))
        {
            let (name, options) = (profile.name(), RouteOptions::new().profile(profile.id()));
            for (kind, options) in [("route", options), ("grid route", options.grid(GridSteps::Eight))] {
                let answer = pathfinder.route_with(&map, start, goal, &options);
                let answer = answer.map_or_else(|error| format!("{error:?}"), |route| format!("{:.3}", route.cost()));
                writeln!(table, "{state}, {name}: {kind} from {start:?} to {goal:?}\t{answer}").unwrap();
            }
            if state == "as baked" {
                let ground = map.ground_at(profile.id(), start).unwrap();
                let (terrain, cost, speed, zones) =
                    (ground.terrain(), ground.cost(), ground.speed(), ground.zones().len());
                writeln!(table, "{name}: ground at {start:?}\t{terrain:?}, cost {cost}, speed {speed}, {zones} zones")
                    .unwrap();
            }
        }
    }
    table
}

/// A later search may find a slightly different route, so costs may differ by a little.
fn assert_same_answers(found: &str, expected: &str) {
    assert_eq!(found.lines().count(), expected.lines().count());
    for (found, expected) in found.lines().zip(expected.lines()) {
        let cost = |row: &str| row.rsplit('\t').next().unwrap().parse::<f32>();
        match (cost(found), cost(expected)) {
            (Ok(a), Ok(b)) => assert!((a - b).abs() <= 0.01 * b, "{found}, not {b}"),
            _ => assert_eq!(found, expected),
        }
    }
}

#[test]
fn every_frozen_blob_gives_its_answers() {
    let blobs: Vec<_> = fs::read_dir(FROZEN)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "nav"))
        .collect();
    assert!(!blobs.is_empty());
    for path in blobs {
        let map = NavMap::from_bytes(&fs::read(&path).unwrap()).unwrap();
        assert_same_answers(&answers(map), &fs::read_to_string(path.with_extension("tsv")).unwrap());
    }
}

#[test]
#[ignore = "run it once, when a release changes the format"]
fn freeze_a_blob_of_this_version() {
    let path = Path::new(FROZEN).join(format!("{}.nav", env!("CARGO_PKG_VERSION")));
    assert!(!path.exists(), "a frozen blob never changes");
    fs::write(&path, blob()).unwrap();
    fs::write(path.with_extension("tsv"), answers(NavMap::from_bytes(&blob()).unwrap())).unwrap();
}

#[test]
fn the_frame_is_as_the_manual_says() {
    let sections = take_apart(&blob());
    assert_eq!(
        sections.iter().map(|section| &section.tag).collect::<Vec<_>>(),
        [b"SRCH", b"LEVL", b"MESH", b"TABL", b"GRID", b"TILE", b"PRES"]
    );
    assert!(put_together(1, &sections) == blob());
}

#[test]
fn tables_of_another_algorithm_are_computed_again() {
    let expected = answers(NavMap::from_bytes(&blob()).unwrap());
    for version in [0, u32::MAX] {
        let map = changed(|sections| {
            let tables = find(sections, b"TABL");
            (tables.version, tables.body) = (version, b"tables that this runtime cannot read".to_vec());
        });
        assert_eq!(answers(map.unwrap()), expected);
    }
}

#[test]
fn a_preset_with_any_byte_wrong_is_refused_or_read() {
    let mut whole = take_apart(&blob());
    let (length, mut read) = (find(&mut whole, b"PRES").body.len(), 0);
    for index in 0..length {
        find(&mut whole, b"PRES").body[index] ^= 0x41;
        read += NavMap::from_bytes(&put_together(1, &whole)).map_or(0, |map| map.presets().count());
        find(&mut whole, b"PRES").body[index] ^= 0x41;
    }
    assert!(0 < read && read < length, "{read} of {length} were read");
}

#[test]
fn a_compact_blob_is_smaller_and_gives_the_same_answers() {
    let compact = bake(&sampler::level(), &sampler::options().compact(true)).unwrap().to_bytes();
    assert!(3 * compact.len() < 2 * blob().len(), "{} of {} bytes", compact.len(), blob().len());
    assert_eq!(answers(NavMap::from_bytes(&compact).unwrap()), answers(NavMap::from_bytes(&blob()).unwrap()));
}

#[test]
fn an_unknown_section_is_skipped_unless_it_is_required() {
    let with_section = |is_required| {
        changed(|sections| sections.push(Section { tag: *b"LAVA", version: 3, is_required, body: vec![1] }))
    };
    assert!(with_section(false).is_ok());
    let message = with_section(true).unwrap_err().to_string();
    assert_eq!(message, "the blob uses version 3 of section LAVA, which needs a later waybake than this one");
}

#[test]
fn a_newer_format_is_refused_by_name() {
    let error = NavMap::from_bytes(&put_together(2, &take_apart(&blob()))).unwrap_err();
    assert!(matches!(&error, LoadError::TooNew { needs, .. } if needs == "format 2"), "{error}");
    let error = changed(|sections| find(sections, b"MESH").version = 2).unwrap_err();
    assert!(matches!(&error, LoadError::TooNew { needs, .. } if needs == "version 2 of section MESH"), "{error}");
}

#[test]
fn other_files_are_named_for_what_they_are() {
    assert_eq!(NavMap::from_bytes(b"<?xml").unwrap_err(), LoadError::NotABlob);
    assert_eq!(NavMap::from_bytes(b"").unwrap_err(), LoadError::NotABlob);
    let as_text: Vec<u8> = blob().into_iter().filter(|&byte| byte != b'\r').collect();
    assert!(NavMap::from_bytes(&as_text).unwrap_err().to_string().contains("as if it were text"));
}

#[test]
fn every_truncation_and_every_flipped_bit_is_refused() {
    let mut blob = blob();
    assert!(NavMap::from_bytes(&[&blob[..], &[0]].concat()).is_err());
    for index in 0..blob.len() {
        assert!(NavMap::from_bytes(&blob[..index]).is_err(), "cut at {index}");
        for bit in 0..8 {
            blob[index] ^= 1 << bit;
            assert!(NavMap::from_bytes(&blob).is_err(), "bit {bit} of byte {index}");
            blob[index] ^= 1 << bit;
        }
    }
}

#[test]
fn wrong_contents_under_valid_checksums_are_refused_or_answered() {
    let (blob, mut loaded, mut refused) = (blob(), 0, 0);
    for seed in seeds(1200) {
        let (mut rng, mut sections) = (Rng::with_seed(seed), take_apart(&blob));
        let body = &mut sections[rng.usize(1..5)].body;
        for _ in 0..rng.u32(1..4) {
            let index = rng.usize(0..body.len());
            body[index] = [body[index] ^ 1 << rng.u32(0..8), rng.u8(..), 0, 255][rng.usize(0..4)];
        }
        match NavMap::from_bytes(&put_together(1, &sections)) {
            Ok(map) => {
                println!("seed {seed}");
                exercise(map);
                loaded += 1;
            }
            Err(_) => refused += 1,
        }
    }
    assert!(loaded > 100 && refused > 100, "{loaded} loaded, {refused} refused");
}
