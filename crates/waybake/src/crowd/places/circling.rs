//! The way round a target to a spot in range of it. It keeps outside the ring of spots until it is level with its own,
//! so that a mover does not come into range on ground that another has claimed, and rings are filled without gaps.

use crate::crowd::{scene::Scene, terrain};
use crate::geometry::Vec2;

/// In a mover's sizes: how far outside its spot it goes round.
const BERTH: f64 = 2.4;
/// The share of that berth which it keeps on its way to the circle.
const KEPT_BERTH: f64 = 0.8;
/// The tangent of the angle of each part of the arc.
const ARC_STEP: f64 = 0.4;
/// The cosine of the angle within which a mover is already coming straight in to its spot.
const STRAIGHT_IN: f64 = 0.85;
/// More parts than half a circle has.
const MOST_PARTS: usize = 10;

/// The corners of the way to a mover's goal, unless it can go straight there or walls are in the way.
pub fn way_round(scene: &Scene, index: usize) -> Option<Vec<Vec2>> {
    let (body, agent, view) = (scene.body(index), scene.agent(index), scene.view(index));
    let (centre, ring) = (agent.target, agent.goal.distance(agent.target));
    let radius = ring + BERTH * body.size();
    let (from, mut outwards) = (body.position, (agent.goal - centre).unit());
    let turn = outwards.left().dot(from - centre).signum() * ARC_STEP;
    if outwards.dot((from - agent.goal).unit()) > STRAIGHT_IN {
        return None;
    }
    // The way is found backwards, from the spot round the circle until the mover can be seen from outside the ring.
    let mut way = vec![agent.goal];
    for _ in 0..MOST_PARTS {
        let corner = centre + outwards * radius;
        way.push(corner);
        let least = (ring + KEPT_BERTH * (radius - ring)).min(from.distance(centre));
        if centre.nearest_on(corner, from).distance(centre) >= least {
            break;
        }
        outwards = (outwards + outwards.left() * turn).unit();
    }
    way.push(from);
    way.reverse();
    let dear = terrain::dear_at(view, from).max(terrain::dear_at(view, agent.goal));
    let is_open = |leg: &[Vec2]| {
        body.fits_along(view, leg[0], leg[1]) && terrain::first_dear(view, leg[0], leg[1], body.size(), dear).is_none()
    };
    way.windows(2).all(is_open).then(|| way.split_off(1))
}
