//! The `waybake` command. Each subcommand is a module with its `Arguments` and a `run` function.
//!
//! The command speaks the map's pixels throughout, whatever coordinates a blob gives the game.

mod changes;
mod commands;
mod grid;
mod nav;
mod output;
mod picture;
mod pixels;
mod table;

use clap::{Parser, Subcommand};
use commands::*;
use output::Output;
use std::process::ExitCode;

/// Navigation for 2D games: bakes Tiled maps, and queries and draws the result.
///
/// Positions are pixels of the map as Tiled draws it: the origin is top left, and y points down.
#[derive(Parser)]
#[command(name = "waybake", version, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print one JSON object a line
    #[arg(long, global = true, display_order = 100)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Write a waybake.toml from what the maps hold
    Init(init::Arguments),
    /// Bake maps into blobs
    Bake(bake::Arguments),
    /// Find a route, or one for each row of a table
    Path(path::Arguments),
    /// Say what is at a point
    Probe(probe::Arguments),
    /// List what a blob holds
    Inspect(inspect::Arguments),
    /// Draw the mesh, clusters, costs and doors as a PNG or an SVG
    Render(render::Arguments),
    /// Run a crowd, and draw it as an animated GIF
    Sim(sim::Arguments),
    /// Show a map in the browser, and bake it again on each save
    View(view::Arguments),
    /// Time the routes of a table
    Bench(bench::Arguments),
    /// Print a shell's completion script
    Completions(completions::Arguments),
}

impl Command {
    fn run(self, output: &mut Output) -> anyhow::Result<ExitCode> {
        match self {
            Command::Init(arguments) => init::run(arguments, output),
            Command::Bake(arguments) => bake::run(arguments, output),
            Command::Path(arguments) => path::run(arguments, output),
            Command::Probe(arguments) => probe::run(arguments, output),
            Command::Inspect(arguments) => inspect::run(arguments, output),
            Command::Render(arguments) => render::run(arguments, output),
            Command::Sim(arguments) => sim::run(arguments, output),
            Command::View(arguments) => view::run(arguments, output),
            Command::Bench(arguments) => bench::run(arguments, output),
            Command::Completions(arguments) => completions::run(arguments, output),
        }
    }
}

/// Exits with 1 on bad input, and (through clap) with 2 on bad usage.
fn main() -> ExitCode {
    let cli = Cli::parse();
    let mut output = Output::new(cli.json);
    let outcome = cli.command.run(&mut output);
    outcome.and_then(|code| output.finish().map(|()| code)).unwrap_or_else(|error| {
        output.error(format_args!("{error:#}"));
        ExitCode::FAILURE
    })
}
