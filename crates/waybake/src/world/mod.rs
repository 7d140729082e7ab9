//! What a map holds besides its meshes.

mod things;

pub use things::{Door, Ground, Link, Marker, Profile, Zone};
