//! A game's own exits, which become links once all the maps of a blob have been read.

use super::{quote::quoted, reading::Reading};
use crate::{
    diagnostic::Diagnostic,
    level::{LevelLink, Shape},
    read::tiled::{TileGrid, middle_of},
};
use std::{collections::BTreeSet, path::Path};

/// Where an exit says that it leads.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Destination {
    /// The name of a map or a floor. Empty for the exit's own map.
    pub map: String,
    pub place: Place,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Place {
    Marker(String),
    Pixel([f64; 2]),
    Tile([i32; 2]),
}

pub(super) struct Exit {
    /// Both its ends are still at the exit.
    pub link: LevelLink,
    pub floor: usize,
    pub destination: Destination,
}

/// A map that exits may lead to.
pub(super) struct Target<'a> {
    pub path: &'a Path,
    pub offset: [f64; 2],
    /// The floor that holds all of it that no other claims.
    pub floor: usize,
    pub tiles: Option<TileGrid>,
}

/// Adds the exits of each map to its links. `targets` go with the `readings`, which are in the blob's pixels.
pub(super) fn resolve(targets: &[Target], readings: &mut [Reading], floor_names: &[&str]) {
    let mut missing_maps = BTreeSet::new();
    for own in 0..readings.len() {
        for Exit { mut link, floor, destination } in std::mem::take(&mut readings[own].exits) {
            let start = moved(link.ends[0], targets[own].offset);
            let target =
                if destination.map.is_empty() { Some(own) } else { map_named(&destination.map, targets, floor_names) };
            let found = target.map(|target| locate(&destination.place, &targets[target], &readings[target]));
            let nowhere = match found {
                Some(Ok((end, to))) => {
                    link.ends = [start, end];
                    link.to_floor = floor_names.get(to).map(|&name| name.to_owned());
                    readings[own].levels[floor].links.push(link);
                    continue;
                }
                Some(Err(warning)) => warning,
                // A row of exits to one map is one mistake.
                None if !missing_maps.insert((own, destination.map.clone())) => continue,
                None => Diagnostic::new(format!(
                    "this exit leads nowhere, since the blob has no map {}",
                    quoted(&destination.map)
                ))
                .with_help(
                    "make that map a floor, as in [floors.cellar] with map = \"cellar.tmx\", or put both in a world",
                ),
            };
            readings[own].warnings.push(nowhere.in_file(targets[own].path).in_place(link.label.as_deref()).at(start));
        }
    }
}

/// By the name of its file, in any folder and with or without its ending, or else by the name of its floor.
fn map_named(name: &str, targets: &[Target], floor_names: &[&str]) -> Option<usize> {
    let file = Path::new(name.rsplit(['/', '\\']).next().unwrap_or(name));
    let stems = [file.as_os_str(), file.file_stem().unwrap_or_default()];
    let has_stem = |stem| {
        targets.iter().position(|target| target.path.file_stem().is_some_and(|own| own.eq_ignore_ascii_case(stem)))
    };
    let is_its_floor =
        |target: &Target| floor_names.get(target.floor).is_some_and(|floor| floor.eq_ignore_ascii_case(name));
    stems.into_iter().find_map(has_stem).or_else(|| targets.iter().position(is_its_floor))
}

/// The pixel and the floor of a place in a map.
fn locate(place: &Place, target: &Target, reading: &Reading) -> Result<([f64; 2], usize), Diagnostic> {
    let pixel = match place {
        Place::Pixel(pixel) => *pixel,
        Place::Tile(cell) => {
            target.tiles.as_ref().map_or(cell.map(|steps| f64::from(steps) + 0.5), |tiles| tiles.middle(*cell))
        }
        Place::Marker(name) => {
            let middle = |points: &[[f64; 2]]| middle_of(&Shape::polygon(points.iter().copied()));
            let found = reading.levels.iter().enumerate().find_map(|(floor, level)| {
                let marker = level.markers.iter().find(|marker| marker.name == *name)?;
                Some((middle(&marker.points), floor))
            });
            return found.ok_or_else(|| {
                let message =
                    format!("this exit leads nowhere, since {} has no marker {}", target.path.display(), quoted(name));
                Diagnostic::new(message).with_help("give that name to an object there")
            });
        }
    };
    Ok((moved(pixel, target.offset), target.floor))
}

fn moved([x, y]: [f64; 2], offset: [f64; 2]) -> [f64; 2] {
    [x + offset[0], y + offset[1]]
}
