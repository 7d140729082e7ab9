//! Doing something about a mover that is getting nowhere. The measures grow with the time that it has been stuck.

use super::roster::{Context, Roster};
use super::{actor::Actor, detours, effects};
use crate::crowd::agent::progress::{BLOCKED, STALLED};
use crate::crowd::agent::{Agent, body::Body};
use crate::crowd::traffic::blockers::{self, BLOCKING_GAP};
use crate::crowd::traffic::right_of_way;
use crate::crowd::traffic::stalls::{ChainEnd, follow_chain};
use crate::crowd::{effect::Effect, events::EventKind, jitter, steering::Steering};
use crate::geometry::Vec2;

/// In seconds without a gain: when a mover gives up a refuge, and when it may draw another place in the line.
const GIVEN_UP: f64 = 3.0;
const HOPELESS: f64 = 6.0;
/// A roll of the dice above this, about one in seven, lets it.
const LUCKY_ROLL: f64 = 0.9;
const ROLLS_A_SECOND: f64 = 60.0;
/// In seconds: how long a mover presses on.
const PRESS_TIME: f64 = 1.0;
/// In seconds: how long a mover pushes without moving before it backs off, and for how long it does.
const WEDGED: f64 = 2.0;
const BACKING_TIME: f64 = 0.4;
/// The share of its top speed at which it backs off.
const BACKING_SPEED: f64 = 0.5;
/// The share of its top speed under which a mover whose formation holds it back does not expect to get anywhere.
const CONTENT_PACE: f64 = 0.3;
/// The cosine of the angle beyond which a vehicle has to turn before it can drive.
const FACING_AHEAD: f64 = 0.9;
/// A mover has got somewhere when it has gone the least of: this many sizes, what it walks in this many seconds, and
/// this many times its acceleration, which is what it covers from rest in about a third of a second.
const STRIDE_SIZES: f64 = 0.5;
const STRIDE_SECONDS: f64 = 0.15;
const STRIDE_ACCELERATION: f64 = 0.05;
/// In a mover's sizes: how far it has to get from where it was held up to have left that behind.
const NEIGHBOURHOOD: f64 = 14.0;
/// How much faster than it grows the time that a mover has pushed for is forgotten.
const FORGETTING: f64 = 2.0;

/// Notes how a walking mover is getting on. Returns whether any measure may be due.
pub fn note_progress(body: &Body, agent: &mut Agent, steering: &Steering, remaining: f64, now: f64) -> bool {
    let is_turning =
        agent.settings.forward_only() && body.facing.dot(steering.velocity.unit()) < FACING_AHEAD && body.spin != 0.0;
    let is_content = agent.pace() < CONTENT_PACE * body.top_speed || is_turning;
    let stride =
        (STRIDE_SIZES * body.size()).min(STRIDE_SECONDS * body.top_speed).min(STRIDE_ACCELERATION * body.acceleration);
    let interval = agent.thought_interval(body);
    if agent.activity.is_travelling() {
        agent.holdup.note(body.position, NEIGHBOURHOOD * body.size(), now);
    }
    let progress = &mut agent.progress;
    progress.note(body.position, remaining, if is_content { 0.0 } else { stride }, now);
    progress.waits_for = steering.held_up_by();
    let pushed = if pushed_against(steering, body.size()).is_some() { interval } else { -FORGETTING * interval };
    progress.pushed_for = (progress.pushed_for + pushed).max(0.0);
    let is_stuck = progress.fruitless_for(now).max(progress.stalled_for(now)) > STALLED;
    if is_stuck {
        agent.trouble.note_stuck(now, interval);
    }
    is_stuck || steering.obstructed_by.is_some() || steering.waits_for_standing || body.is_ghost
}

/// A rooted mover keeps its order, and is not stuck.
pub fn wait_rooted(actor: &mut Actor) {
    actor.body.relax();
    actor.body.heading = Vec2::ZERO;
    actor.agent.progress.restart(actor.body.position, actor.dispatch.now);
    actor.dispatch.bookings.cancel(actor.index);
}

/// The mover that this one has the right of way over, and is walking into.
fn pushed_against(steering: &Steering, size: f64) -> Option<usize> {
    let touched = steering.obstructed_by.filter(|other| other.gap < BLOCKING_GAP * size);
    touched.filter(|_| steering.velocity != Vec2::ZERO).map(|other| other.index)
}

/// Takes whatever measure is due.
pub fn relieve(roster: &mut Roster, context: &mut Context, index: usize, steering: &Steering) {
    let (body, now) = (&roster.store.bodies[index], roster.dispatch.now);
    let pushed = pushed_against(steering, body.size());
    if body.is_ghost && !body.is_pressing {
        roster.store.bodies[index].is_ghost = !blockers::movers_ahead(&roster.scene(context), index).is_empty();
    }
    let is_against_parked = pushed.is_some_and(|other| roster.store.bodies[other].is_standing());
    if is_against_parked && roster.store.agents[index].progress.is_setting_out(now) {
        break_out_if_boxed_in(roster, context, index);
    }
    if roster.store.agents[index].progress.stalled_for(now) > STALLED {
        look_into_stall(roster, context, index);
    }
    let is_getting_nowhere = roster.store.agents[index].progress.fruitless_for(now) > STALLED;
    // A leader goes through its own squad.
    let is_free_to_go_round =
        roster.store.agents[index].activity.is_travelling() && roster.store.agents[index].squad.is_none();
    if is_against_parked
        && is_getting_nowhere
        && is_free_to_go_round
        && !pushed.is_some_and(|other| roster.store.can_trade(index, other))
    {
        detours::go_round_parked(roster, context, index);
    }
    if let Some(other) = steering.obstructed_by
        && roster.store.bodies[index].is_walking()
        && roster.dispatch.planner.can_search()
        && right_of_way::needs_ruling(&roster.scene(context), index, other)
    {
        let with = roster.store.id(other.index);
        let mut actor = roster.actor(index);
        actor.agent.progress.arbitrated_at = now;
        if actor.agent.progress.has_reported.contended.replace(with) != Some(with) {
            actor.report(EventKind::Contended { with });
        }
        for effect in right_of_way::arbitrate(&mut roster.refuge_search(context), index, other.index) {
            effects::apply(roster, effect);
        }
    }
    if roster.store.agents[index].progress.fruitless_for(now) > STALLED && roster.store.bodies[index].is_walking() {
        take_last_resort(roster, context, index);
    }
}

/// In a queue a mover waits. In a deadlock the best-ranked presses on, and in the end everyone does.
fn look_into_stall(roster: &mut Roster, context: &mut Context, index: usize) {
    let (end, now) = (follow_chain(&roster.scene(context), index), roster.dispatch.now);
    let progress = &mut roster.store.agents[index].progress;
    progress.jammed_since = (end != ChainEnd::Moving).then(|| progress.jammed_since.unwrap_or(now));
    let (is_blocked, jammed_for) = (progress.stalled_for(now) > BLOCKED, progress.jammed_for(now));
    let is_best_of_deadlock = end == ChainEnd::Closed { is_best: true };
    if is_best_of_deadlock || (jammed_for > GIVEN_UP && end != ChainEnd::Barred) {
        progress.presses_until = now + PRESS_TIME;
    }
    let is_newly_blocked = is_blocked && !std::mem::replace(&mut progress.has_reported.blocked, true);
    match progress.waits_for {
        Some(with) if is_best_of_deadlock && is_blocked => {
            effects::apply(roster, Effect::Deadlock { mover: index, with })
        }
        Some(_) => {}
        None => roster.actor(index).replan(),
    }
    if is_newly_blocked {
        report_blocked(roster, context, index);
    }
    if jammed_for > STALLED {
        break_out_if_boxed_in(roster, context, index);
    }
    back_off_if_wedged(&mut roster.actor(index));
}

fn report_blocked(roster: &mut Roster, context: &Context, index: usize) {
    let (blockers, wall) = blockers::blockers(&roster.scene(context), index);
    let by = roster.store.agents[index].progress.waits_for.map(|other| roster.store.id(other));
    let mut actor = roster.actor(index);
    let times = actor.agent.trouble.note_blocked(by) as usize;
    let wall = wall.map(|ends| ends.map(|end| actor.dispatch.coordinates.position_out(end)));
    actor.report(EventKind::Blocked { blockers, times, wall });
}

/// If a mover cannot take a step in any direction, says so and has the parked movers round it scatter.
fn break_out_if_boxed_in(roster: &mut Roster, context: &mut Context, index: usize) {
    if roster.store.agents[index].progress.has_reported.boxed_in {
        return;
    }
    let Some(around) = blockers::boxed_in_by(&roster.scene(context), index) else { return };
    let mut actor = roster.actor(index);
    actor.agent.progress.has_reported.boxed_in = true;
    actor.agent.progress.arbitrated_at = actor.dispatch.now;
    actor.report(EventKind::BoxedIn);
    for other in around {
        let store = &roster.store;
        let is_parked = store.bodies[other].is_standing() && !store.agents[other].activity.is_yielding();
        if is_parked
            && store.bodies[other].makes_way_for(&store.bodies[index])
            && !store.can_trade(index, other)
            && let Some(effect) = right_of_way::scatter(&mut roster.refuge_search(context), other, index)
        {
            let from = roster.store.id(index);
            roster.actor(other).report(EventKind::Scattered { from });
            effects::apply(roster, effect);
        }
    }
}

/// A mover that has pushed in vain may have wedged the other into a corner, from which only stepping back frees it.
fn back_off_if_wedged(Actor { index, body, agent, dispatch }: &mut Actor) {
    if agent.progress.pushed_for.min(agent.progress.stalled_for(dispatch.now)) > WEDGED {
        agent.progress.pushed_for = 0.0;
        body.wanted = -body.heading * (BACKING_SPEED * body.top_speed);
        body.halt = None;
        dispatch.schedule.sleep_until(*index, dispatch.now + BACKING_TIME);
    }
}

/// Pushes through, gives up, or now and then tries its luck at another place in the line.
fn take_last_resort(roster: &mut Roster, context: &Context, index: usize) {
    let mut actor = roster.actor(index);
    let (agent, now) = (&mut *actor.agent, actor.dispatch.now);
    let fruitless_for = agent.progress.fruitless_for(now);
    let may_push = agent.settings.push_through_after().is_some_and(|after| fruitless_for > after.into());
    if may_push && !actor.body.is_ghost && agent.progress.waits_for.is_some() {
        actor.body.is_ghost = true;
        agent.progress.presses_until = now + PRESS_TIME;
        actor.report(EventKind::PushedThrough);
    } else if fruitless_for > GIVEN_UP && agent.activity.is_yielding() {
        actor.resume();
    } else if fruitless_for > agent.errand.order.patience.into()
        && agent.progress.jammed_since.is_some()
        && agent.activity.is_travelling()
        && agent.errand.has_fallback()
    {
        actor.fall_back();
    } else if fruitless_for > HOPELESS
        && jitter::roll(index, now, ROLLS_A_SECOND) > LUCKY_ROLL
        && follow_chain(&roster.scene(context), index) != ChainEnd::Barred
    {
        roster.actor(index).draw_ticket();
    }
}
