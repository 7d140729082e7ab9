//! The tables `[presets.NAME]`. The bake checks them too, but only here can an error give the line.

use super::value::{Table, Value};
use crate::{
    diagnostic::Diagnostic,
    options::{PresetOptions, ProfileOptions},
};
use waybake::{
    PropertyValue,
    names::{SPEED, check_preset_value, preset_keys},
};

pub(super) fn read_all(config: &Table, profiles: &[ProfileOptions]) -> Result<Vec<PresetOptions>, Diagnostic> {
    let mut profiles: Vec<_> = profiles.iter().map(|profile| profile.name.as_str()).collect();
    if profiles.is_empty() {
        profiles.push("default");
    }
    let listed = config.read("presets", Value::entries).map_err(with_example)?;
    listed.into_iter().flatten().map(|preset| read(preset, &profiles)).collect()
}

fn with_example(error: Diagnostic) -> Diagnostic {
    error.with_help("give each preset a table of its own, such as [presets.guard]")
}

fn read(preset: Value, profiles: &[&str]) -> Result<PresetOptions, Diagnostic> {
    preset.entries().map_err(with_example)?;
    let keys = preset_keys();
    let table = preset.table(&keys)?;
    let mut options = PresetOptions::new(preset.key);
    for (key, given) in keys.into_iter().filter_map(|key| Some((key, table.get(key)?))) {
        let value = plain(given, key, profiles);
        check_preset_value(key, &value, profiles).map_err(|expected| match key {
            "profile" => given.is_not(expected).with_help(format!("the profiles are {profiles:?}")),
            _ => given.is_not(expected),
        })?;
        options = options.set(key, value);
    }
    if table.get(SPEED.name).is_none() {
        let error = preset.error(format!("the preset {:?} has no speed", preset.key));
        return Err(error.with_help("give it one, in pixels a second"));
    }
    Ok(options)
}

/// Words are spelled as the runtime spells them. What is no number, flag or word becomes a list, which no key takes.
fn plain(value: Value, key: &str, profiles: &[&str]) -> PropertyValue {
    let word = value.as_text().map(|word| match key {
        "profile" if profiles.contains(&word) => word.to_owned(),
        "profile" => profiles.iter().copied().find(|known| known.eq_ignore_ascii_case(word)).unwrap_or(word).to_owned(),
        _ => word.to_lowercase().replace(['-', ' '], "_"),
    });
    let plain =
        word.map(PropertyValue::from).or(value.as_number().map(Into::into)).or(value.flag().ok().map(Into::into));
    plain.unwrap_or(PropertyValue::List(Vec::new()))
}
