//! Obstacles that a game places and removes while it runs.

use crate::{
    error::Result,
    input::{point, points},
    map::RawMap,
    output::array,
    things::obstacle,
};
use wasm_bindgen::prelude::*;
use waybake::internal::errors::unknown_id;
use waybake_baker::Obstacles;

#[wasm_bindgen]
impl RawMap {
    pub fn obstacles(&self) -> JsValue {
        array(self.map.obstacles().map(|(id, outline)| object! { id: obstacle(id), outline: outline }))
    }

    #[wasm_bindgen(js_name = placeObstacle)]
    pub fn place_obstacle(&mut self, polygon: &JsValue) -> Result<f64> {
        Ok(obstacle(self.map.place_obstacle(points(polygon, "obstacle's outline")?)?))
    }

    #[wasm_bindgen(js_name = removeObstacle)]
    pub fn remove_obstacle(&mut self, number: &JsValue) -> Result<()> {
        let found = self.map.obstacles().map(|(id, _)| id).find(|&id| Some(obstacle(id)) == number.as_f64());
        Ok(self.map.remove_obstacle(found.ok_or(unknown_id("obstacle"))?)?)
    }

    #[wasm_bindgen(js_name = wouldSeparate)]
    pub fn would_separate(
        &self,
        polygon: &JsValue,
        start: &JsValue,
        goal: &JsValue,
        options: &JsValue,
    ) -> Result<bool> {
        let (polygon, profile) = (points(polygon, "obstacle's outline")?, self.profile_in(options)?);
        Ok(self.map.would_separate(polygon, profile, point(start, "start")?, point(goal, "goal")?)?)
    }
}
