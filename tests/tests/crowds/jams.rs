//! Whole crowds in places that jam, and that a run repeats exactly.

use crate::generate;
use crate::scenario::{Scenario, TICK};
use crate::stage::{Stage, field, walker};
use std::{fs, path::Path};
use waybake::Crowd;

#[track_caller]
fn assert_clears(name: &str, scenario: &Scenario, seconds: f32) {
    let outcome = scenario.run(seconds);
    assert_eq!(outcome.fault(), None, "{name}: {outcome:?}");
}

#[test]
fn every_named_jam_clears_in_time_without_overlap_or_shaking() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/crowds/scenarios");
    for line in fs::read_to_string(folder.join("limits.tsv")).unwrap().lines().skip(1) {
        let (name, seconds) = line.split_once('\t').unwrap();
        assert_clears(name, &Scenario::read(&folder, name), seconds.parse().unwrap());
    }
}

#[test]
fn random_mazes_clear() {
    // In the last, one mover wedges another into a bend.
    (0..20).chain([1288]).for_each(|seed| assert_clears(&format!("maze {seed}"), &generate::maze(seed), 60.0));
}

#[test]
fn random_aisles_rooms_and_scattered_blocks_clear() {
    for seed in 0..3 {
        assert_clears(&format!("aisles {seed}"), &generate::aisles(seed), 60.0);
        assert_clears(&format!("rooms {seed}"), &generate::rooms(seed), 60.0);
        assert_clears(&format!("scatter {seed}"), &generate::scatter(seed), 60.0);
    }
}

#[test]
fn lanes_clear_at_any_angle_and_when_exactly_as_wide_as_the_movers() {
    for seed in 0..6 {
        let mut scenario = Scenario { tilt: 0.3 * seed as f32, ..generate::maze(seed) };
        scenario.trips.truncate(4);
        scenario.trips.iter_mut().for_each(|trip| trip.radius = 16.0);
        assert_clears(&format!("maze {seed}"), &scenario, 60.0);
    }
}

/// For after a change to how jams are settled: `cargo test --release --test crowds -- --ignored --nocapture`.
#[test]
#[ignore = "takes half a minute"]
fn hundreds_of_random_maps_clear() {
    let kinds = [
        ("maze", generate::maze as fn(u64) -> Scenario, 400),
        ("aisles", generate::aisles, 60),
        ("rooms", generate::rooms, 40),
        ("scatter", generate::scatter, 60),
    ];
    let mut faults = Vec::new();
    for (name, make, count) in kinds {
        let outcomes: Vec<_> = (1000..1000 + count).map(|seed| (seed, make(seed).run(90.0))).collect();
        let slow = outcomes.iter().filter(|(_, outcome)| outcome.seconds.is_none_or(|seconds| seconds > 45.0));
        println!("{name}: {} of {count} take over 45 s", slow.count());
        faults.extend(outcomes.iter().filter_map(|(seed, outcome)| Some((name, *seed, outcome.fault()?))));
    }
    assert_eq!(faults, []);
}

#[test]
fn a_clone_replays_bit_for_bit() {
    let scenario = generate::rooms(7);
    let map = scenario.map();
    let play = |crowd: &mut Crowd| {
        let mut step = |_| {
            crowd.step(&map, TICK).unwrap();
            (crowd.movers().collect::<Vec<_>>(), crowd.events().to_vec(), crowd.work())
        };
        (0..300).map(&mut step).collect::<Vec<_>>()
    };
    let mut crowd = scenario.crowd(&map);
    play(&mut crowd);
    let mut snapshot = crowd.clone();
    assert!(play(&mut crowd) == play(&mut snapshot));
}

/// Every route here is one straight line, so only a change to movement alters the hash. Such a change breaks the
/// replays and lockstep games of users: if it is meant, put the new hash here.
#[test]
fn a_run_has_the_same_bits_on_every_platform() {
    let mut stage = Stage::new(&field(&[]));
    for number in 0..24_u8 {
        let (x, y) = (60.0 + 30.0 * f32::from(number % 3), 140.0 + 35.0 * f32::from(number % 12 / 3));
        let (x, goal_x) = if number < 12 { (x, 600.0 - x) } else { (600.0 - x, 150.0) };
        stage.send(
            [x, y],
            [goal_x, if number < 12 { 400.0 - y } else { 200.0 }],
            walker().with_speed(80.0 + f32::from(number)),
        );
    }
    let mut hash = 0xcbf2_9ce4_8422_2325_u64;
    stage.watch(15.0, |stage| {
        for part in stage.crowd.movers().flat_map(|(_, state)| [state.position(), state.facing()]).flatten() {
            hash = (hash ^ u64::from(part.to_bits())).wrapping_mul(0x100_0000_01b3);
        }
    });
    assert_eq!(stage.count("arrived"), 24);
    assert_eq!(hash, 0x13d5_17a4_1f1a_936d, "the hash is {hash:#x}");
}
