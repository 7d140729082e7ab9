//! Moving a body that is about to touch others.
//!
//! Whoever is in the way and has not moved yet moves first, on the other's turn, and shoves others in its turn. That is
//! priority inheritance (Okumura, Machida, Défago and Tamura, "Priority inheritance with backtracking for iterative
//! multi-agent path finding", 2019) in continuous space.

use super::{batch::Batch, substep::Fate};
use crate::crowd::agent::body::{Body, Mode, OVERLAP, at_most};
use crate::crowd::agent::rank::Rank;
use crate::crowd::{broadphase::CONTACT_GAP, effect::Effect, jitter, terrain};
use crate::{base::sort::sort_by, geometry::Vec2};

/// In pixels: the gap that is kept between bodies, so that rounding never adds up to an overlap.
const SKIN: f64 = 0.01;
/// The most bodies that one shove is passed on through in one substep, which bounds the recursion.
const LONGEST_SHOVE: u32 = 32;
/// The share of its top speed under which a body can turn back without stopping first.
const TURNING_BACK: f64 = 0.03;
/// The share of its top speed under which a body does not move at all.
const TREMBLE: f64 = 1e-3;
/// The share of its top speed at which a body gets out of another.
const PARTING_SPEED: f64 = 0.5;
/// The weight of chance in the direction in which it does, and how many times a second that changes.
const PARTING_JITTER: f64 = 0.3;
const PARTING_JITTER_RATE: f64 = 4.0;
/// The share of a shove that a body's own step has to cover for it to be left alone.
const LEAVING_ANYWAY: f64 = 0.9;
/// The share of a shove that one way of giving way has to cover for no other to be tried.
const GOOD_RETREAT: f64 = 0.6;
/// The weight of a near wall in the choice of the side to which a body is shoved.
const WALL_AVERSION: f64 = 0.8;
/// The tangent of the angle by which a body that keeps to one side of a street is shoved towards that side.
const TOWARDS_OWN_SIDE: f64 = 2.0;
/// In its sizes: how near to dear ground a body can be shoved.
const DEAR_MARGIN: f64 = 0.1;

/// One body's turn, on which others may be moved too.
#[derive(Clone, Copy)]
struct Turn {
    owner: usize,
    /// The owner overlaps another body, and is getting out of it.
    is_parting: bool,
    /// How many bodies the shove has been passed through.
    depth: u32,
}

impl Turn {
    fn passed_on(self) -> Turn {
        Turn { depth: self.depth + 1, ..self }
    }
}

/// A body that has to make way for a step.
#[derive(Clone, Copy)]
struct Shove {
    seat: usize,
    /// The direction from the body that shoves it.
    away: Vec2,
    /// How far it has to go in that direction.
    needed: f64,
}

/// Moves the bodies of a batch one at a time, in order of rank.
pub fn take_turns(batch: &mut Batch) {
    let mut turns = std::mem::take(&mut batch.share.turns);
    turns.clear();
    turns.extend(
        (0..batch.bodies.len()).filter_map(|seat| Some((rank_in_crush(batch, seat)?, batch.mover(seat), seat))),
    );
    sort_by(&mut turns, |a, b| b.cmp(a));
    batch.share.has_moved.clear();
    batch.share.has_moved.resize(batch.bodies.len(), false);
    batch.share.effects.clear();
    batch.share.moves.clear();
    for &(rank, _, seat) in &turns {
        if !batch.share.has_moved[seat] {
            take_turn(batch, seat, rank == Rank::FIRST);
        }
    }
    batch.share.turns = turns;
}

/// The rank at which a body takes its turn, if it needs one. Those that overlap come first.
#[inline]
fn rank_in_crush(batch: &Batch, seat: usize) -> Option<Rank> {
    let body = &*batch.bodies[seat];
    let has_to_leave =
        |other: &Body| body.overlaps(other) && body.collides(other) && (!body.is_immovable || other.is_immovable);
    if batch.setting.fates[batch.mover(seat)] != Fate::Crowded {
        None
    } else if batch.neighbours(seat).any(|other| has_to_leave(batch.bodies[other])) {
        Some(Rank::FIRST)
    } else {
        (!body.is_still()).then_some(body.rank)
    }
}

fn take_turn(batch: &mut Batch, owner: usize, is_parting: bool) {
    let step = if is_parting { parting_step(batch, owner) } else { batch.own_step(owner) };
    move_among_others(batch, Turn { owner, is_parting, depth: 0 }, owner, step);
}

/// A step out of those that a body overlaps.
fn parting_step(batch: &mut Batch, seat: usize) -> Vec2 {
    let (body, mut away) = (&*batch.bodies[seat], Vec2::ZERO);
    for other in batch.neighbours(seat).map(|other| &*batch.bodies[other]) {
        if body.overlaps(other) && body.collides(other) {
            // A little of a direction of its own, which keeps changing, parts those on one spot or in a corner.
            let tick = (batch.setting.now * PARTING_JITTER_RATE) as u64 as u8;
            let own = jitter::direction(batch.mover(seat) + usize::from(tick));
            let direction = (body.position - other.position).unit() + own * PARTING_JITTER;
            away += direction.unit() * (SKIN - body.gap_to(other));
        }
    }
    batch.share.effects.push(Effect::Parted { mover: body.index as usize });
    at_most(away, PARTING_SPEED * batch.stride(seat))
}

fn move_among_others(batch: &mut Batch, turn: Turn, seat: usize, wanted: Vec2) {
    batch.share.has_moved[seat] = true;
    // Whoever could not be shoved far enough is a constraint from then on, and the next attempt slides round them.
    let mut step = allowed_step(batch, turn, seat, wanted);
    while let Some(shove) = next_shove(batch, turn, seat, step) {
        let retreat = shoved_step(batch, turn, shove, step.unit());
        move_among_others(batch, turn.passed_on(), shove.seat, retreat);
        step = allowed_step(batch, turn, seat, wanted);
    }
    let body = &*batch.bodies[seat];
    let (slow, tiny) = (TURNING_BACK * body.top_speed, TREMBLE * body.top_speed * batch.setting.seconds);
    let turns_back = step.dot(body.velocity) < 0.0 && body.velocity.length_squared() > slow * slow;
    let stays = turns_back || step.length_squared() < tiny * tiny || slides_onto_dear_ground(batch, seat, wanted, step);
    batch.advance(seat, if stays { Vec2::ZERO } else { step });
}

/// Whether a step that others have turned aside leads onto dear ground, where the wanted one would not.
fn slides_onto_dear_ground(batch: &Batch, seat: usize, wanted: Vec2, step: Vec2) -> bool {
    let body = &*batch.bodies[seat];
    let view = body.view(batch.setting.map);
    view.mesh().has_terrain() && step != wanted && {
        let dear = terrain::dear_at(view, body.position);
        let leads_in =
            |step: Vec2| terrain::is_dear(view, body.position + step + step.unit() * (DEAR_MARGIN * body.size()), dear);
        leads_in(step) && !leads_in(wanted)
    }
}

/// The body that is most in the way of a step, among those that can be shoved.
fn next_shove(batch: &Batch, turn: Turn, seat: usize, step: Vec2) -> Option<Shove> {
    let (body, mut most) = (&*batch.bodies[seat], None::<Shove>);
    let mut consider = |other: usize, shift: Vec2| {
        let obstacle = &*batch.bodies[other];
        let offset = obstacle.position + shift - body.position;
        let (away, gap) = (offset.unit(), offset.length() - body.radius - obstacle.radius);
        let closing = step.dot(away);
        // It is shoved a little farther than it has to be, which lets the one behind it pick up speed.
        let extra = (2.0 * closing).min(0.5 * CONTACT_GAP * body.size());
        let needed = closing + SKIN + extra - gap;
        let is_most = needed > most.map_or(0.0, |most| most.needed) && closing > 0.0;
        if is_most && gap >= -OVERLAP && can_shove(batch, turn, seat, other) {
            most = Some(Shove { seat: other, away, needed });
        }
    };
    batch.neighbours(seat).for_each(|other| consider(other, Vec2::ZERO));
    if batch.setting.is_held[body.index as usize] {
        batch.meetings(seat).for_each(|(other, shift)| consider(other, shift));
    }
    most
}

/// The nearest step to the wanted one that touches nothing but those it can shove.
fn allowed_step(batch: &mut Batch, turn: Turn, seat: usize, wanted: Vec2) -> Vec2 {
    find_constraints(batch, turn, seat, wanted.length());
    batch.share.constraints.nearest(wanted)
}

fn find_constraints(batch: &mut Batch, turn: Turn, seat: usize, reach: f64) {
    let (body, share) = (&mut *batch.bodies[seat], &mut *batch.share);
    share.constraints.clear();
    body.constrain_by_walls(body.view(batch.setting.map), reach, &mut share.walls, &mut share.constraints);
    let body = &*batch.bodies[seat];
    for other in batch.neighbours(seat) {
        let obstacle = &*batch.bodies[other];
        let offset = obstacle.position - body.position;
        let distance = offset.length();
        let gap = distance - body.radius - obstacle.radius - SKIN;
        let is_solid = body.collides(obstacle) && gap > -SKIN - OVERLAP && distance > 0.0;
        if gap < reach && is_solid && !can_shove(batch, turn, seat, other) {
            batch.share.constraints.add(offset * (1.0 / distance), gap);
        }
    }
    if batch.setting.is_held[body.index as usize] {
        for (other, shift) in batch.meetings(seat) {
            let obstacle = &*batch.bodies[other];
            let offset = obstacle.position + shift - body.position;
            let gap = offset.length() - body.radius - obstacle.radius - SKIN;
            if gap < reach && gap > -SKIN - OVERLAP && !can_shove(batch, turn, seat, other) {
                batch.share.constraints.add(offset.unit(), gap);
            }
        }
        for (reservation, holder) in batch.setting.reservations {
            let offset = reservation.at - body.position;
            let gap = offset.length() - body.radius - reservation.radius - SKIN;
            if gap < reach && reservation.keeps_out(body, holder) {
                batch.share.constraints.add(offset.unit(), gap);
            }
        }
    }
}

fn can_shove(batch: &Batch, turn: Turn, seat: usize, other: usize) -> bool {
    let (owner, obstacle) = (&*batch.bodies[turn.owner], &*batch.bodies[other]);
    let is_willing = obstacle.makes_way_for(owner) && obstacle.makes_way_for(&*batch.bodies[seat]);
    let is_fixed = !is_willing || !obstacle.collides(&*batch.bodies[seat]) || batch.share.has_moved[other];
    let holds_ground = obstacle.mode == Mode::Steered && obstacle.rank.priority() >= owner.rank.priority();
    let has_right =
        || seat != turn.owner || (owner.wanted != Vec2::ZERO && !owner.defers_to(obstacle)) || turn.is_parting;
    !is_fixed && !holds_ground && turn.depth < LONGEST_SHOVE && has_right()
}

/// How a body makes way for one that is going along `direction`: by its own step if that will do, or else back and to
/// one side.
fn shoved_step(batch: &mut Batch, turn: Turn, Shove { seat, away, needed }: Shove, direction: Vec2) -> Vec2 {
    let own = batch.own_step(seat);
    let stride = batch.stride(seat);
    let needed = needed.min(stride);
    if own.dot(away) >= LEAVING_ANYWAY * needed {
        return own;
    }
    let sideways = sidestep(batch, seat, away, direction);
    find_constraints(batch, turn.passed_on(), seat, stride);
    let (view, position, size) =
        (batch.bodies[seat].view(batch.setting.map), batch.bodies[seat].position, batch.bodies[seat].size());
    let dear = terrain::dear_at(view, position);
    let (mut best, mut most) = (Vec2::ZERO, 0.0);
    for attempt in [away + sideways, away, direction, away - sideways] {
        let step = batch.share.constraints.nearest(attempt.unit() * stride);
        if terrain::is_dear(view, position + step + step.unit() * (DEAR_MARGIN * size), dear) {
            continue;
        }
        let gained = step.dot(away);
        if gained > most {
            best = step * (needed / gained).min(1.0);
            most = gained;
        }
        if gained > GOOD_RETREAT * needed {
            break;
        }
    }
    let [mover, by] = [seat, turn.owner].map(|seat| batch.mover(seat));
    batch.share.effects.push(Effect::Shoved { mover, by, is_parting: turn.is_parting });
    best
}

/// How far a shoved body goes across the shove for each pixel along it, and which way. That is the side with more room,
/// unless it keeps to one side of a street: a queue that buckled outwards would block the oncoming traffic.
fn sidestep(batch: &Batch, seat: usize, away: Vec2, direction: Vec2) -> Vec2 {
    let body = &*batch.bodies[seat];
    if body.is_walking() && body.is_in_street {
        return away.left() * (TOWARDS_OWN_SIDE * away.dot(body.heading));
    }
    let wall = body.view(batch.setting.map).walls().nearest(body.position, body.clearance + body.size());
    let from_wall =
        wall.map_or(Vec2::ZERO, |(towards, distance)| towards * ((distance - body.clearance) / body.size() - 1.0));
    let side = away.left() * 1_f64.copysign(direction.cross(away + from_wall * WALL_AVERSION));
    side * direction.dot(away).max(0.0)
}
