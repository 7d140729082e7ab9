//! What the solver works on.

use crate::crowd::agent::{body::Body, rank::Rank};
use crate::crowd::{broadphase::BroadPhase, constraints::Constraints, effect::Effect};
use crate::{geometry::Vec2, map::MapState, walls::Wall};

/// Buffers that are kept from one substep to the next, to save allocating them.
#[derive(Debug, Default)]
pub struct Scratch {
    pub(super) constraints: Constraints,
    pub(super) walls: Vec<Wall>,
    /// The bodies that are about to touch another, with their ranks.
    pub(super) crowded: Vec<(Rank, u32)>,
    /// Per body: the move that it would make if nothing were in the way.
    pub(super) own_steps: Vec<Vec2>,
    /// Per body.
    pub(super) has_moved: Vec<bool>,
    pub effects: Vec<Effect>,
}

/// All that one substep reads and changes.
pub struct Substep<'a> {
    pub map: &'a MapState,
    pub bodies: &'a mut [Body],
    /// Per body: where it is in the game's coordinates.
    pub positions: &'a mut [[f32; 2]],
    pub broadphase: &'a mut BroadPhase,
    pub scratch: &'a mut Scratch,
    pub now: f64,
    pub seconds: f64,
}

impl Substep<'_> {
    /// Makes a move that has been found to be safe.
    #[inline]
    pub(super) fn advance(&mut self, index: usize, step: Vec2) {
        let body = &mut self.bodies[index];
        body.advance(step, self.seconds);
        self.positions[index] = self.map.coordinates().position_out(body.position);
        self.broadphase.note_move(index, body.position);
        if body.is_at_halt() {
            self.scratch.effects.push(Effect::Halted { mover: index });
        }
    }
}
