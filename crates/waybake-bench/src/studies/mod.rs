//! What can be measured. Each study prints its own tables.

mod baking;
mod changes;
mod crowd;
mod crowd_saves;
mod crowd_threads;
mod edits;
mod grid;
mod layouts;
mod questions;
mod radius;
mod routes;
mod situations;
mod terrain;

use crate::{Options, maps};
use anyhow::Result;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Study {
    /// Routes of every length beside the peers: time, length, bake time and memory
    Routes,
    /// Routes whose ends are close together
    Short,
    /// Routes with the caches flushed before each
    Cold,
    /// Routes with a radius, against none
    Radius,
    /// Closing a door and placing an obstacle, against a full bake
    Changes,
    /// Digging, building and painting one tile at a time, on the maps named `colony`
    Edits,
    /// Routes over terrain costs, beside grid A*
    Terrain,
    /// Routes and areas among many links, the nearest of many goals, and a prepared goal
    Questions,
    /// Routes with keys, through doors that can be opened, and round extra costs
    Rules,
    /// Routes from cell to cell, beside grid A*, grid_pathfinding and bevy_northstar
    Grid,
    /// Baking on one thread and on two, and loading
    Bake,
    /// Generated maps at one size and at ten times the area
    Scaling,
    /// Routes across a hundred maps, as a world and as floors
    Layouts,
    /// A step of a crowd beside DetourCrowd and landmass, and with ten times the movers
    Crowd,
    /// A step of 10,000 movers on one thread and on two
    CrowdThreads,
    /// Saving, restoring and hashing 1,000 movers
    CrowdSaves,
    /// One click, a corner, two doors and a town of errands, beside DetourCrowd and landmass
    Situations,
}

pub fn run(options: &Options) -> Result<()> {
    let needs_maps = options.studies.is_empty() || options.studies.iter().any(|study| study.needs_maps());
    let maps = if needs_maps { maps::load(options)? } else { Vec::new() };
    let (with_terrain, mut plain): (Vec<_>, Vec<_>) = maps.into_iter().partition(|map| map.cells.has_terrain());

    routes::run(&mut plain, options)?;
    if options.wants(Study::Radius) {
        radius::run(&plain, options)?;
    }
    if options.wants(Study::Changes) {
        changes::run(plain.iter().chain(&with_terrain), options)?;
    }
    if options.wants(Study::Edits) {
        edits::run(&with_terrain, options)?;
    }
    if options.wants(Study::Terrain) {
        terrain::run(&with_terrain, options)?;
    }
    if options.wants(Study::Questions) {
        questions::goals_and_links(plain.iter().chain(&with_terrain), options)?;
    }
    if options.wants(Study::Rules) {
        questions::rules(plain.iter().chain(&with_terrain), options)?;
    }
    if options.wants(Study::Grid) {
        grid::run(plain.iter().chain(&with_terrain), options)?;
    }
    if options.wants(Study::Bake) {
        baking::threads_and_loading(plain.iter().chain(&with_terrain), options)?;
    }
    if options.wants(Study::Scaling) {
        baking::scaling(options)?;
    }
    if options.wants(Study::Layouts) {
        layouts::run(options)?;
    }
    if options.wants(Study::Crowd) {
        crowd::run(options)?;
    }
    if options.wants(Study::CrowdThreads) {
        crowd_threads::run(options)?;
    }
    if options.wants(Study::CrowdSaves) {
        crowd_saves::run(plain.iter().chain(&with_terrain), options)?;
    }
    if options.wants(Study::Situations) {
        situations::run(options)?;
    }
    Ok(())
}

impl Study {
    fn needs_maps(self) -> bool {
        !matches!(self, Study::Scaling | Study::Layouts | Study::Crowd | Study::CrowdThreads | Study::Situations)
    }
}
