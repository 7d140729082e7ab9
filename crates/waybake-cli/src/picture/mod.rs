//! Pictures of a map. The flags choose layers, each layer draws into a [`Scene`], and that becomes a PNG or an SVG.
//!
//! A file uses only those in the rows below its own:
//!
//! ```text
//! flags, file                                 what the commands call
//! art, ground, grid, mesh, route, things      one layer each
//! raster, svg                                 a scene as pixels, or as a document
//! scene                                       from pixels of the map to a display list
//! labels, legend                              text that is laid out last
//! font, terrain                               glyphs; ground sorted by its cost
//! item, palette, layer                        the display list's entries, and the names of colours and layers
//! color
//! ```

mod art;
mod color;
mod file;
mod flags;
mod font;
mod grid;
mod ground;
mod item;
mod labels;
mod layer;
mod legend;
mod mesh;
pub mod palette;
pub mod raster;
mod route;
mod scene;
mod svg;
pub mod terrain;
mod things;

pub use color::{Color, Pen};
pub use file::PictureFile;
pub use flags::{PictureFlags, Subject};
pub use grid::{draw_occupants, draw_scores, draw_search};
pub use mesh::edges as mesh_edges;
pub use route::draw_route;
pub use scene::Scene;
pub use things::on_this_floor;
