//! Crowds on grids of cells, judged from their positions alone.

use fastrand::Rng;
use std::{fs, path::Path};
use waybake::{Crowd, MoverSettings, NavMap, Status};
use waybake_baker::{BakeOptions, Level, ProfileOptions, Shape, bake};

pub const CELL: f32 = 32.0;
pub const TICK: f32 = 1.0 / 60.0;

#[derive(Clone, Copy, Debug)]
pub struct Trip {
    pub start: [f32; 2],
    pub goal: [f32; 2],
    pub radius: f32,
    pub speed: f32,
}

#[derive(Clone, Debug)]
pub struct Scenario {
    /// By row and column.
    pub walls: Vec<Vec<bool>>,
    pub trips: Vec<Trip>,
    /// The whole scenario is turned by this many radians before it is baked.
    pub tilt: f32,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Outcome {
    /// When the last came to rest for good, if all did.
    pub seconds: Option<f32>,
    /// In pixels.
    pub deepest_overlap: f32,
    pub deepest_wall: f32,
    pub fastest_share: f32,
    /// Turns of over 90° within a tenth of a second, for each second of moving.
    pub reversals: f32,
}

pub fn distance(a: [f32; 2], b: [f32; 2]) -> f32 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

/// `#` is a wall.
pub fn walls(picture: &str) -> Vec<Vec<bool>> {
    picture.split_whitespace().map(|row| row.chars().map(|cell| cell == '#').collect()).collect()
}

pub fn centre(column: usize, row: usize) -> [f32; 2] {
    [column, row].map(|index| (index as f32 + 0.5) * CELL)
}

fn turned([x, y]: [f64; 2], angle: f32) -> [f64; 2] {
    let (sine, cosine) = f64::from(angle).sin_cos();
    [x * cosine - y * sine, x * sine + y * cosine]
}

fn turned_point(point: [f32; 2], angle: f32) -> [f32; 2] {
    turned(point.map(f64::from), angle).map(|part| part as f32)
}

impl Scenario {
    pub fn read(folder: &Path, name: &str) -> Scenario {
        let read = |suffix| fs::read_to_string(folder.join(format!("{name}.{suffix}"))).unwrap();
        let trip = |line: &str| {
            let values: Vec<f32> = line.split('\t').map(|value| value.parse().unwrap()).collect();
            Trip { start: [values[0], values[1]], goal: [values[2], values[3]], radius: values[4], speed: values[5] }
        };
        Scenario {
            walls: walls(&read("txt")),
            trips: read("movers.tsv").lines().skip(1).map(trip).collect(),
            tilt: 0.0,
        }
    }

    /// Movers between random cells of the largest open region. No two share a start or a goal.
    pub fn random(walls: Vec<Vec<bool>>, movers: usize, rng: &mut Rng) -> Scenario {
        let mut starts = largest_region(walls.clone());
        let mut goals = starts.clone();
        rng.shuffle(&mut starts);
        rng.shuffle(&mut goals);
        let trips = starts.into_iter().zip(goals).map(|(start, goal)| Trip { start, goal, radius: 12.0, speed: 100.0 });
        Scenario { walls, trips: trips.take(movers).collect(), tilt: 0.0 }
    }

    pub fn map(&self) -> NavMap {
        let (columns, rows) = (self.walls[0].len() as u32, self.walls.len() as u32);
        let floor = Shape::cells(columns, rows, CELL.into(), |column, row| !self.walls[row as usize][column as usize]);
        let mut level = Level::with_floors([floor.transformed(|point| turned(point, self.tilt))]);
        let mut radii: Vec<f32> = self.trips.iter().map(|trip| trip.radius).collect();
        radii.sort_by(f32::total_cmp);
        radii.dedup();
        let profiles = radii.iter().map(|&radius| ProfileOptions::new(radius.to_string(), radius.into()));
        bake(level.set_tile_size(CELL.into(), CELL.into()), &profiles.fold(BakeOptions::new(), BakeOptions::profile))
            .unwrap()
            .into_map()
    }

    pub fn crowd(&self, map: &NavMap) -> Crowd {
        let mut crowd = Crowd::new(map);
        for trip in &self.trips {
            let [start, goal] = [trip.start, trip.goal].map(|point| turned_point(point, self.tilt));
            let mover = crowd.add(map, start, MoverSettings::new(trip.radius, trip.speed)).unwrap();
            crowd.go_to(mover, goal).unwrap();
        }
        crowd.plan_all(map).unwrap();
        crowd
    }

    /// Runs until all have been at rest at their goals for three seconds, or the time is up.
    pub fn run(&self, seconds: f32) -> Outcome {
        const REST_STEPS: usize = 180;
        const TURN_STEPS: usize = 6;
        let map = self.map();
        let mut crowd = self.crowd(&map);
        let places =
            |crowd: &Crowd| crowd.positions().iter().map(|&at| turned_point(at, -self.tilt)).collect::<Vec<_>>();
        let (mut outcome, mut before, mut busy_until) = (Outcome::default(), places(&crowd), 0);
        let (mut last_moves, mut moves, mut turns) = (vec![([0.0; 2], 0); before.len()], 0, 0);
        for step in 1..=(seconds / TICK) as usize + REST_STEPS {
            crowd.step(&map, TICK).unwrap();
            let now = places(&crowd);
            for (index, trip) in self.trips.iter().enumerate() {
                let share = distance(now[index], before[index]) / (trip.speed * TICK);
                outcome.fastest_share = outcome.fastest_share.max(share);
                if share > 0.05 {
                    let stride = [0, 1].map(|axis| now[index][axis] - before[index][axis]);
                    let (last, at) = std::mem::replace(&mut last_moves[index], (stride, step));
                    turns += usize::from(step - at <= TURN_STEPS && last[0] * stride[0] + last[1] * stride[1] < 0.0);
                    moves += 1;
                }
            }
            self.measure_contacts(&now, &mut outcome);
            if now != before || crowd.movers().any(|(_, state)| state.status() != Status::Arrived) {
                busy_until = step;
            } else if step >= busy_until + REST_STEPS {
                outcome.seconds = self.is_everyone_home(&now).then_some(busy_until as f32 * TICK);
                break;
            }
            before = now;
        }
        Outcome { reversals: turns as f32 / (moves.max(1) as f32 * TICK), ..outcome }
    }

    fn measure_contacts(&self, places: &[[f32; 2]], outcome: &mut Outcome) {
        for (index, (&at, trip)) in places.iter().zip(&self.trips).enumerate() {
            for (&there, other) in places[..index].iter().zip(&self.trips) {
                if (at[0] - there[0]).abs() < trip.radius + other.radius {
                    outcome.deepest_overlap =
                        outcome.deepest_overlap.max(trip.radius + other.radius - distance(at, there));
                }
            }
            let [columns, rows] =
                at.map(|part| ((part - trip.radius) / CELL) as usize..=((part + trip.radius) / CELL) as usize);
            for (column, row) in rows.flat_map(|row| columns.clone().map(move |column| (column, row))) {
                if self.walls[row][column] {
                    let outside =
                        [0, 1].map(|axis| ((at[axis] - centre(column, row)[axis]).abs() - CELL / 2.0).max(0.0));
                    outcome.deepest_wall = outcome.deepest_wall.max(trip.radius - distance(outside, [0.0; 2]));
                }
            }
        }
    }

    /// Those that share a goal have to fill 55% of a disc round it.
    fn is_everyone_home(&self, places: &[[f32; 2]]) -> bool {
        places.iter().zip(&self.trips).all(|(&at, trip)| {
            let others = self.trips.iter().filter(|other| other.goal == trip.goal);
            let area: f32 = others.clone().map(|other| other.radius * other.radius).sum();
            distance(at, trip.goal) <= if others.count() > 1 { (area / 0.55).sqrt() } else { 0.25 * trip.radius }
        })
    }
}

impl Outcome {
    /// What is wrong with it, if anything.
    pub fn fault(&self) -> Option<&'static str> {
        let faults = [
            (self.seconds.is_none(), "not all came to rest at their goals"),
            (self.deepest_overlap > 0.02, "movers overlapped"),
            (self.deepest_wall > 0.1, "a mover entered a wall"),
            (self.fastest_share > 1.01, "a mover went too fast"),
            (self.reversals > 1.0, "movers shook"),
        ];
        faults.iter().find(|fault| fault.0).map(|fault| fault.1)
    }
}

fn largest_region(mut walls: Vec<Vec<bool>>) -> Vec<[f32; 2]> {
    let (columns, mut largest) = (walls[0].len(), Vec::new());
    for first in 0..columns * walls.len() {
        let (mut region, mut pending) = (Vec::new(), vec![(first % columns, first / columns)]);
        while let Some((column, row)) = pending.pop() {
            if !std::mem::replace(&mut walls[row][column], true) {
                region.push(centre(column, row));
                pending.extend([(column + 1, row), (column - 1, row), (column, row + 1), (column, row - 1)]);
            }
        }
        largest = std::cmp::max_by_key(largest, region, Vec::len);
    }
    largest
}
