//! Moving every body so that none ever overlaps another. It knows nothing of orders.
//!
//! A body with nobody near just takes its step, in `alone`, on any thread. Those that are about to touch form `islands`,
//! and each island's bodies go one at a time, in order of rank, in `contact`.

mod alone;
mod batch;
mod contact;
mod islands;
mod substep;

pub use alone::dash;
pub use substep::{Reservation, Scratch, Substep};

use super::threads::{CHUNK, Threads, per_chunk};
use alone::Chunk;
use batch::{Batch, Setting};

/// Moves everyone but the scratch's `dashers`, and leaves what their agents should know in its `effects`.
pub fn solve(substep: &mut Substep, threads: Threads) {
    mark_the_held(substep);
    move_the_uncrowded(substep, threads);
    move_the_crowded(substep, threads);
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
    scratch.fates.resize(count, Default::default());
    scratch.own_steps.resize(count, Default::default());
    scratch.discs.resize(count, Default::default());
    let lists = (bodies.chunks_mut(CHUNK).zip(positions.chunks_mut(CHUNK)))
        .zip(scratch.discs.chunks_mut(CHUNK).zip(scratch.own_steps.chunks_mut(CHUNK)))
        .zip(scratch.fates.chunks_mut(CHUNK).zip(per_chunk(&mut scratch.chunks, count)));
    let chunks = lists.enumerate().map(|(number, (((bodies, positions), (discs, own_steps)), (fates, share)))| Chunk {
        first: number * CHUNK,
        bodies,
        positions,
        discs,
        own_steps,
        fates,
        share,
    });
    threads.each(chunks, |chunk| chunk.advance(map, broadphase, &scratch.is_held, *seconds));
    std::mem::swap(&mut broadphase.discs, &mut scratch.discs);

    scratch.effects.clear();
    scratch.dashers.clear();
    for share in &scratch.chunks {
        scratch.effects.extend(&share.effects);
        scratch.dashers.extend(&share.dashers);
    }
}

fn move_the_crowded(substep: &mut Substep, threads: Threads) {
    let Substep { map, bodies, broadphase, reservations, scratch, now, seconds, .. } = substep;
    let Scratch { islands, own_steps, fates, is_held, chunks, batches, .. } = scratch;
    islands.find(chunks.iter().flat_map(|share| share.crowded.iter().copied()), fates, broadphase, *seconds as f32);
    let count = islands.batches.len();
    if count == 0 {
        return;
    }
    batches.resize_with(count.max(batches.len()), Default::default);
    let reservations: &Vec<_> = &reservations.iter().map(|&held| (held, bodies[held.mover].clone())).collect();
    let setting =
        Setting { map, broadphase, islands, reservations, own_steps, fates, is_held, now: *now, seconds: *seconds };

    let mut members = borrow_each(bodies, &islands.members);
    let mut rest = &mut members[..];
    let work = islands.batches.iter().zip(batches).map(|(run, share)| {
        let bodies = rest.split_off_mut(..run.len()).expect("the batches divide the members");
        Batch { setting, first: run.start, bodies, share }
    });
    threads.each(work, |mut batch| contact::take_turns(&mut batch));

    let batches = std::mem::take(&mut substep.scratch.batches);
    for share in &batches[..count] {
        share.moves.iter().for_each(|&(index, position)| substep.publish(index as usize, position));
        substep.scratch.effects.extend(&share.effects);
    }
    substep.scratch.batches = batches;
}

/// The items at these indices, of which no two are the same.
fn borrow_each<'a, T>(items: &'a mut [T], indices: &[u32]) -> Vec<&'a mut T> {
    let mut unlent: Vec<_> = items.iter_mut().map(Some).collect();
    indices.iter().map(|&index| unlent[index as usize].take().expect("no index comes twice")).collect()
}
