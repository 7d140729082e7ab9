//! Links, as a layer above the tables, which stay symmetric and know nothing of them.
//!
//! A route is a walk, a link, a walk, and so on. A search from both its ends chooses the links, and asks for the cost of
//! a walk between two of them only when it could matter.

mod choice;
mod rings;
mod table;

pub use choice::LinkSearch;
pub use table::{LinkEnd, LinkTable, LinkView};
