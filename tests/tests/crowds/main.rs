//! Movers and crowds, judged by where they are at each step and by what they report.

mod bad_input;
mod company;
mod formations;
mod generate;
mod handling;
mod jams;
mod orders;
mod pinned;
mod scenario;
mod stage;
