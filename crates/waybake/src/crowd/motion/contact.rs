//! Moving a body that is about to touch others.
//!
//! Whoever is in the way and has not moved yet moves first, on the other's turn, and shoves others in its turn. That is
//! priority inheritance (Okumura, Machida, Défago and Tamura, "Priority inheritance with backtracking for iterative
//! multi-agent path finding", 2019) in continuous space.

use super::substep::Substep;
use crate::crowd::agent::body::{Mode, OVERLAP, at_most};
use crate::crowd::{broadphase::CONTACT_GAP, effect::Effect, jitter, terrain};
use crate::geometry::Vec2;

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
    index: usize,
    /// The direction from the body that shoves it.
    away: Vec2,
    /// How far it has to go in that direction.
    needed: f64,
}

pub fn take_turn(substep: &mut Substep, owner: usize, is_parting: bool) {
    let step = if is_parting { parting_step(substep, owner) } else { substep.scratch.own_steps[owner] };
    move_among_others(substep, Turn { owner, is_parting, depth: 0 }, owner, step);
}

/// A step out of those that a body overlaps.
fn parting_step(substep: &mut Substep, index: usize) -> Vec2 {
    let (body, mut away) = (&substep.bodies[index], Vec2::ZERO);
    for other in substep.broadphase.contacts(index).iter().map(|&other| &substep.bodies[other as usize]) {
        if body.overlaps(other) && body.collides(other) {
            // A little of a direction of its own, which keeps changing, parts those on one spot or in a corner.
            let tick = (substep.now * PARTING_JITTER_RATE) as u64 as u8;
            let own = jitter::direction(index + usize::from(tick));
            let direction = (body.position - other.position).unit() + own * PARTING_JITTER;
            away += direction.unit() * (SKIN - body.gap_to(other));
        }
    }
    substep.scratch.effects.push(Effect::Parted { mover: index });
    at_most(away, PARTING_SPEED * substep.broadphase.discs[index].speed_limit() * substep.seconds)
}

fn move_among_others(substep: &mut Substep, turn: Turn, index: usize, wanted: Vec2) {
    substep.scratch.has_moved[index] = true;
    // Whoever could not be shoved far enough is a constraint from then on, and the next attempt slides round them.
    let mut step = allowed_step(substep, turn, index, wanted);
    while let Some(shove) = next_shove(substep, turn, index, step) {
        let retreat = shoved_step(substep, turn, shove, step.unit());
        move_among_others(substep, turn.passed_on(), shove.index, retreat);
        step = allowed_step(substep, turn, index, wanted);
    }
    let body = &substep.bodies[index];
    let (slow, tiny) = (TURNING_BACK * body.top_speed, TREMBLE * body.top_speed * substep.seconds);
    let turns_back = step.dot(body.velocity) < 0.0 && body.velocity.length_squared() > slow * slow;
    let stays =
        turns_back || step.length_squared() < tiny * tiny || slides_onto_dear_ground(substep, index, wanted, step);
    substep.advance(index, if stays { Vec2::ZERO } else { step });
}

/// Whether a step that others have turned aside leads onto dear ground, where the wanted one would not.
fn slides_onto_dear_ground(substep: &Substep, index: usize, wanted: Vec2, step: Vec2) -> bool {
    let body = &substep.bodies[index];
    let view = body.view(substep.map);
    view.mesh().has_terrain() && step != wanted && {
        let dear = terrain::dear_at(view, body.position);
        let leads_in =
            |step: Vec2| terrain::is_dear(view, body.position + step + step.unit() * (DEAR_MARGIN * body.size()), dear);
        leads_in(step) && !leads_in(wanted)
    }
}

/// The body that is most in the way of a step, among those that can be shoved.
fn next_shove(substep: &Substep, turn: Turn, index: usize, step: Vec2) -> Option<Shove> {
    let (body, mut most) = (&substep.bodies[index], None::<Shove>);
    let mut consider = |other: usize, shift: Vec2| {
        let obstacle = &substep.bodies[other];
        let offset = obstacle.position + shift - body.position;
        let (away, gap) = (offset.unit(), offset.length() - body.radius - obstacle.radius);
        let closing = step.dot(away);
        // It is shoved a little farther than it has to be, which lets the one behind it pick up speed.
        let extra = (2.0 * closing).min(0.5 * CONTACT_GAP * body.size());
        let needed = closing + SKIN + extra - gap;
        let is_most = needed > most.map_or(0.0, |most| most.needed) && closing > 0.0;
        if is_most && gap >= -OVERLAP && can_shove(substep, turn, index, other) {
            most = Some(Shove { index: other, away, needed });
        }
    };
    substep.broadphase.contacts(index).iter().for_each(|&other| consider(other as usize, Vec2::ZERO));
    if substep.scratch.is_held[index] {
        substep.broadphase.meetings.of(index).for_each(|meeting| consider(meeting.other, meeting.shift));
    }
    most
}

/// The nearest step to the wanted one that touches nothing but those it can shove.
fn allowed_step(substep: &mut Substep, turn: Turn, index: usize, wanted: Vec2) -> Vec2 {
    find_constraints(substep, turn, index, wanted.length());
    substep.scratch.constraints.nearest(wanted)
}

fn find_constraints(substep: &mut Substep, turn: Turn, index: usize, reach: f64) {
    let (body, scratch) = (&mut substep.bodies[index], &mut *substep.scratch);
    scratch.constraints.clear();
    body.constrain_by_walls(body.view(substep.map), reach, &mut scratch.walls, &mut scratch.constraints);
    let body = &substep.bodies[index];
    for other in substep.broadphase.contacts(index).iter().map(|&other| other as usize) {
        let obstacle = &substep.bodies[other];
        let offset = obstacle.position - body.position;
        let distance = offset.length();
        let gap = distance - body.radius - obstacle.radius - SKIN;
        let is_solid = body.collides(obstacle) && gap > -SKIN - OVERLAP && distance > 0.0;
        if gap < reach && is_solid && !can_shove(substep, turn, index, other) {
            substep.scratch.constraints.add(offset * (1.0 / distance), gap);
        }
    }
    if substep.scratch.is_held[index] {
        for meeting in substep.broadphase.meetings.of(index) {
            let obstacle = &substep.bodies[meeting.other];
            let offset = obstacle.position + meeting.shift - body.position;
            let gap = offset.length() - body.radius - obstacle.radius - SKIN;
            if gap < reach && gap > -SKIN - OVERLAP && !can_shove(substep, turn, index, meeting.other) {
                substep.scratch.constraints.add(offset.unit(), gap);
            }
        }
        for reservation in substep.reservations {
            let offset = reservation.at - body.position;
            let gap = offset.length() - body.radius - reservation.radius - SKIN;
            if gap < reach && reservation.keeps_out(body, substep.bodies) {
                substep.scratch.constraints.add(offset.unit(), gap);
            }
        }
    }
}

fn can_shove(substep: &Substep, turn: Turn, index: usize, other: usize) -> bool {
    let (owner, obstacle) = (&substep.bodies[turn.owner], &substep.bodies[other]);
    let is_willing = obstacle.makes_way_for(owner) && obstacle.makes_way_for(&substep.bodies[index]);
    let is_fixed = !is_willing || !obstacle.collides(&substep.bodies[index]) || substep.scratch.has_moved[other];
    let holds_ground = obstacle.mode == Mode::Steered && obstacle.rank.priority() >= owner.rank.priority();
    let has_right =
        || index != turn.owner || (owner.wanted != Vec2::ZERO && !owner.defers_to(obstacle)) || turn.is_parting;
    !is_fixed && !holds_ground && turn.depth < LONGEST_SHOVE && has_right()
}

/// How a body makes way for one that is going along `direction`: by its own step if that will do, or else back and to
/// one side.
fn shoved_step(substep: &mut Substep, turn: Turn, Shove { index, away, needed }: Shove, direction: Vec2) -> Vec2 {
    let own = substep.scratch.own_steps[index];
    let stride = substep.broadphase.discs[index].speed_limit() * substep.seconds;
    let needed = needed.min(stride);
    if own.dot(away) >= LEAVING_ANYWAY * needed {
        return own;
    }
    let sideways = sidestep(substep, index, away, direction);
    find_constraints(substep, turn.passed_on(), index, stride);
    let (view, position, size) =
        (substep.bodies[index].view(substep.map), substep.bodies[index].position, substep.bodies[index].size());
    let dear = terrain::dear_at(view, position);
    let (mut best, mut most) = (Vec2::ZERO, 0.0);
    for attempt in [away + sideways, away, direction, away - sideways] {
        let step = substep.scratch.constraints.nearest(attempt.unit() * stride);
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
    substep.scratch.effects.push(Effect::Shoved { mover: index, by: turn.owner, is_parting: turn.is_parting });
    best
}

/// How far a shoved body goes across the shove for each pixel along it, and which way. That is the side with more room,
/// unless it keeps to one side of a street: a queue that buckled outwards would block the oncoming traffic.
fn sidestep(substep: &Substep, index: usize, away: Vec2, direction: Vec2) -> Vec2 {
    let body = &substep.bodies[index];
    if body.is_walking() && body.is_in_street {
        return away.left() * (TOWARDS_OWN_SIDE * away.dot(body.heading));
    }
    let wall = body.view(substep.map).walls().nearest(body.position, body.clearance + body.size());
    let from_wall =
        wall.map_or(Vec2::ZERO, |(towards, distance)| towards * ((distance - body.clearance) / body.size() - 1.0));
    let side = away.left() * 1_f64.copysign(direction.cross(away + from_wall * WALL_AVERSION));
    side * direction.dot(away).max(0.0)
}
