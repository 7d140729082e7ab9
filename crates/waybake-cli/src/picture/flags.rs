//! The flags that say what a picture shows, and the order in which its layers are drawn.

use super::{art, grid, ground, layer::Layer, mesh, palette, scene::Scene, things};
use crate::{
    nav::{NavArguments, floor_name},
    output::Output,
    pixels,
};
use anyhow::{Context, Result};
use std::path::PathBuf;
use waybake::{NavMap, ProfileId};

/// What a picture is of, which settles what it shows unless the flags say otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// What the bake made, without the art.
    Bake,
    /// Something that happens on the map, over its art where it has some.
    Action,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Picture")]
pub struct PictureFlags {
    /// Also draw these
    #[arg(long, value_name = "LAYERS", value_delimiter = ',', ignore_case = true)]
    show: Vec<Layer>,
    /// Leave these out
    #[arg(long, value_name = "LAYERS", value_delimiter = ',', ignore_case = true, hide_possible_values = true)]
    hide: Vec<Layer>,
    /// Draw over this map's art [default: NAV, or the map of the same name beside it]
    #[arg(long, value_name = "MAP")]
    art: Option<PathBuf>,
    /// Draw this part of the map only
    #[arg(long, value_name = "X,Y,WIDTH,HEIGHT", allow_hyphen_values = true, value_parser = pixels::rectangle)]
    crop: Option<[f64; 4]>,
    /// Pixels of the picture to one of the map [default: what fits in 2048]
    #[arg(long, value_name = "FACTOR", allow_negative_numbers = true, value_parser = pixels::positive)]
    scale: Option<f64>,
    /// The longer side of a picture whose scale is not given, at most.
    #[arg(skip = 2048.0)]
    usual_side: f64,
    /// Whether the grid that is drawn is the one of whole tiles.
    #[arg(skip)]
    by_tile: bool,
}

impl PictureFlags {
    /// Sets the size that the picture fits in when no scale is given.
    pub fn with_usual_side(self, usual_side: f64) -> PictureFlags {
        PictureFlags { usual_side, ..self }
    }

    /// Leaves out what would distract from movement, unless it was asked for.
    pub fn without_plan(mut self) -> PictureFlags {
        let layers = [Layer::Clusters, Layer::Mesh, Layer::Labels, Layer::Legend];
        self.hide.extend(layers.iter().filter(|layer| !self.show.contains(layer)));
        self
    }

    /// Draws the grid in place of the mesh and its clusters, unless they were asked for.
    pub fn on_grid(mut self, by_tile: bool) -> PictureFlags {
        self.by_tile = by_tile;
        self.hide.extend([Layer::Clusters, Layer::Mesh].iter().filter(|layer| !self.show.contains(layer)));
        self.show.push(Layer::Grid);
        self
    }

    /// Draws the map as it stands, for one profile.
    pub fn scene(
        &self,
        nav: &NavArguments,
        map: &NavMap,
        profile: ProfileId,
        subject: Subject,
        output: &mut Output,
    ) -> Result<Scene> {
        let view =
            self.crop.map_or_else(|| pixels::bounds(map), |[x, y, width, height]| [[x, y], [x + width, y + height]]);
        let mut scene = Scene::new(view, self.scale.unwrap_or_else(|| fitting_scale(view, self.usual_side)))?;
        let artwork = self.artwork(nav, floor_name(map, map.present_floor()), subject, output)?;
        let has_art = artwork.is_some();
        let shows = |layer| {
            let is_usual = match layer {
                Layer::Clusters | Layer::Terrain => !has_art,
                Layer::Markers | Layer::Grid => subject == Subject::Bake,
                _ => true,
            };
            self.shows(layer, is_usual)
        };
        let theme = if has_art { &palette::OVER_ART } else { &palette::PLAN };
        scene.has_labels = shows(Layer::Labels);
        scene.has_legend = shows(Layer::Legend);

        let triangles = waybake::internal::inspect::mesh(map, profile);
        ground::draw_floor(&mut scene, map, profile, theme);
        if let Some(artwork) = artwork {
            artwork.draw(&mut scene);
        }
        if shows(Layer::Clusters) {
            mesh::draw_clusters(&mut scene, &triangles, theme);
        }
        if shows(Layer::Terrain) {
            ground::draw_terrain(&mut scene, map, profile, has_art);
        }
        if shows(Layer::Mesh) {
            mesh::draw_edges(&mut scene, &triangles, theme);
        }
        if shows(Layer::Grid)
            && let Some(cells) = waybake::internal::inspect::grid_cells(map, profile, self.by_tile)
        {
            grid::draw_grid(&mut scene, cells);
        }
        things::draw(&mut scene, map, shows);
        Ok(scene)
    }

    fn shows(&self, layer: Layer, is_usual: bool) -> bool {
        (is_usual || self.show.contains(&layer)) && !self.hide.contains(&layer)
    }

    /// Art that was not asked for is a courtesy, so its faults stop nothing.
    fn artwork(
        &self,
        nav: &NavArguments,
        floor: Option<&str>,
        subject: Subject,
        output: &mut Output,
    ) -> Result<Option<art::Artwork>> {
        let is_asked_for = self.art.is_some() || self.show.contains(&Layer::Art);
        if !self.shows(Layer::Art, is_asked_for || subject == Subject::Action) {
            return Ok(None);
        }
        let map = self.art.clone().or_else(|| art::map_of(&nav.path));
        let map =
            map.with_context(|| format!("{}: no map is beside it\n  help: name one with --art", nav.path.display()));
        match map.and_then(|map| art::Artwork::load(&nav.flags.source(&map), floor.filter(|_| self.art.is_none()))) {
            Ok(artwork) => {
                artwork.faults.iter().for_each(|fault| output.warn(fault));
                Ok(Some(artwork))
            }
            Err(error) if is_asked_for => Err(error),
            Err(_) => Ok(None),
        }
    }
}

/// A scale above 1 is whole, so that pixel art stays crisp.
fn fitting_scale([least, most]: [[f64; 2]; 2], side: f64) -> f64 {
    let scale = side / (most[0] - least[0]).max(most[1] - least[1]).max(1.0);
    if scale > 1.0 { scale.floor() } else { scale }
}
