//! Rules that a map may need, as lines of config. Warnings quote them, and `waybake init` writes them down.

use super::config::Convention;
use std::fmt;

/// What a reader can say of the config that a map needs.
#[derive(Clone, Debug, Default)]
pub(crate) struct Advice {
    pub suggestions: Vec<Suggestion>,
    /// The engine or the game whose marks the map has.
    pub convention: Option<Convention>,
    /// The names of the layers on which nothing blocks, and of which there is no suggestion.
    pub idle_layers: Vec<String>,
    /// Whether collision shapes block in it.
    pub has_tile_shapes: bool,
    /// The size of its tiles, if they are diamonds.
    pub diamond: Option<[f64; 2]>,
    /// The names of the layers and groups that may be floors of their own.
    pub storeys: Vec<String>,
    pub exits: Option<ExitAdvice>,
}

/// Some objects look like exits.
#[derive(Clone, Debug)]
pub(crate) struct ExitAdvice {
    pub rule: RuleText,
    /// Those that they name.
    pub maps: Vec<String>,
}

impl Advice {
    /// Adds the advice for another map of the same blob.
    pub fn absorb(&mut self, mut other: Advice) {
        other.suggestions.retain(|new| self.suggestions.iter().all(|known| known.rule != new.rule));
        self.suggestions.extend(other.suggestions);
        self.convention = self.convention.or(other.convention);
        self.idle_layers.extend(other.idle_layers);
        self.storeys.extend(other.storeys);
        self.exits = self.exits.take().or(other.exits);
        self.has_tile_shapes |= other.has_tile_shapes;
    }

    /// How much wider than high a square on the ground is drawn.
    pub fn slant(&self) -> f64 {
        self.diamond.map_or(1.0, |[width, height]| width / height)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Suggestion {
    pub rule: RuleText,
    pub reason: String,
    /// Whether it is more likely right than wrong.
    pub is_likely: bool,
}

/// A rule, which prints as TOML.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct RuleText {
    pub kind: &'static str,
    /// Each key, and its value as TOML.
    pub conditions: Vec<(&'static str, String)>,
}

impl fmt::Display for RuleText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[[{}]]", self.kind)?;
        self.conditions.iter().try_for_each(|(key, value)| write!(f, "\n{key} = {value}"))
    }
}

/// A user's text as a TOML string, on one line.
pub(crate) fn toml_text(text: &str) -> String {
    let escaped = |letter: char| match letter {
        '"' | '\\' => format!("\\{letter}"),
        _ if letter.is_control() => format!("\\u{:04X}", u32::from(letter)),
        _ => letter.into(),
    };
    format!("\"{}\"", text.chars().map(escaped).collect::<String>())
}

/// A pattern for a name. A star in it would stand for any letters, so it becomes the sign for just one.
pub(crate) fn toml_pattern(name: &str) -> String {
    toml_text(&name.trim().replace('*', "?"))
}
