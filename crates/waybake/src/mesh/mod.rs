//! A leaf of the hierarchy: a small mesh, and what is precomputed about ways across it.

mod funnel;
mod leaf;
mod nodes;
mod patch;
mod sight;
mod strips;

pub(crate) use funnel::Funnel;
pub(crate) use leaf::{Leaf, LeafTables};
pub use patch::{Across, Edge, Patch, Portal, Triangle, border_parts, portal_parts};
pub(crate) use sight::Sight;
