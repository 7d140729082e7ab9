//! Where a straight run of jump point search ends, as bits that are scanned 64 cells at a time.

use super::{
    direction::{Direction, Directions},
    window::Window,
};

/// What a run finds when it comes into a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    None,
    DeadEnd,
    /// A cheapest way may turn here.
    JumpPoint,
}

/// The cells are kept once for each straight direction, in the order in which a run passes them.
#[derive(Clone, Debug)]
pub struct Stops {
    /// Per direction: the position of the first cell, and what a column and a row add to it.
    layouts: [[i32; 3]; 4],
    /// Per 64 positions: those where a run ends, and those that are jump points.
    words: Vec<[u64; 2]>,
}

impl Stops {
    pub fn new(whole: Window) -> Stops {
        let [columns, rows] = whole.end;
        let cells = columns * rows;
        Stops {
            layouts: [[0, 1, columns], [cells, rows, 1], [3 * cells - 1, -1, -columns], [4 * cells - 1, -rows, -1]],
            words: vec![[0; 2]; (4 * cells as usize).div_ceil(64)],
        }
    }

    #[inline]
    fn position(&self, [column, row]: [i32; 2], direction: Direction) -> usize {
        let [first, per_column, per_row] = self.layouts[direction.index() / 2];
        (first + column * per_column + row * per_row) as usize
    }

    #[inline]
    pub fn set(&mut self, square: [i32; 2], direction: Direction, stop: Stop) {
        let position = self.position(square, direction);
        let [ends, jump_points] = &mut self.words[position / 64];
        let bit = position % 64;
        *ends = *ends & !(1 << bit) | u64::from(stop != Stop::None) << bit;
        *jump_points = *jump_points & !(1 << bit) | u64::from(stop == Stop::JumpPoint) << bit;
    }

    /// The steps from a cell to the next stop, and whether that is a jump point. The first step must be open.
    #[inline]
    pub fn scan(&self, square: [i32; 2], direction: Direction) -> (i32, bool) {
        let start = self.position(square, direction);
        let mut word = (start + 1) / 64;
        let mut ends = self.words[word][0] & u64::MAX << ((start + 1) % 64);
        while ends == 0 {
            word += 1;
            ends = self.words[word][0];
        }
        let bit = ends.trailing_zeros();
        ((64 * word + bit as usize - start) as i32, self.words[word][1] >> bit & 1 == 1)
    }
}

/// The turns that are worth taking after a straight step, given the steps out of the cell before and out of this one.
///
/// Where the cell before has a diagonal to one side, every turn to that side is made as cheaply by taking that first.
#[inline]
pub fn forced_turns(direction: Direction, before: Directions, here: Directions) -> Directions {
    let to = |side: i8| {
        let diagonal = direction.turned(side);
        (diagonal.alone() | direction.turned(2 * side).alone()).when(!before.has(diagonal))
    };
    here & (to(-1) | to(1))
}
