//! The ways in which a map can change, and what each does to the changes and the meshes.

use super::{changes::Changes, history::Dirty, level::Level, rules::Rules};
use crate::{
    base::{DoorId, Error, LinkId, mix},
    format::save::DoorRule,
    geometry::{Bounds, Surcharge},
    navmesh::{NavMesh, Refill},
};

/// One change to a map. Where it needs triangles, the baker has made them, since the runtime cannot.
#[derive(Debug)]
pub enum Edit {
    SetDoor { door: DoorId, is_open: bool },
    SetLink { link: LinkId, is_open: bool },
    SetDoorRule { door: DoorId, rule: DoorRule },
    LockLink { link: LinkId, lock: u32 },
    SetSurcharges { layer: u8, areas: Vec<Surcharge> },
    Reshape(Box<Reshaping>),
}

/// All that the baker has made of a game's edit.
#[derive(Debug)]
pub struct Reshaping {
    /// As they are to be, with the edit [noted](Note::write).
    pub changes: Changes,
    /// Per profile.
    pub refills: Vec<Vec<Refill>>,
    /// Where the true walls or the ground may differ from before.
    pub redrawn: Vec<Bounds>,
}

/// What the history keeps of a reshaping.
#[derive(Clone, Debug, Default)]
pub struct Note {
    /// A hash of what the game asked for.
    pub digest: u64,
    pub areas: Vec<Dirty>,
}

/// What each kind of edit mixes into the revision first.
const DOOR: u64 = 1;
const LINK: u64 = 2;
const RESHAPING: u64 = 3;
const DOOR_RULE: u64 = 4;
const LINK_LOCK: u64 = 5;

impl Note {
    pub fn mix(&mut self, numbers: impl IntoIterator<Item = u64>) {
        self.digest = numbers.into_iter().fold(self.digest, mix);
    }

    pub fn write(&self, changes: &mut Changes) {
        changes.history.record([RESHAPING, self.digest], &self.areas);
        changes.shape = mix(changes.shape, self.digest);
    }
}

/// Returns where walls have come or gone, if the door was not that way already.
pub fn set_door(
    level: &Level,
    changes: &mut Changes,
    meshes: &mut [NavMesh],
    door: DoorId,
    is_open: bool,
) -> Result<Option<Bounds>, Error> {
    changes.check_door(door)?;
    if std::mem::replace(&mut changes.open_doors[door.index()], is_open) == is_open {
        return Ok(None);
    }
    let bounds = changes.door_reach(level, door);
    meshes.iter_mut().for_each(|mesh| mesh.update_doors(bounds.grown(ROUNDING_UNITS), &changes.open_doors));
    changes.history.record([DOOR, door.0.into()], &[at_door(level, bounds, is_open)]);
    Ok(Some(bounds))
}

fn at_door(level: &Level, reach: Bounds, may_open: bool) -> Dirty {
    Dirty { bounds: if reach.is_empty() { level.record.bounds } else { reach }, may_open }
}

pub fn set_door_rule(
    level: &Level,
    changes: &mut Changes,
    rules: &mut Rules,
    door: DoorId,
    rule: DoorRule,
) -> Result<(), Error> {
    changes.check_door(door)?;
    if rules.door(door) != rule {
        rules.set_door(door, rule);
        let numbers = [DOOR_RULE, door.0.into(), rule.lock.into(), rule.opening_cost.map_or(u64::MAX, f64::to_bits)];
        changes.history.record(numbers, &[at_door(level, changes.door_reach(level, door), true)]);
    }
    Ok(())
}

pub fn lock_link(changes: &mut Changes, rules: &mut Rules, link: LinkId, lock: u32) -> Result<(), Error> {
    changes.check_link(link)?;
    if rules.link_lock(link) != lock {
        rules.set_link_lock(link, lock);
        changes.history.record([LINK_LOCK, link.0.into(), lock.into()], &at_link(changes, link, true));
    }
    Ok(())
}

fn at_link(changes: &Changes, link: LinkId, may_open: bool) -> [Dirty; 2] {
    changes.links[link.index()].ends.map(|end| Dirty { bounds: Bounds::around([end]), may_open })
}

/// Rounding moves the edge of a leaf by less than this many lattice units.
pub const ROUNDING_UNITS: i32 = 2;

pub fn set_link(changes: &mut Changes, link: LinkId, is_open: bool) -> Result<(), Error> {
    changes.check_link(link)?;
    if std::mem::replace(&mut changes.open_links[link.index()], is_open) != is_open {
        changes.history.record([LINK, link.0.into()], &at_link(changes, link, is_open));
    }
    Ok(())
}

/// Puts new changes and their pieces in place, or fails and touches nothing.
pub fn reshape(
    level: &Level,
    changes: &mut Changes,
    meshes: &mut [NavMesh],
    after: Changes,
    refills: Vec<Vec<Refill>>,
) -> Result<(), &'static str> {
    let checked = meshes.iter().zip(refills).map(|(mesh, refills)| mesh.check_refills(refills, after.open_doors.len()));
    let checked = checked.collect::<Result<Vec<_>, _>>()?;
    let states = (0..).map(DoorId).zip(changes.open_doors.iter().zip(&after.open_doors));
    let switched = states.filter(|(_, (was, is))| was != is).map(|(door, _)| after.door_reach(level, door));
    let switched = switched.fold(Bounds::EMPTY, Bounds::union);
    for (mesh, refills) in meshes.iter_mut().zip(checked) {
        mesh.refill(refills, &after.open_doors);
        if !switched.is_empty() {
            mesh.update_doors(switched.grown(ROUNDING_UNITS), &after.open_doors);
        }
    }
    *changes = after;
    Ok(())
}
