//! What the game tells a crowd, read from plain objects: settings, formations and budgets.

use crate::{
    error::{Result, invalid},
    input::{expect_keys, field, flag, number, optional, points, single, text},
    map::RawMap,
    output::{ToJs, array, camel_case, key, newObject, set},
};
use std::sync::LazyLock;
use wasm_bindgen::prelude::*;
use waybake::{
    Budget, Formation, MoverSettings,
    internal::presets,
    names::{Access, Choices, DETAILS, FORMATIONS, SETTINGS, detail_name},
};

static KEYS: LazyLock<String> =
    LazyLock::new(|| SETTINGS.iter().fold("preset".to_owned(), |keys, setting| keys + " " + camel_case(setting.name)));

#[wasm_bindgen]
impl RawMap {
    pub fn presets(&self) -> JsValue {
        array(self.map.presets().map(|(name, _)| name))
    }

    pub fn preset(&self, name: &JsValue) -> Result<JsValue> {
        Ok(write_settings(self, &self.map.preset(&text(name, "name")?)?))
    }
}

pub fn read_settings(map: &RawMap, given: &JsValue) -> Result<MoverSettings> {
    let amount = |name, what| optional(given, name, |value, _| single(value, what));
    let settings = match optional(given, "preset", text)? {
        Some(name) => {
            presets::settings(&map.map, &name, amount("radius", "mover's radius")?, amount("speed", "mover's speed")?)?
        }
        None => MoverSettings::new(
            single(&field(given, "radius")?, "mover's radius")?,
            single(&field(given, "speed")?, "mover's speed")?,
        ),
    };
    overlay(map, settings, given)
}

/// The settings with those that are given in place of theirs. Another speed brings the handling with it.
pub fn read_changes(map: &RawMap, settings: MoverSettings, given: &JsValue) -> Result<MoverSettings> {
    if !given.is_object() || !field(given, "preset")?.is_undefined() {
        return Err(invalid("changes", "an object of settings, without a preset"));
    }
    let settings = optional(given, "radius", single)?.into_iter().fold(settings, MoverSettings::with_radius);
    let speed = optional(given, "speed", single)?.filter(|&speed| speed != settings.speed());
    overlay(map, speed.into_iter().fold(settings, MoverSettings::scaled_to_speed), given)
}

/// All but the radius and the speed. `null` switches off those that can be.
fn overlay(map: &RawMap, mut settings: MoverSettings, given: &JsValue) -> Result<MoverSettings> {
    expect_keys(given, &KEYS)?;
    for setting in SETTINGS.iter().filter(|setting| !setting.is_required()) {
        let name = camel_case(setting.name);
        let value = &field(given, name)?;
        if value.is_undefined() {
            continue;
        }
        settings = match setting.access {
            Access::OptionalAmount(property) if value.is_null() => (property.set)(settings, None),
            Access::Profile(property) if value.is_null() => (property.set)(settings, None),
            _ if value.is_null() => settings,
            Access::Amount(property) => (property.set)(settings, single(value, name)?),
            Access::OptionalAmount(property) => (property.set)(settings, Some(single(value, name)?)),
            Access::Whole(property, bounds) => (property.set)(settings, bounds.check(number(value, name)?, name)?),
            Access::Flag(property) => (property.set)(settings, flag(value, name)?),
            Access::Detail(property) => (property.set)(settings, choice(&DETAILS, value, name)?),
            Access::Profile(property) => (property.set)(settings, Some(map.profile_id(value)?)),
        };
    }
    Ok(settings)
}

pub fn write_settings(map: &RawMap, settings: &MoverSettings) -> JsValue {
    let written = newObject();
    for setting in SETTINGS {
        let value = match setting.access {
            Access::Amount(property) => (property.get)(settings).to_js(),
            Access::OptionalAmount(property) => (property.get)(settings).to_js(),
            Access::Whole(property, _) => ((property.get)(settings) as f64).to_js(),
            Access::Flag(property) => (property.get)(settings).to_js(),
            Access::Detail(property) => key(detail_name((property.get)(settings))),
            Access::Profile(property) => (property.get)(settings).map(|id| map.things.profile(id)).to_js(),
        };
        set(&written, camel_case(setting.name), value);
    }
    written
}

fn choice<T: Copy>(choices: &Choices<T>, name: &JsValue, what: &'static str) -> Result<T> {
    Ok(choices.parse(&text(name, what)?, what)?)
}

pub fn read_formation(given: &JsValue) -> Result<Formation> {
    expect_keys(given, "shape spacing offsets")?;
    if let Some(offsets) = optional(given, "offsets", points)? {
        return Ok(Formation::offsets(offsets));
    }
    let shape = choice(&FORMATIONS, &field(given, "shape")?, "formation's shape")?;
    Ok(shape(single(&field(given, "spacing")?, "formation's spacing")?))
}

pub fn read_budget(given: &JsValue) -> Result<Budget> {
    expect_keys(given, "plans thoughts")?;
    let count = |value: &JsValue, what| match number(value, what)? {
        count @ 0.0.. => Ok(count as u32),
        _ => Err(invalid(what, "0 or more")),
    };
    let budget = optional(given, "plans", count)?.into_iter().fold(Budget::default(), Budget::with_plans);
    Ok(optional(given, "thoughts", count)?.into_iter().fold(budget, Budget::with_thoughts))
}

pub fn write_budget(budget: Budget) -> JsValue {
    let count = |count| if count == u32::MAX { f64::INFINITY } else { f64::from(count) };
    object! { plans: count(budget.plans()), thoughts: count(budget.thoughts()) }
}
