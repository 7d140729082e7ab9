//! Bakes maps on every core, and reports them in the order in which they were given.

use super::progress;
use crate::output::{Output, printable};
use std::{
    collections::BTreeMap,
    sync::{
        atomic::{AtomicUsize, Ordering},
        mpsc,
    },
    thread,
};
use waybake_baker::internal::{Files, Job, Mode, Report, Status, summary};

/// Says whether every blob is now up to date.
pub fn run(jobs: &[(&Job, &(impl Files + Sync))], mode: Mode, output: &mut Output) -> bool {
    // Threads of their own: in the baker's pool, one that waits would start another map, and hold both in memory.
    let workers = thread::available_parallelism().map_or(1, usize::from).min(jobs.len());
    let next = AtomicUsize::new(0);
    let mut statuses = Vec::new();
    let bar = progress::bar(jobs.len());
    thread::scope(|scope| {
        let (sender, finished) = mpsc::channel();
        for sender in vec![sender; workers] {
            let indexes = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            let mut reports =
                indexes.map_while(|index| jobs.get(index).map(|(job, files)| (index, job.run(mode, *files))));
            scope.spawn(move || reports.try_for_each(|report| sender.send(report).ok()));
        }

        let mut waiting = BTreeMap::new();
        while let Some((job, _)) = jobs.get(statuses.len()) {
            bar.set_message(printable(job.source.path().file_name().unwrap_or_default().display()));
            let Ok((index, report)) = finished.recv() else { break };
            bar.inc(1);
            waiting.insert(index, report);
            while let Some(report) = waiting.remove(&statuses.len()) {
                bar.suspend(|| print(&report, output));
                statuses.push(report.status);
            }
        }
    });
    bar.finish_and_clear();
    if jobs.len() > 1 {
        progress::note(&summary(&statuses));
    }
    statuses.iter().all(|status| matches!(status, Status::Baked | Status::UpToDate))
}

fn print(report: &Report, output: &mut Output) {
    output.report(&report.json(), report);
    report.warnings.iter().for_each(|warning| output.warn(warning));
    report.error.iter().for_each(|error| output.error(error));
    output.flush();
}
