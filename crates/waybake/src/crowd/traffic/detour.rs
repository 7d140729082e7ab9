//! A short search round bodies that stand in a mover's way.
//!
//! It is A* over the steps that the mover could really take, beside the walls and the bodies. Those that will not make
//! room are solid, and parked ones that would have to are dear. The long route stays as it is, and is joined again
//! beyond them, as in the two pathfinders of 0 A.D.

use super::flood::{Flood, Stride};
use super::refuge::Barrier;
use crate::crowd::{frontier::Frontier, scene::Scene, terrain};
use crate::geometry::Vec2;

/// In the mover's sizes: coarser than the search for a refuge, since it has farther to go.
const STRIDE: Stride = Stride { step: 1.5, cell: 1.1, most_nodes: 4000 };
/// The weight of the distance that is left, which trades a slightly longer way for a much smaller search.
const GREED: f64 = 1.3;
/// In the mover's sizes: the gap that the way keeps from a body.
const MARGIN: f64 = 0.2;
/// The extra cost of each pixel through a parked mover, and over dear ground.
const TOLL_OF_PARKED: f64 = 3.0;
const TOLL_OF_DEAR_GROUND: f64 = 20.0;
/// The share of the distance at which two touch within which a body stands on a mover's goal.
const ON_THE_GOAL: f64 = 0.95;
/// In the mover's sizes: how far beyond a body the course is joined again.
const REJOINING: f64 = 14.0;

pub enum Detour {
    /// These points replace this much of the course.
    Found { points: Vec<Vec2>, skipped: f64 },
    /// There is no way nearby. These are the bodies that shut it.
    Shut(Vec<Barrier>),
}

/// A standing body as the search sees it.
#[derive(Clone, Copy)]
struct Obstacle {
    barrier: Barrier,
    is_solid: bool,
}

/// How far along a mover's course, within `distance`, the first body stands that will not make room for it.
pub fn first_blocker(scene: &Scene, index: usize, distance: f64) -> Option<f64> {
    let (body, agent) = (scene.body(index), scene.agent(index));
    let (mut walked, mut first) = (0.0, None::<f64>);
    for [from, to] in agent.course.legs(body.position) {
        let length = from.distance(to).min(distance - walked);
        let to = from + (to - from).unit() * length;
        scene.broadphase.near(from.towards(to, 0.5), 0.5 * length + body.radius, |near| {
            let other = scene.body(near);
            let barrier = Barrier::round(other, body);
            // A body on the goal is no blocker: it is the quarry, or the mover will choose another spot.
            let is_on_goal = barrier.centre.distance(agent.course.end()) < ON_THE_GOAL * barrier.radius;
            if near != index && body.is_stopped_by(other) && !is_on_goal && barrier.bars(from, to) {
                let along = walked + barrier.centre.nearest_on(from, to).distance(from);
                first = Some(first.map_or(along, |first| first.min(along)));
            }
        });
        walked += length;
        if first.is_some() || walked >= distance {
            break;
        }
    }
    first
}

/// Looks for a way past what stands `blocked_at` along a mover's course. It has to come within `slack` of the end of
/// the course, if it joins that no sooner.
pub fn search(scene: &Scene, flood: &mut Flood, index: usize, blocked_at: f64, slack: f64) -> Detour {
    let (body, course, view) = (scene.body(index), &scene.agent(index).course, scene.view(index));
    let (mut near, remaining) = (Vec::new(), course.remaining(body.position));
    let mut skipped = blocked_at + REJOINING * body.size();
    while skipped < remaining && is_crowded(scene, index, course.point_ahead(body.position, skipped), &mut near) {
        skipped += 2.0 * body.size();
    }
    let to = course.point_ahead(body.position, skipped);
    let slack = if skipped < remaining { 0.0 } else { slack };
    let dear = terrain::dear_at(view, body.position).max(terrain::dear_at(view, to));

    let (mut frontier, mut met) = (Frontier::default(), Vec::<Barrier>::new());
    flood.start(body.position, STRIDE);
    frontier.push(0.0, 0);
    while let Some((_, node)) = frontier.pop() {
        let at = flood.nodes[node].at;
        let reach = 2.0 * STRIDE.step * body.size();
        obstacles_near(scene, index, at, reach, &mut near);
        let is_last = at.distance(to) < reach && toll(&near, at, to).is_some() && body.fits_along(view, at, to);
        if is_last || at.distance(to) < slack {
            let mut way: Vec<_> = flood.way_back(node).collect();
            way.reverse();
            way.extend(is_last.then_some(to));
            return Detour::Found { points: pull_taut(scene, index, way, skipped, dear), skipped };
        }
        for obstacle in near.iter().filter(|obstacle| obstacle.is_solid) {
            if met.iter().all(|known| known.centre != obstacle.barrier.centre) {
                met.push(obstacle.barrier);
            }
        }
        let known = flood.nodes.len();
        flood.spread(view.walls(), body, node, |from, to| {
            Some(toll(&near, from, to)? + if terrain::is_dear(view, to, dear) { TOLL_OF_DEAR_GROUND } else { 0.0 })
        });
        for (new, node) in flood.nodes.iter().enumerate().skip(known) {
            frontier.push(node.cost + GREED * node.at.distance(to), new);
        }
    }
    Detour::Shut(met)
}

fn is_crowded(scene: &Scene, index: usize, at: Vec2, near: &mut Vec<Obstacle>) -> bool {
    obstacles_near(scene, index, at, scene.body(index).size(), near);
    near.iter()
        .any(|obstacle| obstacle.barrier.centre.distance(at) < obstacle.barrier.radius + scene.body(index).size())
}

fn obstacles_near(scene: &Scene, index: usize, at: Vec2, distance: f64, found: &mut Vec<Obstacle>) {
    let body = scene.body(index);
    found.clear();
    scene.broadphase.near(at, distance + body.radius, |near| {
        let other = scene.body(near);
        let is_solid = body.is_stopped_by(other);
        if near != index && (is_solid || (other.is_standing() && body.collides(other))) {
            let radius = body.radius + other.radius + MARGIN * body.size();
            found.push(Obstacle { barrier: Barrier { centre: other.position, radius }, is_solid });
        }
    });
}

/// The extra cost of each pixel of a step, or `None` if it is barred.
fn toll(obstacles: &[Obstacle], from: Vec2, to: Vec2) -> Option<f64> {
    let mut in_the_way = obstacles.iter().filter(|obstacle| obstacle.barrier.bars(from, to));
    in_the_way.try_fold(0.0, |_, obstacle| (!obstacle.is_solid).then_some(TOLL_OF_PARKED))
}

/// Drops the points that a straight line can pass by, and those before the course's next corner if that can be seen.
fn pull_taut(scene: &Scene, index: usize, mut way: Vec<Vec2>, skipped: f64, dear: f32) -> Vec<Vec2> {
    let (body, view, mut near) = (scene.body(index), scene.view(index), Vec::new());
    way.push(scene.agent(index).course.corner_beyond(body.position, skipped));
    let mut is_free = |from: Vec2, to: Vec2| {
        obstacles_near(scene, index, from.towards(to, 0.5), 0.5 * from.distance(to), &mut near);
        toll(&near, from, to) == Some(0.0)
            && body.fits_along(view, from, to)
            && terrain::first_dear(view, from, to, body.size(), dear).is_none()
    };
    let (mut taut, mut from) = (Vec::new(), 0);
    while from + 1 < way.len() {
        let is_done = from + 2 < way.len() && is_free(way[from], way[way.len() - 1]);
        let seen = (from + 2..way.len()).take_while(|&to| !is_done && is_free(way[from], way[to])).count();
        from = if is_done { way.len() - 1 } else { from + 1 + seen };
        taut.push(way[from]);
    }
    taut.pop();
    taut
}
