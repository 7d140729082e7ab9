//! The options that only the grid has, and the cells of a result.

use crate::{
    error::{Result, invalid},
    input::{is_set, optional, points, single},
    output::array,
    things::Things,
};
use wasm_bindgen::prelude::*;
use waybake::{GridCell, GridSteps, Occupied, Pathfinder, RouteOptions};

pub fn write_cells(things: &Things, cells: impl Iterator<Item = GridCell>) -> JsValue {
    array(cells.map(|cell| {
        let [column, row] = cell.cell().map(f64::from);
        object! {
            floor: things.floor(cell.floor()),
            column: column,
            row: row,
            position: cell.position(),
            cost: cell.cost(),
            estimate: cell.estimate(),
            before: cell.before(),
            isExpanded: cell.is_expanded(),
            canStop: cell.can_stop(),
        }
    }))
}

/// The default options, with those that concern the grid read.
pub fn grid_options(options: &JsValue) -> Result<RouteOptions> {
    Ok(optional(options, "grid", steps)?
        .into_iter()
        .fold(RouteOptions::new(), RouteOptions::grid)
        .weight(optional(options, "weight", single)?.unwrap_or(1.0))
        .cell_by_cell(is_set(options, "cellByCell")?)
        .by_tile(is_set(options, "byTile")?)
        .pay_on_entering(is_set(options, "payOnEntering")?))
}

/// The units that a query has to heed.
pub struct Occupants([Vec<[f32; 2]>; 2]);

impl Occupants {
    /// `None` if the options name none.
    pub fn read(options: &JsValue) -> Result<Option<Occupants>> {
        let lists = [optional(options, "blocked", points)?, optional(options, "passOnly", points)?];
        if lists.iter().all(Option::is_none) {
            Ok(None)
        } else if cfg!(feature = "full") {
            Ok(Some(Occupants(lists.map(Option::unwrap_or_default))))
        } else {
            Err(invalid("map", "loaded by \"waybake\" for occupied cells"))
        }
    }

    pub fn given_to(self, pathfinder: &mut Pathfinder) -> Occupied<'_> {
        let Occupants([blocked, pass_only]) = self;
        pathfinder.occupied().blocked(blocked).pass_only(pass_only)
    }
}

fn steps(value: &JsValue, what: &'static str) -> Result<GridSteps> {
    match value.as_f64() {
        Some(4.0) => Ok(GridSteps::Four),
        Some(6.0) => Ok(GridSteps::Six),
        Some(8.0) => Ok(GridSteps::Eight),
        _ => Err(invalid(what, "4 or 8, or 6 on hexagons")),
    }
}
