//! What the rules found in a map, so that a wrong guess shows at once.

use super::quote::quoted;
use std::fmt;

/// What one rule found on one layer. It prints as `solid: 120 tiles on layer "walls" (layer name)`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuleMatch {
    pub(crate) meaning: String,
    pub(crate) rule: String,
    pub(crate) layer: String,
    pub(crate) tiles: usize,
    pub(crate) objects: usize,
}

impl RuleMatch {
    pub(crate) fn new(meaning: &str, rule: &str, layer: &str) -> RuleMatch {
        RuleMatch { meaning: meaning.into(), rule: rule.into(), layer: layer.into(), tiles: 0, objects: 0 }
    }

    /// Whether the other is of the same rule, on a layer of the same name and kind.
    pub(crate) fn is_like(&self, other: &RuleMatch) -> bool {
        (&self.meaning, &self.rule, &self.layer, self.tiles > 0)
            == (&other.meaning, &other.rule, &other.layer, other.tiles > 0)
    }

    pub(crate) fn count_in(&mut self, other: &RuleMatch) {
        self.tiles += other.tiles;
        self.objects += other.objects;
    }

    /// What the rule makes of them: `solid`, `open`, `walkable`, `terrain`, `slow ground`, `one-way`,
    /// `zone`, `door`, `link`, `ramp`, `exit` or `marker`.
    pub fn meaning(&self) -> &str {
        &self.meaning
    }

    /// The rule, in words for people.
    pub fn rule(&self) -> &str {
        &self.rule
    }

    /// The layer's name, after those of its groups: `house/walls`.
    pub fn layer(&self) -> &str {
        &self.layer
    }

    /// How many painted cells it matched.
    pub fn tiles(&self) -> usize {
        self.tiles
    }

    /// How many objects it matched.
    pub fn objects(&self) -> usize {
        self.objects
    }
}

impl fmt::Display for RuleMatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (count, noun) = if self.objects > 0 { (self.objects, "object") } else { (self.tiles, "tile") };
        let plural = if count == 1 { "" } else { "s" };
        write!(f, "{}: {count} {noun}{plural} on layer {} ({})", self.meaning, quoted(&self.layer), self.rule)
    }
}
