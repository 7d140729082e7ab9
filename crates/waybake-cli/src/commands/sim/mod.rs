//! `waybake sim`: runs a crowd, and tells how it fared.

mod film;
mod movers;
mod trace;

use crate::{
    changes::Changes,
    nav::{GoalFloorFlag, NavArguments},
    output::Output,
    picture::{PictureFlags, Subject},
    pixels,
};
use anyhow::Result;
use film::{Film, GifFile};
use serde::Serialize;
use std::{
    collections::BTreeMap,
    fmt,
    path::PathBuf,
    process::ExitCode,
    time::{Duration, Instant},
};
use trace::Trace;
use waybake::{Crowd, EventKind, Status};

const STEPS_PER_SECOND: u64 = 60;
/// In pixels of the picture. An animation as large as a still picture would take tens of megabytes.
const FILM_SIDE: f64 = 900.0;

#[derive(clap::Args)]
pub struct Arguments {
    /// A table with the columns x, y, goal_x, goal_y, radius and speed; - is standard input
    #[arg(long, value_name = "FILE")]
    movers: PathBuf,
    /// How long to run, at 60 steps a second
    #[arg(long, value_name = "S", allow_negative_numbers = true, value_parser = pixels::not_negative)]
    seconds: f64,
    /// Write every mover's position at every step to this table
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Draw the run as an animated GIF, until all have come to rest
    #[arg(long, value_name = "FILE")]
    picture: Option<GifFile>,
    #[command(flatten)]
    handling: movers::Handling,
    #[command(flatten)]
    goal_floor: GoalFloorFlag,
    #[command(flatten)]
    nav: NavArguments,
    #[command(flatten)]
    changes: Changes,
    #[command(flatten)]
    drawing: PictureFlags,
}

pub fn run(arguments: Arguments, output: &mut Output) -> Result<ExitCode> {
    let table = movers::Table::read(&arguments.movers, output)?;
    let mut map = table.load_map(&arguments.nav, output)?;
    arguments.changes.apply(&mut map)?;
    let mut crowd = table.crowd(&map, &arguments.handling, arguments.goal_floor.of(&map, None)?)?;
    let mut film = None;
    if let Some(file) = arguments.picture {
        let flags = arguments.drawing.with_usual_side(FILM_SIDE).without_plan();
        let profile = crowd.movers().next().and_then(|(id, _)| crowd.settings(id).ok()?.profile());
        let scene = flags.scene(&arguments.nav, &map, profile.unwrap_or_default(), Subject::Action, output)?;
        film = Some(Film::new(file, scene, &map, &crowd)?);
    }
    let mut trace = arguments.trace.map(|path| Trace::create(path, &map)).transpose()?;

    let mut summary = Summary::default();
    crowd.plan_all(&map)?;
    for step in 0..=(arguments.seconds * STEPS_PER_SECOND as f64).round() as u64 {
        if step > 0 {
            let started = Instant::now();
            crowd.step(&map, 1.0 / STEPS_PER_SECOND as f32)?;
            summary.note_step(started.elapsed());
        }
        summary.note_events(&crowd);
        trace.iter_mut().try_for_each(|trace| trace.record(step, &map, &crowd))?;
        film.iter_mut().try_for_each(|film| film.record(step, &map, &crowd))?;
        // There is no game here to play the jump.
        let links = crowd.events().iter().filter(|event| matches!(event.kind(), EventKind::LinkReached { .. }));
        for mover in links.map(|event| event.mover()).collect::<Vec<_>>() {
            crowd.finish_link(&map, mover)?;
        }
    }
    trace.map_or(Ok(()), Trace::finish)?;
    film.map_or(Ok(()), Film::finish)?;
    summary.conclude(&crowd);
    output.report(&summary, &summary);
    Ok(ExitCode::SUCCESS)
}

#[derive(Default, Serialize)]
struct Summary {
    movers: usize,
    /// At the end of the run.
    arrived: usize,
    /// `None` unless all arrived.
    last_arrival_s: Option<f64>,
    steps: u64,
    ms_per_step: f64,
    slowest_step_ms: f64,
    events: BTreeMap<&'static str, u64>,
    #[serde(skip)]
    total: Duration,
}

impl Summary {
    fn note_step(&mut self, time: Duration) {
        (self.steps, self.total) = (self.steps + 1, self.total + time);
        self.ms_per_step = self.total.as_secs_f64() * 1e3 / self.steps as f64;
        self.slowest_step_ms = self.slowest_step_ms.max(time.as_secs_f64() * 1e3);
    }

    fn note_events(&mut self, crowd: &Crowd) {
        for event in crowd.events() {
            *self.events.entry(event.kind().name()).or_default() += 1;
            if *event.kind() == EventKind::Arrived {
                self.last_arrival_s = Some(self.steps as f64 / STEPS_PER_SECOND as f64);
            }
        }
    }

    fn conclude(&mut self, crowd: &Crowd) {
        self.movers = crowd.len();
        self.arrived = crowd.movers().filter(|(_, state)| state.status() == Status::Arrived).count();
        self.last_arrival_s = self.last_arrival_s.filter(|_| self.arrived == self.movers);
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {} movers arrived", self.arrived, self.movers)?;
        if let Some(seconds) = self.last_arrival_s {
            write!(f, ", the last after {seconds:.1} s")?;
        }
        write!(f, "\n{:.3} ms a step, the slowest {:.3} ms", self.ms_per_step, self.slowest_step_ms)?;
        self.events.iter().try_for_each(|(name, count)| write!(f, "\n{count:>7} {}", name.replace('_', " ")))
    }
}
