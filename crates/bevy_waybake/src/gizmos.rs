//! Draws the map and the movers' routes.

use crate::Navigation;
use bevy_app::prelude::*;
use bevy_color::{Color, palettes::css};
use bevy_ecs::prelude::*;
use bevy_gizmos::gizmos::Gizmos;
use bevy_math::Vec2;
use waybake::{DebugLayer, FloorId, ProfileId};

/// Draws what [`DebugView`] names, with Bevy's gizmos.
#[derive(Clone, Copy, Debug, Default)]
pub struct DebugPlugin;

/// What [`DebugPlugin`] draws. The default is the walls and the routes, for the first profile on the first floor.
#[derive(Resource, Clone, Debug, PartialEq)]
pub struct DebugView {
    /// The layers of the map, each with its colour.
    pub layers: Vec<(DebugLayer, Color)>,
    /// The colour of what movers have still to walk.
    pub routes: Option<Color>,
    /// Whose navmesh it is.
    pub profile: ProfileId,
    /// The floor of the layers and of the routes.
    pub floor: FloorId,
}

impl Default for DebugView {
    fn default() -> DebugView {
        DebugView {
            layers: vec![(DebugLayer::Walls, css::TOMATO.into())],
            routes: Some(css::WHITE.into()),
            profile: ProfileId::default(),
            floor: FloorId::default(),
        }
    }
}

impl Plugin for DebugPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<DebugView>().add_systems(PostUpdate, draw.run_if(resource_exists::<Navigation>));
    }
}

/// The layers' lines, which take long to list, and the map's revision that they are of.
#[derive(Default)]
struct Layers {
    revision: u64,
    lines: Vec<([[f32; 2]; 2], Color)>,
}

fn draw(mut gizmos: Gizmos, navigation: Res<Navigation>, view: Res<DebugView>, mut layers: Local<Layers>) {
    let revision = navigation.map.revision();
    if view.is_changed() || layers.revision != revision {
        *layers = Layers { revision, lines: Vec::new() };
        for &(layer, colour) in &view.layers {
            match navigation.map.on_floor(view.floor).and_then(|map| map.debug_lines(view.profile, layer)) {
                Ok(lines) => layers.lines.extend(lines.into_iter().map(|line| (line, colour))),
                Err(error) => log::warn!("waybake cannot draw {layer:?}: {error}"),
            }
        }
    }
    let stretches = |colour| navigation.crowd.debug_lines(view.floor).map(move |line| (line, colour));
    for ([from, to], colour) in layers.lines.iter().copied().chain(view.routes.into_iter().flat_map(stretches)) {
        gizmos.line_2d(Vec2::from(from), Vec2::from(to), colour);
    }
}
