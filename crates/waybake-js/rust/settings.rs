//! What the game tells a crowd, read from plain objects: settings, orders, formations and budgets.

use crate::{
    error::{Result, invalid},
    input::{field, flag, is_set, number, optional, points, single, text},
    map::RawMap,
};
use wasm_bindgen::prelude::*;
use waybake::{Budget, Detail, Formation, MoverSettings, Order};

type Setting<T> = (&'static str, fn(&MoverSettings) -> T, fn(MoverSettings, T) -> MoverSettings);

const AMOUNTS: [Setting<f32>; 9] = [
    ("acceleration", MoverSettings::acceleration, MoverSettings::with_acceleration),
    ("braking", MoverSettings::braking, MoverSettings::with_braking),
    ("smoothing", MoverSettings::smoothing, MoverSettings::with_smoothing),
    ("turnRate", MoverSettings::turn_rate, MoverSettings::with_turn_rate),
    ("lookAhead", MoverSettings::look_ahead, MoverSettings::with_look_ahead),
    ("cornerMargin", MoverSettings::corner_margin, MoverSettings::with_corner_margin),
    ("strayDistance", MoverSettings::stray_distance, MoverSettings::with_stray_distance),
    ("replanCooldown", MoverSettings::replan_cooldown, MoverSettings::with_replan_cooldown),
    ("separation", MoverSettings::separation, MoverSettings::with_separation),
];
const FLAGS: [Setting<bool>; 2] = [
    ("forwardOnly", MoverSettings::forward_only, MoverSettings::with_forward_only),
    ("immovable", MoverSettings::immovable, MoverSettings::with_immovable),
];
const DETAILS: [(&str, Detail); 3] =
    [("full", Detail::Full), ("reduced", Detail::Reduced), ("minimal", Detail::Minimal)];

pub fn read_settings(map: &RawMap, given: &JsValue) -> Result<MoverSettings> {
    let preset = match optional(given, "preset", text)?.as_deref() {
        None => MoverSettings::new,
        Some("hero") => MoverSettings::hero,
        Some("minion") => MoverSettings::minion,
        Some("boss") => MoverSettings::boss,
        Some("vehicle") => MoverSettings::vehicle,
        Some(_) => return Err(invalid("preset", r#""hero", "minion", "boss" or "vehicle""#)),
    };
    let radius = single(&field(given, "radius"), "mover's radius")?;
    let mut settings = preset(radius, single(&field(given, "speed"), "mover's speed")?);
    for (name, _, with) in AMOUNTS {
        settings = optional(given, name, single)?.into_iter().fold(settings, with);
    }
    for (name, _, with) in FLAGS {
        settings = optional(given, name, flag)?.into_iter().fold(settings, with);
    }
    settings = optional(given, "priority", priority)?.into_iter().fold(settings, MoverSettings::with_priority);
    settings = optional(given, "detail", detail)?.into_iter().fold(settings, MoverSettings::with_detail);
    Ok(settings.with_push_through_after(optional(given, "pushThroughAfter", single)?).with_profile(optional(
        given,
        "profile",
        |profile, _| map.profile_id(profile),
    )?))
}

pub fn write_settings(map: &RawMap, settings: MoverSettings) -> JsValue {
    let written = object! {
        radius: settings.radius(),
        speed: settings.speed(),
        priority: settings.priority(),
        pushThroughAfter: settings.push_through_after(),
        detail: DETAILS.iter().find(|(_, detail)| *detail == settings.detail()).map(|(name, _)| *name),
        profile: settings.profile().map(|profile| map.things.profile(profile)),
    };
    AMOUNTS.iter().for_each(|(name, get, _)| crate::output::set(&written, name, get(&settings).into()));
    FLAGS.iter().for_each(|(name, get, _)| crate::output::set(&written, name, get(&settings).into()));
    written
}

fn priority(value: &JsValue, what: &'static str) -> Result<i8> {
    let priority = number(value, what)?;
    let whole = priority as i8;
    if f64::from(whole) == priority { Ok(whole) } else { Err(invalid(what, "a whole number from -128 to 127")) }
}

fn detail(value: &JsValue, what: &'static str) -> Result<Detail> {
    let name = text(value, what)?;
    let found = DETAILS.iter().find(|(known, _)| *known == name);
    found.map(|(_, detail)| *detail).ok_or_else(|| invalid(what, r#""full", "reduced" or "minimal""#))
}

pub fn with_options(order: Order, options: &JsValue) -> Result<Order> {
    let order = optional(options, "orElse", points)?.into_iter().flatten().fold(order, Order::or_else);
    Ok(order
        .dwell(optional(options, "dwell", single)?.unwrap_or(0.0))
        .range(optional(options, "range", single)?.unwrap_or(0.0))
        .partial(is_set(options, "partial")?))
}

pub fn read_formation(given: &JsValue) -> Result<Formation> {
    if let Some(offsets) = optional(given, "offsets", points)? {
        return Ok(Formation::offsets(offsets));
    }
    let shape = match text(&field(given, "shape"), "formation's shape")?.as_str() {
        "line" => Formation::line,
        "column" => Formation::column,
        "square" => Formation::square,
        "diamond" => Formation::diamond,
        "wedge" => Formation::wedge,
        _ => return Err(invalid("formation's shape", r#""line", "column", "square", "diamond" or "wedge""#)),
    };
    Ok(shape(single(&field(given, "spacing"), "formation's spacing")?))
}

pub fn read_budget(given: &JsValue) -> Result<Budget> {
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
