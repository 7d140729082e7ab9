//! The map's own art, ready for the page: its images, and where each part of them is drawn.

use super::{packet, reply::Content};
use crate::{picture::Color, pixels};
use serde::Serialize;
use serde_json::json;
use std::collections::BTreeMap;
use waybake_baker::internal::{Art, ArtImage, Files, Sprite};

#[derive(Default)]
pub struct Gallery {
    pub main: Artwork,
    /// For each floor that is made of another map, by its name.
    pub of_floors: BTreeMap<String, Artwork>,
}

#[derive(Default)]
pub struct Artwork {
    /// The stamps, and then each sprite as its stamp's index, x and y.
    pub packet: Vec<u8>,
    images: Vec<Option<Image>>,
    /// Whether there is anything to draw.
    pub is_drawn: bool,
    /// What is left out, and why.
    pub faults: Vec<String>,
    /// The least and the greatest corner of the sprites.
    pub bounds: Option<[[f64; 2]; 2]>,
}

struct Image {
    media_type: &'static str,
    bytes: Vec<u8>,
}

/// All of a sprite but its position. A million tiles have a few hundred stamps.
#[derive(Serialize)]
struct Stamp {
    image: usize,
    source: [u32; 4],
    matrix: [f64; 4],
    opacity: f32,
}

impl Artwork {
    pub fn new(art: &Art, files: &dyn Files) -> Artwork {
        let mut faults = Vec::new();
        let load = |image: &ArtImage| {
            Image::read(image, files).map_err(|why| faults.push(format!("{}: {why}", image.path.display()))).ok()
        };
        let images: Vec<_> = art.images.iter().map(load).collect();
        faults.extend(art.is_cut_short.then(|| "the map has too many tiles to draw them all".to_owned()));

        let sprites = || art.sprites.iter().filter(|sprite| images[sprite.image].is_some());
        let (stamps, numbers) = stamped(sprites());
        let described = art.images.iter().map(|image| json!({ "transparent": image.transparent }));
        let background = art.background.map(|color| Color(color).to_css());
        let header = json!({ "images": described.collect::<Vec<_>>(), "stamps": stamps, "background": background });
        let packet = packet::encode(&header, &numbers);
        Artwork { packet, images, is_drawn: !stamps.is_empty(), faults, bounds: bounds(&art.sprites) }
    }

    pub fn image(&self, index: usize) -> Option<Content> {
        let image = self.images.get(index)?.as_ref()?;
        Some(Content { media_type: image.media_type, bytes: image.bytes.clone() })
    }
}

impl Image {
    /// A map can name any file as its image, so only what is an image by its contents is ever served.
    fn read(image: &ArtImage, files: &dyn Files) -> Result<Image, String> {
        use image::ImageFormat::{Bmp, Gif, Jpeg, Png, WebP};
        let bytes = files.read(&image.path).map_err(|error| error.to_string())?;
        match image::guess_format(&bytes) {
            Ok(format @ (Png | Jpeg | Gif | WebP | Bmp)) => Ok(Image { media_type: format.to_mime_type(), bytes }),
            _ => Err("it is not a PNG, JPEG, GIF, WebP or BMP image".into()),
        }
    }
}

fn stamped<'a>(sprites: impl Iterator<Item = &'a Sprite>) -> (Vec<Stamp>, Vec<f32>) {
    let (mut stamps, mut numbers, mut indexes) = (Vec::new(), Vec::new(), BTreeMap::new());
    for &Sprite { image, source, transform: [matrix @ .., x, y], opacity } in sprites {
        let index = indexes.entry((source, image, matrix.map(f64::to_bits), opacity.to_bits())).or_insert_with(|| {
            stamps.push(Stamp { image, source, matrix, opacity });
            stamps.len() - 1
        });
        numbers.extend([*index as f32, x as f32, y as f32]);
    }
    (stamps, numbers)
}

fn bounds(sprites: &[Sprite]) -> Option<[[f64; 2]; 2]> {
    pixels::bounding_box(sprites.iter().flat_map(|&Sprite { source, transform: [a, b, c, d, x, y], .. }| {
        let [_, _, width, height] = source.map(f64::from);
        [[x, y], [x + a * width + c * height, y + b * width + d * height]]
    }))
}
