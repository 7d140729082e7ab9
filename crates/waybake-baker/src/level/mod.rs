//! A level as plain shapes: what a map reader makes, and what the bake starts from.

pub(crate) mod cells;
mod shape;
pub(crate) mod tiles;

pub use shape::Shape;
pub use tiles::TileLayout;

use waybake::{
    Properties,
    internal::{
        bake::Tiling,
        format::{FloorsData, LinkKindData},
    },
};

/// The tile size of a level that does not give one, in pixels.
const USUAL_TILE_SIZE: f64 = 16.0;

/// Everything in a map that matters to walking, in map pixels. It is checked when it is baked.
///
/// ```
/// use waybake_baker::{BakeOptions, Level, LevelLink, Shape, Terrain, bake};
///
/// let mut level = Level::new(320.0, 160.0);
/// level
///     .add_terrain(Shape::rectangle(140.0, 0.0, 40.0, 160.0), Terrain::blocked().named("water"))
///     .add_link(LevelLink::new("ferry", [120.0, 80.0], [200.0, 80.0]));
/// let map = bake(&level, &BakeOptions::for_radius(6.0))?.into_map();
/// assert_eq!(map.route([20.0, 20.0], [300.0, 20.0])?.links()[0].link(), map.link("ferry")?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    pub(crate) floors: Vec<Shape>,
    pub(crate) tile_size: [f64; 2],
    /// How the tiles lie. Without it they are upright rectangles from the origin.
    pub(crate) tiling: Option<Tiling>,
    pub(crate) walls: Vec<Shape>,
    pub(crate) openings: Vec<Shape>,
    pub(crate) terrain: Vec<(Shape, Terrain)>,
    pub(crate) slow_ground: Vec<(Shape, f64)>,
    pub(crate) zones: Vec<(String, Shape, Properties)>,
    pub(crate) doors: Vec<LevelDoor>,
    pub(crate) links: Vec<LevelLink>,
    pub(crate) markers: Vec<LevelMarker>,
    pub(crate) ledges: Vec<Ledge>,
    pub(crate) ramps: Vec<LevelRamp>,
    pub(crate) floor_name: String,
    /// None of them has others of its own.
    pub(crate) other_floors: Vec<Level>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct LevelRamp {
    pub shape: Shape,
    /// The name of a floor.
    pub to: String,
}

/// A wall that can be crossed one way.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Ledge {
    pub wall: Shape,
    pub ways: Vec<[[f64; 2]; 2]>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct LevelDoor {
    pub name: String,
    pub shape: Shape,
    pub is_open: bool,
    pub properties: Properties,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct LevelMarker {
    pub name: String,
    pub class: String,
    pub points: Vec<[f64; 2]>,
    pub properties: Properties,
}

impl Level {
    /// An open rectangle from the origin. Outside it is a wall.
    pub fn new(width: f64, height: f64) -> Level {
        Level::with_floors([Shape::rectangle(0.0, 0.0, width, height)])
    }

    /// A level that is open wherever one of these shapes is.
    pub fn with_floors(floors: impl IntoIterator<Item = Shape>) -> Level {
        Level {
            floors: floors.into_iter().collect(),
            tile_size: [USUAL_TILE_SIZE; 2],
            tiling: None,
            walls: Vec::new(),
            openings: Vec::new(),
            terrain: Vec::new(),
            slow_ground: Vec::new(),
            zones: Vec::new(),
            doors: Vec::new(),
            links: Vec::new(),
            markers: Vec::new(),
            ledges: Vec::new(),
            ramps: Vec::new(),
            floor_name: FloorsData::USUAL_NAME.into(),
            other_floors: Vec::new(),
        }
    }

    /// Sets the size of the level's tiles, which is 16 by 16 otherwise. The bake takes its sense of scale from it.
    pub fn set_tile_size(&mut self, width: f64, height: f64) -> &mut Level {
        self.tile_size = [width, height];
        self
    }

    /// Makes the level's tiles diamonds or hexagons, and sets their size.
    pub fn set_tile_layout(&mut self, layout: TileLayout) -> &mut Level {
        self.tile_size = layout.size;
        self.tiling = Some(layout.tiling());
        self
    }

    /// Adds a wall.
    pub fn add_wall(&mut self, shape: Shape) -> &mut Level {
        self.walls.push(shape);
        self
    }

    /// Adds an area that is open whatever walls there are, such as a bridge or a gap. It has the terrain that lies there.
    pub fn add_opening(&mut self, shape: Shape) -> &mut Level {
        self.openings.push(shape);
        self
    }

    /// Lays terrain over all that was laid before.
    pub fn add_terrain(&mut self, shape: Shape, terrain: Terrain) -> &mut Level {
        self.terrain.push((shape, terrain));
        self
    }

    /// Lays ground on which a mover's speed is multiplied by `factor`, over all that was laid before.
    /// It does not change which route is the cheapest.
    pub fn add_slow_ground(&mut self, shape: Shape, factor: f64) -> &mut Level {
        self.slow_ground.push((shape, factor));
        self
    }

    /// Adds a shape to the zone of that name.
    pub fn add_zone(&mut self, name: impl Into<String>, shape: Shape) -> &mut Level {
        self.add_zone_with(name, shape, Properties::default())
    }

    /// The same, with custom properties. The zone has those of all its shapes, and a later one of a name counts.
    pub fn add_zone_with(&mut self, name: impl Into<String>, shape: Shape, properties: Properties) -> &mut Level {
        self.zones.push((name.into(), shape, properties));
        self
    }

    /// Adds a shape to the door of that name. The door starts open unless one of its shapes says otherwise.
    pub fn add_door(&mut self, name: impl Into<String>, shape: Shape, is_open: bool) -> &mut Level {
        self.add_door_with(name, shape, is_open, Properties::default())
    }

    /// The same, with custom properties. The door has those of all its shapes, and a later one of a name counts.
    pub fn add_door_with(
        &mut self,
        name: impl Into<String>,
        shape: Shape,
        is_open: bool,
        properties: Properties,
    ) -> &mut Level {
        self.doors.push(LevelDoor { name: name.into(), shape, is_open, properties });
        self
    }

    /// Adds a jump, a ladder or a teleporter.
    pub fn add_link(&mut self, link: LevelLink) -> &mut Level {
        self.links.push(link);
        self
    }

    /// Adds one-way ground: a wall that can be crossed along each of some ways, from its first point to its second.
    ///
    /// A way stands for a strip that is a tile wide, and becomes a link that movers cross by themselves. One that
    /// another wall is on is left out.
    ///
    /// ```
    /// use waybake_baker::{BakeOptions, Level, Shape, bake};
    ///
    /// let mut level = Level::new(48.0, 80.0);
    /// level.add_ledge(Shape::rectangle(0.0, 32.0, 48.0, 16.0), [8.0, 24.0, 40.0].map(|x| [[x, 24.0], [x, 56.0]]));
    /// let map = bake(&level, &BakeOptions::for_radius(6.0))?.into_map();
    /// assert!(map.route([24.0, 8.0], [24.0, 72.0]).is_ok());
    /// assert!(map.route([24.0, 72.0], [24.0, 8.0]).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn add_ledge(&mut self, wall: Shape, ways: impl IntoIterator<Item = [[f64; 2]; 2]>) -> &mut Level {
        self.ledges.push(Ledge { wall, ways: ways.into_iter().collect() });
        self
    }

    /// Adds a named point, path or outline that the game can look up.
    pub fn add_marker(
        &mut self,
        name: impl Into<String>,
        class: impl Into<String>,
        points: impl IntoIterator<Item = [f64; 2]>,
    ) -> &mut Level {
        self.add_marker_with(name, class, points, Properties::default())
    }

    /// The same, with custom properties.
    pub fn add_marker_with(
        &mut self,
        name: impl Into<String>,
        class: impl Into<String>,
        points: impl IntoIterator<Item = [f64; 2]>,
        properties: Properties,
    ) -> &mut Level {
        let points = points.into_iter().collect();
        self.markers.push(LevelMarker { name: name.into(), class: class.into(), points, properties });
        self
    }

    /// Names the floor that the level itself is, which is `ground` otherwise.
    pub fn set_floor_name(&mut self, name: impl Into<String>) -> &mut Level {
        self.floor_name = name.into();
        self
    }

    /// Adds a bridge, a storey or an interior, as a level of its own in the same pixels. Ramps and
    /// [links](LevelLink::to_floor) join it to the others.
    ///
    /// ```
    /// use waybake::{Pathfinder, RouteOptions};
    /// use waybake_baker::{BakeOptions, Level, Shape, bake};
    ///
    /// let mut bridge = Level::with_floors([Shape::rectangle(80.0, 40.0, 160.0, 48.0)]);
    /// bridge.add_ramp(Shape::rectangle(80.0, 40.0, 32.0, 48.0), "ground");
    /// let mut level = Level::new(320.0, 160.0);
    /// level.add_floor("bridge", bridge);
    ///
    /// let map = bake(&level, &BakeOptions::for_radius(6.0))?.into_map();
    /// let above = RouteOptions::new().goal_floor(map.floor("bridge")?);
    /// assert_eq!(Pathfinder::new().route_with(&map, [20.0, 64.0], [200.0, 64.0], &above)?.length(), 180.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn add_floor(&mut self, name: impl Into<String>, mut floor: Level) -> &mut Level {
        let its_others = std::mem::take(&mut floor.other_floors);
        self.other_floors.push(Level { floor_name: name.into(), ..floor });
        self.other_floors.extend(its_others);
        self
    }

    /// Adds an area in which this floor and the one of that name are one ground. A mover changes floors where it fits
    /// on both, so the ramp should be as long as the mover is wide.
    pub fn add_ramp(&mut self, shape: Shape, to_floor: impl Into<String>) -> &mut Level {
        self.ramps.push(LevelRamp { shape, to: to_floor.into() });
        self
    }

    /// The level itself, and then each floor that has been added to it. They are in the order of the map's floors.
    pub fn each_floor(&self) -> impl Iterator<Item = &Level> {
        [self].into_iter().chain(&self.other_floors)
    }

    /// The shapes whose union is all the ground that there is.
    #[doc(hidden)]
    pub fn extent(&self) -> &[Shape] {
        &self.floors
    }

    /// The walls, in the order in which they were added.
    pub fn walls(&self) -> &[Shape] {
        &self.walls
    }

    /// How its tiles lie.
    pub(crate) fn tiles(&self) -> Tiling {
        self.tiling.unwrap_or(Tiling::rectangles(self.tile_size))
    }

    /// Moves all that it holds, and its tiles, by an affine map.
    pub(crate) fn transform(&mut self, moved: &dyn Fn([f64; 2]) -> [f64; 2]) {
        self.move_points(moved);
        for tiling in self.other_floors.iter_mut().map(|floor| &mut floor.tiling).chain([&mut self.tiling]) {
            *tiling = tiling.map(|tiling| tiling.transformed(|point| moved(point.into()).into()));
        }
    }

    /// Moves every point of all that it holds.
    pub(crate) fn move_points(&mut self, moved: &dyn Fn([f64; 2]) -> [f64; 2]) {
        self.shapes_mut().flat_map(|shape| &mut shape.paths).flatten().for_each(|point| *point = moved(*point));
        let link_ends = self.links.iter_mut().flat_map(|link| &mut link.ends);
        let marker_points = self.markers.iter_mut().flat_map(|marker| &mut marker.points);
        let ways = self.ledges.iter_mut().flat_map(|ledge| &mut ledge.ways).flatten();
        link_ends.chain(marker_points).chain(ways).for_each(|point| *point = moved(*point));
        self.other_floors.iter_mut().for_each(|floor| floor.move_points(moved));
    }

    /// With all that another level holds. Where their open areas touch, they are one.
    pub(crate) fn joined(mut self, other: Level) -> Level {
        self.floors.extend(other.floors);
        self.walls.extend(other.walls);
        self.openings.extend(other.openings);
        self.terrain.extend(other.terrain);
        self.slow_ground.extend(other.slow_ground);
        self.zones.extend(other.zones);
        self.doors.extend(other.doors);
        self.links.extend(other.links);
        self.markers.extend(other.markers);
        self.ledges.extend(other.ledges);
        self.ramps.extend(other.ramps);
        self
    }

    /// Changes what its shapes and links say of where they come from.
    #[cfg(feature = "tiled")]
    pub(crate) fn relabel(&mut self, relabelled: &dyn Fn(&str) -> String) {
        self.shapes_mut().filter_map(|shape| shape.label.as_mut()).for_each(|label| *label = relabelled(label).into());
        self.links.iter_mut().filter_map(|link| link.label.as_mut()).for_each(|label| *label = relabelled(label));
    }

    pub(crate) fn shapes_mut(&mut self) -> impl Iterator<Item = &mut Shape> {
        (self.floors.iter_mut().chain(&mut self.walls).chain(&mut self.openings))
            .chain(self.terrain.iter_mut().map(|terrain| &mut terrain.0))
            .chain(self.slow_ground.iter_mut().map(|slow| &mut slow.0))
            .chain(self.zones.iter_mut().map(|zone| &mut zone.1))
            .chain(self.doors.iter_mut().map(|door| &mut door.shape))
            .chain(self.ledges.iter_mut().map(|ledge| &mut ledge.wall))
            .chain(self.ramps.iter_mut().map(|ramp| &mut ramp.shape))
    }
}

/// A kind of ground, and what a unit of length on it costs.
#[derive(Clone, Debug, PartialEq)]
pub struct Terrain {
    pub(crate) name: Option<String>,
    /// `None` where it is blocked.
    pub(crate) cost: Option<f64>,
}

impl Terrain {
    /// Ground that costs this much, where plain ground costs 1.
    pub fn costing(cost: f64) -> Terrain {
        Terrain { name: None, cost: Some(cost) }
    }

    /// Ground that is a wall unless a profile gives it a cost, such as water.
    pub fn blocked() -> Terrain {
        Terrain { name: None, cost: None }
    }

    /// Gives it a name, by which a profile can give it another cost or block it.
    #[must_use]
    pub fn named(self, name: impl Into<String>) -> Terrain {
        Terrain { name: Some(name.into()), ..self }
    }
}

/// A link to add to a level. It is two-way, open and costs its own length, unless it is told otherwise.
#[derive(Clone, Debug, PartialEq)]
pub struct LevelLink {
    pub(crate) name: String,
    pub(crate) ends: [[f64; 2]; 2],
    pub(crate) cost: Option<f64>,
    pub(crate) is_one_way: bool,
    pub(crate) kind: LinkKindData,
    pub(crate) to_floor: Option<String>,
    /// Whether an end in a wall is only a warning, since nobody has drawn it there.
    pub(crate) is_dispensable: bool,
    pub(crate) is_open: bool,
    pub(crate) label: Option<String>,
    pub(crate) properties: Properties,
}

impl LevelLink {
    /// A link between two points, both of which must be on open ground.
    pub fn new(name: impl Into<String>, start: [f64; 2], end: [f64; 2]) -> LevelLink {
        LevelLink {
            name: name.into(),
            ends: [start, end],
            cost: None,
            is_one_way: false,
            kind: LinkKindData::Jump,
            to_floor: None,
            is_dispensable: false,
            is_open: true,
            label: None,
            properties: Properties::default(),
        }
    }

    /// Sets the whole price of taking it, as a length in pixels.
    #[must_use]
    pub fn cost(self, cost: f64) -> LevelLink {
        LevelLink { cost: Some(cost), ..self }
    }

    /// Puts its end on the floor of that name, as stairs do. It then costs a tile, unless it is given a cost.
    #[must_use]
    pub fn to_floor(self, name: impl Into<String>) -> LevelLink {
        LevelLink { to_floor: Some(name.into()), ..self }
    }

    /// Lets it be taken from its start only.
    #[must_use]
    pub fn one_way(self, is_one_way: bool) -> LevelLink {
        LevelLink { is_one_way, ..self }
    }

    /// Sets whether it can be taken when the map is loaded.
    #[must_use]
    pub fn open(self, is_open: bool) -> LevelLink {
        LevelLink { is_open, ..self }
    }

    /// Gives it custom properties.
    #[must_use]
    pub fn properties(self, properties: Properties) -> LevelLink {
        LevelLink { properties, ..self }
    }

    /// Says where the link comes from, for errors and warnings.
    #[must_use]
    pub fn labelled(self, label: impl Into<String>) -> LevelLink {
        LevelLink { label: Some(label.into()), ..self }
    }
}
