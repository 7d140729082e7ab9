//! Objects that lead to another floor or another map: ramps, and a game's own exits.

use super::{
    effect::{Effect, Role},
    selection::Selected,
    thing::Thing,
};
use crate::{
    diagnostic::Diagnostic,
    read::{
        config::{Action, ExitRule},
        exits::{Destination, Place},
        tiled::document::Value,
    },
};

/// No map has a tile this far out, and sums of such numbers do not overflow.
const FARTHEST_TILE: f64 = 1e8;

/// The floor that a thing's `to` names. One that refers to an object names none.
pub(super) fn floor_named_by(thing: Thing) -> Option<String> {
    let to = thing.property("to").filter(|to| !matches!(to.value, Value::Object(_)));
    to.map(|to| to.value.text().into_owned())
}

pub(super) fn ramp(thing: Thing, doubts: &mut Vec<Diagnostic>) -> Option<Effect> {
    if !thing.is_shape_of("ramp") {
        return None;
    }
    let to = floor_named_by(thing);
    if to.is_none() {
        let warning = Diagnostic::new("this ramp joins nothing, since it names no floor");
        doubts.push(warning.in_place(&*thing.place()).with_help("give it a string property `to` with a floor's name"));
    }
    to.map(|to| Effect::new(Role::Ramp { to }, "class ramp"))
}

pub(super) fn exit(thing: Thing, selected: &Selected, doubts: &mut Vec<Diagnostic>) -> Option<Effect> {
    let mut rules = selected.0.iter().rev().filter(|_| thing.object.is_some());
    let (rule, origin) =
        rules.find_map(|rule| if let Action::Exit(exit) = &rule.action { Some((exit, &rule.origin)) } else { None })?;
    let destination = destination(thing, rule);
    if destination.is_none() {
        let warning = Diagnostic::new("this exit leads nowhere, since its properties name no place");
        doubts
            .push(warning.in_place(&*thing.place()).with_help(format!("give it those that the rule names ({origin})")));
    }
    destination.map(|destination| Effect::new(Role::Exit { destination, cost: rule.cost }, origin))
}

/// The place may also follow the map's name, as in `cellar.tmx#stairs`.
fn destination(thing: Thing, rule: &ExitRule) -> Option<Destination> {
    let text = |name: &Option<String>| Some(thing.property(name.as_ref()?)?.value.text().into_owned());
    let address = text(&rule.map).unwrap_or_default();
    let (map, marker) =
        address.split_once('#').map_or((&*address, None), |(map, marker)| (map, Some(marker.to_owned())));
    let by_position = || {
        let [x, y] = rule.position.as_ref()?.each_ref().map(|name| thing.property(name)?.value.number());
        let position = [x?, y?];
        let cell = position.map(|steps| steps.floor().clamp(-FARTHEST_TILE, FARTHEST_TILE) as i32);
        Some(if rule.is_in_tiles { Place::Tile(cell) } else { Place::Pixel(position) })
    };
    let place = text(&rule.place).or(marker).map(Place::Marker).or_else(by_position)?;
    Some(Destination { map: map.to_owned(), place })
}
