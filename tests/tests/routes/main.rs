//! Routes on levels built in code: the cases that people draw, and seeded random ones held against slow searches.

mod allocation;
mod changes;
mod edits;
mod exact;
mod geometry;
mod levels;
mod links;
mod mistakes;
mod plane;
mod random;
mod rough;
mod terrain;
mod tiles;
