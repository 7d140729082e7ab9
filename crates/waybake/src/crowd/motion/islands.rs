//! Sorting the bodies that are about to touch into islands. No body can touch one of another island within the substep,
//! so islands are solved side by side, and the result does not depend on how they are shared out.

use super::substep::Fate;
use crate::crowd::broadphase::BroadPhase;
use std::ops::Range;

/// Small islands are solved together, until a batch has this many bodies.
const BATCH: usize = 64;
const NOWHERE: u32 = u32::MAX;

#[derive(Debug, Default)]
pub struct Islands {
    /// The movers, island after island.
    pub members: Vec<u32>,
    /// Runs of the members that hold whole islands. A member's *seat* is its place in its batch.
    pub batches: Vec<Range<usize>>,
    /// Per mover.
    seats: Vec<u32>,
    /// Per member, and one more: where its neighbours start.
    neighbour_starts: Vec<u32>,
    neighbours: Vec<u32>,
}

impl Islands {
    /// Finds the islands of the `crowded`, with the standing bodies that they could shove.
    pub fn find(&mut self, crowded: impl Iterator<Item = u32>, fates: &[Fate], broadphase: &BroadPhase, seconds: f32) {
        self.members.drain(..).for_each(|index| self.seats[index as usize] = NOWHERE);
        self.seats.resize(fates.len(), NOWHERE);
        self.batches.clear();
        self.neighbours.clear();
        self.neighbour_starts.clear();
        self.neighbour_starts.push(0);
        let mut first = 0;
        for seed in crowded {
            self.seat(seed, first);
            while let Some(&index) = self.members.get(self.neighbour_starts.len() - 1) {
                for other in broadphase.touchable(index as usize, seconds) {
                    if fates[other as usize] != Fate::Moved {
                        let seat = self.seat(other, first);
                        self.neighbours.push(seat);
                    }
                }
                for meeting in broadphase.meetings.of(index as usize) {
                    self.seat(meeting.other as u32, first);
                }
                self.neighbour_starts.push(self.neighbours.len() as u32);
            }
            if self.members.len() >= first + BATCH {
                self.batches.push(first..self.members.len());
                first = self.members.len();
            }
        }
        self.batches.extend((first < self.members.len()).then_some(first..self.members.len()));
    }

    /// A mover's seat. If it has none, it joins the batch that starts at `first`.
    #[inline]
    fn seat(&mut self, index: u32, first: usize) -> u32 {
        let seat = &mut self.seats[index as usize];
        if *seat == NOWHERE {
            *seat = (self.members.len() - first) as u32;
            self.members.push(index);
        }
        *seat
    }

    /// The seat of a mover that is a member.
    pub fn seat_of(&self, index: usize) -> usize {
        self.seats[index] as usize
    }

    /// The seats of those that a member could touch.
    #[inline]
    pub fn neighbours(&self, member: usize) -> &[u32] {
        &self.neighbours[self.neighbour_starts[member] as usize..self.neighbour_starts[member + 1] as usize]
    }
}
