//! Routes over terrain costs. Of the peers, only grid A* looks for the cheapest.

use crate::{
    Options,
    maps::Map,
    peers::{Peer, Router, Waybake},
    table::{self, Table},
    timing::{self, Caches},
};
use anyhow::Result;

pub fn run(maps: &[Map], options: &Options) -> Result<()> {
    let ours = ["map", "waybake, µs", "over the cheapest", "bake, ms", "memory, MB", "bytes a cell"];
    let theirs = ["grid A*, µs", "over the cheapest", "speed-up"];
    let has_grid = options.peers().contains(&Peer::Grid);
    let header = ours.into_iter().chain(theirs.into_iter().filter(|_| has_grid));
    let mut table = Table::new("Routes over terrain; costs are mean / worst", header);
    for map in maps {
        eprintln!("terrain on {}", map.name);
        let mut ours = Waybake::contender(&map.cells, 0.0, options.passes)?;
        let mut grid = has_grid.then(|| Peer::Grid.contender(&map.cells, 1)).transpose()?;
        let contenders = [&mut ours].into_iter().chain(&mut grid);
        let mut routers: Vec<&mut dyn Router> = contenders.map(|one| &mut *one.router as _).collect();
        let runs = timing::race(&mut routers, &map.queries, options.passes, Caches::Warm);

        let mut cells = vec![table::micros(runs[0].mean()), table::quality(&runs[0], &map.queries)];
        cells.extend([table::millis(ours.bake_seconds), table::megabytes(ours.bytes)]);
        cells.push(table::figure(ours.bytes as f64 / f64::from(map.cells.width * map.cells.height)));
        if let Some(run) = runs.get(1) {
            cells.extend([
                table::micros(run.mean()),
                table::quality(run, &map.queries),
                table::times(run.over(&runs[0])),
            ]);
        }
        table.row(&map.name, cells);
    }
    Ok(table.print()?)
}
