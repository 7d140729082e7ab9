//! What each tile and object means for walking, by the default rules and those of the config.
//!
//! A [`Thing`] goes into [`Rules`], and its [`Effect`]s come out. Nothing here knows where on the map a thing is.

mod effect;
mod ground;
mod passage;
mod property;
mod rules;
mod selection;
mod solid;
mod thing;

pub(super) use effect::{Effect, Role};
pub(super) use ground::doubt;
pub(super) use rules::Rules;
pub(super) use thing::{Object, Thing};
