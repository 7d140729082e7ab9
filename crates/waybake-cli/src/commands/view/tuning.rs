//! A mover's settings as sliders, and the code that gives a game the same settings.

use crate::pixels;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use waybake::{MoverSettings, NavMap, ProfileId};

/// A preset, and what has been changed from it. The radius is that of the mover's profile.
#[derive(Clone, Serialize, Deserialize)]
pub struct Tuning {
    preset: Preset,
    /// In pixels a second.
    speed: f64,
    /// By the name of the setting, in the unit of its slider.
    changes: BTreeMap<String, f64>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Preset {
    New,
    Hero,
    Minion,
    Boss,
    Vehicle,
}

impl Preset {
    /// Its constructor, with the name of that.
    fn constructor(self) -> (fn(f32, f32) -> MoverSettings, &'static str) {
        match self {
            Preset::New => (MoverSettings::new, "new"),
            Preset::Hero => (MoverSettings::hero, "hero"),
            Preset::Minion => (MoverSettings::minion, "minion"),
            Preset::Boss => (MoverSettings::boss, "boss"),
            Preset::Vehicle => (MoverSettings::vehicle, "vehicle"),
        }
    }
}

#[derive(Clone, Copy, Serialize)]
enum Unit {
    #[serde(rename = "px")]
    Pixels,
    #[serde(rename = "px/s²")]
    Acceleration,
    #[serde(rename = "s")]
    Seconds,
    #[serde(rename = "°/s")]
    Turning,
}

impl Unit {
    /// What one of it is in the game's units.
    fn in_game(self, map: &NavMap) -> f64 {
        match self {
            Unit::Pixels | Unit::Acceleration => map.coordinates().scale(),
            Unit::Seconds => 1.0,
            Unit::Turning => 1.0_f64.to_radians(),
        }
    }
}

struct Setting {
    name: &'static str,
    unit: Unit,
    /// The slider's least value, its greatest and its step.
    range: [f64; 3],
    get: fn(&MoverSettings) -> f32,
    set: fn(MoverSettings, f32) -> MoverSettings,
}

macro_rules! setting {
    ($name:ident, $set:ident, $unit:ident, $range:expr) => {{
        let (get, set) = (MoverSettings::$name, MoverSettings::$set);
        Setting { name: stringify!($name), unit: Unit::$unit, range: $range, get, set }
    }};
}

const SETTINGS: [Setting; 7] = [
    setting!(acceleration, with_acceleration, Acceleration, [10.0, 2000.0, 10.0]),
    setting!(braking, with_braking, Acceleration, [10.0, 2000.0, 10.0]),
    setting!(smoothing, with_smoothing, Seconds, [0.0, 0.5, 0.01]),
    setting!(turn_rate, with_turn_rate, Turning, [30.0, 1440.0, 10.0]),
    setting!(look_ahead, with_look_ahead, Pixels, [0.0, 160.0, 1.0]),
    setting!(corner_margin, with_corner_margin, Pixels, [0.0, 32.0, 0.5]),
    setting!(separation, with_separation, Pixels, [0.0, 32.0, 0.5]),
];

/// All that the page shows of a tuning.
#[derive(Serialize)]
pub struct Sheet {
    tuning: Tuning,
    sliders: Vec<Slider>,
    code: Code,
}

#[derive(Serialize)]
struct Code {
    rust: String,
    javascript: String,
}

#[derive(Serialize)]
struct Slider {
    name: &'static str,
    unit: Unit,
    range: [f64; 3],
    value: f64,
}

impl Tuning {
    pub fn settings(&self, map: &NavMap, profile: ProfileId) -> MoverSettings {
        let radius = map.profiles().iter().find(|known| known.id() == profile).map_or(0.0, |known| known.radius());
        let preset = self.preset.constructor().0(radius, rounded(self.speed * map.coordinates().scale()));
        let changed = self.changed(map).fold(preset, |settings, (setting, value)| (setting.set)(settings, value));
        changed.with_profile(Some(profile))
    }

    pub fn sheet(self, map: &NavMap, profile: ProfileId) -> Sheet {
        let settings = self.settings(map, profile);
        let sliders = SETTINGS.iter().map(|&Setting { name, unit, range, get, .. }| Slider {
            name,
            unit,
            range,
            value: self.changes.get(name).copied().unwrap_or(f64::from(get(&settings)) / unit.in_game(map)),
        });
        Sheet { sliders: sliders.collect(), code: self.code(map, &settings), tuning: self }
    }

    /// From centre to centre, in pixels, for a formation.
    pub fn spacing(&self, map: &NavMap, profile: ProfileId) -> f64 {
        /// Movers of no size still need to be told apart.
        const LEAST: f64 = 12.0;
        let settings = self.settings(map, profile);
        pixels::length(map, 3.0 * settings.radius() + settings.separation()).max(LEAST)
    }

    /// Each changed setting, in the game's units.
    fn changed(&self, map: &NavMap) -> impl Iterator<Item = (&'static Setting, f32)> {
        let in_game = |setting: &Setting| Some(rounded(self.changes.get(setting.name)? * setting.unit.in_game(map)));
        SETTINGS.iter().filter_map(move |setting| Some((setting, in_game(setting)?)))
    }

    fn code(&self, map: &NavMap, settings: &MoverSettings) -> Code {
        let ((_, preset), radius, speed) = (self.preset.constructor(), settings.radius(), settings.speed());
        let mut rust = format!("MoverSettings::{preset}({radius:?}, {speed:?})");
        let mut fields = vec![format!("radius: {radius}, speed: {speed}")];
        if !matches!(self.preset, Preset::New) {
            fields.insert(0, format!("preset: {preset:?}"));
        }
        for (setting, value) in self.changed(map) {
            rust += &format!("\n    .with_{}({value:?})", setting.name);
            fields.push(format!("{}: {value}", camel_case(setting.name)));
        }
        // A mover that names no profile gets the first that is wide enough.
        let implied = map.profiles().iter().find(|profile| profile.radius() >= radius);
        let own = map.profiles().iter().find(|profile| Some(profile.id()) == settings.profile());
        if let Some(own) = own.filter(|own| implied.is_none_or(|implied| implied.id() != own.id())) {
            rust += &format!("\n    .with_profile(Some(map.profile({:?})?))", own.name());
            fields.push(format!("profile: {:?}", own.name()));
        }
        Code { rust, javascript: format!("{{ {} }}", fields.join(",\n  ")) }
    }
}

fn camel_case(name: &str) -> String {
    let mut words = name.split('_');
    let first = words.next().unwrap_or_default().to_owned();
    words.fold(first, |name, word| name + &word[..1].to_uppercase() + &word[1..])
}

/// To four significant digits, so that the code is short and still says exactly what is running.
fn rounded(value: f64) -> f32 {
    format!("{value:.3e}").parse().unwrap_or(f32::NAN)
}
