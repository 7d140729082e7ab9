//! A run as an animated GIF. All frames share one palette, and each holds only the pixels that have changed.

use crate::picture::{Color, Pen, Scene, palette, raster};
use crate::pixels;
use anyhow::{Context, Result};
use color_quant::NeuQuant;
use std::{collections::HashMap, path::PathBuf, str::FromStr};
use tiny_skia::Pixmap;
use waybake::{Crowd, MoverState, NavMap, Status};
use waybake_baker::internal::{Disk, Files};

/// Twenty frames a second. A GIF counts time in hundredths of a second.
const STEPS_PER_FRAME: u64 = 3;
const FRAME_DELAY: u16 = 5;
const LAST_FRAME_DELAY: u16 = 150;
/// The palette's entry for a pixel that has not changed.
const UNCHANGED: u8 = u8::MAX;
/// By the way that a mover's goal lies: right, left, down or up, and nowhere.
const COLORS: [Color; 5] =
    [palette::ROUTE, Color::hex(0x2f8cff), palette::MARKER, palette::START, palette::SWITCHED_OFF];
const FIXED_COLORS: [Color; 2] = [palette::INK, palette::WHITE];

/// A flag's value that names an animation to write.
#[derive(Clone, Debug)]
pub struct GifFile(PathBuf);

impl FromStr for GifFile {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<GifFile, &'static str> {
        let path = PathBuf::from(text);
        let is_gif = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gif"));
        if is_gif { Ok(GifFile(path)) } else { Err("the name must end in .gif") }
    }
}

pub struct Film {
    path: PathBuf,
    stage: Stage,
    palette: Palette,
    encoder: gif::Encoder<Vec<u8>>,
    shown: Option<Pixmap>,
    is_over: bool,
}

impl Film {
    pub fn new(GifFile(path): GifFile, scene: Scene, map: &NavMap, crowd: &Crowd) -> Result<Film> {
        let colors = crowd.movers().map(|(_, state)| color_of(map, &state)).collect();
        let stage = Stage { backdrop: raster::render(&scene), scene, colors };
        let first = stage.draw(map, crowd)?;
        let palette = Palette::of(&first);
        let mut encoder =
            gif::Encoder::new(Vec::new(), first.width().try_into()?, first.height().try_into()?, &palette.bytes)?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        Ok(Film { path, stage, palette, encoder, shown: None, is_over: false })
    }

    pub fn record(&mut self, step: u64, map: &NavMap, crowd: &Crowd) -> Result<()> {
        if self.is_over || !step.is_multiple_of(STEPS_PER_FRAME) {
            return Ok(());
        }
        let is_done = |state: MoverState| {
            matches!(state.status(), Status::Arrived | Status::Unreachable) && state.velocity() == [0.0; 2]
        };
        self.is_over = crowd
            .movers()
            .all(|(id, state)| is_done(state) && crowd.points_ahead(id).is_ok_and(|points| points.count() == 0));
        let picture = self.stage.draw(map, crowd)?;
        let before = self.shown.as_ref().map_or(&[][..], Pixmap::pixels);
        let indices = picture.pixels().iter().enumerate().map(|(at, pixel)| {
            if before.get(at) == Some(pixel) {
                UNCHANGED
            } else {
                self.palette.index([pixel.red(), pixel.green(), pixel.blue()])
            }
        });
        let (width, height) = (picture.width().try_into()?, picture.height().try_into()?);
        let mut frame = gif::Frame::from_indexed_pixels(width, height, indices.collect::<Vec<_>>(), Some(UNCHANGED));
        (frame.delay, frame.dispose) =
            (if self.is_over { LAST_FRAME_DELAY } else { FRAME_DELAY }, gif::DisposalMethod::Keep);
        self.shown = Some(picture);
        Ok(self.encoder.write_frame(&frame)?)
    }

    /// A failure leaves the old file as it was.
    pub fn finish(self) -> Result<()> {
        Disk.write(&self.path, &self.encoder.into_inner()?)
            .with_context(|| format!("cannot write {}", self.path.display()))
    }
}

/// The map, and what its movers look like.
struct Stage {
    scene: Scene,
    backdrop: Pixmap,
    colors: Vec<Color>,
}

impl Stage {
    fn draw(&self, map: &NavMap, crowd: &Crowd) -> Result<Pixmap> {
        /// In pixels of the picture: a mover is drawn no smaller, and has an outline and a nose if it is larger.
        const LEAST_RADIUS: f32 = 1.5;
        const DETAILED_RADIUS: f32 = 4.0;
        /// The opacity of a mover on another floor than the one that is drawn.
        const ELSEWHERE: f32 = 0.55;
        let (mut overlay, coordinates) = (self.scene.overlay(), map.coordinates());
        for ((id, state), &color) in crowd.movers().zip(&self.colors) {
            let (centre, radius) = (pixels::point(map, state.position()), crowd.settings(id)?.radius());
            let drawn = (pixels::length(map, radius) * overlay.scale()) as f32;
            if state.floor() != map.present_floor() {
                overlay.disc(centre, drawn.max(LEAST_RADIUS), coordinates.stretch(), color.faded(ELSEWHERE));
                continue;
            }
            if drawn < DETAILED_RADIUS {
                overlay.dot(centre, drawn.max(LEAST_RADIUS), color);
                continue;
            }
            let rim = if state.status() == Status::Yielding { palette::WHITE } else { palette::INK };
            overlay.disc(centre, drawn, coordinates.stretch(), rim);
            overlay.disc(centre, drawn * 0.8, coordinates.stretch(), color);
            let reach = radius / coordinates.distance([0.0; 2], state.facing());
            let ahead = |share: f32| [0, 1].map(|axis| state.position()[axis] + state.facing()[axis] * reach * share);
            overlay.lines(
                [[0.2, 0.75].map(|share| coordinates.to_pixels(ahead(share)))],
                Pen::new(palette::INK, drawn * 0.28),
            );
        }
        let mut picture = self.backdrop.clone();
        raster::render_over(&overlay, &mut picture);
        Ok(picture)
    }
}

fn color_of(map: &NavMap, state: &MoverState) -> Color {
    let [from, to] =
        [state.position(), state.goal().unwrap_or(state.position())].map(|point| pixels::point(map, point));
    let (across, down) = (to[0] - from[0], to[1] - from[1]);
    COLORS[match across.abs() >= down.abs() {
        _ if from == to => 4,
        true => usize::from(across < 0.0),
        false => 2 + usize::from(down < 0.0),
    }]
}

struct Palette {
    /// Red, green and blue for each entry.
    bytes: Vec<u8>,
    known: HashMap<[u8; 3], u8>,
}

impl Palette {
    /// The movers' own colours exactly, and the best for the rest of a picture.
    fn of(picture: &Pixmap) -> Palette {
        const SAMPLE_ONE_IN: i32 = 5;
        let exact = COLORS.iter().chain(&FIXED_COLORS);
        let mut bytes = NeuQuant::new(SAMPLE_ONE_IN, usize::from(UNCHANGED) - exact.clone().count(), picture.data())
            .color_map_rgb();
        bytes.extend(exact.flat_map(|color| &color.0[..3]).chain(&[0; 3]));
        Palette { bytes, known: HashMap::new() }
    }

    fn index(&mut self, color: [u8; 3]) -> u8 {
        let distance = |&index: &u8| {
            let entry = &self.bytes[3 * usize::from(index)..];
            color.iter().zip(entry).map(|(&a, &b)| u32::from(a.abs_diff(b)).pow(2)).sum::<u32>()
        };
        *self.known.entry(color).or_insert_with(|| (0..UNCHANGED).min_by_key(distance).unwrap_or(0))
    }
}
