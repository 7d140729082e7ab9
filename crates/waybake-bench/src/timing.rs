//! Stopwatches, and the averages of what they read. Times are in seconds.

use crate::{maps::Query, peers::Router};
use std::{hint::black_box, time::Instant};

/// Work that has taken this long in all is not repeated further: noise is a small part of it.
const LONG_ENOUGH: f64 = 2.0;
/// Time enough for any router to fill the caches with its own data.
const WARM_UP: f64 = 0.03;
/// Twice a large last-level cache.
const FLUSH_BYTES: usize = 64 << 20;
const CACHE_LINE_BYTES: usize = 64;

pub fn time<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let started = Instant::now();
    let result = black_box(work());
    (result, started.elapsed().as_secs_f64())
}

/// The last result, and the best time.
pub fn best_of<T, E>(passes: u32, mut work: impl FnMut() -> Result<T, E>) -> Result<(T, f64), E> {
    let (mut best, mut total, mut done) = (f64::INFINITY, 0.0, 0);
    loop {
        let (result, seconds) = time(&mut work);
        (best, total, done) = (best.min(seconds), total + seconds, done + 1);
        if done >= passes || total > LONG_ENOUGH || result.is_err() {
            return Ok((result?, best));
        }
    }
}

/// Each item's best time. The passes go round all of them, so that none finds the caches as it left them.
pub fn best_for_each<T, E>(
    items: &[T],
    passes: u32,
    mut seconds: impl FnMut(&T) -> Result<f64, E>,
) -> Result<Vec<f64>, E> {
    let mut best = vec![f64::INFINITY; items.len()];
    for _ in 0..passes {
        for (item, best) in items.iter().zip(&mut best) {
            *best = best.min(seconds(item)?);
        }
    }
    Ok(best)
}

#[derive(Clone, Copy, PartialEq)]
pub enum Caches {
    Warm,
    /// Flushed before each query, as the rest of a game's frame does.
    Cold,
}

/// How one router did on each query that it ran.
pub struct Run {
    pub seconds: Vec<f64>,
    /// `None` where it found no route.
    pub costs: Vec<Option<f64>>,
}

/// Runs the routers in turn, pass after pass, so that a busy spell hits them alike. Each query keeps its best time.
pub fn race(routers: &mut [&mut dyn Router], queries: &[Query], passes: u32, caches: Caches) -> Vec<Run> {
    let mut filler = vec![0_u8; if caches == Caches::Cold { FLUSH_BYTES } else { 0 }];
    let blank = |count: usize| Run { seconds: vec![f64::INFINITY; count], costs: vec![None; count] };
    let mut runs: Vec<Run> = routers.iter().map(|router| blank(queries.len().min(router.most_queries()))).collect();
    for _ in 0..passes {
        for (router, run) in routers.iter_mut().zip(&mut runs) {
            if caches == Caches::Warm {
                warm_up(*router, queries);
            }
            for ((query, best), cost) in queries.iter().zip(&mut run.seconds).zip(&mut run.costs) {
                filler.iter_mut().step_by(CACHE_LINE_BYTES).for_each(|byte| *byte = byte.wrapping_add(1));
                black_box(&mut filler);
                let (is_found, seconds) = time(|| router.route(query.start, query.goal));
                (*best, *cost) = (best.min(seconds), is_found.then(|| router.last_cost()));
            }
        }
    }
    runs
}

/// The router before it has had the caches.
fn warm_up(router: &mut dyn Router, queries: &[Query]) {
    let started = Instant::now();
    for query in queries.iter().rev().take_while(|_| started.elapsed().as_secs_f64() < WARM_UP) {
        black_box(router.route(query.start, query.goal));
    }
}

impl Run {
    pub fn mean(&self) -> f64 {
        mean(&self.seconds)
    }

    /// How many times as long this took as `other`, on the queries that both ran.
    pub fn over(&self, other: &Run) -> f64 {
        let shared = self.seconds.len().min(other.seconds.len());
        mean(&self.seconds[..shared]) / mean(&other.seconds[..shared])
    }

    /// For each route found whose optimum is known, the share by which it costs more.
    pub fn excess(&self, queries: &[Query]) -> Vec<f64> {
        let excess = |(cost, query): (&Option<f64>, &Query)| {
            let optimal = query.optimal.filter(|optimal| optimal.is_normal())?;
            Some((*cost)? / optimal - 1.0)
        };
        self.costs.iter().zip(queries).filter_map(excess).collect()
    }

    /// How often it found no route where there is one, or one where there is none.
    pub fn failures(&self, queries: &[Query]) -> usize {
        self.costs
            .iter()
            .zip(queries)
            .filter(|(cost, query)| cost.is_some() != query.optimal.is_none_or(f64::is_finite))
            .count()
    }
}

pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

pub fn worst(values: &[f64]) -> f64 {
    values.iter().copied().fold(f64::NAN, f64::max)
}

pub fn geometric_mean(values: impl IntoIterator<Item = f64>) -> f64 {
    mean(&values.into_iter().map(f64::ln).collect::<Vec<_>>()).exp()
}
