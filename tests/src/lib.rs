//! What the end-to-end tests and the fuzz targets share.

pub mod exercise;
pub mod frame;
pub mod sampler;
pub mod scribble;
