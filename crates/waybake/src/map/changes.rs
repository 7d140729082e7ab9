//! How a map differs from what was baked.
//!
//! A copy costs little, and shares nearly all with the original. So an edit is made on a copy, which then takes the
//! original's place.

use super::{
    history::History,
    level::Level,
    plots::Plots,
    solids::{Solid, Solids},
};
use crate::{
    base::{DoorId, Error, LinkId, ObstacleId, ZoneId, unknown_id},
    format::{
        LinkData, List, Outlines, Text,
        save::{FixturesData, SolidData},
    },
    geometry::{Bounds, Point, Squares, UNITS_PER_PIXEL},
    navmesh::OffMeshLink,
    walls::WallOwner,
};
use std::{ops::RangeInclusive, sync::Arc};

/// A plot's side is the least power of two that is at least this many cells.
const PLOT_IN_CELLS: f64 = 3.0;
/// A map has at most about this many plots along a side.
pub const MOST_PLOTS_ACROSS: u32 = 1024;
/// The sides that a plot may have, as powers of two in lattice units.
pub const PLOT_SHIFTS: RangeInclusive<u32> = 6..=24;

#[derive(Clone, Debug)]
pub struct Changes {
    pub history: History,
    /// A hash of the blob and of every edit since that did more than switch a door or a link.
    pub shape: u64,
    /// A door that has been removed is open for good, and a link is shut.
    pub open_doors: Vec<bool>,
    pub open_links: Vec<bool>,
    pub fixtures: Arc<FixturesData>,
    /// The baked links, and then those of `fixtures`.
    pub links: Arc<Vec<OffMeshLink>>,
    pub solids: Solids,
    pub next_obstacle: ObstacleId,
    pub plots: Plots,
}

/// What a solid is, before it has an id.
pub struct SolidShape {
    /// As the game gave it, in its coordinates.
    pub outline: List<[f32; 2]>,
    pub rings: Outlines,
    /// Per profile.
    pub grown: List<Outlines>,
}

impl Changes {
    /// Those of a map that has just been loaded. `fingerprint` differs between blobs.
    pub fn none(level: &Level, fingerprint: u64, plot_shift: u32) -> Changes {
        let record = &level.record;
        let squares = Squares::over(record.bounds, plot_shift);
        Changes {
            history: History::new(fingerprint),
            shape: fingerprint,
            open_doors: record.doors.iter().map(|door| door.is_open).collect(),
            open_links: record.links.iter().map(|link| link.is_open).collect(),
            fixtures: Arc::default(),
            links: Arc::new(record.links.iter().map(off_mesh).collect()),
            solids: Solids::new(squares),
            next_obstacle: ObstacleId(0),
            plots: Plots::new(squares, record.profiles.len()),
        }
    }

    pub fn add_obstacle(&mut self, shape: SolidShape) -> (ObstacleId, Solid) {
        let id = self.next_obstacle;
        self.next_obstacle.0 += 1;
        (id, self.add_solid(true, id.0, shape))
    }

    pub fn remove_obstacle(&mut self, obstacle: ObstacleId) -> Result<Solid, Error> {
        self.solids.remove(WallOwner::Obstacle(obstacle)).ok_or(unknown_id("obstacle"))
    }

    pub fn add_door(&mut self, name: &str, shape: SolidShape, is_open: bool) -> (DoorId, Solid) {
        let id = DoorId(self.open_doors.len() as u32);
        self.open_doors.push(is_open);
        push(&mut Arc::make_mut(&mut self.fixtures).doors, Text(name.to_owned()));
        (id, self.add_solid(false, id.0.into(), shape))
    }

    /// Returns the door's solid, unless it was baked.
    pub fn remove_door(&mut self, door: DoorId) -> Result<Option<Solid>, Error> {
        self.check_door(door)?;
        self.open_doors[door.index()] = true;
        insert(&mut Arc::make_mut(&mut self.fixtures).removed_doors, door.0);
        Ok(self.solids.remove(WallOwner::Door(door)))
    }

    pub fn add_link(&mut self, link: LinkData) -> LinkId {
        self.open_links.push(link.is_open);
        Arc::make_mut(&mut self.links).push(off_mesh(&link));
        push(&mut Arc::make_mut(&mut self.fixtures).links, link);
        LinkId(self.links.len() as u32 - 1)
    }

    /// Returns its ends.
    pub fn remove_link(&mut self, link: LinkId) -> Result<[Point; 2], Error> {
        self.check_link(link)?;
        self.open_links[link.index()] = false;
        insert(&mut Arc::make_mut(&mut self.fixtures).removed_links, link.0);
        Ok(self.links[link.index()].ends)
    }

    /// The zone of a name, which is added if there is none.
    pub fn zone(&mut self, level: &Level, name: &str) -> ZoneId {
        let baked = &level.record.zones;
        let mut names = baked.iter().map(|zone| &zone.name).chain(self.fixtures.zones.iter());
        let index = names.position(|known| known.0 == name).unwrap_or_else(|| {
            push(&mut Arc::make_mut(&mut self.fixtures).zones, Text(name.to_owned()));
            baked.len() + self.fixtures.zones.len() - 1
        });
        ZoneId(index as u32)
    }

    fn add_solid(&mut self, is_obstacle: bool, id: u64, SolidShape { outline, rings, grown }: SolidShape) -> Solid {
        let solid = Solid::new(Arc::new(SolidData { is_obstacle, id, outline, rings, grown }));
        self.solids.add(solid.clone());
        solid
    }

    pub fn check_door(&self, door: DoorId) -> Result<(), Error> {
        let is_there =
            door.index() < self.open_doors.len() && self.fixtures.removed_doors.binary_search(&door.0).is_err();
        if is_there { Ok(()) } else { Err(unknown_id("door")) }
    }

    pub fn check_link(&self, link: LinkId) -> Result<(), Error> {
        let is_there =
            link.index() < self.open_links.len() && self.fixtures.removed_links.binary_search(&link.0).is_err();
        if is_there { Ok(()) } else { Err(unknown_id("link")) }
    }

    /// Holds all that a door keeps any profile from. Empty for one that was added and has been removed.
    pub fn door_reach(&self, level: &Level, door: DoorId) -> Bounds {
        let added = || self.solids.get(WallOwner::Door(door)).map_or(Bounds::EMPTY, |solid| solid.bounds);
        level.door_reaches.get(door.index()).copied().unwrap_or_else(added)
    }

    pub fn heap_bytes(&self) -> usize {
        self.solids.heap_bytes() + self.plots.heap_bytes()
    }
}

/// The size of a level's plots. `cell` is the scale of its meshes, in lattice units.
pub fn plot_shift(level: &Level, cell: f32) -> u32 {
    // A game builds tile by tile, however empty the map was baked.
    let cell = level.tile_side.map_or(f64::from(cell), f64::from);
    let Bounds { min, max } = level.record.bounds;
    let extent = max.x.abs_diff(min.x).max(max.y.abs_diff(min.y));
    let radii = level.record.profiles.iter().map(|profile| profile.radius * UNITS_PER_PIXEL);
    let side = radii.fold(PLOT_IN_CELLS * cell, f64::max).max((extent / MOST_PLOTS_ACROSS).into());
    PLOT_SHIFTS.into_iter().find(|shift| f64::from(1 << shift) >= side).unwrap_or(*PLOT_SHIFTS.end())
}

pub fn off_mesh(link: &LinkData) -> OffMeshLink {
    OffMeshLink { ends: link.ends, cost: link.cost, is_one_way: link.is_one_way }
}

fn push<T>(list: &mut List<T>, item: T) {
    *list = std::mem::take(list).into_vec().into_iter().chain([item]).collect();
}

fn insert(sorted: &mut List<u32>, item: u32) {
    let (before, after) = sorted.split_at(sorted.partition_point(|&other| other < item));
    *sorted = [before, &[item], after].concat().into();
}
