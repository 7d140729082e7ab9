//! One version of a map: what has changed since the bake, the meshes as that leaves them, and what follows from both.

use super::{
    changes::{Changes, plot_shift},
    edit::{self, Edit, Note, Reshaping},
    grids::{self, BakedGrid, LiveGrids},
    history::Dirty,
    level::Level,
    rules::{Access, Rules},
    save,
    surface::Surface,
    variants::Variants,
    view::ProfileView,
};
use crate::{
    base::{DoorId, Error, LinkId, ObstacleId, ProfileId, invalid, mix, require, unknown_id},
    format::{
        Contents, LevelData, List, PresetData, PropertiesData, RestoreError,
        save::{BakeId, EDITS, Kind, PIECES, PieceData, RULES, SaveReader, SaveWriter},
    },
    geometry::{Bounds, Coordinates, Vec2},
    grid::{GridFrame, GridSteps},
    navmesh::{Links, NavMesh, Refill, Workers, validate},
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
    pub(super) rules: Rules,
    /// Per profile: what is searched.
    pub(super) meshes: Vec<NavMesh>,
    /// What can be dropped at any time.
    pub(super) derived: Derived,
    variants: Variants<MapState>,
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
        let Contents { level, meshes, tables, grids, properties, presets, tile_side } = contents;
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
        let level = Level::new(level, properties, presets, tile_side);
        Ok(MapState {
            changes: Changes::none(&level, fingerprint, plot_shift(&level, meshes[0].cell())),
            meshes,
            level: Arc::new(level),
            grids: grids.into_iter().map(BakedGrid::new).collect(),
            bake: BakeId::of(fingerprint),
            rules: Rules::default(),
            derived: Derived::new(profiles),
            variants: Variants::default(),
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
            tile_side: self.level.tile_side,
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
        if !cfg!(feature = "full") && !matches!(edit, Edit::SetDoor { .. } | Edit::SetLink { .. }) {
            return Err(invalid("change", "that of a door's or a link's state, without waybake's feature `full`"));
        }
        let (mut refilled, mut redrawn_areas) = (Vec::new(), Vec::new());
        let MapState { level, changes, rules, .. } = self;
        match edit {
            Edit::SetDoorRule { door, rule } => edit::set_door_rule(level, changes, rules, door, rule)?,
            Edit::LockLink { link, lock } => edit::lock_link(changes, rules, link, lock)?,
            Edit::SetSurcharges { layer, areas } => rules.set_surcharges(layer, areas),
            Edit::SetLink { link, is_open } => edit::set_link(&mut self.changes, link, is_open)?,
            Edit::SetDoor { door, is_open } => {
                if let Some(bounds) = edit::set_door(&self.level, &mut self.changes, &mut self.meshes, door, is_open)? {
                    self.update_derived(&[bounds]);
                }
            }
            Edit::Reshape(reshaping) => {
                let Reshaping { changes, refills, redrawn } = *reshaping;
                if !self.variants.is_empty() {
                    refilled = refills.clone();
                }
                edit::reshape(&self.level, &mut self.changes, &mut self.meshes, changes, refills)
                    .or(Err(too_intricate()))?;
                self.update_derived(&redrawn);
                redrawn_areas = redrawn;
            }
        }
        if cfg!(feature = "full") {
            self.update_variants(&refilled, &redrawn_areas);
        }
        Ok(())
    }

    /// `refills` are per profile, or none.
    fn update_variants(&mut self, refills: &[Vec<Refill>], redrawn: &[Bounds]) {
        let mut variants = std::mem::take(&mut self.variants);
        variants.edit(&mut |access, variant| variant.follow(self, access, refills, redrawn));
        self.variants = variants;
    }

    /// Makes a variant what the original is to an access, once the original has had these refills.
    fn follow(&mut self, original: &MapState, access: Access, refills: &[Vec<Refill>], redrawn: &[Bounds]) {
        let (after, tolls) = original.rules.applied(&original.changes, access);
        let differs = |&door: &DoorId| {
            self.is_door_open(door) != after.open_doors[door.index()]
                || self.meshes[0].door_toll(door.index()) != tolls.get(door.index()).copied().unwrap_or(0.0)
        };
        let doors = (0..after.open_doors.len() as u32).map(DoorId).filter(differs);
        let mut areas: Vec<Bounds> = doors.map(|door| after.door_reach(&self.level, door)).collect();
        let within = areas.iter().copied().fold(Bounds::EMPTY, Bounds::union);
        let has_new_links = after.links.len() != self.changes.links.len();

        let refills = (0..self.meshes.len()).map(|profile| refills.get(profile).cloned().unwrap_or_default()).collect();
        edit::reshape(&self.level, &mut self.changes, &mut self.meshes, after, refills)
            .expect("the original has taken the same refills");
        let (tolls, within) =
            (Arc::<[f32]>::from(tolls), if within.is_empty() { within } else { within.grown(edit::ROUNDING_UNITS) });
        self.meshes.iter_mut().for_each(|mesh| mesh.set_tolls(tolls.clone(), within));
        self.rules = original.rules.clone();
        areas.extend(redrawn);
        if has_new_links || !areas.is_empty() {
            self.update_derived(&areas);
        }
    }

    /// The map with the doors and links as they are to a class of access.
    fn variant(&self, class: Access) -> &MapState {
        self.variants.get_or_make(class, &|| {
            let mut variant = self.copy_with(self.changes.clone(), self.meshes.clone());
            variant.follow(self, class, &[], &[]);
            variant
        })
    }

    fn copy_with(&self, changes: Changes, meshes: Vec<NavMesh>) -> MapState {
        let (level, grids, rules) = (self.level.clone(), self.grids.clone(), self.rules.clone());
        let (derived, variants) = (Derived::new(meshes.len()), Variants::default());
        MapState { level, grids, bake: self.bake, changes, rules, meshes, derived, variants }
    }

    /// Call it once links have been added, or the walls or the ground have changed in some areas.
    fn update_derived(&mut self, areas: &[Bounds]) {
        let mut kept = std::mem::replace(&mut self.derived, Derived::new(self.meshes.len())).grids;
        grids::refresh(self, &mut kept, areas);
        self.derived.grids = kept;
    }

    /// Takes over the switches, the rules and the history of the map that this one was copied from before a reshaping.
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
        self.rules = original.rules.clone();
        self.update_variants(&[], &[]);
    }

    /// A copy with a reshaping in it, but no tables. It can only say where a mover fits, and what is connected.
    pub fn trial(&self, Reshaping { changes, refills, .. }: Reshaping) -> Result<MapState, Error> {
        let mut meshes = self.meshes.clone();
        for (mesh, refills) in meshes.iter_mut().zip(refills) {
            let refills = mesh.check_refills(refills, changes.open_doors.len()).or(Err(too_intricate()))?;
            mesh.refill_without_tables(refills, &changes.open_doors);
        }
        Ok(self.copy_with(changes, meshes))
    }

    /// All that differs from the blob.
    pub fn save(&self) -> Vec<u8> {
        let mut writer = SaveWriter::new(Kind::Map, self.bake);
        writer.add(EDITS, &save::record(&self.changes));
        self.rules.record().iter().for_each(|rules| writer.add(RULES, rules));
        writer.add(PIECES, &self.meshes.iter().map(|mesh| mesh.piece_records().collect()).collect::<List<List<_>>>());
        writer.finish()
    }

    /// Makes the map what it was when it was saved, or fails and changes nothing.
    pub fn restore(&mut self, bytes: &[u8]) -> Result<(), RestoreError> {
        let (reader, changes, rules) = self.open_save(bytes)?;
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
        self.replace(changes, rules, pieces).map_err(RestoreError::damaged)
    }

    fn open_save<'a>(&self, bytes: &'a [u8]) -> Result<(SaveReader<'a>, Changes, Rules), RestoreError> {
        if !cfg!(feature = "full") {
            return Err(RestoreError::OtherMap { cause: "restoring a map needs waybake's feature `full`" });
        }
        let reader = SaveReader::open(bytes, Kind::Map)?;
        reader.check_level(self.bake)?;
        let changes = save::changes(reader.required(EDITS)?, &self.level).map_err(RestoreError::damaged)?;
        let rules = Rules::read(reader.optional(RULES)?.unwrap_or_default()).map_err(RestoreError::damaged)?;
        Ok((reader, changes, rules))
    }

    /// A copy with the rules of a save and no changes, whose revision means nothing. Beside it are the save's changes,
    /// without their triangles.
    pub fn unedited_for(&self, save: &[u8]) -> Result<(MapState, Changes), RestoreError> {
        let (_, changes, rules) = self.open_save(save)?;
        let mut state = self.clone();
        let none = Changes::none(&self.level, 0, self.changes.plots.quilt.squares.shift());
        state.replace(none, rules, vec![List::default(); self.meshes.len()]).expect("taking pieces away cannot fail");
        Ok((state, changes))
    }

    /// `pieces` are per profile.
    fn replace(&mut self, changes: Changes, rules: Rules, pieces: Vec<List<PieceData>>) -> Result<(), &'static str> {
        require(pieces.len() == self.meshes.len(), "it has a wrong number of meshes")?;
        let refills = self.meshes.iter().zip(pieces).map(|(mesh, pieces)| mesh.refills_for(pieces.into_vec()));
        let refills = refills.collect::<Result<_, _>>()?;
        edit::reshape(&self.level, &mut self.changes, &mut self.meshes, changes, refills)?;
        (self.rules, self.derived, self.variants) = (rules, Derived::new(self.meshes.len()), Variants::default());
        Ok(())
    }

    /// A hash of the revision, of the areas that cost extra, and of every triangle that edits have made.
    pub fn checksum(&self) -> u64 {
        self.meshes.iter().map(NavMesh::digest).fold(self.rules.mixed_into(self.revision()), mix)
    }

    pub fn level(&self) -> &Level {
        &self.level
    }

    pub fn changes(&self) -> &Changes {
        &self.changes
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The map as one profile finds it with every key. The profile has passed [`MapState::check_profile`].
    #[inline]
    pub fn view(&self, profile: ProfileId) -> ProfileView<'_> {
        ProfileView::new(self, profile, Access { keys: u32::MAX, ..Access::default() })
    }

    /// The same with some access.
    #[inline]
    pub fn view_for(&self, profile: ProfileId, access: Access) -> ProfileView<'_> {
        ProfileView::new(self.rules.class_of(access).map_or(self, |class| self.variant(class)), profile, access)
    }

    #[inline]
    pub fn checked_view_for(&self, profile: ProfileId, access: Access) -> Result<ProfileView<'_>, Error> {
        self.check_profile(profile)?;
        Ok(self.view_for(profile, access))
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

    /// Whether the steps suit the cells of the grid, if there is one.
    pub fn check_steps(&self, steps: GridSteps, by_tile: bool) -> Result<(), Error> {
        match self.grid_frame(by_tile).map(|frame| frame.tiling.is_hexagonal()) {
            Some(true) if steps != GridSteps::Six => Err(invalid("grid's steps", "6, since its cells are hexagons")),
            Some(false) if steps == GridSteps::Six => {
                Err(invalid("grid's steps", "4 or 8, since its cells are no hexagons"))
            }
            _ => Ok(()),
        }
    }

    /// The first fault in any of the meshes.
    pub fn validate(&self) -> Result<(), String> {
        let check = |(profile, mesh)| {
            validate(mesh, &self.changes.open_doors).map_err(|fault| format!("profile {profile}, {fault}"))
        };
        self.meshes.iter().enumerate().try_for_each(check)?;
        self.variants.iter().try_for_each(MapState::validate)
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
