//! A map's own art, flattened into one image.

use super::{color::Color, raster, scene::Scene};
use anyhow::{Context, Result, bail};
use std::path::{Path, PathBuf};
use tiny_skia::{ColorU8, FilterQuality, Paint, Pattern, Pixmap, PixmapPaint, Rect, SpreadMode, Transform};
use waybake_baker::{
    MapSource,
    internal::{Art, ArtImage, Disk, Files, Sprite, is_map_name},
};

/// A picture with a side longer than this is not drawn at twice its size first.
const LONGEST_SMOOTHED_SIDE: u32 = 2048;

pub struct Artwork {
    art: Art,
    /// For each of the art's images; `None` where it cannot be read.
    images: Vec<Option<Pixmap>>,
    /// What is left out, and why.
    pub faults: Vec<String>,
}

/// The map itself, or for a blob the Tiled map of the same name beside it.
pub fn map_of(nav: &Path) -> Option<PathBuf> {
    if is_map_name(nav) {
        return Some(nav.into());
    }
    ["tmx", "tmj", "json", "world"].into_iter().map(|extension| nav.with_extension(extension)).find(|map| map.is_file())
}

impl Artwork {
    /// Fails if there is nothing to draw.
    pub fn load(source: &MapSource, floor: Option<&str>) -> Result<Artwork> {
        let (map, of_floor) = (source.path(), floor.map(|floor| source.art_of_floor(&Disk, floor)).transpose()?);
        let art = of_floor.flatten().map_or_else(|| source.art(&Disk), Ok)?;
        let mut faults = Vec::new();
        let load = |image: &ArtImage| {
            let fault = |error| faults.push(format!("{}: cannot draw the image: {error}", image.path.display()));
            decode(image).map_err(fault).ok()
        };
        let images: Vec<_> = art.images.iter().map(load).collect();
        if art.sprites.iter().all(|sprite| images[sprite.image].is_none()) {
            bail!(faults.pop().unwrap_or_else(|| format!("{}: the map has no art", map.display())));
        }
        if art.is_cut_short {
            faults.push(format!("{}: the map has too many tiles to draw them all", map.display()));
        }
        Ok(Artwork { art, images, faults })
    }

    /// Tiles are drawn with hard edges, which leaves no seams. At a scale that is not whole they are drawn
    /// at twice the size, and then averaged.
    pub fn draw(&self, scene: &mut Scene) {
        let is_smoothed =
            scene.scale().fract() != 0.0 && scene.map_size.iter().all(|&side| side <= LONGEST_SMOOTHED_SIDE);
        let mut image = self.flatten(scene, if is_smoothed { 2 } else { 1 });
        if is_smoothed {
            let large = std::mem::replace(&mut image, raster::blank(scene.map_size));
            let paint = PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
            image.draw_pixmap(0, 0, large.as_ref(), &paint, Transform::from_scale(0.5, 0.5), None);
        }
        scene.image(image);
    }

    fn flatten(&self, scene: &Scene, zoom: u32) -> Pixmap {
        let mut canvas = raster::blank(scene.map_size.map(|side| side * zoom));
        if let Some(background) = self.art.background {
            canvas.fill(Color(background).into());
        }
        for &Sprite { image, source, transform: [a, b, c, d, e, f], opacity } in &self.art.sprites {
            let [left, top, width, height] = source.map(|pixels| pixels as f32);
            let (Some(image), Some(part)) = (&self.images[image], Rect::from_xywh(0.0, 0.0, width, height)) else {
                continue;
            };
            let [a, b, c, d] = [a, b, c, d].map(|factor| (factor * scene.scale()) as f32);
            let [e, f] = scene.project([e, f]);
            let placed = Transform::from_row(a, b, c, d, e, f).post_scale(zoom as f32, zoom as f32);
            let to_part = Transform::from_translate(-left, -top);
            let shader = Pattern::new(image.as_ref(), SpreadMode::Pad, FilterQuality::Nearest, opacity, to_part);
            canvas.fill_rect(part, &Paint { shader, anti_alias: false, ..Paint::default() }, placed, None);
        }
        canvas
    }
}

fn decode(ArtImage { path, transparent }: &ArtImage) -> Result<Pixmap> {
    let image = image::load_from_memory(&Disk.read(path)?)?.into_rgba8();
    let mut pixmap = Pixmap::new(image.width(), image.height()).context("it is empty")?;
    for (pixel, &image::Rgba([red, green, blue, alpha])) in pixmap.pixels_mut().iter_mut().zip(image.pixels()) {
        let alpha = if *transparent == Some([red, green, blue]) { 0 } else { alpha };
        *pixel = ColorU8::from_rgba(red, green, blue, alpha).premultiply();
    }
    Ok(pixmap)
}
