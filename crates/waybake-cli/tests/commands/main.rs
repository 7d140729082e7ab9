//! The `waybake` command, run as a user runs it.

mod answers;
mod bake;
mod faults;
mod grid;
mod init;
mod pictures;
mod sim;
mod support;
mod town;
mod view;
