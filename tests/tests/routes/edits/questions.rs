//! Random questions for an edited map.

use crate::levels::SIDE;
use fastrand::Rng;
use waybake::{Error, NavMap, Pathfinder, Route, RouteOptions};

pub fn point(rng: &mut Rng) -> [f32; 2] {
    [(); 2].map(|()| rng.f32() * SIDE as f32)
}

pub fn route(map: &NavMap, [start, goal]: [[f32; 2]; 2], options: RouteOptions) -> Result<Route, Error> {
    Pathfinder::new().route_with(map, start, goal, &options).cloned()
}

pub fn cost(map: &NavMap, ends: [[f32; 2]; 2], options: RouteOptions) -> f32 {
    route(map, ends, options).map_or(f32::INFINITY, |route| route.cost())
}
