//! Writing down what lasts of a crowd: all that the game has told it, and what it has told the game.

use super::orders::{self, id_data, pair};
use super::settings::Catalogue;
use crate::crowd::agent::activity::{Activity, Rest};
use crate::crowd::agent::squad::Squad;
use crate::crowd::orders::{groups::Group, roster::Roster};
use crate::crowd::simulation::Simulation;
use crate::format::save::crowd::{CrowdData, Doing, GroupData, MoverData, SlotData, SquadData, Things};

pub fn crowd(crowd: &Simulation, things: Things) -> CrowdData {
    let (roster, mut catalogue) = (&crowd.roster, Catalogue::default());
    let slots = roster.store.agents.iter().zip(&roster.store.bodies).enumerate().map(|(index, (agent, body))| {
        let mover = body.is_present().then(|| mover(roster, index, catalogue.enter(&agent.settings)));
        SlotData { generation: agent.generation, mover }
    });
    let (slots, budget) = (slots.collect(), roster.dispatch.planner.budget);
    let (setting_names, settings) = catalogue.finish();
    CrowdData {
        things,
        budget: [budget.plans(), budget.thoughts()],
        setting_names,
        settings,
        slots,
        vacant: roster.store.vacant.clone().into(),
        births: roster.store.births,
        new_groups: crowd.fresh.groups.iter().map(group).collect(),
    }
}

fn mover(roster: &Roster, index: usize, settings: u32) -> MoverData {
    let (body, agent) = (&roster.store.bodies[index], &roster.store.agents[index]);
    let is_away = agent.activity.rest().is_some() && !matches!(agent.activity, Activity::Parked(_));
    MoverData {
        birth: agent.birth,
        settings,
        position: pair(body.position),
        // A negative zero is kept.
        velocity: Some(pair(body.velocity)).filter(|velocity| velocity.map(f64::to_bits) != [0; 2]),
        facing: pair(body.facing),
        zones: agent.zones.iter().map(|zone| zone.0).collect(),
        doing: doing(roster, index),
        home: is_away.then_some(pair(agent.goal)),
        order: orders::record(&agent.errand),
        leader: agent.leader.map(id_data),
        squad: agent.squad.as_deref().map(squad),
    }
}

fn doing(Roster { store, dispatch }: &Roster, index: usize) -> Doing {
    let agent = &store.agents[index];
    let landing = || dispatch.reservations.iter().find(|reservation| reservation.mover == index);
    match (agent.activity, agent.activity.rest(), agent.course.link()) {
        (Activity::Steered { velocity }, ..) => Doing::Steered { velocity: pair(velocity) },
        (Activity::AtLink, _, Some((link, end))) => {
            let exit = pair(landing().map_or(end, |reservation| reservation.at));
            Doing::AtLink { link: link.0, exit, has_jumped: agent.has_jumped }
        }
        (_, Some(Rest::Idle), _) => Doing::Idle,
        (_, Some(Rest::Dwelling { until }), _) => Doing::Dwelling { seconds_left: (until - dispatch.now) as f32 },
        (_, Some(Rest::AtDoor { door }), _) => Doing::AtDoor { door: door.0 },
        (_, Some(Rest::Arrived), _) => Doing::Arrived,
        (_, Some(Rest::Unreachable), _) => Doing::Unreachable,
        _ if agent.plan.is_cut_off => Doing::Unreachable,
        (_, Some(Rest::Waiting) | None, _) => Doing::UnderWay,
    }
}

fn squad(squad: &Squad) -> SquadData {
    let places = squad.places.iter().map(|&(follower, offset)| (id_data(follower), pair(offset))).collect();
    SquadData { places, is_uniform: squad.is_uniform }
}

fn group(Group { key, members, offsets }: &Group) -> GroupData {
    let offsets = offsets.as_ref().map(|offsets| offsets.iter().copied().map(pair).collect());
    GroupData { key: *key, members: members.iter().copied().map(id_data).collect(), offsets }
}
