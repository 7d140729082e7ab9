//! How well each library's crowd does what a game asks: an army's march, and a town's errands.

use crate::{
    Options,
    crowds::{self, Maker, STEP, Situation, Task, Waybake},
    table::{Table, millis, times},
    timing::time,
};
use anyhow::Result;

/// Two minutes of the game's time.
const MOST_STEPS: usize = 7200;
/// Progress and overlaps are looked at once in this many steps, and new errands are given then.
const CHECK_INTERVAL: usize = 6;

#[derive(Default)]
struct Run {
    steps: usize,
    /// The machine's, for all the steps and the orders.
    seconds: f64,
    /// What the task counts, at each check.
    counts: Vec<usize>,
    deepest_overlap: f32,
}

impl Run {
    fn step_seconds(&self) -> f64 {
        self.seconds / self.steps as f64
    }

    /// The game's seconds until the count was reached.
    fn time_to(&self, count: usize) -> String {
        let check = self.counts.iter().position(|&reached| reached >= count);
        check.map_or("never".into(), |check| format!("{:.1}", ((check + 1) * CHECK_INTERVAL) as f32 * STEP))
    }
}

pub fn run(options: &Options) -> Result<()> {
    let header = |results: [&'static str; 2]| {
        [["situation", "library"], results].concat().into_iter().chain([
            "deepest overlap",
            "ms a step",
            "against waybake",
        ])
    };
    let mut armies = Table::new("Armies of 200: seconds until they are there", header(["nine in ten", "all"]));
    let mut towns = Table::new("Towns: errands done", header(["in the first minute", "in the second"]));
    let ours: (&str, Maker) = ("waybake", |scenario| Ok(Box::new(Waybake::new(scenario)?)));
    let marches = [Situation::one_click(), Situation::corner(), Situation::two_doors()];
    for situation in marches.into_iter().chain([100, 300].map(Situation::errands)) {
        let (name, movers, mut our_step) = (&situation.scenario.name, situation.scenario.trips.len(), None);
        for (library, make) in [ours].into_iter().chain(crowds::peers(options)) {
            eprintln!("{name}: {library}");
            let run = play(&situation, make)?;
            let (table, [first, second]) = match situation.task {
                Task::Gather { .. } => (&mut armies, [movers * 9 / 10, movers].map(|count| run.time_to(count))),
                Task::Errands(_) => {
                    let [half, all] = [run.counts.len() / 2, run.counts.len()].map(|checks| run.counts[checks - 1]);
                    (&mut towns, [half, all - half].map(|errands| errands.to_string()))
                }
            };
            let (overlap, step) = (format!("{:.1}%", run.deepest_overlap * 100.0), run.step_seconds());
            table.row(
                name,
                [library.into(), first, second, overlap, millis(step), times(step / *our_step.get_or_insert(step))],
            );
        }
    }
    Ok(armies.print().and_then(|()| towns.print())?)
}

fn play(Situation { scenario, task }: &Situation, make: Maker) -> Result<Run> {
    let (mut crowd, mut task, mut run) = (make(scenario)?, task.clone(), Run::default());
    while run.steps < MOST_STEPS {
        let (stepped, step_seconds) = time(|| (0..CHECK_INTERVAL).try_for_each(|_| crowd.step()));
        let positions = stepped.and_then(|()| crowd.positions())?;
        let (count, order_seconds) = time(|| task.advance(&mut *crowd, &positions));
        run.steps += CHECK_INTERVAL;
        run.seconds += step_seconds + order_seconds;
        run.counts.push(count?);
        run.deepest_overlap = run.deepest_overlap.max(scenario.deepest_overlap(&positions));
        if matches!(task, Task::Gather { .. }) && run.counts.last() == Some(&positions.len()) {
            break;
        }
    }
    Ok(run)
}
