//! A crowd. Its movers are named by numbers here, and by objects in TypeScript.

use crate::{
    error::Result,
    events::EventWriter,
    input::{point, single},
    map::RawMap,
    mover_ids::{id, number_of},
    orders::{read_order, write_order},
    output::{ToJs, array, key, refill},
    settings::{read_budget, read_formation, read_settings, write_budget, write_settings},
};
use wasm_bindgen::prelude::*;
use waybake::{
    Crowd, Mover, MoverState,
    internal::bindings::{crowd_of, movers_by_age, save_as_mover},
    names::{detail_name, status_name},
};

#[wasm_bindgen]
pub struct RawCrowd(Crowd);

#[wasm_bindgen]
impl RawMap {
    #[wasm_bindgen(js_name = newCrowd)]
    pub fn new_crowd(&self) -> RawCrowd {
        RawCrowd(Crowd::new(&self.map))
    }

    #[wasm_bindgen(js_name = restoreCrowd)]
    pub fn restore_crowd(&self, save: &[u8]) -> Result<RawCrowd> {
        Ok(RawCrowd(Crowd::restore(&self.map, save)?))
    }

    #[wasm_bindgen(js_name = restoreMover)]
    pub fn restore_mover(&self, save: &[u8]) -> Result<RawCrowd> {
        Ok(RawCrowd(crowd_of(Mover::restore(&self.map, save)?)))
    }
}

/// The whole crowd.
#[wasm_bindgen]
impl RawCrowd {
    #[wasm_bindgen(js_name = clone)]
    pub fn duplicate(&self) -> RawCrowd {
        RawCrowd(self.0.clone())
    }

    pub fn save(&self, map: &RawMap) -> Result<Vec<u8>> {
        Ok(self.0.save(&map.map)?)
    }

    #[wasm_bindgen(js_name = saveAsMover)]
    pub fn save_as_mover(&self, map: &RawMap) -> Result<Vec<u8>> {
        Ok(save_as_mover(&self.0, &map.map)?)
    }

    pub fn checksum(&self) -> u64 {
        self.0.checksum()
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

    #[wasm_bindgen(js_name = orderGroup)]
    pub fn order_group(
        &mut self,
        movers: &[f64],
        kind: &str,
        target: &JsValue,
        options: &JsValue,
        formation: &JsValue,
    ) -> Result<()> {
        let movers: Vec<_> = movers.iter().copied().map(id).collect();
        let formation = (!formation.is_null_or_undefined()).then(|| read_formation(formation)).transpose()?;
        Ok(self.0.order_group(&movers, read_order(kind, target, options)?, formation.as_ref())?)
    }

    #[wasm_bindgen(js_name = moversWithin)]
    pub fn movers_within(&self, centre: &JsValue, distance: &JsValue) -> Result<Vec<f64>> {
        let movers = self.0.movers_within(point(centre, "point")?, single(distance, "distance")?)?;
        Ok(movers.into_iter().map(number_of).collect())
    }

    /// At most `count` movers, the nearest first. The game's filter is run on them in TypeScript, where it can throw
    /// or change the crowd.
    #[wasm_bindgen(js_name = nearestMovers)]
    pub fn nearest_movers(&self, centre: &JsValue, distance: &JsValue, count: usize) -> Result<Vec<f64>> {
        let mut found = Vec::new();
        self.0.nearest_mover(point(centre, "point")?, single(distance, "distance")?, |mover| {
            found.push(number_of(mover));
            found.len() >= count
        })?;
        Ok(found)
    }

    #[wasm_bindgen(js_name = adaptDetail)]
    pub fn adapt_detail(&mut self, step_seconds: &JsValue, allowed_seconds: &JsValue) -> Result<()> {
        Ok(self.0.adapt_detail(single(step_seconds, "step's time")?, single(allowed_seconds, "allowed time")?)?)
    }

    #[wasm_bindgen(js_name = detailLimit)]
    pub fn detail_limit(&self) -> JsValue {
        key(detail_name(self.0.detail_limit()))
    }

    /// From the oldest mover to the newest.
    pub fn ids(&self) -> Vec<f64> {
        movers_by_age(&self.0).into_iter().map(number_of).collect()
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

    pub fn stress(&self, mover: f64) -> Result<f32> {
        Ok(self.state(mover)?.stress())
    }

    #[wasm_bindgen(js_name = lastBlocker)]
    pub fn last_blocker(&self, mover: f64) -> Result<JsValue> {
        let blocker = self.state(mover)?.last_blocker();
        Ok(blocker.map(|(blocker, times)| object! { id: number_of(blocker), times: times }).to_js())
    }

    #[wasm_bindgen(js_name = presentOrder)]
    pub fn present_order(&self, mover: f64) -> Result<JsValue> {
        Ok(self.0.present_order(id(mover))?.map(write_order).to_js())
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

    #[wasm_bindgen(js_name = setSpeed)]
    pub fn set_speed(&mut self, mover: f64, speed: &JsValue) -> Result<()> {
        Ok(self.0.set_speed(id(mover), single(speed, "mover's speed")?)?)
    }

    pub fn order(&mut self, mover: f64, kind: &str, target: &JsValue, options: &JsValue) -> Result<()> {
        Ok(self.0.order(id(mover), read_order(kind, target, options)?)?)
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

    #[wasm_bindgen(js_name = setVelocity)]
    pub fn set_velocity(&mut self, mover: f64, velocity: &JsValue) -> Result<()> {
        Ok(self.0.set_velocity(id(mover), point(velocity, "velocity")?)?)
    }

    #[wasm_bindgen(js_name = setFacing)]
    pub fn set_facing(&mut self, mover: f64, direction: &JsValue) -> Result<()> {
        Ok(self.0.set_facing(id(mover), point(direction, "facing")?)?)
    }

    #[wasm_bindgen(js_name = finishLink)]
    pub fn finish_link(&mut self, map: &RawMap, mover: f64) -> Result<()> {
        Ok(self.0.finish_link(&map.map, id(mover))?)
    }
}
