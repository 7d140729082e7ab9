//! A loaded map, and the queries that need no scratch space.

use super::{
    floors::Floor,
    hit::Hit,
    options::RouteOptions,
    things::{Door, Link, Marker, Profile, Things, Zone},
};
use crate::{
    base::{
        DoorId, Error, FloorId, LinkId, ObstacleId, ProfileId, ZoneId, invalid,
        tolerances::{CLEARANCE_SLACK, ROUNDING},
        unknown_id, unknown_name,
    },
    crowd::agent::settings::MoverSettings,
    format::{Contents, LoadError, PresetData, RestoreError},
    geometry::{Coordinates, Point, Vec2},
    map::{Access, Dirty, Edit, Ground, MapState, Note, ProfileView},
    names::preset_settings,
    navmesh::OneThread,
    routing::{self, Route, RouteQuery, Router},
    walls::WallOwner,
};
use std::sync::Arc;

/// A baked map, with one state of its doors, links, obstacles and edits.
///
/// A clone costs two pointers, and changes neither the original nor is changed by it. So a thread can go on routing on
/// its clone while the game closes a door.
///
/// ```
/// # let bytes = include_bytes!("../../examples/town.nav");
/// let mut map = waybake::NavMap::from_bytes(bytes)?;
/// let (start, goal) = (map.markers()[0].position(), map.markers()[1].position());
/// let route = map.route(start, goal)?;
/// assert_eq!(route.points()[0], start);
///
/// for &door in route.doors() {
///     map.set_door_open(door, false)?;
///     assert!(map.blocks(&route));
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct NavMap {
    things: Arc<Things>,
    /// It is copied on an edit, if a clone still shares it.
    state: Arc<MapState>,
    /// That of the positions which it is given.
    pub(super) floor: FloorId,
}

impl NavMap {
    /// Loads a blob. Everything in it is checked here, once.
    pub fn from_bytes(bytes: &[u8]) -> Result<NavMap, LoadError> {
        let (contents, fingerprint) = Contents::read(bytes)?;
        MapState::new(contents, fingerprint, &OneThread).map(NavMap::new).map_err(LoadError::damaged)
    }

    /// How the game's coordinates relate to the map's pixels.
    pub fn coordinates(&self) -> Coordinates {
        self.state.coordinates().on_floor(self.floor)
    }

    /// The least and the greatest corner of the map, or of [the floor](NavMap::on_floor) that it is on.
    pub fn bounds(&self) -> [[f32; 2]; 2] {
        let floor = self.state.baked_level().plane.0.floors.floors.get(self.floor.index());
        self.box_out(
            floor.map_or(self.state.bounds(), |floor| [floor.bounds.min, floor.bounds.max].map(Point::to_pixels)),
        )
    }

    /// The floors, of which there is at least one. The first is the default.
    pub fn floors(&self) -> &[Floor] {
        &self.things.floors
    }

    /// Looks a floor up by its name. The error lists those that the map has.
    pub fn floor(&self, name: &str) -> Result<FloorId, Error> {
        named(self.floors().iter(), "floor", name, Floor::name).map(Floor::id)
    }

    /// The width and the height of a cell, if the map was baked with a grid. For a diamond or a hexagon, those of the box
    /// round it.
    pub fn grid_cell(&self) -> Option<[f32; 2]> {
        Some(self.coordinates().vector_out(self.state.grid_frame(false)?.tiling.size()).map(f32::abs))
    }

    /// Does now what the first grid queries with these options would otherwise do: it unpacks the profile's grid and,
    /// on rough ground, fills its tables. Call it while a level loads, on any thread. Routes are the same without it.
    pub fn prepare_grid(&self, options: &RouteOptions) -> Result<(), Error> {
        let (view, query) = options.resolve(self)?;
        let steps = query.grid.ok_or(invalid("options", "those of a grid route"))?;
        let uses_tables = !query.cell_by_cell && !query.pays_on_entering;
        view.grid(query.by_tile)?.prepare(uses_tables.then(|| steps.directions()));
        Ok(())
    }

    /// The profiles. The first is the default.
    pub fn profiles(&self) -> &[Profile] {
        &self.things.profiles
    }

    /// Looks a profile up by its name. The error lists those that the map has.
    pub fn profile(&self, name: &str) -> Result<ProfileId, Error> {
        named(self.profiles().iter(), "profile", name, Profile::name).map(Profile::id)
    }

    /// The doors: the baked ones, and then those that edits have added. Those that have been removed stay listed.
    pub fn doors(&self) -> &[Door] {
        &self.things.doors
    }

    /// Looks up the first door of a name. The error lists those that the map has.
    pub fn door(&self, name: &str) -> Result<DoorId, Error> {
        named(self.doors().iter().filter(|door| !door.is_removed()), "door", name, Door::name).map(Door::id)
    }

    /// Whether a door is open. One that this map does not have is not.
    pub fn is_door_open(&self, door: DoorId) -> bool {
        self.state.is_door_open(door)
    }

    /// The links: the baked ones, and then those that edits have added. Those that have been removed stay listed.
    pub fn links(&self) -> &[Link] {
        &self.things.links
    }

    /// Looks up the first link of a name. The error lists those that the map has.
    pub fn link(&self, name: &str) -> Result<LinkId, Error> {
        named(self.links().iter().filter(|link| !link.is_removed()), "link", name, Link::name).map(Link::id)
    }

    /// Whether a link can be taken. One that this map does not have cannot.
    pub fn is_link_open(&self, link: LinkId) -> bool {
        self.state.is_link_open(link)
    }

    /// The zones.
    pub fn zones(&self) -> &[Zone] {
        &self.things.zones
    }

    /// Looks a zone up by its name. The error lists those that the map has.
    pub fn zone(&self, name: &str) -> Result<ZoneId, Error> {
        named(self.zones().iter(), "zone", name, Zone::name).map(Zone::id)
    }

    /// The map's named points and objects.
    pub fn markers(&self) -> &[Marker] {
        &self.things.markers
    }

    /// Looks up the first marker of a name. The error lists those that the map has.
    pub fn marker(&self, name: &str) -> Result<&Marker, Error> {
        named(self.markers().iter(), "marker", name, Marker::name)
    }

    /// The game's own presets for movers, in the order in which they were given to the bake.
    pub fn presets(&self) -> impl Iterator<Item = (&str, MoverSettings)> {
        self.state.presets().iter().map(|preset| (preset.name.0.as_str(), self.settings_of(preset)))
    }

    /// The settings of one of the game's own presets, in the game's units. The error lists those that the map has.
    ///
    /// ```
    /// # use waybake::{Crowd, Error, MoverId, NavMap};
    /// fn post_guard(crowd: &mut Crowd, map: &NavMap) -> Result<MoverId, Error> {
    ///     crowd.add(map, map.marker("gate")?.position(), map.preset("guard")?)
    /// }
    /// ```
    pub fn preset(&self, name: &str) -> Result<MoverSettings, Error> {
        named(self.state.presets().iter(), "preset", name, |preset| &preset.name.0)
            .map(|preset| self.settings_of(preset))
    }

    /// The obstacles that have been placed, with their outlines. The baker crate places and removes them.
    pub fn obstacles(&self) -> impl Iterator<Item = (ObstacleId, &[[f32; 2]])> {
        self.state.obstacles()
    }

    /// The floor that an obstacle stands on.
    pub fn obstacle_floor(&self, obstacle: ObstacleId) -> Result<FloorId, Error> {
        let solid = self.state.changes().solids.get(WallOwner::Obstacle(obstacle)).ok_or(unknown_id("obstacle"))?;
        Ok(self.coordinates().floor_at(solid.bounds.min.to_pixels()))
    }

    /// Opens or closes a door, for every profile.
    pub fn set_door_open(&mut self, door: DoorId, open: bool) -> Result<(), Error> {
        self.apply(Edit::SetDoor { door, is_open: open })
    }

    /// Switches a link on or off.
    pub fn set_link_open(&mut self, link: LinkId, open: bool) -> Result<(), Error> {
        self.apply(Edit::SetLink { link, is_open: open })
    }

    /// A number that differs after each edit, and between different maps.
    pub fn revision(&self) -> u64 {
        self.state.revision()
    }

    /// The least and the greatest corner of each area that edits have touched since a [revision](NavMap::revision).
    /// Outside them, every mover fits where it did and the ground is as it was.
    ///
    /// The map remembers its latest 256 areas. For an older revision, the answer is the whole map.
    pub fn changed_since(&self, revision: u64) -> impl Iterator<Item = [[f32; 2]; 2]> {
        let known = self.state.changes_since(revision);
        let whole = known.is_none().then(|| self.bounds());
        let corners = |area: Dirty| {
            let corners = [area.bounds.min, area.bounds.max].map(Point::to_pixels);
            match corners.map(|corner| self.coordinates().floor_at(corner)) {
                [first, last] if first == last => (first == self.floor).then(|| self.box_out(corners)),
                [first, last] => (first..=last).contains(&self.floor).then(|| self.bounds()),
            }
        };
        known.into_iter().flatten().filter_map(corners).chain(whole)
    }

    /// All that has changed since the map was loaded, for [`restore`](NavMap::restore).
    ///
    /// ```
    /// # let blob = include_bytes!("../../examples/town.nav");
    /// let mut map = waybake::NavMap::from_bytes(blob)?;
    /// map.set_door_open(map.doors()[0].id(), false)?;
    /// let save = map.save();
    ///
    /// let mut restored = waybake::NavMap::from_bytes(blob)?;
    /// restored.restore(&save)?;
    /// assert_eq!(restored.checksum(), map.checksum());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn save(&self) -> Vec<u8> {
        self.state.save()
    }

    /// Makes the map what one with the same blob was when it was [saved](NavMap::save), with the same ids and the same
    /// revision. In the release that saved it, every query and every later edit then has the same result, bit for bit.
    ///
    /// If it fails, the map is as it was.
    pub fn restore(&mut self, save: &[u8]) -> Result<(), RestoreError> {
        Arc::make_mut(&mut self.state).restore(save)?;
        self.things = Arc::new(Things::new(&self.state));
        Ok(())
    }

    /// A number that is the same for maps that have had the same edits in the same order, with the same outcome.
    /// Compare it between the players of a lockstep game to find a desync. It takes microseconds.
    pub fn checksum(&self) -> u64 {
        self.state.checksum()
    }

    /// The cheapest route for the first profile. A [`Pathfinder`](crate::Pathfinder) has more options, and does not allocate.
    pub fn route(&self, start: impl Into<[f32; 2]>, goal: impl Into<[f32; 2]>) -> Result<Route, Error> {
        let [start, goal] = self.ends_in(start.into(), goal.into())?;
        Router::default()
            .route(self.state.view_for(ProfileId::default(), Access::default()), start, goal, &RouteQuery::default())
            .cloned()
    }

    /// Whether a door, link or obstacle that has changed since a route was found now blocks it.
    /// It takes no time if the map has not changed.
    pub fn blocks(&self, route: &Route) -> bool {
        routing::blocks(&self.state, route)
    }

    /// Whether a profile's mover fits with its centre at a point.
    pub fn is_walkable(&self, profile: ProfileId, point: impl Into<[f32; 2]>) -> Result<bool, Error> {
        let (view, point) = self.point_in(profile, point.into())?;
        Ok(view.is_walkable(point))
    }

    /// The nearest point at which a profile's mover fits, reachable or not: the point itself if it fits there.
    /// Fails with [`Error::Unreachable`] if it fits nowhere.
    pub fn nearest_walkable(&self, profile: ProfileId, point: impl Into<[f32; 2]>) -> Result<[f32; 2], Error> {
        let (view, point) = self.point_in(profile, point.into())?;
        let nearest = view.nearest_walkable(point).ok_or(Error::Unreachable)?;
        Ok(self.coordinates().position_out(nearest))
    }

    /// The terrain, slow ground and zones at a point, walkable or not.
    pub fn ground_at(&self, profile: ProfileId, point: impl Into<[f32; 2]>) -> Result<Ground<'_>, Error> {
        let (view, point) = self.point_in(profile, point.into())?;
        Ok(view.ground(point))
    }

    /// The first wall that a profile's mover meets on the straight way from `start` to `goal`, or `None` if the way
    /// is clear. Blocked terrain, closed doors and obstacles are walls. To brush past one is no hit.
    ///
    /// Fails with [`Error::StartOutside`] if the mover does not fit at the start.
    ///
    /// ```
    /// # let map = waybake::NavMap::from_bytes(include_bytes!("../../examples/town.nav"))?;
    /// let (profile, [x, y]) = (map.profiles()[0].id(), map.markers()[0].position());
    /// let hit = map.raycast(profile, [x, y], [x + 10_000.0, y])?.expect("the map has an edge");
    /// assert!(hit.normal()[0] < 0.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn raycast(
        &self,
        profile: ProfileId,
        start: impl Into<[f32; 2]>,
        goal: impl Into<[f32; 2]>,
    ) -> Result<Option<Hit>, Error> {
        let (view, [from, to]) = self.line_in(profile, start.into(), goal.into())?;
        let contact = routing::cast(view, from, to, CLEARANCE_SLACK + ROUNDING);
        let contact = contact.filter(|contact| contact.distance < from.distance(to) - ROUNDING);
        Ok(contact.map(|contact| Hit::new(self.coordinates(), from + (to - from).unit() * contact.distance, contact)))
    }

    /// Where a profile's mover ends up if it heads straight from `start` for `goal` and slides along the walls that
    /// it meets. It never passes through one, however long the move, and it fits where it ends.
    ///
    /// Fails with [`Error::StartOutside`] if the mover does not fit at the start.
    ///
    /// ```
    /// # let map = waybake::NavMap::from_bytes(include_bytes!("../../examples/town.nav"))?;
    /// let (profile, mut hero) = (map.profiles()[0].id(), map.markers()[0].position());
    /// for _frame in 0..600 {
    ///     hero = map.slide(profile, hero, [hero[0] + 3.0, hero[1] + 1.0])?;
    /// }
    /// assert!(map.is_walkable(profile, hero)?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn slide(
        &self,
        profile: ProfileId,
        start: impl Into<[f32; 2]>,
        goal: impl Into<[f32; 2]>,
    ) -> Result<[f32; 2], Error> {
        let (view, [from, to]) = self.line_in(profile, start.into(), goal.into())?;
        Ok(self.coordinates().position_out(routing::slide(view, from, to - from)))
    }
}

/// Between the game's arguments and the layers below.
impl NavMap {
    pub(crate) fn new(state: MapState) -> NavMap {
        NavMap { things: Arc::new(Things::new(&state)), state: Arc::new(state), floor: FloorId::default() }
    }

    #[inline]
    pub(crate) fn state(&self) -> &MapState {
        &self.state
    }

    pub(crate) fn apply(&mut self, edit: Edit) -> Result<(), Error> {
        let fixtures = self.state.changes().fixtures.clone();
        Arc::make_mut(&mut self.state).apply(edit)?;
        if cfg!(feature = "full") && !Arc::ptr_eq(&fixtures, &self.state.changes().fixtures) {
            Arc::make_mut(&mut self.things).update(&self.state);
        }
        Ok(())
    }

    /// Becomes what a copy of it has become through a reshaping.
    pub(crate) fn adopt(&mut self, mut after: NavMap, note: &Note) {
        Arc::make_mut(&mut after.state).catch_up(&self.state, note);
        *self = NavMap { floor: self.floor, ..after };
    }

    #[inline]
    pub(super) fn ends_in(&self, start: [f32; 2], goal: [f32; 2]) -> Result<[Vec2; 2], Error> {
        Ok([self.coordinates().position_in(start, "start")?, self.coordinates().position_in(goal, "goal")?])
    }

    /// A range, a distance or a cost from the game, which may be infinite. `what` names it in the error.
    #[inline]
    pub(super) fn reach_in(&self, length: f32, what: &'static str) -> Result<f64, Error> {
        if length >= 0.0 { Ok(self.coordinates().length_in(length)) } else { Err(invalid(what, "0 or more")) }
    }

    fn box_out(&self, corners: [Vec2; 2]) -> [[f32; 2]; 2] {
        let [a, b] = corners.map(|corner| self.coordinates().position_out(corner));
        [[a[0], a[1].min(b[1])], [b[0], a[1].max(b[1])]]
    }

    fn settings_of(&self, preset: &PresetData) -> MoverSettings {
        preset_settings(self.state.baked_level(), &preset.values.0)
    }

    fn point_in(&self, profile: ProfileId, point: [f32; 2]) -> Result<(ProfileView<'_>, Vec2), Error> {
        Ok((self.state.checked_view(profile)?, self.coordinates().position_in(point, "point")?))
    }

    /// A line that starts where the mover fits. It is cut off well outside the map.
    fn line_in(
        &self,
        profile: ProfileId,
        start: [f32; 2],
        goal: [f32; 2],
    ) -> Result<(ProfileView<'_>, [Vec2; 2]), Error> {
        let view = self.state.checked_view(profile)?;
        let [from, mut to] = self.ends_in(start, goal)?;
        if !view.floors().is_single() {
            // A goal far beside the map has been drawn in, which would bend the line.
            to = from + (self.coordinates().vector_in(goal) - self.coordinates().vector_in(start));
        }
        view.endpoint(from).ok_or(Error::StartOutside)?;
        let [least, greatest] = self.state.bounds();
        let longest = 2.0 * least.distance(greatest);
        let to = if from.distance(to) > longest { from + (to - from).unit() * longest } else { to };
        Ok((view, [from, to]))
    }
}

impl std::fmt::Debug for NavMap {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("NavMap")
            .field("bounds", &self.bounds())
            .field("profiles", &self.profiles())
            .finish_non_exhaustive()
    }
}

fn named<'a, T>(
    things: impl Iterator<Item = &'a T> + Clone,
    kind: &'static str,
    name: &str,
    name_of: fn(&T) -> &str,
) -> Result<&'a T, Error> {
    let found = things.clone().find(|thing| name_of(thing) == name);
    found.ok_or_else(|| unknown_name(kind, name, &mut things.map(name_of)))
}
