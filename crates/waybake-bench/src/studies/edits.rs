//! A colony's life: thousands of edits of one tile each, to see that the last cost what the first did.

use crate::{
    Options,
    maps::{CELL, Map, generate::seeded},
    table::{self, Table},
    timing,
};
use anyhow::Result;
use waybake::{NavMap, ObstacleId, ProfileId, internal::inspect::heap_bytes};
use waybake_baker::{BakeOptions, Edits, Obstacles, Paint};

const EDITS: usize = 5000;
/// The figures are medians over this many edits, at the start and at the end.
const SAMPLE: usize = 600;
/// Once this many walls stand, the oldest comes down for each that goes up.
const MOST_WALLS: usize = 1000;
/// The colony keeps to a square of this many tiles in the middle of the map.
const SIDE: i32 = 96;

type Tile = [[f32; 2]; 4];

#[derive(Clone, Copy, PartialEq)]
enum Job {
    Dig,
    Build,
    Paint,
}

pub fn run(maps: &[Map], options: &Options) -> Result<()> {
    let radius = options.radius.unwrap_or(6.0);
    let header = [
        "map",
        "after",
        "dig, µs",
        "build, µs",
        "paint, µs",
        "95% within",
        "ask, µs",
        "memory, MB",
        "save, kB",
        "restore, ms",
    ];
    let mut table = Table::new(format!("Edits of one tile, at a radius of {radius} px"), header);
    for map in maps.iter().filter(|map| map.name.contains("colony")) {
        eprintln!("edits on {}", map.name);
        let baked = waybake_baker::bake(&map.cells.level(), &BakeOptions::for_radius(radius))?.into_map();
        let jobs = jobs(map);
        let (mut best, mut snapshots) = (vec![f64::INFINITY; jobs.len()], Vec::new());
        for _ in 0..options.passes {
            let (mut nav, mut walls) = (baked.clone(), Vec::new());
            snapshots.clear();
            for (index, (&(job, tile), best)) in jobs.iter().zip(&mut best).enumerate() {
                *best = best.min(work(&mut nav, job, tile, &mut walls)?);
                snapshots.extend([SAMPLE, jobs.len()].contains(&(index + 1)).then(|| (index + 1, nav.clone())));
            }
        }
        for (done, nav) in &snapshots {
            let sample = || jobs.iter().zip(&best).take(*done).skip(done - SAMPLE);
            let of = |kind: Job| quantile(sample().filter(|((job, _), _)| *job == kind).map(|(_, &best)| best), 0.5);
            let slow = quantile(sample().map(|(_, &best)| best), 0.95);
            let asking = quantile(
                sample().map(|(&(_, tile), _)| ask(nav, tile, options.passes)).collect::<Result<Vec<_>>>()?,
                0.5,
            );
            let save = nav.save();
            let (_, restoring) = timing::best_of(options.passes, || baked.clone().restore(&save))?;
            let times = [of(Job::Dig), of(Job::Build), of(Job::Paint), slow, asking].map(table::micros);
            let sizes = [format!("{:.1}", heap_bytes(nav) as f64 / 1e6), (save.len() / 1000).to_string()];
            table.row(
                &map.name,
                [done.to_string()].into_iter().chain(times).chain(sizes).chain([table::millis(restoring)]),
            );
        }
    }
    Ok(table.print()?)
}

/// Digging rock beside open ground, building on open ground and painting it, in turn.
fn jobs(map: &Map) -> Vec<(Job, Tile)> {
    let (cells, mut rng, mut dug) = (&map.cells, seeded(), Vec::new());
    let mut jobs = Vec::new();
    for job in [Job::Dig, Job::Build, Job::Paint].into_iter().cycle().take(EDITS) {
        // A colony that has mined out its square goes further afield.
        let fitting = (0..100_000).find_map(|tries| {
            let side = SIDE + tries / 100;
            let [x, y] =
                [cells.width, cells.height].map(|size| (size / 2 + rng.i32(-side / 2..side / 2)).clamp(0, size - 1));
            let is_open = |x: i32, y: i32| cells.is_open(x, y) || dug.contains(&[x, y]);
            let is_face =
                || [[1, 0], [0, 1], [-1, 0], [0, -1]].iter().any(|[across, down]| is_open(x + across, y + down));
            (if job == Job::Dig { !is_open(x, y) && is_face() } else { is_open(x, y) }).then_some([x, y])
        });
        let Some([x, y]) = fitting else { continue };
        dug.extend((job == Job::Dig).then_some([x, y]));
        jobs.push((
            job,
            [[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1]].map(|corner| corner.map(|at| at as f32 * CELL)),
        ));
    }
    jobs
}

/// Returns the seconds that the job itself takes.
fn work(nav: &mut NavMap, job: Job, tile: Tile, walls: &mut Vec<ObstacleId>) -> Result<f64> {
    let (done, seconds) = timing::time(|| match job {
        Job::Dig => nav.dig(tile),
        Job::Build => nav.place_obstacle(tile).map(|wall| walls.push(wall)),
        Job::Paint => nav.paint(tile, &Paint::costing(0.8)),
    });
    done?;
    if walls.len() > MOST_WALLS {
        nav.remove_obstacle(walls.remove(0))?;
    }
    Ok(seconds)
}

/// The seconds that it takes to ask whether a wall on a tile would cut off any of ten colonists.
fn ask(nav: &NavMap, tile: Tile, passes: u32) -> Result<f64> {
    let profile = ProfileId::default();
    let starts =
        (0..10).map(|index| nav.nearest_walkable(profile, [tile[0][0] + 3.0 * CELL * index as f32, tile[0][1]]));
    let (starts, goal) = (starts.collect::<Result<Vec<_>, _>>()?, nav.nearest_walkable(profile, [0.0, 0.0])?);
    Ok(timing::best_of(passes, || nav.would_cut_off(tile, profile, starts.iter().copied(), goal))?.1)
}

fn quantile(values: impl IntoIterator<Item = f64>, share: f64) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values.get((share * values.len() as f64) as usize).copied().unwrap_or(f64::NAN)
}
