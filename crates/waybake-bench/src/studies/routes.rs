//! Routes at radius 0, beside the peers. The three workloads share one bake of each map.

use super::Study;
use crate::{
    Options, chart,
    maps::{Map, Query},
    peers::{Contender, Peer, Polyanya, Router, Waybake},
    table::{self, Table},
    timing::{self, Caches},
};
use anyhow::{Context, Result};
use std::fs;

/// Flushing the caches takes milliseconds, so only a sample runs cold.
const COLD_QUERIES: usize = 100;

struct Workload {
    study: Study,
    peers: Vec<Peer>,
    times: Table,
    lengths: Table,
    /// For each map, waybake's speed-up over each peer.
    speed_ups: Vec<(String, Vec<f64>)>,
    /// For each map, the mean time of waybake and of each peer.
    seconds: Vec<Vec<f64>>,
}

pub fn run(maps: &mut [Map], options: &Options) -> Result<()> {
    let peers = options.peers();
    let titles = [(Study::Routes, "Routes"), (Study::Short, "Short routes"), (Study::Cold, "Routes with cold caches")];
    let wanted = titles.into_iter().filter(|&(study, _)| options.wants(study));
    let mut workloads: Vec<Workload> = wanted.map(|(study, title)| Workload::new(study, title, &peers)).collect();
    if workloads.is_empty() || maps.is_empty() {
        return Ok(());
    }

    let mut bakes = Table::new("Bake time in ms / memory in MB", header(&peers));
    for map in maps {
        eprintln!("routes on {}", map.name);
        let mut contenders = vec![Waybake::contender(&map.cells, 0.0, options.passes)?];
        for peer in &peers {
            contenders.push(peer.contender(&map.cells, options.passes)?);
        }
        let cost = |one: &Contender| format!("{} / {}", table::millis(one.bake_seconds), table::megabytes(one.bytes));
        bakes.row(&map.name, contenders.iter().map(cost));
        for workload in &mut workloads {
            let queries = if workload.study == Study::Short { &mut map.short_queries } else { &mut map.queries };
            Polyanya::fill_in_optima(&map.cells, queries)?;
            workload.measure(&map.name, &mut contenders, queries, options.passes);
        }
    }
    workloads.into_iter().try_for_each(|workload| workload.report(options))?;
    Ok(bakes.print()?)
}

fn header(peers: &[Peer]) -> impl Iterator<Item = String> {
    ["map", "waybake"].into_iter().chain(peers.iter().map(|peer| peer.name())).map(String::from)
}

impl Workload {
    fn new(study: Study, title: &str, peers: &[Peer]) -> Workload {
        // Grid A* is the last peer. It fills the caches by itself, so flushing them tells nothing new.
        let peers: Vec<Peer> =
            peers.iter().copied().filter(|&peer| (study, peer) != (Study::Cold, Peer::Grid)).collect();
        let ratios = peers.iter().map(|peer| format!("over {}", peer.name()));
        let times = Table::new(format!("{title}: µs a route, and waybake's speed-up"), header(&peers).chain(ratios));
        let lengths = Table::new(format!("{title}: length over the optimum, mean / worst"), header(&peers));
        Workload { study, peers, times, lengths, speed_ups: Vec::new(), seconds: Vec::new() }
    }

    fn measure(&mut self, map: &str, contenders: &mut [Contender], queries: &[Query], passes: u32) {
        let (queries, caches) = match self.study {
            Study::Cold => (&queries[..queries.len().min(COLD_QUERIES)], Caches::Cold),
            _ => (queries, Caches::Warm),
        };
        let contenders = contenders.iter_mut().take(1 + self.peers.len());
        let mut routers: Vec<&mut dyn Router> = contenders.map(|one| &mut *one.router as _).collect();
        let runs = timing::race(&mut routers, queries, passes, caches);
        let speed_ups: Vec<f64> = runs[1..].iter().map(|run| run.over(&runs[0])).collect();

        let times = runs.iter().map(|run| table::micros(run.mean()));
        self.times.row(map, times.chain(speed_ups.iter().copied().map(table::times)));
        if caches == Caches::Warm {
            self.lengths.row(map, runs.iter().map(|run| table::quality(run, queries)));
        }
        self.speed_ups.push((map.into(), speed_ups));
        self.seconds.push(runs.iter().map(timing::Run::mean).collect());
    }

    fn report(mut self, options: &Options) -> Result<()> {
        const MEAN: &str = "geometric mean";
        let peers = self.peers.len();
        let times = (0..=peers).map(|column| timing::geometric_mean(self.seconds.iter().map(|row| row[column])));
        let speed_up = |column: usize| timing::geometric_mean(self.speed_ups.iter().map(|(_, row)| row[column]));
        let speed_ups: Vec<f64> = (0..peers).map(speed_up).collect();
        self.times.row(MEAN, times.map(table::micros).chain(speed_ups.iter().copied().map(table::times)));
        self.times.print()?;
        self.lengths.print()?;

        if let Some(file) = options.chart.as_ref().filter(|_| self.study == Study::Routes) {
            self.speed_ups.push((MEAN.into(), speed_ups));
            let names: Vec<&str> = self.peers.iter().map(|peer| peer.name()).collect();
            fs::write(file, chart::speed_ups(&names, &self.speed_ups)?).with_context(|| file.display().to_string())?;
        }
        Ok(())
    }
}
