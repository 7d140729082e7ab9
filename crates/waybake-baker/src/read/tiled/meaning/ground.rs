//! Terrain, slow ground and zones, as properties and classes mark them.

use super::{
    effect::{Effect, Role},
    thing::{Owner, Property, Source, Thing},
};
use crate::{diagnostic::Diagnostic, level::Terrain};
use waybake::internal::ranges::COSTS;

const COST_NAMES: [&str; 3] = ["moveCost", "terrainCost", "cost"];
/// Games use these names for much besides the ground: the price of an item, the pace of a creature or a cloud.
const BARE_NAMES: [&str; 2] = ["cost", "speed"];
const WATER: &str = "water";
/// The zone that `isHidden` puts a thing in, unless it is an object with a name.
const HIDDEN: &str = "hidden";
/// The factor on speed that `isSlow` stands for.
const SLOW: f64 = 0.5;
/// A greater `speed` is more likely to be in pixels a second than a factor.
const MOST_LIKELY_SPEED: f64 = 10.0;
/// A greater `cost` on a tile with a class is more likely to be a price.
const MOST_LIKELY_COST: f64 = 50.0;

pub(super) fn terrain(thing: Thing, doubts: &mut Vec<Diagnostic>) -> Result<Option<Effect>, Diagnostic> {
    let name = nearest(thing, &["terrain"]);
    let water = sources(thing).find_map(|source| source.property("isWater"));
    if let Some(water) = water.filter(|water| name.is_none_or(|name| water.distance <= name.distance))
        && thing.flag(water, doubts) == Some(true)
    {
        return Ok(Some(Effect::new(Role::Terrain(Terrain::blocked().named(WATER)), "isWater")));
    }
    let name = name.map(|name| name.value.text().into_owned());
    let mut rules = Vec::from_iter(name.iter().map(|name| format!("terrain = {name}")));
    let mut cost = 1.0;
    if let Some(property) = nearest(thing, &COST_NAMES)
        && let Some(number) = positive(thing, property, doubts)?
    {
        cost = number;
        rules.push(format!("{} = {cost}", property.name));
        if is_bare(property.name) && cost > MOST_LIKELY_COST && !thing.class().is_empty() && !is_terrain(thing) {
            doubts.push(misread(thing, property, "what the ground costs to cross"));
        }
    }
    Ok((!rules.is_empty()).then(|| Effect::new(Role::Terrain(Terrain { name, cost: Some(cost) }), rules.join(", "))))
}

pub(super) fn slow_ground(thing: Thing, doubts: &mut Vec<Diagnostic>) -> Result<Option<Effect>, Diagnostic> {
    let slow = nearest(thing, &["isSlow"]).filter(|&slow| thing.flag(slow, doubts) == Some(true));
    if let Some(speed) = nearest(thing, &["speed"]).filter(|speed| slow.is_none_or(|slow| speed.distance <= slow.distance))
        && let Some(factor) = positive(thing, speed, doubts)?
        // A speed of 1 beside `isSlow` is a default that nobody changed.
        && (factor != 1.0 || slow.is_none_or(|slow| slow.distance != speed.distance))
    {
        if factor > MOST_LIKELY_SPEED && !is_terrain(thing) {
            doubts.push(misread(thing, speed, "a factor on the speed of all who walk there"));
        }
        return Ok(Some(Effect::new(Role::Slow(factor), format!("speed = {factor}"))));
    }
    Ok(slow.map(|_| Effect::new(Role::Slow(SLOW), "isSlow")))
}

pub(super) fn zone(thing: Thing, doubts: &mut Vec<Diagnostic>) -> Option<Effect> {
    if thing.is_shape_of("zone") {
        return Some(Effect::new(Role::Zone(zone_name(thing)), "class zone"));
    }
    let hidden = sources(thing).find_map(|source| source.property("isHidden"))?;
    let name = Some(thing.name()).filter(|name| !name.is_empty()).unwrap_or(HIDDEN);
    thing.flag(hidden, doubts)?.then(|| Effect::new(Role::Zone(name.to_owned()), "isHidden"))
}

/// That of the collision shape or the object. Cells are in the zone of their layer's name.
pub(super) fn zone_name(thing: Thing) -> String {
    match thing.shape_tags().filter(|shape| !shape.name.is_empty()) {
        Some(shape) => shape.name.clone(),
        None if thing.object.is_some() => thing.name_or("zone"),
        None => thing.layer.own.name.clone(),
    }
}

/// What is probably a mistake in an object that has no effect on walking.
pub(super) fn doubt_about_idle(thing: Thing) -> Option<Diagnostic> {
    let own = thing.sources().next().filter(|source| source.owner == Owner::Object)?;
    let warning = if is_terrain(thing) {
        Diagnostic::new("this terrain changes nothing")
            .with_help("give it a property such as moveCost, terrain or speed")
    } else {
        let name = ["moveCost", "terrainCost", "isSlow"].into_iter().find(|name| own.property(name).is_some())?;
        Diagnostic::new(format!("{name} does nothing on this object")).with_help("give it the class terrain")
    };
    Some(thing.blame(Owner::Object, warning))
}

/// Reads a number above 0. A bare name may mean something else, so anything else under it only adds to the `doubts`.
pub(super) fn positive(
    thing: Thing,
    property: Property,
    doubts: &mut Vec<Diagnostic>,
) -> Result<Option<f64>, Diagnostic> {
    let may_mean_else = is_bare(property.name) && !is_terrain(thing) && !thing.is_shape_of("link");
    let expected = match property.value.number() {
        Some(number) if number <= 0.0 => "above 0",
        Some(number) if may_mean_else && !COSTS.contains(&(number as f32)) => "in range",
        Some(number) => return Ok(Some(number)),
        None => "a number",
    };
    let has_comma = property.value.text().contains(',');
    let help = if has_comma { "write a decimal point, as in 1.5" } else { "use a number above 0, such as 3" };
    if !may_mean_else {
        return Err(thing.is_not(property, expected).with_help(help));
    }
    doubts.push(
        thing
            .is_not(property, &format!("{expected}, so it is passed over"))
            .with_help(format!("if it is the ground's, {help}")),
    );
    Ok(None)
}

fn misread(thing: Thing, property: Property, taken_for: &str) -> Diagnostic {
    let warning = Diagnostic::new(format!("{} = {} is read as {taken_for}", property.name, property.value.text()));
    thing.blame(
        property.owner,
        warning.with_help("if it means something else, rename it, or select the thing with an [[ignore]] rule"),
    )
}

/// A collision shape is other ground than its tile only by what it says itself.
fn sources(thing: Thing<'_>) -> impl Iterator<Item = Source<'_>> {
    thing.sources().filter(move |source| thing.shape.is_none() || source.owner == Owner::Shape)
}

fn nearest<'t>(thing: Thing<'t>, names: &[&str]) -> Option<Property<'t>> {
    sources(thing).find_map(|source| {
        names.iter().find_map(|name| source.property(name).filter(|_| marks_ground(thing, source, name)))
    })
}

/// The `cost` of a potion and the `speed` of a goblin are not the ground's, whether the object or its tile has them.
fn marks_ground(thing: Thing, source: Source, name: &str) -> bool {
    match source.owner {
        Owner::Object | Owner::Shape => is_terrain(thing),
        Owner::Tile | Owner::Tileset => {
            !is_bare(name) || thing.object.is_none() || thing.class().is_empty() || is_terrain(thing)
        }
        Owner::Layer => true,
    }
}

fn is_terrain(thing: Thing) -> bool {
    thing.is_shape_of("terrain")
}

fn is_bare(name: &str) -> bool {
    BARE_NAMES.iter().any(|bare| bare.eq_ignore_ascii_case(name))
}
