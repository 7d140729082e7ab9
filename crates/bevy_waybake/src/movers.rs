//! Takes movers' entities into the crowd: new ones, lost ones, their settings, and where the game has put them.

use crate::events::report_refusal;
use crate::navigation::{Navigation, Origin};
use crate::transforms::{Floor, Motion};
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_transform::components::Transform;
use waybake::{Error, FloorId, MoverId, MoverSettings};

/// Makes an entity a member of the crowd, whose `Transform` the plugin moves. One that is spawned in a wall starts at
/// the nearest place where it fits. The settings may be changed while it walks.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Transform, Floor, Motion)]
pub struct Mover(pub MoverSettings);

type Parts<'a> = (Entity, Ref<'a, Mover>, &'a Transform, Ref<'a, Floor>);

pub(crate) fn sync(mut commands: Commands, mut navigation: ResMut<Navigation>, entities: Query<Parts>) {
    let Navigation { crowd, members, ids, .. } = &mut *navigation;
    for (id, member) in members
        .extract_if(.., |&id, member| !entities.contains(member.entity) || !crowd.contains(id))
        .collect::<Vec<_>>()
    {
        ids.remove(&member.entity);
        // It fails only if the game has removed it itself.
        _ = crowd.remove(id);
    }

    // In the order of their indices, so that the crowd does not depend on what other components they have.
    for (entity, mover, transform, floor) in entities.iter().sort_by_key::<Entity, _>(|entity| entity.index_u32()) {
        let position = transform.translation.truncate();
        let outcome = match navigation.mover(entity) {
            Ok(id) => update(&mut navigation, id, &mover, &floor, position),
            Err(_) if mover.is_changed() || floor.is_changed() || navigation.origin != Origin::Play => {
                add(&mut navigation, entity, mover.0, floor.0, position)
            }
            Err(_) => Ok(()),
        };
        report_refusal(&mut commands, entity, outcome);
    }
}

fn add(
    navigation: &mut Navigation,
    entity: Entity,
    settings: MoverSettings,
    floor: FloorId,
    position: Vec2,
) -> Result<(), Error> {
    let map = navigation.map.on_floor(floor)?;
    let id = match navigation.crowd.add(&map, position, settings) {
        Err(Error::InWall { nearest: Some(nearest), .. }) => navigation.crowd.add(&map, nearest, settings)?,
        added => added?,
    };
    navigation.enrol(id, entity);
    Ok(())
}

fn update(
    navigation: &mut Navigation,
    id: MoverId,
    mover: &Ref<Mover>,
    floor: &Ref<Floor>,
    position: Vec2,
) -> Result<(), Error> {
    let Navigation { map, crowd, members, .. } = navigation;
    // Taken, so that the step overwrites the `Transform` even if its position is refused.
    if let Some(shown) = members.get_mut(&id).and_then(|member| member.shown.take())
        && (shown != position || (floor.is_changed() && floor.0 != crowd.state(id)?.floor()))
    {
        crowd.set_position(&map.on_floor(floor.0)?, id, position)?;
    }
    if mover.is_changed() && crowd.settings(id)? != mover.0 {
        crowd.set_settings(map, id, mover.0)?;
    }
    Ok(())
}
