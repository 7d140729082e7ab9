//! Objects into shapes, doors, links and markers.

use super::{custom::properties_of, draft::Draft, scene::Scene};
use crate::{
    diagnostic::Diagnostic,
    level::{LevelLink, Shape},
    read::exits::Exit,
    read::tiled::{
        document::Layer,
        geometry::{Affine, Figure, middle_of},
        meaning::{Effect, Object, Role, Rules, Thing, link_references},
        survey::Survey,
    },
};
use tiled::ObjectShape;
use waybake::Properties;

/// Why an object cannot play a role.
enum Misfit {
    /// Nobody would be surprised, as by a spawn point on a layer of walls.
    Expected,
    /// The warning and its help.
    Surprising(&'static str, &'static str),
}

pub(crate) fn add_object(
    object: &tiled::Object,
    layer: &Layer,
    scene: &Scene,
    rules: &mut Rules,
    draft: &mut Draft,
    survey: &mut Survey,
) -> Result<(), Diagnostic> {
    let document = scene.document;
    let tags = document.tagger.object(object)?;
    let tile = document.tile_of_object(object);
    let tile_tags = tile.as_ref().map(|tile| document.tagger.tile(tile)).transpose()?;
    let thing = Thing {
        layer,
        object: Some(Object { data: object, notes: document.object_notes(object), tags: &tags }),
        tile: tile.as_ref(),
        tile_tags: tile_tags.as_deref(),
        shape: None,
    };
    let position = Affine::shift(layer.offset).apply(scene.grid.projection.apply([object.x, object.y].map(f64::from)));

    let verdict = rules.judge(thing).map_err(|error| error.at(position))?;
    verdict.doubts.iter().for_each(|doubt| draft.warn(doubt.clone().at(position)));
    match (thing.check_placeable(true), &verdict.effects[..]) {
        (Err(_), []) => return Ok(()),
        (Err(error), [Effect { role: Role::Marker { .. }, .. }]) => {
            draft.warn(error.with_help("it is left out of the markers until that is set in Tiled"));
            return Ok(());
        }
        (placeable, _) => placeable?,
    }
    let (figure, placement) = scene.place(object, tile.as_ref(), layer.offset);
    if figure.has_extent {
        for clue in survey.observe(thing, &verdict) {
            survey.count(clue, 1, |_| middle_of(&figure.shape));
        }
    }

    let mut tallies = Vec::new();
    let mut is_known_by_name = false;
    for effect in &verdict.effects {
        // A door, a link or a zone is looked up as such, and is no marker as well.
        if is_known_by_name && matches!(effect.role, Role::Marker { .. }) {
            continue;
        }
        let part =
            effect.shape.zip(placement).zip(thing.tile).map(|((index, placement), tile)| placement.shape(tile, index));
        match add_effect(
            Thing { shape: effect.shape, ..thing },
            effect,
            part.as_ref().unwrap_or(&figure),
            scene,
            draft,
        )? {
            Ok(()) => {
                is_known_by_name |= effect.role.is_named();
                tallies.push(draft.tally(effect));
            }
            Err(Misfit::Expected) => {}
            Err(Misfit::Surprising(message, help)) => {
                draft.warn(Diagnostic::new(message).with_help(help).in_place(&*thing.place()).at(position))
            }
        }
    }
    tallies.sort_unstable();
    tallies.dedup();
    tallies.into_iter().for_each(|tally| draft.matches[tally].objects += 1);
    Ok(())
}

/// Only the extent of an infinite map that has no tiles depends on these.
pub(crate) fn add_image_layer(layer: &Layer, draft: &mut Draft) {
    let size = layer.own.as_image_layer().and_then(|own| own.image.as_ref().map(|image| [image.width, image.height]));
    if let Some([width, height]) = size.filter(|size| !size.contains(&0)) {
        let [x, y] = layer.offset;
        draft.images.push(Shape::rectangle(x, y, width.into(), height.into()).labelled("an image layer"));
    }
}

fn add_effect(
    thing: Thing,
    effect: &Effect,
    figure: &Figure,
    scene: &Scene,
    draft: &mut Draft,
) -> Result<Result<(), Misfit>, Diagnostic> {
    if let Some(misfit) = misfit(thing, &effect.role, figure) {
        return Ok(Err(misfit));
    }
    let shape = || figure.shape.clone().labelled(format!("{} ({})", thing.place(), effect.rule));
    let mut properties = Properties::default();
    if effect.role.is_named() {
        draft.spend(&figure.shape)?;
        properties = properties_of(thing, scene, &mut draft.copied_values)?;
    }
    match &effect.role {
        Role::Zone(name) => _ = draft.level.add_zone_with(name, shape(), properties),
        Role::Door { name, is_open } => {
            let name = name.clone().unwrap_or_else(|| thing.name_or("door"));
            draft.level.add_door_with(name, shape(), *is_open, properties);
        }
        Role::Marker { name } => {
            let kind = Some(thing.class()).filter(|class| !class.is_empty()).unwrap_or("marker");
            let name = name.clone().unwrap_or_else(|| thing.name_or(kind));
            draft.level.add_marker_with(name, thing.class(), figure.shape.paths[0].iter().copied(), properties);
        }
        Role::Exit { destination, cost } => {
            let (middle, cost) = (middle_of(&figure.shape), cost.unwrap_or(draft.level.tile_size[0]));
            let link =
                LevelLink::new(thing.name_or("exit"), middle, middle).labelled(thing.place()).properties(properties);
            let link = LevelLink { is_dispensable: true, ..link.one_way(true).cost(cost) };
            draft.exits.push(Exit { link, floor: draft.floor, destination: destination.clone() });
        }
        &Role::Link { cost, is_one_way, is_open, ref to_floor } => {
            let referred = link_references(thing)[1].filter(|_| !is_path(figure));
            let to_floor = to_floor.clone().or_else(|| scene.other_floor_of(referred?, draft.floor));
            let [start, end] = match link_ends(thing, figure, scene, to_floor.is_some()) {
                Ok(ends) => ends,
                Err(misfit) => return Ok(Err(misfit)),
            };
            let link = LevelLink::new(thing.name_or("link"), start, end).labelled(thing.place()).properties(properties);
            let is_dispensable = to_floor.is_some() && !is_path(figure);
            let links =
                if is_path(figure) || is_dispensable { &mut draft.level.links } else { &mut draft.links_by_reference };
            links.push(LevelLink { cost, is_one_way, is_open, to_floor, is_dispensable, ..link });
        }
        role => draft.add(role, shape())?,
    }
    Ok(Ok(()))
}

fn misfit(thing: Thing, role: &Role, figure: &Figure) -> Option<Misfit> {
    let has_area = figure.has_extent && !figure.shape.is_line();
    let is_point = thing.object.is_some_and(|object| matches!(object.data.shape, ObjectShape::Point(..)));
    match role {
        Role::Marker { .. } | Role::Link { .. } | Role::Exit { .. } => None,
        Role::Solid => (!figure.has_extent).then_some(Misfit::Expected),
        Role::OneWay(_) => Some(Misfit::Surprising(
            "this is not one-way, since only the cells of a tile layer can be",
            "paint it on a tile layer, or give the rule kind = \"tile\"",
        )),
        Role::Door { .. } => (!figure.has_extent).then_some(Misfit::Surprising(
            "this door is left out, since it has no size",
            "draw it as a rectangle across the doorway",
        )),
        _ if is_point => Some(Misfit::Expected),
        _ => (!has_area).then_some(Misfit::Surprising(
            "this marks no ground, since it has no area",
            "draw it as a rectangle, an ellipse or a polygon",
        )),
    }
}

/// The ends of a polyline, or else the middles of the objects that it refers to. Stairs may end where they start.
fn link_ends(thing: Thing, figure: &Figure, scene: &Scene, is_stairs: bool) -> Result<[[f64; 2]; 2], Misfit> {
    let points = &figure.shape.paths[0];
    if is_path(figure) {
        return Ok([points[0], points[points.len() - 1]]);
    }
    let references = link_references(thing);
    if references == [None; 2] && !is_stairs {
        let help = "draw a polyline from its start to its end, or give it an object property named `to`";
        return Err(Misfit::Surprising(
            "this link is left out, since it is not a polyline and refers to no object",
            help,
        ));
    }
    match references.map(|id| id.map_or(Some(middle_of(&figure.shape)), |id| scene.middle_of(id))) {
        [Some(start), Some(end)] if start != end || is_stairs => Ok([start, end]),
        [Some(_), Some(_)] => {
            Err(Misfit::Surprising("this link is left out, since it ends where it starts", "move one of its ends"))
        }
        _ => Err(Misfit::Surprising(
            "this link is left out, since it refers to an object that is gone",
            "choose the object again in Tiled",
        )),
    }
}

fn is_path(figure: &Figure) -> bool {
    figure.has_extent && figure.shape.is_line()
}
