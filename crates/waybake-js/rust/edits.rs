//! Digging, painting and building on a map while the game runs.

use crate::{
    error::{Result, invalid},
    input::{entries, expect_keys, field, flag, is_set, items, optional, point, points, single, text},
    map::RawMap,
    output::array,
    things::obstacle,
};
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use waybake::{ObstacleId, internal::errors::unknown_id};
use waybake_baker::{Edits, MapEdit, NewLink, Obstacles, Paint};

#[wasm_bindgen]
impl RawMap {
    pub fn obstacles(&self) -> JsValue {
        array(self.map.obstacles().map(|(id, outline)| {
            let floor = self.map.obstacle_floor(id).ok().map(|floor| self.things.floor(floor));
            object! { id: obstacle(id), outline: outline, floor: floor }
        }))
    }

    #[wasm_bindgen(js_name = placeObstacle)]
    pub fn place_obstacle(&mut self, polygon: &JsValue, options: &JsValue) -> Result<f64> {
        let (polygon, floor) = (points(polygon, "obstacle's outline")?, self.query(options)?.0.present_floor());
        Ok(obstacle(self.map.on_floor_mut(floor)?.place_obstacle(polygon)?))
    }

    #[wasm_bindgen(js_name = removeObstacle)]
    pub fn remove_obstacle(&mut self, number: &JsValue) -> Result<()> {
        Ok(self.map.remove_obstacle(obstacle_id(number)?)?)
    }

    #[wasm_bindgen(js_name = wouldSeparate)]
    pub fn would_separate(
        &self,
        polygon: &JsValue,
        start: &JsValue,
        goal: &JsValue,
        options: &JsValue,
    ) -> Result<bool> {
        let (polygon, (map, profile)) = (points(polygon, "obstacle's outline")?, self.query(options)?);
        Ok(map.would_separate(polygon, profile, point(start, "start")?, point(goal, "goal")?)?)
    }

    #[wasm_bindgen(js_name = wouldCutOff)]
    pub fn would_cut_off(
        &self,
        polygon: &JsValue,
        starts: &JsValue,
        goal: &JsValue,
        options: &JsValue,
    ) -> Result<JsValue> {
        let (polygon, (map, profile)) = (points(polygon, "obstacle's outline")?, self.query(options)?);
        let (floor, goal_floor) = (map.present_floor(), self.floor_id(&field(options, "goalFloor")?)?);
        let starts = points(starts, "starts")?.into_iter().map(|start| (floor, start));
        Ok(array(map.would_cut_off_on(
            polygon,
            profile,
            starts,
            (goal_floor.unwrap_or(floor), point(goal, "goal")?),
        )?))
    }

    /// Also says whether the map's lists of things have grown.
    pub fn edit(&mut self, changes: &JsValue, options: &JsValue) -> Result<JsValue> {
        let mut edit = MapEdit::new();
        items(changes, "changes")?.try_for_each(|change| self.list(&change?, &mut edit))?;
        let floor = self.query(options)?.0.present_floor();
        let added = self.map.on_floor_mut(floor)?.edit(&edit)?;
        let has_new_things = self.things.lack_any(&self.map);
        if has_new_things {
            Rc::make_mut(&mut self.things).add_new(&self.map);
        }
        Ok(object! {
            hasNewThings: has_new_things,
            obstacles: array(added.obstacles().iter().map(|&id| obstacle(id))),
            doors: array(added.doors().iter().map(|&door| self.things.door(door))),
            links: array(added.links().iter().map(|&link| self.things.link(link))),
        })
    }

    #[wasm_bindgen(js_name = restoreAnew)]
    pub fn restore_anew(&mut self, save: &[u8]) -> Result<()> {
        self.map.restore_anew(save)?;
        self.things = Rc::new(self.things.restored(&self.map));
        Ok(())
    }
}

impl RawMap {
    fn list(&self, change: &JsValue, edit: &mut MapEdit) -> Result<()> {
        expect_keys(change, "type polygon paint name obstacle door link start end toFloor cost isOneWay isOpen")?;
        let polygon = || points(&field(change, "polygon")?, "change's polygon");
        let name = || text(&field(change, "name")?, "change's name");
        let is_open = || optional(change, "isOpen", flag).map(|is_open| is_open.unwrap_or(true));
        match field(change, "type")?.as_string().unwrap_or_default().as_str() {
            "dig" => edit.dig(polygon()?),
            "paint" => edit.paint(polygon()?, &self.paint(&field(change, "paint")?)?),
            "clear_paint" => edit.clear_paint(polygon()?),
            "paint_zone" => edit.paint_zone(name()?, polygon()?),
            "clear_zone" => edit.clear_zone(name()?, polygon()?),
            "place_obstacle" => edit.place_obstacle(polygon()?),
            "remove_obstacle" => edit.remove_obstacle(obstacle_id(&field(change, "obstacle")?)?),
            "add_door" => edit.add_door(name()?, polygon()?, is_open()?),
            "remove_door" => edit.remove_door(self.things.door_id(&self.map, &field(change, "door")?)?),
            "add_link" => {
                let [start, end] =
                    [point(&field(change, "start")?, "link's start")?, point(&field(change, "end")?, "link's end")?];
                let link = NewLink::new(name()?, start, end).one_way(is_set(change, "isOneWay")?).open(is_open()?);
                let link = self.floor_id(&field(change, "toFloor")?)?.into_iter().fold(link, NewLink::to_floor);
                edit.add_link(optional(change, "cost", single)?.into_iter().fold(link, NewLink::cost))
            }
            "remove_link" => edit.remove_link(self.things.link_id(&self.map, &field(change, "link")?)?),
            _ => return Err(invalid("change's type", "one of those that the type `Change` lists, such as \"dig\"")),
        };
        Ok(())
    }

    fn paint(&self, given: &JsValue) -> Result<Paint> {
        expect_keys(given, "cost terrain costs name speed")?;
        let mut paint = match (optional(given, "cost", single)?, optional(given, "terrain", text)?) {
            (Some(cost), None) => Paint::costing(cost),
            (None, Some(terrain)) => Paint::terrain(terrain),
            (None, None) if given.is_object() => Paint::costing(1.0),
            _ => return Err(invalid("paint", "an object with either a cost or a terrain, if any")),
        };
        for (profile, cost) in entries(&field(given, "costs")?)? {
            paint = paint.cost_for(self.map.profile(&profile)?, single(&cost, "paint's cost")?);
        }
        paint = optional(given, "name", text)?.into_iter().fold(paint, Paint::named);
        Ok(optional(given, "speed", single)?.into_iter().fold(paint, Paint::speed))
    }
}

fn obstacle_id(given: &JsValue) -> Result<ObstacleId> {
    let given = given.as_f64().unwrap_or(0.0);
    let id = ObstacleId::from_bits((given - 1.0) as u64);
    if obstacle(id) == given { Ok(id) } else { Err(unknown_id("obstacle").into()) }
}
