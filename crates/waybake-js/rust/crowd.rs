//! A crowd. Its movers are named by numbers here, and by objects in TypeScript.

use crate::{
    error::Result,
    events::EventWriter,
    input::{point, points, single},
    map::{RawMap, unpack},
    mover_ids::{id, number_of},
    output::{ToJs, array, key, refill},
    settings::{read_budget, read_formation, read_settings, with_options, write_budget, write_settings},
};
use wasm_bindgen::prelude::*;
use waybake::{Crowd, MoverState, Order, names::status_name};

#[wasm_bindgen]
pub struct RawCrowd(Crowd);

#[wasm_bindgen]
impl RawMap {
    #[wasm_bindgen(js_name = newCrowd)]
    pub fn new_crowd(&self) -> RawCrowd {
        RawCrowd(Crowd::new(&self.map))
    }
}

/// The whole crowd.
#[wasm_bindgen]
impl RawCrowd {
    #[wasm_bindgen(js_name = clone)]
    pub fn duplicate(&self) -> RawCrowd {
        RawCrowd(self.0.clone())
    }

    pub fn add(&mut self, map: &RawMap, position: &JsValue, settings: &JsValue) -> Result<f64> {
        Ok(number_of(self.0.add(&map.map, point(position, "position")?, read_settings(map, settings)?)?))
    }

    pub fn remove(&mut self, mover: f64) -> Result<()> {
        Ok(self.0.remove(id(mover))?)
    }

    pub fn step(&mut self, map: &RawMap, seconds: &JsValue) -> Result<()> {
        Ok(self.0.step(&map.map, single(seconds, "time step")?)?)
    }

    pub fn form(&mut self, leader: f64, followers: &[f64], formation: &JsValue) -> Result<()> {
        let followers: Vec<_> = followers.iter().copied().map(id).collect();
        Ok(self.0.form(id(leader), &followers, &read_formation(formation)?)?)
    }

    pub fn ids(&self) -> Vec<f64> {
        self.0.movers().map(|(mover, _)| number_of(mover)).collect()
    }

    pub fn events(&self, map: &RawMap, movers: &JsValue) -> JsValue {
        let writer = EventWriter { things: &map.things, movers };
        array(self.0.events().iter().map(|event| writer.event(event)))
    }

    pub fn positions(&self, target: &JsValue) -> JsValue {
        refill(target, self.0.positions().as_flattened())
    }

    pub fn velocities(&self, target: &JsValue) -> JsValue {
        self.vectors(target, MoverState::velocity)
    }

    pub fn facings(&self, target: &JsValue) -> JsValue {
        self.vectors(target, MoverState::facing)
    }

    pub fn budget(&self) -> JsValue {
        write_budget(self.0.budget())
    }

    #[wasm_bindgen(js_name = setBudget)]
    pub fn set_budget(&mut self, budget: &JsValue) -> Result<()> {
        self.0.set_budget(read_budget(budget)?);
        Ok(())
    }

    pub fn work(&self) -> JsValue {
        let work = self.0.work();
        object! {
            plans: work.plans(),
            waitingPlans: work.waiting_plans(),
            thoughts: work.thoughts(),
            postponedThoughts: work.postponed_thoughts(),
        }
    }

    fn vectors(&self, target: &JsValue, read: fn(&MoverState) -> [f32; 2]) -> JsValue {
        let mut vectors = vec![[f32::NAN; 2]; self.0.positions().len()];
        self.0.movers().for_each(|(mover, state)| vectors[mover.index()] = read(&state));
        refill(target, vectors.as_flattened())
    }
}

/// Reading one mover.
#[wasm_bindgen]
impl RawCrowd {
    pub fn position(&self, mover: f64) -> Result<JsValue> {
        Ok(self.state(mover)?.position().to_js())
    }

    pub fn velocity(&self, mover: f64) -> Result<JsValue> {
        Ok(self.state(mover)?.velocity().to_js())
    }

    pub fn facing(&self, mover: f64) -> Result<JsValue> {
        Ok(self.state(mover)?.facing().to_js())
    }

    #[wasm_bindgen(js_name = angularVelocity)]
    pub fn angular_velocity(&self, mover: f64) -> Result<f32> {
        Ok(self.state(mover)?.angular_velocity())
    }

    pub fn goal(&self, mover: f64) -> Result<JsValue> {
        Ok(self.state(mover)?.goal().to_js())
    }

    pub fn status(&self, mover: f64) -> Result<JsValue> {
        Ok(key(status_name(self.state(mover)?.status())))
    }

    #[wasm_bindgen(js_name = pointsAhead)]
    pub fn points_ahead(&self, mover: f64) -> Result<JsValue> {
        Ok(array(self.0.points_ahead(id(mover))?))
    }

    pub fn settings(&self, map: &RawMap, mover: f64) -> Result<JsValue> {
        Ok(write_settings(map, &self.0.settings(id(mover))?))
    }

    fn state(&self, mover: f64) -> Result<MoverState> {
        Ok(self.0.state(id(mover))?)
    }
}

/// Commanding one mover.
#[wasm_bindgen]
impl RawCrowd {
    #[wasm_bindgen(js_name = setSettings)]
    pub fn set_settings(&mut self, map: &RawMap, mover: f64, settings: &JsValue) -> Result<()> {
        Ok(self.0.set_settings(&map.map, id(mover), read_settings(map, settings)?)?)
    }

    #[wasm_bindgen(js_name = goTo)]
    pub fn go_to(&mut self, mover: f64, goal: &JsValue, options: &JsValue) -> Result<()> {
        self.order(mover, Order::go_to(point(goal, "goal")?), options)
    }

    #[wasm_bindgen(js_name = goThrough)]
    pub fn go_through(&mut self, mover: f64, waypoints: &JsValue, options: &JsValue) -> Result<()> {
        self.order(mover, Order::through(points(waypoints, "waypoints")?), options)
    }

    pub fn patrol(&mut self, mover: f64, waypoints: &JsValue, options: &JsValue) -> Result<()> {
        self.order(mover, Order::patrol(points(waypoints, "waypoints")?), options)
    }

    pub fn chase(&mut self, mover: f64, quarry: f64, options: &JsValue) -> Result<()> {
        self.order(mover, Order::chase(id(quarry)), options)
    }

    pub fn follow(&mut self, mover: f64, route: &[f64], options: &JsValue) -> Result<()> {
        self.order(mover, Order::follow(&unpack(route)?), options)
    }

    #[wasm_bindgen(js_name = moveGoal)]
    pub fn move_goal(&mut self, mover: f64, goal: &JsValue) -> Result<()> {
        Ok(self.0.move_goal(id(mover), point(goal, "goal")?)?)
    }

    pub fn stop(&mut self, mover: f64) -> Result<()> {
        Ok(self.0.stop(id(mover))?)
    }

    pub fn steer(&mut self, mover: f64, velocity: &JsValue) -> Result<()> {
        Ok(self.0.steer(id(mover), point(velocity, "velocity")?)?)
    }

    #[wasm_bindgen(js_name = setPosition)]
    pub fn set_position(&mut self, map: &RawMap, mover: f64, position: &JsValue) -> Result<()> {
        Ok(self.0.set_position(&map.map, id(mover), point(position, "position")?)?)
    }

    #[wasm_bindgen(js_name = setFacing)]
    pub fn set_facing(&mut self, mover: f64, direction: &JsValue) -> Result<()> {
        Ok(self.0.set_facing(id(mover), point(direction, "facing")?)?)
    }

    #[wasm_bindgen(js_name = finishLink)]
    pub fn finish_link(&mut self, map: &RawMap, mover: f64) -> Result<()> {
        Ok(self.0.finish_link(&map.map, id(mover))?)
    }

    fn order(&mut self, mover: f64, order: Order, options: &JsValue) -> Result<()> {
        Ok(self.0.order(id(mover), with_options(order, options)?)?)
    }
}
