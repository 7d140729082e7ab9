//! Checking the game's presets for movers, and writing them down.

use crate::{
    diagnostic::Diagnostic,
    options::{PresetOptions, ProfileOptions},
};
use waybake::{
    NavMap, Properties,
    internal::{
        format::{List, PresetData, StoredProperties, Text},
        presets::check_values,
        profiles::default_profile,
    },
    names::{SPEED, check_preset_value, preset_keys},
};

pub fn records(presets: &[PresetOptions], profiles: &[ProfileOptions]) -> Result<List<PresetData>, Diagnostic> {
    let profiles: Vec<_> = profiles.iter().map(|profile| profile.name.as_str()).collect();
    let record = |(index, preset): (usize, &PresetOptions)| {
        if presets[..index].iter().any(|earlier| earlier.name == preset.name) {
            return Err(on_preset(Diagnostic::new("two presets have this name"), &preset.name));
        }
        let values: Properties = preset.values.iter().cloned().collect();
        check(&values, &profiles).map_err(|error| on_preset(error, &preset.name))?;
        Ok(PresetData { name: Text(preset.name.clone()), values: StoredProperties(values) })
    };
    presets.iter().enumerate().map(record).collect()
}

fn check(values: &Properties, profiles: &[&str]) -> Result<(), Diagnostic> {
    let keys = preset_keys();
    for (key, value) in values.iter() {
        if !keys.contains(&key) {
            let help = format!("the keys here are {}", keys.join(", "));
            return Err(Diagnostic::new(format!("unknown key {key:?}")).with_help(help));
        }
        check_preset_value(key, value, profiles)
            .map_err(|expected| Diagnostic::new(format!("{key} must be {expected}")))?;
    }
    let no_speed = || Diagnostic::new("it has no speed").with_help("give it one, in pixels a second");
    values.get(SPEED.name).map(drop).ok_or_else(no_speed)
}

/// Of presets that a crowd would refuse. These are not errors, since a radius may be overridden for one bake.
pub fn warnings(map: &NavMap) -> impl Iterator<Item = Diagnostic> {
    map.presets().filter_map(|(name, settings)| {
        let has_room = match settings.profile() {
            Some(profile) => map.profiles()[profile.index()].radius() >= settings.radius(),
            None => default_profile(map, settings.radius()).is_some(),
        };
        let warning = match check_values(&settings) {
            Err(error) => Diagnostic::new(format!("no mover can have it: in the game's units, {error}")),
            Ok(()) if has_room => return None,
            Ok(()) => Diagnostic::new("no mover can have it: it is wider than any profile that it may use")
                .with_help("give it a smaller radius, or a profile with one at least as large"),
        };
        Some(on_preset(warning, name))
    })
}

fn on_preset(diagnostic: Diagnostic, name: &str) -> Diagnostic {
    diagnostic.in_place(&*format!("preset {name:?}"))
}
