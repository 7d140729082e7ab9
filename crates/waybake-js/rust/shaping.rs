//! Shaping and sampling routes, which come and go packed into numbers.

use crate::{
    error::Result,
    input::single,
    map::{RawMap, unpack},
    output::{ToJs, array},
};
use wasm_bindgen::prelude::*;
use waybake::internal::bindings::pack_route;

#[wasm_bindgen]
impl RawMap {
    #[wasm_bindgen(js_name = pointAt)]
    pub fn point_at(&self, route: &[f64], distance: &JsValue) -> Result<JsValue> {
        Ok(unpack(route)?.point_at(single(distance, "distance")?).to_js())
    }

    #[wasm_bindgen(js_name = floorAt)]
    pub fn floor_at(&self, route: &[f64], distance: &JsValue) -> Result<JsValue> {
        Ok(self.things.floor(unpack(route)?.floor_at(single(distance, "distance")?)))
    }

    pub fn samples(&self, route: &[f64], spacing: &JsValue) -> Result<JsValue> {
        Ok(array(unpack(route)?.samples(single(spacing, "spacing")?)?))
    }

    #[wasm_bindgen(js_name = withMargin)]
    pub fn with_margin(&self, route: &[f64], clearance: &JsValue) -> Result<Vec<f64>> {
        Ok(pack_route(&unpack(route)?.with_margin(&self.map, single(clearance, "clearance")?)?))
    }

    pub fn rounded(&self, route: &[f64], radius: &JsValue) -> Result<Vec<f64>> {
        Ok(pack_route(&unpack(route)?.rounded(&self.map, single(radius, "radius")?)?))
    }

    pub fn splined(&self, route: &[f64], spacing: &JsValue) -> Result<Vec<f64>> {
        Ok(pack_route(&unpack(route)?.splined(&self.map, single(spacing, "spacing")?)?))
    }

    pub fn thinned(&self, route: &[f64]) -> Result<Vec<f64>> {
        Ok(pack_route(&unpack(route)?.thinned(&self.map)?))
    }

    #[wasm_bindgen(js_name = thinnedByAngle)]
    pub fn thinned_by_angle(&self, route: &[f64], radians: &JsValue) -> Result<Vec<f64>> {
        Ok(pack_route(&unpack(route)?.thinned_by_angle(&self.map, single(radians, "angle")?)?))
    }
}
