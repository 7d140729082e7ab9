//! Movers and crowds, judged by where they are at each step and by what they report.

mod bad_input;
mod company;
mod controls;
mod far_edits;
mod formations;
mod generate;
mod groups;
mod handling;
mod jams;
mod orders;
mod pinned;
mod promises;
mod ranges;
mod rules;
mod rushes;
mod saves;
mod scenario;
mod sequences;
mod stage;
mod standing;
mod towns;
