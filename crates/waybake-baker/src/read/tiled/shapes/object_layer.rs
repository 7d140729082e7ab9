//! Objects into shapes, doors, links and markers.

use super::draft::Draft;
use crate::{
    diagnostic::Diagnostic,
    level::{LevelLink, Shape},
    read::tiled::{
        document::{Document, Layer},
        geometry::{Affine, Figure, Grid, Placement},
        meaning::{Effect, Object, Role, Rules, Thing, doubt},
    },
};
use tiled::ObjectShape;

pub(crate) fn add_object(
    object: &tiled::Object,
    layer: &Layer,
    document: &Document,
    grid: &Grid,
    rules: &mut Rules,
    draft: &mut Draft,
) -> Result<(), Diagnostic> {
    let tile = document.tile_of_object(object);
    let thing = Thing {
        layer,
        object: Some(Object { data: object, notes: document.object_notes(object) }),
        tile: tile.as_ref(),
    };
    let offset = Affine::shift(layer.offset);
    let position = offset.apply(grid.projection.apply([object.x, object.y].map(f64::from)));
    let here = |diagnostic: Diagnostic| diagnostic.in_place(&*thing.place()).at(position);

    let effects = rules.effects(thing).map_err(|error| error.at(position))?;
    if let Some(warning) = doubt(thing, &effects) {
        draft.warn(here(warning));
    }
    match (thing.check_placeable(true), &effects[..]) {
        (_, []) => return Ok(()),
        (Err(error), [Effect { role: Role::Marker, .. }]) => {
            draft.warn(error.with_help("it is left out of the markers until that is set in Tiled"));
            return Ok(());
        }
        (placeable, _) => placeable?,
    }

    let placement = tile.as_ref().map(|tile| Placement::of_object(object, tile, grid).then(offset));
    let figure = match placement {
        Some(placement) => Figure { shape: placement.outline(), has_extent: true },
        None => Figure::of(object, grid.projection, offset),
    };
    // A door, a link or a zone is looked up as such, and is no marker as well.
    let mut is_known_by_name = false;
    for effect in &effects {
        if effect.role == Role::Marker && is_known_by_name {
            continue;
        }
        if let Some(problem) = misfit(&effect.role, &figure, &object.shape) {
            problem.into_iter().for_each(|warning| draft.warn(here(warning)));
            continue;
        }
        is_known_by_name |= matches!(effect.role, Role::Door { .. } | Role::Link { .. } | Role::Zone(_));
        let tally = draft.tally(effect);
        draft.matches[tally].objects += 1;
        let uses_tile_shapes =
            effect.role == Role::TileShapes || matches!(effect.role, Role::Door { .. }) && rules.heed_shapes_of(thing);
        match placement.zip(thing.tile).filter(|_| uses_tile_shapes) {
            Some((placement, tile)) => {
                placement.shapes(tile).try_for_each(|shape| add_shape(thing, effect, shape, draft))?
            }
            None => add_shape(thing, effect, figure.shape.clone(), draft)?,
        }
    }
    Ok(())
}

fn add_shape(thing: Thing, effect: &Effect, shape: Shape, draft: &mut Draft) -> Result<(), Diagnostic> {
    let label = || format!("{} ({})", thing.place(), effect.rule);
    let points = &shape.paths[0];
    match effect.role {
        Role::Door { is_open } => {
            draft.spend(&shape)?;
            draft.level.add_door(thing.name_or("door"), shape.labelled(label()), is_open);
        }
        Role::Link { cost, is_one_way, is_open } => {
            let link = LevelLink::new(thing.name_or("link"), points[0], points[points.len() - 1]);
            draft.level.add_link(LevelLink { cost, is_one_way, is_open, ..link.labelled(thing.place()) });
        }
        Role::Marker => {
            draft.spend(&shape)?;
            draft.level.add_marker(thing.name_or(thing.class()), thing.class(), points.iter().copied());
        }
        _ => draft.add(&effect.role, shape.labelled(label()))?,
    }
    Ok(())
}

/// `Some` if an object's figure cannot play a role, with a warning if that is likely to surprise.
fn misfit(role: &Role, figure: &Figure, kind: &ObjectShape) -> Option<Option<Diagnostic>> {
    let has_area = figure.has_extent && !figure.shape.is_line();
    let warning = |message: &str, help: &str| Some(Diagnostic::new(message).with_help(help));
    match role {
        Role::Marker => None,
        Role::Solid | Role::TileShapes => (!figure.has_extent).then_some(None),
        Role::Link { .. } => (!(figure.has_extent && figure.shape.is_line())).then(|| {
            warning("this link is left out, since it is not a polyline", "draw a polyline from its start to its end")
        }),
        Role::Door { .. } => (!figure.has_extent).then(|| {
            warning("this door is left out, since it has no size", "draw it as a rectangle across the doorway")
        }),
        // A spawn point may well share a layer with ground.
        _ if matches!(kind, ObjectShape::Point(..)) => Some(None),
        _ => (!has_area).then(|| {
            warning("this marks no ground, since it has no area", "draw it as a rectangle, an ellipse or a polygon")
        }),
    }
}
