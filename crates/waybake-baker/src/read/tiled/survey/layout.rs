//! Signs that a map has storeys or exits. They make no warning, since a map reads well without, but `init` offers them.

use crate::{
    diagnostic::Diagnostic,
    read::{
        advice::{ExitAdvice, RuleText, toml_text},
        tiled::document::{Document, Members, for_each_layer},
    },
};

/// Words for a layer that lies above or below the ground.
const STOREY_WORDS: [&str; 9] =
    ["bridge", "overpass", "deck", "upper", "upstairs", "storey", "balcony", "cellar", "basement"];
/// Words that are so with a number above 1, as in `floor 2`.
const NUMBERED_WORDS: [&str; 4] = ["floor", "level", "story", "storey"];
/// Properties by their letters alone, in lower case.
const MAP_NAMES: [&str; 9] =
    ["destmap", "targetmap", "destinationmap", "tomap", "nextmap", "map", "mapname", "exiturl", "scene"];
const PLACE_NAMES: [&str; 8] =
    ["spawn", "place", "spawnpoint", "targetspawn", "entrance", "entry", "destination", "target"];
const POSITION_PREFIXES: [&str; 5] = ["dest", "target", "destination", "to", "spawn"];
/// A position of whole numbers that are all below this is taken to count tiles.
const MOST_TILES: f64 = 256.0;

/// The names of the outermost layers and groups that may be floors of their own.
pub(crate) fn storeys(document: &Document) -> Result<Vec<String>, Diagnostic> {
    let mut names = Vec::new();
    for_each_layer(document, |layer| {
        let storey = layer.tags.iter().rev().map(|tags| &tags.name).find(|name| is_storey(name));
        let is_new = |name: &&String| layer.own.as_tile_layer().is_some() && !names.contains(*name);
        names.extend(storey.filter(is_new).cloned());
        Ok(())
    })?;
    Ok(names)
}

fn is_storey(name: &str) -> bool {
    let name = name.to_lowercase();
    let mut words = name.split(|letter: char| !letter.is_alphabetic());
    let number = name.split(|letter: char| !letter.is_ascii_digit()).find_map(|digits| digits.parse::<u32>().ok());
    words.any(|word| {
        STOREY_WORDS.contains(&word) || (NUMBERED_WORDS.contains(&word) && number.is_some_and(|number| number > 1))
    })
}

/// A rule for the objects whose properties name a map and a place, as the first of them has those, and the maps.
pub(crate) fn exits(document: &Document) -> Result<Option<ExitAdvice>, Diagnostic> {
    let mut found: Option<ExitAdvice> = None;
    for_each_layer(document, |layer| {
        for object in layer.own.as_object_layer().iter().flat_map(|group| group.objects()) {
            let tags = document.tagger.object(&object)?;
            let Some((rule, map)) = exit_rule(&tags.own) else { continue };
            let advice = found.get_or_insert_with(|| ExitAdvice { rule, maps: Vec::new() });
            advice.maps.extend((!advice.maps.contains(&map)).then_some(map));
        }
        Ok(())
    })?;
    Ok(found)
}

fn exit_rule(members: &Members) -> Option<(RuleText, String)> {
    let named = |wanted: &str| {
        let letters = |name: &str| name.chars().filter(char::is_ascii_alphanumeric).collect::<String>();
        members
            .iter()
            .find(|member| letters(&member.name).eq_ignore_ascii_case(wanted) && !member.value.text().is_empty())
    };
    let map = MAP_NAMES.into_iter().find_map(named)?;
    let address = map.value.text();
    let mut conditions = vec![
        ("kind", toml_text("object")),
        ("property", toml_text(&map.name)),
        ("value", toml_text("?*")),
        ("map_property", toml_text(&map.name)),
    ];
    let position =
        POSITION_PREFIXES.into_iter().find_map(|prefix| named(&format!("{prefix}x")).zip(named(&format!("{prefix}y"))));
    if let Some((x, y)) = position {
        let is_small = [x, y]
            .iter()
            .all(|member| member.value.number().is_some_and(|number| number.fract() == 0.0 && number < MOST_TILES));
        conditions.extend([
            ("x_property", toml_text(&x.name)),
            ("y_property", toml_text(&y.name)),
            ("in_tiles", is_small.to_string()),
        ]);
    } else if !address.contains('#') {
        conditions.push(("place_property", toml_text(&PLACE_NAMES.into_iter().find_map(named)?.name)));
    }
    Some((RuleText { kind: "exit", conditions }, address.split('#').next().unwrap_or_default().to_owned()))
}
