//! What to bake a level for.

use waybake::{Coordinates, PropertyValue};

/// What to bake a level for. The default is one profile, named `default`, with a radius of 0.
///
/// ```
/// use waybake_baker::{BakeOptions, GridOptions, Level, ProfileOptions, bake};
///
/// let options = BakeOptions::new()
///     .profile(ProfileOptions::new("walker", 6.0))
///     .profile(ProfileOptions::new("cart", 14.0))
///     .grid(GridOptions::new().cell(32.0, 32.0));
/// let map = bake(&Level::new(320.0, 160.0), &options)?.into_map();
/// assert!(map.is_walkable(map.profile("walker")?, [10.0, 80.0])?);
/// assert!(!map.is_walkable(map.profile("cart")?, [10.0, 80.0])?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct BakeOptions {
    pub(crate) profiles: Vec<ProfileOptions>,
    pub(crate) presets: Vec<PresetOptions>,
    pub(crate) coordinates: Coordinates,
    pub(crate) grid: Option<GridOptions>,
    pub(crate) open_ground_spacing: Option<f64>,
    pub(crate) is_compact: bool,
    pub(crate) memory_limit: Option<u32>,
}

impl BakeOptions {
    /// The defaults.
    pub fn new() -> BakeOptions {
        BakeOptions::default()
    }

    /// One profile, named `default`, with this radius in pixels.
    pub fn for_radius(radius: f64) -> BakeOptions {
        BakeOptions::new().profile(ProfileOptions::new("default", radius))
    }

    /// Adds a profile. The first is the one that queries use unless they name another.
    #[must_use]
    pub fn profile(mut self, profile: ProfileOptions) -> BakeOptions {
        self.profiles.push(profile);
        self
    }

    /// Gives the profile of that name another radius, or adds such a profile.
    #[must_use]
    #[doc(hidden)]
    pub fn radius_of(mut self, profile: &str, radius: f64) -> BakeOptions {
        match self.profiles.iter_mut().find(|known| known.name == profile) {
            Some(known) => known.radius = radius,
            None => self.profiles.push(ProfileOptions::new(profile, radius)),
        }
        self
    }

    /// Adds a preset for movers, which [`NavMap::preset`](waybake::NavMap::preset) gives by its name.
    #[must_use]
    pub fn preset(mut self, preset: PresetOptions) -> BakeOptions {
        self.presets.push(preset);
        self
    }

    /// Makes the runtime speak the game's coordinates. The level and these options stay in pixels.
    #[must_use]
    pub fn coordinates(self, coordinates: Coordinates) -> BakeOptions {
        BakeOptions { coordinates, ..self }
    }

    /// Also bakes a grid for each profile, for routes that step from cell to cell.
    #[must_use]
    pub fn grid(self, grid: GridOptions) -> BakeOptions {
        BakeOptions { grid: Some(grid), ..self }
    }

    /// Divides open ground into clusters about this many pixels across. Placing an obstacle among many
    /// others on a wide plain then takes less time, and routes take a little more.
    #[must_use]
    pub fn open_ground_spacing(self, pixels: f64) -> BakeOptions {
        BakeOptions { open_ground_spacing: Some(pixels), ..self }
    }

    /// Leaves the tables out of the blob, which makes it several times smaller. Loading then computes them, in a part
    /// of the time of a bake, and the routes are the same.
    #[must_use]
    pub fn compact(self, is_compact: bool) -> BakeOptions {
        BakeOptions { is_compact, ..self }
    }

    /// Refuses a level whose bake is estimated to take more than this many megabytes. The default is 8,000, and 3,500 in
    /// WebAssembly.
    #[must_use]
    pub fn memory_limit(self, megabytes: u32) -> BakeOptions {
        BakeOptions { memory_limit: Some(megabytes), ..self }
    }
}

/// A kind of mover: its radius, and what terrain costs it.
#[derive(Clone, Debug, PartialEq)]
pub struct ProfileOptions {
    pub(crate) name: String,
    pub(crate) radius: f64,
    /// By the name of the terrain; `None` blocks it.
    pub(crate) costs: Vec<(String, Option<f64>)>,
}

impl ProfileOptions {
    /// The name by which a profile refers to the ground that has no terrain.
    pub const PLAIN_GROUND: &str = "plain";

    /// A profile whose routes keep `radius` pixels from every wall.
    pub fn new(name: impl Into<String>, radius: f64) -> ProfileOptions {
        ProfileOptions { name: name.into(), radius, costs: Vec::new() }
    }

    /// Gives a named terrain another cost, and opens it if it is blocked. The name matches in any letter case.
    #[must_use]
    pub fn cost(mut self, terrain: impl Into<String>, cost: f64) -> ProfileOptions {
        self.costs.push((terrain.into(), Some(cost)));
        self
    }

    /// Makes a named terrain a wall. A boat blocks [`ProfileOptions::PLAIN_GROUND`].
    #[must_use]
    pub fn block(mut self, terrain: impl Into<String>) -> ProfileOptions {
        self.costs.push((terrain.into(), None));
        self
    }
}

/// Settings for a mover that the blob carries under a name. Lengths are in pixels, whatever the game's coordinates.
///
/// ```
/// use waybake_baker::{BakeOptions, Level, PresetOptions, bake};
///
/// let guard = PresetOptions::new("guard").set("base", "minion").set("speed", 80).set("turn_damping", 0.25);
/// let map = bake(&Level::new(320.0, 160.0), &BakeOptions::for_radius(6.0).preset(guard))?.into_map();
/// assert_eq!(map.preset("guard")?, waybake::MoverSettings::minion(6.0, 80.0).with_turn_damping(0.25));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct PresetOptions {
    pub(crate) name: String,
    pub(crate) values: Vec<(String, PropertyValue)>,
}

impl PresetOptions {
    /// A preset with nothing set. It needs a `speed`. Without a `radius` it has that of its profile, or of the first.
    pub fn new(name: impl Into<String>) -> PresetOptions {
        PresetOptions { name: name.into(), values: Vec::new() }
    }

    /// Sets one of the [settings](waybake::MoverSettings) by the name of its getter, or `base`, which names a built-in
    /// preset to start from. A `profile` and a `detail` are given by name. An unknown key or a wrong value fails the bake.
    #[must_use]
    pub fn set(mut self, key: impl Into<String>, value: impl Into<PropertyValue>) -> PresetOptions {
        self.values.push((key.into(), value.into()));
        self
    }
}

/// The grid to bake. Its cells start at the map's origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GridOptions {
    pub(crate) cell: CellChoice,
    pub(crate) divisions: u32,
    pub(crate) tolerance: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum CellChoice {
    /// Upright rectangles of this size, or of the size of a tile.
    Upright(Option<[f64; 2]>),
    Tile,
}

impl Default for GridOptions {
    fn default() -> GridOptions {
        GridOptions { cell: CellChoice::Upright(None), divisions: 1, tolerance: 0.0 }
    }
}

impl GridOptions {
    /// A grid of upright cells that have the size of the level's tiles.
    pub fn new() -> GridOptions {
        GridOptions::default()
    }

    /// Sets the size of a cell, in pixels.
    #[must_use]
    pub fn cell(self, width: f64, height: f64) -> GridOptions {
        GridOptions { cell: CellChoice::Upright(Some([width, height])), ..self }
    }

    /// Makes the cells the level's own tiles, whether those are squares, diamonds or hexagons.
    #[must_use]
    pub fn tiles(self) -> GridOptions {
        GridOptions { cell: CellChoice::Tile, ..self }
    }

    /// Divides each side of a cell into this many parts. Hexagons cannot be divided.
    #[must_use]
    pub fn divisions(self, divisions: u32) -> GridOptions {
        GridOptions { divisions, ..self }
    }

    /// Lets a mover on the grid reach this many pixels into a wall.
    #[must_use]
    pub fn tolerance(self, pixels: f64) -> GridOptions {
        GridOptions { tolerance: pixels, ..self }
    }
}
