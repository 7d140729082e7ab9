//! `waybake inspect`: what a blob holds.

use crate::{
    nav::{NavArguments, floor_name},
    output::Output,
    pixels::{self, Xy},
};
use anyhow::Result;
use serde::Serialize;
use serde_json::{Map, Value};
use std::{collections::BTreeMap, fmt, process::ExitCode};
use waybake::{LinkKind, NavMap, Properties, PropertyValue, internal};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    nav: NavArguments,
}

pub fn run(arguments: Arguments, output: &mut Output) -> Result<ExitCode> {
    let (map, blob) = arguments.nav.load_with_blob(output)?;
    let contents = Contents::new(&map, &blob)?;
    output.report(&contents, &contents);
    Ok(ExitCode::SUCCESS)
}

#[derive(Serialize)]
struct Contents<'a> {
    bytes: usize,
    memory_bytes: usize,
    /// The top left and the bottom right corner.
    bounds: [[f64; 2]; 2],
    coordinates: Coordinates,
    floors: Vec<Floor<'a>>,
    profiles: Vec<Profile<'a>>,
    presets: Vec<Preset<'a>>,
    doors: Vec<Door<'a>>,
    links: Vec<Link<'a>>,
    zones: Vec<&'a str>,
    /// By the zone's name.
    zone_properties: BTreeMap<&'a str, Map<String, Value>>,
    markers: Vec<Marker<'a>>,
    sections: Vec<Section>,
}

#[derive(Serialize)]
struct Coordinates {
    origin: [f64; 2],
    scale: f64,
    y_up: bool,
    /// How many pixels across are as far on the ground as one down.
    stretch: f64,
}

#[derive(Serialize)]
struct Floor<'a> {
    name: &'a str,
    bounds: [[f64; 2]; 2],
}

#[derive(Serialize)]
struct Profile<'a> {
    name: &'a str,
    radius: f64,
    triangles: usize,
    clusters: usize,
    islands: usize,
}

#[derive(Serialize)]
struct Preset<'a> {
    name: &'a str,
    radius: f64,
    speed: f64,
    /// The one that it plans with. `None` if none is wide enough.
    profile: Option<&'a str>,
}

#[derive(Serialize)]
struct Door<'a> {
    name: &'a str,
    open: bool,
    #[serde(skip_serializing_if = "Map::is_empty")]
    properties: Map<String, Value>,
}

#[derive(Serialize)]
struct Link<'a> {
    name: &'a str,
    start: [f64; 2],
    end: [f64; 2],
    #[serde(skip_serializing_if = "Vec::is_empty")]
    floors: Vec<&'a str>,
    cost: f64,
    kind: &'static str,
    one_way: bool,
    open: bool,
    #[serde(skip_serializing_if = "Map::is_empty")]
    properties: Map<String, Value>,
}

#[derive(Serialize)]
struct Marker<'a> {
    name: &'a str,
    class: &'a str,
    position: [f64; 2],
    #[serde(skip_serializing_if = "Option::is_none")]
    floor: Option<&'a str>,
    #[serde(skip_serializing_if = "Map::is_empty")]
    properties: Map<String, Value>,
}

#[derive(Serialize)]
struct Section {
    tag: String,
    version: u32,
    bytes: usize,
}

impl<'a> Contents<'a> {
    fn new(map: &'a NavMap, blob: &[u8]) -> Result<Contents<'a>> {
        let door = |door: &'a waybake::Door| Door {
            name: door.name(),
            open: map.is_door_open(door.id()),
            properties: json_members(door.properties()),
        };
        let marker = |marker: &'a waybake::Marker| Marker {
            name: marker.name(),
            class: marker.class(),
            position: pixels::point(map, marker.position()),
            floor: floor_name(map, marker.floor()),
            properties: json_members(marker.properties()),
        };
        let floor = |floor: &'a waybake::Floor| {
            Ok(Floor { name: floor.name(), bounds: pixels::bounds(&map.on_floor(floor.id())?) })
        };
        let section =
            |info: internal::format::SectionInfo| Section { tag: info.tag, version: info.version, bytes: info.bytes };
        Ok(Contents {
            bytes: blob.len(),
            memory_bytes: internal::inspect::heap_bytes(map),
            bounds: pixels::bounds(map),
            coordinates: Coordinates::new(map.coordinates()),
            floors: map.floors().iter().map(floor).collect::<Result<_>>()?,
            profiles: map.profiles().iter().map(|profile| Profile::new(map, profile)).collect(),
            presets: map.presets().map(|(name, settings)| Preset::new(map, name, &settings)).collect(),
            doors: map.doors().iter().map(door).collect(),
            links: map.links().iter().map(|link| Link::new(map, link)).collect(),
            zones: map.zones().iter().map(|zone| zone.name()).collect(),
            zone_properties: map.zones().iter().map(|zone| (zone.name(), json_members(zone.properties()))).collect(),
            markers: map.markers().iter().map(marker).collect(),
            sections: internal::format::sections(blob)?.into_iter().map(section).collect(),
        })
    }
}

impl Coordinates {
    fn new(coordinates: waybake::Coordinates) -> Coordinates {
        let origin = coordinates.to_pixels([0.0, 0.0]);
        let y_up = coordinates.to_pixels([0.0, 1.0])[1] < origin[1];
        Coordinates { origin, scale: coordinates.scale(), y_up, stretch: coordinates.stretch() }
    }
}

impl<'a> Profile<'a> {
    fn new(map: &NavMap, profile: &'a waybake::Profile) -> Profile<'a> {
        let internal::inspect::ProfileStats { triangles, clusters, islands, .. } =
            internal::inspect::stats(map, profile.id());
        Profile { name: profile.name(), radius: pixels::length(map, profile.radius()), triangles, clusters, islands }
    }
}

impl<'a> Preset<'a> {
    fn new(map: &'a NavMap, name: &'a str, settings: &waybake::MoverSettings) -> Preset<'a> {
        let profile = settings.profile().or_else(|| internal::profiles::default_profile(map, settings.radius()));
        Preset {
            name,
            radius: pixels::length(map, settings.radius()),
            speed: pixels::length(map, settings.speed()),
            profile: profile.map(|profile| map.profiles()[profile.index()].name()),
        }
    }
}

impl<'a> Link<'a> {
    fn new(map: &'a NavMap, link: &'a waybake::Link) -> Link<'a> {
        Link {
            name: link.name(),
            start: pixels::point(map, link.start()),
            end: pixels::point(map, link.end()),
            floors: link.floors().into_iter().filter_map(|floor| floor_name(map, floor)).collect(),
            cost: pixels::length(map, link.cost()),
            kind: link.kind().name(),
            one_way: link.is_one_way(),
            open: map.is_link_open(link.id()),
            properties: json_members(link.properties()),
        }
    }
}

impl fmt::Display for Contents<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Coordinates { origin, scale, y_up, stretch } = self.coordinates;
        let state = |is_open| if is_open { "open" } else { "closed" };
        writeln!(f, "size         {} as a blob, {} in memory", size(self.bytes), size(self.memory_bytes))?;
        writeln!(f, "bounds       {} to {}", Xy(self.bounds[0]), Xy(self.bounds[1]))?;
        write!(f, "coordinates  origin at {}, scale {scale}, y {}", Xy(origin), if y_up { "up" } else { "down" })?;
        if stretch != 1.0 {
            write!(f, ", measured on the ground with y stretched by {stretch}")?;
        }
        if self.floors.len() > 1 {
            list(f, "floors", &self.floors, |Floor { name, bounds }| {
                (name, format!("{} to {}", Xy(bounds[0]), Xy(bounds[1])))
            })?;
        }
        list(f, "profiles", &self.profiles, |Profile { name, radius, triangles, clusters, islands }| {
            (name, format!("radius {radius}, triangles {triangles}, clusters {clusters}, islands {islands}"))
        })?;
        list(f, "presets", &self.presets, |Preset { name, radius, speed, profile }| {
            (name, format!("radius {radius}, speed {speed}, profile {}", profile.unwrap_or("none")))
        })?;
        list(f, "doors", &self.doors, |door| (door.name, state(door.open).to_owned() + &listed(&door.properties)))?;
        let (jumps, others): (Vec<_>, Vec<_>) = self.links.iter().partition(|link| link.kind == LinkKind::Jump.name());
        let ledges = others.iter().filter(|link| link.kind == LinkKind::Ledge.name()).count();
        if ledges > 0 {
            write!(f, "\nledges       {ledges} ways across one-way ground")?;
        }
        list(f, "links", &jumps, |link| {
            let ways = if link.one_way { "one-way" } else { "two-way" };
            let (start, end) =
                (placed(link.start, link.floors.first().copied()), placed(link.end, link.floors.last().copied()));
            (
                link.name,
                format!("{start} to {end}, {ways}, cost {}, {}", link.cost, state(link.open))
                    + &listed(&link.properties),
            )
        })?;
        list(f, "zones", &self.zones, |zone| (zone, listed(&self.zone_properties[zone]).trim_start().to_owned()))?;
        list(f, "markers", &self.markers, |marker| {
            (
                marker.name,
                format!("{} {}", placed(marker.position, marker.floor), marker.class) + &listed(&marker.properties),
            )
        })?;
        list(f, "sections", &self.sections, |Section { tag, version, bytes }| {
            (tag, format!("version {version}, {}", size(*bytes)))
        })
    }
}

fn placed(pixel: [f64; 2], floor: Option<&str>) -> String {
    floor.map_or_else(|| Xy(pixel).to_string(), |floor| format!("{} on {floor:?}", Xy(pixel)))
}

fn json_members(properties: &Properties) -> Map<String, Value> {
    properties.iter().map(|(name, value)| (name.to_owned(), json_value(value))).collect()
}

fn json_value(value: &PropertyValue) -> Value {
    match value {
        PropertyValue::Bool(flag) => (*flag).into(),
        PropertyValue::Int(number) => (*number).into(),
        PropertyValue::Float(number) => (*number).into(),
        PropertyValue::List(items) => items.iter().map(json_value).collect(),
        PropertyValue::Class(members) => json_members(members).into(),
        _ => value.as_str().into(),
    }
}

/// What follows a thing's line: its properties as JSON, if it has any.
fn listed(properties: &Map<String, Value>) -> String {
    if properties.is_empty() { String::new() } else { format!("  {}", Value::from(properties.clone())) }
}

/// Writes a heading, and under it a line for each item: its name, and the rest in a column.
fn list<'a, T>(
    f: &mut fmt::Formatter<'_>,
    heading: &str,
    items: &'a [T],
    describe: impl Fn(&'a T) -> (&'a str, String),
) -> fmt::Result {
    let lines: Vec<_> = items.iter().map(describe).collect();
    let Some(width) = lines.iter().map(|(name, _)| name.chars().count()).max() else { return Ok(()) };
    write!(f, "\n{heading}")?;
    lines.iter().try_for_each(|(name, rest)| write!(f, "\n  {}", format!("{name:width$}  {rest}").trim_end()))
}

fn size(bytes: usize) -> String {
    match bytes {
        ..1_000 => format!("{bytes} bytes"),
        1_000..1_000_000 => format!("{:.1} kB", bytes as f64 / 1e3),
        _ => format!("{:.1} MB", bytes as f64 / 1e6),
    }
}
