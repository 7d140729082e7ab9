//! The bake itself: how it gains from a second thread, how it compares with loading, and how it grows with the map.

use crate::{
    Options,
    maps::{Map, generate::KINDS},
    memory,
    peers::Waybake,
    table::{self, Table},
    timing::{self, Caches},
};
use anyhow::Result;
use waybake::NavMap;

/// How many times the area of its small map a large one has.
const GROWTH: f64 = 10.0;

pub fn threads_and_loading<'a>(maps: impl Iterator<Item = &'a Map>, options: &Options) -> Result<()> {
    let header = ["map", "one thread, ms", "two threads, ms", "gain", "load, ms", "of a bake", "blob, MB"];
    let mut table = Table::new("Baking and loading", header);
    let two_threads = rayon::ThreadPoolBuilder::new().num_threads(2).build()?;
    for map in maps {
        eprintln!("baking {}", map.name);
        let bake = || Waybake::bake(&map.cells, 0.0).map(|baked| baked.to_bytes());
        let (blob, on_one) = timing::best_of(options.passes, bake)?;
        let (_, on_two) = two_threads.install(|| timing::best_of(options.passes, bake))?;
        let (_, load) = timing::best_of(options.passes, || NavMap::from_bytes(&blob))?;
        let cells = [
            table::millis(on_one),
            table::millis(on_two),
            table::times(on_one / on_two),
            table::millis(load),
            table::fraction(load / on_one),
            table::megabytes(blob.len()),
        ];
        table.row(&map.name, cells);
    }
    Ok(table.print()?)
}

pub fn scaling(options: &Options) -> Result<()> {
    let header = ["map", "cells a side", "bake, ms", "peak while baking, MB", "memory, MB", "route, µs"];
    let mut table = Table::new("Ten times the map", header);
    for kind in KINDS.iter().filter(|kind| options.wants_map(kind.name)) {
        eprintln!("scaling {}", kind.name);
        let large_side = (f64::from(kind.side) * GROWTH.sqrt()).round() as i32;
        let (small, large) = (costs(&kind.map(kind.side), options)?, costs(&kind.map(large_side), options)?);
        let growth = small.into_iter().zip(large).map(|(small, large)| {
            format!("{} → {} ({})", table::figure(small), table::figure(large), table::times(large / small))
        });
        table.row(kind.name, [format!("{} → {large_side}", kind.side)].into_iter().chain(growth));
    }
    Ok(table.print()?)
}

/// The figures of the scaling table, in its units.
fn costs(map: &Map, options: &Options) -> Result<[f64; 4]> {
    let mut ours = Waybake::contender(&map.cells, 0.0, options.passes)?;
    let (baked, heap) = memory::count(|| Waybake::bake(&map.cells, 0.0));
    drop(baked?);
    let runs = timing::race(&mut [&mut *ours.router], &map.queries, options.passes, Caches::Warm);
    Ok([ours.bake_seconds * 1e3, heap.peak as f64 / 1e6, ours.bytes as f64 / 1e6, runs[0].mean() * 1e6])
}
