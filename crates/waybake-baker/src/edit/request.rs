//! What a game asks for. Nothing is checked until it meets a map.

use waybake::{DoorId, FloorId, LinkId, ObstacleId, ProfileId};

pub(super) type Polygon = Vec<[f32; 2]>;

/// Changes that are made to a map together, in the order in which they were listed, by [`Edits`](crate::Edits).
///
/// A polygon is in the game's coordinates, has either winding, and fills even-odd.
///
/// ```
/// use waybake_baker::{BakeOptions, Edits, Level, MapEdit, Paint, Shape, bake};
///
/// let mut level = Level::new(300.0, 100.0);
/// level.add_wall(Shape::rectangle(140.0, 0.0, 20.0, 100.0));
/// let mut map = bake(&level, &BakeOptions::for_radius(8.0))?.into_map();
///
/// let gap = [[140.0, 40.0], [160.0, 40.0], [160.0, 60.0], [140.0, 60.0]];
/// let mut edit = MapEdit::new();
/// edit.dig(gap).paint(gap, &Paint::costing(0.5)).add_door("gate", gap, true);
/// let added = map.edit(&edit)?;
/// assert_eq!(map.route([20.0, 50.0], [280.0, 50.0])?.doors(), added.doors());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MapEdit {
    pub(super) changes: Vec<Change>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Change {
    Dig(Polygon),
    Paint(Polygon, Option<Paint>),
    Zone { name: String, polygon: Polygon, is_inside: bool },
    PlaceObstacle(Polygon),
    RemoveObstacle(ObstacleId),
    AddDoor { name: String, polygon: Polygon, is_open: bool },
    RemoveDoor(DoorId),
    AddLink(NewLink),
    RemoveLink(LinkId),
}

impl MapEdit {
    /// An edit that changes nothing yet.
    pub fn new() -> MapEdit {
        MapEdit::default()
    }

    /// Takes away the baked walls in a polygon, as far as the bounds of the map or its floor. Terrain, doors and obstacles stay.
    pub fn dig(&mut self, polygon: impl IntoIterator<Item = impl Into<[f32; 2]>>) -> &mut MapEdit {
        self.push(Change::Dig(points(polygon)))
    }

    /// Paints over the terrain and the slow ground in a polygon. Walls stay, and have the paint under them.
    pub fn paint(&mut self, polygon: impl IntoIterator<Item = impl Into<[f32; 2]>>, paint: &Paint) -> &mut MapEdit {
        self.push(Change::Paint(points(polygon), Some(paint.clone())))
    }

    /// Takes all paint off the ground in a polygon, which shows what was baked there.
    pub fn clear_paint(&mut self, polygon: impl IntoIterator<Item = impl Into<[f32; 2]>>) -> &mut MapEdit {
        self.push(Change::Paint(points(polygon), None))
    }

    /// Adds a polygon to the zone of a name. If the map has no such zone, it gets one.
    pub fn paint_zone(
        &mut self,
        name: impl Into<String>,
        polygon: impl IntoIterator<Item = impl Into<[f32; 2]>>,
    ) -> &mut MapEdit {
        self.push(Change::Zone { name: name.into(), polygon: points(polygon), is_inside: true })
    }

    /// Takes a polygon out of a zone that the map has, baked or painted.
    pub fn clear_zone(
        &mut self,
        name: impl Into<String>,
        polygon: impl IntoIterator<Item = impl Into<[f32; 2]>>,
    ) -> &mut MapEdit {
        self.push(Change::Zone { name: name.into(), polygon: points(polygon), is_inside: false })
    }

    /// Makes a polygon a wall, until it is removed.
    pub fn place_obstacle(&mut self, polygon: impl IntoIterator<Item = impl Into<[f32; 2]>>) -> &mut MapEdit {
        self.push(Change::PlaceObstacle(points(polygon)))
    }

    /// Takes away an obstacle that was placed.
    pub fn remove_obstacle(&mut self, obstacle: ObstacleId) -> &mut MapEdit {
        self.push(Change::RemoveObstacle(obstacle))
    }

    /// Adds a door, even if another has the same name. It takes away no wall: dig its doorway too.
    pub fn add_door(
        &mut self,
        name: impl Into<String>,
        polygon: impl IntoIterator<Item = impl Into<[f32; 2]>>,
        is_open: bool,
    ) -> &mut MapEdit {
        self.push(Change::AddDoor { name: name.into(), polygon: points(polygon), is_open })
    }

    /// Takes away a door, baked or added, and leaves its doorway open. The other doors keep their ids and indices.
    pub fn remove_door(&mut self, door: DoorId) -> &mut MapEdit {
        self.push(Change::RemoveDoor(door))
    }

    /// Adds a jump, a ladder or a teleporter. It can be taken whenever a mover has room at both its ends.
    pub fn add_link(&mut self, link: NewLink) -> &mut MapEdit {
        self.push(Change::AddLink(link))
    }

    /// Takes away a link, baked or added. The other links keep their ids and indices.
    pub fn remove_link(&mut self, link: LinkId) -> &mut MapEdit {
        self.push(Change::RemoveLink(link))
    }

    /// Whether no change has been listed.
    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }

    fn push(&mut self, change: Change) -> &mut MapEdit {
        self.changes.push(change);
        self
    }
}

fn points(polygon: impl IntoIterator<Item = impl Into<[f32; 2]>>) -> Polygon {
    polygon.into_iter().map(Into::into).collect()
}

/// A terrain to paint on a loaded map. Movers cross it at their full speed, unless it is given another.
#[derive(Clone, Debug, PartialEq)]
pub struct Paint {
    pub(super) base: Base,
    pub(super) name: Option<String>,
    pub(super) costs: Vec<(ProfileId, f32)>,
    pub(super) speed: f32,
}

/// What a paint costs the profiles that it does not name.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Base {
    Cost(f32),
    Baked(String),
}

impl Paint {
    /// Ground that costs this much, where plain ground costs 1. An infinite cost blocks it.
    pub fn costing(cost: f32) -> Paint {
        Paint { base: Base::Cost(cost), name: None, costs: Vec::new(), speed: 1.0 }
    }

    /// Ground that is a wall, except to the profiles that are [given a cost](Paint::cost_for).
    pub fn blocked() -> Paint {
        Paint::costing(f32::INFINITY)
    }

    /// A terrain that the map was baked with, at what it costs each profile. `"plain"` is plain ground.
    pub fn terrain(name: impl Into<String>) -> Paint {
        Paint { base: Base::Baked(name.into()), ..Paint::costing(1.0) }
    }

    /// Gives it the name that [`Ground::terrain`](waybake::Ground::terrain) reports.
    #[must_use]
    pub fn named(self, name: impl Into<String>) -> Paint {
        Paint { name: Some(name.into()), ..self }
    }

    /// Gives it another cost for one profile. An infinite one blocks it.
    #[must_use]
    pub fn cost_for(mut self, profile: ProfileId, cost: f32) -> Paint {
        self.costs.push((profile, cost));
        self
    }

    /// Multiplies the speed of movers on it. That does not change which route is the cheapest.
    #[must_use]
    pub fn speed(self, factor: f32) -> Paint {
        Paint { speed: factor, ..self }
    }
}

/// A link to add to a loaded map, in the game's coordinates. It is two-way, open and costs its own length, unless it is
/// told otherwise.
#[derive(Clone, Debug, PartialEq)]
pub struct NewLink {
    pub(super) name: String,
    pub(super) ends: [[f32; 2]; 2],
    pub(super) to_floor: Option<FloorId>,
    pub(super) cost: Option<f32>,
    pub(super) is_one_way: bool,
    pub(super) is_open: bool,
}

impl NewLink {
    /// A link between two points.
    pub fn new(name: impl Into<String>, start: impl Into<[f32; 2]>, end: impl Into<[f32; 2]>) -> NewLink {
        NewLink {
            name: name.into(),
            ends: [start.into(), end.into()],
            to_floor: None,
            cost: None,
            is_one_way: false,
            is_open: true,
        }
    }

    /// Makes it end on this floor, as stairs or a ladder do. It starts on the floor that is edited. If its ends lie over
    /// each other it has no length, so give it a cost.
    #[must_use]
    pub fn to_floor(self, floor: FloorId) -> NewLink {
        NewLink { to_floor: Some(floor), ..self }
    }

    /// Sets the whole price of taking it, as a length.
    #[must_use]
    pub fn cost(self, cost: f32) -> NewLink {
        NewLink { cost: Some(cost), ..self }
    }

    /// Lets it be taken from its start only.
    #[must_use]
    pub fn one_way(self, is_one_way: bool) -> NewLink {
        NewLink { is_one_way, ..self }
    }

    /// Sets whether it can be taken at first.
    #[must_use]
    pub fn open(self, is_open: bool) -> NewLink {
        NewLink { is_open, ..self }
    }
}

/// The ids of what an edit has added, each kind in the order in which it was listed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Added {
    pub(super) obstacles: Vec<ObstacleId>,
    pub(super) doors: Vec<DoorId>,
    pub(super) links: Vec<LinkId>,
}

impl Added {
    /// One for each [`MapEdit::place_obstacle`].
    pub fn obstacles(&self) -> &[ObstacleId] {
        &self.obstacles
    }

    /// One for each [`MapEdit::add_door`].
    pub fn doors(&self) -> &[DoorId] {
        &self.doors
    }

    /// One for each [`MapEdit::add_link`].
    pub fn links(&self) -> &[LinkId] {
        &self.links
    }
}
