//! What surrounds a mover that is stuck.

use crate::crowd::{constraints::DIRECTIONS, events::Blocker, scene::Scene};
use crate::{geometry::Vec2, walls::WallOwner};

/// In a mover's sizes: the gap within which something blocks it.
pub const BLOCKING_GAP: f64 = 0.75;
/// In a mover's sizes: the step that it cannot take in any direction when it is boxed in.
const ESCAPE_STEP: f64 = 1.5;
/// The cosine of the angle from its heading beyond which a wall is behind a mover.
const BEHIND: f64 = -0.5;

/// The movers that it touches, or keeps no more than its distance from.
fn movers_around(scene: &Scene, index: usize) -> Vec<usize> {
    let (body, mut around) = (scene.body(index), Vec::new());
    let gap = BLOCKING_GAP * body.size() + scene.agent(index).tuning.separation;
    scene.broadphase.near(body.position, body.radius + gap, |other| {
        let is_near = body.gap_to(scene.body(other)) < gap && body.shares_layer(scene.body(other));
        around.extend((other != index && is_near).then_some(other));
    });
    around
}

pub fn movers_ahead(scene: &Scene, index: usize) -> Vec<usize> {
    let (body, mut around) = (scene.body(index), movers_around(scene, index));
    around.retain(|&other| {
        let other = scene.body(other);
        (other.position - body.position).dot(body.heading) > 0.0 || body.gap_to(other) < 0.0
    });
    around
}

/// All that stands in its way: movers first, then doors, obstacles and walls. Also gives the ends of the nearest of the
/// map's own walls among those.
pub fn blockers(scene: &Scene, index: usize) -> (Vec<Blocker>, Option<[Vec2; 2]>) {
    let body = scene.body(index);
    let movers = movers_ahead(scene, index).into_iter().map(|other| Blocker::Mover(scene.store.id(other)));
    let mut blockers: Vec<_> = movers.collect();
    let (reach, mut nearest_wall) = (body.clearance + BLOCKING_GAP * body.size(), None::<(f64, [Vec2; 2])>);
    scene.view(index).walls().near(body.position, body.position, reach, |wall| {
        let (towards, distance) = wall.direction_from(body.position);
        let blocker = match wall.owner {
            _ if distance > reach || towards.dot(body.heading) < BEHIND => return,
            WallOwner::Map if nearest_wall.is_some_and(|(least, _)| least <= distance) => return,
            WallOwner::Map => return nearest_wall = Some((distance, [wall.from, wall.to])),
            WallOwner::Door(door) => Blocker::Door(door),
            WallOwner::Obstacle(obstacle) => Blocker::Obstacle(obstacle),
        };
        if !blockers.contains(&blocker) {
            blockers.push(blocker);
        }
    });
    blockers.extend(nearest_wall.map(|_| Blocker::Wall));
    (blockers, nearest_wall.map(|(_, ends)| ends))
}

/// The movers round it, if it cannot take a step in any direction.
pub fn boxed_in_by(scene: &Scene, index: usize) -> Option<Vec<usize>> {
    let (body, around) = (scene.body(index), movers_around(scene, index));
    let is_shut = |direction: Vec2| {
        let end = body.position + direction * (ESCAPE_STEP * body.size());
        let mut others = around.iter().map(|&other| scene.body(other));
        others.any(|other| other.position.distance(end) < body.radius + other.radius)
            || !body.sees(scene.view(index), end)
    };
    (around.len() >= 2 && DIRECTIONS.into_iter().all(is_shut)).then_some(around)
}
