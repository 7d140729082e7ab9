//! A game's own presets for movers, from the config or from code to the blob.

use crate::support::*;
use waybake::{
    Crowd, Detail, MoverSettings, NavMap, Properties, PropertyValue,
    internal::format::sections,
    names::{Access, SETTINGS},
};
use waybake_baker::{BakeOptions, Level, PresetOptions, bake};

const PROFILES: &str = "[profiles.walker]\nradius = 4\n[profiles.Cart]\nradius = 6\n";

fn project(config: &str) -> Project {
    Project::row("").config(config)
}

fn blob_with(presets: impl IntoIterator<Item = PresetOptions>) -> Result<Vec<u8>, String> {
    let options = presets.into_iter().fold(BakeOptions::for_radius(4.0), BakeOptions::preset);
    bake(&Level::new(96.0, 96.0), &options).map(|baked| baked.to_bytes()).map_err(|error| error.to_string())
}

#[test]
fn a_preset_comes_out_of_the_blob_in_the_games_units() {
    let presets = "[presets.ox]\nbase = 'Vehicle'\nspeed = 40\nprofile = 'cart'\n\
        [presets.ghost]\nradius = 3\nspeed = 80\nbraking = 100\nlook-ahead = 10\nturn_rate = 2\nsmoothing = 0.25\n\
        avoidance_strength = 2\nteam = 3\nlayers = 0b110\nimmovable = true\ndetail = 'route-only'\npush_through_after = 4";
    let baked = project(&format!("[coordinates]\nscale = 0.5\n{PROFILES}{presets}")).read().bake().unwrap();
    let map = NavMap::from_bytes(&baked.to_bytes()).unwrap();
    let ox = MoverSettings::vehicle(3.0, 20.0).with_profile(map.profile("Cart").ok());
    let ghost = (MoverSettings::new(1.5, 40.0).with_braking(50.0).with_look_ahead(5.0))
        .with_turn_rate(2.0)
        .with_smoothing(0.25)
        .with_avoidance_strength(2.0)
        .with_team(3)
        .with_layers(6)
        .with_immovable(true)
        .with_detail(Detail::RouteOnly)
        .with_push_through_after(Some(4.0));
    assert_eq!(map.presets().collect::<Vec<_>>(), [("ox", ox), ("ghost", ghost)]);
    Crowd::new(&map).add(&map, [24.0, 4.0], map.preset("ox").unwrap()).unwrap();
    assert_eq!(map.preset("orc").unwrap_err().to_string(), r#"no preset is named "orc": the map has ["ox", "ghost"]"#);
}

#[test]
fn every_setting_can_be_set() {
    let plain = MoverSettings::new(4.0, 80.0);
    for setting in SETTINGS {
        let value: PropertyValue = match setting.access {
            Access::Amount(_) | Access::OptionalAmount(_) => 3.into(),
            Access::Whole(..) => 4.into(),
            Access::Flag(property) => (!(property.get)(&plain)).into(),
            Access::Detail(_) => "minimal".into(),
            Access::Profile(_) => "default".into(),
        };
        let blob = blob_with([PresetOptions::new("one").set("speed", 80).set(setting.name, value)]).unwrap();
        assert_ne!(NavMap::from_bytes(&blob).unwrap().preset("one").unwrap(), plain, "{}", setting.name);
    }
}

#[test]
fn a_mistake_in_the_config_is_named_with_its_line() {
    for (line, cause) in [
        ("turnrate = 2", "did you mean turn_rate?"),
        ("base = 'orc'", r#"base must be "hero", "minion", "boss" or "vehicle""#),
        ("braking = 0", "braking must be above 0, not 0"),
        ("radius = 'big'", "radius must be a number"),
        ("separation = 1e300", "separation must be a finite number"),
        ("team = 32", "team must be a whole number from 0 to 31"),
        ("layers = [1, 2]", "layers must be a mask of 16 bits"),
        ("rooted = 1", "rooted must be true or false"),
        ("profile = 'boat'", r#"the profiles are ["default"]"#),
    ] {
        let error = project(&format!("[presets.guard]\nspeed = 80\n{line}")).error();
        assert!(error.contains("waybake.toml") && error.contains("line 3") && error.contains(cause), "{error}");
    }
    assert!(project("[presets.guard]\nradius = 4").error().contains(r#"the preset "guard" has no speed"#));
    assert!(project("[presets]\nspeed = 4").error().contains("such as [presets.guard]"));
}

#[test]
fn a_mistake_in_code_is_named_with_its_preset() {
    let guard = || PresetOptions::new("guard").set("speed", 80);
    for (presets, cause) in [
        (vec![guard(), guard()], "two presets have this name"),
        (vec![PresetOptions::new("guard")], "it has no speed"),
        (vec![guard().set("haste", 2)], r#"unknown key "haste""#),
        (vec![guard().set("speed", f64::NAN)], "speed must be a finite number"),
        (vec![guard().set("profile", "boat")], "profile must be the name of a profile"),
        (vec![guard().set("detail", Properties::default())], r#"detail must be "full""#),
    ] {
        let error = blob_with(presets).unwrap_err();
        assert!(error.contains(r#"preset "guard""#) && error.contains(cause), "{error}");
    }
}

#[test]
fn a_preset_that_no_crowd_would_take_is_a_warning() {
    let warnings = |preset: &str| {
        let baked = project(&format!("{PROFILES}[presets.ogre]\n{preset}")).read().bake().unwrap();
        baked.warnings().iter().filter(|warning| warning.place() == Some(r#"preset "ogre""#)).count()
    };
    assert_eq!(warnings("speed = 9\nradius = 6"), 0);
    assert_eq!(warnings("speed = 9\nradius = 7"), 1);
    assert_eq!(warnings("speed = 9\nradius = 6\nprofile = 'walker'"), 1);
    assert_eq!(warnings("speed = 3e38"), 1);
}

#[test]
fn only_a_blob_with_presets_has_their_section() {
    let has_section = |blob: Vec<u8>| sections(&blob).unwrap().iter().any(|section| section.tag == "PRES");
    assert!(has_section(blob_with([PresetOptions::new("guard").set("speed", 80)]).unwrap()));
    assert!(!has_section(blob_with([]).unwrap()));
}
