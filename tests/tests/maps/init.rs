//! The config that `waybake init` makes.

use crate::support::*;
use std::path::{Path, PathBuf};
use waybake_baker::{BakeOptions, MapSource, internal::FirstConfig};

fn first_config(project: &Project, paths: &[&str]) -> FirstConfig {
    FirstConfig::new(&paths.iter().map(PathBuf::from).collect::<Vec<_>>(), None, project).unwrap()
}

/// Removes the `#` from the lines of the paragraph that has these words, but for its first.
fn turned_on(config: &str, words: &str) -> String {
    let paragraph = config.split("\n\n").find(|paragraph| paragraph.contains(words)).expect(words);
    config.replace(paragraph, &paragraph.replace("\n# ", "\n"))
}

fn village() -> Project {
    let layers = [
        ("Colliders", "1,0,0,0,0,0"),
        ("Wall", "0,1,1,0,0,0"),
        ("collision", "0,1,0,0,0,0"),
        ("Trees", "0,0,0,1,0,0"),
        ("a &quot;b&quot;&#10;radius = 9", "0,0,0,0,1,0"),
    ];
    Project::row(&(tileset(&[""]) + &layers.map(|(name, gids)| layer(name, gids)).concat()))
}

#[test]
fn likely_rules_are_on_and_each_other_candidate_is_one_comment() {
    let config = first_config(&village(), &[MAP]);
    assert_eq!(config.path, Path::new("maps/waybake.toml"));
    let project = village().config(&config.text);
    assert_eq!(project.read().options(), &BakeOptions::for_radius(6.0));
    let walls = |config: &str| village().config(&config.replace("radius = 6", "")).walls();
    assert_eq!(walls(&config.text), "##....");
    assert_eq!(walls(&turned_on(&config.text, "Trees")), "##.#..");
    assert_eq!(walls(&turned_on(&config.text, "Nothing blocks")), "##..#.");
    assert_eq!(walls(&turned_on(&config.text, "an engine")), "#....#");
}

#[test]
fn one_config_serves_many_maps_without_warnings_and_passes_over_a_broken_one() {
    let cave = tmx(r#"width="6" height="1""#, &objects("walls", &[on_cell(0, "", "")]));
    let project = village().with("maps/caves/a.tmx", cave).with("maps/broken.tmx", "<map");
    assert_eq!(first_config(&project, &["maps/caves/a.tmx", MAP]).path, Path::new("maps/waybake.toml"));
    let config = first_config(&project, &["maps"]);
    assert_mentions(&config.warnings[0].to_string(), &["broken.tmx"]);
    assert_eq!(MapSource::new("maps/caves/a.tmx").read_from(&project.config(&config.text)).unwrap().warnings(), []);
}

#[test]
fn a_config_that_the_new_one_would_hide_is_a_warning() {
    let config = first_config(&village().config("radius = 2"), &[MAP]);
    assert_eq!(config.warnings[0].file(), Some(Path::new("waybake.toml")));
}

#[test]
fn the_marks_of_an_engine_give_its_conventions() {
    let project = Project::row(&(tileset(&["", "ge_collide=true"]) + &layer("ground", "1,2,1,0,1,1")));
    assert_mentions(&first_config(&project, &[MAP]).text, &["\nconventions = \"grid-engine\"\n"]);
}
