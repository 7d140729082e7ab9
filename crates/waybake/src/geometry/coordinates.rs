//! The game's coordinates, and how they relate to the map's pixels.

use super::Vec2;
use crate::base::Error;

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
}

impl Default for Coordinates {
    /// The map's own pixels.
    fn default() -> Coordinates {
        Coordinates { origin: [0.0; 2], scale: 1.0, y_up: false }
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

    /// The game's units in one pixel.
    pub fn scale(&self) -> f64 {
        self.scale
    }

    /// Where a pixel of the map is in the game.
    pub fn to_game(&self, pixel: [f64; 2]) -> [f32; 2] {
        self.position_out(pixel.into())
    }

    /// Which pixel of the map a position in the game is.
    pub fn to_pixels(&self, position: impl Into<[f32; 2]>) -> [f64; 2] {
        (self.vector_in(position.into()) + self.origin.into()).into()
    }

    /// The pixel at the game's origin.
    pub(crate) fn origin(&self) -> [f64; 2] {
        self.origin
    }

    pub(crate) fn is_y_up(&self) -> bool {
        self.y_up
    }

    pub(crate) fn is_valid(&self) -> bool {
        Vec2::from(self.origin).is_finite() && self.scale.is_normal() && self.scale > 0.0
    }

    /// A position from the game, which must be finite. `what` names it in the error.
    #[inline]
    pub(crate) fn position_in(&self, position: [f32; 2], what: &'static str) -> Result<Vec2, Error> {
        let pixel = Vec2::from(self.to_pixels(position));
        if pixel.is_finite() { Ok(pixel) } else { Err(Error::NotFinite { what }) }
    }

    #[inline]
    pub(crate) fn position_out(&self, pixel: Vec2) -> [f32; 2] {
        self.vector_out(pixel - self.origin.into())
    }

    #[inline]
    pub(crate) fn vector_in(&self, [x, y]: [f32; 2]) -> Vec2 {
        Vec2::new(self.length_in(x), self.length_in(if self.y_up { -y } else { y }))
    }

    #[inline]
    pub(crate) fn vector_out(&self, vector: Vec2) -> [f32; 2] {
        [self.length_out(vector.x), self.length_out(if self.y_up { 0.0 - vector.y } else { vector.y })]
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
