//! Goals that are prepared once.

use crate::{
    error::Result,
    input::{point, points},
    map::RawMap,
    output::ToJs,
    queries::pack_nearest,
};
use wasm_bindgen::prelude::*;
use waybake::GoalField;

#[wasm_bindgen]
pub struct RawGoalField(GoalField);

#[wasm_bindgen]
impl RawMap {
    #[wasm_bindgen(js_name = newGoalField)]
    pub fn new_goal_field(&self, goals: &JsValue, options: &JsValue) -> Result<RawGoalField> {
        let (map, options) = self.options(options)?;
        Ok(RawGoalField(GoalField::new(&map, points(goals, "goals")?, &options)?))
    }
}

#[wasm_bindgen]
impl RawGoalField {
    #[wasm_bindgen(js_name = setGoals)]
    pub fn set_goals(&mut self, map: &RawMap, goals: &JsValue) -> Result<()> {
        Ok(self.0.set_goals(&map.map, points(goals, "goals")?)?)
    }

    pub fn cost(&mut self, map: &RawMap, start: &JsValue, floor: &JsValue) -> Result<f32> {
        Ok(self.0.cost(&map.on(floor)?, point(start, "start")?)?)
    }

    pub fn direction(&mut self, map: &RawMap, start: &JsValue, floor: &JsValue) -> Result<JsValue> {
        Ok(self.0.direction(&map.on(floor)?, point(start, "start")?)?.to_js())
    }

    pub fn route(&mut self, map: &RawMap, start: &JsValue, floor: &JsValue) -> Result<Vec<f64>> {
        Ok(pack_nearest(self.0.route(&map.on(floor)?, point(start, "start")?)?))
    }
}
