//! Edits of a loaded map that need new triangles. They are prepared here, and the runtime applies them.

mod carve;
mod obstacles;

pub use obstacles::Obstacles;
