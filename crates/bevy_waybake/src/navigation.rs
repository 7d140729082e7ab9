//! The map and the crowd in play, and which entity stands for what in them.

use bevy_ecs::entity::{EntityHashMap, MapEntities};
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use std::collections::BTreeMap;
use waybake::{Crowd, Error, MoverId, NavMap, ObstacleId, RestoreError};

/// The map and the crowd of the [`NavLevel`](crate::NavLevel).
#[derive(Resource, Debug)]
pub struct Navigation {
    pub(crate) map: NavMap,
    pub(crate) crowd: Crowd,
    pub(crate) members: BTreeMap<MoverId, Member>,
    pub(crate) ids: EntityHashMap<MoverId>,
    pub(crate) obstacles: BTreeMap<Entity, ObstacleId>,
    pub(crate) origin: Origin,
}

/// Where the map has come from since the last step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Origin {
    /// It has yet to be told of every component.
    Asset,
    /// It knows better than the components.
    Save,
    /// The last step has left it.
    Play,
}

/// What is kept of a mover that has an entity.
#[derive(Debug)]
pub(crate) struct Member {
    pub entity: Entity,
    /// Where it was before the last step and is after it, and is therefore drawn between. None before its first.
    pub stride: Option<[Vec2; 2]>,
    /// What the plugin last put in its `Transform`, so that any other value is the game's. With none, the `Transform`
    /// says nothing of where the mover is.
    pub shown: Option<Vec2>,
    pub is_new: bool,
    pub has_order: bool,
}

/// All that waybake knows of a game, for the game to store in its own file.
#[derive(Clone, Debug, PartialEq)]
pub struct Save {
    /// From [`NavMap::save`].
    pub map: Vec<u8>,
    /// From [`Crowd::save`].
    pub crowd: Vec<u8>,
    /// Each mover's entity, and the [bits](MoverId::to_bits) of its id.
    pub movers: Vec<(Entity, u64)>,
    /// Each obstacle's entity, and the [bits](ObstacleId::to_bits) of its id.
    pub obstacles: Vec<(Entity, u64)>,
}

impl MapEntities for Save {
    fn map_entities<E: EntityMapper>(&mut self, mapper: &mut E) {
        for (entity, _) in self.movers.iter_mut().chain(&mut self.obstacles) {
            *entity = mapper.get_mapped(*entity);
        }
    }
}

impl Navigation {
    pub(crate) fn new(map: NavMap) -> Navigation {
        Navigation {
            crowd: Crowd::new(&map),
            map,
            members: BTreeMap::new(),
            ids: EntityHashMap::new(),
            obstacles: BTreeMap::new(),
            origin: Origin::Asset,
        }
    }

    /// The map, for routes and other queries.
    pub fn map(&self) -> &NavMap {
        &self.map
    }

    /// The map, to dig, paint, lock or switch. Such edits are lost when the asset is reloaded.
    pub fn map_mut(&mut self) -> &mut NavMap {
        &mut self.map
    }

    /// The crowd, to ask who is near, or where a mover will walk.
    pub fn crowd(&self) -> &Crowd {
        &self.crowd
    }

    /// The crowd, for what no component covers, such as a knock or a budget.
    pub fn crowd_mut(&mut self) -> &mut Crowd {
        &mut self.crowd
    }

    /// An entity's id in the crowd, from the first fixed step after it became a [`Mover`](crate::Mover).
    pub fn mover(&self, entity: Entity) -> Result<MoverId, Error> {
        self.ids.get(&entity).copied().ok_or_else(|| waybake::internal::errors::unknown_id("mover"))
    }

    /// The entity of a mover, such as the other one that an event names.
    pub fn entity(&self, mover: MoverId) -> Option<Entity> {
        self.members.get(&mover).map(|member| member.entity)
    }

    /// Lets a mover that waits at a link go on from its exit. Its `Transform` is the game's until then.
    pub fn finish_link(&mut self, entity: Entity) -> Result<(), Error> {
        let mover = self.mover(entity)?;
        self.crowd.finish_link(&self.map, mover)
    }

    /// The map's changes and the crowd, as the last fixed step has left them.
    pub fn save(&self) -> Result<Save, Error> {
        Ok(Save {
            map: self.map.save(),
            crowd: self.crowd.save(&self.map)?,
            movers: self.members.iter().map(|(id, member)| (member.entity, id.to_bits())).collect(),
            obstacles: self.obstacles.iter().map(|(&entity, id)| (entity, id.to_bits())).collect(),
        })
    }

    /// Goes back to a save of this level. If it fails, nothing has changed.
    ///
    /// The save's entities take its positions, orders and doors at the next fixed step. What has no entity by then is
    /// removed, and an entity that the save lacks is added.
    pub fn restore(&mut self, save: &Save) -> Result<(), RestoreError> {
        let mut map = self.map.clone();
        map.restore(&save.map)?;
        let crowd = Crowd::restore(&map, &save.crowd)?;
        *self = Navigation { crowd, origin: Origin::Save, ..Navigation::new(map) };
        for &(entity, bits) in &save.movers {
            self.enrol(MoverId::from_bits(bits), entity).is_new = false;
        }
        self.obstacles = save.obstacles.iter().map(|&(entity, bits)| (entity, ObstacleId::from_bits(bits))).collect();
        Ok(())
    }

    /// Takes the same level, baked again. The crowd walks on, unless its coordinates or one of its profiles are gone.
    pub(crate) fn reload(&mut self, map: NavMap) {
        if self.crowd.clone().step(&map, 0.0).is_ok() {
            (self.map, self.origin) = (map, Origin::Asset);
            self.obstacles.clear();
        } else {
            *self = Navigation::new(map);
        }
    }

    pub(crate) fn enrol(&mut self, id: MoverId, entity: Entity) -> &mut Member {
        self.ids.insert(entity, id);
        let member = Member { entity, stride: None, shown: None, is_new: true, has_order: false };
        self.members.entry(id).insert_entry(member).into_mut()
    }
}
