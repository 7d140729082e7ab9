//! Moving a body that has only walls to mind.

use super::substep::{Fate, Share, Substep, advance};
use crate::crowd::agent::body::{Body, at_most};
use crate::crowd::broadphase::{BroadPhase, Closeness, Disc};
use crate::crowd::constraints::Constraints;
use crate::crowd::threads::CHUNK;
use crate::{geometry::Vec2, map::MapState, walls::Wall};

/// A run of bodies, with their parts of each list.
pub struct Chunk<'a> {
    /// The index of the first.
    pub first: usize,
    pub bodies: &'a mut [Body],
    pub positions: &'a mut [[f32; 2]],
    pub discs: &'a mut [Disc],
    pub own_steps: &'a mut [Vec2],
    pub fates: &'a mut [Fate],
    pub share: &'a mut Share,
}

impl Chunk<'_> {
    /// Moves those that have nobody near, and lists the others. In loops of their own, the square roots and divisions
    /// of several bodies overlap.
    pub fn advance(self, map: &MapState, broadphase: &BroadPhase, is_held: &[bool], seconds: f64) {
        let Chunk { first, bodies, positions, discs, own_steps, fates, share } = self;
        discs.copy_from_slice(&broadphase.discs[first..][..discs.len()]);
        for ((body, disc), step) in bodies.iter().zip(&*discs).zip(&mut *own_steps) {
            *step = at_most(body.free_step(seconds), disc.speed_limit() * seconds);
        }
        fates.fill(Fate::Unmoved);
        share.crowded.clear();
        share.dashers.clear();
        share.effects.clear();
        for (offset, body) in bodies.iter_mut().enumerate() {
            let index = first + offset;
            let closeness = if body.is_ghost { Closeness::Apart } else { broadphase.closeness(index, seconds as f32) };
            if body.is_tile_locked || (closeness != Closeness::MayOverlap && body.is_still()) {
                body.spin = 0.0;
            } else if closeness != Closeness::Apart || is_held[index] {
                share.crowded.push(index as u32);
                fates[offset] = Fate::Crowded;
            } else if body.moves_for(seconds) > 1 {
                share.dashers.push(index as u32);
            } else {
                let step = along_walls(map, body, own_steps[offset], &mut share.walls, &mut share.constraints);
                advance(map, body, step, seconds, &mut share.effects);
                positions[offset] = map.coordinates().position_out(body.position);
                discs[offset] = broadphase.moved(index, body.position);
                fates[offset] = Fate::Moved;
            }
        }
        bodies.iter_mut().zip(fates).filter(|(_, fate)| **fate == Fate::Moved).for_each(|(body, _)| body.turn(seconds));
    }
}

/// One of the moves of a body that is too fast to make a whole substep in one.
pub fn dash(substep: &mut Substep, index: usize) {
    let (body, scratch) = (&mut substep.bodies[index], &mut *substep.scratch);
    let step =
        at_most(body.free_step(substep.seconds), substep.broadphase.discs[index].speed_limit() * substep.seconds);
    let share = &mut scratch.chunks[index / CHUNK];
    let step = along_walls(substep.map, body, step, &mut share.walls, &mut share.constraints);
    scratch.effects.clear();
    advance(substep.map, body, step, substep.seconds, &mut scratch.effects);
    body.turn(substep.seconds);
    let position = body.position;
    substep.publish(index, position);
}

/// The nearest step to the wanted one that touches no wall.
#[inline]
fn along_walls(
    map: &MapState,
    body: &mut Body,
    step: Vec2,
    walls: &mut Vec<Wall>,
    constraints: &mut Constraints,
) -> Vec2 {
    if body.clear_area.holds(body.position) & body.clear_area.holds(body.position + step) {
        return step;
    }
    constraints.clear();
    body.constrain_by_walls(body.view(map), step.length(), walls, constraints);
    constraints.nearest(step)
}
