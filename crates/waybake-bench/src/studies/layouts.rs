//! Routes across a hundred maps: side by side as a world, and as floors that stairs join.

use crate::{
    Options,
    maps::{CELL, Cells, generate},
    table::{self, Table},
    timing,
};
use anyhow::Result;
use waybake::{NavMap, Pathfinder, RouteOptions};
use waybake_baker::{BakeOptions, Level, LevelLink, bake};

/// Maps along each side of the world, and cells along each side of a map.
const MAPS: i32 = 10;
const SIDE: i32 = 48;
const RADIUS: f64 = 6.0;

/// A point, and the index of its floor.
type End = ([f32; 2], usize);

pub fn run(options: &Options) -> Result<()> {
    let header = ["layout", "links", "mean, µs", "slowest, µs", "beside the world", "links taken", "bake, ms"];
    let mut table = Table::new(format!("Routes across 100 maps of {SIDE} by {SIDE} cells of rooms"), header);
    let rooms = generate::KINDS.iter().find(|kind| kind.name == "rooms").expect("there is such a kind");
    let (whole, part) = (rooms.map(MAPS * SIDE), rooms.map(SIDE));
    let across_world = whole.queries.iter().map(|query| [(query.start, 0), (query.goal, 0)]).collect();
    let (mut random, count) = (generate::seeded(), (MAPS * MAPS) as usize);
    let ends = part.queries.iter().map(|query| [query.start, query.goal].map(|at| (at, random.usize(..count))));
    let across_floors: Vec<_> = ends.collect();
    let spots: Vec<_> = part.queries.iter().map(|query| query.start.map(f64::from)).collect();

    // The first floor of a village has the door of every house. A tower has stairs from each floor to the next.
    let layouts = [
        ("a world", whole.cells.level(), across_world),
        ("a village", with_floors(&part.cells, &spots, |_| 0), across_floors.clone()),
        ("a tower", with_floors(&part.cells, &spots, |floor| floor - 1), across_floors),
    ];
    let mut in_world = None;
    for (name, level, queries) in layouts {
        eprintln!("layouts: {name}");
        let (baked, bake_seconds) = timing::time(|| bake(&level, &BakeOptions::for_radius(RADIUS)));
        let map = baked?.into_map();
        let (seconds, links): (Vec<_>, Vec<_>) = time_routes(&map, &queries, options.passes)?.into_iter().unzip();
        let mean = timing::mean(&seconds);
        let cells = [
            map.links().len().to_string(),
            table::micros(mean),
            table::micros(timing::worst(&seconds)),
            table::times(mean / *in_world.get_or_insert(mean)),
            format!("{:.1}", timing::mean(&links)),
            table::millis(bake_seconds),
        ];
        table.row(name, cells);
    }
    Ok(table.print()?)
}

/// Each floor after the first has stairs to the one that `below` gives.
fn with_floors(cells: &Cells, spots: &[[f64; 2]], below: fn(usize) -> usize) -> Level {
    let mut whole = cells.level();
    whole.set_floor_name("0");
    for (floor, &spot) in spots[..(MAPS * MAPS) as usize].iter().enumerate().skip(1) {
        let stairs = LevelLink::new("stairs", spot, spot).to_floor(below(floor).to_string());
        let mut level = cells.level();
        level.add_link(stairs.cost(CELL.into()));
        whole.add_floor(floor.to_string(), level);
    }
    whole
}

/// For each query, its best time and how many links its route takes.
fn time_routes(map: &NavMap, queries: &[[End; 2]], passes: u32) -> Result<Vec<(f64, f64)>> {
    let floors = map.floors().iter().map(|floor| map.on_floor(floor.id())).collect::<Result<Vec<_>, _>>()?;
    let (mut pathfinder, mut results) = (Pathfinder::new(), vec![(f64::INFINITY, 0.0); queries.len()]);
    for _ in 0..passes {
        for (&[(start, from), (goal, to)], result) in queries.iter().zip(&mut results) {
            let options = RouteOptions::new().goal_floor(floors[to].present_floor());
            let (links, seconds) = timing::time(|| {
                pathfinder.route_with(&floors[from], start, goal, &options).map(|route| route.links().len())
            });
            *result = (result.0.min(seconds), links? as f64);
        }
    }
    Ok(results)
}
