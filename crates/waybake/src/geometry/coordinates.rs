//! The game's coordinates, and how they relate to the map's pixels and to the plane.
//!
//! The layers below `api` work in the *plane*: the map's pixels with y stretched, so that distances are those on the
//! ground, and with its floors side by side. For most maps the two are the same.

use super::{FloorRow, Vec2};
use crate::base::{Error, FloorId, ranges::STRETCHES};

/// How the game's coordinates relate to the map's pixels, whose origin is top left with y pointing down.
///
/// Every position, length and cost in this crate's API is in the game's coordinates.
///
/// ```
/// // A map 320 px high, with y up from its bottom left, and a unit for each tile of 16 px.
/// let coordinates = waybake::Coordinates::default().with_origin([0.0, 320.0]).with_y_up(true).with_scale(1.0 / 16.0);
/// assert_eq!(coordinates.to_game([32.0, 0.0]), [2.0, 20.0]);
/// assert_eq!(coordinates.to_pixels([2.0, 20.0]), [32.0, 0.0]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Coordinates {
    origin: [f64; 2],
    scale: f64,
    y_up: bool,
    stretch: f64,
    floors: FloorRow,
    /// That of the positions which come in.
    floor: FloorId,
}

impl Default for Coordinates {
    /// The map's own pixels.
    fn default() -> Coordinates {
        Coordinates {
            origin: [0.0; 2],
            scale: 1.0,
            y_up: false,
            stretch: 1.0,
            floors: FloorRow::SINGLE,
            floor: FloorId::default(),
        }
    }
}

impl Coordinates {
    /// Puts the game's origin at this pixel of the map.
    #[must_use]
    pub fn with_origin(self, pixel: [f64; 2]) -> Coordinates {
        Coordinates { origin: pixel, ..self }
    }

    /// Makes one pixel this many of the game's units.
    #[must_use]
    pub fn with_scale(self, units_per_pixel: f64) -> Coordinates {
        Coordinates { scale: units_per_pixel, ..self }
    }

    /// Makes y point up the screen.
    #[must_use]
    pub fn with_y_up(self, y_up: bool) -> Coordinates {
        Coordinates { y_up, ..self }
    }

    /// Measures on the ground, where a pixel up the screen is as far as this many across it. For diamonds that is
    /// their width over their height.
    ///
    /// Positions, velocities and directions stay as they are drawn. Lengths, radii, ranges and speeds are those on the
    /// ground, so a mover's body is drawn as an ellipse.
    ///
    /// ```
    /// let coordinates = waybake::Coordinates::default().with_stretch(64.0 / 32.0);
    /// assert_eq!(coordinates.distance([0.0, 0.0], [30.0, 20.0]), 50.0);
    /// ```
    #[must_use]
    pub fn with_stretch(self, stretch: f64) -> Coordinates {
        Coordinates { stretch, ..self }
    }

    /// How many pixels across the screen are as far on the ground as one up it. It is 1 unless the map is drawn aslant.
    pub fn stretch(&self) -> f64 {
        self.stretch
    }

    /// The distance on the ground between two positions, in a straight line.
    pub fn distance(&self, from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>) -> f32 {
        self.length_out(self.vector_in(from.into()).distance(self.vector_in(to.into())))
    }

    /// The game's units in one pixel.
    pub fn scale(&self) -> f64 {
        self.scale
    }

    /// Where a pixel of the map is in the game.
    pub fn to_game(&self, pixel: [f64; 2]) -> [f32; 2] {
        self.offset_out(Vec2::from(pixel) - self.origin.into())
    }

    /// Which pixel of the map a position in the game is.
    pub fn to_pixels(&self, position: impl Into<[f32; 2]>) -> [f64; 2] {
        (self.offset_in(position.into()) + self.origin.into()).into()
    }

    /// Where in the plane a position in the game is.
    #[doc(hidden)]
    #[inline]
    pub fn to_plane(&self, position: [f32; 2]) -> Vec2 {
        self.floors.unfolded(self.to_first_floor(position), self.floor)
    }

    /// Where in the plane a position in the game would be if the map had one floor.
    #[doc(hidden)]
    #[inline]
    pub fn to_first_floor(&self, position: [f32; 2]) -> Vec2 {
        self.stretched(self.to_pixels(position).into())
    }

    /// Which pixel of the map a point of the plane is.
    #[doc(hidden)]
    #[inline]
    pub fn drawn(&self, point: Vec2) -> [f64; 2] {
        self.squashed(self.floors.folded(point)).into()
    }

    /// Which floor a point of the plane is on.
    #[doc(hidden)]
    #[inline]
    pub fn floor_at(&self, point: Vec2) -> FloorId {
        self.floors.floor_at(point)
    }

    pub(crate) fn with_floors(self, floors: FloorRow) -> Coordinates {
        Coordinates { floors, ..self }
    }

    #[inline]
    pub(crate) fn floors(&self) -> FloorRow {
        self.floors
    }

    /// Takes the positions that come in to be on this floor.
    #[inline]
    pub(crate) fn on_floor(self, floor: FloorId) -> Coordinates {
        Coordinates { floor, ..self }
    }

    /// The pixel at the game's origin.
    pub(crate) fn origin(&self) -> [f64; 2] {
        self.origin
    }

    pub(crate) fn is_y_up(&self) -> bool {
        self.y_up
    }

    pub(crate) fn is_valid(&self) -> bool {
        Vec2::from(self.origin).is_finite()
            && self.scale.is_normal()
            && self.scale > 0.0
            && STRETCHES.contains(&self.stretch)
    }

    /// A position from the game, which must be finite. `what` names it in the error.
    #[inline]
    pub(crate) fn position_in(&self, position: [f32; 2], what: &'static str) -> Result<Vec2, Error> {
        let point = self.to_plane(position);
        if point.is_finite() { Ok(point) } else { Err(Error::NotFinite { what }) }
    }

    /// Where in the game a point of the plane is.
    #[doc(hidden)]
    #[inline]
    pub fn position_out(&self, point: Vec2) -> [f32; 2] {
        self.to_game(self.drawn(point))
    }

    /// A velocity or a direction, as the game draws it.
    #[inline]
    pub(crate) fn vector_in(&self, vector: [f32; 2]) -> Vec2 {
        self.stretched(self.offset_in(vector))
    }

    #[inline]
    pub(crate) fn vector_out(&self, vector: Vec2) -> [f32; 2] {
        self.offset_out(self.squashed(vector))
    }

    /// A direction with a length of 1, which it keeps.
    pub(crate) fn direction_out(&self, direction: Vec2) -> [f32; 2] {
        let drawn = if self.stretch == 1.0 { direction } else { self.squashed(direction).unit() };
        self.with_scale(1.0).offset_out(drawn)
    }

    /// The normal of a wall, which stays at a right angle to the wall as that is drawn.
    pub(crate) fn normal_out(&self, normal: Vec2) -> [f32; 2] {
        self.direction_out(self.stretched(self.stretched(normal)))
    }

    /// Two lengths along the game's axes.
    #[inline]
    pub(crate) fn offset_in(&self, [x, y]: [f32; 2]) -> Vec2 {
        Vec2::new(self.length_in(x), self.length_in(if self.y_up { -y } else { y }))
    }

    #[inline]
    fn offset_out(&self, offset: Vec2) -> [f32; 2] {
        [self.length_out(offset.x), self.length_out(if self.y_up { 0.0 - offset.y } else { offset.y })]
    }

    #[inline]
    fn stretched(&self, drawn: Vec2) -> Vec2 {
        Vec2::new(drawn.x, drawn.y * self.stretch)
    }

    #[inline]
    fn squashed(&self, on_ground: Vec2) -> Vec2 {
        if self.stretch == 1.0 { on_ground } else { Vec2::new(on_ground.x, on_ground.y / self.stretch) }
    }

    #[inline]
    pub(crate) fn length_in(&self, length: f32) -> f64 {
        f64::from(length) / self.scale
    }

    #[inline]
    pub(crate) fn length_out(&self, pixels: f64) -> f32 {
        (pixels * self.scale) as f32
    }
}
