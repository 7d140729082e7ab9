//! The map's insides as flat arrays, ready to draw.

use crate::{error::Result, input::text, map::RawMap, output::refill};
use wasm_bindgen::prelude::*;
use waybake::{DebugTriangle, names::DEBUG_LAYERS};

#[wasm_bindgen]
impl RawMap {
    #[wasm_bindgen(js_name = debugLines)]
    pub fn debug_lines(&self, layer: &JsValue, options: &JsValue) -> Result<JsValue> {
        let (layer, (map, profile)) = (DEBUG_LAYERS.parse(&text(layer, "layer")?, "layer")?, self.query(options)?);
        Ok(flat_lines(&map.debug_lines(profile, layer)?))
    }

    #[wasm_bindgen(js_name = debugTriangles)]
    pub fn debug_triangles(&self, options: &JsValue) -> Result<JsValue> {
        let (map, profile) = self.query(options)?;
        let triangles = map.debug_triangles(profile)?;
        let floats = |numbers: Vec<f32>| refill(&JsValue::UNDEFINED, &numbers);
        Ok(object! {
            corners: floats(triangles.iter().flat_map(DebugTriangle::corners).flatten().collect()),
            costs: floats(triangles.iter().map(DebugTriangle::cost).collect()),
            clusters: floats(triangles.iter().map(|triangle| triangle.cluster() as f32).collect()),
        })
    }
}

pub fn flat_lines(lines: &[[[f32; 2]; 2]]) -> JsValue {
    refill(&JsValue::UNDEFINED, lines.as_flattened().as_flattened())
}
