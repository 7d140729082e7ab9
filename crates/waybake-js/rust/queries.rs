//! The questions that a map answers. A route goes out packed into numbers, which `Route` in TypeScript reads.

use crate::{
    error::{Result, invalid},
    grid::{Occupants, grid_options, write_cells},
    input::{field, is_set, number, optional, point, points, single},
    map::RawMap,
    output::{ToJs, array, refill},
    things::obstacle,
};
use std::cell::Cell;
use wasm_bindgen::prelude::*;
use waybake::{Error, NavMap, Pathfinder, Route, RouteOptions, internal::bindings::pack_route};

/// The scratch space that every map shares. It goes back to its place when it is dropped.
pub struct Scratch(Option<&'static mut Pathfinder>);

thread_local!(static SCRATCH: Cell<Option<&'static mut Pathfinder>> = const { Cell::new(None) });

impl Scratch {
    pub fn borrow() -> Scratch {
        Scratch(SCRATCH.take())
    }

    pub fn pathfinder(&mut self) -> &mut Pathfinder {
        // It is never dropped, which spares the module the code for that.
        self.0.get_or_insert_with(|| Box::leak(Box::default()))
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        SCRATCH.set(self.0.take());
    }
}

/// With `is_quiet`, a route that does not exist is an empty list. That spares the engine an error's stack trace.
#[wasm_bindgen]
impl RawMap {
    pub fn route(&self, start: &JsValue, goal: &JsValue, options: &JsValue, is_quiet: bool) -> Result<Vec<f64>> {
        let (occupants, (start, goal)) = (Occupants::read(options)?, ends(start, goal)?);
        let (map, options) = self.options(options)?;
        let mut scratch = Scratch::borrow();
        let route = match occupants.filter(|_| cfg!(feature = "full")) {
            Some(occupants) => occupants.given_to(scratch.pathfinder()).route_with(&map, start, goal, &options),
            None => scratch.pathfinder().route_with(&map, start, goal, &options),
        };
        answer(route.map(pack_route), is_quiet)
    }

    #[wasm_bindgen(js_name = routeToNearest)]
    pub fn route_to_nearest(
        &self,
        start: &JsValue,
        goals: &JsValue,
        options: &JsValue,
        is_quiet: bool,
    ) -> Result<Vec<f64>> {
        let (occupants, start, goals) = (Occupants::read(options)?, point(start, "start")?, points(goals, "goals")?);
        let (map, options) = self.options(options)?;
        let mut scratch = Scratch::borrow();
        let nearest = match occupants.filter(|_| cfg!(feature = "full")) {
            Some(occupants) => occupants.given_to(scratch.pathfinder()).route_to_nearest(&map, start, goals, &options),
            None => scratch.pathfinder().route_to_nearest(&map, start, goals, &options),
        };
        answer(nearest.map(pack_nearest), is_quiet)
    }

    #[wasm_bindgen(js_name = routeThrough)]
    pub fn route_through(&self, stops: &JsValue, options: &JsValue, is_quiet: bool) -> Result<Vec<f64>> {
        let (stops, (map, options)) = (points(stops, "points")?, self.options(options)?);
        answer(Scratch::borrow().pathfinder().route_through(&map, stops, &options).map(pack_route), is_quiet)
    }

    pub fn cost(&self, start: &JsValue, goal: &JsValue, options: &JsValue) -> Result<f32> {
        let ((start, goal), (map, options)) = (ends(start, goal)?, self.options(options)?);
        Ok(Scratch::borrow().pathfinder().cost(&map, start, goal, &options)?)
    }

    #[wasm_bindgen(js_name = isReachable)]
    pub fn is_reachable(&self, start: &JsValue, goal: &JsValue, options: &JsValue) -> Result<bool> {
        let ((start, goal), (map, options)) = (ends(start, goal)?, self.options(options)?);
        Ok(Scratch::borrow().pathfinder().is_reachable(&map, start, goal, &options)?)
    }

    #[wasm_bindgen(js_name = areaWithin)]
    pub fn area_within(&self, start: &JsValue, cost: &JsValue, options: &JsValue) -> Result<JsValue> {
        let occupants = Occupants::read(options)?;
        let (start, cost, (map, options)) = (point(start, "start")?, single(cost, "cost")?, self.options(options)?);
        let mut scratch = Scratch::borrow();
        let area = match occupants.filter(|_| cfg!(feature = "full")) {
            Some(occupants) => occupants.given_to(scratch.pathfinder()).area_within(&map, start, cost, &options)?,
            None => scratch.pathfinder().area_within(&map, start, cost, &options)?,
        };
        Ok(object! {
            triangles: refill(&JsValue::UNDEFINED, area.triangles().as_flattened().as_flattened()),
            cells: write_cells(&self.things, area.grid_cells().iter().copied()),
        })
    }

    #[wasm_bindgen(js_name = randomPoint)]
    pub fn random_point(&self, start: &JsValue, seed: &JsValue, options: &JsValue) -> Result<JsValue> {
        let distance = optional(options, "distance", single)?.unwrap_or(f32::INFINITY);
        let (start, seed, (map, options)) = (point(start, "start")?, number(seed, "seed")?, self.options(options)?);
        // Rounding would turn every `Math.random()` into the same seed.
        if seed as u64 as f64 != seed {
            return Err(invalid("seed", "a whole number, 0 or more"));
        }
        Ok(Scratch::borrow().pathfinder().random_point(&map, start, distance, seed as u64, &options)?.to_js())
    }

    #[wasm_bindgen(js_name = isWalkable)]
    pub fn is_walkable(&self, at: &JsValue, options: &JsValue) -> Result<bool> {
        let (map, profile) = self.query(options)?;
        Ok(map.is_walkable(profile, point(at, "point")?)?)
    }

    #[wasm_bindgen(js_name = nearestWalkable)]
    pub fn nearest_walkable(&self, at: &JsValue, options: &JsValue) -> Result<JsValue> {
        let (map, profile) = self.query(options)?;
        Ok(map.nearest_walkable(profile, point(at, "point")?)?.to_js())
    }

    #[wasm_bindgen(js_name = groundAt)]
    pub fn ground_at(&self, at: &JsValue, options: &JsValue) -> Result<JsValue> {
        let (map, profile) = self.query(options)?;
        let ground = map.ground_at(profile, point(at, "point")?)?;
        let zones = array(ground.zones().iter().map(|&zone| self.things.zone(zone)));
        Ok(object! { terrain: ground.terrain(), cost: ground.cost(), speed: ground.speed(), zones: zones })
    }

    pub fn raycast(&self, start: &JsValue, goal: &JsValue, options: &JsValue) -> Result<JsValue> {
        let ((map, profile), (start, goal)) = (self.query(options)?, ends(start, goal)?);
        let Some(hit) = map.raycast(profile, start, goal)? else { return Ok(JsValue::UNDEFINED) };
        Ok(object! {
            position: hit.position(),
            point: hit.point(),
            normal: hit.normal(),
            distance: hit.distance(),
            door: hit.door().map(|door| self.things.door(door)),
            obstacle: hit.obstacle().map(obstacle),
        })
    }

    pub fn slide(&self, start: &JsValue, goal: &JsValue, options: &JsValue) -> Result<JsValue> {
        let ((map, profile), (start, goal)) = (self.query(options)?, ends(start, goal)?);
        Ok(map.slide(profile, start, goal)?.to_js())
    }
}

impl RawMap {
    /// The map on the start's floor, and the rest of a route's options.
    pub(crate) fn options(&self, given: &JsValue) -> Result<(NavMap, RouteOptions)> {
        let (map, profile) = self.query(given)?;
        if given.is_undefined() {
            return Ok((map, RouteOptions::new()));
        }
        let options = grid_options(given)?
            .profile(profile)
            .goal_floor(self.floor_id(&field(given, "goalFloor")?)?.unwrap_or(map.present_floor()))
            .snap(is_set(given, "snap")?)
            .partial(is_set(given, "partial")?)
            .range(optional(given, "range", single)?.unwrap_or(0.0));
        #[cfg(feature = "full")]
        let options = crate::rules::with_access(options, given)?;
        Ok((map, options))
    }
}

pub fn ends(start: &JsValue, goal: &JsValue) -> Result<([f32; 2], [f32; 2])> {
    Ok((point(start, "start")?, point(goal, "goal")?))
}

fn answer(found: std::result::Result<Vec<f64>, Error>, is_quiet: bool) -> Result<Vec<f64>> {
    match found {
        Err(Error::StartOutside | Error::GoalOutside | Error::Unreachable) if is_quiet => Ok(Vec::new()),
        _ => Ok(found?),
    }
}

/// A route, followed by the index of its goal.
pub fn pack_nearest((index, route): (usize, &Route)) -> Vec<f64> {
    let mut numbers = pack_route(route);
    numbers.push(index as f64);
    numbers
}
