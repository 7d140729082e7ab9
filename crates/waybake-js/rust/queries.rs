//! The questions that a map answers. A route goes out packed into numbers, which `Route` in TypeScript reads.

use crate::{
    error::{Result, invalid},
    grid::{Occupants, grid_options},
    input::{is_set, number, optional, point, points, single},
    map::RawMap,
    output::{ToJs, array, refill},
    things::obstacle,
};
use std::cell::Cell;
use wasm_bindgen::prelude::*;
use waybake::{Pathfinder, Route, RouteOptions, internal::bindings::pack_route};

/// The scratch space that every map shares. It goes back to its place when it is dropped.
pub struct Scratch(Option<Box<Pathfinder>>);

thread_local!(static SCRATCH: Cell<Option<Box<Pathfinder>>> = const { Cell::new(None) });

impl Scratch {
    pub fn borrow() -> Scratch {
        Scratch(SCRATCH.take())
    }

    pub fn pathfinder(&mut self) -> &mut Pathfinder {
        self.0.get_or_insert_default()
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        SCRATCH.set(self.0.take());
    }
}

#[wasm_bindgen]
impl RawMap {
    pub fn route(&self, start: &JsValue, goal: &JsValue, options: &JsValue) -> Result<Vec<f64>> {
        let occupants = Occupants::read(options)?;
        let (start, goal, options) = (point(start, "start")?, point(goal, "goal")?, self.options(options)?);
        let mut scratch = Scratch::borrow();
        Ok(pack_route(match occupants {
            Some(occupants) => occupants.given_to(scratch.pathfinder()).route_with(&self.map, start, goal, &options)?,
            None => scratch.pathfinder().route_with(&self.map, start, goal, &options)?,
        }))
    }

    #[wasm_bindgen(js_name = routeToNearest)]
    pub fn route_to_nearest(&self, start: &JsValue, goals: &JsValue, options: &JsValue) -> Result<Vec<f64>> {
        let occupants = Occupants::read(options)?;
        let (start, goals, options) = (point(start, "start")?, points(goals, "goals")?, self.options(options)?);
        let mut scratch = Scratch::borrow();
        Ok(pack_nearest(match occupants {
            Some(occupants) => {
                occupants.given_to(scratch.pathfinder()).route_to_nearest(&self.map, start, goals, &options)?
            }
            None => scratch.pathfinder().route_to_nearest(&self.map, start, goals, &options)?,
        }))
    }

    #[wasm_bindgen(js_name = routeThrough)]
    pub fn route_through(&self, stops: &JsValue, options: &JsValue) -> Result<Vec<f64>> {
        let (stops, options) = (points(stops, "points")?, self.options(options)?);
        Ok(pack_route(Scratch::borrow().pathfinder().route_through(&self.map, stops, &options)?))
    }

    pub fn cost(&self, start: &JsValue, goal: &JsValue, options: &JsValue) -> Result<f32> {
        let (start, goal, options) = (point(start, "start")?, point(goal, "goal")?, self.options(options)?);
        Ok(Scratch::borrow().pathfinder().cost(&self.map, start, goal, &options)?)
    }

    #[wasm_bindgen(js_name = isReachable)]
    pub fn is_reachable(&self, start: &JsValue, goal: &JsValue, options: &JsValue) -> Result<bool> {
        let (start, goal, options) = (point(start, "start")?, point(goal, "goal")?, self.options(options)?);
        Ok(Scratch::borrow().pathfinder().is_reachable(&self.map, start, goal, &options)?)
    }

    #[wasm_bindgen(js_name = areaWithin)]
    pub fn area_within(&self, start: &JsValue, cost: &JsValue, options: &JsValue) -> Result<JsValue> {
        let occupants = Occupants::read(options)?;
        let (start, cost, options) = (point(start, "start")?, single(cost, "cost")?, self.options(options)?);
        let mut scratch = Scratch::borrow();
        let area = match occupants {
            Some(occupants) => {
                occupants.given_to(scratch.pathfinder()).area_within(&self.map, start, cost, &options)?
            }
            None => scratch.pathfinder().area_within(&self.map, start, cost, &options)?,
        };
        Ok(object! {
            triangles: refill(&JsValue::UNDEFINED, area.triangles().as_flattened().as_flattened()),
            cells: array(area.grid_cells().iter().copied()),
        })
    }

    #[wasm_bindgen(js_name = randomPoint)]
    pub fn random_point(&self, start: &JsValue, seed: &JsValue, options: &JsValue) -> Result<JsValue> {
        let distance = optional(options, "distance", single)?.unwrap_or(f32::INFINITY);
        let (start, seed, options) = (point(start, "start")?, number(seed, "seed")?, self.options(options)?);
        // Rounding would turn every `Math.random()` into the same seed.
        if seed as u64 as f64 != seed {
            return Err(invalid("seed", "a whole number, 0 or more"));
        }
        Ok(Scratch::borrow().pathfinder().random_point(&self.map, start, distance, seed as u64, &options)?.to_js())
    }

    #[wasm_bindgen(js_name = isWalkable)]
    pub fn is_walkable(&self, at: &JsValue, options: &JsValue) -> Result<bool> {
        Ok(self.map.is_walkable(self.profile_in(options)?, point(at, "point")?)?)
    }

    #[wasm_bindgen(js_name = nearestWalkable)]
    pub fn nearest_walkable(&self, at: &JsValue, options: &JsValue) -> Result<JsValue> {
        Ok(self.map.nearest_walkable(self.profile_in(options)?, point(at, "point")?)?.to_js())
    }

    #[wasm_bindgen(js_name = groundAt)]
    pub fn ground_at(&self, at: &JsValue, options: &JsValue) -> Result<JsValue> {
        let ground = self.map.ground_at(self.profile_in(options)?, point(at, "point")?)?;
        let zones = array(ground.zones().iter().map(|&zone| self.things.zone(zone)));
        Ok(object! { terrain: ground.terrain(), cost: ground.cost(), speed: ground.speed(), zones: zones })
    }

    pub fn raycast(&self, start: &JsValue, goal: &JsValue, options: &JsValue) -> Result<JsValue> {
        let hit = self.map.raycast(self.profile_in(options)?, point(start, "start")?, point(goal, "goal")?)?;
        let Some(hit) = hit else { return Ok(JsValue::UNDEFINED) };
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
        Ok(self.map.slide(self.profile_in(options)?, point(start, "start")?, point(goal, "goal")?)?.to_js())
    }
}

impl RawMap {
    pub(crate) fn options(&self, options: &JsValue) -> Result<RouteOptions> {
        if options.is_undefined() {
            return Ok(RouteOptions::new());
        }
        Ok(grid_options(options)?
            .profile(self.profile_in(options)?)
            .snap(is_set(options, "snap")?)
            .partial(is_set(options, "partial")?)
            .range(optional(options, "range", single)?.unwrap_or(0.0)))
    }
}

/// A route, followed by the index of its goal.
pub fn pack_nearest((index, route): (usize, &Route)) -> Vec<f64> {
    let mut numbers = pack_route(route);
    numbers.push(index as f64);
    numbers
}
