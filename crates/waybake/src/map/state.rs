//! One version of a map: what has changed since the bake, the meshes as that leaves them, and what follows from both.

use super::{
    changes::{Changes, plot_shift},
    edit::{self, Edit, Note, Reshaping},
    grids::{self, BakedGrid, LiveGrids},
    history::Dirty,
    level::Level,
    save,
    surface::Surface,
    view::ProfileView,
};
use crate::{
    base::{DoorId, Error, LinkId, ObstacleId, ProfileId, invalid, mix, require, unknown_id},
    format::{
        Contents, LevelData, List, PresetData, PropertiesData, RestoreError,
        save::{BakeId, EDITS, Kind, PIECES, PieceData, SaveReader, SaveWriter},
    },
    geometry::{Bounds, Coordinates, Vec2},
    grid::GridFrame,
    navmesh::{Links, NavMesh, Workers, validate},
    search::LinkTable,
};
use std::sync::{Arc, OnceLock};

/// A copy shares the level, the leaves and the tables with the original.
#[derive(Clone, Debug)]
pub struct MapState {
    pub(super) level: Arc<Level>,
    pub(super) grids: Arc<[BakedGrid]>,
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
    /// Per profile.
    pub link_tables: Vec<OnceLock<Arc<LinkTable>>>,
    pub grids: Vec<LiveGrids>,
}

impl Derived {
    fn new(profiles: usize) -> Derived {
        Derived { link_tables: vec![OnceLock::new(); profiles], grids: vec![LiveGrids::default(); profiles] }
    }
}

impl MapState {
    /// Checks what a blob or the baker gives, and computes the tables that it lacks.
    pub fn new(contents: Contents, fingerprint: u64, workers: &impl Workers) -> Result<MapState, &'static str> {
        let Contents { level, meshes, tables, grids, properties, presets } = contents;
        level.check()?;
        require(grids.len() <= 2, "it has too many grids")?;
        grids.iter().try_for_each(|grid| grid.check(&level))?;
        let profiles = level.profiles.len();
        let has_tables_for_all = tables.as_ref().is_none_or(|tables| tables.len() == profiles);
        require(meshes.len() == profiles && has_tables_for_all, "it does not have a mesh for each profile")?;

        let open_doors: Vec<bool> = level.doors.iter().map(|door| door.is_open).collect();
        let mut tables = tables.into_iter().flat_map(List::into_vec).map(List::into_vec);
        let meshes = meshes.into_vec().into_iter();
        let meshes = meshes.map(|mesh| NavMesh::new(mesh, tables.next(), &open_doors, workers));
        let meshes: Vec<NavMesh> = meshes.collect::<Result<_, _>>()?;
        let level = Level::new(level, properties, presets);
        Ok(MapState {
            changes: Changes::none(&level, fingerprint, plot_shift(&level, meshes[0].cell())),
            meshes,
            level: Arc::new(level),
            grids: grids.into_iter().map(BakedGrid::new).collect(),
            bake: BakeId::of(fingerprint),
            derived: Derived::new(profiles),
        })
    }

    /// What a blob stores of a map that has not been edited.
    pub fn contents(&self, has_tables: bool) -> Contents {
        Contents {
            level: self.level.record.clone(),
            meshes: self.meshes.iter().map(NavMesh::record).collect(),
            tables: has_tables.then(|| self.meshes.iter().map(NavMesh::table_records).collect()),
            grids: self.grids.iter().map(|grid| grid.record.clone()).collect(),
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
        match edit {
            Edit::SetLink { link, is_open } => edit::set_link(&mut self.changes, link, is_open)?,
            Edit::SetDoor { door, is_open } => {
                if let Some(bounds) = edit::set_door(&self.level, &mut self.changes, &mut self.meshes, door, is_open)? {
                    self.update_derived(&[bounds]);
                }
            }
            Edit::Reshape(reshaping) => {
                let Reshaping { changes, refills, redrawn } = *reshaping;
                edit::reshape(&self.level, &mut self.changes, &mut self.meshes, changes, refills)
                    .or(Err(too_intricate()))?;
                self.update_derived(&redrawn);
            }
        }
        Ok(())
    }

    /// Call it once links have been added, or the walls or the ground have changed in some areas.
    fn update_derived(&mut self, areas: &[Bounds]) {
        let mut kept = std::mem::replace(&mut self.derived, Derived::new(self.meshes.len())).grids;
        grids::refresh(self, &mut kept, areas);
        self.derived.grids = kept;
    }

    /// Takes over the switches and the history of the map that this one was copied from before a reshaping.
    pub fn catch_up(&mut self, original: &MapState, note: &Note) {
        // Only what the reshaping has removed can fail to be switched, and that stays as it is.
        for (door, &is_open) in (0..).map(DoorId).zip(&original.changes.open_doors) {
            let _ = self.apply(Edit::SetDoor { door, is_open });
        }
        for (link, &is_open) in (0..).map(LinkId).zip(&original.changes.open_links) {
            let _ = self.apply(Edit::SetLink { link, is_open });
        }
        self.changes.history.clone_from(&original.changes.history);
        self.changes.shape = original.changes.shape;
        note.write(&mut self.changes);
    }

    /// A copy with a reshaping in it, but no tables. It can only say where a mover fits, and what is connected.
    pub fn trial(&self, Reshaping { changes, refills, .. }: Reshaping) -> Result<MapState, Error> {
        let mut meshes = self.meshes.clone();
        for (mesh, refills) in meshes.iter_mut().zip(refills) {
            let refills = mesh.check_refills(refills, changes.open_doors.len()).or(Err(too_intricate()))?;
            mesh.refill_without_tables(refills, &changes.open_doors);
        }
        let derived = Derived::new(meshes.len());
        Ok(MapState { level: self.level.clone(), grids: Arc::new([]), bake: self.bake, changes, meshes, derived })
    }

    /// All that differs from the blob.
    pub fn save(&self) -> Vec<u8> {
        let mut writer = SaveWriter::new(Kind::Map, self.bake);
        writer.add(EDITS, &save::record(&self.changes));
        writer.add(PIECES, &self.meshes.iter().map(|mesh| mesh.piece_records().collect()).collect::<List<List<_>>>());
        writer.finish()
    }

    /// Makes the map what it was when it was saved, or fails and changes nothing.
    pub fn restore(&mut self, bytes: &[u8]) -> Result<(), RestoreError> {
        let (reader, changes) = self.open_save(bytes)?;
        let pieces = match reader.optional::<List<List<PieceData>>>(PIECES)? {
            Some(pieces) if reader.bake == self.bake => pieces.into_vec(),
            _ if changes.solids.iter().next().is_none() && changes.plots.quilt.is_unused() => {
                vec![List::default(); self.meshes.len()]
            }
            _ => {
                return Err(RestoreError::OtherMap {
                    cause: "the level has been baked anew, so the baker's `restore_anew` must restore it",
                });
            }
        };
        self.replace(changes, pieces).map_err(RestoreError::damaged)
    }

    /// The changes of a save, without their triangles.
    pub fn saved_changes(&self, bytes: &[u8]) -> Result<Changes, RestoreError> {
        self.open_save(bytes).map(|(_, changes)| changes)
    }

    fn open_save<'a>(&self, bytes: &'a [u8]) -> Result<(SaveReader<'a>, Changes), RestoreError> {
        let reader = SaveReader::open(bytes, Kind::Map)?;
        reader.check_level(self.bake)?;
        let changes = save::changes(reader.required(EDITS)?, &self.level).map_err(RestoreError::damaged)?;
        Ok((reader, changes))
    }

    /// A copy without any of the changes. Its revision means nothing.
    pub fn unedited(&self) -> MapState {
        let mut state = self.clone();
        let none = Changes::none(&self.level, 0, self.changes.plots.quilt.squares.shift());
        state.replace(none, vec![List::default(); self.meshes.len()]).expect("taking pieces away cannot fail");
        state
    }

    /// `pieces` are per profile.
    fn replace(&mut self, changes: Changes, pieces: Vec<List<PieceData>>) -> Result<(), &'static str> {
        require(pieces.len() == self.meshes.len(), "it has a wrong number of meshes")?;
        let refills = self.meshes.iter().zip(pieces).map(|(mesh, pieces)| mesh.refills_for(pieces.into_vec()));
        let refills = refills.collect::<Result<_, _>>()?;
        edit::reshape(&self.level, &mut self.changes, &mut self.meshes, changes, refills)?;
        self.derived = Derived::new(self.meshes.len());
        Ok(())
    }

    /// A hash of the revision, and of every triangle that edits have made.
    pub fn checksum(&self) -> u64 {
        self.meshes.iter().map(NavMesh::digest).fold(self.revision(), mix)
    }

    pub fn level(&self) -> &Level {
        &self.level
    }

    pub fn changes(&self) -> &Changes {
        &self.changes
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
    pub fn surface(&self) -> Surface<'_> {
        Surface { level: &self.level.record, baked: &self.level.surface, plots: &self.changes.plots }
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
        Links::new(&self.changes.links, &self.changes.open_links)
    }

    /// In the order of their ids, each with its outline in the game's coordinates.
    pub fn obstacles(&self) -> impl Iterator<Item = (ObstacleId, &[[f32; 2]])> {
        let obstacles = self.changes.solids.iter().filter(|solid| solid.shape.is_obstacle);
        obstacles.map(|solid| (ObstacleId(solid.shape.id), &solid.shape.outline[..]))
    }

    /// `None` if the map was baked without a grid.
    pub fn grid_frame(&self, by_tile: bool) -> Option<&GridFrame> {
        self.grids.get(grids::index(self, by_tile)).map(|grid| &grid.frame)
    }

    /// The first fault in any of the meshes.
    pub fn validate(&self) -> Result<(), String> {
        let check = |(profile, mesh)| {
            validate(mesh, &self.changes.open_doors).map_err(|fault| format!("profile {profile}, {fault}"))
        };
        self.meshes.iter().enumerate().try_for_each(check)
    }

    /// The memory that the map holds, without what is derived and the allocator's own overhead.
    pub fn heap_bytes(&self) -> usize {
        let grids: usize = self.grids.iter().map(|grid| grid.record.heap_bytes()).sum();
        grids
            + self.level.heap_bytes()
            + self.changes.heap_bytes()
            + self.meshes.iter().map(NavMesh::heap_bytes).sum::<usize>()
    }
}

fn too_intricate() -> Error {
    invalid("edit", "simple enough for the mesh round it to stay within the limits")
}
