//! Movers that are in each other's way. This looks at the scene and returns verdicts, which `orders` carries out.

pub mod aside;
pub mod blockers;
pub mod detour;
pub mod diversion;
pub mod flood;
mod gates;
pub mod lanes;
pub mod refuge;
pub mod right_of_way;
pub mod stalls;
