//! What an RTS or a colony sim asks of a crowd, and how to tell that it has been done.

use super::{
    Scenario, Simulation,
    scenario::{TILE, Trip, distance, town_tiles},
};
use crate::maps::{BLOCKED, Cells, PLAIN, generate};
use anyhow::Result;
use fastrand::Rng;

const RADIUS: f32 = 12.0;
const SPEED: f32 = 100.0;
/// An army's ranks and files, with one mover on each tile.
const ARMY: [i32; 2] = [10, 20];
/// In tiles: an army has got there when it is within this of its goal. Its own block reaches to 10.5.
const GATHERED: f32 = 12.0;
/// The same for one that is sent to a point. Packed tightly, it would reach to 5.6.
const HUDDLED: f32 = 9.0;
/// In tiles: how near to its place an errand is done.
const ERRAND_REACH: f32 = 1.5;

pub struct Situation {
    pub scenario: Scenario,
    pub task: Task,
}

#[derive(Clone)]
pub enum Task {
    /// It is done when everyone is within `reach` of `centre`.
    Gather { centre: [f32; 2], reach: f32 },
    /// Whoever reaches its goal is sent to another place.
    Errands(Errands),
}

#[derive(Clone)]
pub struct Errands {
    places: Vec<[f32; 2]>,
    /// Per mover: its place, and its own dice, so that it has the same errands in every library.
    movers: Vec<(usize, Rng)>,
    done: usize,
}

impl Task {
    /// Gives the orders that are due. Returns how many movers have gathered, or how many errands have been done.
    pub fn advance(&mut self, crowd: &mut dyn Simulation, positions: &[[f32; 2]]) -> Result<usize> {
        match self {
            Task::Gather { centre, reach } => {
                Ok(positions.iter().filter(|&&at| distance(at, *centre) <= *reach).count())
            }
            Task::Errands(Errands { places, movers, done }) => {
                for (mover, ((place, dice), &at)) in movers.iter_mut().zip(positions).enumerate() {
                    if distance(at, places[*place]) <= ERRAND_REACH * TILE {
                        *place = (*place + dice.usize(1..places.len())) % places.len();
                        *done += 1;
                        crowd.go_to(mover, places[*place])?;
                    }
                }
                Ok(*done)
            }
        }
    }
}

impl Situation {
    /// An army crosses an empty field to one point.
    pub fn one_click() -> Situation {
        let click = corner_of([70, 20]);
        let trips = army([10, 20]).map(|start| Trip::new(start, click, RADIUS, SPEED)).collect();
        Situation {
            scenario: Scenario { name: "one click".into(), tiles: Cells::new(90, 40, |_, _| PLAIN), trips },
            task: Task::Gather { centre: click, reach: HUDDLED * TILE },
        }
    }

    /// An army goes round the end of a wall, beside which there is room for all its width.
    pub fn corner() -> Situation {
        let is_wall = |x, y| (38..42).contains(&x) && y < 36;
        march("a corner", Cells::new(80, 60, |x, y| if is_wall(x, y) { BLOCKED } else { PLAIN }), [[15, 14], [65, 14]])
    }

    /// An army passes a wall with two doors, each for two abreast. The first is the nearer for everyone.
    pub fn two_doors() -> Situation {
        let is_wall = |x, y| (39..41).contains(&x) && ![19, 20, 39, 40].contains(&y);
        march("two doors", Cells::new(80, 50, |x, y| if is_wall(x, y) { BLOCKED } else { PLAIN }), [[15, 18], [65, 18]])
    }

    /// Townsfolk go for ever between sixteen crossroads, in streets that are two to six tiles wide.
    pub fn errands(townsfolk: usize) -> Situation {
        const SIDE: i32 = 64;
        let mut rng = generate::seeded();
        let tiles = town_tiles(SIDE, &mut rng);
        let places: Vec<_> = (0..16).map(|place| corner_of([place % 4, place / 4].map(|at| 20 * at + 1))).collect();
        let mut homes: Vec<_> = (0..SIDE * SIDE).map(|at| [at % SIDE, at / SIDE]).collect();
        homes.retain(|&[x, y]| tiles.is_open(x, y));
        rng.shuffle(&mut homes);
        let movers: Vec<_> = (0..townsfolk).map(|_| (rng.usize(..places.len()), rng.fork())).collect();
        let trips = homes.iter().zip(&movers).map(|(&home, (place, _))| {
            Trip::new(middle_of(home), places[*place], RADIUS, SPEED * (0.9 + 0.2 * rng.f32()))
        });
        Situation {
            scenario: Scenario { name: format!("a town of {townsfolk}"), trips: trips.collect(), tiles },
            task: Task::Errands(Errands { places, movers, done: 0 }),
        }
    }
}

/// Each mover has a goal of its own: its place in the same block, round `goal`.
fn march(name: &str, tiles: Cells, [start, goal]: [[i32; 2]; 2]) -> Situation {
    let trips = army(start).zip(army(goal)).map(|(from, to)| Trip::new(from, to, RADIUS, SPEED)).collect();
    Situation {
        scenario: Scenario { name: name.into(), tiles, trips },
        task: Task::Gather { centre: corner_of(goal), reach: GATHERED * TILE },
    }
}

fn army([x, y]: [i32; 2]) -> impl Iterator<Item = [f32; 2]> {
    let [ranks, files] = ARMY;
    (0..ranks * files).map(move |at| middle_of([x - ranks / 2 + at / files, y - files / 2 + at % files]))
}

fn corner_of(tile: [i32; 2]) -> [f32; 2] {
    tile.map(|part| part as f32 * TILE)
}

fn middle_of(tile: [i32; 2]) -> [f32; 2] {
    corner_of(tile).map(|part| part + 0.5 * TILE)
}
