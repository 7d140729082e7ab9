//! Carrying out orders. Every change of a mover's activity is made here.
//!
//! `actor` has the transitions themselves, each of which changes one mover. The other modules decide when they
//! happen, and `effects` is the one way in which a mover changes another. A new kind of order gets its data in
//! `agent::order`, and a module here that `errand::see_to_order` calls at each thought.

pub mod actor;
pub mod arrival;
pub mod chase;
pub mod congestion;
pub mod detours;
pub mod doors;
pub mod effects;
pub mod errand;
pub mod ground;
pub mod groups;
pub mod jams;
pub mod ledges;
pub mod links;
pub mod ramps;
pub mod roster;
pub mod routes;
pub mod rush;
pub mod spots;
pub mod squads;
pub mod steered;
pub mod tiles;
pub mod yielding;
