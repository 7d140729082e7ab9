//! What waybake's own crates need from the runtime. It is no part of the API, and changes without notice.
#![allow(missing_docs)]

pub use crate::api::{EdgeKind, GroundTriangle, MeshTriangle, ProfileStats, SectionInfo};
pub use crate::api::{ground, heap_bytes, mesh, open_ground, sections, source_hash, stats};
pub use crate::geometry::*;
