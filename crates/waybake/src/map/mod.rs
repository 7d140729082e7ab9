//! A loaded map: the baked [`Level`], the [`MapState`] that edits change, and the [`ProfileView`] that queries read.

mod changes;
mod edit;
mod endpoint;
mod grids;
mod history;
mod level;
mod plots;
mod ramps;
mod rules;
mod save;
mod solids;
mod state;
mod surface;
mod variants;
mod view;

pub use changes::{Changes, SolidShape};
pub use edit::{Edit, Note, Reshaping};
pub use endpoint::{Endpoint, LINK_REACH};
pub use history::Dirty;
pub use level::Level;
pub use plots::Plots;
pub use ramps::Ramp;
pub use rules::Access;
pub use solids::{Solid, bounds_of};
pub use state::MapState;
pub use surface::Ground;
pub use view::ProfileView;
