//! A `.nav` file as an asset.

use bevy_asset::{Asset, AssetLoader, LoadContext, io::Reader};
use bevy_ecs::error::Result;
use bevy_reflect::TypePath;
use waybake::NavMap;

/// A map as it was baked. The game plays on a copy, which is in [`Navigation`](crate::Navigation).
#[derive(Asset, TypePath, Clone, Debug)]
pub struct NavAsset(pub NavMap);

#[derive(TypePath)]
pub(crate) struct Loader;

impl AssetLoader for Loader {
    type Asset = NavAsset;
    type Settings = ();
    type Error = bevy_ecs::error::BevyError;

    async fn load(&self, reader: &mut dyn Reader, _: &(), _: &mut LoadContext<'_>) -> Result<NavAsset> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        Ok(NavAsset(NavMap::from_bytes(&bytes)?))
    }

    fn extensions(&self) -> &[&str] {
        &["nav"]
    }
}
