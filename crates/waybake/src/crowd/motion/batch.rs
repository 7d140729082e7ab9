//! Some islands of bodies, which one thread solves.

use super::islands::Islands;
use super::substep::{self, Fate, Reservation, Share};
use crate::crowd::agent::body::Body;
use crate::crowd::broadphase::BroadPhase;
use crate::{geometry::Vec2, map::MapState};

/// What every batch reads.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub map: &'a MapState,
    pub broadphase: &'a BroadPhase,
    pub islands: &'a Islands,
    /// Each with the body of its mover.
    pub reservations: &'a [(Reservation, Body)],
    /// These three are per mover.
    pub own_steps: &'a [Vec2],
    pub fates: &'a [Fate],
    pub is_held: &'a [bool],
    pub now: f64,
    pub seconds: f64,
}

/// Its bodies go by their seats.
pub struct Batch<'a, 'b> {
    pub setting: Setting<'a>,
    /// The place of its first body among the islands' members.
    pub first: usize,
    pub bodies: &'a mut [&'b mut Body],
    pub share: &'a mut Share,
}

impl<'a> Batch<'a, '_> {
    /// The slot of the mover in a seat.
    #[inline]
    pub fn mover(&self, seat: usize) -> usize {
        self.bodies[seat].index as usize
    }

    /// Those that a body could touch.
    #[inline]
    pub fn neighbours(&self, seat: usize) -> impl Iterator<Item = usize> + use<'a> {
        self.setting.islands.neighbours(self.first + seat).iter().map(|&other| other as usize)
    }

    /// Those near a body on the other floor of a ramp, each with what takes it to the body's floor.
    pub fn meetings(&self, seat: usize) -> impl Iterator<Item = (usize, Vec2)> + use<'a> {
        let Setting { broadphase, islands, .. } = self.setting;
        broadphase.meetings.of(self.mover(seat)).map(|meeting| (islands.seat_of(meeting.other), meeting.shift))
    }

    /// The move that a body would make if nothing were in the way.
    #[inline]
    pub fn own_step(&self, seat: usize) -> Vec2 {
        self.setting.own_steps[self.mover(seat)]
    }

    /// The longest move that a body may make.
    #[inline]
    pub fn stride(&self, seat: usize) -> f64 {
        self.setting.broadphase.discs[self.mover(seat)].speed_limit() * self.setting.seconds
    }

    /// Makes a move that has been found to be safe.
    pub fn advance(&mut self, seat: usize, step: Vec2) {
        let body = &mut *self.bodies[seat];
        substep::advance(self.setting.map, body, step, self.setting.seconds, &mut self.share.effects);
        body.turn(self.setting.seconds);
        self.share.moves.push((body.index, body.position));
    }
}
