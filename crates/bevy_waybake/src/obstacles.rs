//! Entities that stand in the way.

use crate::events::report_refusal;
use crate::navigation::{Navigation, Origin};
use crate::transforms::Floor;
use bevy_ecs::prelude::*;
use bevy_math::{Vec2, vec2};
use bevy_transform::components::Transform;
use waybake::{Error, FloorId, NavMap, ObstacleId};
use waybake_baker::{Edits, MapEdit};

/// A wall for as long as the entity has it, where its `Transform` puts it. Each move is an edit of the map, so a thing
/// that moves all the time is better an immovable [`Mover`](crate::Mover).
#[derive(Component, Clone, Debug, PartialEq)]
#[require(Transform, Floor)]
pub struct Obstacle {
    /// Its corners, from the entity's origin.
    pub polygon: Vec<Vec2>,
}

impl Obstacle {
    /// A rectangle round the entity's origin, as a sprite of that size is.
    pub fn rectangle(size: Vec2) -> Obstacle {
        let corners = [vec2(-0.5, -0.5), vec2(0.5, -0.5), vec2(0.5, 0.5), vec2(-0.5, 0.5)];
        Obstacle { polygon: corners.map(|corner| corner * size).to_vec() }
    }

    /// Its corners on the map, as [`would_cut_off`](waybake_baker::Obstacles::would_cut_off) takes them.
    pub fn outline(&self, transform: &Transform) -> Vec<[f32; 2]> {
        self.polygon.iter().map(|corner| transform.transform_point(corner.extend(0.0)).truncate().into()).collect()
    }
}

type Parts<'a> = (Entity, Ref<'a, Obstacle>, Ref<'a, Transform>, Ref<'a, Floor>);

pub(crate) fn sync(mut commands: Commands, mut navigation: ResMut<Navigation>, entities: Query<Parts>) {
    let Navigation { map, obstacles, origin, .. } = &mut *navigation;
    for (_, id) in obstacles.extract_if(.., |&entity, _| !entities.contains(entity)) {
        // It fails only if the game has removed it itself.
        _ = map.edit(MapEdit::new().remove_obstacle(id));
    }

    let has_changed = |(_, obstacle, transform, floor): &Parts| {
        *origin != Origin::Play || obstacle.is_changed() || transform.is_changed() || floor.is_changed()
    };
    let mut changed: Vec<_> = entities.iter().filter(has_changed).collect();
    changed.sort_by_key(|(entity, ..)| entity.index_u32());
    for (entity, obstacle, transform, floor) in changed {
        let placed = place(map, obstacles.get(&entity).copied(), floor.0, obstacle.outline(&transform));
        report_refusal(&mut commands, entity, placed.map(|id| _ = obstacles.insert(entity, id)));
    }
}

/// Puts an outline in place of an earlier obstacle, unless that is the same.
fn place(
    map: &mut NavMap,
    earlier: Option<ObstacleId>,
    floor: FloorId,
    outline: Vec<[f32; 2]>,
) -> Result<ObstacleId, Error> {
    let mut edit = MapEdit::new();
    if let Some((id, present)) = earlier.and_then(|earlier| map.obstacles().find(|&(id, _)| id == earlier)) {
        if present == outline && map.obstacle_floor(id)? == floor {
            return Ok(id);
        }
        edit.remove_obstacle(id);
    }
    Ok(map.on_floor_mut(floor)?.edit(edit.place_obstacle(outline))?.obstacles()[0])
}
