//! What is asked besides a plain route, and what links and rules add to one. Each is set against the plain query.

use crate::{
    Options,
    maps::{CELL, Map, Query, generate::seeded},
    table::{self, Table},
    timing,
};
use anyhow::Result;
use waybake::{Error, ExtraCost, GoalField, NavMap, Pathfinder, RouteOptions};
use waybake_baker::{BakeOptions, Level, LevelLink};

const QUERIES: usize = 60;
/// An area is what can be reached for the cost of ten plain cells.
const REACH: f32 = 10.0 * CELL;
const HEAP: usize = 500;
/// A link is a short jump: its ends are at most this many cells apart along each axis.
const JUMP: i32 = 4;
/// The areas of extra cost: how many, their radius, and what they add.
const DANGERS: (usize, f32, f32) = (8, 8.0 * CELL, 10.0);

pub fn goals_and_links<'a>(maps: impl Iterator<Item = &'a Map>, options: &Options) -> Result<()> {
    let columns = ["route, µs", "among 1,600 links", "nearest of 500", "area, µs", "among 400 links"];
    let header = ["map"].into_iter().chain(columns).chain(["a field, ms", "its direction, µs"]);
    let mut table = Table::new("Links, goals and areas", header);
    for map in maps {
        eprintln!("questions on {}", map.name);
        let (queries, plain) = (sample(map), RouteOptions::new());
        let [bare, few, many] = [0, 400, 1600].map(|links| baked(&with_links(map, links)));
        let (bare, mut pathfinder) = (bare?, Pathfinder::new());
        let route = routes(&bare, queries, &plain, options)?;
        let mut area = |nav: &NavMap| {
            mean_of(queries, options, |query| pathfinder.area_within(nav, query.start, REACH, &plain).map(drop))
        };
        let (area_alone, area_with_links) = (area(&bare)?, area(&few?)?);

        let goal = queries[0].goal;
        let (heap, to_goal) = (heap_round(map, goal), queries.iter().map(|&query| Query { goal, ..query }));
        let to_one = routes(&bare, &to_goal.collect::<Vec<_>>(), &plain, options)?;
        let to_nearest = mean_of(queries, options, |query| {
            pathfinder.route_to_nearest(&bare, query.start, heap.iter().copied(), &plain).map(drop)
        })?;
        let (mut field, preparing) = timing::best_of(options.passes, || GoalField::new(&bare, [goal], &plain))?;
        let direction = mean_of(queries, options, |query| field.direction(&bare, query.start).map(drop))?;
        let cells = [
            table::micros(route),
            table::times(routes(&many?, queries, &plain, options)? / route),
            table::times(to_nearest / to_one),
            table::micros(area_alone),
            table::times(area_with_links / area_alone),
            table::millis(preparing),
            table::micros(direction),
        ];
        table.row(&map.name, cells);
    }
    Ok(table.print()?)
}

pub fn rules<'a>(maps: impl Iterator<Item = &'a Map>, options: &Options) -> Result<()> {
    let header = ["map", "route, µs", "with a key", "the first, µs", "opening doors", "extra costs", "moving them, µs"];
    let mut table = Table::new("Rules for some routes, against a route with none", header);
    for map in maps {
        eprintln!("rules on {}", map.name);
        let (queries, plain) = (sample(map), RouteOptions::new());
        let mut nav = baked(&super::changes::with_doors(&map.cells))?;
        let doors: Vec<_> = nav.doors().iter().map(|door| door.id()).collect();
        let route = routes(&nav, queries, &plain, options)?;

        let (count, radius, cost) = DANGERS;
        let dangers = || map.queries.iter().rev().take(count).map(|query| ExtraCost::disc(query.goal, radius, cost));
        let ((), moving) = timing::best_of(options.passes, || nav.set_extra_costs(0, dangers()))?;
        let wary = routes(&nav, queries, &plain.extra_costs(1), options)?;

        let mut locked = nav.clone();
        doors.iter().try_for_each(|&door| locked.lock_door(door, 1))?;
        let (first, first_seconds) =
            timing::time(|| Pathfinder::new().cost(&locked, queries[0].start, queries[0].goal, &plain.keys(1)));
        first?;
        let keyed = routes(&locked, queries, &plain.keys(1), options)?;

        for &door in &doors {
            nav.set_door_open(door, false)?;
            nav.set_opening_cost(door, Some(3.0 * CELL))?;
        }
        let opening = routes(&nav, queries, &plain.opens_doors(true), options)?;
        let [keyed, opening, wary] = [keyed, opening, wary].map(|seconds| table::times(seconds / route));
        let [route, first, moving] = [route, first_seconds, moving].map(table::micros);
        table.row(&map.name, [route, keyed, first, opening, wary, moving]);
    }
    Ok(table.print()?)
}

fn sample(map: &Map) -> &[Query] {
    &map.queries[..map.queries.len().min(QUERIES)]
}

fn baked(level: &Level) -> Result<NavMap> {
    Ok(waybake_baker::bake(level, &BakeOptions::for_radius(0.0))?.into_map())
}

fn routes(nav: &NavMap, queries: &[Query], with: &RouteOptions, options: &Options) -> Result<f64> {
    let mut pathfinder = Pathfinder::new();
    mean_of(queries, options, |query| pathfinder.route_with(nav, query.start, query.goal, with).map(drop))
}

/// The mean of each query's best time. To find that there is no route is an answer too.
fn mean_of(queries: &[Query], options: &Options, mut ask: impl FnMut(&Query) -> Result<(), Error>) -> Result<f64> {
    let seconds = timing::best_for_each(queries, options.passes, |query| match timing::time(|| ask(query)) {
        (Ok(()) | Err(Error::Unreachable), seconds) => Ok(seconds),
        (Err(error), _) => Err(error),
    })?;
    Ok(timing::mean(&seconds))
}

fn centre(cell: [i32; 2]) -> [f32; 2] {
    cell.map(|index| (index as f32 + 0.5) * CELL)
}

/// The map with jumps between open cells, all over it. Each costs its length.
fn with_links(map: &Map, count: usize) -> Level {
    let (cells, mut rng, mut level) = (&map.cells, seeded(), map.cells.level());
    let jumps = std::iter::repeat_with(|| {
        let from = [rng.i32(0..cells.width), rng.i32(0..cells.height)];
        [from, from.map(|index| index + rng.i32(-JUMP..=JUMP))]
    });
    let fitting =
        jumps.filter(|[from, to]| from != to && cells.is_open(from[0], from[1]) && cells.is_open(to[0], to[1]));
    for (number, ends) in fitting.take(count).enumerate() {
        let [from, to] = ends.map(|cell| centre(cell).map(f64::from));
        level.add_link(LevelLink::new(number.to_string(), from, to));
    }
    level
}

/// The centres of the open cells that are nearest to a point.
fn heap_round(map: &Map, middle: [f32; 2]) -> Vec<[f32; 2]> {
    let [x, y] = middle.map(|pixels| (pixels / CELL) as i32);
    let offsets = (-40..=40).flat_map(|down| (-40..=40).map(move |across| [across, down]));
    let mut open: Vec<_> = offsets.filter(|[across, down]| map.cells.is_open(x + across, y + down)).collect();
    open.sort_by_key(|[across, down]| across * across + down * down);
    open.iter().take(HEAP).map(|[across, down]| centre([x + across, y + down])).collect()
}
