//! Saves of maps: frozen ones keep their answers, and damaged ones do no harm.

use super::cases::tiles;
use crate::levels::for_radius;
use fastrand::Rng;
use std::{fs, path::Path};
use waybake::{NavMap, Pathfinder, ProfileId, RestoreError, RouteOptions, internal::inspect::validate};
use waybake_baker::{Edits, Level, bake};
use waybake_tests::seeds;
use waybake_tests::{
    exercise::exercise,
    frame::{Section, find, put_save_together, take_apart},
    sampler,
};

const FROZEN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../data/frozen");

fn sampler_map() -> NavMap {
    bake(&sampler::level(), &sampler::options()).unwrap().into_map()
}

fn save() -> Vec<u8> {
    sampler::edited(sampler_map()).save()
}

/// What [`sampler::edited`] has done must show.
fn assert_is_edited(map: &NavMap) {
    assert_eq!(validate(map), Ok(()));
    let ground = map.ground_at(ProfileId::default(), [20.0, 50.0]).unwrap();
    assert_eq!((ground.terrain(), ground.cost(), ground.speed()), (Some("road"), 0.5, 1.5));
    assert_eq!(ground.zones(), [map.zone("fire").unwrap()]);
    assert_eq!(map.obstacles().map(|(id, outline)| (id.to_bits(), outline.len())).collect::<Vec<_>>(), [(1, 3)]);
    assert!(map.doors()[1].is_removed() && map.links()[0].is_removed() && !map.is_door_open(map.door("gate").unwrap()));
    let (postern, pipe) = (map.door("postern").unwrap(), map.link("pipe").unwrap());
    assert_eq!((map.door_lock(postern), map.link_lock(pipe)), (0b101, 0b100));
    assert_eq!(map.opening_cost(map.door("gate").unwrap()), Some(12.5));
    let with_keys = RouteOptions::default().keys(0b100);
    let route_with =
        |start: [f32; 2], goal: [f32; 2], options| Pathfinder::new().route_with(map, start, goal, &options).cloned();
    let cost_past_danger = |options| route_with([10.0, 30.0], [30.0, 30.0], options).unwrap().cost();
    assert!(cost_past_danger(with_keys.extra_costs(1 << 2)) > cost_past_danger(with_keys) + 1.0);
    let route = route_with([40.0, 8.0], [56.0, 8.0], with_keys).unwrap();
    assert_eq!((route.length(), route.doors()), (16.0, &[postern][..]));
    assert_eq!(route_with([4.0, 30.0], [90.0, 30.0], with_keys).unwrap().links()[0].link(), pipe);
}

/// A save is frozen with the blob that it was made on. The baker also restores it on today's bake of that level.
#[test]
fn every_frozen_save_is_restored() {
    let files = fs::read_dir(FROZEN).unwrap().map(|entry| entry.unwrap().path());
    let saves: Vec<_> =
        files.filter(|path| path.extension().is_some_and(|extension| extension == "map-save")).collect();
    assert!(!saves.is_empty());
    for path in saves {
        let mut map = NavMap::from_bytes(&fs::read(Path::new(FROZEN).join("0.1.0.nav")).unwrap()).unwrap();
        map.restore(&fs::read(&path).unwrap()).unwrap();
        assert_is_edited(&map);
        map.restore_anew(&fs::read(&path).unwrap()).unwrap();
        assert_is_edited(&map);
    }
}

#[test]
#[ignore = "run it once, when a release changes the format"]
fn freeze_a_save_of_this_format() {
    let path = Path::new(FROZEN).join("1.map-save");
    assert!(!path.exists(), "a frozen save never changes");
    let map = NavMap::from_bytes(&fs::read(Path::new(FROZEN).join("0.1.0.nav")).unwrap()).unwrap();
    fs::write(path, sampler::edited(map).save()).unwrap();
}

#[test]
fn a_save_of_other_triangles_needs_the_baker() {
    let mut map = bake(&sampler::level(), &sampler::options().open_ground_spacing(40.0)).unwrap().into_map();
    let error = map.restore(&save()).unwrap_err();
    assert!(matches!(error, RestoreError::OtherMap { .. }) && error.to_string().contains("restore_anew"), "{error}");
    map.restore_anew(&save()).unwrap();
    assert_is_edited(&map);
    assert_eq!(map.revision(), sampler::edited(sampler_map()).revision());
}

#[test]
fn an_earlier_save_takes_back_every_edit() {
    let (baked, mut map) = (sampler_map(), sampler::edited(sampler_map()));
    map.restore(&baked.save()).unwrap();
    assert_eq!((map.checksum(), map.doors(), map.zones()), (baked.checksum(), baked.doors(), baked.zones()));
    for (start, goal) in sampler::points().zip(sampler::points().skip(1)) {
        assert_eq!(map.route(start, goal), baked.route(start, goal));
    }
}

#[test]
fn checksums_tell_edits_apart() {
    let mut checksums = Vec::new();
    for column in [1, 2, 1] {
        let mut map = for_radius(&Level::new(160.0, 160.0), 4.0);
        map.paint(tiles(column, 1, 1, 1), &waybake_baker::Paint::costing(2.0)).unwrap();
        checksums.push(map.checksum());
    }
    assert!(checksums[0] != checksums[1] && checksums[0] == checksums[2]);
}

#[test]
fn a_bad_save_is_refused_with_the_cause_and_changes_nothing() {
    let (mut map, mut newer) = (sampler::edited(sampler_map()), take_apart(&save()));
    newer.push(Section { tag: *b"LAVA", version: 3, is_required: true, body: Vec::new() });
    let mut flipped = save();
    *flipped.last_mut().unwrap() ^= 1;
    for (bytes, message) in [
        (bake(&sampler::level(), &sampler::options()).unwrap().to_bytes(), "this is not a waybake save"),
        (save()[..200].to_vec(), "the save is damaged: it is cut short"),
        (flipped, "the save is damaged: the checksum of section PIEC is wrong"),
        (for_radius(&Level::new(99.0, 99.0), 4.0).save(), "the save is for another map"),
        (put_save_together(&newer), "the save uses version 3 of section LAVA"),
    ] {
        let error = map.restore(&bytes).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
        assert_is_edited(&map);
    }
}

#[test]
fn wrong_contents_under_valid_checksums_are_refused_or_answered() {
    let (baked, save, mut restored, mut refused) = (sampler_map(), save(), 0, 0);
    for seed in seeds(600) {
        let (mut rng, mut sections, mut map) = (Rng::with_seed(seed), take_apart(&save), baked.clone());
        let body = &mut find(&mut sections, [b"EDIT", b"PIEC"][rng.usize(..2)]).body;
        for _ in 0..rng.u32(1..4) {
            let index = rng.usize(..body.len());
            body[index] = [body[index] ^ 1 << rng.u32(0..8), rng.u8(..), 0, 255][rng.usize(..4)];
        }
        println!("seed {seed}");
        if map.restore(&put_save_together(&sections)).is_ok() {
            exercise(map);
            restored += 1;
        } else {
            assert_eq!(map.checksum(), baked.checksum());
            refused += 1;
        }
    }
    assert!(restored > 50 && refused > 50, "{restored} restored, {refused} refused");
}
