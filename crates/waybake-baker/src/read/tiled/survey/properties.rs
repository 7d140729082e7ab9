//! The clues in the properties of a thing that does not block.

use super::{
    clue::{Clue, Subject, Suspicion},
    words::{Dictionary, Sense},
};
use crate::read::{
    advice::{toml_pattern, toml_text},
    tiled::{
        document::{Members, Value},
        meaning::{Thing, is_known_property},
    },
};
use std::collections::BTreeSet;

/// How many of a thing's properties, with the members of their classes, are looked at.
const MOST_PROPERTIES: usize = 128;
/// A value of this many bytes is no keyword.
const LONGEST_WORD: usize = 32;

/// `layer_names` are those of the whole map, in lower case.
pub(super) fn in_properties(thing: Thing, layer_names: &BTreeSet<String>, words: &mut Dictionary) -> Option<Clue> {
    let mut all = Vec::new();
    thing.sources().for_each(|source| gather(source.members, "", &mut all));
    let is_of_its_own_kind = thing.object.is_some() && !(thing.class().is_empty() && thing.name().is_empty());
    let mut seen = BTreeSet::new();
    // A nearer property hides a farther one of its name.
    all.into_iter().filter(|(path, _)| seen.insert(path.to_lowercase())).find_map(|(path, value)| {
        let names_a_layer = !value.text().is_empty() && layer_names.contains(&value.text().to_lowercase());
        if value.flag().is_none() && (is_of_its_own_kind || names_a_layer) {
            return None;
        }
        let name = path.rsplit('.').next().unwrap_or(&path);
        if let Some(subject) = one_sided(thing, &path, value, words) {
            return Some((Suspicion::OneSided, subject));
        }
        let (suspicion, wanted) = by_name(name, value, words).or_else(|| by_value(name, value, words))?;
        Some((suspicion, Subject::property(&path, wanted)))
    })
}

/// Lists each with its path, such as `body.solid`.
fn gather<'m>(members: &'m Members, prefix: &str, all: &mut Vec<(String, &'m Value)>) {
    for member in members.iter() {
        if all.len() == MOST_PROPERTIES {
            return;
        }
        let path = format!("{prefix}{}", member.name);
        all.push((path.clone(), &member.value));
        if let Value::Class { members, .. } = &member.value {
            gather(members, &(path + "."), all);
        }
    }
}

/// As in `ge_collide_up = true` or `enter_from = "up,left"` on a tile. The subject has all that a rule needs.
fn one_sided(thing: Thing, path: &str, value: &Value, words: &mut Dictionary) -> Option<Subject> {
    const SIDES: [&[&str]; 4] =
        [&["up", "north", "top"], &["down", "south", "bottom"], &["left", "west"], &["right", "east"]];
    if thing.object.is_some() {
        return None;
    }
    let name = path.rsplit('.').next().unwrap_or(path);
    if name.eq_ignore_ascii_case("enter_from") && !value.text().is_empty() {
        let mut subject = Subject::property(path, toml_text("*"));
        subject.conditions.push(("enter_property", toml_text(path)));
        subject.conditions.extend(thing.property("exit_from").map(|_| ("leave_property", toml_text("exit_from"))));
        return Some(subject);
    }
    let senses = words.senses(name);
    let blocks_a_side = senses.are_all_known && senses.main() == Some(Sense::Collision) && senses.has(Sense::Direction);
    let lower = (blocks_a_side && value.flag() == Some(true)).then(|| name.to_lowercase())?;
    let side = SIDES.into_iter().find(|words| words.iter().any(|word| lower.contains(word)))?[0];
    let mut subject = Subject::property(path, "true".into());
    subject.conditions.push(("closed_from", toml_text(side)));
    Some(subject)
}

/// As in `isSolid = true`. Also gives the value that a rule should ask for, as TOML.
fn by_name(name: &str, value: &Value, words: &mut Dictionary) -> Option<(Suspicion, String)> {
    let text = value.text();
    // It can be entered from no side.
    if name.eq_ignore_ascii_case("enter_from") {
        return text.is_empty().then(|| (Suspicion::MeantToBlock, toml_text("")));
    }
    let senses = words.senses(name);
    let is_text =
        matches!(value, Value::Text(_) | Value::Int(_) | Value::Enum { .. }) && !text.eq_ignore_ascii_case("none");
    let suspicion = match (senses.main().filter(|_| senses.are_all_known)?, value.flag()) {
        (Sense::Collision, Some(true)) if senses.has(Sense::Direction) => return None,
        (Sense::Collision | Sense::Barrier, Some(true)) | (Sense::Walkable, Some(false)) => Suspicion::MeantToBlock,
        (Sense::Scenery, Some(true)) => Suspicion::Scenery,
        (Sense::Collision, None) if is_text => Suspicion::MeantToBlock,
        (Sense::Walkable, None) if is_text && !text.is_empty() && is_known_property(name) => Suspicion::MeantToBlock,
        _ => return None,
    };
    Some((suspicion, value.flag().map_or_else(|| toml_pattern(&text), |flag| flag.to_string())))
}

/// As in `kind = "solid"`.
fn by_value(name: &str, value: &Value, words: &mut Dictionary) -> Option<(Suspicion, String)> {
    if words.senses(name).has(Sense::Elsewhere) {
        return None;
    }
    let word = value.texts().into_iter().filter(|word| word.len() < LONGEST_WORD).find(|word| {
        let senses = words.senses(word);
        senses.are_all_known && senses.main() == Some(Sense::Collision)
    })?;
    Some((Suspicion::MeantToBlock, toml_pattern(&word)))
}
