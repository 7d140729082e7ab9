//! Who stands aside where two cannot pass.
//!
//! The one of lower priority backs into a refuge. Between equals it is the one with the shorter way to go. If neither
//! can, they are in the wrong order in a lane: both back out to a fork, and go in again the other way round. The choice
//! is made once and then holds, so it cannot flicker.

use super::aside::{line_from, rank_of_pair};
use super::blockers::BLOCKING_GAP;
use super::refuge::{Barrier, Refuge, RefugeSearch, Way, is_lane};
use crate::crowd::agent::{activity::Until, body::Mode, progress::STALLED};
use crate::crowd::{effect::Effect, jitter, scene::Scene, steering::InTheWay};
use crate::geometry::Vec2;

/// In seconds: the least time between two rulings for one mover.
const RULING_INTERVAL: f64 = 0.35;
/// In seconds: how long a mover tries shoving in the open before it has the other stand aside.
const SHOVING_TIME: f64 = 1.0;
/// In a mover's sizes: the gap at which it is decided who gives way in a lane.
const LANE_NOTICE: f64 = 5.0;
/// Within this many sizes of its spot, a mover gives a mate that comes its way this many seconds to trade spots with it.
const SETTLING: f64 = 30.0;
const TRADING_TIME: f64 = 2.0;
/// The share of its clearance that the line to a mover in the same lane keeps from walls.
const SIGHT_CLEARANCE: f64 = 0.1;
/// In a mover's sizes: the stretch of its course that shows which way it goes on.
const ONWARDS: [f64; 2] = [3.0, 5.0];
/// The cosine of the angle under which two that go on are merging.
const MERGING: f64 = 0.3;
/// The factor by which the better-ranked of two equals must have the cheaper retreat, for it to be the one that goes.
const RANK_ADVANTAGE: f64 = 1.5;
/// The same for the fork behind the other mover, against the one behind itself.
const OWN_SIDE_ADVANTAGE: f64 = 2.0;
/// In seconds: being held up for this long doubles what a retreat counts for.
const LONG_HOLDUP: f64 = 8.0;
/// The share of two radii within which a mover stands on the goal of another.
const ON_THE_GOAL: f64 = 0.9;
/// In its sizes: how much farther from a boxed-in mover those round it go.
const SCATTERING: f64 = 1.5;

/// Whether one of two has to stand aside, because stepping round or shoving is not going to do.
pub fn needs_ruling(scene: &Scene, index: usize, InTheWay { index: other, gap }: InTheWay) -> bool {
    let (body, agent, now) = (scene.body(index), scene.agent(index), scene.now);
    let (obstacle, progress) = (scene.body(other), &agent.progress);
    let is_due = now >= progress.arbitrated_at + RULING_INTERVAL;
    let is_leaving = obstacle.is_walking() && obstacle.heading.dot(obstacle.position - body.position) > 0.0;
    if !is_due || is_leaving || obstacle.mode == Mode::Steered || gap > LANE_NOTICE * body.size() {
        return false;
    }
    let theirs = scene.agent(other);
    let is_settling = !agent.activity.is_yielding()
        && agent.course.remaining(body.position) < SETTLING * body.size()
        && progress.fruitless_for(now) < TRADING_TIME;
    let is_mate = (is_settling || !obstacle.is_walking())
        && !theirs.activity.is_yielding()
        && scene.store.can_trade(index, other);
    // Followers of one leader trade places.
    let is_comrade = agent.leader.is_some() && agent.leader == theirs.leader && !agent.activity.is_yielding();
    if is_mate || is_comrade || agent.errand.quarry().or(agent.leader) == Some(scene.store.id(other)) {
        return false;
    }
    let is_stuck =
        progress.jammed_for(now) > 0.0 || (progress.is_dithering(now) && progress.pushed_for > 2.0 * SHOVING_TIME);
    if is_stuck && progress.pushed_for > SHOVING_TIME && gap < BLOCKING_GAP * body.size() {
        return true;
    }
    let is_at_mouth =
        agent.passage.in_lane_until > now && theirs.passage.in_lane_until < now && progress.stalled_for(now) < STALLED;
    if obstacle.is_walking() && (theirs.activity.is_yielding() || is_at_mouth) {
        return false;
    }
    let meeting = if obstacle.is_walking() { body.position.towards(obstacle.position, 0.5) } else { obstacle.position };
    let walls = scene.view(index).walls();
    is_lane(walls, meeting, body, obstacle)
        && walls.is_clear(body.position, obstacle.position, SIGHT_CLEARANCE * body.clearance)
        && !are_merging(scene, index, other)
}

/// Whether two that meet now are about to go on the same way, as at the two sides of a door.
fn are_merging(scene: &Scene, index: usize, other: usize) -> bool {
    let onwards = |index: usize| {
        let (body, course) = (scene.body(index), &scene.agent(index).course);
        let ahead = |sizes: f64| course.point_ahead(body.position, sizes * body.size());
        if course.is_empty() { Vec2::ZERO } else { (ahead(ONWARDS[1]) - ahead(ONWARDS[0])).unit() }
    };
    onwards(index).dot(onwards(other)) > MERGING
}

/// Decides what is to be done about `other`, which is in the way of a mover that outranks it.
pub fn arbitrate(search: &mut RefugeSearch, index: usize, other: usize) -> Vec<Effect> {
    let scene = search.scene;
    let (activity, their_activity) = (scene.agent(index).activity, scene.agent(other).activity);
    let theirs = refuge_from(search, other, index);
    let can_retreat = !activity.is_yielding() && !scene.body(index).is_immovable;
    let is_equal = scene.agent(index).settings.priority() == scene.agent(other).settings.priority();
    let is_oncoming = scene.body(other).is_walking() && !their_activity.is_yielding();
    if can_retreat
        && is_oncoming
        && (is_equal || theirs.is_none())
        && let Some(own) = refuge_from(search, index, other).filter(|own| own.gate.is_some())
        && theirs.is_none_or(|theirs| {
            RANK_ADVANTAGE * own.cost * reluctance(&scene, index) < theirs.cost * reluctance(&scene, other)
        })
    {
        return Vec::from_iter(take_refuge(&scene, index, own));
    }
    if let Some(theirs) = theirs {
        return Vec::from_iter(take_refuge(&scene, other, theirs));
    }
    let failure = Effect::RetreatFailed { mover: other, from: index };
    if activity.is_yielding() {
        vec![Effect::Cornered { mover: other }, Effect::Resume { mover: index }, failure]
    } else if their_activity.is_yielding() && their_activity.is_under_way() {
        vec![Effect::Resume { mover: other }, failure]
    } else if can_retreat && let Some(effects) = change_order(search, index, other) {
        effects
    } else if is_oncoming {
        vec![Effect::Deadlock { mover: index, with: other }, failure]
    } else {
        vec![failure]
    }
}

/// A factor on the cost of a mover's retreat, which grows each time that it has stood aside and the longer it is held
/// up. Whoever has a room behind it would otherwise give way to a busy lane for ever.
fn reluctance(scene: &Scene, index: usize) -> f64 {
    let agent = scene.agent(index);
    let impatience = agent.held_up_for(scene.now) / LONG_HOLDUP;
    (1.0 + f64::from(agent.yields)) * (1.0 + impatience * impatience) * jitter_factor(scene, index)
}

/// A factor that strays from 1 once the mover has often stood aside, to break any circle of choices.
fn jitter_factor(scene: &Scene, index: usize) -> f64 {
    const OFTEN: u8 = 4;
    const STRENGTH: f64 = 0.9;
    const ROLLS_A_SECOND: f64 = 1e3;
    let chance = 1.0 + STRENGTH * jitter::roll(index, scene.now, ROLLS_A_SECOND);
    if scene.agent(index).yields < OFTEN { 1.0 } else { chance * chance }
}

/// Where a mover could stand aside for `walker`, and for all that either is making room for already.
fn refuge_from(search: &mut RefugeSearch, index: usize, walker: usize) -> Option<Refuge> {
    let scene = search.scene;
    let served = scene.agent(walker).activity.aside().filter(|aside| aside.until != Until::StoodAside);
    let first = served.and_then(|aside| scene.store.find(aside.to)).filter(|&to| to != index).unwrap_or(walker);
    let mut ways = vec![Way::along_course(&scene, first, index)];
    for other in line_from(&scene, walker).chain(line_from(&scene, index)) {
        if other != index && ways.iter().all(|way| way.walker != other) {
            ways.push(Way::along_course(&scene, other, index));
        }
    }
    let (body, passer, goal) = (scene.body(index), scene.body(first), scene.agent(first).goal);
    let line = line_from(&scene, walker).filter(|&other| other != index);
    let mut barriers: Vec<_> = line.map(|other| Barrier::yielding(scene.body(other), body)).collect();
    // Beyond a goal in a lane there is no refuge: the walker would stop there, and shut this mover in.
    if !scene.agent(first).activity.is_yielding() && is_lane(scene.view(index).walls(), goal, body, passer) {
        let barrier = Barrier { centre: goal, ..Barrier::round(passer, body) };
        let is_beyond = (goal - body.position).dot(passer.position - body.position) > 0.0;
        if is_beyond && goal.distance(body.position) < ON_THE_GOAL * barrier.radius && first == walker {
            return None;
        }
        barriers.push(barrier);
    }
    search.find_refuge(index, &ways, &barriers)
}

/// Has two movers in a lane back out to the nearer fork, where the first to get there goes back first.
fn change_order(search: &mut RefugeSearch, index: usize, other: usize) -> Option<Vec<Effect>> {
    let scene = search.scene;
    let advantage = OWN_SIDE_ADVANTAGE * jitter_factor(&scene, index);
    let mut best = None::<([usize; 2], [Refuge; 2])>;
    for [outer, inner] in [[index, other], [other, index]] {
        let between = Way::new(&scene, outer, inner, vec![[scene.body(outer).position, scene.body(inner).position]]);
        let fork = search.find_fork(outer, inner, &between);
        if let Some(fork) = fork.filter(|fork| best.is_none_or(|(_, best)| advantage * fork[0].cost < best[0].cost)) {
            best = Some(([outer, inner], fork));
        }
    }
    let ([outer, inner], [first, second]) = best?;
    let (rank, gate) = (scene.body(index).rank, scene.body(inner).position);
    Some(vec![
        Effect::Deadlock { mover: index, with: other },
        // The outer one leads the way, and must not be shoved into a corner by the other.
        Effect::StandAside {
            mover: outer,
            to: inner,
            refuge: first.at,
            until: Until::StoodAside,
            rank: rank.raised(2),
        },
        Effect::StandAside { mover: inner, to: outer, refuge: second.at, until: Until::Passed(gate), rank },
    ])
}

/// Has a parked mover step away from one that is boxed in.
pub fn scatter(search: &mut RefugeSearch, index: usize, from: usize) -> Option<Effect> {
    let scene = search.scene;
    let (body, boxed) = (scene.body(index), scene.body(from));
    let berth = boxed.position.distance(body.position) + SCATTERING * boxed.size();
    let ways = [Way::along_course(&scene, from, index), Way { walker: from, legs: vec![[boxed.position; 2]], berth }];
    take_refuge(&scene, index, search.find_refuge(index, &ways, &[Barrier::round(boxed, body)])?)
}

/// Nothing for a mover that is in nobody's way. One that already waits for the other waits no less.
fn take_refuge(scene: &Scene, mover: usize, refuge: Refuge) -> Option<Effect> {
    let (to, gate) = refuge.gate?;
    let before = scene.agent(mover).activity.aside().filter(|before| before.to == scene.store.id(to));
    let until = before.map_or(Until::Passed(gate), |before| before.until);
    Some(Effect::StandAside { mover, to, refuge: refuge.at, until, rank: rank_of_pair(scene, mover, to) })
}
