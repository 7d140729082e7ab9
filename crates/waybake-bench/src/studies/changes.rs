//! Closing a door and placing an obstacle, against baking the whole map again.

use crate::{
    Options,
    maps::{CELL, Cells, Map, Query},
    table::{self, Table},
    timing,
};
use anyhow::Result;
use waybake::{DoorId, NavMap};
use waybake_baker::{BakeOptions, Level, Obstacles, Shape};

const CHANGES: usize = 40;
/// The widest passage that a door spans, in cells.
const WIDEST_DOOR: i32 = 8;

pub fn run<'a>(maps: impl Iterator<Item = &'a Map>, options: &Options) -> Result<()> {
    let radius = options.radius.unwrap_or(0.0);
    let header = ["map", "bake, ms", "door, µs", "worst", "of a bake", "obstacle, µs", "worst", "of a bake"];
    let mut table = Table::new(format!("Changes at run time, at a radius of {radius} px"), header);
    for map in maps {
        eprintln!("changes on {}", map.name);
        let level = with_doors(&map.cells);
        let bake = || waybake_baker::bake(&level, &BakeOptions::for_radius(radius));
        let (baked, bake_seconds) = timing::best_of(options.passes, bake)?;
        let mut nav = baked.into_map();

        let doors: Vec<DoorId> = nav.doors().iter().map(|door| door.id()).collect();
        let sites = &map.queries[..map.queries.len().min(CHANGES)];
        let door_seconds = timing::best_for_each(&doors, options.passes, |&door| close(&mut nav, door))?;
        let obstacle_seconds = timing::best_for_each(sites, options.passes, |site| place(&mut nav, site))?;
        let figures = [door_seconds, obstacle_seconds].map(|seconds| {
            let mean = timing::mean(&seconds);
            [table::micros(mean), table::micros(timing::worst(&seconds)), table::fraction(mean / bake_seconds)]
        });
        table.row(&map.name, [table::millis(bake_seconds)].into_iter().chain(figures.concat()));
    }
    Ok(table.print()?)
}

/// Times closing a door, and opens it again.
fn close(nav: &mut NavMap, door: DoorId) -> Result<f64> {
    let (closed, seconds) = timing::time(|| nav.set_door_open(door, false));
    closed?;
    nav.set_door_open(door, true)?;
    Ok(seconds)
}

/// Times placing an obstacle of one cell on a query's start, and removes it again.
fn place(nav: &mut NavMap, Query { start: [x, y], .. }: &Query) -> Result<f64> {
    let corners = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]];
    let outline = corners.map(|[across, down]| [x + across * CELL, y + down * CELL]);
    let (obstacle, seconds) = timing::time(|| nav.place_obstacle(outline));
    nav.remove_obstacle(obstacle?)?;
    Ok(seconds)
}

pub fn with_doors(cells: &Cells) -> Level {
    let mut level = cells.level();
    for (number, door) in doors(cells).into_iter().enumerate() {
        level.add_door(number.to_string(), door, true);
    }
    level
}

/// Rectangles from wall to wall across narrow passages, chosen at random.
fn doors(cells: &Cells) -> Vec<Shape> {
    let mut doors = Vec::new();
    for (x, y) in (0..cells.height).flat_map(|y| (0..cells.width).map(move |x| (x, y))) {
        for [across, down] in [[1, 0], [0, 1]].into_iter().filter(|[across, down]| !cells.is_open(x - across, y - down))
        {
            let is_open = |step: i32, aside: i32| {
                cells.is_open(x + step * across + aside * down, y + step * down + aside * across)
            };
            let span = (0..=WIDEST_DOOR).find(|&step| !is_open(step, 0)).unwrap_or(0);
            if [-1, 1].iter().all(|&aside| (0..span).any(|step| is_open(step, aside))) {
                doors.push(
                    [x, y, (span * across).max(1), (span * down).max(1)]
                        .map(|cells| f64::from(cells) * f64::from(CELL)),
                );
            }
        }
    }
    let chosen = crate::maps::generate::seeded().choose_multiple(doors, CHANGES);
    chosen.into_iter().map(|[x, y, width, height]| Shape::rectangle(x, y, width, height)).collect()
}
