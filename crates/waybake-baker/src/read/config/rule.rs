//! A rule of the config: which tiles and objects it selects, and what it makes of them.

use super::value::{Table, Value};
use crate::{diagnostic::Diagnostic, level::Terrain};
use std::ops::RangeInclusive;
use wildmatch::WildMatch;

const SELECTOR_KEYS: [&str; 8] = ["layer", "kind", "name", "class", "property", "value", "tileset", "tiles"];
const TERRAIN_KEYS: [&str; 3] = ["terrain", "cost", "speed"];

#[derive(Debug)]
pub(crate) struct Rule {
    pub action: Action,
    pub selector: Selector,
    /// The name of its table.
    pub kind: &'static str,
    pub line: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Action {
    Solid,
    NotSolid,
    Ignore,
    Walkable,
    Ground { terrain: Option<Terrain>, speed: Option<f64> },
}

/// Every condition that is given must hold. Within a list, one item is enough.
#[derive(Debug)]
pub(crate) struct Selector {
    pub layers: Patterns,
    pub is_object: Option<bool>,
    pub names: Patterns,
    pub classes: Patterns,
    /// In lower case.
    pub property: Option<String>,
    /// With none, the property must be true.
    pub values: Vec<Expected>,
    pub tilesets: Patterns,
    pub tiles: Vec<RangeInclusive<u32>>,
}

#[derive(Debug)]
pub(crate) enum Expected {
    Flag(bool),
    Number(f64),
    Text(Patterns),
}

/// Names with `*` and `?`, which match in any letter case.
#[derive(Debug)]
pub(crate) struct Patterns(Vec<WildMatch>);

impl Patterns {
    fn read(table: &Table, key: &str) -> Result<Patterns, Diagnostic> {
        table.read_each(key, |value| value.text().map(pattern)).map(Patterns)
    }

    /// True if there are no patterns, or if one of them matches one of the names.
    pub fn allow<'n>(&self, names: impl IntoIterator<Item = &'n str>) -> bool {
        let matches = |name: String| self.0.iter().any(|pattern| pattern.matches(&name));
        self.0.is_empty() || names.into_iter().map(|name| name.trim().to_lowercase()).any(matches)
    }
}

fn pattern(text: &str) -> WildMatch {
    WildMatch::new(&text.trim().to_lowercase())
}

/// Those that ignore things come first, and each kind keeps the order of the file.
pub(super) fn read_all(config: &Table) -> Result<Vec<Rule>, Diagnostic> {
    let plain = [
        ("ignore", Action::Ignore),
        ("solid", Action::Solid),
        ("not_solid", Action::NotSolid),
        ("walkable", Action::Walkable),
    ];
    let mut rules = Vec::new();
    for (kind, action) in plain {
        rules.extend(config.read_each(kind, |value| {
            let selector = selector(value, &value.table(&SELECTOR_KEYS).map_err(|error| with_example(error, kind))?)?;
            Ok(Rule { action: action.clone(), selector, kind, line: value.line() })
        })?);
    }
    rules.extend(config.read_each("terrain", |value| {
        let table = value
            .table(&[&SELECTOR_KEYS[..], &TERRAIN_KEYS].concat())
            .map_err(|error| with_example(error, "terrain"))?;
        Ok(Rule {
            action: ground(value, &table)?,
            selector: selector(value, &table)?,
            kind: "terrain",
            line: value.line(),
        })
    })?);
    Ok(rules)
}

fn with_example(error: Diagnostic, kind: &str) -> Diagnostic {
    if error.help().is_some() {
        error
    } else {
        error.with_help(format!("write a line [[{kind}]], and under it one such as layer = \"rocks\""))
    }
}

fn selector(rule: Value, table: &Table) -> Result<Selector, Diagnostic> {
    let given: Vec<_> = SELECTOR_KEYS.iter().filter_map(|key| table.get(key)).collect();
    if given.is_empty() {
        return Err(rule
            .error("the rule selects nothing")
            .with_help(format!("give it one of {}", SELECTOR_KEYS.join(", "))));
    }
    if let Some(empty) = given.iter().find(|value| value.items().is_empty()) {
        return Err(empty
            .error(format!("{} is an empty list", empty.key))
            .with_help("put something in it, or remove it"));
    }
    for (key, needed) in [("value", "property"), ("tiles", "tileset")] {
        if let (Some(value), None) = (table.get(key), table.get(needed)) {
            return Err(value
                .error(format!("{key} means nothing without {needed}"))
                .with_help(format!("add {needed} = \"…\" to the rule")));
        }
    }
    Ok(Selector {
        layers: Patterns::read(table, "layer")?,
        is_object: table.read("kind", |value| value.choice(&[("tile", false), ("object", true)]))?,
        names: Patterns::read(table, "name")?,
        classes: Patterns::read(table, "class")?,
        property: table.read("property", Value::text)?.map(|name| name.trim().to_lowercase()),
        values: table.read_each("value", expected)?,
        tilesets: Patterns::read(table, "tileset")?,
        tiles: table.read_each("tiles", tile_ids)?,
    })
}

fn expected(value: Value) -> Result<Expected, Diagnostic> {
    let text = value.as_text().map(|text| Expected::Text(Patterns(vec![pattern(text)])));
    let other = || value.flag().ok().map(Expected::Flag).or(value.as_number().map(Expected::Number));
    text.or_else(other).ok_or_else(|| value.is_not("a text, a number, true or false"))
}

fn tile_ids(value: Value) -> Result<RangeInclusive<u32>, Diagnostic> {
    let text = value.as_number().map_or_else(|| value.as_text().unwrap_or_default().to_owned(), |id| id.to_string());
    let (first, last) = text.split_once('-').unwrap_or((&text, &text));
    let ids = first.trim().parse().ok().zip(last.trim().parse().ok()).map(|(first, last)| first..=last);
    ids.filter(|ids| !ids.is_empty()).ok_or_else(|| value.is_not("a tile's id, or a range such as \"8-15\""))
}

fn ground(rule: Value, table: &Table) -> Result<Action, Diagnostic> {
    let name = table.read("terrain", Value::text)?.map(str::to_owned);
    let (cost, speed) = (table.read("cost", Value::cost)?, table.read("speed", Value::positive)?);
    let terrain = (name.is_some() || cost.is_some()).then(|| Terrain { name, cost: cost.unwrap_or(Some(1.0)) });
    if terrain.is_none() && speed.is_none() {
        return Err(rule
            .error("the rule does not say what the ground is")
            .with_help("give it a terrain, a cost or a speed"));
    }
    Ok(Action::Ground { terrain, speed })
}
