//! One mover: its settings and orders, the course that it follows, and the body that follows it.

pub(crate) mod body;
pub(crate) mod course;
mod event;
pub(crate) mod limits;
mod order;
pub(crate) mod room;
pub(crate) mod settings;
mod state;

pub use event::{Blocker, Event, EventKind};
pub use order::Order;
pub use settings::{Detail, MoverSettings};
pub use state::{MoverId, MoverState, Status};
