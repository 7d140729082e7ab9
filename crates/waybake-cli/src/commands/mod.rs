//! One module for each subcommand.

pub mod bake;
pub mod bench;
pub mod completions;
pub mod init;
pub mod inspect;
pub mod path;
pub mod probe;
pub mod render;
pub mod sim;
pub mod view;
