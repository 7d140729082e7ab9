//! Seeded scenarios of the kinds that jam.

use crate::scenario::Scenario;
use fastrand::Rng;

fn bordered(columns: usize, rows: usize, mut is_wall: impl FnMut(usize, usize) -> bool) -> Vec<Vec<bool>> {
    let mut cell = |column, row| column % (columns - 1) == 0 || row % (rows - 1) == 0 || is_wall(column, row);
    (0..rows).map(|row| (0..columns).map(|column| cell(column, row)).collect()).collect()
}

/// Single blocks, which make short lanes and pockets.
pub fn scatter(seed: u64) -> Scenario {
    let mut rng = Rng::with_seed(seed);
    Scenario::random(bordered(26, 26, |_, _| rng.f32() < 0.2), 50, &mut rng)
}

/// Sixteen rooms, with a door for one in each wall.
pub fn rooms(seed: u64) -> Scenario {
    let mut rng = Rng::with_seed(seed);
    let mut walls = bordered(25, 25, |column, row| column % 6 == 0 || row % 6 == 0);
    for (wall, room) in (1..4).flat_map(|wall| (0..4).map(move |room| (6 * wall, 6 * room))) {
        walls[wall][room + rng.usize(1..6)] = false;
        walls[room + rng.usize(1..6)][wall] = false;
    }
    Scenario::random(walls, 60, &mut rng)
}

/// A warehouse, whose aisles are one mover wide.
pub fn aisles(seed: u64) -> Scenario {
    let walls = bordered(27, 15, |column, row| row % 2 == 0 && (column + 7) % 8 >= 2 && column < 24);
    Scenario::random(walls, 30, &mut Rng::with_seed(seed))
}

/// A maze with no loops and no room to pass but at its forks.
pub fn maze(seed: u64) -> Scenario {
    const SIDE: usize = 15;
    let mut rng = Rng::with_seed(seed);
    let mut walls = vec![vec![true; SIDE]; SIDE];
    let mut frontier = vec![([1, 1], [1, 1])];
    while !frontier.is_empty() {
        let ([from_x, from_y], [x, y]) = frontier.swap_remove(rng.usize(..frontier.len()));
        if std::mem::replace(&mut walls[y][x], false) {
            walls[(from_y + y) / 2][(from_x + x) / 2] = false;
            let around = [[x + 2, y], [x.wrapping_sub(2), y], [x, y + 2], [x, y.wrapping_sub(2)]];
            frontier.extend(
                around.into_iter().filter(|cell| cell.iter().all(|&part| part < SIDE)).map(|cell| ([x, y], cell)),
            );
        }
    }
    Scenario::random(walls, 8, &mut rng)
}
