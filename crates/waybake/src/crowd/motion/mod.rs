//! Moving every body so that none ever overlaps another. It knows nothing of orders.
//!
//! A body with nobody near just takes its step, in `alone`, on any thread. Those that are about to touch then go one at
//! a time, in order of rank, in `contact`.

mod alone;
mod contact;
mod substep;

pub use alone::dash;
pub use substep::{Reservation, Scratch, Substep};

use super::agent::{body::Body, rank::Rank};
use super::threads::{CHUNK, Threads, per_chunk};
use crate::base::sort::sort_by;
use alone::Chunk;

/// Moves everyone but the scratch's `dashers`, and leaves what their agents should know in its `effects`.
pub fn solve(substep: &mut Substep, threads: Threads) {
    mark_the_held(substep);
    move_the_uncrowded(substep, threads);
    let mut turns = std::mem::take(&mut substep.scratch.turns);
    turns.clear();
    let crowded = substep.scratch.shares.iter().flat_map(|share| &share.crowded);
    turns.extend(crowded.filter_map(|&index| Some((rank_in_crush(substep, index as usize)?, index))));
    sort_by(&mut turns, |a, b| b.cmp(a));
    for &(rank, index) in &turns {
        if !substep.scratch.has_moved[index as usize] {
            contact::take_turn(substep, index as usize, rank == Rank::FIRST);
        }
    }
    substep.scratch.turns = turns;
}

/// Those near a reservation, or near a mover on another floor of a ramp, have more than their contacts to mind.
fn mark_the_held(Substep { bodies, broadphase, reservations, scratch, .. }: &mut Substep) {
    scratch.is_held.clear();
    scratch.is_held.resize(bodies.len(), false);
    broadphase.meetings.all.iter().for_each(|meeting| scratch.is_held[meeting.mover] = true);
    for reservation in reservations.iter() {
        broadphase.near(reservation.at, reservation.radius, |index| scratch.is_held[index] = true);
    }
}

fn move_the_uncrowded(
    Substep { map, bodies, positions, broadphase, scratch, seconds, .. }: &mut Substep,
    threads: Threads,
) {
    let count = bodies.len();
    scratch.has_moved.resize(count, false);
    scratch.own_steps.resize(count, Default::default());
    scratch.discs.resize(count, Default::default());
    let lists = (bodies.chunks_mut(CHUNK).zip(positions.chunks_mut(CHUNK)))
        .zip(scratch.discs.chunks_mut(CHUNK).zip(scratch.own_steps.chunks_mut(CHUNK)))
        .zip(scratch.has_moved.chunks_mut(CHUNK).zip(per_chunk(&mut scratch.shares, count)));
    let chunks = lists.enumerate().map(|(number, (((bodies, positions), (discs, own_steps)), (has_moved, share)))| {
        Chunk { first: number * CHUNK, bodies, positions, discs, own_steps, has_moved, share }
    });
    threads.each(chunks, |chunk| chunk.advance(map, broadphase, &scratch.is_held, *seconds));
    std::mem::swap(&mut broadphase.discs, &mut scratch.discs);

    scratch.effects.clear();
    scratch.dashers.clear();
    for share in &scratch.shares {
        scratch.effects.extend(&share.effects);
        scratch.dashers.extend(&share.dashers);
    }
}

/// The rank at which a body takes its turn, if it needs one. Those that overlap come first.
#[inline]
fn rank_in_crush(Substep { bodies, broadphase, .. }: &Substep, index: usize) -> Option<Rank> {
    let body = &bodies[index];
    let has_to_leave =
        |other: &Body| body.overlaps(other) && body.collides(other) && (!body.is_immovable || other.is_immovable);
    if broadphase.contacts(index).iter().any(|&other| has_to_leave(&bodies[other as usize])) {
        return Some(Rank::FIRST);
    }
    (!body.is_still()).then_some(body.rank)
}
