//! Checking a game's polygons, paints and links, and putting them on the lattice.

use super::request::{Base, NewLink, Paint};
use crate::{
    ProfileOptions, Shape,
    meshing::{area, offset::Offsetter},
};
use waybake::{
    Error, NavMap, ProfileId,
    internal::{
        edit::{self, SolidShape},
        errors::{invalid, not_finite, unknown_id, unknown_name},
        format::{LevelData, LinkData, Outlines, PaintData, Text},
        geometry::{FloorRow, Point, Ring, Vec2},
        ranges::{COSTS, MAX_COORDINATE, MAX_LINK_COST},
    },
};

/// Where a point would be on the first floor. `what` names it in an error.
fn point(map: &NavMap, point: [f32; 2], what: &'static str) -> Result<Vec2, Error> {
    let point = map.coordinates().to_first_floor(point);
    if !(point.x.is_finite() && point.y.is_finite()) {
        return Err(not_finite(what));
    }
    if point.x.abs().max(point.y.abs()) > MAX_COORDINATE {
        return Err(invalid(what, "within 2,000,000 pixels of the map's origin"));
    }
    Ok(point)
}

fn floors(map: &NavMap) -> FloorRow {
    edit::state(map).view(ProfileId::default()).floors()
}

/// What errors call a polygon, and its outline.
#[derive(Clone, Copy)]
pub struct Subject(&'static str, &'static str);

pub const OBSTACLE: Subject = Subject("obstacle", "obstacle's outline");
pub const DOOR: Subject = Subject("door", "door's outline");
pub const DIG: Subject = Subject("area to dig", "outline to dig");
pub const PAINT: Subject = Subject("area to paint", "outline to paint");
pub const ZONE: Subject = Subject("zone's area", "zone's outline");

pub fn rings(map: &NavMap, polygon: &[[f32; 2]], Subject(what, outline): Subject) -> Result<Vec<Ring>, Error> {
    let corners = polygon.iter().map(|&corner| point(map, corner, outline)).collect::<Result<Vec<_>, _>>()?;
    let corners = floors(map).unfolded_polygon(&corners, map.present_floor());
    let rings = area::fill(&Shape::polygon(corners.into_iter().map(<[f64; 2]>::from)));
    if rings.is_empty() { Err(invalid(what, "a polygon with some area")) } else { Ok(rings) }
}

/// A polygon, grown by each profile's radius.
pub fn solid(map: &NavMap, polygon: &[[f32; 2]], what: Subject) -> Result<SolidShape, Error> {
    let rings = rings(map, polygon, what)?;
    let profiles = edit::state(map).baked_level().profiles.iter();
    let grown = profiles.map(|profile| outlines(Offsetter::new(profile.radius, rings.iter()).grow(&rings))).collect();
    Ok(SolidShape { outline: polygon.to_vec().into(), rings: outlines(rings), grown })
}

pub fn outlines(rings: Vec<Ring>) -> Outlines {
    rings.into_iter().map(Into::into).collect()
}

pub fn paint(level: &LevelData, paint: &Paint) -> Result<PaintData, Error> {
    let (name, mut costs) = match &paint.base {
        Base::Cost(cost) => (Text::default(), vec![*cost; level.profiles.len()]),
        Base::Baked(name) => {
            let terrain = baked_terrain(level, name)?;
            let name = terrain.checked_sub(1).map(|index| level.terrains[index].clone()).unwrap_or_default();
            (name, level.profiles.iter().map(|profile| profile.costs[terrain]).collect())
        }
    };
    for &(profile, cost) in &paint.costs {
        *costs.get_mut(profile.index()).ok_or(unknown_id("profile"))? = cost;
    }
    if !costs.iter().all(|cost| COSTS.contains(cost) || *cost == f32::INFINITY) {
        return Err(invalid("paint's cost", "from 0.001 to 1,000,000, or infinite"));
    }
    if !(paint.speed > 0.0 && paint.speed.is_finite()) {
        return Err(invalid("paint's speed", "finite and above 0"));
    }
    Ok(PaintData { name: paint.name.clone().map_or(name, Text), costs: costs.into(), speed: paint.speed })
}

/// 0 is plain ground, and the level's terrains follow.
fn baked_terrain(level: &LevelData, name: &str) -> Result<usize, Error> {
    let names = || [ProfileOptions::PLAIN_GROUND].into_iter().chain(level.terrains.iter().map(|name| name.0.as_str()));
    let found = names().position(|known| !known.is_empty() && known.to_lowercase() == name.to_lowercase());
    found.ok_or_else(|| unknown_name("terrain", name, &mut names().filter(|known| !known.is_empty())))
}

pub fn link(map: &NavMap, link: &NewLink) -> Result<LinkData, Error> {
    let ends = [point(map, link.ends[0], "link's start")?, point(map, link.ends[1], "link's end")?];
    let cost = link.cost.map_or(ends[0].distance(ends[1]), |cost| f64::from(cost) / map.coordinates().scale());
    if !(cost > 0.0 && cost <= MAX_LINK_COST) {
        return Err(invalid("link's cost", "above 0 and at most 10^12 pixels"));
    }
    let to_floor = link.to_floor.unwrap_or(map.present_floor());
    map.floors().get(to_floor.index()).ok_or(unknown_id("floor"))?;
    let ends = [floors(map).unfolded(ends[0], map.present_floor()), floors(map).unfolded(ends[1], to_floor)];
    let NewLink { is_one_way, is_open, .. } = *link;
    Ok(LinkData { name: Text(link.name.clone()), ends: ends.map(Point::from_pixels), cost, is_one_way, is_open })
}
