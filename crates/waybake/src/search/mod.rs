//! Finding the cheapest walk between two locations of a mesh, on the lattice, and choosing the links between walks.
//! The costs between a few places and all the rest are here too.

mod climb;
mod exact;
mod exits;
mod field;
mod flood;
mod label;
mod links;
mod plain;
mod polish;
mod queue;
mod skirting;
mod slots;
mod stops;
mod tables;
mod tariff;
mod terrain;
mod unpack;
mod walk;
mod wavefront;

pub use field::{Field, Lead};
pub use links::{LinkSearch, LinkTable, LinkView};
pub use queue::Queue;
pub use skirting::{Scene, Skirting};
pub use tariff::Tariff;
pub use walk::{Search, Walk};
pub use wavefront::Wavefront;
