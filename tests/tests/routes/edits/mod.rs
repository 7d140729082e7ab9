//! Digging, painting and building on a loaded map, and saving it.

mod cases;
mod mixed;
mod questions;
mod rules;
mod saves;
mod world;
