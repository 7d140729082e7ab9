//! A level as plain shapes: what a map reader makes, and what the bake starts from.

pub(crate) mod cells;
mod shape;

pub use shape::Shape;

use waybake::Properties;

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
    pub(crate) walls: Vec<Shape>,
    pub(crate) openings: Vec<Shape>,
    pub(crate) terrain: Vec<(Shape, Terrain)>,
    pub(crate) slow_ground: Vec<(Shape, f64)>,
    pub(crate) zones: Vec<(String, Shape, Properties)>,
    pub(crate) doors: Vec<LevelDoor>,
    pub(crate) links: Vec<LevelLink>,
    pub(crate) markers: Vec<LevelMarker>,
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
            walls: Vec::new(),
            openings: Vec::new(),
            terrain: Vec::new(),
            slow_ground: Vec::new(),
            zones: Vec::new(),
            doors: Vec::new(),
            links: Vec::new(),
            markers: Vec::new(),
        }
    }

    /// Sets the size of the level's tiles, which is 16 by 16 otherwise. The bake takes its sense of scale from it.
    pub fn set_tile_size(&mut self, width: f64, height: f64) -> &mut Level {
        self.tile_size = [width, height];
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

    /// The walls, in the order in which they were added.
    pub fn walls(&self) -> &[Shape] {
        &self.walls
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
