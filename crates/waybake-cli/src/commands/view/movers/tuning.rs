//! A mover's settings as sliders, and the code that gives a game the same settings.

use crate::pixels;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use waybake::{
    MoverSettings, NavMap, ProfileId,
    internal::profiles,
    names::{self, Access, PRESETS, Property, SETTINGS, Setting, Unit, UsualRange},
};

/// What the page calls the settings with no preset. Like each preset's name, it is that of the constructor.
const PLAIN: &str = "new";

/// A preset, and what has been changed from it. One of the map's own presets brings its radius and its
/// profile. With any other, the radius is that of the mover's profile.
#[derive(Clone, Serialize, Deserialize)]
pub struct Tuning {
    /// The plain settings stand in for one that the config no longer has.
    preset: String,
    /// In pixels a second.
    speed: f64,
    /// By the name of the setting, in the unit of its slider.
    changes: BTreeMap<String, f64>,
}

/// The presets that the page offers on every map.
pub fn preset_names() -> Vec<&'static str> {
    std::iter::once(PLAIN).chain(PRESETS.names()).collect()
}

/// A setting that has a slider. Sliders are in pixels, seconds and degrees, whatever the game's units are.
#[derive(Clone, Copy, Serialize)]
pub struct Slider {
    name: &'static str,
    #[serde(serialize_with = "unit_symbol")]
    unit: Unit,
    /// The least value, the greatest and the step.
    range: [f64; 3],
    #[serde(skip)]
    property: Property<f32>,
}

impl Slider {
    pub fn of(setting: &Setting) -> Option<Slider> {
        let Access::Amount(property) = setting.access else { return None };
        let UsualRange { least, most, step } = setting.range?;
        Some(Slider { name: setting.name, unit: setting.unit?, range: [least, most, step], property })
    }

    /// Those that change a value which the preset has chosen.
    fn over_preset() -> impl Iterator<Item = Slider> {
        SETTINGS.iter().filter(|setting| !setting.is_required()).filter_map(Slider::of)
    }

    /// The factor from the slider's unit to the game's.
    fn to_game(self, map: &NavMap) -> f64 {
        match self.unit {
            Unit::Length | Unit::Speed | Unit::Acceleration => map.coordinates().scale(),
            Unit::Time | Unit::Factor => 1.0,
            Unit::TurnRate => 1.0_f64.to_radians(),
        }
    }
}

fn unit_symbol<S: serde::Serializer>(unit: &Unit, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(match unit {
        Unit::Length => "px",
        Unit::Speed => "px/s",
        Unit::Acceleration => "px/s²",
        Unit::Time => "s",
        Unit::TurnRate => "°/s",
        Unit::Factor => "×",
    })
}

/// All that the page shows of a tuning.
#[derive(Serialize)]
pub struct Sheet {
    tuning: Tuning,
    sliders: Vec<SliderValue>,
    code: Code,
}

#[derive(Serialize)]
struct Code {
    rust: String,
    javascript: String,
}

#[derive(Serialize)]
struct SliderValue {
    #[serde(flatten)]
    slider: Slider,
    value: f64,
}

impl Tuning {
    pub fn settings(&self, map: &NavMap, profile: ProfileId) -> MoverSettings {
        let speed = rounded(self.speed * map.coordinates().scale());
        let of_preset = match map.preset(&self.preset) {
            Ok(own) if rounded(own.speed().into()) == speed => own,
            Ok(own) => own.scaled_to_speed(speed),
            Err(_) => {
                let radius = map.profiles().get(profile.index()).map_or(0.0, |profile| profile.radius());
                let make = PRESETS.parse(&self.preset, "preset").unwrap_or(MoverSettings::new);
                make(radius, speed).with_profile(Some(profile))
            }
        };
        self.changed(map).fold(of_preset, |settings, (slider, value)| (slider.property.set)(settings, value))
    }

    pub fn sheet(self, map: &NavMap, profile: ProfileId) -> Sheet {
        let settings = self.settings(map, profile);
        let sliders = Slider::over_preset().map(|slider| {
            let of_preset = f64::from((slider.property.get)(&settings)) / slider.to_game(map);
            SliderValue { slider, value: self.changes.get(slider.name).copied().unwrap_or(of_preset) }
        });
        Sheet { sliders: sliders.collect(), code: self.code(map, profile), tuning: self }
    }

    /// From centre to centre, in pixels, for a formation.
    pub fn spacing(&self, map: &NavMap, profile: ProfileId) -> f64 {
        /// Movers of no size still need to be told apart.
        const LEAST: f64 = 12.0;
        let settings = self.settings(map, profile);
        pixels::length(map, 3.0 * settings.radius() + settings.separation()).max(LEAST)
    }

    /// Each changed setting, in the game's units.
    fn changed(&self, map: &NavMap) -> impl Iterator<Item = (Slider, f32)> {
        Slider::over_preset().filter_map(|slider| {
            let value = self.changes.get(slider.name)?;
            Some((slider, rounded(value * slider.to_game(map))))
        })
    }

    fn code(&self, map: &NavMap, profile: ProfileId) -> Code {
        let settings = self.settings(map, profile);
        let (mut rust, mut fields) = self.preset_code(map, &settings);
        for (slider, value) in self.changed(map) {
            rust += &format!("\n    .with_{}({value:?})", slider.name);
            fields.push(format!("{}: {value}", names::camel_case(slider.name)));
        }
        if map.preset(&self.preset).is_err()
            && profiles::default_profile(map, settings.radius()) != Some(profile)
            && let Some(profile) = map.profiles().get(profile.index())
        {
            rust += &format!("\n    .with_profile(Some(map.profile({:?})?))", profile.name());
            fields.push(format!("profile: {:?}", profile.name()));
        }
        Code { rust, javascript: format!("{{ {} }}", fields.join(",\n  ")) }
    }

    /// The Rust and the fields of JavaScript that give the preset at this speed.
    fn preset_code(&self, map: &NavMap, settings: &MoverSettings) -> (String, Vec<String>) {
        let (preset, radius, speed) = (&self.preset, settings.radius(), settings.speed());
        let (named, sized) = (format!("preset: {preset:?}"), format!("radius: {radius}, speed: {speed}"));
        match map.preset(preset) {
            Ok(own) if own.speed() == speed => (format!("map.preset({preset:?})?"), vec![named]),
            Ok(_) => {
                let rust = format!("map.preset({preset:?})?\n    .scaled_to_speed({speed:?})");
                (rust, vec![named, format!("speed: {speed}")])
            }
            Err(_) if PRESETS.names().any(|name| name == preset) => {
                (format!("MoverSettings::{preset}({radius:?}, {speed:?})"), vec![named, sized])
            }
            Err(_) => (format!("MoverSettings::{PLAIN}({radius:?}, {speed:?})"), vec![sized]),
        }
    }
}

/// To four significant digits, so that the code is short and still says exactly what is running.
fn rounded(value: f64) -> f32 {
    format!("{value:.3e}").parse().unwrap_or(f32::NAN)
}
