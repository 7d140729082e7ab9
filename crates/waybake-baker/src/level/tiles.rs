//! Tiles that are no upright rectangles, described as Tiled does.

use super::Shape;
use waybake::internal::{bake::Tiling, format::Stagger, geometry::Vec2};

/// How the tiles of an isometric, a staggered or a hexagonal level lie, for a [grid](crate::GridOptions::tiles) of them.
///
/// ```
/// use waybake::{GridSteps, Pathfinder, RouteOptions};
/// use waybake_baker::{BakeOptions, GridOptions, Level, TileLayout, bake};
///
/// let hexagons = TileLayout::hexagonal(56.0, 64.0, 32.0);
/// let mut level = Level::with_floors((0..64).map(|index| hexagons.shape([index % 8, index / 8])));
/// level.set_tile_layout(hexagons).add_wall(hexagons.shape([1, 0]));
/// let map = bake(&level, &BakeOptions::new().grid(GridOptions::new().tiles()))?.into_map();
///
/// let [start, goal] = [map.grid()?.position([0, 0]), map.grid()?.position([2, 0])];
/// let mut pathfinder = Pathfinder::new();
/// let route = pathfinder.route_with(&map, start, goal, &RouteOptions::new().grid(GridSteps::Six))?;
/// assert!(route.cells(&map).map(|cell| cell.cell()).eq([[0, 0], [0, 1], [1, 1], [2, 0]]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TileLayout {
    pub(super) size: [f64; 2],
    kind: Kind,
    is_along_x: bool,
    shifts_even: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Isometric { top: [f64; 2] },
    Staggered { side: f64 },
}

impl TileLayout {
    /// Diamonds whose columns run down to the right and whose rows run down to the left. `top` is the top corner of the
    /// first, in pixels.
    pub fn isometric(width: f64, height: f64, top: [f64; 2]) -> TileLayout {
        TileLayout { kind: Kind::Isometric { top }, ..TileLayout::staggered(width, height) }
    }

    /// Diamonds in rows from the origin, of which the odd ones are shifted by half a tile.
    pub fn staggered(width: f64, height: f64) -> TileLayout {
        TileLayout::hexagonal(width, height, 0.0)
    }

    /// Hexagons in such rows, with a tip at the top. `side` is the length of their two upright sides.
    pub fn hexagonal(width: f64, height: f64, side: f64) -> TileLayout {
        TileLayout { size: [width, height], kind: Kind::Staggered { side }, is_along_x: false, shifts_even: false }
    }

    /// Staggers the columns and not the rows, which gives hexagons a flat top.
    #[must_use]
    pub fn along_x(self, is_along_x: bool) -> TileLayout {
        TileLayout { is_along_x, ..self }
    }

    /// Shifts the even rows or columns and not the odd ones.
    #[must_use]
    pub fn shifts_even(self, shifts_even: bool) -> TileLayout {
        TileLayout { shifts_even, ..self }
    }

    /// The outline of the tile in a column and a row.
    pub fn shape(&self, tile: [i32; 2]) -> Shape {
        let tiling = self.tiling();
        let centre = tiling.centre(tiling.square_of(tile.map(f64::from).into()));
        Shape::polygon(tiling.corners().map(|corner| (centre + corner).into()))
    }

    pub(crate) fn tiling(&self) -> Tiling {
        let TileLayout { size, kind, is_along_x, shifts_even } = *self;
        let diamond = |[width, height]: [f64; 2]| [0.5, -0.5].map(|across| Vec2::new(across * width, 0.5 * height));
        let side = match kind {
            Kind::Isometric { top } => return Tiling { origin: top.into(), axes: diamond(size), stagger: None },
            Kind::Staggered { side } => side,
        };
        // Staggered columns are staggered rows with x and y swapped.
        let swapped = |point: Vec2| if is_along_x { Vec2::new(point.y, point.x) } else { point };
        let Vec2 { x: width, y: height } = swapped(size.into());
        let row = 0.5 * (height + side);
        let tip = (side != 0.0).then_some(0.5 * height / row);
        let axes = match tip {
            Some(_) => [Vec2::new(width, 0.0), Vec2::new(0.5 * width, row)],
            None => diamond([width, height]),
        };
        let first_centre = Vec2::new(if shifts_even { width } else { 0.5 * width }, 0.5 * height);
        let origin = first_centre - (axes[0] + axes[1]) * 0.5;
        Tiling { origin, axes, stagger: Some(Stagger { is_along_x, shifts_even, tip }) }.transformed(swapped)
    }
}

/// In tiles: what rounding may leave of a whole number.
const ROUNDING: f64 = 1e-6;

pub(crate) fn is_whole(tiles: f64) -> bool {
    (tiles - tiles.round()).abs() < ROUNDING
}

/// Whether each tile of one tiling, moved by a shift, is a tile of another.
pub(crate) fn lies_on(own: Tiling, shift: Vec2, other: Tiling) -> bool {
    let has_same_axes = (0..2).all(|axis| own.axes[axis].distance(other.axes[axis]) < ROUNDING);
    has_same_axes && <[f64; 2]>::from(other.steps_to(own.origin + shift)).into_iter().all(is_whole)
}
