//! The queries besides a plain route, each held against a slow and obvious twin on random levels.

mod allocation;
mod area;
mod debug;
mod goals;
mod grid;
mod grid_searches;
mod pinned;
mod rays;
mod shaping;
mod tiles;
mod world;
