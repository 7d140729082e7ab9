//! The flags that put routes on the grid.

use crate::nav::NavArguments;
use anyhow::{Context, Result};
use waybake::{Error, GridSteps, NavMap, RouteOptions};

#[derive(clap::Args)]
pub struct GridFlags {
    /// Step from cell to cell of the grid, in 4 or in 8 directions
    #[arg(long, value_name = "4|8", value_parser = grid_steps)]
    grid: Option<GridSteps>,
    /// Search the grid faster, for a route that may cost this many times as much: 1 to 1.5
    #[arg(long, value_name = "FACTOR", requires = "grid", allow_negative_numbers = true, value_parser = weight)]
    weight: Option<f32>,
}

impl GridFlags {
    pub fn is_on(&self) -> bool {
        self.grid.is_some()
    }

    /// Fails if the flags ask for a grid that the map does not have.
    pub fn applied_to(&self, options: RouteOptions, map: &NavMap, nav: &NavArguments) -> Result<RouteOptions> {
        let Some(steps) = self.grid else { return Ok(options) };
        map.grid_cell().ok_or(Error::NoGrid).with_context(|| nav.path.display().to_string())?;
        Ok(options.grid(steps).weight(self.weight.unwrap_or(1.0)))
    }
}

fn grid_steps(text: &str) -> Result<GridSteps, &'static str> {
    match text {
        "4" => Ok(GridSteps::Four),
        "8" => Ok(GridSteps::Eight),
        _ => Err("use 4 or 8"),
    }
}

fn weight(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|weight| (1.0..=1.5).contains(weight)).ok_or("use a number from 1 to 1.5")
}
