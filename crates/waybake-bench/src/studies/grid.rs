//! Routes from cell to cell in eight directions, beside the libraries that do the same.

use crate::{
    Options,
    maps::{Map, Query},
    memory,
    peers::{
        Peer, Router,
        tiles::{self, Setting, WaybakeGrid},
    },
    table::{self, Table},
    timing::{self, Caches, Run},
};
use anyhow::Result;

const PEERS: [&str; 3] = ["grid A*", "grid_pathfinding", "bevy_northstar"];
/// On how many queries a peer's settings are tried.
const TRIAL_QUERIES: usize = 30;

pub fn run<'a>(maps: impl Iterator<Item = &'a Map>, options: &Options) -> Result<()> {
    let header = || ["map", "waybake"].into_iter().chain(PEERS).map(String::from);
    let ratios = PEERS.map(|peer| format!("over {peer}"));
    let mut times = Table::new("Grid routes: µs a route, and waybake's speed-up", header().chain(ratios));
    let mut costs = Table::new("Grid routes: cost over that of grid A*, mean / worst", header());
    let mut setups = Table::new("Grid routes: waybake's preparation, and each peer's fastest setting", header());
    for map in maps {
        eprintln!("grid routes on {}", map.name);
        let mut ours = WaybakeGrid::new(&map.cells)?;
        let ((prepared, seconds), heap) = memory::count(|| timing::time(|| ours.prepare()));
        prepared?;
        let mut peers = if options.alone { [None, None, None] } else { fastest_peers(map)? };
        let mut routers: Vec<&mut dyn Router> = vec![&mut ours];
        routers.extend(peers.iter_mut().flatten().map(|(_, router)| &mut **router as &mut dyn Router));
        let mut runs = timing::race(&mut routers, &map.queries, options.passes, Caches::Warm).into_iter();
        let Some(own) = runs.next() else { continue };
        let theirs = peers.each_ref().map(|peer| peer.as_ref().and_then(|_| runs.next()));

        let each = |cell: &dyn Fn(&Run) -> String| theirs.each_ref().map(|run| run.as_ref().map_or("–".into(), cell));
        let speed_ups = each(&|run| table::times(run.over(&own)));
        times.row(
            &map.name,
            [table::micros(own.mean())].into_iter().chain(each(&|run| table::micros(run.mean()))).chain(speed_ups),
        );
        if let Some(a_star) = &theirs[0] {
            let judged = |(query, cost): (&Query, &Option<f64>)| Query {
                optimal: Some(cost.unwrap_or(f64::INFINITY)),
                ..*query
            };
            let queries: Vec<Query> = map.queries.iter().zip(&a_star.costs).map(judged).collect();
            costs.row(
                &map.name,
                [table::quality(&own, &queries)].into_iter().chain(each(&|run| table::quality(run, &queries))),
            );
        }
        let preparation = format!("{} ms, {} MB", table::millis(seconds), table::megabytes(heap.held));
        setups.row(
            &map.name,
            [preparation].into_iter().chain(peers.map(|peer| peer.map_or("–".into(), |(name, _)| name))),
        );
    }
    Ok([times, costs, setups].iter().try_for_each(Table::print)?)
}

/// In the order of `PEERS`. One that cannot take the map, or is not in this build, is `None`.
fn fastest_peers(map: &Map) -> Result<[Option<Setting>; 3]> {
    let trial = &map.queries[..map.queries.len().min(TRIAL_QUERIES)];
    let fastest = |settings: Vec<Setting>| {
        let timed = settings.into_iter().map(|(name, mut router)| {
            (timing::race(&mut [&mut *router], trial, 2, Caches::Warm)[0].mean(), (name, router))
        });
        timed.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, setting)| setting)
    };
    let a_star = ("octile heuristic".into(), Peer::Grid.contender(&map.cells, 1)?.router);
    Ok([Some(a_star), fastest(tiles::grid_pathfinding(&map.cells)), fastest(tiles::northstar(&map.cells))])
}
