//! How tiles cover the plane: which one holds a pixel, what its outline is, and how Tiled numbers it.
//!
//! Every tiling is a lattice: two *axes* lead from a tile to two of its neighbours, and a *square* is a count of steps
//! along each. So the searches see rows and columns whatever the tiles look like. Hexagons have one more pair of
//! neighbours, on the rising diagonal. Tiled numbers staggered tiles in zigzags instead, which only a game ever sees.

use crate::{format::Stagger, geometry::Vec2};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tiling {
    /// Half of each axis before the centre of the first tile, in pixels. Unless that is a hexagon, it is its corner.
    pub origin: Vec2,
    /// In pixels.
    pub axes: [Vec2; 2],
    pub stagger: Option<Stagger>,
}

impl Tiling {
    /// Upright, with a corner at the map's origin.
    pub fn rectangles([width, height]: [f64; 2]) -> Tiling {
        Tiling { origin: Vec2::ZERO, axes: [Vec2::new(width, 0.0), Vec2::new(0.0, height)], stagger: None }
    }

    /// The same tiles with each point moved by an affine map.
    #[must_use]
    pub fn transformed(self, transform: impl Fn(Vec2) -> Vec2) -> Tiling {
        let origin = transform(self.origin);
        Tiling { origin, axes: self.axes.map(|axis| transform(self.origin + axis) - origin), ..self }
    }

    fn staggering(&self) -> Option<Stagger> {
        self.stagger.filter(|_| cfg!(feature = "full"))
    }

    /// For hexagons: how far a tip is from the centre, in rows.
    fn tip(&self) -> Option<f64> {
        self.staggering()?.tip
    }

    pub fn is_hexagonal(&self) -> bool {
        self.tip().is_some()
    }

    /// Turns steps along the axes into pixels.
    #[inline]
    pub fn offset(&self, steps: Vec2) -> Vec2 {
        self.axes[0] * steps.x + self.axes[1] * steps.y
    }

    /// The steps along the axes from the origin to a pixel.
    pub fn steps_to(&self, at: Vec2) -> Vec2 {
        let [across, down] = self.axes;
        let (offset, area) = (at - self.origin, across.cross(down));
        Vec2::new(offset.cross(down) / area, across.cross(offset) / area)
    }

    /// Per axis: the direction in which its steps grow fastest, with the length that a pixel adds to them.
    pub(super) fn gradients(&self) -> [Vec2; 2] {
        let [across, down] = self.axes;
        let scale = 1.0 / across.cross(down);
        [down.left() * -scale, across.left() * scale]
    }

    #[inline]
    pub fn centre(&self, square: Vec2) -> Vec2 {
        self.origin + self.offset(square + Vec2::new(0.5, 0.5))
    }

    /// The square of the tile that holds a pixel.
    pub fn square_at(&self, at: Vec2) -> Vec2 {
        let Vec2 { x, y } = self.steps_to(at);
        let Some(tip) = self.tip() else { return Vec2::new(x.floor(), y.floor()) };
        // The pixel lies between the centres of two rows, and a zigzag divides those.
        let row = (y - 0.5).floor();
        let below = y - 0.5 - row;
        let along = x + 0.5 * below;
        let off_centre = (2.0 * (along - along.floor()) - 1.0).abs();
        if below <= tip - (2.0 * tip - 1.0) * off_centre {
            Vec2::new(along.floor(), row)
        } else {
            Vec2::new((along - 0.5).floor(), row + 1.0)
        }
    }

    /// From a tile's centre to each of its corners. The sides that follow the second, the third and, on a hexagon, the
    /// fourth are those towards the next column, the next row, and the rising diagonal in that row.
    pub fn corners(&self) -> impl Iterator<Item = Vec2> + Clone + use<> {
        let tiling = *self;
        let (half, count) = match self.tip() {
            None => ([[-0.5, -0.5], [0.5, -0.5], [0.0; 2]], 2),
            Some(tip) => ([[0.5 * tip, -tip], [1.0 - 0.5 * tip, tip - 1.0], [0.5 * tip, 1.0 - tip]], 3),
        };
        (0..2 * count).map(move |index| {
            let corner = tiling.offset(half[index % count].into());
            if index < count { corner } else { -corner }
        })
    }

    /// The width and the height of the box round a tile.
    pub fn size(&self) -> Vec2 {
        let widen = |size: Vec2, corner: Vec2| Vec2::new(size.x.max(2.0 * corner.x), size.y.max(2.0 * corner.y));
        self.corners().fold(Vec2::ZERO, widen)
    }

    /// The longer diagonal of the axes. No step is longer, and no two points of a tile are further apart.
    pub fn diagonal(&self) -> f64 {
        let [across, down] = self.axes;
        (across + down).length().max((across - down).length())
    }

    /// Tiled's column and row of a square.
    pub fn tile_of(&self, square: Vec2) -> Vec2 {
        let Some(stagger) = self.staggering() else { return square };
        let Vec2 { x, y } = square;
        let (halves, line) = if self.is_hexagonal() { (2.0 * x + y, y) } else { (x - y, x + y) };
        let place = 0.5 * (halves - shift(stagger, line));
        if stagger.is_along_x { Vec2::new(line, place) } else { Vec2::new(place, line) }
    }

    /// The square of Tiled's column and row.
    pub fn square_of(&self, tile: Vec2) -> Vec2 {
        let Some(stagger) = self.staggering() else { return tile };
        let (place, line) = if stagger.is_along_x { (tile.y, tile.x) } else { (tile.x, tile.y) };
        let halves = 2.0 * place + shift(stagger, line);
        if self.is_hexagonal() {
            Vec2::new(0.5 * (halves - line), line)
        } else {
            Vec2::new(0.5 * (line + halves), 0.5 * (line - halves))
        }
    }
}

/// By how many halves of a tile a staggered row or column is shifted against the first.
fn shift(stagger: Stagger, line: f64) -> f64 {
    let parity = line - 2.0 * (0.5 * line).floor();
    if stagger.shifts_even { -parity } else { parity }
}
