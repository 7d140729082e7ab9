//! All of a crowd that does not last: its courses, its memories and its lists. Each struct names its own fields to
//! `packed!`, beside its definition.

use super::Fault;
use crate::base::require;
use crate::crowd::{broadphase::BroadPhase, orders::roster::Roster, simulation::Simulation};
use crate::format::save::crowd::Things;
use crate::format::save::pack::{Column, Fields, Packer, PartlyPacked, Unpacker};
use crate::{geometry::Vec2, map::MapState};

/// Another release may mean other things by the same fields.
const RELEASE: &str = concat!(env!("CARGO_PKG_VERSION"), "\0");

/// The packed part of the section, unless another release wrote it.
pub fn of_this_release(section: &[u8]) -> Option<&[u8]> {
    section.strip_prefix(RELEASE.as_bytes())
}

pub fn pack(crowd: &Simulation, bytes: &mut Vec<u8>) {
    let Simulation { roster: Roster { store, dispatch }, broadphase, .. } = crowd;
    bytes.extend(RELEASE.as_bytes());
    let (mut packer, mut fields) = (Packer::after(std::mem::take(bytes)), Fields::of(Column::default()));
    crowd.pack_part(&mut packer, fields.column());
    dispatch.pack_part(&mut packer, fields.column());
    dispatch.planner.pack_part(&mut packer, fields.column());
    fields.pack(&mut packer, &crowd.fresh.singles);
    let per_mover = fields.column();
    for index in store.indices() {
        let (body, agent, mut fields) = (&store.bodies[index], &store.agents[index], Fields::of(per_mover));
        body.pack_part(&mut packer, fields.column());
        // It is no point, and may be far larger than any.
        fields.pack(&mut packer, &[body.wanted.x, body.wanted.y]);
        agent.pack_part(&mut packer, fields.column());
        agent.squad.iter().for_each(|squad| squad.pack_part(&mut packer, fields.column()));
    }
    dispatch.bookings.pack(dispatch.now, &mut packer, fields.column());
    broadphase.pack(&store.bodies, &mut packer, fields.column());
    *bytes = packer.finish();
}

/// The crowd has been revived from the same save. Whether it then keeps its own rules is for the caller to check.
pub fn unpack(crowd: &mut Simulation, map: &MapState, things: Things, bytes: &[u8]) -> Result<(), Fault> {
    let (mut unpacker, mut fields) = (Unpacker::new(bytes, things), Fields::of(Column::default()));
    crowd.unpack_part(&mut unpacker, fields.column());
    require(crowd.governor.is_sound(), "its limit on detail makes no sense")?;
    let Simulation { roster, broadphase, governor, fresh, .. } = crowd;
    roster.dispatch.detail_limit = governor.limit();
    roster.dispatch.unpack_part(&mut unpacker, fields.column());
    roster.dispatch.planner.unpack_part(&mut unpacker, fields.column());
    fresh.singles = fields.unpack(&mut unpacker);
    let per_mover = fields.column();
    for index in roster.store.indices().collect::<Vec<_>>() {
        let (mut actor, mut fields) = (roster.actor(index), Fields::of(per_mover));
        actor.body.unpack_part(&mut unpacker, fields.column());
        actor.body.wanted = Vec2::from(fields.unpack::<[f64; 2]>(&mut unpacker));
        actor.agent.unpack_part(&mut unpacker, fields.column());
        actor.agent.squad.iter_mut().for_each(|squad| squad.unpack_part(&mut unpacker, fields.column()));
        map.check_profile(actor.body.profile).or(Err("a mover's profile is not the map's"))?;
        actor.retune();
    }
    roster.dispatch.bookings.unpack(roster.store.bodies.len(), &mut unpacker, fields.column());
    *broadphase = BroadPhase::unpack(&roster.store.bodies, &mut unpacker, fields.column());
    require(unpacker.is_whole(), "section WORK cannot be read")
}
