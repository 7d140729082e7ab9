//! A step of a large town on one thread and on two.

use crate::{
    Options,
    crowds::{Scenario, Simulation, Waybake},
    table::{Table, millis, times},
    timing::{mean, time},
};
use anyhow::{Result, ensure};
use std::hash::{DefaultHasher, Hash, Hasher};

const STEPS: usize = 600;

pub fn run(options: &Options) -> Result<()> {
    let header = ["crowd", "one thread, ms", "two threads, ms", "gain"];
    let mut table = Table::new("Crowds: a step on two threads, with the same bits", header);
    let two_threads = rayon::ThreadPoolBuilder::new().num_threads(2).build()?;
    for scenario in Scenario::read_or_generate(&options.crowd, &[10_000])? {
        let start = Waybake::new(&scenario)?;
        let [mut on_one, mut on_two] = [[f64::INFINITY; STEPS]; 2];
        for _ in 0..options.passes {
            let expected = pass(start.clone(), Waybake::step, &mut on_one)?;
            let shared = two_threads.install(|| pass(start.clone(), Waybake::step_on_pool, &mut on_two))?;
            ensure!(shared == expected, "{}: two threads give other positions than one", scenario.name);
        }
        let [one, two] = [mean(&on_one), mean(&on_two)];
        table.row(&scenario.name, [millis(one), millis(two), times(one / two)]);
    }
    Ok(table.print()?)
}

/// Lowers each step's best time. Returns a hash of every position after every step.
fn pass(mut crowd: Waybake, step: fn(&mut Waybake) -> Result<()>, best_times: &mut [f64]) -> Result<u64> {
    let mut hasher = DefaultHasher::new();
    for best in best_times {
        let (outcome, seconds) = time(|| step(&mut crowd));
        outcome?;
        *best = best.min(seconds);
        crowd.positions()?.as_flattened().iter().for_each(|part| part.to_bits().hash(&mut hasher));
    }
    Ok(hasher.finish())
}
