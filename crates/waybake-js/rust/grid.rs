//! The grid: where its cells are, the cells of a result, and the options that only it has.

use crate::{
    error::{Result, invalid},
    input::{field, is_set, optional, point, points, single},
    map::{RawMap, unpack},
    output::{ToJs, array},
    queries::Scratch,
};
use wasm_bindgen::prelude::*;
use waybake::{GridCell, GridLayout, GridSteps, Occupied, Pathfinder, RouteOptions};

#[wasm_bindgen]
impl RawMap {
    #[wasm_bindgen(js_name = prepareGrid)]
    pub fn prepare_grid(&self, options: &JsValue) -> Result<()> {
        Ok(self.map.prepare_grid(&self.options(options)?)?)
    }

    #[wasm_bindgen(js_name = cellAt)]
    pub fn cell_at(&self, at: &JsValue, options: &JsValue) -> Result<JsValue> {
        let [column, row] = self.layout(options)?.cell_at(point(at, "point")?)?.map(f64::from);
        Ok(object! { column: column, row: row })
    }

    #[wasm_bindgen(js_name = cellPosition)]
    pub fn cell_position(&self, given: &JsValue, options: &JsValue) -> Result<JsValue> {
        Ok(self.layout(options)?.position(cell(given)?).to_js())
    }

    #[wasm_bindgen(js_name = cellCorners)]
    pub fn cell_corners(&self, given: &JsValue, options: &JsValue) -> Result<JsValue> {
        Ok(array(self.layout(options)?.corners(cell(given)?)))
    }

    #[wasm_bindgen(js_name = gridStep)]
    pub fn grid_step(&self, options: &JsValue) -> Result<f32> {
        Ok(self.layout(options)?.step())
    }

    #[wasm_bindgen(js_name = routeCells)]
    pub fn route_cells(&self, route: &[f64]) -> Result<JsValue> {
        Ok(array(unpack(route)?.cells(&self.map)))
    }

    #[wasm_bindgen(js_name = searchedCells)]
    pub fn searched_cells(&self) -> JsValue {
        array(Scratch::borrow().pathfinder().searched_cells(&self.map))
    }
}

impl RawMap {
    fn layout(&self, options: &JsValue) -> Result<GridLayout> {
        Ok(if is_set(options, "byTile")? { self.map.grid_by_tile()? } else { self.map.grid()? })
    }
}

impl ToJs for GridCell {
    fn to_js(self) -> JsValue {
        let [column, row] = self.cell().map(f64::from);
        object! {
            column: column,
            row: row,
            position: self.position(),
            cost: self.cost(),
            estimate: self.estimate(),
            before: self.before(),
            isExpanded: self.is_expanded(),
            canStop: self.can_stop(),
        }
    }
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
        Ok(lists.iter().any(Option::is_some).then(|| Occupants(lists.map(Option::unwrap_or_default))))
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

fn cell(given: &JsValue) -> Result<[i32; 2]> {
    let whole = |name| {
        let number = given.is_object().then(|| field(given, name).as_f64()).flatten();
        let number = number.filter(|&number| f64::from(number as i32) == number);
        number
            .map(|number| number as i32)
            .ok_or_else(|| invalid("cell", "given as { column, row }, with whole numbers"))
    };
    Ok([whole("column")?, whole("row")?])
}
