//! Embedding a map that the game's build script baked.

/// Embeds a map that `build.rs` baked with `waybake_baker::MapSource::bake_for_cargo`, and loads it. It gives a
/// `Result` of a [`NavMap`](crate::NavMap) or a [`LoadError`](crate::LoadError).
///
/// The name is that of the map's file, without its extension: `"town"`. If a folder was baked, it starts from there:
/// `"caves/level-1"`. Each use loads the map anew, so load it once and clone it.
///
/// ```ignore
/// let town = waybake::include_map!("town")?;
/// ```
#[macro_export]
macro_rules! include_map {
    ($name:literal) => {
        $crate::NavMap::from_bytes(::core::include_bytes!(::core::concat!(
            ::core::env!("OUT_DIR", "include_map! needs a build.rs that calls MapSource::bake_for_cargo"),
            "/waybake/",
            $name,
            ".nav"
        )))
    };
}
