//! Where the cells of the grid are, and the cells of a route and of a search.

use crate::{
    error::{Result, invalid},
    grid::write_cells,
    input::{field, is_set, point},
    map::{RawMap, unpack},
    output::{ToJs, array},
    queries::Scratch,
};
use wasm_bindgen::prelude::*;
use waybake::GridLayout;

#[wasm_bindgen]
impl RawMap {
    #[wasm_bindgen(js_name = prepareGrid)]
    pub fn prepare_grid(&self, options: &JsValue) -> Result<()> {
        let (map, options) = self.options(options)?;
        Ok(map.prepare_grid(&options)?)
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
        Ok(write_cells(&self.things, unpack(route)?.cells(&self.map)))
    }

    #[wasm_bindgen(js_name = searchedCells)]
    pub fn searched_cells(&self) -> JsValue {
        write_cells(&self.things, Scratch::borrow().pathfinder().searched_cells(&self.map))
    }
}

impl RawMap {
    fn layout(&self, options: &JsValue) -> Result<GridLayout> {
        let (map, _) = self.query(options)?;
        Ok(if is_set(options, "byTile")? { map.grid_by_tile()? } else { map.grid()? })
    }
}

fn cell(given: &JsValue) -> Result<[i32; 2]> {
    let whole = |name| {
        let number = field(given, name)?.as_f64();
        let number = number.filter(|&number| f64::from(number as i32) == number);
        number
            .map(|number| number as i32)
            .ok_or_else(|| invalid("cell", "given as { column, row }, with whole numbers"))
    };
    Ok([whole("column")?, whole("row")?])
}
