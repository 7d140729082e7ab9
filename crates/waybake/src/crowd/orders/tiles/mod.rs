//! Carrying out the orders of tile-locked movers. They have the same activities and errands as any other. Their course
//! is a row of centres, and they walk it by the moves that `crowd::tiles` chooses and not by the solver.

pub mod goals;
pub mod review;
pub mod seats;
pub mod steps;
