//! Where Tiled draws a tile's picture and its collision shapes.

use super::{
    affine::Affine,
    figure::{Figure, pose, size_of},
    grid::{Grid, isometric},
};
use crate::{
    level::Shape,
    read::tiled::{document::Tile, gid::Gid},
};
use tiled::{FillMode, ObjectAlignment, ObjectData, ObjectShape, Orientation, TileRenderSize};

/// Where a tile is drawn.
#[derive(Clone, Copy)]
pub(crate) struct Placement {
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

    /// One of the tile's collision shapes, by its index.
    pub fn shape(&self, tile: &Tile, index: usize) -> Figure {
        // An isometric grid rests on the picture's bottom edge.
        let (projection, drop) = match tile.notes.isometric_grid.map(|grid| grid.map(f64::from)) {
            Some(grid) => (isometric(grid, 1.0), tile.size()[1] - grid[1]),
            None => (Affine::IDENTITY, 0.0),
        };
        Figure::of(&tile.shapes()[index], projection, Affine::shift([0.0, drop]).then(self.picture))
    }
}

/// The indexes of a tile's collision shapes that can block something. If one could not be read, that may be any of them.
pub(crate) fn usable_shapes(tile: &Tile) -> Vec<usize> {
    let as_drawn = Placement { picture: Affine::IDENTITY, frame: Affine::IDENTITY };
    let is_text = |index: usize| matches!(tile.shapes()[index].shape, ObjectShape::Text { .. });
    let is_usable =
        |&index: &usize| tile.shape_fault().is_some() || !is_text(index) && as_drawn.shape(tile, index).has_extent;
    (0..tile.shapes().len()).filter(is_usable).collect()
}

/// A gid's flips and turns, about the middle of a box of this size.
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
