//! Making a crowd from what lasts of one. Each mover takes its order up where it was, and plans its route anew.

use super::orders::{self, id, point};
use super::{Fault, settings};
use crate::base::{DoorId, LinkId, ProfileId, ZoneId, ranges::MAX_COORDINATE, require};
use crate::crowd::agent::activity::Rest;
use crate::crowd::agent::{errand::Errand, settings::MoverSettings, squad::Squad};
use crate::crowd::orders::{actor::Actor, groups::Group, links};
use crate::crowd::{budget::Budget, simulation::Simulation, store::Store};
use crate::format::save::crowd::{CrowdData, Doing, GroupData, MoverData, SlotData, SquadData, Things};
use crate::{geometry::Vec2, map::MapState};

pub fn crowd(map: &MapState, record: CrowdData) -> Result<Simulation, Fault> {
    let mut catalogue = Vec::new();
    for settings in record.settings.iter() {
        let settings = settings::read(&record.setting_names, settings)?;
        catalogue.push((settings, settings.check(map).or(Err("a mover's settings make no sense on this map"))?));
    }
    let mut crowd = Simulation::new(map);
    // The map may have been edited otherwise, so the first step looks at everyone.
    crowd.revision = !map.revision();
    let [plans, thoughts] = record.budget;
    crowd.roster.dispatch.planner.budget = Budget::default().with_plans(plans).with_thoughts(thoughts);

    fill_slots(&mut crowd, map, &catalogue, &record.slots, &record.vacant)?;
    crowd.roster.store.births = record.births;
    for (index, slot) in record.slots.into_vec().into_iter().enumerate() {
        if let Some(mover) = slot.mover {
            require(
                names_only(record.things, map, &mover),
                "a mover names a door, a link or a zone that the map lacks",
            )?;
            take_up(&mut crowd, index, mover)?;
        }
    }
    for group in record.new_groups.iter() {
        crowd.fresh.groups.push(read_group(group)?);
    }
    Ok(crowd)
}

/// Puts every mover where it was, under the id that it had.
fn fill_slots(
    crowd: &mut Simulation,
    map: &MapState,
    catalogue: &[(MoverSettings, ProfileId)],
    slots: &[SlotData],
    vacant: &[u32],
) -> Result<(), Fault> {
    for SlotData { mover, .. } in slots {
        let (position, (settings, profile)) = match mover {
            Some(mover) => (mover.position, *catalogue.get(mover.settings as usize).ok_or("a mover has no settings")?),
            None => ([0.0; 2], (MoverSettings::new(0.0, 1.0), ProfileId::default())),
        };
        require(position.iter().all(|part| part.abs() <= MAX_COORDINATE), "a mover is far off the map")?;
        crowd.add(map.view(profile), position.into(), settings);
    }
    for index in vacant.iter().map(|&index| index as usize) {
        let is_unused = slots.get(index).is_some_and(|slot| slot.mover.is_none());
        require(is_unused && crowd.roster.store.bodies[index].is_present(), "a slot is wrongly listed as vacant")?;
        crowd.remove(index);
    }
    require(vacant.len() == slots.iter().filter(|slot| slot.mover.is_none()).count(), "a vacant slot is not listed")?;
    crowd.roster.store.agents.iter_mut().zip(slots).for_each(|(agent, slot)| agent.generation = slot.generation);
    Ok(())
}

fn names_only(things: Things, map: &MapState, mover: &MoverData) -> bool {
    // A route from any other version of the map is checked before it is walked.
    let route =
        mover.order.as_ref().and_then(|order| order.route.as_ref()).filter(|route| route.revision == map.revision());
    mover.zones.iter().all(|&zone| zone < things.zones)
        && !matches!(mover.doing, Doing::AtLink { link, .. } if link >= things.links)
        && !matches!(mover.doing, Doing::AtDoor { door } if door >= things.doors)
        && route.is_none_or(|route| route.links.iter().chain(route.ramps.iter()).all(|&[link, _]| link < things.links))
}

fn take_up(crowd: &mut Simulation, index: usize, mover: MoverData) -> Result<(), Fault> {
    let (store, coordinates) = (&crowd.roster.store, crowd.roster.dispatch.coordinates);
    let errand = mover.order.map_or(Ok(Errand::none()), |order| orders::read(order, coordinates))?;
    let scaled = errand.order.speed.map(|speed| store.agents[index].settings.scaled_to_speed(speed));
    require(scaled.is_none_or(|settings| settings.check_values().is_ok()), "an order's speed is out of range")?;
    let target = match (errand.quarry(), errand.stop()) {
        (Some(quarry), _) => Some(store.bodies.get(quarry.index()).ok_or("a quarry has no slot")?.position),
        (None, stop) => stop.map(|stop| coordinates.on_floor(errand.floor()).to_plane(stop)),
    };
    let squad = mover.squad.map(|squad| read_squad(store, &squad)).transpose()?;
    if target.is_some() && errand.spots.is_empty() && matches!(mover.doing, Doing::UnderWay) {
        crowd.fresh.singles.push(store.id(index));
    }

    let mut actor = crowd.roster.actor(index);
    if let Some(target) = target {
        actor.take_errand(errand, target);
    }
    resume(&mut actor, mover.doing)?;
    if let Some(home) = mover.home {
        actor.claim(point(home)?);
    }
    actor.body.velocity = mover.velocity.unwrap_or_default().into();
    actor.body.facing = mover.facing.into();
    actor.agent.birth = mover.birth;
    actor.agent.zones = mover.zones.iter().copied().map(ZoneId).collect();
    actor.agent.leader = mover.leader.map(id);
    actor.agent.squad = squad.map(Box::new);
    Ok(())
}

/// The mover has just set out, if it has an order. None of the events that it has sent is sent again.
fn resume(actor: &mut Actor, doing: Doing) -> Result<(), Fault> {
    match doing {
        Doing::UnderWay => {}
        Doing::Idle => actor.rest_here(Rest::Idle),
        Doing::Arrived => actor.rest_here(Rest::Arrived),
        Doing::AtDoor { door } => actor.rest_here(Rest::AtDoor { door: DoorId(door) }),
        Doing::Dwelling { seconds_left } => {
            require(seconds_left.is_finite(), "a mover dwells for ever")?;
            actor.rest_here(Rest::Dwelling { until: seconds_left.into() });
        }
        Doing::Unreachable => actor.agent.plan.is_cut_off = actor.agent.activity.is_travelling(),
        Doing::AtLink { link, exit, has_jumped } => {
            let exit = point(exit)?;
            actor.agent.course.set_jump(actor.body.position, LinkId(link), exit);
            actor.agent.plan.destination = exit;
            links::wait(actor, exit);
            actor.agent.has_jumped = has_jumped;
        }
        Doing::Steered { velocity } => {
            require(!actor.agent.activity.is_travelling(), "a steered mover has an order")?;
            actor.steer(point(velocity)?);
        }
    }
    Ok(())
}

fn read_squad(store: &Store, record: &SquadData) -> Result<Squad, Fault> {
    let (mut places, mut size) = (Vec::new(), 0.0_f64);
    for &(follower, offset) in record.places.iter() {
        size = size.max(store.bodies.get(id(follower).index()).ok_or("a follower has no slot")?.size());
        places.push((id(follower), point(offset)?));
    }
    Ok(Squad::in_order(places, record.is_uniform, size))
}

fn read_group(GroupData { key, members, offsets }: &GroupData) -> Result<Group, Fault> {
    let read = |offsets: &[[f64; 2]]| offsets.iter().copied().map(point).collect::<Result<Vec<Vec2>, _>>();
    let offsets = offsets.as_deref().map(read).transpose()?;
    require(offsets.as_ref().is_none_or(|offsets| offsets.len() >= members.len()), "a group has too few places")?;
    Ok(Group { key: *key, members: members.iter().copied().map(id).collect(), offsets })
}
