//! What can go wrong in a query or a change.

use std::fmt::{self, Write};

/// Why a query or a change failed. A failed change leaves everything as it was.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Error {
    /// The mover does not fit at the start.
    StartOutside,
    /// The mover does not fit at the goal.
    GoalOutside,
    /// No route joins the start and the goal.
    Unreachable,
    /// A grid query was made of a map that was baked without a grid.
    NoGrid,
    /// A mover was added where it does not fit.
    #[non_exhaustive]
    InWall {
        /// The nearest position where it does, if there is any.
        nearest: Option<[f32; 2]>,
    },
    /// A number is infinite or not a number.
    #[non_exhaustive]
    NotFinite {
        /// Which argument.
        what: &'static str,
    },
    /// An argument is outside its range.
    #[non_exhaustive]
    Invalid {
        /// Which argument.
        what: &'static str,
        /// What it must be.
        expected: &'static str,
    },
    /// The map has nothing of that name.
    #[non_exhaustive]
    UnknownName {
        /// What was looked for, such as `"door"`.
        kind: &'static str,
        /// The name that was given.
        name: String,
        /// The names that the map has.
        known: Vec<String>,
    },
    /// The id is of something that has been removed, or belongs to another map.
    #[non_exhaustive]
    UnknownId {
        /// What the id is of, such as `"obstacle"`.
        kind: &'static str,
    },
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Error::StartOutside => write!(f, "the start is outside the walkable area"),
            Error::GoalOutside => write!(f, "the goal is outside the walkable area"),
            Error::Unreachable => write!(f, "the goal cannot be reached from the start"),
            Error::NoGrid => write!(f, "the map has no grid: bake it with one, for example with --grid-cell"),
            // Printing a float takes tables.
            Error::InWall { .. } if !cfg!(feature = "full") => f.write_str("the mover is in a wall"),
            Error::InWall { nearest: Some([x, y]) } => {
                write!(f, "the mover is in a wall: the nearest position where it fits is {x},{y}")
            }
            Error::InWall { nearest: None } => write!(f, "the mover is in a wall, and fits nowhere on the map"),
            Error::NotFinite { what } => write!(f, "the {what} is not finite"),
            Error::Invalid { what, expected } => write!(f, "the {what} must be {expected}"),
            Error::UnknownName { kind, name, known } if known.is_empty() => {
                write!(f, "no {kind} is named {}: the map has none", Quoted(name))
            }
            Error::UnknownName { kind, name, known } => {
                write!(f, "no {kind} is named {}: the map has ", Quoted(name))?;
                for (index, name) in known.iter().enumerate() {
                    write!(f, "{}{}", if index == 0 { "[" } else { ", " }, Quoted(name))?;
                }
                f.write_str("]")
            }
            Error::UnknownId { kind } => write!(f, "no such {kind}: it has been removed, or its id is from elsewhere"),
        }
    }
}

/// Much what `{:?}` gives, without the Unicode tables that players would have to download for that.
struct Quoted<'a>(&'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        for letter in self.0.chars() {
            if letter.is_control() || matches!(letter, '"' | '\\') {
                letter.escape_default().try_for_each(|part| f.write_char(part))?;
            } else {
                f.write_char(letter)?;
            }
        }
        f.write_char('"')
    }
}

impl std::error::Error for Error {}

/// Lets waybake's other crates make an [`Error::Invalid`].
pub fn invalid(what: &'static str, expected: &'static str) -> Error {
    Error::Invalid { what, expected }
}

/// Lets waybake's other crates make an [`Error::NotFinite`].
pub fn not_finite(what: &'static str) -> Error {
    Error::NotFinite { what }
}

/// Lets waybake's other crates make an [`Error::UnknownId`].
pub fn unknown_id(kind: &'static str) -> Error {
    Error::UnknownId { kind }
}

/// Lets waybake's other crates make an [`Error::UnknownName`].
pub fn unknown_name(kind: &'static str, name: &str, known: &mut dyn Iterator<Item = &str>) -> Error {
    Error::UnknownName { kind, name: name.to_owned(), known: known.map(str::to_owned).collect() }
}

/// One line of a check of stored data: `fault` says what is wrong unless the condition holds.
pub fn require(holds: bool, fault: &'static str) -> Result<(), &'static str> {
    if holds { Ok(()) } else { Err(fault) }
}
