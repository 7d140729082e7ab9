//! The eight directions of a step, and sets of them.

use std::ops::{BitAnd, BitOr, BitOrAssign, Not};

/// Counted clockwise from the east, in eighths of a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Direction(u8);

impl Direction {
    pub const EAST: Direction = Direction(0);
    pub const SOUTH: Direction = Direction(2);
    pub const SOUTH_WEST: Direction = Direction(3);
    pub const WEST: Direction = Direction(4);
    pub const NORTH: Direction = Direction(6);
    pub const NORTH_EAST: Direction = Direction(7);

    const OFFSETS: [[i8; 2]; 8] = [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];

    /// Takes the lowest three bits.
    #[inline]
    pub fn from_index(index: u32) -> Direction {
        Direction(index as u8 & 7)
    }

    /// The direction with the signs of an offset in columns and rows, which is not zero.
    pub fn along([x, y]: [i32; 2]) -> Direction {
        const BY_SIGNS: [[u8; 3]; 3] = [[5, 6, 7], [4, 0, 0], [3, 2, 1]];
        Direction(BY_SIGNS[(y.signum() + 1) as usize][(x.signum() + 1) as usize])
    }

    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0 & 7)
    }

    /// In columns and rows.
    #[inline]
    pub fn offset(self) -> [i32; 2] {
        let [x, y] = Direction::OFFSETS[self.index()];
        [x.into(), y.into()]
    }

    /// The column and row that lie some steps from others.
    #[inline]
    pub fn advance(self, [column, row]: [i32; 2], steps: i32) -> [i32; 2] {
        let [x, y] = self.offset();
        [column + steps * x, row + steps * y]
    }

    #[inline]
    pub fn turned(self, eighths: i8) -> Direction {
        Direction(self.0.wrapping_add_signed(eighths) & 7)
    }

    #[inline]
    pub fn opposite(self) -> Direction {
        self.turned(4)
    }

    #[inline]
    pub fn alone(self) -> Directions {
        Directions(1 << self.index())
    }
}

/// A bit for each direction. Iterating it goes clockwise from the east.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Directions(u8);

impl Directions {
    pub const NONE: Directions = Directions(0);
    pub const STRAIGHT: Directions = Directions(0x55);
    /// The straight ones, and the rising diagonal.
    pub const HEXAGONAL: Directions = Directions(0xdd);
    pub const ALL: Directions = Directions(0xff);

    #[inline]
    pub fn has(self, direction: Direction) -> bool {
        self.0 >> direction.index() & 1 == 1
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The set itself if the condition holds, and otherwise none.
    #[inline]
    pub fn when(self, condition: bool) -> Directions {
        Directions(if condition { self.0 } else { 0 })
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Direction> {
        let mut bits = self.0;
        std::iter::from_fn(move || {
            let first = (bits != 0).then(|| Direction::from_index(bits.trailing_zeros()));
            bits &= bits.wrapping_sub(1);
            first
        })
    }
}

impl BitAnd for Directions {
    type Output = Directions;

    #[inline]
    fn bitand(self, other: Directions) -> Directions {
        Directions(self.0 & other.0)
    }
}

impl BitOr for Directions {
    type Output = Directions;

    #[inline]
    fn bitor(self, other: Directions) -> Directions {
        Directions(self.0 | other.0)
    }
}

impl BitOrAssign for Directions {
    #[inline]
    fn bitor_assign(&mut self, other: Directions) {
        self.0 |= other.0;
    }
}

impl Not for Directions {
    type Output = Directions;

    #[inline]
    fn not(self) -> Directions {
        Directions(!self.0)
    }
}
