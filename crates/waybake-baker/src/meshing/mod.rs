//! From outlines to the leaves of a mesh. The bake and edits at run time both stand on this, so they agree.
//!
//! The stages are: set operations on areas, offsetting by a radius, snap rounding, one triangulation of all layers,
//! choosing its walkable triangles, and partitioning those along minimum cuts.

pub mod area;
mod delaunay;
mod flow;
pub mod grading;
pub mod mesh;
pub mod offset;
pub mod overlay;
pub mod partition;
mod snap;
pub mod workers;
