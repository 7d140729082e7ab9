//! Saving, restoring and hashing a busy crowd.

use crate::{
    Options,
    crowds::colonists,
    maps::{CELL, Map},
    table::{Table, millis},
    timing::time,
};
use anyhow::{Result, ensure};
use waybake::{Crowd, Status};
use waybake_baker::{BakeOptions, bake};

const MOVERS: u64 = 1000;
/// How far off an errand may be, in cells.
const REACHES: [f32; 2] = [30.0, 150.0];
const REPEATS_IN_A_PASS: u32 = 20;

pub fn run<'a>(maps: impl Iterator<Item = &'a Map>, options: &Options) -> Result<()> {
    let header = ["map", "errands, cells", "walking", "kB", "save, ms", "restore, ms", "checksum, ms"];
    let mut table = Table::new("Saving 1,000 movers", header);
    for source in maps {
        let map = bake(&source.cells.level(), &BakeOptions::for_radius(colonists::RADIUS.into()))?.into_map();
        for reach in REACHES {
            let crowd = colonists::after_a_while(&map, MOVERS, reach * CELL)?;
            let (mut best, mut bytes) = ([f64::INFINITY; 3], 0);
            for _ in 0..options.passes * REPEATS_IN_A_PASS {
                let (save, saving) = time(|| crowd.save(&map));
                let save = save?;
                let (restored, restoring) = time(|| Crowd::restore(&map, &save));
                let (checksum, hashing) = time(|| crowd.checksum());
                ensure!(restored?.checksum() == checksum, "{}: the restored crowd is another", source.name);
                best = [best[0].min(saving), best[1].min(restoring), best[2].min(hashing)];
                bytes = save.len();
            }
            let walking = crowd.movers().filter(|(_, state)| state.status() == Status::Moving).count();
            let [saving, restoring, hashing] = best.map(millis);
            let kilobytes = (bytes / 1000).to_string();
            table.row(&source.name, [reach.to_string(), walking.to_string(), kilobytes, saving, restoring, hashing]);
        }
    }
    Ok(table.print()?)
}
