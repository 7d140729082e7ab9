//! What a reader makes of a map.

use super::{advice::Advice, matches::RuleMatch};
use crate::{diagnostic::Diagnostic, level::Level};

pub(super) struct Reading {
    pub level: Level,
    /// The least and the greatest corner of the map, in pixels.
    pub bounds: [[f64; 2]; 2],
    pub matches: Vec<RuleMatch>,
    pub warnings: Vec<Diagnostic>,
    pub advice: Advice,
}
