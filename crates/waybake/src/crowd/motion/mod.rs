//! Moving every body, one at a time, so that none ever overlaps another. It knows nothing of orders.
//!
//! A body with nobody near just takes its step. Those that are about to touch go in order of rank, in `contact`.

mod contact;
mod substep;

pub use substep::{Scratch, Substep};

use super::agent::body::{Body, at_most};
use super::agent::rank::Rank;

/// Moves everyone, and leaves what their agents should know of it in the scratch's `effects`.
pub fn solve(mut substep: Substep) {
    find_own_steps(&mut substep);
    let mut crowded = std::mem::take(&mut substep.scratch.crowded);
    move_the_uncrowded(&mut substep, &mut crowded);
    crowded.sort_unstable_by(|a, b| b.cmp(a));
    for &(rank, index) in &crowded {
        if !substep.scratch.has_moved[index as usize] {
            contact::take_turn(&mut substep, index as usize, rank == Rank::FIRST);
        }
    }
    substep.scratch.crowded = crowded;
    turn_the_moved(&mut substep);
}

/// In a loop of their own, the square roots and divisions of several bodies overlap.
fn find_own_steps(Substep { bodies, broadphase, scratch, seconds, .. }: &mut Substep) {
    let step =
        |(index, body): (usize, &Body)| at_most(body.free_step(*seconds), broadphase.speed_limit(index) * *seconds);
    scratch.own_steps.clear();
    scratch.own_steps.extend(bodies.iter().enumerate().map(step));
    scratch.has_moved.clear();
    scratch.has_moved.resize(bodies.len(), false);
    scratch.effects.clear();
}

/// Lists the others in `crowded`.
fn move_the_uncrowded(substep: &mut Substep, crowded: &mut Vec<(Rank, u32)>) {
    crowded.clear();
    for index in 0..substep.bodies.len() {
        match rank_in_crush(substep, index) {
            Some(rank) => crowded.push((rank, index as u32)),
            None if substep.bodies[index].is_still() => substep.bodies[index].spin = 0.0,
            None => move_alone(substep, index),
        }
    }
}

/// The rank at which a body takes its turn, if it needs one. Those that overlap come first.
#[inline]
fn rank_in_crush(Substep { bodies, broadphase, seconds, .. }: &Substep, index: usize) -> Option<Rank> {
    let body = &bodies[index];
    if !broadphase.is_crowded(index, *seconds as f32) || body.is_ghost {
        return None;
    }
    let has_to_leave =
        |other: &Body| body.overlaps(other) && !other.is_ghost && (!body.is_immovable || other.is_immovable);
    if broadphase.contacts(index).iter().any(|&other| has_to_leave(&bodies[other as usize])) {
        return Some(Rank::FIRST);
    }
    (!body.is_still()).then_some(body.rank)
}

#[inline]
fn move_alone(substep: &mut Substep, index: usize) {
    let body = &mut substep.bodies[index];
    let Scratch { constraints, walls, own_steps, has_moved, .. } = &mut *substep.scratch;
    let mut step = own_steps[index];
    if !(body.clear_area.holds(body.position) & body.clear_area.holds(body.position + step)) {
        constraints.clear();
        body.constrain_by_walls(substep.map.view(body.profile), step.length(), walls, constraints);
        step = constraints.nearest(step);
    }
    has_moved[index] = true;
    substep.advance(index, step);
}

/// As with the steps, a loop of its own lets the processor work on several bodies at once.
fn turn_the_moved(Substep { bodies, scratch, seconds, .. }: &mut Substep) {
    let moved = bodies.iter_mut().zip(&scratch.has_moved).filter(|(_, has_moved)| **has_moved);
    moved.for_each(|(body, _)| body.turn(*seconds));
}
