//! From Tiled's files and `waybake.toml` to what is walkable.

mod art;
mod bad_input;
mod config;
mod encodings;
mod fixtures;
mod in_code;
mod orientations;
mod rules;
mod saving;
mod support;
