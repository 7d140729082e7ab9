//! The `waybake` command, run as a user runs it.

mod answers;
mod faults;
mod pictures;
mod support;
mod town;
