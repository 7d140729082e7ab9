//! Entities that stand for the map's doors.

use crate::events::report_refusal;
use crate::navigation::{Navigation, Origin};
use bevy_ecs::prelude::*;

/// Opens and closes the map's door of this name. It follows when a save or the game switches the door in the map.
#[derive(Component, Clone, Debug, PartialEq, Eq)]
pub struct Door {
    /// Its name in Tiled.
    pub name: String,
    /// Whether movers can pass.
    pub is_open: bool,
}

impl Door {
    /// A door that starts open or closed, however it was baked.
    pub fn new(name: impl Into<String>, is_open: bool) -> Door {
        Door { name: name.into(), is_open }
    }
}

pub(crate) fn sync(
    mut commands: Commands,
    mut navigation: ResMut<Navigation>,
    mut doors: Query<(Entity, &mut Door)>,
    mut revision_seen: Local<u64>,
) {
    let Navigation { map, origin, .. } = &mut *navigation;
    for (entity, door) in doors.iter_mut().sort_by_key::<Entity, _>(|entity| entity.index_u32()) {
        if *origin == Origin::Asset || (*origin == Origin::Play && door.is_changed()) {
            let outcome = map.door(&door.name).and_then(|id| map.set_door_open(id, door.is_open));
            report_refusal(&mut commands, entity, outcome);
        }
    }
    if std::mem::replace(&mut *revision_seen, map.revision()) != map.revision() || *origin == Origin::Save {
        for (_, mut door) in &mut doors {
            if map.door(&door.name).is_ok_and(|id| map.is_door_open(id) != door.is_open) {
                door.is_open = !door.is_open;
            }
        }
    }
}
