//! The `waybake` command.

fn main() {}
