//! Choosing the next step of tile-locked movers. It looks at a read-only `Scene`, and returns moves.
//!
//! A mover holds one tile: the one that it stands on, or the one that it is stepping onto. It chooses only at a centre.
//! In order of rank, each takes the tile that it wants, and whoever stands there moves first, on the same turn. That is
//! priority inheritance with backtracking (Okumura, Machida, Défago and Tamura, 2019). Movers have no common beat here,
//! so a turn that meets one in mid-step waits until that has arrived.

mod board;
mod corridor;
mod occupancy;
mod prospect;
mod turns;
mod wish;

pub use board::{Board, Step, Tile};
pub use occupancy::{Hold, Occupancy, makes_room};
pub use turns::{Move, choose_moves};
pub use wish::way_of;
