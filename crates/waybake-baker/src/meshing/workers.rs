//! Running jobs on every core, or one after another without the `threads` feature. The results are the same.

use std::ops::Range;
use waybake::internal::bake::Workers;

/// So many items of a long list make one job.
const RUN: usize = 4096;

pub struct AllCores;

impl Workers for AllCores {
    fn map<T: Send, R: Send>(&self, items: Vec<T>, job: impl Fn(T) -> R + Sync + Send) -> Vec<R> {
        map(items, job)
    }
}

pub fn map<T: Send, R: Send>(items: Vec<T>, job: impl Fn(T) -> R + Sync + Send) -> Vec<R> {
    #[cfg(feature = "threads")]
    if items.len() > 1 {
        use rayon::prelude::*;
        return items.into_par_iter().map(job).collect();
    }
    items.into_iter().map(job).collect()
}

/// Does a job for each run of the indices of a list.
pub fn map_runs<R: Send>(count: usize, job: impl Fn(Range<usize>) -> R + Sync + Send) -> Vec<R> {
    map((0..count).step_by(RUN).map(|first| first..count.min(first + RUN)).collect(), job)
}

/// Items that compare as equal must be the same.
pub fn sort<T: Ord + Send>(items: &mut [T]) {
    #[cfg(feature = "threads")]
    if items.len() > RUN {
        return rayon::slice::ParallelSliceMut::par_sort_unstable(items);
    }
    items.sort_unstable();
}

/// Small jobs are not worth a thread, and an obstacle that is placed in a frame must not wait for one.
pub fn join<A: Send, B: Send>(
    is_large: bool,
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B + Send,
) -> (A, B) {
    match is_large {
        #[cfg(feature = "threads")]
        true => rayon::join(first, second),
        _ => (first(), second()),
    }
}
