//! What the solver works on.

use super::islands::Islands;
use crate::crowd::agent::{body::Body, rank::Rank};
use crate::crowd::broadphase::{BroadPhase, Disc};
use crate::crowd::{constraints::Constraints, effect::Effect};
use crate::format::save::pack::packed;
use crate::{geometry::Vec2, map::MapState, walls::Wall};

/// In a body's sizes: how far it looks for the next border of a zone or of slow ground.
const GROUND_SIGHT: f64 = 6.0;
/// In pixels: points are rounded to the lattice before the ground is looked up, so a border is this wide.
const BORDER_WIDTH: f64 = 0.02;

/// Buffers that are kept from one substep to the next, to save allocating them.
#[derive(Debug, Default)]
pub struct Scratch {
    /// Per body: the move that it would make if nothing were in the way.
    pub(super) own_steps: Vec<Vec2>,
    /// Per body.
    pub(super) fates: Vec<Fate>,
    /// Per body: whether it is near a reservation, or a mover on another floor.
    pub(super) is_held: Vec<bool>,
    /// Per body: its disc after its move, while the others still read the one before.
    pub(super) discs: Vec<Disc>,
    pub(super) islands: Islands,
    pub(super) chunks: Vec<Share>,
    pub(super) batches: Vec<Share>,
    pub effects: Vec<Effect>,
    /// The bodies that have nobody near, and go too far for their size to do it in one move.
    pub dashers: Vec<u32>,
}

/// What has become of a body once those with nobody near have moved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Fate {
    /// It stands, or will dash.
    #[default]
    Unmoved,
    Moved,
    /// It is about to touch another, and waits for its turn.
    Crowded,
}

/// What one chunk of the bodies, or one batch of islands, needs and leaves.
#[derive(Debug, Default)]
pub(super) struct Share {
    pub constraints: Constraints,
    pub walls: Vec<Wall>,
    pub crowded: Vec<u32>,
    pub dashers: Vec<u32>,
    /// The ranks, slots and seats of those that take a turn.
    pub turns: Vec<(Rank, usize, usize)>,
    /// Per seat.
    pub has_moved: Vec<bool>,
    /// The slots of those that have had a turn, and where they are now.
    pub moves: Vec<(u32, Vec2)>,
    pub effects: Vec<Effect>,
}

/// Ground that is kept free for a mover which is about to land on it.
#[derive(Clone, Copy, Debug)]
pub struct Reservation {
    pub mover: usize,
    pub at: Vec2,
    pub radius: f64,
    /// When the mover set out for it across a ledge. `None` while it waits for the game.
    pub crossing_since: Option<f64>,
}

impl Reservation {
    /// It holds even while its mover, the `holder`, passes over others.
    #[inline]
    pub fn keeps_out(&self, body: &Body, holder: &Body) -> bool {
        body.index as usize != self.mover && !body.is_ghost && body.shares_layer(holder)
    }
}

/// All that one substep reads and changes.
pub struct Substep<'a> {
    pub map: &'a MapState,
    pub bodies: &'a mut [Body],
    /// Per body: where it is in the game's coordinates.
    pub positions: &'a mut [[f32; 2]],
    pub broadphase: &'a mut BroadPhase,
    pub reservations: &'a [Reservation],
    pub scratch: &'a mut Scratch,
    pub now: f64,
    pub seconds: f64,
}

impl Substep<'_> {
    /// Tells the game and the broad phase where a body has moved to.
    #[inline]
    pub(super) fn publish(&mut self, index: usize, position: Vec2) {
        self.positions[index] = self.map.coordinates().position_out(position);
        self.broadphase.discs[index] = self.broadphase.moved(index, position);
    }
}

/// Moves a body, and notes what its agent should know of that.
#[inline]
pub(super) fn advance(map: &MapState, body: &mut Body, step: Vec2, seconds: f64, effects: &mut Vec<Effect>) {
    let from = body.position;
    body.advance(step, seconds);
    body.even_ground -= (step.x.abs() + step.y.abs()) as f32;
    if body.even_ground < 0.0 {
        look_for_borders(map, body, from, effects);
    }
    if body.is_at_halt() {
        effects.push(Effect::Halted { mover: body.index as usize });
    }
}

#[cold]
fn look_for_borders(map: &MapState, body: &mut Body, from: Vec2, effects: &mut Vec<Effect>) {
    if !map.surface().has_speeds_or_zones() {
        body.even_ground = f32::INFINITY;
        return;
    }
    let (to, mut nearest) = (body.position, GROUND_SIGHT * body.size());
    let mut has_crossed = false;
    map.surface().borders_near(from, to, nearest, |border| {
        let distance = to.nearest_on(border[0], border[1]).distance(to);
        has_crossed |= distance <= from.distance(to) + BORDER_WIDTH;
        nearest = nearest.min(distance);
    });
    body.even_ground = (nearest - BORDER_WIDTH) as f32;
    if has_crossed {
        effects.push(Effect::Crossed { mover: body.index as usize, from });
    }
}

packed!(struct Reservation { mover, at, radius, crossing_since });
