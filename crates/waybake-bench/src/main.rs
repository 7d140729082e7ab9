//! Measures waybake beside other navigation libraries, on the same maps in one run, and prints Markdown.

mod chart;
mod crowds;
mod maps;
mod memory;
mod peers;
mod studies;
mod table;
mod timing;

use anyhow::Result;
use clap::{Parser, ValueEnum};
use peers::Peer;
use std::path::PathBuf;
use studies::Study;

/// Measures waybake beside other navigation libraries, on the same maps in one run.
#[derive(Parser)]
pub struct Options {
    /// What to measure [default: all]
    studies: Vec<Study>,
    /// A folder of maps and query tables; may be repeated [default: generated maps]
    #[arg(long, value_name = "FOLDER")]
    from: Vec<PathBuf>,
    /// Use only the maps whose names hold one of these
    #[arg(long, value_name = "TEXT", value_delimiter = ',')]
    maps: Vec<String>,
    /// Leave these peers out
    #[arg(long, value_name = "PEERS", value_delimiter = ',')]
    skip: Vec<Peer>,
    /// Leave every peer out
    #[arg(long)]
    alone: bool,
    /// How often to repeat each measurement; the best counts
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    passes: u32,
    /// The radius in `radius` and `edits` [default: 6] and in `changes` [default: 0]
    #[arg(long, value_name = "PX")]
    radius: Option<f64>,
    /// A grid for `crowd` and `crowd-threads`, with NAME.movers.tsv beside it; may be repeated [default: generated towns]
    #[arg(long, value_name = "NAME.txt")]
    crowd: Vec<PathBuf>,
    /// Draw the speed-ups of `routes` as an SVG chart
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
}

impl Options {
    fn wants(&self, study: Study) -> bool {
        self.studies.is_empty() || self.studies.contains(&study)
    }

    fn wants_map(&self, name: &str) -> bool {
        self.maps.is_empty() || self.maps.iter().any(|part| name.to_lowercase().contains(&part.to_lowercase()))
    }

    fn peers(&self) -> Vec<Peer> {
        let is_wanted = |peer: &Peer| !self.alone && !self.skip.contains(peer) && peer.is_built();
        Peer::value_variants().iter().copied().filter(is_wanted).collect()
    }
}

fn main() -> Result<()> {
    let options = Options::parse();
    if cfg!(debug_assertions) {
        eprintln!("warning: this is a debug build, so its times mean nothing; pass --release to cargo");
    }
    // Everything runs on one thread, unless a study makes a pool of its own.
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global()?;
    studies::run(&options)
}
