//! A substep of the tile-locked movers: they go on, those at a centre choose, and those that have chosen set out.

use super::goals;
use crate::crowd::agent::activity::Activity;
use crate::crowd::agent::footing::Footing;
use crate::crowd::orders::roster::{Context, Roster};
use crate::crowd::orders::{actor::Actor, links};
use crate::crowd::tiles::{self, Board, Move, Occupancy, Step};
use crate::crowd::{events::EventKind, store::Store};
use crate::geometry::{FloorRow, Vec2};
use crate::{format::LinkKindData, map::MapState};

/// The least share of its speed that a formation leaves a mover, which has to finish its step.
const SLOWEST_PACE: f64 = 0.3;
/// A mover stays this share of a step short of the edge of a tile while the one ahead of it is on the other edge.
const EDGE: f64 = 1e-3;
/// In seconds: a mover that makes room for another again within this time does not say so again.
const ONE_ENCOUNTER: f64 = 2.0;

/// The bodies have then to be put where [`pose`] says.
pub fn step(roster: &mut Roster, context: &mut Context, occupancy: &mut Occupancy, seconds: f64) {
    let (movers, row) = (roster.store.tile_locked.clone(), roster.dispatch.coordinates.floors());
    let spare = advance(&mut roster.store, &movers, row, seconds);
    movers.iter().for_each(|&mover| stand_on_centre(&mut roster.store, mover));
    let is_choosing =
        |store: &Store, mover: usize| !store.bodies[mover].is_standing() && !store.agents[mover].is_stepping();
    if !movers.iter().any(|&mover| is_choosing(&roster.store, mover)) {
        return;
    }
    occupancy.fill(&roster.scene(context), &roster.dispatch.reservations);
    for &mover in &movers {
        if is_choosing(&roster.store, mover) {
            goals::at_centre(roster, context, occupancy, mover);
        }
    }
    for (mover, chosen) in tiles::choose_moves(&roster.scene(context), occupancy) {
        let Move::Steps { step, follows, detour, yields_to } = chosen else {
            if let Move::Waits { blocker } = chosen {
                roster.store.agents[mover].progress.waits_for = blocker;
            }
            continue;
        };
        yields_to.into_iter().for_each(|other| note_yielding(roster, mover, other));
        set_out(&mut roster.actor(mover), context.map, step, follows, detour);
        // One of a pack that moves up for another stays there.
        let rest = roster.store.agents[mover].activity.rest();
        if let Some(rest) = rest.filter(|_| yields_to.is_some_and(|other| roster.store.are_one_pack(mover, other))) {
            roster.actor(mover).rest_here(rest);
        }
        // A mover goes on from a centre without a break in its stride.
        let spare = movers.binary_search(&mover).map_or(0.0, |place| spare[place]);
        let done = share_after(&roster.store, mover, row, spare).min(0.5 - EDGE).min(limit(&roster.store, mover, row));
        roster.store.agents[mover].footing.iter_mut().for_each(|footing| footing.done = done);
    }
}

/// Whether a mover has arrived is judged by where its body is.
fn stand_on_centre(store: &mut Store, mover: usize) {
    let footing = store.agents[mover].footing.as_deref().filter(|footing| !footing.is_stepping());
    footing.into_iter().for_each(|footing| store.bodies[mover].position = footing.to);
}

/// Moves on those that are in mid-step. Returns, per mover, the seconds that it has left after getting to a centre.
fn advance(store: &mut Store, movers: &[usize], row: FloorRow, seconds: f64) -> Vec<f64> {
    let unhindered: Vec<f64> = movers.iter().map(|&mover| share_after(store, mover, row, seconds)).collect();
    let unhindered_of = |mover: usize| movers.binary_search(&mover).map_or(0.0, |place| unhindered[place]);
    let allowed = |&mover: &usize| {
        let ahead = std::iter::successors(leader(store, mover, row), |&other| leader(store, other, row));
        ahead.take(movers.len()).map(|other| behind(unhindered_of(other))).fold(unhindered_of(mover), f64::min)
    };
    let allowed: Vec<f64> = movers.iter().map(allowed).collect();
    let mut spare = vec![0.0; movers.len()];
    for (place, &mover) in movers.iter().enumerate() {
        let speed = speed(store, mover);
        let Some(footing) = store.agents[mover].footing.as_deref_mut().filter(|own| own.is_stepping()) else {
            continue;
        };
        footing.done = footing.done.max(allowed[place]);
        if footing.done >= 1.0 {
            spare[place] = ((footing.done - 1.0) * length(footing, row) / speed).min(seconds);
            *footing = Footing::on(footing.to, footing.stride);
        }
    }
    spare
}

fn length(footing: &Footing, row: FloorRow) -> f64 {
    row.folded(footing.from).distance(row.folded(footing.to)).max(EDGE)
}

fn speed(store: &Store, mover: usize) -> f64 {
    let top_speed = store.bodies[mover].top_speed;
    top_speed.min(store.agents[mover].pace().max(SLOWEST_PACE * top_speed)).max(f64::MIN_POSITIVE)
}

/// The share of its step that a mover will have made after some time, with nobody ahead.
fn share_after(store: &Store, mover: usize, row: FloorRow, seconds: f64) -> f64 {
    let footing = store.agents[mover].footing.as_deref().filter(|footing| footing.is_stepping());
    footing.map_or(0.0, |footing| footing.done + speed(store, mover) * seconds / length(footing, row))
}

/// The mover that is still leaving the tile which this one steps onto.
fn leader(store: &Store, mover: usize, row: FloorRow) -> Option<usize> {
    let own = store.agents[mover].footing.as_deref()?;
    let ahead = store.agents[own.follows?].footing.as_deref().filter(|ahead| ahead.is_stepping())?;
    own.follows.filter(|_| row.folded(ahead.from).distance(row.folded(own.to)) < 0.25 * own.stride)
}

/// The most of its step that a mover may have made when the one ahead has made this much.
fn behind(done: f64) -> f64 {
    match done {
        1.0.. => f64::INFINITY,
        _ if (done - 0.5).abs() < EDGE => 0.5 - EDGE,
        _ => done,
    }
}

fn limit(store: &Store, mover: usize, row: FloorRow) -> f64 {
    let ahead = leader(store, mover, row).and_then(|other| store.agents[other].footing.as_deref());
    ahead.map_or(f64::INFINITY, |ahead| behind(ahead.done))
}

fn note_yielding(roster: &mut Roster, mover: usize, other: usize) {
    let to = roster.store.id(other);
    let mut actor = roster.actor(mover);
    let (last, now) = (&mut actor.agent.last_shove, actor.dispatch.now);
    let is_new = last.by != other || now > last.at + ONE_ENCOUNTER;
    (last.by, last.at) = (other, now);
    if is_new {
        actor.report(EventKind::Yielded { to });
    }
}

fn set_out(actor: &mut Actor, map: &MapState, step: Step, follows: Option<usize>, detour: Option<(Vec<Vec2>, usize)>) {
    let [from, to] = step.ends;
    actor.agent.progress.waits_for = None;
    if let Some(link) = step.link {
        let exit = actor.dispatch.coordinates.position_out(to);
        match actor.body.view(map).link_kind(link) {
            LinkKindData::Jump => {
                links::wait(actor, to);
                return actor.report(EventKind::LinkReached { link, exit });
            }
            LinkKindData::Ledge { .. } => actor.report(EventKind::LedgeReached { link, exit }),
            LinkKindData::Ramp { .. } => {}
        }
        if actor.body.is_walking() {
            actor.agent.course.cross_link();
        }
    }
    if let Some((points, corners)) = detour {
        leave_course(actor, to, &points, corners);
    }
    let row = actor.dispatch.coordinates.floors();
    actor.body.facing =
        Some((row.folded(to) - row.folded(from)).unit()).filter(|&way| way != Vec2::ZERO).unwrap_or(actor.body.facing);
    actor
        .agent
        .footing
        .iter_mut()
        .for_each(|footing| **footing = Footing { from, to, done: 0.0, follows, ..**footing });
    if let Some(board) = Board::of(map, actor.body, actor.agent) {
        actor.agent.course.pass_while(|corner| board.tile_at(corner) == step.to);
    }
}

/// One that rests will come back to its tile.
fn leave_course(actor: &mut Actor, to: Vec2, points: &[Vec2], corners: usize) {
    if let Activity::Parked(rest) = actor.agent.activity {
        actor.agent.goal = actor.agent.home();
        actor.agent.arrival.is_provisional = false;
        actor.agent.plan.destination = actor.agent.goal;
        actor.agent.progress.restart(actor.body.position, actor.dispatch.now);
        actor.take_ticket();
        actor.set_activity(Activity::Returning(rest));
    } else if actor.agent.course.is_empty() {
        // Its route will start from wherever it then is.
        return;
    }
    actor.agent.course.go_by(to, points, corners);
}

/// Where a mover's body is, and its velocity.
pub fn pose(store: &Store, mover: usize, row: FloorRow) -> Option<(Vec2, Vec2)> {
    let footing = store.agents[mover].footing.as_deref()?;
    if !footing.is_stepping() {
        return Some((footing.to, Vec2::ZERO));
    }
    let way = row.folded(footing.to) - row.folded(footing.from);
    let ahead = leader(store, mover, row).filter(|_| limit(store, mover, row) <= footing.done);
    let speed = ahead.into_iter().chain([mover]).map(|mover| speed(store, mover)).fold(f64::MAX, f64::min);
    Some((footing.from + way * footing.done, way.unit() * speed))
}
