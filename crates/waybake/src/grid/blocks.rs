//! A grid cut into square blocks. Neighbouring blocks share a line of cells, so every step lies inside some block.

use super::window::Window;

/// The steps along a block's side.
pub const SIDE: i32 = 16;
/// The cells along it.
pub const SPAN: i32 = SIDE + 1;
/// The cells round a block, which are its *gates*.
pub const GATES: usize = 4 * SIDE as usize;

/// A block's own column and row among the blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Block(pub [i32; 2]);

impl Block {
    /// Its cells, some of which may be off the grid.
    #[inline]
    pub fn window(self) -> Window {
        let [x, y] = self.0;
        Window { start: [x * SIDE, y * SIDE], end: [x * SIDE + SPAN, y * SIDE + SPAN] }
    }

    /// The column and row of a gate. They are counted along the top, the right, the bottom and the left.
    #[inline]
    pub fn gate_square(self, gate: usize) -> [i32; 2] {
        let [left, top] = self.window().start;
        let along = gate as i32 % SIDE;
        match gate as i32 / SIDE {
            0 => [left + along, top],
            1 => [left + SIDE, top + along],
            2 => [left + along + 1, top + SIDE],
            _ => [left, top + along + 1],
        }
    }

    /// The gate at a column and row of the block's border.
    #[inline]
    pub fn gate_at(self, [column, row]: [i32; 2]) -> usize {
        let [left, top] = self.window().start;
        (match [column - left, row - top] {
            [x @ 0..SIDE, 0] => x,
            [SIDE, y @ 0..SIDE] => SIDE + y,
            [x @ 1..=SIDE, SIDE] => 2 * SIDE + x - 1,
            [_, y] => 3 * SIDE + y - 1,
        }) as usize
    }
}

/// Whether a cell is on the border of a block.
#[inline]
pub fn is_gate([column, row]: [i32; 2]) -> bool {
    column % SIDE == 0 || row % SIDE == 0
}

/// The blocks of one grid.
#[derive(Clone, Copy, Debug)]
pub struct Blocks(Window);

impl Blocks {
    pub fn new(cells: Window) -> Blocks {
        Blocks(Window { start: [0; 2], end: cells.end.map(|count| (count - 2).max(0) / SIDE + 1) })
    }

    pub fn len(self) -> usize {
        self.0.len()
    }

    #[inline]
    pub fn index(self, block: Block) -> usize {
        self.0.index(block.0)
    }

    #[inline]
    pub fn at_index(self, index: usize) -> Block {
        Block([index as i32 % self.0.end[0], index as i32 / self.0.end[0]])
    }

    /// The columns and rows of the blocks that hold any of some cells of the grid.
    #[inline]
    pub fn meeting(self, cells: Window) -> Window {
        let first = |axis: usize| (cells.start[axis] - 1) / SIDE;
        let end = |axis: usize| ((cells.end[axis] - 1) / SIDE + 1).min(self.0.end[axis]);
        Window { start: [first(0), first(1)], end: [end(0), end(1)] }
    }

    /// The same for one cell.
    #[inline]
    pub fn holding(self, [column, row]: [i32; 2]) -> Window {
        self.meeting(Window { start: [column, row], end: [column + 1, row + 1] })
    }
}
