//! A mover's settings as numbers, by the runtime's table of them.

use crate::{
    error::{Result, invalid, item},
    pointers::{optional_text, required, slice},
    things::profile,
};
use std::ffi::c_char;
use waybake::{
    MoverSettings, NavMap,
    internal::presets,
    names::{Access, DETAILS, SETTINGS},
};

#[repr(C)]
pub struct WaybakeSettingValue {
    /// A `WaybakeSetting`.
    pub setting: u32,
    /// A flag is 0 or 1, a profile its index, and a detail a `WaybakeDetail`. NaN switches off those that can be.
    pub value: f64,
}

/// All the settings that are not given follow from the preset, the radius and the speed.
#[repr(C)]
pub struct WaybakeSettings {
    /// "hero", "minion", "boss", "vehicle", one of the game's own, or null.
    pub preset: *const c_char,
    /// With a preset of the game's own, 0 means the preset's.
    pub radius: f32,
    /// The same for its top speed.
    pub speed: f32,
    pub values: *const WaybakeSettingValue,
    pub value_count: usize,
}

pub unsafe fn read(map: &NavMap, given: *const WaybakeSettings) -> Result<MoverSettings> {
    let given = required(given, "settings")?;
    let settings = match optional_text(given.preset, "preset")? {
        Some(name) => {
            let is_own = map.presets().any(|(own, _)| own == name);
            let [radius, speed] = [given.radius, given.speed].map(|value| (value != 0.0 || !is_own).then_some(value));
            presets::settings(map, name, radius, speed)?
        }
        None => MoverSettings::new(given.radius, given.speed),
    };
    let values = slice(given.values, given.value_count, "values")?;
    values.iter().try_fold(settings, |settings, given| set(map, settings, given.setting, given.value))
}

pub fn set(map: &NavMap, settings: MoverSettings, setting: u32, value: f64) -> Result<MoverSettings> {
    let setting = item(SETTINGS, setting, "setting")?;
    let index =
        || if f64::from(value as u32) == value { Ok(value as u32) } else { Err(invalid(setting.name, "an index")) };
    Ok(match setting.access {
        Access::Amount(property) => (property.set)(settings, value as f32),
        Access::OptionalAmount(property) => (property.set)(settings, (!value.is_nan()).then_some(value as f32)),
        Access::Whole(property, bounds) => (property.set)(settings, bounds.check(value, setting.name)?),
        Access::Flag(property) if value == 0.0 || value == 1.0 => (property.set)(settings, value == 1.0),
        Access::Flag(_) => return Err(invalid(setting.name, "0 or 1")),
        Access::Detail(property) => (property.set)(settings, item(DETAILS.values(), index()?, "detail")?),
        Access::Profile(property) if value.is_nan() => (property.set)(settings, None),
        Access::Profile(property) => (property.set)(settings, Some(profile(map, index()?)?)),
    })
}

pub fn get(settings: &MoverSettings, setting: u32) -> Result<f64> {
    Ok(match item(SETTINGS, setting, "setting")?.access {
        Access::Amount(property) => (property.get)(settings).into(),
        Access::OptionalAmount(property) => (property.get)(settings).map_or(f64::NAN, f64::from),
        Access::Whole(property, _) => (property.get)(settings) as f64,
        Access::Flag(property) => (property.get)(settings).into(),
        Access::Detail(property) => {
            DETAILS.values().take_while(|&detail| detail != (property.get)(settings)).count() as f64
        }
        Access::Profile(property) => (property.get)(settings).map_or(f64::NAN, |profile| profile.index() as f64),
    })
}
