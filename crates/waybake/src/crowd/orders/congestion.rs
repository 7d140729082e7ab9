//! Taking the other movers' routes into account: booking the narrow passages on a course, going another way if the
//! queues there are long, and choosing a lane for each bend.

use super::actor::Actor;
use super::roster::{Context, Roster};
use crate::crowd::agent::{Agent, Lane, Timetable, body::Body, course::Bend, settings::Detail};
use crate::crowd::traffic::diversion::{HORIZON, Price, Traveller};
use crate::{crowd::bookings::Bookings, map::ProfileView};
use crate::{crowd::traffic::lanes, geometry::Vec2};

/// In seconds: a delay that is worth watching, and one that is worth a search for another way.
const NOTICEABLE: f64 = 0.5;
const ANNOYING: f64 = 1.5;
/// In seconds: how often a mover that expects a delay looks at the traffic again.
const REVIEW_INTERVAL: f64 = 2.0;
/// In seconds: how far a mover may fall behind its timetable before it makes another.
const LATE: f64 = 1.5;
/// Another way has to be quicker by this many seconds and this share, so that a mover does not waver between two.
const LEAST_SAVING: f64 = 0.8;
const LEAST_SAVING_SHARE: f64 = 0.04;
/// In a mover's sizes: how far it walks in the time for which it fills a door.
const HEADWAY: f64 = 4.5;
/// In those times: what a mover that is stuck costs each that comes after it. A queue that goes one way drains as the
/// bookings say, and one that others cross takes far longer.
const TOLL_IN_A_QUEUE: f64 = 0.5;
const TOLL_WHEN_CROSSED: f64 = 4.0;
/// In seconds: how long after it last kept to its side a mover counts as being crossed.
const CROSSED_TIME: f64 = 3.0;
/// In seconds: how long after setting out a mover chooses its lane, by when those round it have their routes too.
const FALLING_IN: f64 = 0.3;

fn minds_traffic(agent: &Agent) -> bool {
    agent.activity.is_travelling() && agent.leader.is_none() && agent.tuning.detail != Detail::RouteOnly
}

/// Books a course that has just been planned.
pub fn start(roster: &mut Roster, context: &Context, index: usize) {
    let mut actor = roster.actor(index);
    actor.cancel_bookings();
    if minds_traffic(actor.agent) {
        actor.agent.timetable.is_for_crowd = actor.agent.has_company;
        review(roster, context, index);
    }
}

#[inline]
pub fn is_review_due(body: &Body, agent: &Agent, now: f64) -> bool {
    let timetable = &agent.timetable;
    let is_late = lateness(body, agent, now) > LATE;
    now >= timetable.review_at || is_late || (agent.has_company && !timetable.is_for_crowd)
}

/// The share of the time since it made its timetable that a mover has lost.
fn slowness(body: &Body, agent: &Agent, now: f64) -> f64 {
    (lateness(body, agent, now) / (now - agent.timetable.made_at).max(LATE)).clamp(0.0, 1.0)
}

#[inline]
fn lateness(body: &Body, agent: &Agent, now: f64) -> f64 {
    now + agent.course.remaining(body.position) / agent.tuning.speed - agent.timetable.due_at
}

/// What the traffic on a mover's course costs it now. It changes nothing that another mover sees.
pub fn survey(view: ProfileView, body: &Body, agent: &mut Agent, bookings: &Bookings, now: f64) -> Price {
    agent.timetable.is_for_crowd |= agent.has_company;
    Traveller::of(view, body, agent, now).price(bookings, agent.course.stage())
}

/// Books the course afresh, or a better one.
pub fn review(roster: &mut Roster, context: &Context, index: usize) {
    let view = roster.store.bodies[index].view(context.map);
    let Actor { body, agent, dispatch, .. } = roster.actor(index);
    let price = survey(view, body, agent, &dispatch.bookings, dispatch.now);
    rebook(roster, context, index, price);
}

/// Books a course that was surveyed at the start of this substep. A delay that would make the mover look for another way
/// is checked first, since those before it may have just left the queue.
pub fn finish_review(roster: &mut Roster, context: &Context, index: usize, price: Price) {
    if price.delay.seconds() > ANNOYING {
        review(roster, context, index);
    } else {
        rebook(roster, context, index, price);
    }
}

fn rebook(roster: &mut Roster, context: &Context, index: usize, mut price: Price) {
    roster.dispatch.bookings.cancel(index);
    let agent = &roster.store.agents[index];
    let slowness = slowness(&roster.store.bodies[index], agent, roster.dispatch.now);
    let may_divert = agent.settings.avoids_traffic() && agent.errand.order.route.is_none() && !agent.plan.is_surcharged;
    if may_divert && price.delay.seconds() > ANNOYING && roster.dispatch.planner.can_divert() {
        price = divert(roster, context, index, price);
    }

    let actor = roster.actor(index);
    let (body, now) = (&*actor.body, actor.dispatch.now);
    let headway = HEADWAY * body.size() / actor.agent.tuning.speed;
    let is_crossed = now < body.keeps_side_until + CROSSED_TIME;
    let weight = if is_crossed { TOLL_WHEN_CROSSED } else { TOLL_IN_A_QUEUE };
    for (number, &(gate, due_at)) in price.gates.iter().enumerate() {
        let toll = if number == 0 { weight * headway * slowness } else { 0.0 };
        actor.dispatch.bookings.book(index, gate, due_at, headway, toll);
    }
    let is_worth_watching = may_divert && price.delay.seconds() > NOTICEABLE;
    actor.agent.timetable = Timetable {
        made_at: now,
        review_at: now + if is_worth_watching { REVIEW_INTERVAL } else { 0.5 * HORIZON },
        due_at: now + actor.agent.course.remaining(body.position) / actor.agent.tuning.speed,
        ..actor.agent.timetable
    };
}

/// Takes a quicker way if there is one, and returns the price of the way that the mover then has.
fn divert(roster: &mut Roster, context: &Context, index: usize, price: Price) -> Price {
    let scene = roster.scene(context);
    let (traveller, bookings) = (Traveller::new(&scene, index), &roster.dispatch.bookings);
    let bound = (1.0 - LEAST_SAVING_SHARE) * price.total() - LEAST_SAVING;
    let (way, work) = traveller.search(bookings, scene.agent(index).course.end(), bound, |_, _, _| false);
    let other = way.map(|way| (traveller.price(bookings, way.iter().copied()), way));
    let position = traveller.position;
    roster.dispatch.planner.work.triangles_searched += work as u32;
    let Some((other, way)) = other.filter(|(other, _)| other.total() < bound) else { return price };
    let agent = &mut roster.store.agents[index];
    agent.course.divert(position, &way, f64::MAX);
    agent.plan.is_diverted = true;
    agent.progress.forget_best(roster.dispatch.now);
    roster.dispatch.schedule.wake(index);
    other
}

#[inline]
pub fn is_lane_due(body: &Body, agent: &Agent, now: f64) -> bool {
    (agent.has_company || now < body.keeps_side_until)
        && agent.course.has_open_bend()
        && now >= agent.progress.set_out_at + FALLING_IN
        && minds_traffic(agent)
}

/// Chooses how wide a mover takes its next bend, and with it all that walk there together.
pub fn choose_lane(roster: &mut Roster, context: &Context, index: usize) {
    let bend = take_bend(roster, index);
    let scene = roster.scene(context);
    let is_same_bend = |pivot: Vec2| pivot.distance(bend.pivots[0].0) < lanes::BEND_GAP * scene.body(index).size();
    let lane = scene.agent(index).lane;
    let has_had_lane = lane.pivot.is_some_and(is_same_bend);
    let own = lanes::offset_in_street(&scene, index, &bend);
    if let Some(offset) = own.or_else(|| has_had_lane.then(|| lanes::present_offset(&scene, index, &bend, lane.offset)))
    {
        return swing_wide(roster, context, index, &bend, offset);
    }
    if !scene.agent(index).has_company {
        return;
    }
    let wants_lane = |agent: &Agent| minds_traffic(agent) && agent.course.has_open_bend();
    for (member, offset) in lanes::offsets_of_group(&scene, index, &bend, wants_lane) {
        let bend = if member == index { bend.clone() } else { take_bend(roster, member) };
        roster.store.agents[member].lane = Lane { pivot: Some(bend.pivots[0].0), offset };
        swing_wide(roster, context, member, &bend, offset);
    }
}

fn take_bend(roster: &mut Roster, index: usize) -> Bend {
    let actor = roster.actor(index);
    actor.agent.course.take_bend(actor.body.position, lanes::BEND_GAP * actor.body.size())
}

fn swing_wide(roster: &mut Roster, context: &Context, index: usize, bend: &Bend, wanted: f64) {
    let Some(offset) = lanes::clear_offset(&roster.scene(context), index, bend, wanted) else { return };
    let Actor { body, agent, .. } = roster.actor(index);
    let before = agent.course.remaining(body.position);
    agent.course.swing_wide(body.position, bend, offset);
    let extra = agent.course.remaining(body.position) - before;
    agent.progress.lengthen(extra);
    agent.timetable.due_at += extra / agent.tuning.speed;
}
