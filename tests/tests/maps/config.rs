//! `waybake.toml`.

use crate::support::*;
use waybake::Coordinates;
use waybake_baker::{BakeOptions, GridOptions, MapSource, ProfileOptions};

/// By default its first two cells are solid.
fn project(config: &str) -> Project {
    let tiles = tileset(&["", "collides=true", "enter_from= height=2.0", "enter_from=up ledge=true"]);
    let things = [on_cell(4, r#"name="blocker""#, ""), on_cell(5, r#"type="crate""#, "")];
    let house = format!(r#"<group name="house">{}</group>"#, layer("Props 1", "0,2,3,4,0,0"));
    Project::row(&(tiles + &layer("walls", "1,0,0,0,0,0") + &house + &objects("things", &things))).config(config)
}

#[test]
fn rules_select_by_layer_name_class_property_and_tile() {
    for (config, walls) in [
        ("", "##...."),
        ("default_rules = false", "......"),
        ("[[not_solid]]\nlayer = 'WALLS'", ".#...."),
        ("[[ignore]]\nlayer = 'house'", "#....."),
        ("[[solid]]\nlayer = ['props ?', 'other']", "####.."),
        ("[[solid]]\nlayer = 'house/*'\n[[not_solid]]\nproperty = 'ledge'", "###..."),
        ("[[solid]]\nname = 'block*'", "##..#."),
        ("[solid]\nclass = 'Crate'", "##...#"),
        ("[[solid]]\nkind = 'object'", "##..##"),
        ("[[solid]]\nproperty = 'enter_from'\nvalue = ''", "###..."),
        ("[[solid]]\nproperty = 'Enter_From'\nvalue = '*'", "####.."),
        ("[[solid]]\nproperty = 'height'\nvalue = [1, 2]", "###..."),
        ("[[solid]]\ntileset = 'things'\ntiles = [3, '7-9']", "##.#.."),
        ("default_rules = false\n[[solid]]\nlayer = 'walls'\nproperty = 'collides'", "......"),
        ("[[walkable]]\nkind = 'tile'", "##..##"),
        ("[[walkable]]\nlayer = 'things'", "####.."),
    ] {
        assert_eq!(project(config).walls(), walls, "{config}");
    }
}

#[test]
fn a_property_that_a_rule_takes_for_a_bool_must_be_one_unless_its_layer_is_ignored() {
    let rule = "[[solid]]\nproperty = 'enter_from'\n";
    assert_mentions(&project(rule).error(), &["tile 3 of", "enter_from is \"up\"", "value = \"*\""]);
    assert_eq!(project(&format!("{rule}[[ignore]]\nlayer = 'house'")).walls(), "#.....");
}

#[test]
fn tile_shapes_can_be_ignored() {
    let project = Project::row(&(shaped_tileset(r#"<object width="2" height="2"/>"#) + &layer("walls", "1,0,0,0,0,0")));
    assert_eq!(project.walls(), "......");
    assert_eq!(project.config("tile_shapes = false").walls(), "#.....");
}

#[test]
fn a_later_terrain_rule_beats_an_earlier_one() {
    let config =
        "[[terrain]]\nlayer = 'things'\ncost = 2\n[[terrain]]\nclass = 'crate'\nterrain = 'lava'\ncost = 'blocked'";
    assert_eq!(project(config).costs()[3..], [1.0, 2.0, f32::INFINITY]);
}

#[test]
fn a_rule_that_matches_nothing_is_a_warning() {
    let warnings =
        project("[[solid]]\nname = 'blocker'\n\n[[solid]]\nlayer = 'rocks'\n[[quiet]]\nlayer = 'house'").warnings();
    assert_eq!(warnings.len(), 1);
    assert_mentions(&warnings[0], &["waybake.toml: line 4", "matches nothing", MAP, "house/Props 1"]);
}

const OPTIONS: &str = "
    radius = 6
    Open-Ground-Spacing = 512
    [profiles.walker]
    [profiles.boat]
    radius = 10.5
    costs = { water = 1, plain = 'blocked' }
    [coordinates]
    y_up = true
    origin = 'center'
    [grid]
    cell = [8, 4]
    tolerance = 0.5
";

fn options(walker_radius: f64, grid: GridOptions) -> BakeOptions {
    BakeOptions::new()
        .profile(ProfileOptions::new("walker", walker_radius))
        .profile(ProfileOptions::new("boat", 10.5).cost("water", 1.0).block("plain"))
        .coordinates(Coordinates::default().with_y_up(true).with_origin([48.0, 8.0]))
        .grid(grid.tolerance(0.5))
        .open_ground_spacing(512.0)
}

#[test]
fn profiles_keep_the_order_of_the_file() {
    assert_eq!(project(OPTIONS).read().options(), &options(6.0, GridOptions::new().cell(8.0, 4.0)));
}

#[test]
fn flags_beat_the_config() {
    let read = MapSource::new(MAP).radius(2.0).grid_cell(16.0).read_from(&project(OPTIONS).files()).unwrap();
    assert_eq!(read.options(), &options(2.0, GridOptions::new().cell(16.0, 16.0)));
}

#[test]
fn the_nearest_config_counts_unless_one_is_named() {
    let project = project("radius = 1").with("maps/waybake.toml", "radius = 2").with("other.toml", "radius = 3");
    let options = |source: MapSource| source.read_from(&project.files()).map(|read| read.options().clone());
    assert_eq!(options(MapSource::new(MAP)), Ok(BakeOptions::for_radius(2.0)));
    assert_eq!(options(MapSource::new(MAP).config("other.toml")), Ok(BakeOptions::for_radius(3.0)));
    assert_eq!(
        options(MapSource::new(MAP).config("lost.toml")).unwrap_err().to_string(),
        "lost.toml: there is no such file"
    );
}

#[test]
fn a_mistake_names_its_line_and_its_cure() {
    for (config, parts) in [
        ("\nraduis = 4", &["line 2", "unknown key \"raduis\"", "did you mean radius?"][..]),
        ("[[solid]]\nlayers = 'a'", &["line 2", "did you mean layer?"]),
        ("[profile.boat]", &["did you mean profiles?"]),
        ("[coordinates]\nyup = true", &["did you mean y_up?"]),
        ("[grid]\nzzz = 1", &["the keys here are cell, divisions, tolerance"]),
        ("[grid]\nradius = 1", &["radius belongs at the top"]),
        ("radius = 1\nRadius = 2", &["line 2", "given twice"]),
        ("radius = -1", &["radius must be", "not -1"]),
        ("radius = nan", &["radius must be", "not nan"]),
        ("radius = '4'", &["not the text \"4\""]),
        ("radius = 4,5", &["line 1", "radius = 4,5", "not valid TOML"]),
        ("[profiles.a]\ncosts.swamp = 0", &["line 2", "swamp must be a number above 0, or \"blocked\""]),
        ("[[profiles]]\nname = 'a'", &["[profiles.boat]"]),
        ("[coordinates]\norigin = 'middle'", &["\"bottom-left\"", "[x, y]"]),
        ("solid = ['walls']", &["must be a table", "[[solid]]"]),
        ("[[solid]]", &["selects nothing"]),
        ("[[solid]]\nlayer = []", &["empty list"]),
        ("[[solid]]\ntiles = 3", &["without tileset"]),
        ("[[solid]]\ntileset = 'a'\ntiles = '9-2'", &["line 3", "a range"]),
        ("[[terrain]]\nlayer = 'a'", &["what the ground is"]),
    ] {
        let error = project(config).error();
        assert!(error.starts_with("waybake.toml: line "), "{error}");
        assert_mentions(&error, parts);
    }
}

#[test]
fn every_config_in_the_manual_is_valid() {
    let manual = [
        include_str!("../../../docs/config.md"),
        include_str!("../../../docs/recipes.md"),
        include_str!("../../../docs/coordinates.md"),
        include_str!("../../../docs/floors.md"),
        include_str!("../../../docs/layouts.md"),
        include_str!("../../../docs/maps.md"),
        include_str!("../../../docs/warnings.md"),
    ]
    .concat();
    let configs: Vec<_> = manual.split("```toml\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert!(configs.len() > 5);
    for config in configs {
        project(config).with("cottage.tmx", tmx(r#"width="2" height="2""#, "")).read();
    }
}
