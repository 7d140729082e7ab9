//! The tables from which the command, the viewer and the bindings take their names.

use waybake::{
    Detail, MoverSettings,
    internal::profiles,
    names::{Access, PRESETS, SETTINGS},
};
use waybake_baker::{BakeOptions, Level, ProfileOptions, Shape, bake};

/// The lines of the settings' debug form, which has one field on each.
fn fields(settings: MoverSettings) -> Vec<String> {
    format!("{settings:#?}").lines().map(|line| line.trim().to_owned()).collect()
}

#[test]
fn each_setting_writes_the_field_of_its_name() {
    let plain = MoverSettings::new(6.0, 80.0);
    for setting in SETTINGS {
        let changed = match setting.access {
            Access::Amount(property) => (property.set)(plain, 123.0),
            Access::OptionalAmount(property) => (property.set)(plain, Some(123.0)),
            Access::Whole(property, _) => (property.set)(plain, 4),
            Access::Flag(property) => (property.set)(plain, !(property.get)(&plain)),
            Access::Detail(property) => (property.set)(plain, Detail::Minimal),
            Access::Profile(property) => (property.set)(plain, Some(Default::default())),
        };
        let (_, first_change) = fields(plain).into_iter().zip(fields(changed)).find(|(old, new)| old != new).unwrap();
        assert!(first_change.starts_with(&format!("{}:", setting.name)), "{} wrote {first_change}", setting.name);
    }
}

#[test]
fn every_field_is_a_setting() {
    let lines = fields(MoverSettings::new(6.0, 80.0));
    let mut names: Vec<_> = lines.iter().filter_map(|line| Some(line.split_once(':')?.0)).collect();
    let mut settings: Vec<_> = SETTINGS.iter().map(|setting| setting.name).collect();
    names.sort_unstable();
    settings.sort_unstable();
    assert_eq!(settings, names);
}

#[test]
fn an_unknown_name_lists_the_known_ones() {
    assert_eq!(PRESETS.parse("boss", "preset").unwrap()(6.0, 80.0), MoverSettings::boss(6.0, 80.0));
    let error = PRESETS.parse("dragon", "preset").unwrap_err();
    assert_eq!(error.to_string(), r#"the preset must be "hero", "minion", "boss" or "vehicle""#);
}

#[test]
fn a_radius_chooses_the_first_or_the_narrowest_profile_that_is_wide_enough() {
    let mut level = Level::new(200.0, 200.0);
    level.add_wall(Shape::rectangle(0.0, 0.0, 20.0, 200.0));
    let profiles = [("mouse", 2.0), ("giant", 20.0), ("walker", 6.0)];
    let options = profiles
        .into_iter()
        .fold(BakeOptions::new(), |options, (name, radius)| options.profile(ProfileOptions::new(name, radius)));
    let map = bake(&level, &options).unwrap().into_map();
    assert_eq!(profiles::default_profile(&map, 5.0), map.profile("giant").ok());
    assert_eq!(profiles::narrowest_profile(&map, 5.0, [100.0, 100.0]), map.profile("walker").ok());
    assert_eq!(profiles::narrowest_profile(&map, 21.0, [100.0, 100.0]), None);
}
