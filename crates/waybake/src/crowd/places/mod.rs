//! Finding somewhere to stand: round a goal that is shared or taken, within a range, or out from under a building.
//! This looks at the scene and changes nothing.

pub mod approach;
pub mod circling;
pub mod claims;
pub mod discs;
pub mod lattice;
pub mod matching;
pub mod rings;
pub mod sight;
