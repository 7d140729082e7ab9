//! What a tile-locked mover sees to at a centre, before it chooses a step: arriving, and having a tile to arrive on.

use crate::crowd::agent::Claim;
use crate::crowd::agent::activity::Activity;
use crate::crowd::events::EventKind;
use crate::crowd::orders::roster::{Context, Roster};
use crate::crowd::orders::{actor::Actor, arrival, routes, squads};
use crate::crowd::tiles::{Board, Hold, Occupancy, Tile, way_of};
use crate::{format::LinkKindData, geometry::Vec2};

pub fn at_centre(roster: &mut Roster, context: &mut Context, occupancy: &mut Occupancy, index: usize) {
    let (body, agent) = (&roster.store.bodies[index], &roster.store.agents[index]);
    let (Some(board), at) = (Board::of(context.map, body, agent), agent.foothold(body)) else { return };
    if let Activity::Steered { velocity } = agent.activity {
        return meet_link(&mut roster.actor(index), board, at, velocity);
    }
    if !routes::review_course(roster, context, index) {
        return;
    }
    keep_off_taken_goal(roster, context, occupancy, board, index);
    end_stage_if_there(roster, context, board, index);
    let mut actor = roster.actor(index);
    let next = way_of(board, actor.agent).next();
    if actor.agent.activity.rest().is_some() {
        occupancy.add(board.tile_at(actor.agent.home()), index, Hold::Home);
    }
    if next.is_some_and(|(_, tile)| board.step(at, tile).is_none()) {
        actor.drop_course();
    }
    routes::plan_waiting(roster, context, roster.dispatch.planner.budget.plans());
}

fn end_stage_if_there(roster: &mut Roster, context: &mut Context, board: Board, index: usize) {
    let agent = &roster.store.agents[index];
    if agent.course.is_empty() {
        return;
    }
    let is_at_end = way_of(board, agent).next().is_none() && agent.course.link().is_none();
    let has_goal_left =
        board.tile_at(agent.goal) != board.tile_at(agent.plan.destination) && agent.door_ahead().is_none();
    let keeps_up = squads::is_on_the_march(&roster.store, index) && agent.is_on_last_stage();
    if is_at_end && has_goal_left {
        roster.actor(index).ask_for_route();
    }
    arrival::end_stage(roster, context, index, is_at_end && !has_goal_left && !keeps_up);
}

/// A steered mover faces the way that it is steered, and says when it has come onto a link's tile.
fn meet_link(actor: &mut Actor, board: Board, at: Vec2, velocity: Vec2) {
    if velocity != Vec2::ZERO {
        let offsets = board.grid.offsets(board.steps).map(Vec2::unit);
        actor.body.facing =
            offsets.max_by(|a, b| a.dot(velocity).total_cmp(&b.dot(velocity))).unwrap_or(actor.body.facing);
    }
    let mut links = board.links_from(at).filter_map(|step| Some((step.link?, step.ends[1])));
    let jump = links.find(|&(link, _)| board.view.link_kind(link) == LinkKindData::Jump);
    let known = std::mem::replace(&mut actor.agent.met_link, jump.map(|(link, _)| link));
    if let Some((link, exit)) = jump.filter(|&(link, _)| known != Some(link)) {
        actor.report(EventKind::LinkMet { link, exit: actor.dispatch.coordinates.position_out(exit) });
    }
}

/// A mover that finds its goal taken, or a mate at rest in its way, makes for the nearest tile that nobody belongs on.
/// If the mate is in the way of that too, it goes on there, and the mover takes the mate's tile.
fn keep_off_taken_goal(roster: &mut Roster, context: &Context, occupancy: &Occupancy, board: Board, index: usize) {
    let scene = roster.scene(context);
    let (agent, at) = (scene.agent(index), scene.agent(index).foothold(scene.body(index)));
    let is_last_stage = agent.course.link().is_none() && agent.door_ahead().is_none();
    if !is_last_stage || (agent.errand.has_range() && agent.activity.is_travelling()) {
        return;
    }
    let end = agent.course.end();
    let next = way_of(board, agent).next().map_or(board.tile_at(at), |(_, tile)| tile);
    let is_at_home = |&other: &usize| {
        matches!(scene.agent(other).activity, Activity::Parked(_)) && !scene.agent(other).is_stepping()
    };
    let mate = occupancy.first(&scene, index, next, Hold::Has).filter(is_at_home);
    let mate = mate.filter(|&mate| {
        scene.store.can_trade(index, mate) && !scene.body(mate).is_rooted && !scene.agent(mate).settings.immovable()
    });
    let stays = |other: usize| match scene.agent(other).activity {
        Activity::Steered { velocity } => velocity == Vec2::ZERO,
        activity => matches!(activity, Activity::Parked(_)) || scene.body(other).is_rooted,
    };
    let is_taken = |tile: Tile| {
        occupancy.first(&scene, index, tile, Hold::Home).is_some()
            || occupancy.fixture(&scene, index, tile, board).is_some_and(stays)
    };
    if (mate.is_some() || next == board.tile_at(end)) && is_taken(board.tile_at(end)) {
        let is_by_target =
            agent.errand.group == 0 && agent.activity.is_travelling() && agent.plan.fell_short_at.is_none();
        let target = board.grid.cell_for(agent.target, false).filter(|_| is_by_target);
        let anchor = target.map_or(end, |cell| board.grid.frame.centre(cell));
        if let Some(spot) = board.nearest(anchor, at, &|tile| !is_taken(tile)) {
            let mut actor = roster.actor(index);
            actor.claim(spot);
            actor.drop_course();
        }
    } else if let Some(mate) = mate.filter(|_| !agent.passes_through() && agent.arrival.claim != Claim::None) {
        let theirs = scene.agent(mate).home();
        roster.actor(mate).claim(end);
        let mut actor = roster.actor(index);
        actor.claim(theirs);
        actor.agent.plan.destination = theirs;
        actor.agent.course.set_straight(at, theirs);
    }
}
