//! A rule of the config: which tiles and objects it selects, and what it makes of them.

use super::{
    exit::{EXIT_KEYS, ExitRule},
    sides::{ONE_WAY_KEYS, OneWayRule},
    value::{Table, Value},
};
use crate::{diagnostic::Diagnostic, level::Terrain};
use std::ops::RangeInclusive;
use wildmatch::WildMatch;

/// The names of the rules' tables.
pub(super) const RULE_KEYS: [&str; 12] = [
    "ignore",
    "solid",
    "not_solid",
    "open",
    "walkable",
    "terrain",
    "one_way",
    "door",
    "exit",
    "zone",
    "marker",
    "quiet",
];
const SELECTOR_KEYS: [&str; 9] =
    ["layer", "kind", "name", "class", "property", "value", "tileset", "tiles", "terrain_set"];

#[derive(Debug)]
pub(crate) struct Rule {
    pub action: Action,
    pub selector: Selector,
    /// The name of its table.
    pub kind: &'static str,
    pub line: usize,
    /// Where it comes from, for reports.
    pub origin: String,
    /// Whether it may match nothing in a map.
    pub is_optional: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Action {
    Solid,
    NotSolid,
    Open,
    Ignore,
    Walkable,
    Ground {
        terrain: Option<Terrain>,
        speed: Option<f64>,
    },
    OneWay(OneWayRule),
    Door {
        name: Option<String>,
        is_open: Option<bool>,
    },
    Exit(ExitRule),
    Zone {
        name: Option<String>,
    },
    Marker {
        name: Option<String>,
    },
    /// Changes nothing, but keeps doubts about the things from being warnings.
    Quiet,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    /// A cell of a tile layer.
    Tile,
    Object,
    /// One of a tile's collision shapes.
    Shape,
}

/// Every condition that is given must hold. Within a list, one item is enough.
#[derive(Debug)]
pub(crate) struct Selector {
    pub layers: Patterns,
    pub kind: Option<Kind>,
    pub names: Patterns,
    pub classes: Patterns,
    /// In lower case.
    pub property: Option<String>,
    /// With none, the property must be true.
    pub values: Vec<Expected>,
    pub tilesets: Patterns,
    pub tiles: Vec<RangeInclusive<u32>>,
    pub terrain_sets: Patterns,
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
    pub(super) fn read(table: &Table, key: &str) -> Result<Patterns, Diagnostic> {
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

/// Each kind keeps the order of the file.
pub(super) fn read_all(config: &Table) -> Result<Vec<Rule>, Diagnostic> {
    let mut rules = Vec::new();
    for kind in RULE_KEYS {
        rules.extend(config.read_each(kind, |value| read_rule(value, kind))?);
    }
    Ok(rules)
}

fn read_rule(rule: Value, kind: &'static str) -> Result<Rule, Diagnostic> {
    let own_keys: &[&str] = match kind {
        "terrain" => &["terrain", "cost", "speed"],
        // A warning's lines also make a rule for quiet.
        "one_way" | "quiet" => &ONE_WAY_KEYS,
        "exit" => &EXIT_KEYS,
        "door" => &["door", "open"],
        "zone" | "marker" => &[kind],
        _ => &[],
    };
    let table =
        rule.table(&[&SELECTOR_KEYS, own_keys, &["optional"]].concat()).map_err(|error| with_example(error, kind))?;
    let name = || Ok::<_, Diagnostic>(table.read(kind, Value::text)?.map(str::to_owned));
    let action = match kind {
        "ignore" => Action::Ignore,
        "solid" => Action::Solid,
        "not_solid" => Action::NotSolid,
        "open" => Action::Open,
        "walkable" => Action::Walkable,
        "terrain" => ground(rule, &table)?,
        "one_way" => Action::OneWay(OneWayRule::read(rule, &table)?),
        "door" => Action::Door { name: name()?, is_open: table.read("open", Value::flag)? },
        "exit" => Action::Exit(ExitRule::read(rule, &table)?),
        "zone" => Action::Zone { name: name()? },
        "marker" => Action::Marker { name: name()? },
        _ => Action::Quiet,
    };
    let line = rule.line();
    Ok(Rule {
        action,
        selector: selector(rule, &table)?,
        kind,
        line,
        origin: format!("config, line {line}"),
        is_optional: table.read("optional", Value::flag)?.unwrap_or(kind == "quiet"),
    })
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
        kind: table.read("kind", |value| {
            value.choice(&[("tile", Kind::Tile), ("object", Kind::Object), ("shape", Kind::Shape)])
        })?,
        names: Patterns::read(table, "name")?,
        classes: Patterns::read(table, "class")?,
        property: table.read("property", Value::text)?.map(|name| name.trim().to_lowercase()),
        values: table.read_each("value", expected)?,
        tilesets: Patterns::read(table, "tileset")?,
        tiles: table.read_each("tiles", tile_ids)?,
        terrain_sets: Patterns::read(table, "terrain_set")?,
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
