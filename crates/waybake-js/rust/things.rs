//! The named things of a map as JavaScript objects. Each is made once, so that `===` tells whether two are the same.

use crate::{
    error::{Result, Thrown},
    input::{field, items},
    output::array,
};
use wasm_bindgen::prelude::*;
use waybake::{
    DoorId, Error, LinkId, NavMap, ObstacleId, ProfileId, ZoneId,
    internal::{
        bindings::{door_index, link_index, obstacle_number, profile_index, zone_index},
        errors::unknown_id,
    },
};

/// Shared by a map and its clones.
pub struct Things {
    /// What `NavMap` shows as its properties.
    pub description: JsValue,
    profiles: Vec<JsValue>,
    doors: Vec<JsValue>,
    links: Vec<JsValue>,
    zones: Vec<JsValue>,
}

impl Things {
    pub fn of(map: &NavMap) -> Result<Things> {
        let description = describe(map);
        let list = |name| Ok::<_, Thrown>(items(&field(&description, name), name)?.collect());
        let (profiles, doors, links, zones) = (list("profiles")?, list("doors")?, list("links")?, list("zones")?);
        Ok(Things { description, profiles, doors, links, zones })
    }

    pub fn profile(&self, profile: ProfileId) -> JsValue {
        self.profiles[profile_index(profile)].clone()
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

    pub fn door_id(&self, map: &NavMap, door: &JsValue) -> Result<DoorId> {
        Ok(map.doors()[index_of(door, &self.doors, "door", &|name| map.door(name).map(door_index))?].id())
    }

    pub fn link_id(&self, map: &NavMap, link: &JsValue) -> Result<LinkId> {
        Ok(map.links()[index_of(link, &self.links, "link", &|name| map.link(name).map(link_index))?].id())
    }
}

/// An obstacle's id in JavaScript. It starts at 1, so that `if (hit.obstacle)` holds for every one.
pub fn obstacle(id: ObstacleId) -> f64 {
    (obstacle_number(id) + 1) as f64
}

type Lookup<'a> = &'a dyn Fn(&str) -> std::result::Result<usize, Error>;

fn index_of(thing: &JsValue, known: &[JsValue], kind: &'static str, by_name: Lookup<'_>) -> Result<usize> {
    Ok(match thing.as_string() {
        Some(name) => by_name(&name)?,
        None => known.iter().position(|other| other == thing).ok_or(unknown_id(kind))?,
    })
}

fn describe(map: &NavMap) -> JsValue {
    let [min, max] = map.bounds();
    object! {
        bounds: object! { min: min, max: max },
        gridCell: map.grid_cell().map(|[width, height]| object! { width: width, height: height }),
        profiles: array(map.profiles().iter().map(|profile| object! { name: profile.name(), radius: profile.radius() })),
        doors: array(map.doors().iter().map(|door| object! {
            name: door.name(),
            outlines: array(door.outlines()),
            properties: door.properties(),
        })),
        zones: array(map.zones().iter().map(|zone| object! {
            name: zone.name(),
            outlines: array(zone.outlines()),
            properties: zone.properties(),
        })),
        links: array(map.links().iter().map(|link| object! {
            name: link.name(),
            start: link.start(),
            end: link.end(),
            cost: link.cost(),
            isOneWay: link.is_one_way(),
            properties: link.properties(),
        })),
        markers: array(map.markers().iter().map(|marker| object! {
            name: marker.name(),
            class: marker.class(),
            position: marker.position(),
            points: marker.points(),
            properties: marker.properties(),
        })),
    }
}
