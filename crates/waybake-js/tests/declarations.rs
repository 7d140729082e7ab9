//! The TypeScript declarations are written by hand, for their comments. They must name all that the runtime names.

use std::collections::BTreeSet;
use waybake::names::{DEBUG_LAYERS, DETAILS, EVENTS, FORMATIONS, PRESETS, SETTINGS, STATUSES, camel_case};

const SETTINGS_TS: &str = include_str!("../src/settings.ts");
const TYPES_TS: &str = include_str!("../src/types.ts");
const EVENTS_TS: &str = include_str!("../src/events.ts");

/// The text after the first `start`, up to the next `end`.
fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    let (_, rest) = text.split_once(start).unwrap_or_else(|| panic!("{start} is not declared"));
    rest.split_once(end).unwrap().0
}

fn string_literals(text: &str) -> BTreeSet<&str> {
    text.split('"').skip(1).step_by(2).collect()
}

fn field_names(text: &str) -> BTreeSet<String> {
    let declarations = text.split("readonly ").skip(1);
    declarations.filter_map(|rest| Some(rest.split_once(':')?.0.trim_end_matches('?').to_owned())).collect()
}

#[test]
fn every_choice_is_declared() {
    let declared = |start| string_literals(between(SETTINGS_TS, start, ";"));
    assert_eq!(declared("type Status ="), STATUSES.names().collect());
    assert_eq!(string_literals(between(TYPES_TS, "type DebugLayer =", ";")), DEBUG_LAYERS.names().collect());
    assert_eq!(declared("type Detail ="), DETAILS.names().collect());
    assert_eq!(declared("readonly preset?:"), PRESETS.names().collect());
    assert_eq!(declared("readonly shape:"), FORMATIONS.names().collect());
}

#[test]
fn every_setting_is_declared() {
    let declared = field_names(between(SETTINGS_TS, "interface MoverSettings {", "\n}"));
    assert_eq!(declared, SETTINGS.iter().map(|setting| camel_case(setting.name)).collect());
}

#[test]
fn every_event_is_declared_with_its_fields() {
    let variants = between(EVENTS_TS, "type MoverEvent =", "\n  );").split("readonly type: ").skip(1);
    let declared = variants.map(|variant| {
        let (variant, _) = variant.split_once('}').unwrap();
        (between(variant, "\"", "\"").replace('_', ""), field_names(variant))
    });
    let known = EVENTS
        .iter()
        .map(|(variant, fields)| (variant.to_lowercase(), fields.iter().copied().map(camel_case).collect()));
    assert_eq!(declared.collect::<BTreeSet<_>>(), known.collect());
}
