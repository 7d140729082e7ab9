//! A number that tells whether two crowds have drifted apart.

use crate::crowd::{simulation::Simulation, table::Mixer};
use std::hash::Hasher;

/// It covers the clock, and how each mover moves and where to. Any other difference that matters soon shows in those.
pub fn checksum(crowd: &Simulation) -> u64 {
    let (store, now) = (&crowd.roster.store, crowd.roster.dispatch.now);
    let mut hasher = Mixer::default();
    hasher.write_u64(now.to_bits());
    for index in store.indices() {
        let (body, agent) = (&store.bodies[index], &store.agents[index]);
        // Each mover has a hash of its own, so that the processor can work on several at once.
        let mut own = Mixer::default();
        own.write_u64(store.id(index).to_bits());
        own.write_u64(agent.status(now) as u64);
        let vectors = [body.position, body.velocity, body.facing, agent.goal].map(|vector| [vector.x, vector.y]);
        for number in vectors.as_flattened().iter().chain(&[body.radius, body.top_speed]) {
            // Adding 0 drops the sign of a zero, which `min` and `max` leave to the platform and which moves nobody.
            own.write_u64((number + 0.0).to_bits());
        }
        hasher.write_u64(own.finish());
    }
    hasher.finish()
}
