//! Changing floors on a ramp. A mover is moved to the same place on the other floor, which the game cannot see.
//!
//! Following and the right of way work only between movers on one floor. So those that go up change floors as early as
//! they can and those that go down late, and two that hold each other up are brought onto one floor.

use super::roster::Roster;
use crate::crowd::agent::activity::Activity;
use crate::crowd::agent::{body::Body, progress::STALLED};
use crate::crowd::store::Store;
use crate::geometry::Vec2;
use crate::map::{MapState, ProfileView, Ramp};

/// In a mover's sizes: how far before the crossing on its course one that goes down changes floors.
const GOING_DOWN: f64 = 2.0;
/// In a mover's sizes: this near to that crossing, it changes floors whatever else holds.
const AT_CROSSING: f64 = 0.3;
/// In pixels: how far a mover may be moved as it changes floors, without that showing.
const UNSEEN_LEAP: f64 = 0.1;
/// How far ahead a steered mover feels for ground: this many sizes, and what it walks in this many seconds.
const FEELING_SIZES: f64 = 0.25;
const FEELING_TIME: f64 = 0.07;

/// A mover that is to be put on the other floor.
#[derive(Clone, Copy, Debug)]
pub struct Change {
    pub mover: usize,
    pub to: Vec2,
    /// Its course crosses here.
    is_on_course: bool,
}

/// What a mover that is near a ramp does about it, and perhaps one that it takes along. `near` are all that are.
pub fn changes(
    store: &Store,
    map: &MapState,
    ramp: usize,
    near: &[usize],
    index: usize,
    now: f64,
) -> [Option<Change>; 2] {
    let rider = |index: usize| Rider::new(store, map, ramp, index);
    let Some(own) = rider(index) else { return [None; 2] };
    let (body, agent) = (own.body, &store.agents[index]);
    if matches!(agent.activity, Activity::Steered { .. }) {
        return [own.change().filter(|change| own.feels_ground_on(change.to)), None];
    }
    if !body.is_walking() {
        return [None; 2];
    }
    if own.is_bound_across && agent.course.remaining(body.position) < AT_CROSSING * body.size() {
        // Until it fits on the other floor it walks on, since the game would see it leap to the crossing.
        let twin = own.ramp.twin(body.position);
        let floors = own.view.floors();
        let is_beside = |other: &Body| {
            floors.folded(other.position).distance(floors.folded(body.position)) < other.size() + 2.0 * body.size()
        };
        let is_stuck_alone = || {
            let is_alone = !near.iter().any(|&other| other != index && is_beside(&store.bodies[other]));
            is_alone && agent.progress.stalled_for(now) > STALLED
        };
        let may_leap = |exit: &Vec2| exit.distance(twin) < UNSEEN_LEAP || is_stuck_alone();
        let exit = agent.course.link().map(|(_, exit)| exit).filter(may_leap);
        let to = Some(twin).filter(|&twin| own.view.is_walkable(twin)).or(exit);
        return [to.map(|to| Change { mover: index, to, is_on_course: true }), None];
    }
    let blocker = agent.progress.waits_for.map(|other| (other, &store.bodies[other]));
    let blocker = blocker.filter(|(_, other)| other.is_present() && !other.goes_same_way_as(body));
    let Some((other_index, other)) = blocker else {
        let is_going_up = own.view.floors().floor_at(body.position) == own.ramp.floors()[1];
        let is_due =
            || is_going_up || agent.course.remaining(agent.course.foot(body.position)) < GOING_DOWN * body.size();
        let sees_onward = |change: &Change| {
            agent.course.beyond_link().is_some_and(|onward| body.fits_along(own.view, change.to, onward))
        };
        return [(own.is_bound_across && is_due()).then(|| own.change().filter(sees_onward)).flatten(), None];
    };
    let others_change = || rider(other_index)?.change().filter(|_| body.rank > other.rank);
    let floors = [body, other].map(|body| own.view.floors().floor_at(body.position));
    if floors[0] == floors[1] {
        // The other would be pushed against the end of this floor, so it comes along to where there is room.
        let both = own.change().filter(|_| own.is_bound_across).zip(others_change());
        return both.map_or([None; 2], |(own, other)| [Some(own), Some(other)]);
    }
    let is_held_up = other.is_standing() || agent.progress.stalled_for(now) > STALLED;
    let is_across = own.ramp.floors().contains(&floors[1]);
    [(is_held_up && is_across).then(|| others_change().or_else(|| own.change())).flatten(), None]
}

/// Takes a mover's plans along, once it has been put on the other floor.
pub fn settle(roster: &mut Roster, change: Change, shift: Vec2) {
    let mut actor = roster.actor(change.mover);
    let (agent, now) = (&mut *actor.agent, actor.dispatch.now);
    actor.body.halt = None;
    agent.aim += shift;
    agent.progress.carry(shift, now);
    if change.is_on_course {
        agent.course.cross_link();
        agent.course.start_at(change.to);
        agent.timetable.review_at = now;
    } else if actor.body.is_walking() {
        actor.drop_course();
    } else {
        agent.goal = change.to;
        agent.target += shift;
    }
    actor.wake();
}

/// A mover on one of a ramp's floors.
struct Rider<'a> {
    body: &'a Body,
    view: ProfileView<'a>,
    ramp: Ramp<'a>,
    /// The stage that it walks ends on this ramp.
    is_bound_across: bool,
}

impl<'a> Rider<'a> {
    fn new(store: &'a Store, map: &'a MapState, ramp: usize, index: usize) -> Option<Rider<'a>> {
        let (body, agent) = (&store.bodies[index], &store.agents[index]);
        let view = body.view(map);
        let ramp = Ramp::all(view).nth(ramp)?;
        let crossed = agent.course.link().and_then(|(link, _)| Ramp::of_link(view, link));
        let is_bound_across = body.is_walking() && crossed.is_some_and(|crossed| crossed.index == ramp.index);
        let may_change =
            agent.activity != Activity::AtLink && ramp.floors().contains(&view.floors().floor_at(body.position));
        may_change.then_some(Rider { body, view, ramp, is_bound_across })
    }

    /// `None` unless it can change floors where it is.
    fn change(&self) -> Option<Change> {
        let at = self.body.position;
        let change =
            Change { mover: self.body.index as usize, to: self.ramp.twin(at), is_on_course: self.is_bound_across };
        (self.ramp.holds(self.view.floors().folded(at)) && self.view.is_walkable(change.to)).then_some(change)
    }

    /// Whether a steered mover belongs on the other floor. It keeps to the ramp's own floor as long as that goes on.
    fn feels_ground_on(&self, twin: Vec2) -> bool {
        let body = self.body;
        let ahead = body.heading * (FEELING_SIZES * body.size() + FEELING_TIME * body.wanted.length());
        let is_on_own_floor = self.view.floors().floor_at(body.position) == self.ramp.floors()[0];
        let goes_on = |from: Vec2| self.view.is_walkable(from + ahead);
        ahead != Vec2::ZERO && goes_on(twin) && !(is_on_own_floor && goes_on(body.position))
    }
}
