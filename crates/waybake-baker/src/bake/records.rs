//! Writing a level down as the blob stores it.

use super::{check, profile::Site, surface::outlines};
use crate::{BakeOptions, Level, LevelLink, meshing::area::Region};
use std::collections::BTreeSet;
use waybake::internal::{
    format::{Apart, CoordinatesData, DoorData, LevelData, LinkData, List, MarkerData, PlaneData, ProfileData, Text},
    geometry::{Point, Ring},
};

/// `door_names` go with the site's doors, and the profiles index `open_ground`.
pub fn level(
    level: &Level,
    plane: PlaneData,
    options: &BakeOptions,
    site: &Site<'_>,
    door_names: &[&str],
    profiles: Vec<ProfileData>,
    open_ground: &[Vec<Region>],
) -> LevelData {
    let surface = site.surface;
    LevelData {
        coordinates: CoordinatesData::of(options.coordinates),
        bounds: site.bounds,
        surface: surface.data(&profiles),
        profiles: profiles.into(),
        open_ground: open_ground.iter().map(|regions| outlines(&regions.concat())).collect(),
        terrains: surface.terrains.iter().map(|terrain| Text(terrain.name.clone().unwrap_or_default())).collect(),
        zones: surface.zones.clone(),
        doors: doors(level, door_names, site.doors),
        links: links(level),
        markers: markers(level),
        plane: Apart(plane),
    }
}

fn doors(level: &Level, names: &[&str], rings: &[Vec<Ring>]) -> List<DoorData> {
    let closed: BTreeSet<&str> = level.doors.iter().filter(|door| !door.is_open).map(|door| &*door.name).collect();
    let data = |(&name, rings): (&&str, &Vec<Ring>)| DoorData {
        name: Text(name.to_owned()),
        outlines: outlines(rings),
        is_open: !closed.contains(name),
    };
    names.iter().zip(rings).map(data).collect()
}

fn links(level: &Level) -> List<LinkData> {
    let data = |link: &LevelLink| LinkData {
        name: Text(link.name.clone()),
        ends: link.ends.map(|end| Point::from_pixels(end.into())),
        cost: check::link_cost(link),
        is_one_way: link.is_one_way,
        is_open: link.is_open,
    };
    level.links.iter().map(data).collect()
}

fn markers(level: &Level) -> List<MarkerData> {
    let markers = level.markers.iter();
    markers
        .map(|marker| MarkerData {
            name: Text(marker.name.clone()),
            class: Text(marker.class.clone()),
            points: marker.points.clone().into(),
        })
        .collect()
}
