//! A map with its grid, in which objects can be found by their ids.

use crate::{
    diagnostic::Diagnostic,
    read::config::{FloorConfig, FloorSource},
    read::tiled::{
        document::{Document, Layer, Tile, for_each_layer},
        geometry::{Affine, Figure, Grid, Placement, middle_of},
    },
};
use std::collections::BTreeMap;

pub(crate) struct Scene<'d> {
    pub document: &'d Document<'d>,
    pub grid: Grid,
    /// By the id that Tiled shows, each with its layer's offset and its floor.
    objects: BTreeMap<u32, (tiled::Object<'d>, [f64; 2], usize)>,
    floors: &'d [FloorConfig],
    /// The floor that holds all that no other claims.
    home: usize,
}

impl<'d> Scene<'d> {
    pub fn of(document: &'d Document<'d>, floors: &'d [FloorConfig], home: usize) -> Result<Scene<'d>, Diagnostic> {
        let mut scene = Scene { document, grid: Grid::of(&document.map), objects: BTreeMap::new(), floors, home };
        for_each_layer(document, |layer| {
            let floor = scene.floor_of(layer);
            for object in layer.own.as_object_layer().iter().flat_map(|group| group.objects()) {
                scene.objects.entry(document.object_notes(&object).id).or_insert((object, layer.offset, floor));
            }
            Ok(())
        })?;
        Ok(scene)
    }

    /// The index of the first floor that claims a layer.
    pub fn floor_of(&self, layer: &Layer) -> usize {
        let names = || layer.tags.iter().map(|tags| &*tags.name).chain([&*layer.path]);
        let claims = |floor: &FloorConfig| matches!(&floor.source, FloorSource::Layers { patterns, .. } if patterns.allow(names()));
        self.floors.iter().position(claims).filter(|_| self.home == 0).unwrap_or(self.home)
    }

    /// The name of the floor of an object, if that is another than this one.
    pub(super) fn other_floor_of(&self, id: u32, own: usize) -> Option<String> {
        let &(.., floor) = self.objects.get(&id)?;
        (floor != own).then(|| self.floors[floor].name.clone())
    }

    /// An object's outline and, if it shows a tile, where that is drawn.
    pub(super) fn place(
        &self,
        object: &tiled::Object,
        tile: Option<&Tile>,
        offset: [f64; 2],
    ) -> (Figure, Option<Placement>) {
        let offset = Affine::shift(offset);
        let placement = tile.map(|tile| Placement::of_object(object, tile, &self.grid).then(offset));
        let figure = match placement {
            Some(placement) => Figure { shape: placement.outline(), has_extent: true },
            None => Figure::of(object, self.grid.projection, offset),
        };
        (figure, placement)
    }

    /// The middle of an object, if there is one with this id that can be placed.
    pub(super) fn middle_of(&self, id: u32) -> Option<[f64; 2]> {
        let (object, offset, _) =
            self.objects.get(&id).filter(|(object, ..)| self.document.object_notes(object).fault.is_none())?;
        let (figure, _) = self.place(object, self.document.tile_of_object(object).as_ref(), *offset);
        Some(middle_of(&figure.shape))
    }

    /// The name by which the game knows an object, if there is one with this id.
    pub(super) fn name_of(&self, id: u32) -> Option<String> {
        let (object, ..) = self.objects.get(&id).filter(|_| id != 0)?;
        if !object.name.is_empty() {
            return Some(object.name.clone());
        }
        let tile = self.document.tile_of_object(object).and_then(|tile| tile.data);
        let classes = [object.user_type.trim(), tile.as_ref().map_or("", |tile| tile.user_type.trim())];
        let class = classes.into_iter().find(|class| !class.is_empty()).unwrap_or("marker");
        let own_word = ["door", "link", "zone"].into_iter().find(|word| word.eq_ignore_ascii_case(class));
        Some(format!("{}-{id}", own_word.unwrap_or(class)))
    }
}
