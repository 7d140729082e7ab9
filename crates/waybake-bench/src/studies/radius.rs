//! What rounded corners cost: the same routes with a radius and without.

use crate::{
    Options,
    maps::Map,
    peers::Waybake,
    table::{self, Table},
    timing::{self, Caches},
};
use anyhow::Result;

const USUAL_RADIUS: f64 = 6.0;

pub fn run(maps: &[Map], options: &Options) -> Result<()> {
    let radius = options.radius.unwrap_or(USUAL_RADIUS);
    let header = ["map", "µs at radius 0", "µs with the radius", "ratio", "routes lost", "bake, ms", "memory, MB"];
    let mut table = Table::new(format!("Routes at a radius of {radius} px"), header);
    for map in maps {
        eprintln!("radius on {}", map.name);
        let (mut point, mut disc) =
            (Waybake::contender(&map.cells, 0.0, 1)?, Waybake::contender(&map.cells, radius, 1)?);
        let runs =
            timing::race(&mut [&mut *point.router, &mut *disc.router], &map.queries, options.passes, Caches::Warm);
        let cells = [
            table::micros(runs[0].mean()),
            table::micros(runs[1].mean()),
            table::times(runs[1].over(&runs[0])),
            runs[1].failures(&map.queries).to_string(),
            table::millis(disc.bake_seconds),
            table::megabytes(disc.bytes),
        ];
        table.row(&map.name, cells);
    }
    Ok(table.print()?)
}
