//! `waybake bench`: how long a table's routes take, on one thread.

use super::path::read_queries;
use crate::{
    changes::Changes,
    grid::GridFlags,
    nav::{GoalFloorFlag, NavArguments, ProfileFlag},
    output::Output,
};
use anyhow::{Result, ensure};
use serde::Serialize;
use std::{fmt, hint::black_box, path::PathBuf, process::ExitCode, time::Instant};
use waybake::{Pathfinder, RouteOptions};

#[derive(clap::Args)]
pub struct Arguments {
    /// A table with the columns x, y, goal_x and goal_y; - is standard input
    #[arg(long, value_name = "FILE")]
    queries: PathBuf,
    /// How many times to run the table; the fastest pass counts
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    passes: u32,
    #[command(flatten)]
    profile: ProfileFlag,
    #[command(flatten)]
    grid: GridFlags,
    #[command(flatten)]
    goal_floor: GoalFloorFlag,
    #[command(flatten)]
    nav: NavArguments,
    #[command(flatten)]
    changes: Changes,
}

pub fn run(arguments: Arguments, output: &mut Output) -> Result<ExitCode> {
    let mut map = arguments.nav.load(output)?;
    arguments.changes.apply(&mut map)?;
    let options =
        RouteOptions::new().goal_floor(arguments.goal_floor.of(&map, None)?).profile(arguments.profile.of(&map)?);
    let options = arguments.grid.applied_to(options, &map, &arguments.nav)?;
    let queries = read_queries(&arguments.queries, output)?;
    ensure!(!queries.is_empty(), "{}: the table has no rows to time", arguments.queries.display());
    if cfg!(debug_assertions) {
        output.warn("this is a debug build, which is several times slower than a release build");
    }

    let mut pathfinder = Pathfinder::new();
    let mut time = |ends: &[[f64; 2]; 2]| {
        let [start, goal] = ends.map(|end| map.coordinates().to_game(end));
        let started = Instant::now();
        let is_found = black_box(pathfinder.route_with(&map, start, goal, &options)).is_ok();
        (started.elapsed().as_secs_f64() * 1e6, is_found)
    };
    let passes = (0..arguments.passes).map(|_| Pass::new(queries.iter().map(&mut time).collect()));
    if let Some(fastest) = passes.min_by(|a, b| a.mean_us.total_cmp(&b.mean_us)) {
        output.report(&fastest, &fastest);
    }
    Ok(ExitCode::SUCCESS)
}

#[derive(Serialize)]
struct Pass {
    queries: usize,
    found: usize,
    mean_us: f64,
    median_us: f64,
    p99_us: f64,
    max_us: f64,
}

impl Pass {
    /// From each query's time in microseconds, and whether it had a route. There is at least one.
    fn new(mut timings: Vec<(f64, bool)>) -> Pass {
        timings.sort_by(|a, b| a.0.total_cmp(&b.0));
        let queries = timings.len();
        let percentile = |percent: usize| timings[(queries * percent).div_ceil(100) - 1].0;
        Pass {
            queries,
            found: timings.iter().filter(|timing| timing.1).count(),
            mean_us: timings.iter().map(|timing| timing.0).sum::<f64>() / queries as f64,
            median_us: percentile(50),
            p99_us: percentile(99),
            max_us: percentile(100),
        }
    }
}

impl fmt::Display for Pass {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Pass { queries, found, mean_us, median_us, p99_us, max_us } = self;
        writeln!(f, "{found} of {queries} queries have a route")?;
        write!(f, "mean {mean_us:.2} µs, median {median_us:.2} µs, p99 {p99_us:.2} µs, slowest {max_us:.2} µs")
    }
}
