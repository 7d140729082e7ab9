//! Where Tiled draws a tile's picture, and the outline of each kind of object.

use super::{
    affine::{Affine, direction, exact},
    document::Tile,
    gid::Gid,
    grid::{Grid, isometric},
    repair::FAULT,
};
use crate::Shape;
use tiled::{FillMode, ObjectAlignment, ObjectData, ObjectShape, Orientation, TileRenderSize};

/// How far the polygon for a curve may be from it, in pixels.
const CURVE_TOLERANCE: f64 = 0.25;
/// Keeps to the tolerance up to a radius of 800,000 pixels.
const MOST_STEPS_A_QUARTER: f64 = 1024.0;

/// Where a tile is drawn.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    /// From the pixels of its picture to the screen.
    pub picture: Affine,
    /// From the unit square to its box on the screen.
    pub frame: Affine,
}

impl Placement {
    /// On a tile layer, with the cell's anchor as the origin.
    pub fn in_cell(tile: &Tile, grid: &Grid) -> Placement {
        let size = if tile.tileset.tile_render_size == TileRenderSize::Grid { grid.tile_size } else { tile.size() };
        Placement::in_box(tile, size, grid).then(Affine::shift([0.0, -size[1]]))
    }

    /// As an object, before its layer's offset.
    pub fn of_object(object: &ObjectData, tile: &Tile, grid: &Grid) -> Placement {
        let stated = size_of(&object.shape);
        let size = [0, 1].map(|axis| if stated[axis] == 0.0 { tile.size()[axis] } else { stated[axis] });
        let [across, down] = alignment(tile.tileset.object_alignment, grid.orientation);
        let to_screen = Affine::shift([-across * size[0], -down * size[1]]).then(pose(object, grid.projection));
        Placement::in_box(tile, size, grid).then(to_screen)
    }

    pub fn then(self, next: Affine) -> Placement {
        Placement { picture: self.picture.then(next), frame: self.frame.then(next) }
    }

    /// In a box whose top left is the origin.
    fn in_box(tile: &Tile, size: [f64; 2], grid: &Grid) -> Placement {
        let own = tile.size();
        let mut scale = [size[0] / own[0], size[1] / own[1]];
        if tile.tileset.fill_mode == FillMode::PreserveAspectFit {
            scale = [scale[0].min(scale[1]); 2];
        }
        let offset = [f64::from(tile.tileset.offset_x) * scale[0], f64::from(tile.tileset.offset_y) * scale[1]];
        let picture = Affine::shift(own.map(|side| -side / 2.0))
            .then(Affine::scale(scale))
            .then(flips(tile.flips, size, grid.orientation))
            .then_shift([size[0] / 2.0 + offset[0], size[1] / 2.0 + offset[1]]);
        Placement { picture, frame: Affine::scale(size).then_shift(offset) }
    }

    pub fn outline(&self) -> Shape {
        Shape::rectangle(0.0, 0.0, 1.0, 1.0).transformed(|corner| self.frame.apply(corner))
    }

    /// Those of the tile's collision shapes that block something.
    pub fn shapes<'t>(self, tile: &'t Tile) -> impl Iterator<Item = Shape> + 't {
        // An isometric grid rests on the picture's bottom edge.
        let (projection, drop) = match tile.notes.isometric_grid.map(|grid| grid.map(f64::from)) {
            Some(grid) => (isometric(grid, 1.0), tile.size()[1] - grid[1]),
            None => (Affine::IDENTITY, 0.0),
        };
        let to_screen = Affine::shift([0.0, drop]).then(self.picture);
        let shapes = tile.shapes().iter().filter(|object| !matches!(object.shape, ObjectShape::Text { .. }));
        shapes
            .map(move |object| outline(object, projection, to_screen))
            .filter_map(|figure| figure.has_extent.then_some(figure.shape))
    }
}

/// Whether a tile has collision shapes that block something, or that could not be read.
pub(super) fn has_shapes(tile: &Tile) -> bool {
    let as_drawn = Placement { picture: Affine::IDENTITY, frame: Affine::IDENTITY };
    as_drawn.shapes(tile).next().is_some() || tile.shapes().iter().any(|shape| shape.properties.contains_key(FAULT))
}

/// How many points the file gives for an object.
pub(super) fn listed_corners(object: &ObjectData) -> usize {
    match &object.shape {
        ObjectShape::Polygon { points } | ObjectShape::Polyline { points } => points.len(),
        _ => 1,
    }
}

/// About the middle of a box.
fn flips(gid: Gid, [width, height]: [f64; 2], orientation: Orientation) -> Affine {
    let mirror = Affine::scale([Gid::MIRROR_X, Gid::MIRROR_Y].map(|flag| if gid.has(flag) { -1.0 } else { 1.0 }));
    if orientation == Orientation::Hexagonal {
        let sixths = u8::from(gid.has(Gid::DIAGONAL)) + 2 * u8::from(gid.has(Gid::HEX_120));
        mirror.then(Affine::turn(60.0 * f64::from(sixths)))
    } else if gid.has(Gid::DIAGONAL) {
        // The turned picture keeps the box's bottom left corner.
        Affine::SWAP_AXES.then(mirror).then_shift([(height - width) / 2.0; 2])
    } else {
        mirror
    }
}

/// Which point of its box a tile object's position is, as shares of the box.
fn alignment(alignment: ObjectAlignment, orientation: Orientation) -> [f64; 2] {
    match alignment {
        ObjectAlignment::Unspecified if orientation == Orientation::Isometric => [0.5, 1.0],
        ObjectAlignment::TopLeft => [0.0, 0.0],
        ObjectAlignment::Top => [0.5, 0.0],
        ObjectAlignment::TopRight => [1.0, 0.0],
        ObjectAlignment::Left => [0.0, 0.5],
        ObjectAlignment::Center => [0.5, 0.5],
        ObjectAlignment::Right => [1.0, 0.5],
        ObjectAlignment::BottomLeft | ObjectAlignment::Unspecified => [0.0, 1.0],
        ObjectAlignment::Bottom => [0.5, 1.0],
        ObjectAlignment::BottomRight => [1.0, 1.0],
    }
}

/// Turns by the object's rotation, then moves to its projected position.
fn pose(object: &ObjectData, projection: Affine) -> Affine {
    Affine::turn(exact(object.rotation)).then_shift(projection.apply([object.x, object.y].map(exact)))
}

fn size_of(shape: &ObjectShape) -> [f64; 2] {
    match *shape {
        ObjectShape::Rect { width, height }
        | ObjectShape::Ellipse { width, height }
        | ObjectShape::Capsule { width, height }
        | ObjectShape::Text { width, height, .. } => [width, height].map(exact),
        _ => [0.0; 2],
    }
}

/// An object on the screen. Its shape has one path, of at least one point.
pub(super) struct Figure {
    pub shape: Shape,
    /// Whether it has an area or, as a line, a length.
    pub has_extent: bool,
}

/// An object that is not a tile: projected, turned, and then moved by `after`.
pub(super) fn outline(object: &ObjectData, projection: Affine, after: Affine) -> Figure {
    let to_screen = projection.linear().then(pose(object, projection)).then(after);
    let size @ [width, height] = size_of(&object.shape);
    let listed = |points: &[(f32, f32)]| points.iter().map(|&(x, y)| [x, y].map(exact)).collect::<Vec<_>>();
    let shape = match &object.shape {
        ObjectShape::Polyline { points } => Shape::polyline(listed(points)),
        ObjectShape::Polygon { points } => Shape::polygon(listed(points)),
        _ if size == [0.0; 2] => Shape::polygon([[0.0; 2]]),
        ObjectShape::Ellipse { .. } => rounded(size, size.map(|side| side.abs() / 2.0), to_screen),
        ObjectShape::Capsule { .. } => rounded(size, [width.abs().min(height.abs()) / 2.0; 2], to_screen),
        _ => Shape::rectangle(0.0, 0.0, width, height),
    };
    Figure { has_extent: has_extent(&shape), shape: shape.transformed(|point| to_screen.apply(point)) }
}

fn has_extent(shape: &Shape) -> bool {
    let points = &shape.paths[0];
    let mut away = points.iter().map(|[x, y]| [x - points[0][0], y - points[0][1]]).filter(|&step| step != [0.0; 2]);
    away.next().is_some_and(|first| shape.is_line || away.any(|other| first[0] * other[1] != first[1] * other[0]))
}

/// A box from the origin, whose corners are quarters of an ellipse with these radii.
fn rounded(size: [f64; 2], radii: [f64; 2], to_screen: Affine) -> Shape {
    let radius = Affine::scale(radii).then(to_screen).stretch().max(CURVE_TOLERANCE);
    let widest_step = 2.0 * libm::acos(1.0 - CURVE_TOLERANCE / radius).to_degrees();
    let steps = (90.0 / widest_step).ceil().clamp(2.0, MOST_STEPS_A_QUARTER) as u32;
    let mut points = Vec::new();
    for (quarter, side) in (0..).zip([[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]]) {
        let centre = [0, 1].map(|axis| size[axis] / 2.0 + side[axis] * (size[axis].abs() / 2.0 - radii[axis]));
        points.extend((0..=steps).map(|step| {
            let [cos, sin] = direction(90.0 * f64::from(quarter * steps + step) / f64::from(steps));
            [centre[0] + radii[0] * cos, centre[1] + radii[1] * sin]
        }));
    }
    points.dedup();
    if points.len() > 1 && points.first() == points.last() {
        points.pop();
    }
    Shape::polygon(points)
}
