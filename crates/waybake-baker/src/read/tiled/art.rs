//! The map's own art, as a list of things to draw.
#![allow(missing_docs)]

use super::{
    document::{Document, Layer, Project, Purpose, Tile, for_each_layer},
    geometry::{Affine, Grid, Placement},
    gid::Gid,
};
use crate::{diagnostic::Diagnostic, read::inputs::Inputs};
use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};
use tiled::{DrawOrder, LayerType, Orientation, RenderOrder};

/// At 80 bytes each, and about as many as a browser can draw.
const MOST_SPRITES: usize = 2_000_000;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Art {
    /// The images that the map names. They need not exist.
    pub images: Vec<ArtImage>,
    /// In drawing order.
    pub sprites: Vec<Sprite>,
    /// Red, green, blue and alpha.
    pub background: Option<[u8; 4]>,
    /// Whether the map has more sprites than are listed.
    pub is_cut_short: bool,
}

impl Art {
    /// Adds the art of another map, whose origin is at `offset`.
    pub(crate) fn lay_over(&mut self, other: Art, offset: [f64; 2]) {
        let index_of = |image: ArtImage| {
            self.images.iter().position(|known| *known == image).unwrap_or_else(|| {
                self.images.push(image);
                self.images.len() - 1
            })
        };
        let indexes: Vec<_> = other.images.into_iter().map(index_of).collect();
        let room = MOST_SPRITES - self.sprites.len();
        self.is_cut_short |= other.is_cut_short || other.sprites.len() > room;
        self.background = self.background.or(other.background);
        self.sprites.extend(other.sprites.into_iter().take(room).map(|sprite| Sprite {
            image: indexes[sprite.image],
            transform: Affine(sprite.transform).then_shift(offset).0,
            ..sprite
        }));
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct ArtImage {
    pub path: PathBuf,
    /// The colour that stands for no colour.
    pub transparent: Option<[u8; 3]>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprite {
    /// An index into [`Art::images`].
    pub image: usize,
    /// The x, y, width and height of the part of the image to draw.
    pub source: [u32; 4],
    /// `[a, b, c, d, e, f]`, as in SVG and canvas: a point of that part, from its own top left, lands on the map at
    /// `(a x + c y + e, b x + d y + f)`.
    pub transform: [f64; 6],
    pub opacity: f32,
}

pub(crate) fn art(path: &Path, text: &str, inputs: &mut Inputs) -> Result<Art, Diagnostic> {
    let document = Document::load(path, text, Project::default(), inputs, Purpose::Drawing)?;
    let background = document.map.background_color.map(|colour| [colour.red, colour.green, colour.blue, colour.alpha]);
    let art = Art { background, ..Art::default() };
    let mut painter =
        Painter { document: &document, grid: Grid::of(&document.map), art, image_indexes: BTreeMap::new() };
    for_each_layer(&document, |layer| painter.layer(layer))?;
    Ok(painter.art)
}

struct Painter<'d> {
    document: &'d Document<'d>,
    grid: Grid,
    art: Art,
    image_indexes: BTreeMap<String, usize>,
}

impl<'d> Painter<'d> {
    fn layer(&mut self, layer: &Layer<'d>) -> Result<(), Diagnostic> {
        let opacity: f32 = layer.lineage.iter().map(|layer| if layer.visible { layer.opacity } else { 0.0 }).product();
        let offset = Affine::shift(layer.offset);
        match layer.own.layer_type() {
            _ if opacity <= 0.0 || self.art.is_cut_short => {}
            LayerType::Tiles(_) => {
                for (anchor, gid) in self.painted_cells(layer)? {
                    let Some(tile) = self.document.tile(gid) else { continue };
                    let picture = Placement::in_cell(&tile, &self.grid).picture.then_shift(anchor);
                    self.tile(&tile, picture.then(offset), opacity);
                }
            }
            LayerType::Objects(group) => {
                let mut objects: Vec<_> = group.objects().filter(|object| object.visible).collect();
                if group.draw_order == DrawOrder::TopDown {
                    objects.sort_by(|a, b| a.y.total_cmp(&b.y));
                }
                for object in objects {
                    let Some(tile) = self.document.tile_of_object(&object) else { continue };
                    let picture = Placement::of_object(&object, &tile, &self.grid).picture;
                    self.tile(&tile, picture.then(offset), opacity * object.opacity);
                }
            }
            LayerType::Image(layer) => {
                if let Some(image) = &layer.image {
                    self.add(image, [0, 0, image.width, image.height].map(i32::unsigned_abs), offset, opacity);
                }
            }
            LayerType::Group(_) => {}
        }
        Ok(())
    }

    /// The anchor and the gid of each, in drawing order.
    fn painted_cells(&self, layer: &Layer) -> Result<Vec<([f64; 2], Gid)>, Diagnostic> {
        let data = &self.document.layer_notes(&layer.own).cells;
        let mut cells = Vec::new();
        for chunk in &data.chunks {
            let painted = chunk.decode(data.encoding)?.into_iter().map(Gid).zip(0..).filter(|(gid, _)| gid.tile() != 0);
            let [x, y] = chunk.corner;
            let width = chunk.size[0] as i32;
            let placed = painted.map(|(gid, index)| (self.grid.anchor([x + index % width, y + index / width]), gid));
            cells.extend(placed.take(MOST_SPRITES + 1 - cells.len()));
        }
        let [across, down] = match self.document.map.render_order {
            _ if self.grid.orientation != Orientation::Orthogonal => [1.0, 1.0],
            RenderOrder::RightDown => [1.0, 1.0],
            RenderOrder::RightUp => [1.0, -1.0],
            RenderOrder::LeftDown => [-1.0, 1.0],
            RenderOrder::LeftUp => [-1.0, -1.0],
        };
        cells.sort_by(|(a, _), (b, _)| {
            (down * a[1]).total_cmp(&(down * b[1])).then((across * a[0]).total_cmp(&(across * b[0])))
        });
        Ok(cells)
    }

    fn tile(&mut self, tile: &Tile, transform: Affine, opacity: f32) {
        let own = tile.data.as_ref().and_then(|data| data.image.as_ref().zip(data.image_rect));
        if let Some((image, part)) = own {
            self.add(image, [part.x, part.y, part.width, part.height].map(i32::unsigned_abs), transform, opacity);
        } else if let Some(image) = &tile.tileset.image {
            let &tiled::Tileset { tile_width: width, tile_height: height, margin, spacing, columns, .. } = tile.tileset;
            let fitting = (image.width.unsigned_abs() + spacing).saturating_sub(margin) / (width + spacing);
            let columns = if fitting > 0 { fitting } else { columns.max(1) };
            let start = |steps: u32, size: u32| steps.saturating_mul(size + spacing).saturating_add(margin);
            self.add(
                image,
                [start(tile.id % columns, width), start(tile.id / columns, height), width, height],
                transform,
                opacity,
            );
        }
    }

    fn add(&mut self, image: &tiled::Image, source: [u32; 4], transform: Affine, opacity: f32) {
        let name = image.source.to_string_lossy();
        self.art.is_cut_short = self.art.sprites.len() == MOST_SPRITES;
        if name.is_empty() || self.art.is_cut_short {
            return;
        }
        let index = self.image_indexes.get(&*name).copied().unwrap_or_else(|| {
            let transparent = image.transparent_colour.map(|colour| [colour.red, colour.green, colour.blue]);
            self.image_indexes.insert(name.into_owned(), self.art.images.len());
            self.art.images.push(ArtImage { path: image.source.clone(), transparent });
            self.art.images.len() - 1
        });
        self.art.sprites.push(Sprite { image: index, source, transform: transform.0, opacity });
    }
}
