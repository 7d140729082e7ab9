//! The sides through which a tile can be entered and left, and the rule `[[one_way]]` that gives them.

use super::value::{Table, Value};
use crate::diagnostic::Diagnostic;

/// Clockwise. On an isometric map, up is towards the row before.
const NAMES: [&str; 4] = ["up", "right", "down", "left"];
pub(super) const ONE_WAY_KEYS: [&str; 4] = ["direction", "closed_from", "enter_property", "leave_property"];

/// An index into [`NAMES`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Side(usize);

/// A bit for each side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sides(u8);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Passage {
    pub entered: Sides,
    pub left: Sides,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct OneWayRule {
    pub passage: Passage,
    /// The properties that list the sides through which a tile is entered, and left.
    pub properties: [Option<String>; 2],
}

impl Side {
    pub const ALL: [Side; 4] = [Side(0), Side(1), Side(2), Side(3)];

    pub fn named(name: &str) -> Option<Side> {
        NAMES.iter().position(|known| known.eq_ignore_ascii_case(name.trim())).map(Side)
    }

    pub fn name(self) -> &'static str {
        NAMES[self.0]
    }

    pub fn opposite(self) -> Side {
        Side((self.0 + 2) % 4)
    }

    /// The cell that lies on this side of another.
    pub fn beside(self, [column, row]: [i32; 2]) -> [i32; 2] {
        [column + [0, 1, 0, -1][self.0], row + [-1, 0, 1, 0][self.0]]
    }

    /// The ends of this side of a cell, as columns and rows.
    pub fn ends(self, [column, row]: [i32; 2]) -> [[i32; 2]; 2] {
        let corners = [[column, row], [column + 1, row], [column + 1, row + 1], [column, row + 1]];
        [corners[self.0], corners[(self.0 + 1) % 4]]
    }
}

impl Sides {
    pub const NONE: Sides = Sides(0);
    pub const ALL: Sides = Sides(0b1111);

    pub fn has(self, side: Side) -> bool {
        self.0 >> side.0 & 1 == 1
    }
}

impl FromIterator<Side> for Sides {
    fn from_iter<I: IntoIterator<Item = Side>>(sides: I) -> Sides {
        Sides(sides.into_iter().fold(0, |bits, side| bits | 1 << side.0))
    }
}

impl Passage {
    pub const FREE: Passage = Passage { entered: Sides::ALL, left: Sides::ALL };

    /// That of a tile which can be crossed in one direction only.
    pub fn ledge(direction: Side) -> Passage {
        Passage { entered: Sides::from_iter([direction.opposite()]), left: Sides::from_iter([direction]) }
    }

    /// The direction, if it is that of a ledge.
    pub fn as_ledge(self) -> Option<Side> {
        Side::ALL.into_iter().find(|&direction| self == Passage::ledge(direction))
    }

    /// What both allow.
    pub fn and(self, other: Passage) -> Passage {
        Passage { entered: Sides(self.entered.0 & other.entered.0), left: Sides(self.left.0 & other.left.0) }
    }
}

impl OneWayRule {
    pub(super) fn read(rule: Value, table: &Table) -> Result<OneWayRule, Diagnostic> {
        if ONE_WAY_KEYS.iter().all(|key| table.get(key).is_none()) {
            let help = format!("give it one of {}", ONE_WAY_KEYS.join(", "));
            return Err(rule.error("the rule does not say which way is open").with_help(help));
        }
        let side = |value: Value| value.choice(&Side::ALL.map(|side| (side.name(), side)));
        let closed = table.read_each("closed_from", side)?;
        let entered = Side::ALL.into_iter().filter(|side| !closed.contains(side)).collect();
        let ledge = table.read("direction", side)?.map_or(Passage::FREE, Passage::ledge);
        let property = |key| Ok::<_, Diagnostic>(table.read(key, Value::text)?.map(|name| name.trim().to_lowercase()));
        Ok(OneWayRule {
            passage: ledge.and(Passage { entered, left: Sides::ALL }),
            properties: [property("enter_property")?, property("leave_property")?],
        })
    }
}
