//! Routes, movers and crowds for Bevy games, on navmeshes that waybake bakes out of Tiled maps.
//!
//! Add [`WaybakePlugin`] and a [`NavLevel`]. Entities then take part by their components: [`Mover`] and [`MoverOrder`],
//! [`Door`], and `Obstacle`. The [`Navigation`] resource has the map for queries, the crowd, and saves.

mod asset;
mod doors;
mod events;
#[cfg(feature = "gizmos")]
mod gizmos;
mod level;
mod movers;
mod navigation;
#[cfg(feature = "edits")]
mod obstacles;
mod orders;
mod step;
mod transforms;

pub use asset::NavAsset;
pub use doors::Door;
pub use events::{MapLoaded, MoverEvent, Refused};
#[cfg(feature = "gizmos")]
pub use gizmos::{DebugPlugin, DebugView};
pub use level::NavLevel;
pub use movers::Mover;
pub use navigation::{Navigation, Save};
#[cfg(feature = "edits")]
pub use obstacles::Obstacle;
pub use orders::MoverOrder;
pub use transforms::{Floor, Motion};
pub use waybake;
#[cfg(feature = "edits")]
pub use waybake_baker;

use bevy_app::prelude::*;
use bevy_asset::AssetApp;
use bevy_ecs::prelude::*;

/// What most games use, with the runtime's types that the components are made of.
pub mod prelude {
    pub use crate::{
        Door, Floor, MapLoaded, Motion, Mover, MoverEvent, MoverOrder, NavLevel, Navigation, Refused, WaybakePlugin,
        WaybakeSystems,
    };
    #[cfg(feature = "edits")]
    pub use crate::{
        Obstacle,
        waybake_baker::{Edits, Obstacles},
    };
    pub use waybake::{EventKind, Formation, MoverSettings, Order, Status};
}

/// Loads `.nav` files and steps the crowd in `FixedPostUpdate`. Add it after Bevy's `AssetPlugin`.
#[derive(Clone, Copy, Debug)]
pub struct WaybakePlugin {
    /// Whether a mover is drawn between its last two fixed steps, which is smooth at any frame rate. It is by default.
    pub interpolate: bool,
}

impl Default for WaybakePlugin {
    fn default() -> WaybakePlugin {
        WaybakePlugin { interpolate: true }
    }
}

/// The plugin's systems in `FixedPostUpdate`, which take in the components, step the crowd and report on it.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct WaybakeSystems;

impl Plugin for WaybakePlugin {
    fn build(&self, app: &mut App) {
        app.init_asset::<NavAsset>().register_asset_loader(asset::Loader);
        app.add_message::<MoverEvent>();
        app.add_systems(PreUpdate, level::follow_asset.after(bevy_asset::AssetTrackingSystems));

        let is_loaded = resource_exists::<Navigation>;
        let step = (
            doors::sync,
            #[cfg(feature = "edits")]
            obstacles::sync,
            movers::sync,
            orders::give,
            step::step,
            transforms::report,
            step::send_events,
        );
        app.add_systems(FixedPostUpdate, step.chain().in_set(WaybakeSystems).run_if(is_loaded));
        if self.interpolate {
            let drawing = (
                transforms::show_last_step.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop),
                transforms::show_between_steps.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop),
            );
            app.add_systems(RunFixedMainLoop, drawing.run_if(is_loaded));
        }
    }
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/bevy.md")]
struct Manual;
