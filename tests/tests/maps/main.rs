//! From Tiled's files and `waybake.toml` to what is walkable.

mod art;
mod bad_input;
mod config;
mod conventions;
mod custom_properties;
mod doubts;
mod encodings;
mod engines;
mod fixtures;
mod folders;
mod in_code;
mod init;
mod orientations;
mod presets;
mod project;
mod rules;
mod saving;
mod statements;
mod support;
