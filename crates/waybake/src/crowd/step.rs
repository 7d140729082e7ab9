//! A whole step of a crowd.

use super::agent::activity::Rest;
use super::effect::Effect;
use super::orders::roster::Roster;
use super::orders::{effects, ground, groups, routes, tiles};
use super::simulation::Simulation;
use super::{budget::Work, motion, relevance::Site, think, threads::Threads};
use crate::base::Error;
use crate::map::{Dirty, MapState};

/// In seconds: a longer step is cut into substeps, so that movement looks the same at any frame rate.
const LONGEST_SUBSTEP: f64 = 1.0 / 29.0;
/// Bounds the work of one step. Beyond it substeps grow, and movers may fall behind, but still touch nothing.
const MOST_SUBSTEPS: f64 = 1024.0;
/// In seconds: the most that one step moves the clock on, which would otherwise lose its precision for good.
const LONGEST_STEP: f64 = 1024.0;

/// Moves everyone on by `seconds`. It fails, and changes nothing, if the map lacks a mover's profile.
pub fn step(crowd: &mut Simulation, map: &MapState, seconds: f64, threads: Threads) -> Result<(), Error> {
    let substeps = (seconds / LONGEST_SUBSTEP).ceil().min(MOST_SUBSTEPS);
    let seconds = seconds.min(LONGEST_STEP) / substeps.max(1.0);
    catch_up(crowd, map, seconds, threads)?;
    plan_routes(crowd, map, crowd.roster.dispatch.planner.budget.plans());
    for _ in 0..substeps as u32 {
        crowd.roster.dispatch.now += seconds;
        crowd.change_floors(map);
        let Simulation { roster: Roster { store, .. }, broadphase, .. } = crowd;
        broadphase.update(&store.bodies, seconds, threads);
        broadphase.find_meetings(map, &store.bodies);
        crowd.hold_crossers();
        let_movers_think(crowd, map, threads);
        move_bodies(crowd, map, seconds, threads);
        crowd.move_crossers(map, seconds);
        crowd.move_on_tiles(map, seconds);
        crowd.broadphase.age(seconds);
    }
    finish(crowd);
    Ok(())
}

/// A step of no time in which every route is planned.
pub fn plan_all(crowd: &mut Simulation, map: &MapState) -> Result<(), Error> {
    catch_up(crowd, map, 0.0, Threads::default())?;
    plan_routes(crowd, map, u32::MAX);
    // All would otherwise have their first thought in the first step, which would take as long as ten.
    let_movers_think(crowd, map, Threads::default());
    finish(crowd);
    Ok(())
}

/// Takes in all that the game has done since the last step.
fn catch_up(crowd: &mut Simulation, map: &MapState, seconds: f64, threads: Threads) -> Result<(), Error> {
    notice_map_changes(crowd, map)?;
    crowd.roster.dispatch.events.drain(..crowd.reported);
    crowd.roster.dispatch.planner.work = Work::default();
    land_jumpers(crowd, map);
    crowd.spread_heaps(map);
    crowd.seat_on_tiles(map);
    for index in std::mem::take(&mut crowd.newcomers) {
        let mut actor = crowd.roster.actor(index);
        let position = actor.body.position;
        actor.body.even_ground = 0.0;
        ground::feel(&mut actor, map, position);
    }
    crowd.broadphase.update(&crowd.roster.store.bodies, seconds, threads);
    let fresh = std::mem::take(&mut crowd.fresh);
    let (roster, mut context, _) = crowd.split(map);
    groups::share_out(roster, &mut context, fresh);
    Ok(())
}

/// Moves those out whom a door or an obstacle has landed on. Each checks its own course when it next thinks.
fn notice_map_changes(crowd: &mut Simulation, map: &MapState) -> Result<(), Error> {
    if map.revision() == crowd.revision {
        return Ok(());
    }
    let movers = match map.changes_since(crowd.revision) {
        Some(areas) => movers_at(crowd, map, areas),
        None => {
            let store = &crowd.roster.store;
            store.indices().try_for_each(|index| map.check_profile(store.bodies[index].profile))?;
            store.tile_locked.iter().try_for_each(|&index| store.agents[index].settings.check_grid(map))?;
            store.indices().collect()
        }
    };
    crowd.revision = map.revision();
    for &index in &movers {
        let mut actor = crowd.roster.actor(index);
        if matches!(actor.agent.activity.rest(), Some(Rest::AtDoor { .. })) {
            actor.wake();
        }
        actor.body.fit(actor.body.view(map));
        let has_ground_to_feel = actor.body.ground_speed != 1.0 || !actor.agent.zones.is_empty();
        if has_ground_to_feel || map.surface().has_speeds_or_zones() {
            crowd.newcomers.push(index);
        }
    }
    crowd.evict_from_walls(map, movers);
    tiles::seats::check(&mut crowd.roster, map);
    Ok(())
}

/// The movers that are in any of these areas, or count on the walls there. The others will look at the ground again
/// before they can get to one.
fn movers_at(crowd: &mut Simulation, map: &MapState, areas: impl Iterator<Item = Dirty> + Clone) -> Vec<usize> {
    let Some(whole) = Site::round_all(areas.clone()) else { return Vec::new() };
    let sites: Vec<_> = areas.map(|area| Site::round(area.bounds)).collect();
    let (has_borders, mut found) = (map.surface().has_speeds_or_zones(), Vec::new());
    for body in crowd.roster.store.bodies.iter_mut().filter(|body| body.is_present()) {
        let mut leeway = whole.leeway(body);
        if leeway == 0.0 {
            leeway = sites.iter().map(|site| site.leeway(body)).fold(f64::MAX, f64::min);
        }
        if leeway == 0.0 {
            found.push(body.index as usize);
        }
        if has_borders {
            body.even_ground = body.even_ground.min(leeway as f32);
        }
    }
    found
}

/// Lands those whose jump is over, and who found no room then.
fn land_jumpers(crowd: &mut Simulation, map: &MapState) {
    let jumpers = crowd.roster.dispatch.reservations.iter().map(|reservation| reservation.mover);
    for index in jumpers.filter(|&index| crowd.roster.store.agents[index].has_jumped).collect::<Vec<_>>() {
        crowd.finish_link(crowd.roster.store.bodies[index].view(map), index);
    }
}

fn plan_routes(crowd: &mut Simulation, map: &MapState, allowance: u32) {
    let (roster, mut context, _) = crowd.split(map);
    routes::plan_waiting(roster, &mut context, allowance);
}

fn let_movers_think(crowd: &mut Simulation, map: &MapState, threads: Threads) {
    let (roster, mut context, scratch) = crowd.split(map);
    think::let_movers_think(roster, &mut context, scratch, threads);
}

fn move_bodies(crowd: &mut Simulation, map: &MapState, seconds: f64, threads: Threads) {
    motion::solve(&mut substep(crowd, map, seconds), threads);
    apply_effects(crowd, map);
    for number in 0..crowd.scratch.motion.dashers.len() {
        dash(crowd, map, crowd.scratch.motion.dashers[number] as usize, seconds);
    }
}

/// Lets a mover that is very fast for its size think and move several times, at no cost to the others.
fn dash(crowd: &mut Simulation, map: &MapState, index: usize, seconds: f64) {
    let moves = crowd.roster.store.bodies[index].moves_for(seconds).min(MOST_SUBSTEPS as u32);
    for done in 0..moves {
        let Simulation { roster, .. } = crowd;
        let time = roster.dispatch.now + seconds * f64::from(done) / f64::from(moves);
        if done > 0 && roster.dispatch.schedule.is_due(index, time) {
            let (roster, mut context, scratch) = crowd.split(map);
            think::think_now(roster, &mut context, scratch, index);
            roster.dispatch.schedule.delay(index, time - roster.dispatch.now);
        }
        motion::dash(&mut substep(crowd, map, seconds / f64::from(moves)), index);
        apply_effects(crowd, map);
    }
}

fn substep<'a>(crowd: &'a mut Simulation, map: &'a MapState, seconds: f64) -> motion::Substep<'a> {
    let Simulation { roster, broadphase, scratch, .. } = crowd;
    motion::Substep {
        map,
        bodies: &mut roster.store.bodies,
        positions: &mut roster.store.positions,
        broadphase,
        reservations: &roster.dispatch.reservations,
        scratch: &mut scratch.motion,
        now: roster.dispatch.now,
        seconds,
    }
}

fn apply_effects(Simulation { roster, scratch, .. }: &mut Simulation, map: &MapState) {
    for &effect in &scratch.motion.effects {
        match effect {
            Effect::Crossed { mover, from } => {
                ground::feel_way(&mut roster.actor(mover), map, from, &mut scratch.crossings)
            }
            _ => effects::apply(roster, effect),
        }
    }
}

fn finish(crowd: &mut Simulation) {
    crowd.broadphase.meetings.all.clear();
    let dispatch = &mut crowd.roster.dispatch;
    let waiting = dispatch.planner.waiting().len();
    dispatch.planner.work.waiting_plans = waiting as u32;
    crowd.reported = dispatch.events.len();
}
