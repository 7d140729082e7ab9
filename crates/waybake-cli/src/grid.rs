//! The flags that put routes on the grid.

use crate::{nav::NavArguments, pixels::Place};
use anyhow::{Context, Result};
use waybake::{Error, GridSteps, NavMap, ProfileId, RouteOptions, internal::inspect};

#[derive(clap::Args)]
pub struct GridFlags {
    /// Step from cell to cell of the grid: in 4 or in 8 directions, or in 6 on hexagons
    #[arg(long, value_name = "4|6|8", value_parser = grid_steps)]
    grid: Option<GridSteps>,
    /// Search the grid faster, for a route that may cost this many times as much: 1 to 1.5
    #[arg(long, value_name = "FACTOR", requires = "grid", allow_negative_numbers = true, value_parser = weight)]
    weight: Option<f32>,
    /// On a grid that is finer than the tiles, step from tile to tile
    #[arg(long, requires = "grid")]
    pub by_tile: bool,
    /// Pay the whole cost of a cell on entering it
    #[arg(long, requires = "grid")]
    pay_on_entering: bool,
}

impl GridFlags {
    /// The grid that the flags ask for.
    pub fn cells<'a>(&self, map: &'a NavMap, profile: ProfileId) -> Option<inspect::GridCells<'a>> {
        self.grid.and_then(|_| inspect::grid_cells(map, profile, self.by_tile))
    }

    /// Fails if the flags ask for a grid that the map does not have.
    pub fn applied_to(&self, options: RouteOptions, map: &NavMap, nav: &NavArguments) -> Result<RouteOptions> {
        let Some(steps) = self.grid else { return Ok(options) };
        let options = options.grid(steps).weight(self.weight.unwrap_or(1.0)).by_tile(self.by_tile);
        map.prepare_grid(&options.cell_by_cell(true)).with_context(|| nav.path.display().to_string())?;
        Ok(options.pay_on_entering(self.pay_on_entering))
    }
}

/// The units that a route on the grid has to heed.
#[derive(clap::Args)]
pub struct OccupantFlags {
    /// A point in a cell that the route may not enter; may be repeated
    #[arg(long, value_name = "X,Y", requires = "grid", allow_hyphen_values = true)]
    blocked: Vec<Place>,
    /// A point in a cell that the route may pass but not end on; may be repeated
    #[arg(long, value_name = "X,Y", requires = "grid", allow_hyphen_values = true)]
    pass_only: Vec<Place>,
}

impl OccupantFlags {
    /// In the game's coordinates: those that block, and those that may be passed.
    pub fn positions(&self, map: &NavMap) -> Result<[Vec<[f32; 2]>; 2], Error> {
        let in_game = |places: &[Place]| -> Result<Vec<[f32; 2]>, Error> {
            places.iter().map(|place| Ok(map.coordinates().to_game(place.on(map)?))).collect()
        };
        Ok([in_game(&self.blocked)?, in_game(&self.pass_only)?])
    }
}

fn grid_steps(text: &str) -> Result<GridSteps, &'static str> {
    match text {
        "4" => Ok(GridSteps::Four),
        "6" => Ok(GridSteps::Six),
        "8" => Ok(GridSteps::Eight),
        _ => Err("use 4 or 8, or 6 on hexagons"),
    }
}

fn weight(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|weight| (1.0..=1.5).contains(weight)).ok_or("use a number from 1 to 1.5")
}
