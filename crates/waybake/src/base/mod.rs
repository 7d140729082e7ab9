//! What every other layer stands on: ids, errors, and the ranges and tolerances of numbers.

mod error;
mod hash;
mod ids;
mod properties;
mod random;
pub mod ranges;
pub mod sort;
pub mod tolerances;

pub use error::{Error, invalid, not_finite, require, unknown_id, unknown_name};
pub use hash::mix;
pub use ids::{DoorId, FloorId, LinkId, ObstacleId, ProfileId, ZoneId};
pub use properties::{Properties, PropertyValue};
pub use random::Random;
