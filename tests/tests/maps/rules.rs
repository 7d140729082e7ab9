//! What a map means with no config.

use crate::support::*;

#[test]
fn a_property_on_a_group_applies_to_all_that_is_in_it() {
    let inner = layer("a", "1,0,0,0,0,0") + &objects("b", &[on_cell(2, "", "")]);
    let group = format!(r#"<group name="g" visible="0">{}{inner}</group>"#, properties("Collides=True"));
    assert_eq!(Project::row(&(tileset(&[""]) + &group + &layer("c", "1,1,1,1,1,1"))).walls(), "#.#...");
}

#[test]
fn objects_are_solid_by_class_or_property() {
    let things = [
        on_cell(0, r#"type="Wall""#, ""),
        on_cell(1, r#"class="obstacle""#, ""),
        on_cell(2, r#"type="wallpaper""#, "solid=0"),
        on_cell(3, "", "walkable=no"),
        on_cell(4, "", "collides="),
    ];
    assert_eq!(Project::row(&objects("things", &things)).walls(), "##.#..");
}

#[test]
fn a_tile_object_overrides_the_properties_of_its_tile() {
    let rock = |x, pairs| format!(r#"<object gid="1" x="{x}" y="16">{}</object>"#, properties(pairs));
    let body = tileset(&["solid=true"]) + &objects("things", &[rock(0, ""), rock(16, "solid=false")]);
    assert_eq!(Project::row(&body).walls(), "#.....");
}

#[test]
fn a_tile_whose_only_shape_is_a_point_blocks_its_cell_on_a_solid_layer() {
    let body = shaped_tileset(r#"<object x="3" y="3"><point/></object>"#) + &layer("walls", "0,1,0,0,0,0");
    assert_eq!(Project::row(&body).walls(), ".#....");
}

#[test]
fn tiles_with_a_box_round_all_of_them_are_outlined_together() {
    let body = shaped_tileset(r#"<object width="16" height="16"/>"#) + &layer("art", "1,2147483649,536870913,0,0,0");
    let read = Project::row(&body).read();
    let outlines: Vec<_> = read.level().walls().iter().flat_map(|shape| shape.paths()).collect();
    assert_eq!(outlines, [[[48.0, 0.0], [48.0, 16.0], [0.0, 16.0], [0.0, 0.0]]]);
}

#[test]
fn the_topmost_terrain_counts_and_a_tile_beats_its_layer() {
    let tiles = tileset(&["", "moveCost=3", "TERRAINCOST=0.8", "isWater=true moveCost=2"]);
    let layers = layer_with("marsh", "cost=5", "1,2,2,4,4,0") + &layer("roads", "0,1,3,0,3,0");
    let project = Project::row(&(tiles + &layers));
    assert_eq!(project.costs(), [5.0, 3.0, 0.8, f32::INFINITY, 0.8, 1.0]);
    assert_eq!(project.walls(), "...#..");
}

#[test]
fn only_an_object_of_class_terrain_has_a_cost_or_a_speed() {
    let things = [
        on_cell(0, r#"type="terrain""#, "cost=4 terrain=Swamp speed=0.25"),
        on_cell(1, r#"type="potion""#, "cost=free speed=-1"),
        on_cell(2, "", "moveCost=2"),
        on_cell(3, r#"type="terrain""#, "isSlow=true"),
    ];
    let project = Project::row(&objects("things", &things));
    let map = project.bake();
    let grounds: Vec<_> = middles().take(4).map(|point| map.ground_at(first_profile(&map), point).unwrap()).collect();
    assert_eq!(
        grounds.iter().map(|ground| [ground.cost(), ground.speed()]).collect::<Vec<_>>(),
        [[4.0, 0.25], [1.0, 1.0], [1.0, 1.0], [1.0, 0.5]]
    );
    assert!(grounds[0].terrain().is_some_and(|name| name.eq_ignore_ascii_case("swamp")));
    assert_mentions(&project.warnings()[0], &["object 3", "moveCost does nothing", "(at 32, 0)", "class terrain"]);
}

#[test]
fn zones_are_known_by_their_names() {
    let things = [on_cell(1, r#"type="zone" name="ловушка""#, ""), on_cell(2, r#"type="zone""#, "")];
    let map =
        Project::row(&(tileset(&["isHidden=true"]) + &layer("grass", "1,0,0,0,0,0") + &objects("walls", &things)))
            .bake();
    for (point, name) in middles().zip(["hidden", "ловушка", "zone-3"]) {
        assert_eq!(map.ground_at(first_profile(&map), point).unwrap().zones(), [map.zone(name).unwrap()]);
        assert!(is_walkable(&map, point));
    }
}

#[test]
fn a_door_is_a_door_even_on_a_solid_layer() {
    let doors = [on_cell(1, r#"type="door" name="gate""#, ""), on_cell(3, r#"type="Door""#, "open=false")];
    let project = Project::row(&objects("collision", &doors));
    assert_eq!(project.walls(), "...#..");
    let map = project.bake();
    assert_eq!(["gate", "door-4"].map(|name| map.is_door_open(map.door(name).unwrap())), [true, false]);
    assert!(map.markers().is_empty());
}

#[test]
fn a_link_runs_from_its_first_point_to_its_last() {
    let pairs = properties("oneWay=true cost=7");
    let link = format!(r#"<object id="9" type="link" x="8" y="8">{pairs}<polyline points="0,0 9,99 64,0"/></object>"#);
    let map = Project::row(&objects("walls", &[on_cell(2, "", ""), link])).bake();
    let [link] = map.links() else { panic!("not one link") };
    assert_eq!((link.name(), link.start(), link.end(), link.cost()), ("link-9", [8.0, 8.0], [72.0, 8.0], 7.0));
    assert!(map.route([4.0, 8.0], [90.0, 8.0]).is_ok());
    assert!(map.route([90.0, 8.0], [4.0, 8.0]).is_err());
}

#[test]
fn a_door_or_link_of_the_wrong_shape_is_a_warning() {
    let things = [on_cell(0, r#"type="link""#, ""), r#"<object id="2" type="door"><point/></object>"#.into()];
    let warnings = Project::row(&objects("things", &things)).warnings();
    assert_mentions(&warnings[0], &["object 1", "not a polyline"]);
    assert_mentions(&warnings[1], &["object 2", "no size"]);
}

#[test]
fn named_objects_are_markers_in_the_games_coordinates() {
    let things = [
        r#"<object id="1" name="start" type="spawn" x="8" y="4"><point/></object>"#.into(),
        r#"<object id="2" name="patrol" x="8" y="4"><polyline points="0,0 16,0 16,8"/></object>"#.into(),
        on_cell(4, r#"type="chest""#, ""),
    ];
    let config = "[coordinates]\ny_up = true\nscale = 0.25\norigin = 'bottom-left'";
    let map = Project::row(&objects("things", &things)).config(config).bake();
    let start = map.marker("start").unwrap();
    assert_eq!((start.class(), start.position()), ("spawn", [2.0, 3.0]));
    assert_eq!(map.marker("patrol").unwrap().points(), [[2.0, 3.0], [6.0, 3.0], [6.0, 1.0]]);
    assert_eq!(map.marker("chest-5").unwrap().position(), [18.0, 2.0]);
}

#[test]
fn an_instance_beats_its_template_whose_gid_counts_in_its_own_tileset() {
    let template =
        r#"<template><tileset firstgid="50" source="..\sets\a.tsx"/><object type="door" gid="51"/></template>"#;
    let body = objects("things", &[r#"<object template="../templates/t.tx" class="prop" x="16" y="16"/>"#.into()]);
    let project = Project::row(&body).with("templates/t.tx", template).with("sets/a.tsx", tileset(&["", "solid=true"]));
    assert_eq!(project.walls(), ".#....");
    assert_eq!(project.read().files(), [MAP, "templates/t.tx", "sets/a.tsx"].map(std::path::PathBuf::from));
}

#[test]
fn an_image_without_a_stated_size_is_measured() {
    let gif_32_by_16 = b"GIF89a\x20\x00\x10\x00\x00\x00\x00";
    let tiles = tileset(&["solid=true"]).replace("</tile>", r#"<image source="rock.gif"/></tile>"#);
    let project = Project::row(&(tiles + &objects("things", &[r#"<object gid="1" x="16" y="16"/>"#.into()])));
    assert_eq!(project.walls(), ".#....");
    assert_eq!(project.with("maps/rock.gif", gif_32_by_16).walls(), ".##...");
}

#[test]
fn rectangles_that_meet_in_decimals_meet_exactly() {
    let rectangles = [
        r#"<object x="1000.1" width="20.2" height="9"/>"#.into(),
        r#"<object x="1020.3" width="5" height="9"/>"#.into(),
    ];
    let read = Project::row(&objects("walls", &rectangles)).read();
    let corners: Vec<_> = read.level().walls().iter().flat_map(|shape| shape.paths()).collect();
    assert!((corners[0][1][0] - corners[1][0][0]).abs() < 1e-9);
}

#[test]
fn a_circle_has_just_enough_corners_to_be_within_a_quarter_pixel() {
    for radius in [3.0_f64, 16.0, 100.0, 5000.0] {
        let circle = format!(r#"<object width="{0}" height="{0}"><ellipse/></object>"#, 2.0 * radius);
        let corners =
            Project::row(&objects("walls", &[circle])).read().level().walls()[0].paths().next().unwrap().len();
        let gap = |corners: usize| radius * (1.0 - (std::f64::consts::PI / corners as f64).cos());
        assert!(gap(corners) <= 0.25 && gap(corners - 4) > 0.25, "{corners} corners for a radius of {radius}");
    }
}

#[test]
fn each_match_and_each_shape_names_its_layer_and_rule() {
    let body = tileset(&["", "moveCost=3"]) + &layer("walls", "1,1,0,0,0,0") + &layer("ground", "0,0,2,0,0,0");
    let read = Project::row(&(body + &objects("things", &[on_cell(5, r#"type="wall""#, "")]))).read();
    let matches: Vec<_> = read.matches().iter().map(ToString::to_string).collect();
    let expected = [
        r#"solid: 2 tiles on layer "walls" (layer name)"#,
        r#"terrain: 1 tile on layer "ground" (moveCost = 3)"#,
        r#"solid: 1 object on layer "things" (class wall)"#,
    ];
    assert_eq!(matches, expected);
    let labels: Vec<_> = read.level().walls().iter().filter_map(|shape| shape.label()).collect();
    assert_eq!(labels, [r#"layer "walls" (layer name)"#, r#"layer "things", object 6 (class wall)"#]);
}

#[test]
fn a_map_with_nothing_solid_gets_a_warning_that_lists_its_layers() {
    let warnings = Project::row(&(layer("ground", "1,1,1,1,1,1") + &objects("दीवारें", &[]))).warnings();
    assert_mentions(&warnings[0], &[MAP, "nothing is solid", r#""ground", "दीवारें""#]);
}
