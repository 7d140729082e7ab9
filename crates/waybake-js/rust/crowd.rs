//! A crowd. Its movers are named by numbers here, and by objects in TypeScript.

use crate::{
    debug::flat_lines,
    error::Result,
    events::EventWriter,
    input::{point, single},
    map::RawMap,
    mover_ids::{id, number_of},
    orders::{read_order, write_order},
    output::{ToJs, array, key, refill},
    settings::{read_budget, read_changes, read_formation, read_settings, write_budget, write_settings},
};
use std::cell::RefCell;
use wasm_bindgen::prelude::*;
use waybake::{
    Crowd, Mover, MoverState,
    internal::bindings::{crowd_of, movers_by_age, save_as_mover},
    names::{detail_name, status_name},
};

/// A command reads all its arguments before it borrows the crowd, since a sprite's getter may ask where its mover is.
#[wasm_bindgen]
pub struct RawCrowd(RefCell<Crowd>);

#[wasm_bindgen]
impl RawMap {
    #[wasm_bindgen(js_name = newCrowd)]
    pub fn new_crowd(&self) -> RawCrowd {
        RawCrowd(Crowd::new(&self.map).into())
    }

    #[wasm_bindgen(js_name = restoreCrowd)]
    pub fn restore_crowd(&self, save: &[u8]) -> Result<RawCrowd> {
        Ok(RawCrowd(Crowd::restore(&self.map, save)?.into()))
    }

    #[wasm_bindgen(js_name = restoreMover)]
    pub fn restore_mover(&self, save: &[u8]) -> Result<RawCrowd> {
        Ok(RawCrowd(crowd_of(Mover::restore(&self.map, save)?).into()))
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
        Ok(self.0.borrow().save(&map.map)?)
    }

    #[wasm_bindgen(js_name = saveAsMover)]
    pub fn save_as_mover(&self, map: &RawMap) -> Result<Vec<u8>> {
        Ok(save_as_mover(&self.0.borrow(), &map.map)?)
    }

    pub fn checksum(&self) -> JsValue {
        self.0.borrow().checksum().to_js()
    }

    pub fn add(&self, map: &RawMap, position: &JsValue, settings: &JsValue, floor: &JsValue) -> Result<f64> {
        let (position, settings) = (point(position, "position")?, read_settings(map, settings)?);
        Ok(number_of(self.0.borrow_mut().add(&map.on(floor)?, position, settings)?))
    }

    pub fn remove(&self, mover: f64) -> Result<()> {
        Ok(self.0.borrow_mut().remove(id(mover))?)
    }

    pub fn step(&self, map: &RawMap, seconds: &JsValue) -> Result<()> {
        Ok(self.0.borrow_mut().step(&map.map, single(seconds, "time step")?)?)
    }

    #[wasm_bindgen(js_name = planAll)]
    pub fn plan_all(&self, map: &RawMap) -> Result<()> {
        Ok(self.0.borrow_mut().plan_all(&map.map)?)
    }

    pub fn form(&self, leader: f64, followers: &[f64], formation: &JsValue) -> Result<()> {
        let followers: Vec<_> = followers.iter().copied().map(id).collect();
        let formation = read_formation(formation)?;
        Ok(self.0.borrow_mut().form(id(leader), &followers, &formation)?)
    }

    #[wasm_bindgen(js_name = orderGroup)]
    pub fn order_group(
        &self,
        map: &RawMap,
        movers: &[f64],
        kind: &str,
        target: &JsValue,
        options: &JsValue,
        formation: &JsValue,
    ) -> Result<()> {
        let movers: Vec<_> = movers.iter().copied().map(id).collect();
        let formation = (!formation.is_null_or_undefined()).then(|| read_formation(formation)).transpose()?;
        let order = read_order(map, kind, target, options)?;
        Ok(self.0.borrow_mut().order_group(&movers, order, formation.as_ref())?)
    }

    #[wasm_bindgen(js_name = moversWithin)]
    pub fn movers_within(
        &self,
        map: &RawMap,
        centre: &JsValue,
        distance: &JsValue,
        floor: &JsValue,
    ) -> Result<Vec<f64>> {
        let (centre, floor) = (point(centre, "point")?, map.floor_id(floor)?.unwrap_or_default());
        let movers = self.0.borrow().movers_within_on(floor, centre, single(distance, "distance")?)?;
        Ok(movers.into_iter().map(number_of).collect())
    }

    /// At most `count` movers, the nearest first. The game's filter is run on them in TypeScript, where it can throw
    /// or change the crowd.
    #[wasm_bindgen(js_name = nearestMovers)]
    pub fn nearest_movers(
        &self,
        map: &RawMap,
        centre: &JsValue,
        distance: &JsValue,
        floor: &JsValue,
        count: usize,
    ) -> Result<Vec<f64>> {
        let (centre, floor) = (point(centre, "point")?, map.floor_id(floor)?.unwrap_or_default());
        let mut found = Vec::new();
        self.0.borrow().nearest_mover_on(floor, centre, single(distance, "distance")?, |mover| {
            found.push(number_of(mover));
            found.len() >= count
        })?;
        Ok(found)
    }

    #[wasm_bindgen(js_name = debugLines)]
    pub fn debug_lines(&self, map: &RawMap, floor: &JsValue) -> Result<JsValue> {
        Ok(flat_lines(&self.0.borrow().debug_lines(map.floor_id(floor)?.unwrap_or_default()).collect::<Vec<_>>()))
    }

    #[wasm_bindgen(js_name = adaptDetail)]
    pub fn adapt_detail(&self, step_seconds: &JsValue, allowed_seconds: &JsValue) -> Result<()> {
        let (taken, allowed) = (single(step_seconds, "step's time")?, single(allowed_seconds, "allowed time")?);
        Ok(self.0.borrow_mut().adapt_detail(taken, allowed)?)
    }

    #[wasm_bindgen(js_name = detailLimit)]
    pub fn detail_limit(&self) -> JsValue {
        key(detail_name(self.0.borrow().detail_limit()))
    }

    /// From the oldest mover to the newest.
    pub fn ids(&self) -> Vec<f64> {
        movers_by_age(&self.0.borrow()).into_iter().map(number_of).collect()
    }

    pub fn events(&self, map: &RawMap, movers: &JsValue) -> JsValue {
        let writer = EventWriter { things: &map.things, movers };
        array(self.0.borrow().events().iter().map(|event| writer.event(event)))
    }

    pub fn positions(&self, target: &JsValue) -> JsValue {
        refill(target, self.0.borrow().positions().as_flattened())
    }

    pub fn velocities(&self, target: &JsValue) -> JsValue {
        self.vectors(target, MoverState::velocity)
    }

    pub fn facings(&self, target: &JsValue) -> JsValue {
        self.vectors(target, MoverState::facing)
    }

    pub fn budget(&self) -> JsValue {
        write_budget(self.0.borrow().budget())
    }

    #[wasm_bindgen(js_name = setBudget)]
    pub fn set_budget(&self, budget: &JsValue) -> Result<()> {
        let budget = read_budget(budget)?;
        self.0.borrow_mut().set_budget(budget);
        Ok(())
    }

    pub fn work(&self) -> JsValue {
        let work = self.0.borrow().work();
        object! {
            plans: work.plans(),
            waitingPlans: work.waiting_plans(),
            thoughts: work.thoughts(),
            postponedThoughts: work.postponed_thoughts(),
        }
    }

    fn vectors(&self, target: &JsValue, read: fn(&MoverState) -> [f32; 2]) -> JsValue {
        let mut vectors = vec![[f32::NAN; 2]; self.0.borrow().positions().len()];
        self.0.borrow().movers().for_each(|(mover, state)| vectors[mover.index()] = read(&state));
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

    pub fn floor(&self, map: &RawMap, mover: f64) -> Result<JsValue> {
        Ok(map.things.floor(self.state(mover)?.floor()))
    }

    #[wasm_bindgen(js_name = goalFloor)]
    pub fn goal_floor(&self, map: &RawMap, mover: f64) -> Result<JsValue> {
        Ok(self.state(mover)?.goal_floor().map(|floor| map.things.floor(floor)).to_js())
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
    pub fn present_order(&self, map: &RawMap, mover: f64) -> Result<JsValue> {
        Ok(self.0.borrow().present_order(id(mover))?.map(|order| write_order(map, order)).to_js())
    }

    #[wasm_bindgen(js_name = pointsAhead)]
    pub fn points_ahead(&self, mover: f64) -> Result<JsValue> {
        Ok(array(self.0.borrow().points_ahead(id(mover))?))
    }

    pub fn settings(&self, map: &RawMap, mover: f64) -> Result<JsValue> {
        Ok(write_settings(map, &self.0.borrow().settings(id(mover))?))
    }

    fn state(&self, mover: f64) -> Result<MoverState> {
        Ok(self.0.borrow().state(id(mover))?)
    }
}

/// Commanding one mover.
#[wasm_bindgen]
impl RawCrowd {
    #[wasm_bindgen(js_name = setSettings)]
    pub fn set_settings(&self, map: &RawMap, mover: f64, settings: &JsValue) -> Result<()> {
        let settings = read_settings(map, settings)?;
        Ok(self.0.borrow_mut().set_settings(&map.map, id(mover), settings)?)
    }

    #[wasm_bindgen(js_name = changeSettings)]
    pub fn change_settings(&self, map: &RawMap, mover: f64, changes: &JsValue) -> Result<()> {
        let before = self.0.borrow().settings(id(mover))?;
        let after = read_changes(map, before, changes)?;
        Ok(self.0.borrow_mut().set_settings(&map.map, id(mover), after)?)
    }

    #[wasm_bindgen(js_name = setSpeed)]
    pub fn set_speed(&self, mover: f64, speed: &JsValue) -> Result<()> {
        Ok(self.0.borrow_mut().set_speed(id(mover), single(speed, "mover's speed")?)?)
    }

    pub fn order(&self, map: &RawMap, mover: f64, kind: &str, target: &JsValue, options: &JsValue) -> Result<()> {
        let order = read_order(map, kind, target, options)?;
        Ok(self.0.borrow_mut().order(id(mover), order)?)
    }

    #[wasm_bindgen(js_name = moveGoal)]
    pub fn move_goal(&self, map: &RawMap, mover: f64, goal: &JsValue, floor: &JsValue) -> Result<()> {
        let (goal, floor) = (point(goal, "goal")?, map.floor_id(floor)?.unwrap_or_default());
        Ok(self.0.borrow_mut().move_goal_on(id(mover), floor, goal)?)
    }

    pub fn stop(&self, mover: f64) -> Result<()> {
        Ok(self.0.borrow_mut().stop(id(mover))?)
    }

    pub fn steer(&self, mover: f64, velocity: &JsValue) -> Result<()> {
        let velocity = point(velocity, "velocity")?;
        Ok(self.0.borrow_mut().steer(id(mover), velocity)?)
    }

    #[wasm_bindgen(js_name = setPosition)]
    pub fn set_position(&self, map: &RawMap, mover: f64, position: &JsValue, floor: &JsValue) -> Result<()> {
        let position = point(position, "position")?;
        let floor = map.floor_id(floor)?.unwrap_or(self.state(mover)?.floor());
        Ok(self.0.borrow_mut().set_position(&map.map.on_floor(floor)?, id(mover), position)?)
    }

    #[wasm_bindgen(js_name = setVelocity)]
    pub fn set_velocity(&self, mover: f64, velocity: &JsValue) -> Result<()> {
        let velocity = point(velocity, "velocity")?;
        Ok(self.0.borrow_mut().set_velocity(id(mover), velocity)?)
    }

    #[wasm_bindgen(js_name = setFacing)]
    pub fn set_facing(&self, mover: f64, direction: &JsValue) -> Result<()> {
        let direction = point(direction, "facing")?;
        Ok(self.0.borrow_mut().set_facing(id(mover), direction)?)
    }

    #[wasm_bindgen(js_name = finishLink)]
    pub fn finish_link(&self, map: &RawMap, mover: f64) -> Result<()> {
        Ok(self.0.borrow_mut().finish_link(&map.map, id(mover))?)
    }
}
