//! The rule `[[exit]]`: which properties of a game's own exit objects say where they lead.

use super::value::{Table, Value};
use crate::diagnostic::Diagnostic;

pub(super) const EXIT_KEYS: [&str; 6] =
    ["map_property", "place_property", "x_property", "y_property", "in_tiles", "cost"];

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ExitRule {
    pub map: Option<String>,
    /// That which names a marker in that map.
    pub place: Option<String>,
    /// Those which give its x and y.
    pub position: Option<[String; 2]>,
    pub is_in_tiles: bool,
    pub cost: Option<f64>,
}

impl ExitRule {
    pub(super) fn read(rule: Value, table: &Table) -> Result<ExitRule, Diagnostic> {
        let name = |key| Ok::<_, Diagnostic>(table.read(key, Value::text)?.map(|name| name.trim().to_owned()));
        let (map, place, x, y) =
            (name("map_property")?, name("place_property")?, name("x_property")?, name("y_property")?);
        if x.is_some() != y.is_some() || [&map, &place, &x].iter().all(|name| name.is_none()) {
            let help = "give it a map_property, with a place_property or with both x_property and y_property";
            return Err(rule.error("the rule does not say where the exits lead").with_help(help));
        }
        Ok(ExitRule {
            map,
            place,
            position: x.zip(y).map(Into::into),
            is_in_tiles: table.read("in_tiles", Value::flag)?.unwrap_or(false),
            cost: table.read("cost", Value::positive)?,
        })
    }
}
