//! The names by which the command, the viewer and every binding know presets, formations, statuses, settings, events
//! and orders. Each stands here once, so a new one is a new line in one of these tables.
//!
//! Names are in snake case. This module is for waybake's own crates: it is no part of the API, and changes without
//! notice. The names themselves are released, so none may be changed or removed. The C library numbers them in their
//! order, so a new one goes at the end of its table.

mod choices;
mod events;
mod orders;
mod presets;
mod settings;

pub use choices::{
    Choices, DEBUG_LAYERS, DETAILS, FORMATIONS, FormationShape, PRESETS, Preset, STATUSES, detail_name, status_name,
};
pub use events::{EVENTS, EventField, blocker_parts, event_fields};
pub use orders::{OrderParts, Target, order_parts};
pub(crate) use presets::preset_settings;
pub use presets::{BASE, check_preset_value, preset_keys};
pub use settings::{Access, Bounds, Property, SETTINGS, SPEED, Setting, Unit, UsualRange, camel_case};
