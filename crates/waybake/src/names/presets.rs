//! A game's own presets: named values in pixels, which become a mover's settings in the game's units.

use super::{
    choices::{DETAILS, PRESETS, Preset},
    settings::{Access, RADIUS, SETTINGS, SPEED, Setting, Unit},
};
use crate::base::{Error, ProfileId, Properties, PropertyValue};
use crate::crowd::agent::settings::MoverSettings;
use crate::{format::LevelData, geometry::Coordinates};

/// The key that names the built-in preset to start from.
pub const BASE: &str = "base";

/// What a value should have been, in words that follow "must be".
type Expected = &'static str;

/// Every key that a preset can have.
pub fn preset_keys() -> Vec<&'static str> {
    SETTINGS.iter().map(|setting| setting.name).chain([BASE]).collect()
}

/// Checks the value of one of the [keys](preset_keys), for a map with profiles of these names. The error says what it
/// must be.
pub fn check_preset_value(key: &str, value: &PropertyValue, profiles: &[&str]) -> Result<(), Expected> {
    let Some(setting) = SETTINGS.iter().find(|setting| setting.name == key) else { return base(value).map(drop) };
    let reader = Reader { coordinates: Coordinates::default(), profiles };
    reader.apply(MoverSettings::new(1.0, 1.0), setting, value)?.check_values().map_err(expected)
}

/// Passes over the names and values that it does not know, since a later release may have written them.
pub fn preset_settings(level: &LevelData, values: &Properties) -> MoverSettings {
    let profiles: Vec<_> = level.profiles.iter().map(|profile| profile.name.0.as_str()).collect();
    let reader = Reader { coordinates: level.to_coordinates(), profiles: &profiles };
    let pixels = |setting: Setting| values.get(setting.name).and_then(PropertyValue::as_float);
    let profile = values.get("profile").and_then(|name| reader.profile(name).ok()).unwrap_or_default();
    let radius = pixels(RADIUS).unwrap_or(level.profiles[profile.index()].radius);
    let make = values.get(BASE).and_then(|name| base(name).ok()).unwrap_or(MoverSettings::new);
    let [radius, speed] = [radius, pixels(SPEED).unwrap_or(0.0)].map(|pixels| reader.coordinates.length_out(pixels));
    SETTINGS.iter().fold(make(radius, speed), |settings, setting| {
        values.get(setting.name).and_then(|value| reader.apply(settings, setting, value).ok()).unwrap_or(settings)
    })
}

fn base(value: &PropertyValue) -> Result<Preset, Expected> {
    PRESETS.parse(value.as_str().unwrap_or_default(), BASE).map_err(expected)
}

fn expected(error: Error) -> Expected {
    if let Error::Invalid { expected, .. } = error { expected } else { "a finite number, and not so large" }
}

/// What gives a value its meaning on one map.
struct Reader<'a> {
    coordinates: Coordinates,
    profiles: &'a [&'a str],
}

impl Reader<'_> {
    fn apply(&self, to: MoverSettings, setting: &Setting, value: &PropertyValue) -> Result<MoverSettings, Expected> {
        let number = value.as_float().ok_or("a number");
        let amount = number.map(|number| match setting.unit {
            Some(Unit::Length | Unit::Speed | Unit::Acceleration) => self.coordinates.length_out(number),
            Some(Unit::Time | Unit::TurnRate | Unit::Factor) | None => number as f32,
        });
        Ok(match setting.access {
            Access::Amount(property) => (property.set)(to, amount?),
            Access::OptionalAmount(property) => (property.set)(to, Some(amount?)),
            Access::Whole(property, bounds) => {
                (property.set)(to, bounds.check(number.unwrap_or(f64::NAN), setting.name).map_err(expected)?)
            }
            Access::Flag(property) => (property.set)(to, value.as_bool().ok_or("true or false")?),
            Access::Detail(property) => {
                (property.set)(to, DETAILS.parse(value.as_str().unwrap_or_default(), setting.name).map_err(expected)?)
            }
            Access::Profile(property) => (property.set)(to, Some(self.profile(value)?)),
        })
    }

    fn profile(&self, name: &PropertyValue) -> Result<ProfileId, Expected> {
        let index = self.profiles.iter().position(|&known| name.as_str() == Some(known));
        index.map(|index| ProfileId(index as u32)).ok_or("the name of a profile")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::Contents;

    #[test]
    fn what_a_later_release_may_write_is_passed_over() {
        let (town, _) = Contents::read(include_bytes!("../../examples/town.nav")).unwrap();
        let numbers = [("radius", 2), ("speed", 50), ("team", 900), ("swims", 1), ("priority", 3)];
        let words = [("base", "dragon"), ("detail", "asleep")].map(|(key, word)| (key, PropertyValue::from(word)));
        let values = numbers.map(|(key, number)| (key, number.into())).into_iter().chain(words).collect();
        assert_eq!(preset_settings(&town.level, &values), MoverSettings::new(2.0, 50.0).with_priority(3));
    }
}
