//! Edits of a loaded map that need new triangles. They are prepared here, and the runtime applies them.
//!
//! `reshape.rs` lists the stages.

mod carve;
mod checks;
mod draft;
mod edits;
mod obstacles;
mod parcels;
mod plots;
mod request;
mod reshape;
mod site;
mod sketch;
#[cfg(feature = "tiled")]
pub mod survey;
mod walls;
mod window;

pub use edits::{Edits, PreparedEdit};
pub use obstacles::Obstacles;
pub use request::{Added, MapEdit, NewLink, Paint};

mod sealed {
    pub trait Sealed {}
    impl Sealed for waybake::NavMap {}
}
