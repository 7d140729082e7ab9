//! The libraries that step from cell to cell in eight directions. Each peer comes in all the settings that are worth trying.

use super::Router;
use crate::maps::{CELL, Cells, PLAIN};
use anyhow::Result;
use grid_pathfinding::PathingGrid;
use grid_util::{ValueGrid, point::Point};
use waybake::{GridSteps, NavMap, Pathfinder, RouteOptions};
use waybake_baker::{BakeOptions, GridOptions};

/// A router, and how it is set up.
pub type Setting = (String, Box<dyn Router>);

fn cell_at(point: [f32; 2]) -> [i32; 2] {
    point.map(|pixels| (pixels / CELL) as i32)
}

/// What some steps cost by waybake's rule, in pixels. The peers count in units of their own.
fn price(cells: &Cells, path: &[[i32; 2]]) -> f64 {
    let step = |ends: &[[i32; 2]]| {
        let rate = ends.iter().map(|&[x, y]| f64::from(cells.price(x, y))).sum::<f64>() / f64::from(2 * PLAIN);
        rate * f64::from(CELL) * f64::from(ends[1][0] - ends[0][0]).hypot((ends[1][1] - ends[0][1]).into())
    };
    path.windows(2).map(step).sum()
}

pub struct WaybakeGrid {
    map: NavMap,
    options: RouteOptions,
    pathfinder: Pathfinder,
    cost: f32,
}

impl WaybakeGrid {
    pub fn new(cells: &Cells) -> Result<WaybakeGrid> {
        let map = waybake_baker::bake(&cells.level(), &BakeOptions::new().grid(GridOptions::new()))?.into_map();
        Ok(WaybakeGrid {
            map,
            options: RouteOptions::new().grid(GridSteps::Eight),
            pathfinder: Pathfinder::new(),
            cost: 0.0,
        })
    }

    /// Unpacks the grid and fills its tables.
    pub fn prepare(&self) -> Result<()> {
        Ok(self.map.prepare_grid(&self.options)?)
    }
}

impl Router for WaybakeGrid {
    fn route(&mut self, start: [f32; 2], goal: [f32; 2]) -> bool {
        self.pathfinder.route_with(&self.map, start, goal, &self.options).map(|route| self.cost = route.cost()).is_ok()
    }

    fn last_cost(&self) -> f64 {
        self.cost.into()
    }
}

struct GridPathfinding {
    grid: PathingGrid,
    cells: Cells,
    path: Vec<Point>,
}

/// Jump point search that cuts corners. It knows no costs, so a map with terrain gets none.
pub fn grid_pathfinding(cells: &Cells) -> Vec<Setting> {
    let setting = |(has_improved_pruning, name): (bool, &str)| -> Setting {
        let mut grid = PathingGrid::new(cells.width as usize, cells.height as usize, false);
        grid.improved_pruning = has_improved_pruning;
        for (x, y) in (0..cells.height).flat_map(|y| (0..cells.width).map(move |x| (x, y))) {
            grid.set(x, y, !cells.is_open(x, y));
        }
        grid.initialize();
        grid.generate_components();
        (name.into(), Box::new(GridPathfinding { grid, cells: cells.clone(), path: Vec::new() }))
    };
    [(true, "improved pruning"), (false, "plain pruning")]
        .into_iter()
        .filter(|_| !cells.has_terrain())
        .map(setting)
        .collect()
}

impl Router for GridPathfinding {
    fn route(&mut self, start: [f32; 2], goal: [f32; 2]) -> bool {
        let [start, goal] = [start, goal].map(cell_at).map(|[x, y]| Point::new(x, y));
        self.grid.get_path_single_goal(start, goal, false).map(|path| self.path = path).is_some()
    }

    fn last_cost(&self) -> f64 {
        price(&self.cells, &self.path.iter().map(|point| [point.x, point.y]).collect::<Vec<_>>())
    }
}

#[cfg(not(feature = "northstar"))]
pub fn northstar(_: &Cells) -> Vec<Setting> {
    Vec::new()
}

/// HPA* that cuts no corners, with each size of chunk, and with and without refining the route.
#[cfg(feature = "northstar")]
pub fn northstar(cells: &Cells) -> Vec<Setting> {
    use bevy_northstar::prelude::*;
    use std::rc::Rc;

    struct Northstar {
        grid: Rc<OrdinalGrid>,
        mode: PathfindMode,
        cells: Cells,
        found: Option<([i32; 2], Path)>,
    }

    impl Router for Northstar {
        fn route(&mut self, start: [f32; 2], goal: [f32; 2]) -> bool {
            let [from, to] = [start, goal].map(cell_at).map(|[x, y]| [x as u32, y as u32, 0].into());
            let path = self.grid.pathfind(&mut PathfindArgs::new(from, to).mode(self.mode));
            self.found = path.map(|path| (cell_at(start), path));
            self.found.is_some()
        }

        fn last_cost(&self) -> f64 {
            let Some((start, path)) = &self.found else { return f64::INFINITY };
            let steps = path.path().iter().map(|cell| [cell.x as i32, cell.y as i32]);
            price(&self.cells, &[*start].into_iter().chain(steps).collect::<Vec<_>>())
        }
    }

    let mut settings = Vec::<Setting>::new();
    for chunk in [16, 32, 64] {
        let [width, height] = [cells.width, cells.height].map(|side| (side as u32).next_multiple_of(chunk));
        let builder = GridSettingsBuilder::new_2d(width, height).chunk_size(chunk).default_impassable();
        let mut grid = OrdinalGrid::new(&builder.add_neighbor_filter(filter::NoCornerCutting).build());
        for (x, y) in (0..cells.height).flat_map(|y| (0..cells.width).map(move |x| (x, y))) {
            if cells.is_open(x, y) {
                grid.set_nav([x as u32, y as u32, 0].into(), Nav::Passable(cells.price(x, y).into()));
            }
        }
        grid.build();
        let grid = Rc::new(grid);
        for (mode, name) in [(PathfindMode::Coarse, "coarse"), (PathfindMode::Refined, "refined")] {
            let router = Northstar { grid: grid.clone(), mode, cells: cells.clone(), found: None };
            settings.push((format!("{name}, chunks of {chunk}"), Box::new(router)));
        }
    }
    settings
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{maps::generate::KINDS, peers::Peer};

    /// A peer that is wired up wrongly could be fast for the wrong reason.
    #[test]
    fn waybake_costs_what_a_star_does_and_the_other_peers_are_near_that() {
        for map in KINDS.iter().map(|kind| kind.map(64)) {
            let total = |router: &mut dyn Router| -> f64 {
                let cost = |query: &crate::maps::Query| {
                    assert!(router.route(query.start, query.goal), "{query:?} on {}", map.name);
                    router.last_cost()
                };
                map.queries.iter().map(cost).sum()
            };
            let least = total(&mut *Peer::Grid.contender(&map.cells, 1).unwrap().router);
            assert!((total(&mut WaybakeGrid::new(&map.cells).unwrap()) / least - 1.0).abs() < 1e-5, "{}", map.name);
            for (name, mut router) in grid_pathfinding(&map.cells).into_iter().chain(northstar(&map.cells)) {
                assert!((0.8..2.0).contains(&(total(&mut *router) / least)), "{name} on {}", map.name);
            }
        }
    }
}
