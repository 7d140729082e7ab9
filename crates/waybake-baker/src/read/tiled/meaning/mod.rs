//! What each tile and object means for walking, by the default rules and those of the config.
//!
//! A [`Thing`] goes into [`Rules`], and a [`Verdict`] with its [`Effect`]s comes out. Nothing here knows where on the
//! map a thing is, and nothing here guesses: that is for `survey`, which only warns.

mod effect;
mod exit;
mod ground;
mod one_way;
mod passage;
mod rules;
mod selection;
mod solid;
mod thing;

pub(super) use effect::{Effect, Role, plain_ground};
pub(super) use passage::link_references;
pub(super) use rules::{Rules, Verdict};
pub(super) use solid::{Basis, Statement, is_known_property};
pub(super) use thing::{Object, Owner, Thing};
