//! A step of a crowd beside the peers, at one size and at ten times the movers, and when all get new goals at once.

use crate::{
    Options,
    crowds::{self, Scenario, Simulation, Waybake},
    memory,
    table::{Table, megabytes, millis, times},
    timing::{mean, time, worst},
};
use anyhow::Result;

const STEPS: usize = 600;
/// In seconds: a peer that has taken this long stops early, and is compared on the steps that it made.
const LONGEST_RUN: f64 = 20.0;
/// Overlaps are looked for once in this many steps.
const CHECK_INTERVAL: usize = 10;

struct Run {
    seconds: Vec<f64>,
    deepest_overlap: f32,
}

pub fn run(options: &Options) -> Result<()> {
    let scenarios = Scenario::read_or_generate(&options.crowd, &[1000, 10_000])?;
    let mut steps = Table::new(
        "Crowds: the first 600 steps",
        ["crowd", "library", "steps", "ms a step", "against waybake", "deepest overlap"],
    );
    let header =
        ["crowd", "movers", "ms a step", "slowest after new goals for all", "against the usual", "MB with the map"];
    let mut alone = Table::new("Crowds: waybake alone", header);
    for scenario in &scenarios {
        let (start, heap) = memory::count(|| Waybake::new(scenario));
        let (ours, mut end) = best_run(&start?, scenario, options.passes)?;
        let mut row = |library: &str, run: &Run| {
            let (count, overlap) = (run.seconds.len(), format!("{:.1}%", run.deepest_overlap * 100.0));
            let ratio = mean(&run.seconds) / mean(&ours.seconds[..count]);
            steps.row(
                &scenario.name,
                [library.into(), count.to_string(), millis(mean(&run.seconds)), times(ratio), overlap],
            );
        };
        row("waybake", &ours);
        for (name, make) in crowds::peers(options) {
            row(name, &one_run(&mut *make(scenario)?, scenario, LONGEST_RUN)?);
        }
        end.turn_back(scenario)?;
        let (usual, slowest) = (mean(&ours.seconds), worst(&best_run(&end, scenario, options.passes)?.0.seconds));
        let movers = scenario.trips.len().to_string();
        alone.row(
            &scenario.name,
            [movers, millis(usual), millis(slowest), times(slowest / usual), megabytes(heap.held)],
        );
    }
    Ok(steps.print().and_then(|()| alone.print())?)
}

/// Every pass makes the same steps, so each step keeps its best time.
fn best_run(start: &Waybake, scenario: &Scenario, passes: u32) -> Result<(Run, Waybake)> {
    let mut crowd = start.clone();
    let mut best = one_run(&mut crowd, scenario, f64::INFINITY)?;
    for _ in 1..passes {
        let again = one_run(&mut start.clone(), scenario, f64::INFINITY)?;
        best.seconds.iter_mut().zip(again.seconds).for_each(|(best, again)| *best = best.min(again));
    }
    Ok((best, crowd))
}

fn one_run(crowd: &mut dyn Simulation, scenario: &Scenario, longest: f64) -> Result<Run> {
    let mut run = Run { seconds: Vec::new(), deepest_overlap: 0.0 };
    while run.seconds.len() < STEPS && run.seconds.iter().sum::<f64>() < longest {
        let (outcome, seconds) = time(|| crowd.step());
        outcome?;
        run.seconds.push(seconds);
        if run.seconds.len().is_multiple_of(CHECK_INTERVAL) {
            run.deepest_overlap = run.deepest_overlap.max(scenario.deepest_overlap(&crowd.positions()?));
        }
    }
    Ok(run)
}
