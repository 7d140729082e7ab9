//! The named things of a map as JavaScript objects. Each is made once, so that `===` tells whether two are the same.

use crate::{
    error::Result,
    output::{array, newObject, set},
};
use wasm_bindgen::prelude::*;
use waybake::{
    DoorId, Error, FloorId, LinkId, NavMap, ObstacleId, ProfileId, ZoneId,
    internal::{
        bindings::{door_index, link_index, profile_index, zone_index},
        errors::unknown_id,
    },
};

/// Shared by a map and its clones, until one of them adds something.
#[derive(Clone)]
pub struct Things {
    /// What `NavMap` shows as its properties, and no edit changes.
    fixed: JsValue,
    profiles: Vec<JsValue>,
    floors: Vec<JsValue>,
    doors: Vec<JsValue>,
    links: Vec<JsValue>,
    zones: Vec<JsValue>,
    /// How many doors, links and zones were baked.
    baked: [usize; 3],
}

impl Things {
    pub fn of(map: &NavMap) -> Things {
        let profiles = map.profiles().iter().map(|profile| object! { name: profile.name(), radius: profile.radius() });
        let (doors, links, zones) = Default::default();
        let baked = [map.doors().len(), map.links().len(), map.zones().len()];
        let floors = map.floors().iter().filter_map(|floor| {
            let [min, max] = map.on_floor(floor.id()).ok()?.bounds();
            Some(object! { name: floor.name(), bounds: object! { min: min, max: max } })
        });
        let (profiles, floors): (_, Vec<_>) = (profiles.collect(), floors.collect());
        let mut things = Things { fixed: describe(map, &floors), profiles, floors, doors, links, zones, baked };
        things.add_new(map);
        things
    }

    /// Whether the map has anything that is not among them.
    #[cfg(feature = "edits")]
    pub fn lack_any(&self, map: &NavMap) -> bool {
        self.doors.len() < map.doors().len()
            || self.links.len() < map.links().len()
            || self.zones.len() < map.zones().len()
    }

    pub fn add_new(&mut self, map: &NavMap) {
        for door in &map.doors()[self.doors.len()..] {
            self.doors.push(object! {
                name: door.name(),
                outlines: array(door.outlines()),
                floors: self.floors_of(door.floors()),
                properties: door.properties(),
            });
        }
        for zone in &map.zones()[self.zones.len()..] {
            self.zones.push(object! {
                name: zone.name(),
                outlines: array(zone.outlines()),
                floors: self.floors_of(zone.floors()),
                properties: zone.properties(),
            });
        }
        for link in &map.links()[self.links.len()..] {
            self.links.push(object! {
                name: link.name(),
                start: link.start(),
                end: link.end(),
                floors: self.floors_of(&link.floors()),
                cost: link.cost(),
                kind: link.kind().name(),
                isOneWay: link.is_one_way(),
                properties: link.properties(),
            });
        }
    }

    /// Those of the map after a restore. What was baked keeps its object.
    pub fn restored(&self, map: &NavMap) -> Things {
        let mut things = self.clone();
        for (list, baked) in [&mut things.doors, &mut things.links, &mut things.zones].into_iter().zip(self.baked) {
            list.truncate(baked);
        }
        things.add_new(map);
        things
    }

    /// What `NavMap` shows as its properties.
    pub fn describe(&self) -> JsValue {
        let description = newObject();
        set(&description, "fixed", self.fixed.clone());
        for (name, list) in
            [("profiles", &self.profiles), ("doors", &self.doors), ("links", &self.links), ("zones", &self.zones)]
        {
            set(&description, name, array(list.iter().cloned()));
        }
        description
    }

    pub fn profile(&self, profile: ProfileId) -> JsValue {
        self.profiles[profile_index(profile)].clone()
    }

    pub fn floor(&self, floor: FloorId) -> JsValue {
        self.floors[floor.index()].clone()
    }

    pub fn floors_of(&self, floors: &[FloorId]) -> JsValue {
        array(floors.iter().map(|&floor| self.floor(floor)))
    }

    pub fn door(&self, door: DoorId) -> JsValue {
        self.doors[door_index(door)].clone()
    }

    pub fn link(&self, link: LinkId) -> JsValue {
        self.links[link_index(link)].clone()
    }

    pub fn zone(&self, zone: ZoneId) -> JsValue {
        self.zones[zone_index(zone)].clone()
    }

    /// The first profile, unless one is given by its name or as its object.
    pub fn profile_id(&self, map: &NavMap, profile: &JsValue) -> Result<ProfileId> {
        if profile.is_null_or_undefined() {
            return Ok(ProfileId::default());
        }
        let index = index_of(profile, &self.profiles, "profile", &|name| map.profile(name).map(profile_index))?;
        Ok(map.profiles()[index].id())
    }

    /// `None` unless one is given, by its name or as its object.
    pub fn floor_id(&self, map: &NavMap, floor: &JsValue) -> Result<Option<FloorId>> {
        if floor.is_null_or_undefined() {
            return Ok(None);
        }
        let index = index_of(floor, &self.floors, "floor", &|name| map.floor(name).map(FloorId::index))?;
        Ok(Some(map.floors()[index].id()))
    }

    pub fn door_id(&self, map: &NavMap, door: &JsValue) -> Result<DoorId> {
        Ok(map.doors()[index_of(door, &self.doors, "door", &|name| map.door(name).map(door_index))?].id())
    }

    pub fn link_id(&self, map: &NavMap, link: &JsValue) -> Result<LinkId> {
        Ok(map.links()[index_of(link, &self.links, "link", &|name| map.link(name).map(link_index))?].id())
    }
}

/// An obstacle's id in JavaScript. It starts at 1, so that `if (hit.obstacle)` holds for every one.
pub fn obstacle(id: ObstacleId) -> f64 {
    (id.to_bits() + 1) as f64
}

type Lookup<'a> = &'a dyn Fn(&str) -> std::result::Result<usize, Error>;

fn index_of(thing: &JsValue, known: &[JsValue], kind: &'static str, by_name: Lookup<'_>) -> Result<usize> {
    Ok(match thing.as_string() {
        Some(name) => by_name(&name)?,
        None => known.iter().position(|other| other == thing).ok_or(unknown_id(kind))?,
    })
}

fn describe(map: &NavMap, floors: &[JsValue]) -> JsValue {
    let [min, max] = map.bounds();
    object! {
        bounds: object! { min: min, max: max },
        stretch: map.coordinates().stretch(),
        floors: array(floors.iter().cloned()),
        gridCell: map.grid_cell().map(|[width, height]| object! { width: width, height: height }),
        markers: array(map.markers().iter().map(|marker| object! {
            name: marker.name(),
            class: marker.class(),
            position: marker.position(),
            floor: floors[marker.floor().index()].clone(),
            points: marker.points(),
            properties: marker.properties(),
        })),
    }
}
