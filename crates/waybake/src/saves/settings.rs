//! Movers' settings in a save. Each is stored by its name, and only if it is not the default, so that a release can add
//! settings without changing the format.

use super::Fault;
use crate::base::{ProfileId, require};
use crate::crowd::agent::settings::{Detail, MoverSettings};
use crate::crowd::table::Table;
use crate::format::save::crowd::SettingsData;
use crate::format::{List, Text};
use crate::names::{Access, SETTINGS, Setting};

/// The levels of detail, by their numbers in a save.
const DETAILS: [Detail; 4] = [Detail::Full, Detail::Reduced, Detail::Minimal, Detail::RouteOnly];
/// The number for an optional setting that is switched off.
const NONE: f64 = -1.0;
/// How many settings of the same radius and speed are looked through for an equal one.
const MOST_COMPARED: usize = 16;

/// The different settings of a crowd's movers.
#[derive(Default)]
pub struct Catalogue<'a> {
    names: Vec<&'static str>,
    records: Vec<SettingsData>,
    /// Per record: its settings, and the record before it that has the same radius and speed.
    known: Vec<(&'a MoverSettings, Option<u32>)>,
    /// By radius and speed.
    latest: Table<u32>,
}

impl<'a> Catalogue<'a> {
    /// The index of their record.
    pub fn enter(&mut self, settings: &'a MoverSettings) -> u32 {
        let key = u64::from(settings.radius().to_bits()) << 32 | u64::from(settings.speed().to_bits());
        let alike = std::iter::successors(self.latest.get(&key).copied(), |&index| self.known[index as usize].1);
        if let Some(index) = alike.take(MOST_COMPARED).find(|&index| self.known[index as usize].0 == settings) {
            return index;
        }
        let (index, record) = (self.records.len() as u32, self.record(settings));
        self.known.push((settings, self.latest.insert(key, index)));
        self.records.push(record);
        index
    }

    pub fn finish(self) -> (List<Text>, List<SettingsData>) {
        (self.names.into_iter().map(|name| Text(name.to_owned())).collect(), self.records.into())
    }

    fn record(&mut self, settings: &MoverSettings) -> SettingsData {
        let (radius, speed) = (settings.radius(), settings.speed());
        let (plain, mut values) = (MoverSettings::new(radius, speed), Vec::new());
        for setting in SETTINGS.iter().filter(|setting| number(setting, settings) != number(setting, &plain)) {
            let name = self.names.iter().position(|&name| name == setting.name).unwrap_or_else(|| {
                self.names.push(setting.name);
                self.names.len() - 1
            });
            values.push((name as u32, number(setting, settings)));
        }
        SettingsData { radius, speed, values: values.into() }
    }
}

/// Passes over the names that it does not know, since a later release may have written them.
pub fn read(names: &[Text], record: &SettingsData) -> Result<MoverSettings, Fault> {
    let mut settings = MoverSettings::new(record.radius, record.speed);
    for &(name, value) in record.values.iter() {
        let name = names.get(name as usize).ok_or("a setting has no name")?;
        require(value.is_finite(), "a setting is not a finite number")?;
        if let Some(setting) = SETTINGS.iter().find(|setting| setting.name == name.0) {
            settings = with_number(setting, settings, value).ok_or("a setting is out of range")?;
        }
    }
    Ok(settings)
}

fn number(setting: &Setting, of: &MoverSettings) -> f64 {
    match setting.access {
        Access::Amount(property) => (property.get)(of).into(),
        Access::OptionalAmount(property) => (property.get)(of).map_or(NONE, f64::from),
        Access::Whole(property, _) => (property.get)(of) as f64,
        Access::Flag(property) => (property.get)(of).into(),
        Access::Detail(property) => DETAILS.iter().take_while(|&&detail| detail != (property.get)(of)).count() as f64,
        Access::Profile(property) => (property.get)(of).map_or(NONE, |profile| profile.0.into()),
    }
}

fn with_number(setting: &Setting, to: MoverSettings, number: f64) -> Option<MoverSettings> {
    let optional = (number != NONE).then_some(number);
    Some(match setting.access {
        Access::Amount(property) => (property.set)(to, number as f32),
        Access::OptionalAmount(property) => (property.set)(to, optional.map(|amount| amount as f32)),
        Access::Whole(property, bounds) => (property.set)(to, bounds.check(number, setting.name).ok()?),
        Access::Flag(property) => (property.set)(to, number != 0.0),
        Access::Detail(property) => (property.set)(to, *DETAILS.get(number as usize)?),
        Access::Profile(property) => (property.set)(to, optional.map(|index| ProfileId(index as u32))),
    })
}
