//! From a table of movers to a crowd, and a map with a profile for each of their radii.

use crate::{
    nav::NavArguments,
    output::Output,
    pixels::{self, Xy},
    table::{self, Row},
};
use anyhow::{Context, Result, anyhow, bail, ensure};
use std::path::{Path, PathBuf};
use waybake::{
    Crowd, Error, FloorId, MoverSettings, NavMap, Order,
    internal::{presets, profiles},
};

/// Movers of more sizes than this share profiles, each taking the next larger.
const MOST_PROFILES: usize = 12;

#[derive(clap::Args)]
#[command(next_help_heading = "Movers")]
pub struct Handling {
    /// How every mover handles: hero, minion, boss, vehicle or a preset of the map's own [default: a plain walker]
    #[arg(long, value_name = "NAME")]
    preset: Option<String>,
    /// The gap that movers try to keep [default: a quarter of the radius]
    #[arg(long, value_name = "PX", allow_negative_numbers = true, value_parser = pixels::not_negative)]
    separation: Option<f64>,
    /// Let a mover that is stuck for this long walk through others
    #[arg(long, value_name = "S", allow_negative_numbers = true, value_parser = pixels::not_negative)]
    push_through_after: Option<f64>,
    /// The profile that every mover plans with [default: the preset's, or the narrowest that it fits]
    #[arg(long, value_name = "NAME")]
    profile: Option<String>,
}

impl Handling {
    fn settings(&self, map: &NavMap, start: [f32; 2], radius: f64, speed: f64) -> Result<MoverSettings> {
        let in_game = |pixels: f64| (pixels * map.coordinates().scale()) as f32;
        let settings = self.of_preset(map, in_game(radius), in_game(speed))?;
        let profile = match &self.profile {
            Some(name) => Some(map.profile(name)?),
            None => settings.profile().or_else(|| profiles::narrowest_profile(map, settings.radius(), start)),
        };
        let Some(profile) = profile else {
            bail!(
                "the blob has no profile for a radius of {radius}\n  help: give the map instead, or bake it with that radius"
            );
        };
        Ok(settings
            .with_profile(Some(profile))
            .with_separation(self.separation.map_or(settings.separation(), in_game))
            .with_push_through_after(
                self.push_through_after.map(|seconds| seconds as f32).or(settings.push_through_after()),
            ))
    }

    /// The name of a built-in preset matches in any letter case.
    fn of_preset(&self, map: &NavMap, radius: f32, speed: f32) -> Result<MoverSettings, Error> {
        let Some(name) = &self.preset else { return Ok(MoverSettings::new(radius, speed)) };
        let named = |name: &str| presets::settings(map, name, Some(radius), Some(speed));
        named(name).or_else(|error| named(&name.to_lowercase()).map_err(|_| error))
    }
}

pub struct Table {
    path: PathBuf,
    rows: Vec<Row<6>>,
}

impl Table {
    pub fn read(path: &Path, output: &mut Output) -> Result<Table> {
        let rows = table::read(path, ["x", "y", "goal_x", "goal_y", "radius", "speed"], output)?;
        for &Row { line, values: [.., radius, speed] } in &rows {
            ensure!(radius >= 0.0, "{}: line {line}: radius is {radius}, and must be 0 or more", path.display());
            ensure!(speed > 0.0, "{}: line {line}: speed is {speed}, and must be above 0", path.display());
        }
        Ok(Table { path: path.into(), rows })
    }

    /// Loads the blob, or bakes the map with a profile for each radius after those of its config.
    pub fn load_map(&self, nav: &NavArguments, output: &mut Output) -> Result<NavMap> {
        let Some(source) = nav.source() else { return nav.load(output) };
        let mut radii: Vec<f64> = self.rows.iter().map(|row| row.values[4]).collect();
        radii.sort_by(|a, b| b.total_cmp(a));
        radii.dedup();
        let read = source.read()?;
        let baked_for = radii.iter().step_by(radii.len().div_ceil(MOST_PROFILES).max(1));
        let options = baked_for
            .fold(read.options().clone(), |options, &radius| options.radius_of(&format!("radius {radius}"), radius));
        let baked = read.bake_with(&options)?;
        baked.warnings().iter().for_each(|warning| output.warn(warning));
        nav.on_its_floor(baked.map())
    }

    /// The movers are in the order of the rows.
    pub fn crowd(&self, map: &NavMap, handling: &Handling, goal_floor: FloorId) -> Result<Crowd> {
        handling.of_preset(map, 0.0, 1.0).context("--preset")?;
        let mut crowd = Crowd::new(map);
        for row in &self.rows {
            add(&mut crowd, map, handling, goal_floor, row.values)
                .with_context(|| format!("{}: line {}", self.path.display(), row.line))?;
        }
        Ok(crowd)
    }
}

fn add(
    crowd: &mut Crowd,
    map: &NavMap,
    handling: &Handling,
    goal_floor: FloorId,
    [x, y, goal_x, goal_y, radius, speed]: [f64; 6],
) -> Result<()> {
    let [start, goal] = [[x, y], [goal_x, goal_y]].map(|pixel| map.coordinates().to_game(pixel));
    let mover = crowd.add(map, start, handling.settings(map, start, radius, speed)?).map_err(|error| match error {
        Error::InWall { nearest: Some(nearest), .. } => {
            let nearest = Xy(pixels::point(map, nearest));
            anyhow!("the mover at {} is in a wall\n  help: the nearest position where it fits is {nearest}", Xy([x, y]))
        }
        other => other.into(),
    })?;
    if start != goal {
        crowd.set_facing(mover, [goal[0] - start[0], goal[1] - start[1]])?;
    }
    Ok(crowd.order(mover, Order::go_to(goal).on_floor(goal_floor))?)
}
