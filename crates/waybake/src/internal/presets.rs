//! A preset by its name alone, which may be one of the game's own or a built-in one.

use crate::{api::NavMap, base::Error, crowd::agent::settings::MoverSettings, names::PRESETS};

/// The map's own presets come first, so that a game can have its own `hero`. They need neither a radius nor a speed.
pub fn settings(map: &NavMap, name: &str, radius: Option<f32>, speed: Option<f32>) -> Result<MoverSettings, Error> {
    let missing = |what| Error::Invalid { what, expected: "a number" };
    match (map.preset(name), PRESETS.parse(name, "preset")) {
        (Ok(own), _) => {
            let sized = own.with_radius(radius.unwrap_or(own.radius()));
            Ok(speed.filter(|&speed| speed != own.speed()).map_or(sized, |speed| sized.scaled_to_speed(speed)))
        }
        (_, Ok(make)) => Ok(make(radius.ok_or(missing("mover's radius"))?, speed.ok_or(missing("mover's speed"))?)),
        (Err(unknown), Err(not_built_in)) => Err(if map.state().presets().is_empty() { not_built_in } else { unknown }),
    }
}

/// Checks the values, and not whether the map has a profile that is wide enough.
pub fn check_values(settings: &MoverSettings) -> Result<(), Error> {
    settings.check_values()
}
