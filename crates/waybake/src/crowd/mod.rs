//! Many movers on one map. `step` shows a whole step on one page, and `agent::activity` what a mover can be doing.
//!
//! A step has two speeds. About ten times a second a mover *thinks*: it sees to its order, follows its course, picks a
//! velocity among its neighbours, and notices if it is stuck. At every step it *moves*, within constraints that make an
//! overlap impossible whatever it has thought.
//!
//! The parts are a stack, in which each uses only those below it. `docs/crowd-design.md` says what each may change.

pub(crate) mod agent;
mod bookings;
pub(crate) mod broadphase;
pub(crate) mod budget;
mod constraints;
mod effect;
pub(crate) mod events;
mod eviction;
mod frontier;
mod governor;
mod grid;
mod jitter;
mod meetings;
mod motion;
pub(crate) mod nearby;
pub(crate) mod orders;
mod places;
mod planner;
mod relevance;
mod scene;
mod schedule;
pub(crate) mod simulation;
mod steering;
pub(crate) mod step;
pub(crate) mod store;
pub(crate) mod table;
mod terrain;
mod think;
pub(crate) mod threads;
mod tiles;
mod traffic;
pub(crate) mod validate;
mod walk;
