//! A loaded map: the baked [`Level`], the [`MapState`] that edits change, and the [`ProfileView`] that queries read.

mod changes;
mod edit;
mod endpoint;
mod grids;
mod history;
mod level;
mod state;
mod surface;
mod view;

pub use changes::{Grown, Obstacle};
pub use edit::{Carving, Edit};
pub use endpoint::{Endpoint, LINK_REACH};
pub use history::Dirty;
pub use state::MapState;
pub use surface::Ground;
pub use view::ProfileView;
