//! A whole step of a crowd.

use super::agent::clear_area::ClearArea;
use super::orders::{effects, routes};
use super::simulation::Simulation;
use super::{budget::Work, motion, think};
use crate::{base::Error, map::MapState};

/// In seconds: a longer step is cut into substeps, so that movement looks the same at any frame rate.
const LONGEST_SUBSTEP: f64 = 1.0 / 29.0;
/// In a mover's sizes: the farthest that it should go in one substep.
const LONGEST_STRIDE: f64 = 0.75;
/// Bounds the work of one step. Beyond it substeps grow, and movers may fall behind, but still touch nothing.
const MOST_SUBSTEPS: f64 = 1024.0;
/// The thinkers that are fetched from memory together.
const BATCH: usize = 32;

/// Moves everyone on by `seconds`. It fails, and changes nothing, if the map lacks a mover's profile.
pub fn step(crowd: &mut Simulation, map: &MapState, seconds: f64) -> Result<(), Error> {
    notice_map_changes(crowd, map)?;
    start_counting(crowd);
    plan_routes(crowd, map, crowd.roster.dispatch.planner.budget.plans());
    let substeps = count_substeps(crowd, seconds);
    let seconds = seconds / f64::from(substeps);
    for _ in 0..substeps {
        crowd.roster.dispatch.now += seconds;
        crowd.broadphase.update(&crowd.roster.store.bodies, seconds);
        let_movers_think(crowd, map);
        move_bodies(crowd, map, seconds);
    }
    finish_counting(crowd);
    Ok(())
}

/// A step of no time in which every route is planned.
pub fn plan_all(crowd: &mut Simulation, map: &MapState) -> Result<(), Error> {
    step(crowd, map, 0.0)?;
    plan_routes(crowd, map, u32::MAX);
    // All would otherwise have their first thought in the first step, which would take as long as ten.
    crowd.broadphase.update(&crowd.roster.store.bodies, 0.0);
    let_movers_think(crowd, map);
    finish_counting(crowd);
    Ok(())
}

/// Moves those out whom a door or an obstacle has landed on. Each checks its own course when it next thinks.
fn notice_map_changes(crowd: &mut Simulation, map: &MapState) -> Result<(), Error> {
    if map.revision() == crowd.revision {
        return Ok(());
    }
    crowd.roster.store.bodies.iter().try_for_each(|body| map.check_profile(body.profile))?;
    crowd.revision = map.revision();
    for index in 0..crowd.roster.store.bodies.len() {
        let body = &mut crowd.roster.store.bodies[index];
        if body.is_present() {
            body.clear_area = ClearArea::default();
            let view = map.view(body.profile);
            crowd.move_out_of_walls(view, index);
        }
    }
    Ok(())
}

fn start_counting(crowd: &mut Simulation) {
    crowd.roster.dispatch.events.clear();
    crowd.roster.dispatch.planner.work = Work::default();
}

fn finish_counting(crowd: &mut Simulation) {
    let planner = &mut crowd.roster.dispatch.planner;
    let waiting = planner.waiting().len();
    planner.work.waiting_plans = waiting as u32;
}

fn plan_routes(crowd: &mut Simulation, map: &MapState, allowance: u32) {
    let (roster, mut context) = crowd.split(map);
    routes::plan_waiting(roster, &mut context, allowance);
}

fn count_substeps(crowd: &mut Simulation, seconds: f64) -> u32 {
    let present = crowd.roster.store.bodies.iter().filter(|body| body.is_present());
    let fastest = || present.fold(0.0, |most: f64, body| most.max(body.top_speed / body.size()));
    let rate = *crowd.substep_rate.get_or_insert_with(fastest);
    (seconds * (rate / LONGEST_STRIDE).max(1.0 / LONGEST_SUBSTEP)).ceil().min(MOST_SUBSTEPS) as u32
}

/// Lets those think whose time has come, as far as the budget goes.
fn let_movers_think(crowd: &mut Simulation, map: &MapState) {
    let (mut due, mut seen) = (std::mem::take(&mut crowd.scratch.due), std::mem::take(&mut crowd.scratch.seen));
    let (roster, mut context) = crowd.split(map);
    let dispatch = &mut roster.dispatch;
    let allowed = dispatch.schedule.take_due(dispatch.now, dispatch.planner.budget.thoughts() as usize, &mut due);
    let (thinkers, postponed) = due.split_at(allowed);
    dispatch.planner.work.thoughts += thinkers.len() as u32;
    dispatch.planner.work.postponed_thoughts += postponed.len() as u32;

    let mut has_any_sped_up = false;
    for batch in thinkers.chunks(BATCH) {
        roster.store.prefetch(batch);
        for &index in batch {
            let top_speed = roster.store.bodies[index].top_speed;
            think::think(roster, &mut context, index, &mut seen);
            has_any_sped_up |= roster.store.bodies[index].top_speed > top_speed;
        }
    }
    postponed.iter().for_each(|&index| think::coast(&mut roster.store.bodies[index], &roster.store.agents[index]));
    crowd.substep_rate.take_if(|_| has_any_sped_up);
    (crowd.scratch.due, crowd.scratch.seen) = (due, seen);
}

fn move_bodies(Simulation { roster, broadphase, scratch, .. }: &mut Simulation, map: &MapState, seconds: f64) {
    let (bodies, positions, now) = (&mut roster.store.bodies, &mut roster.store.positions, roster.dispatch.now);
    motion::solve(motion::Substep { map, bodies, positions, broadphase, scratch: &mut scratch.motion, now, seconds });
    scratch.motion.effects.iter().for_each(|&effect| effects::apply(roster, effect));
}
