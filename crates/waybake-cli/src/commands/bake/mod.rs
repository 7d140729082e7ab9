//! `waybake bake`: maps into blobs, once or on every save.

mod batch;
mod progress;

use crate::{nav::BakeFlags, output::Output};
use anyhow::Result;
use std::{path::PathBuf, process::ExitCode, thread::sleep, time::Duration};
use waybake_baker::internal::{Disk, Files, Job, Mode, Plan, WatchedDisk};

/// How often `--watch` looks at the files, and how long it then lets a save finish.
const GLANCE: Duration = Duration::from_millis(100);

#[derive(clap::Args)]
pub struct Arguments {
    /// Tiled maps (.tmx, .tmj, .json) and worlds (.world), Moving AI maps (.map), or folders of them
    #[arg(value_name = "MAP", required = true)]
    maps: Vec<PathBuf>,
    /// The blob, or a folder for the blobs [default: beside each map, ending in .nav]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    #[command(flatten)]
    flags: BakeFlags,
    /// Bake again whenever a map, or a file that it uses, is saved
    #[arg(long)]
    watch: bool,
    /// Write nothing, and fail if a blob is missing or stale
    #[arg(long, conflicts_with_all = ["watch", "force"])]
    check: bool,
    /// Bake even what is up to date
    #[arg(long)]
    force: bool,
}

impl Arguments {
    fn mode(&self) -> Mode {
        match (self.check, self.force) {
            (true, _) => Mode::Check,
            (_, true) => Mode::Force,
            _ => Mode::Update,
        }
    }

    fn plan(&self, files: &dyn Files) -> Plan {
        let sources: Vec<_> = self.maps.iter().map(|map| self.flags.source(map)).collect();
        Plan::new(&sources, self.output.as_deref(), files)
    }
}

pub fn run(arguments: Arguments, output: &mut Output) -> Result<ExitCode> {
    if arguments.watch {
        watch(&arguments, output);
    }
    let plan = arguments.plan(&Disk);
    report_changes(&Plan::default(), &plan, output);
    let jobs: Vec<_> = plan.jobs.iter().map(|job| (job, &Disk)).collect();
    let is_all_well = batch::run(&jobs, arguments.mode(), output);
    Ok(if is_all_well && plan.errors.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Each job watches the files that it asked for, and the plan watches the folders, for new maps.
fn watch(arguments: &Arguments, output: &mut Output) -> ! {
    let mut plan = Plan::default();
    let mut watched: Vec<(Job, WatchedDisk)> = Vec::new();
    loop {
        let folders = WatchedDisk::default();
        let before = std::mem::replace(&mut plan, arguments.plan(&folders));
        report_changes(&before, &plan, output);

        watched.retain(|(job, files)| plan.jobs.contains(job) && !files.has_changed());
        let is_due = |job: &&Job| watched.iter().all(|(done, _)| done != *job);
        let due: Vec<_> = plan.jobs.iter().filter(is_due).map(|job| (job.clone(), WatchedDisk::default())).collect();
        if !due.is_empty() {
            batch::run(&due.iter().map(|(job, files)| (job, files)).collect::<Vec<_>>(), arguments.mode(), output);
            progress::note("watching for changes; Ctrl+C stops");
        }
        watched.extend(due);

        while !folders.has_changed() && !watched.iter().any(|(_, files)| files.has_changed()) {
            sleep(GLANCE);
        }
        sleep(GLANCE);
    }
}

/// Prints the warnings and errors that an earlier plan did not have.
fn report_changes(before: &Plan, plan: &Plan, output: &mut Output) {
    plan.warnings.iter().filter(|warning| !before.warnings.contains(warning)).for_each(|warning| output.warn(warning));
    plan.errors.iter().filter(|error| !before.errors.contains(error)).for_each(|error| output.error(error));
}
