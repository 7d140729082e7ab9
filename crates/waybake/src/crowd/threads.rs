//! Sharing a step between a game's threads. The runtime has none of its own.

use std::fmt;

/// The movers in one share of the work. The results do not depend on it.
pub const CHUNK: usize = 512;

/// A share of a step's work, for [`Crowd::step_on`](crate::Crowd::step_on). It can run on any thread.
pub struct Job<'a>(Option<Box<dyn FnOnce() + Send + 'a>>);

impl Job<'_> {
    /// Does the work, unless it has been done.
    pub fn run(&mut self) {
        if let Some(work) = self.0.take() {
            work();
        }
    }
}

impl fmt::Debug for Job<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Job").field("is_done", &self.0.is_none()).finish()
    }
}

/// What runs a list of jobs side by side.
pub type Runner<'a> = &'a dyn Fn(&mut [Job<'_>]);

/// The default is the calling thread alone.
#[derive(Clone, Copy, Default)]
pub struct Threads<'a>(pub Option<Runner<'a>>);

impl Threads<'_> {
    pub fn each<T: Send>(self, items: impl ExactSizeIterator<Item = T>, work: impl Fn(T) + Sync) {
        let Some(run) = self.0.filter(|_| items.len() > 1) else { return items.for_each(work) };
        let work = &work;
        let mut jobs: Vec<_> = items.map(|item| Job(Some(Box::new(move || work(item))))).collect();
        run(&mut jobs);
        // Whatever the game has left undone is done here, so that the step is whole.
        jobs.iter_mut().for_each(Job::run);
    }
}

/// One piece of scratch space for each chunk of this many movers.
pub fn per_chunk<T: Default>(scratch: &mut Vec<T>, movers: usize) -> &mut [T] {
    scratch.resize_with(movers.div_ceil(CHUNK), T::default);
    scratch
}
