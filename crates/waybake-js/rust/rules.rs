//! Locks, doors that movers open, and extra costs.

use crate::{
    error::{Result, invalid},
    input::{expect_keys, field, is_set, items, optional, point, points, single},
    map::RawMap,
};
use wasm_bindgen::prelude::*;
use waybake::{ExtraCost, RouteOptions};

#[wasm_bindgen]
impl RawMap {
    #[wasm_bindgen(js_name = lockDoor)]
    pub fn lock_door(&mut self, door: &JsValue, keys: &JsValue) -> Result<()> {
        Ok(self.map.lock_door(self.things.door_id(&self.map, door)?, mask(keys, "keys")?)?)
    }

    #[wasm_bindgen(js_name = doorLock)]
    pub fn door_lock(&self, door: &JsValue) -> Result<u32> {
        Ok(self.map.door_lock(self.things.door_id(&self.map, door)?))
    }

    #[wasm_bindgen(js_name = lockLink)]
    pub fn lock_link(&mut self, link: &JsValue, keys: &JsValue) -> Result<()> {
        Ok(self.map.lock_link(self.things.link_id(&self.map, link)?, mask(keys, "keys")?)?)
    }

    #[wasm_bindgen(js_name = linkLock)]
    pub fn link_lock(&self, link: &JsValue) -> Result<u32> {
        Ok(self.map.link_lock(self.things.link_id(&self.map, link)?))
    }

    #[wasm_bindgen(js_name = setOpeningCost)]
    pub fn set_opening_cost(&mut self, door: &JsValue, cost: &JsValue) -> Result<()> {
        let cost = (!cost.is_null_or_undefined()).then(|| single(cost, "opening cost")).transpose()?;
        Ok(self.map.set_opening_cost(self.things.door_id(&self.map, door)?, cost)?)
    }

    #[wasm_bindgen(js_name = openingCost)]
    pub fn opening_cost(&self, door: &JsValue) -> Result<Option<f32>> {
        Ok(self.map.opening_cost(self.things.door_id(&self.map, door)?))
    }

    #[wasm_bindgen(js_name = setExtraCosts)]
    pub fn set_extra_costs(&mut self, layer: &JsValue, areas: &JsValue, options: &JsValue) -> Result<()> {
        let layer = layer.as_f64().filter(|&layer| f64::from(layer as u8) == layer);
        let layer = layer.ok_or_else(|| invalid("layer of extra costs", "from 0 to 31"))? as u8;
        let areas = items(areas, "areas")?.map(|area| extra_cost(&area?)).collect::<Result<Vec<_>>>()?;
        let floor = self.query(options)?.0.present_floor();
        Ok(self.map.on_floor_mut(floor)?.set_extra_costs(layer, areas)?)
    }
}

pub fn with_access(options: RouteOptions, given: &JsValue) -> Result<RouteOptions> {
    Ok(options
        .keys(optional(given, "keys", mask)?.unwrap_or(0))
        .opens_doors(is_set(given, "opensDoors")?)
        .extra_costs(optional(given, "extraCosts", mask)?.unwrap_or(0)))
}

fn extra_cost(given: &JsValue) -> Result<ExtraCost> {
    expect_keys(given, "centre radius polygon cost")?;
    let cost = single(&field(given, "cost")?, "extra cost")?;
    Ok(match optional(given, "polygon", points)? {
        Some(polygon) => ExtraCost::polygon(polygon, cost),
        None => ExtraCost::disc(
            point(&field(given, "centre")?, "centre")?,
            single(&field(given, "radius")?, "radius")?,
            cost,
        ),
    })
}

/// It may be negative, since that is what `~bits` and `1 << 31` give.
fn mask(value: &JsValue, what: &'static str) -> Result<u32> {
    let whole = value.as_f64().filter(|number| number.fract() == 0.0 && number.abs() <= f64::from(u32::MAX));
    whole.map(|number| number as i64 as u32).ok_or_else(|| invalid(what, "a mask of 32 bits"))
}
