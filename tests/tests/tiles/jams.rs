//! Everyone gets to a goal of their own, through doors, aisles, mazes and dead ends.

use crate::board::{Board, TILE, Tile, level, stepper};
use fastrand::Rng;
use std::{fs, path::Path};
use waybake::{Crowd, GridSteps, MoverSettings};

const SCENARIOS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/crowds/scenarios");

/// The seconds until all are on their goals at once. They then stay there.
fn time_for(picture: &str, trips: &[[Tile; 2]], settings: impl Fn(usize) -> MoverSettings) -> Option<f32> {
    let mut board = Board::new(&level(picture));
    let goals: Vec<_> =
        trips.iter().enumerate().map(|(index, &[from, to])| (board.send(from, to, settings(index)), to)).collect();
    let seconds = board.gets_all_to(&goals, 300.0).then_some(board.seconds)?;
    board.assert_at_rest();
    Some(seconds)
}

#[test]
fn all_arrive_in_the_scenarios() {
    let drawn = ["dead-end", "dead-end-parked", "dead-end-reverse", "aisles", "doorway-both-ways", "one-lane-bay"];
    let kinds = ["aisles", "maze", "rooms", "scatter"];
    let random = kinds.into_iter().flat_map(|kind| [1, 2].map(|number| format!("random-{kind}-{number}")));
    for name in drawn.map(String::from).into_iter().chain(random) {
        let read = |suffix| fs::read_to_string(Path::new(SCENARIOS).join(format!("{name}.{suffix}"))).unwrap();
        let trip = |line: &str| {
            let tiles: Vec<_> = line.split('\t').map(|value| (value.parse::<f32>().unwrap() / TILE) as i32).collect();
            [[tiles[0], tiles[1]], [tiles[2], tiles[3]]]
        };
        let trips: Vec<_> = read("movers.tsv").lines().skip(1).map(trip).collect();
        for (steps, uneven) in [(GridSteps::Four, 0.0), (GridSteps::Four, 23.0), (GridSteps::Eight, 0.0)] {
            let settings =
                |index: usize| stepper().with_grid_steps(Some(steps)).with_speed(128.0 - uneven * (index % 4) as f32);
            let seconds = time_for(&read("txt"), &trips, settings);
            println!("{name}, {steps:?}, {uneven}: {seconds:?}");
            assert!(seconds.is_some(), "{name}, {steps:?}, with speeds {uneven} apart");
        }
    }
}

/// 32 by 32 tiles of rooms, with a door for one in each wall, and a mover on a fifth of the free tiles.
fn rooms(seed: u64) -> (String, Vec<[Tile; 2]>) {
    let mut rng = Rng::with_seed(seed);
    let lines: &[usize] = [&[8, 16, 24][..], &[4, 8, 12, 16, 20, 24, 28], &[6, 13, 19, 26]][seed as usize % 3];
    let mut walls: Vec<Vec<bool>> =
        (0..32).map(|row| (0..32).map(|column| lines.contains(&row) || lines.contains(&column)).collect()).collect();
    for &line in lines {
        let starts = [0].into_iter().chain(lines.iter().map(|line| line + 1));
        for (start, &end) in starts.zip(lines.iter().chain(&[32])) {
            walls[line][rng.usize(start..end)] = false;
            walls[rng.usize(start..end)][line] = false;
        }
    }
    let mut starts: Vec<Tile> = (0..32 * 32).map(|tile| [tile % 32, tile / 32]).collect();
    starts.retain(|&[column, row]| !walls[row as usize][column as usize]);
    let mut goals = starts.clone();
    rng.shuffle(&mut starts);
    rng.shuffle(&mut goals);
    let picture = walls.iter().flat_map(|row| row.iter().map(|&is_wall| if is_wall { '#' } else { '.' }).chain(['\n']));
    (picture.collect(), starts.iter().zip(&goals).map(|(&start, &goal)| [start, goal]).take(starts.len() / 5).collect())
}

fn assert_rooms_clear(seeds: std::ops::Range<u64>) {
    let times = seeds
        .map(|seed| (seed, rooms(seed)))
        .map(|(seed, (picture, trips))| (seed, time_for(&picture, &trips, |_| stepper())));
    let times: Vec<_> = times.collect();
    println!("{times:?}");
    assert!(times.iter().all(|(_, seconds)| seconds.is_some()), "{times:?}");
}

#[test]
fn all_arrive_in_crowded_rooms() {
    assert_rooms_clear(0..6);
}

#[test]
#[ignore = "it takes long"]
fn all_arrive_in_a_hundred_maps_of_crowded_rooms() {
    assert_rooms_clear(0..100);
}

#[test]
fn a_crowd_that_is_restored_after_every_step_makes_the_same_steps() {
    let (picture, trips) = rooms(1);
    let mut board = Board::new(&level(&picture));
    for (index, &[from, to]) in trips.iter().take(60).enumerate() {
        board.send(from, to, stepper().with_speed(100.0 + index as f32));
    }
    let mut restored = board.crowd.clone();
    for step in 0..400 {
        restored = Crowd::restore(&board.map, &restored.save(&board.map).unwrap()).unwrap();
        restored.step(&board.map, 0.03).unwrap();
        board.step(0.03);
        assert_eq!(
            (restored.checksum(), restored.events()),
            (board.crowd.checksum(), board.crowd.events()),
            "step {step}"
        );
    }
}
