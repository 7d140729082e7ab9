//! Tile-locked movers, judged by where they are at each step and by what they report.

mod board;
mod grounds;
mod jams;
mod orders;
