//! Running jobs on every core, or one after another without the `threads` feature. The results are the same.

use waybake::internal::bake::Workers;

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
