//! People on endless errands on any map, as a crowd that is worth saving.

use anyhow::Result;
use fastrand::Rng;
use waybake::{Crowd, MoverSettings, NavMap, Pathfinder, RouteOptions, Status};

/// In pixels, and pixels a second.
pub const RADIUS: f32 = 6.0;
const SPEED: f32 = 60.0;
const STEP: f32 = 1.0 / 60.0;

/// The crowd after half a minute. Each walks to a point within `reach`, and rests there for four seconds on average.
pub fn after_a_while(map: &NavMap, count: u64, reach: f32) -> Result<Crowd> {
    let (mut crowd, mut pathfinder, mut rng) = (Crowd::new(map), Pathfinder::new(), Rng::with_seed(1));
    let ([least, most], options) = (map.bounds(), RouteOptions::new().snap(true));
    for _ in 0..count {
        let at = [0, 1].map(|axis| least[axis] + rng.f32() * (most[axis] - least[axis]));
        crowd.add(map, map.nearest_walkable(Default::default(), at)?, MoverSettings::new(RADIUS, SPEED))?;
    }
    for _ in 0..(30.0 / STEP) as u32 {
        let is_done = |status| matches!(status, Status::Idle | Status::Arrived | Status::Unreachable);
        let resting: Vec<_> = crowd.movers().filter(|(_, state)| is_done(state.status())).collect();
        for (mover, state) in resting {
            if rng.f32() < STEP / 4.0 {
                crowd.go_to(mover, pathfinder.random_point(map, state.position(), reach, rng.u64(..), &options)?)?;
            }
        }
        crowd.step(map, STEP)?;
    }
    Ok(crowd)
}
