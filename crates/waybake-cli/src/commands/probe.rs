//! `waybake probe`: what is at a point.

use crate::{
    changes::Changes,
    nav::{NavArguments, ProfileFlag},
    output::Output,
    pixels::{self, Place, Xy},
    table,
};
use anyhow::{Context, Result};
use serde::Serialize;
use std::{fmt, path::PathBuf, process::ExitCode};
use waybake::{Error, NavMap, ProfileId};

#[derive(clap::Args)]
pub struct Arguments {
    /// The point: X,Y or the name of a marker
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, required_unless_present = "points")]
    at: Option<Place>,
    /// A table with the columns x and y; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "at")]
    points: Option<PathBuf>,
    #[command(flatten)]
    profile: ProfileFlag,
    #[command(flatten)]
    nav: NavArguments,
    #[command(flatten)]
    changes: Changes,
}

pub fn run(arguments: Arguments, output: &mut Output) -> Result<ExitCode> {
    let mut map = arguments.nav.load(output)?;
    arguments.changes.apply(&mut map)?;
    let profile = arguments.profile.of(&map)?;

    if let Some(file) = &arguments.points {
        for table::Row { line, values } in table::read(file, ["x", "y"], output)? {
            let probe =
                Probe::new(&map, profile, values).with_context(|| format!("{}: line {line}", file.display()))?;
            output.report(&probe, &probe);
        }
    } else if let Some(place) = &arguments.at {
        let map = arguments.nav.on_floor_of(&map, Some(place))?;
        let probe = Probe::new(&map, profile, place.on(&map)?)?;
        output.report(&probe, &probe);
    }
    Ok(ExitCode::SUCCESS)
}

#[derive(Serialize)]
struct Probe<'a> {
    point: [f64; 2],
    walkable: bool,
    terrain: Option<&'a str>,
    /// `None` on blocked terrain.
    cost: Option<f32>,
    speed: f32,
    zones: Vec<&'a str>,
    /// The nearest walkable point, where this one is not.
    nearest: Option<[f64; 2]>,
    /// Its column and row, if the map has a grid.
    #[serde(skip_serializing_if = "Option::is_none")]
    cell: Option<[i32; 2]>,
}

impl<'a> Probe<'a> {
    fn new(map: &'a NavMap, profile: ProfileId, point: [f64; 2]) -> Result<Probe<'a>, Error> {
        let position = map.coordinates().to_game(point);
        let walkable = map.is_walkable(profile, position)?;
        let ground = map.ground_at(profile, position)?;
        let zones = map.zones().iter().filter(|zone| ground.zones().contains(&zone.id()));
        let nearest = if walkable { None } else { map.nearest_walkable(profile, position).ok() };
        Ok(Probe {
            point,
            walkable,
            terrain: ground.terrain(),
            cost: Some(ground.cost()).filter(|cost| cost.is_finite()),
            speed: ground.speed(),
            zones: zones.map(|zone| zone.name()).collect(),
            nearest: nearest.map(|nearest| pixels::point(map, nearest)),
            cell: map.grid().and_then(|grid| grid.cell_at(position)).ok(),
        })
    }
}

impl fmt::Display for Probe<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", Xy(self.point), if self.walkable { "walkable" } else { "not walkable" })?;
        if let Some(terrain) = self.terrain {
            write!(f, ", terrain {terrain:?}")?;
        }
        if let Some(cost) = self.cost.filter(|_| self.walkable) {
            write!(f, ", cost {cost}")?;
        }
        if self.speed != 1.0 {
            write!(f, ", speed {}", self.speed)?;
        }
        self.cell.map_or(Ok(()), |[column, row]| write!(f, ", cell {column},{row}"))?;
        self.zones.iter().try_for_each(|zone| write!(f, ", zone {zone:?}"))?;
        self.nearest.map_or(Ok(()), |nearest| write!(f, "; the nearest walkable point is {}", Xy(nearest)))
    }
}
