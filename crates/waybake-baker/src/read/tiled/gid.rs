//! The number in a cell: which tile it shows, and how that is turned.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Gid(pub u32);

impl Gid {
    pub const MIRROR_X: u32 = 1 << 31;
    pub const MIRROR_Y: u32 = 1 << 30;
    /// Swaps x and y or, on a hexagonal map, turns by 60 degrees.
    pub const DIAGONAL: u32 = 1 << 29;
    /// On a hexagonal map, turns by 120 degrees.
    pub const HEX_120: u32 = 1 << 28;
    const TILE: u32 = Gid::HEX_120 - 1;

    /// The tile's number among all the map's tiles; 0 is no tile.
    pub fn tile(self) -> u32 {
        self.0 & Gid::TILE
    }

    pub fn has(self, flag: u32) -> bool {
        self.0 & flag != 0
    }

    /// As the `tiled` crate needs it on an object: without the flag that it does not know, and counted from 1.
    pub fn for_object(self, first_gid: u32) -> Gid {
        Gid(self.0 & !Gid::TILE & !Gid::HEX_120 | self.tile().saturating_sub(first_gid - 1))
    }
}
