//! Keeps `Navigation` on the map that the game has chosen.

use crate::{MapLoaded, NavAsset, Navigation};
use bevy_asset::{AssetEvent, AssetId, Assets, Handle};
use bevy_ecs::prelude::*;

/// The map to play on. [`Navigation`] exists from when it has loaded until this is removed or names another.
#[derive(Resource, Clone, Debug)]
pub struct NavLevel(pub Handle<NavAsset>);

pub(crate) fn follow_asset(
    mut commands: Commands,
    level: Option<Res<NavLevel>>,
    assets: Res<Assets<NavAsset>>,
    mut changes: MessageReader<AssetEvent<NavAsset>>,
    navigation: Option<ResMut<Navigation>>,
    mut in_play: Local<Option<AssetId<NavAsset>>>,
) {
    let wanted = level.map(|level| level.0.id());
    let is_modified = changes.read().filter(|change| wanted.is_some_and(|id| change.is_modified(id))).count() > 0;
    let Some(NavAsset(map)) = wanted.and_then(|id| assets.get(id)) else {
        if in_play.take().is_some() {
            commands.remove_resource::<Navigation>();
        }
        return;
    };
    match navigation.filter(|_| *in_play == wanted) {
        Some(_) if !is_modified => return,
        Some(mut navigation) => navigation.reload(map.clone()),
        None => commands.insert_resource(Navigation::new(map.clone())),
    }
    commands.trigger(MapLoaded { is_reload: *in_play == wanted });
    *in_play = wanted;
}
