//! Movers that are in each other's way. This looks at the scene and returns verdicts, which `orders` carries out.

pub mod aside;
pub mod blockers;
pub mod flood;
pub mod refuge;
pub mod right_of_way;
pub mod stalls;
