//! People on endless errands: more of them must not get less done.

use crate::scenario::{CELL, Scenario, TICK, Trip, centre, distance};
use fastrand::Rng;
use waybake::{Crowd, MoverSettings};

/// The errands that so many people finish in the second minute, between random cells of these places.
fn errands(is_open: impl Fn(usize, usize) -> bool, side: usize, places: &[[usize; 2]], people: usize) -> usize {
    let walls = (0..side).map(|row| (0..side).map(|column| !is_open(column, row)).collect()).collect();
    let trips = vec![Trip { start: [0.0; 2], goal: [0.0; 2], radius: 12.0, speed: 80.0 }];
    let (map, mut rng) = (Scenario { walls, trips, tilt: 0.0 }.map(), Rng::with_seed(5));
    let (mut crowd, mut folk, mut done) = (Crowd::new(&map), Vec::new(), 0);
    let cell_of = |place: usize, cell: usize| centre(places[place][0] + cell % 5, places[place][1] + cell / 5);
    for number in 0..people {
        let (place, at) = (number % places.len(), cell_of(number % places.len(), number / places.len()));
        folk.push((crowd.add(&map, at, MoverSettings::new(12.0, 80.0)).unwrap(), place, at));
    }
    for step in 0..7200 {
        crowd.step(&map, TICK).unwrap();
        for (mover, place, goal) in &mut folk {
            if distance(crowd.positions()[mover.index()], *goal) < 1.5 * CELL {
                done += usize::from(step >= 3600);
                *place = (*place + rng.u32(1..places.len() as u32) as usize) % places.len();
                *goal = cell_of(*place, rng.u32(..25) as usize);
                crowd.go_to(*mover, *goal).unwrap();
            }
        }
    }
    done
}

fn is_in_any(places: &[[usize; 2]], column: usize, row: usize) -> bool {
    places.iter().any(|&[x, y]| (x..x + 5).contains(&column) && (y..y + 5).contains(&row))
}

#[test]
fn a_crossroads_does_not_choke() {
    let yards = [[1, 21], [41, 21], [21, 1], [21, 41]];
    let is_street = |along: usize, across: usize| (1..46).contains(&along) && (22..24).contains(&across);
    let is_open = |column, row| is_street(column, row) || is_street(row, column) || is_in_any(&yards, column, row);
    let [few, many] = [40, 80].map(|people| errands(is_open, 47, &yards, people));
    assert!(few > 80 && 10 * many >= 9 * few, "{many} against {few}");
}

#[test]
fn more_people_get_more_done_in_streets_one_wide() {
    let squares: Vec<_> = (0..9).map(|number| [1 + 20 * (number % 3), 1 + 20 * (number / 3)]).collect();
    let is_street = |along: usize, across: usize| (3..44).contains(&along) && across % 10 == 3;
    let is_open = |column, row| is_street(column, row) || is_street(row, column) || is_in_any(&squares, column, row);
    let [few, many] = [25, 75].map(|people| errands(is_open, 47, &squares, people));
    assert!(few > 60 && many >= 2 * few, "{many} against {few}");
}
