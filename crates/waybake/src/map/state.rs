//! One version of a map: what has changed since the bake, the meshes as that leaves them, and what follows from both.

use super::{
    changes::{Changes, Obstacle},
    edit::{self, Edit},
    grids::{self, BakedGrids},
    history::Dirty,
    level::Level,
    surface::Surface,
    view::ProfileView,
};
use crate::{
    base::{DoorId, Error, LinkId, ObstacleId, ProfileId, require, unknown_id},
    format::{Contents, LevelData, List, PresetData, PropertiesData, save::BakeId},
    geometry::{Coordinates, Vec2},
    grid::{Grid, GridFrame},
    navmesh::{Links, NavMesh, Workers, validate},
    search::LinkTable,
    walls::WallIndex,
};
use std::sync::{Arc, OnceLock};

/// A copy shares the level, the leaves and the tables with the original.
#[derive(Clone, Debug)]
pub struct MapState {
    pub(super) level: Arc<Level>,
    pub(super) grids: Option<Arc<BakedGrids>>,
    pub bake: BakeId,
    /// What a save must keep.
    pub(super) changes: Changes,
    /// Per profile: what is searched.
    pub(super) meshes: Vec<NavMesh>,
    /// What can be dropped at any time.
    pub(super) derived: Derived,
}

/// What is worked out from the walls as they stand, when a query first needs it.
#[derive(Clone, Debug)]
pub(super) struct Derived {
    pub obstacle_walls: OnceLock<Arc<WallIndex<ObstacleId>>>,
    /// Per profile.
    pub link_tables: Vec<OnceLock<Arc<LinkTable>>>,
    pub grids: Vec<OnceLock<Arc<Grid>>>,
}

impl Derived {
    fn new(profiles: usize) -> Derived {
        Derived {
            obstacle_walls: OnceLock::new(),
            link_tables: vec![OnceLock::new(); profiles],
            grids: vec![OnceLock::new(); profiles],
        }
    }
}

impl MapState {
    /// Checks what a blob or the baker gives, and computes the tables that it lacks.
    pub fn new(contents: Contents, fingerprint: u64, workers: &impl Workers) -> Result<MapState, &'static str> {
        let Contents { level, meshes, tables, grid, properties, presets } = contents;
        level.check()?;
        grid.iter().try_for_each(|grid| grid.check(&level))?;
        let profiles = level.profiles.len();
        let has_tables_for_all = tables.as_ref().is_none_or(|tables| tables.len() == profiles);
        require(meshes.len() == profiles && has_tables_for_all, "it does not have a mesh for each profile")?;

        let changes = Changes::none(&level, fingerprint);
        let mut tables = tables.into_iter().flat_map(List::into_vec).map(List::into_vec);
        let meshes = meshes.into_vec().into_iter();
        let meshes = meshes.map(|mesh| NavMesh::new(mesh, tables.next(), &changes.open_doors, workers));
        Ok(MapState {
            meshes: meshes.collect::<Result<_, _>>()?,
            level: Arc::new(Level::new(level, properties, presets)),
            grids: grid.map(BakedGrids::new).map(Arc::new),
            bake: BakeId::of(fingerprint),
            changes,
            derived: Derived::new(profiles),
        })
    }

    /// What a blob stores of a map that has not been edited.
    pub fn contents(&self, has_tables: bool) -> Contents {
        Contents {
            level: self.level.record.clone(),
            meshes: self.meshes.iter().map(NavMesh::record).collect(),
            tables: has_tables.then(|| self.meshes.iter().map(NavMesh::table_records).collect()),
            grid: self.grids.as_ref().map(|grids| grids.record.clone()),
            properties: self.level.properties.clone(),
            presets: self.level.presets.clone(),
        }
    }

    pub fn presets(&self) -> &[PresetData] {
        &self.level.presets
    }

    pub fn properties(&self) -> &PropertiesData {
        &self.level.properties
    }

    /// The only way to change a map. An edit that fails changes nothing.
    pub fn apply(&mut self, edit: Edit) -> Result<(), Error> {
        let before = self.revision();
        let has_moved_walls = edit::apply(edit, &self.level, &mut self.changes, &mut self.meshes)?;
        if has_moved_walls {
            let mut kept = std::mem::replace(&mut self.derived, Derived::new(self.meshes.len())).grids;
            let Some(areas) = self.changes_since(before) else { return Ok(()) };
            areas.for_each(|area| grids::refresh(self, &mut kept, area.bounds));
            self.derived.grids = kept;
        }
        Ok(())
    }

    /// The map as one profile finds it. The profile has passed [`MapState::check_profile`].
    #[inline]
    pub fn view(&self, profile: ProfileId) -> ProfileView<'_> {
        ProfileView::new(self, profile)
    }

    /// The same for a profile that the game has named.
    #[inline]
    pub fn checked_view(&self, profile: ProfileId) -> Result<ProfileView<'_>, Error> {
        self.check_profile(profile)?;
        Ok(self.view(profile))
    }

    #[inline]
    pub fn check_profile(&self, profile: ProfileId) -> Result<(), Error> {
        if profile.index() < self.profile_count() { Ok(()) } else { Err(unknown_id("profile")) }
    }

    #[inline]
    pub fn profile_count(&self) -> usize {
        self.meshes.len()
    }

    /// Differs after each edit, and between different maps.
    #[inline]
    pub fn revision(&self) -> u64 {
        self.changes.history.revision
    }

    /// The areas that edits have touched since a revision. `None` if that is too long ago, or was never this map's.
    pub fn changes_since(&self, revision: u64) -> Option<impl Iterator<Item = Dirty> + Clone> {
        self.changes.history.since(revision)
    }

    #[inline]
    pub fn coordinates(&self) -> Coordinates {
        self.level.coordinates
    }

    /// The least and the greatest corner, in pixels.
    pub fn bounds(&self) -> [Vec2; 2] {
        let bounds = self.level.record.bounds;
        [bounds.min.to_pixels(), bounds.max.to_pixels()]
    }

    /// The level as it was baked, for the names and outlines of its things.
    pub fn baked_level(&self) -> &LevelData {
        &self.level.record
    }

    #[inline]
    pub fn surface(&self) -> &Surface {
        &self.level.surface
    }

    /// A door of another map is not.
    pub fn is_door_open(&self, door: DoorId) -> bool {
        self.changes.open_doors.get(door.index()) == Some(&true)
    }

    /// A link of another map is not.
    pub fn is_link_open(&self, link: LinkId) -> bool {
        self.links().is_open(link)
    }

    #[inline]
    pub(super) fn links(&self) -> Links<'_> {
        Links::new(&self.level.links, &self.changes.open_links)
    }

    /// In the order of their ids.
    pub fn obstacles(&self) -> impl Iterator<Item = &Obstacle> {
        self.changes.obstacles.iter().map(|obstacle| &**obstacle)
    }

    /// The id that the next obstacle gets.
    pub fn next_obstacle(&self) -> ObstacleId {
        self.changes.next_obstacle
    }

    /// `None` if the map was baked without a grid.
    pub fn grid_frame(&self) -> Option<GridFrame> {
        self.grids.as_ref().map(|grids| grids.frame)
    }

    /// The first fault in any of the meshes.
    pub fn validate(&self) -> Result<(), String> {
        let check = |(profile, mesh)| {
            validate(mesh, &self.changes.open_doors).map_err(|fault| format!("profile {profile}, {fault}"))
        };
        self.meshes.iter().enumerate().try_for_each(check)
    }

    /// The memory that the map holds as it is loaded, without the allocator's own overhead.
    pub fn heap_bytes(&self) -> usize {
        let grids = self.grids.as_ref().map_or(0, |grids| grids.record.heap_bytes());
        grids + self.level.heap_bytes() + self.meshes.iter().map(NavMesh::heap_bytes).sum::<usize>()
    }
}
