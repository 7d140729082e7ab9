//! Tiles that cannot be entered or left through every side.

use super::{
    effect::{Effect, Role},
    selection::Selected,
    thing::Thing,
};
use crate::{
    diagnostic::Diagnostic,
    read::config::{Action, Passage, Side, Sides},
};

/// By the config's rules, or else by a direction in the tile's `oneWay`. One that cannot be entered at all is solid.
pub(super) fn one_way(
    thing: Thing,
    selected: &Selected,
    has_default_rules: bool,
) -> Result<Option<Effect>, Diagnostic> {
    let (mut passage, mut why) = (Passage::FREE, None);
    for rule in &selected.0 {
        let Action::OneWay(one_way) = &rule.action else { continue };
        let [entered, left] = one_way.properties.each_ref().map(|name| listed_sides(thing, name.as_deref()));
        passage = passage.and(one_way.passage).and(Passage { entered: entered?, left: left? });
        why = Some(rule.origin.clone());
    }
    let is_overruled = || [Action::Solid, Action::NotSolid, Action::Open].iter().any(|action| selected.has(action));
    if why.is_none()
        && has_default_rules
        && thing.object.is_none()
        && let Some(direction) = thing.property("oneWay").and_then(|property| Side::named(&property.value.text()))
        && !is_overruled()
    {
        passage = Passage::ledge(direction);
        why = Some(format!("oneWay = {}", direction.name()));
    }
    let role = if passage.entered == Sides::NONE { Role::Solid } else { Role::OneWay(passage) };
    Ok(why.filter(|_| passage != Passage::FREE).map(|why| Effect::new(role, why)))
}

/// Those in a list, in an enum's flags, or in a text such as `up,left`. With no such property, it is all of them.
fn listed_sides(thing: Thing, name: Option<&str>) -> Result<Sides, Diagnostic> {
    let Some(property) = name.and_then(|name| thing.sources().find_map(|source| source.get(name))) else {
        return Ok(Sides::ALL);
    };
    let texts = property.value.texts();
    let words = texts.iter().flat_map(|text| text.split([',', ' ']));
    // An enum also gives its number.
    let sides = words.filter(|word| !word.is_empty() && (texts.len() == 1 || word.parse::<u32>().is_err()));
    let help = "list some of up, down, left and right, with commas between them";
    sides
        .map(Side::named)
        .collect::<Option<Sides>>()
        .ok_or_else(|| thing.is_not(property, "a list of sides").with_help(help))
}
