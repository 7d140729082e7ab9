//! Reading all the maps that go into one blob, and making one level of them.

use super::{
    config::{Config, FloorSource},
    exits::{self, Target},
    inputs::Inputs,
    moving_ai,
    quotas::CORNERS,
    reading::Reading,
    tiled::{self, Art},
    world::{self, Member},
};
use crate::{
    diagnostic::Diagnostic,
    level::{Level, tiles::lies_on},
};
use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
};
use waybake::internal::{bake::Tiling, geometry::Vec2};

/// One mistake in each map of a world should not bury the others.
const MOST_WARNINGS: usize = 60;

/// `text` is that of the map or the world at `path`. A map that the config makes a floor of others is read alone, and
/// takes the floors out of the config.
pub(super) fn read(path: &Path, text: &str, config: &mut Config, inputs: &mut Inputs) -> Result<Reading, Diagnostic> {
    let is_a_floor = floor_maps(config).any(|member| inputs.is_same_file(&member.path, path));
    config.floors.retain(|_| !is_a_floor);
    let is_world = world::is_world(path);
    let members = members(path, text, config, inputs)?;
    let mut corners = CORNERS.budget();
    let mut readings = Vec::new();
    for (index, member) in members.iter().enumerate() {
        let reading = if index == 0 && !is_world {
            read_map(member, text, config, inputs)?
        } else {
            read_member(member, config, inputs)?
        };
        readings.push(reading);
        let shapes = readings[index].levels.iter_mut().flat_map(Level::shapes_mut);
        corners.spend(shapes.flat_map(|shape| &shape.paths).map(Vec::len).sum())?;
    }
    readings[0].exits.retain(|_| !is_a_floor);
    let targets = members.iter().zip(&mut readings).map(|(member, reading)| Target {
        path: &member.path,
        offset: member.offset,
        floor: member.floor,
        tiles: reading.tiles.take(),
    });
    let floor_names: Vec<_> = config.floors.iter().map(|floor| &*floor.name).collect();
    exits::resolve(&targets.collect::<Vec<_>>(), &mut readings, &floor_names);
    tell_names_apart(&members, &mut readings);
    let off_grid = first_off_grid(&members, &readings);
    let mut whole = readings.into_iter().reduce(Reading::joined).expect("there is at least one map");
    whole.off_grid = off_grid;
    if members.len() > 1 && whole.warnings.len() > MOST_WARNINGS {
        let unlisted = whole.warnings.split_off(MOST_WARNINGS).len();
        let help = "bake the maps one by one to see them all";
        whole.warnings.push(Diagnostic::new(format!("and {unlisted} more warnings")).with_help(help));
    }
    Ok(whole)
}

/// What Tiled draws of the maps that hold a floor, given by its index in the config.
pub(super) fn art(
    path: &Path,
    text: &str,
    config: &Config,
    floor: usize,
    inputs: &mut Inputs,
) -> Result<Art, Diagnostic> {
    let members = members(path, text, config, inputs)?;
    let floor = if members.iter().any(|member| member.floor == floor) { floor } else { 0 };
    let mut whole = Art::default();
    for member in members.iter().filter(|member| member.floor == floor) {
        let text = member.text(inputs)?;
        if !moving_ai::is_moving_ai(&text) {
            whole.lay_over(
                tiled::art(&member.path, &text, inputs).map_err(|error| member.placed(error))?,
                member.offset,
            );
        }
    }
    Ok(whole)
}

/// The map itself or the world's maps, and then those of the config's floors. A world's map may be a floor too.
fn members(path: &Path, text: &str, config: &Config, inputs: &mut Inputs) -> Result<Vec<Member>, Diagnostic> {
    let alone = || vec![Member { path: path.to_owned(), offset: [0.0; 2], floor: 0, named_at: Default::default() }];
    let is_world = world::is_world(path);
    let mut members = if is_world { world::members(path, text, inputs)? } else { alone() };
    for floor in floor_maps(config) {
        match members
            .iter_mut()
            .find(|known| is_world && known.floor == 0 && inputs.is_same_file(&known.path, &floor.path))
        {
            Some(known) => known.floor = floor.floor,
            None => members.push(floor),
        }
    }
    Ok(members)
}

fn floor_maps(config: &Config) -> impl Iterator<Item = Member> {
    config.floors.iter().enumerate().filter_map(|(index, floor)| {
        let FloorSource::Map(path) = &floor.source else { return None };
        let named_at = (config.path.clone(), format!("line {}", floor.line));
        Some(Member { path: path.clone(), offset: [0.0; 2], floor: index, named_at })
    })
}

fn read_map(member: &Member, text: &str, config: &Config, inputs: &mut Inputs) -> Result<Reading, Diagnostic> {
    if moving_ai::is_moving_ai(text) {
        return Ok(moving_ai::read(text)?.on_floor(member.floor));
    }
    tiled::read(&member.path, text, config, member.floor, inputs)
}

/// In the blob's pixels, and with the map's name on all that a message may point at.
fn read_member(member: &Member, config: &Config, inputs: &mut Inputs) -> Result<Reading, Diagnostic> {
    let text = member.text(inputs)?;
    let mut reading = read_map(member, &text, config, inputs).map_err(|error| member.placed(error))?;
    let file = member.path.file_name().unwrap_or_default().to_string_lossy();
    for level in &mut reading.levels {
        level.transform(&|point| member.moved(point));
        // Upright tiles keep the world's columns and rows, however the map is placed among them.
        let rest = [0, 1].map(|axis| member.offset[axis].rem_euclid(level.tile_size[axis]));
        if level.tiling.is_none() && rest != [0.0; 2] {
            level.tiling = Some(Tiling { origin: rest.into(), ..level.tiles() });
        }
        level.relabel(&|label| format!("{file}, {label}"));
    }
    reading.bounds = reading.bounds.map(|corner| member.moved(corner));
    reading.warnings = reading.warnings.into_iter().map(|warning| member.placed(warning)).collect();
    Ok(reading)
}

/// The warning for the first map of a world whose tiles do not go on from those of the first map.
fn first_off_grid(members: &[Member], readings: &[Reading]) -> Option<Diagnostic> {
    let on_first_floor = members.iter().zip(readings).filter(|(member, _)| member.floor == 0);
    let mut tilings = on_first_floor.filter_map(|(member, reading)| Some((member, reading.levels.first()?.tiles())));
    let (_, first) = tilings.next()?;
    let (member, _) = tilings.find(|&(_, own)| !lies_on(own, Vec2::ZERO, first))?;
    let warning = Diagnostic::new("this map's tiles do not lie on the grid, which is that of the world's first map");
    Some(
        member.placed(
            warning.with_help("move it by part of a tile, and give all maps the same orientation and tile size"),
        ),
    )
}

/// A name that doors, links or markers have in several maps becomes `map/name` in each. Doors would otherwise be one.
fn tell_names_apart(members: &[Member], readings: &mut [Reading]) {
    let mut users: BTreeMap<(&str, String), BTreeSet<usize>> = BTreeMap::new();
    for (index, reading) in readings.iter_mut().enumerate() {
        for (kind, name) in reading.levels.iter_mut().flat_map(names) {
            users.entry((kind, name.clone())).or_default().insert(index);
        }
    }
    let mut stems_taken = BTreeMap::new();
    for (member, reading) in members.iter().zip(readings) {
        let stem = member.path.file_stem().unwrap_or_default().to_string_lossy();
        let count = *stems_taken.entry(stem.clone()).and_modify(|count| *count += 1).or_insert(1);
        let prefix = if count == 1 { stem.into_owned() } else { format!("{stem}-{count}") };
        for (_, name) in
            reading.levels.iter_mut().flat_map(names).filter(|(kind, name)| users[&(*kind, (*name).clone())].len() > 1)
        {
            *name = format!("{prefix}/{name}");
        }
    }
}

fn names(level: &mut Level) -> impl Iterator<Item = (&'static str, &mut String)> {
    (level.doors.iter_mut().map(|door| ("door", &mut door.name)))
        .chain(level.links.iter_mut().map(|link| ("link", &mut link.name)))
        .chain(level.markers.iter_mut().map(|marker| ("marker", &mut marker.name)))
}
