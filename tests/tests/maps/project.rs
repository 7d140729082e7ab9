//! The classes and enums of the `.tiled-project` above a map.

use crate::support::*;
use std::path::PathBuf;

pub const TYPES: &str = r#"{ "propertyTypes": [
    { "name": "Boulder", "type": "class", "useAs": ["tile", "layer"], "members": [{ "name": "collides", "type": "bool", "value": true }] },
    { "name": "door", "type": "class", "useAs": ["object"], "members": [{ "name": "open", "type": "bool", "value": false }] },
    { "name": "Body", "type": "class", "useAs": ["property"], "members": [
        { "name": "solid", "type": "bool", "value": true }, { "name": "mass", "type": "float", "value": 2 },
        { "name": "on", "type": "int", "propertyType": "Ground", "value": 0 }] },
    { "name": "Chest", "type": "class", "members": [
        { "name": "gold", "type": "int", "value": 10 }, { "name": "body", "type": "class", "propertyType": "Body", "value": { "mass": 40 } }] },
    { "name": "Ground", "type": "enum", "storageType": "int", "values": ["grass", "water", "mud"] },
    { "name": "Sides", "type": "enum", "storageType": "int", "values": ["north", "east", "south"], "valuesAsFlags": true }
] }"#;

fn project(body: &str) -> Project {
    Project::row(body).with("game.tiled-project", TYPES)
}

fn boulders() -> Project {
    let things = [on_cell(2, r#"type="Boulder""#, ""), tile_on_cell(3, 1, "", ""), on_cell(4, r#"type="door""#, "")];
    let of_class = layer("rubble", "0,0,0,0,0,3").replace("<layer", r#"<layer class="Boulder""#);
    project(
        &(classed_tileset(&[("Boulder", ""), ("Boulder", "collides=false")])
            + &layer("ground", "1,2,0,0,0,0")
            + &objects("things", &things)
            + &of_class),
    )
}

#[test]
fn a_class_gives_its_defaults_to_what_it_is_for() {
    assert_eq!(boulders().walls(), "#..###");
    assert_eq!(boulders().bake().marker("Boulder-4").unwrap().position(), [56.0, 8.0]);
    assert_eq!(boulders().config("project = false").walls(), "......");
}

#[test]
fn the_nearest_project_is_an_input_unless_another_is_named() {
    let read = boulders().read();
    assert!(read.files().contains(&PathBuf::from("game.tiled-project")));
    assert_ne!(
        boulders().with("game.tiled-project", TYPES.replace("40", "41")).read().source_hash(),
        read.source_hash()
    );
    let nearer = boulders().with("maps/empty.tiled-project", "{}");
    assert_eq!(nearer.walls(), "......");
    assert_eq!(nearer.clone().config("project = 'game.tiled-project'").walls(), "#..###");
    assert_mentions(&nearer.config("project = 'lost.tiled-project'").error(), &["lost.tiled-project", "no such file"]);
}

#[test]
fn a_number_that_a_class_leaves_at_zero_is_not_set() {
    let types = r#"{ "propertyTypes": [{ "name": "terrain", "type": "class", "members": [
        { "name": "moveCost", "type": "float", "value": 0 }, { "name": "speed", "type": "int", "value": 0 }] }] }"#;
    let things = [on_cell(0, r#"type="terrain""#, "moveCost=3"), on_cell(1, r#"type="terrain""#, "speed=0.5")];
    assert_eq!(Project::row(&objects("things", &things)).with(".tiled-project", types).costs()[..2], [3.0, 1.0]);
}

#[test]
fn a_damaged_project_or_a_second_one_is_a_warning() {
    assert_mentions(
        &boulders().with("game.tiled-project", "{\n,").warnings()[0],
        &["game.tiled-project", "line 2", "without the classes"],
    );
    assert_mentions(&boulders().with("old.tiled-project", "{}").warnings()[0], &["game.tiled-project", "project = "]);
}

#[test]
fn rules_select_by_members_enums_and_lists() {
    let tile = |id, property: &str| {
        format!(r#"<tile id="{id}"><properties><property {property}</property></properties></tile>"#)
    };
    let tiles = [
        tile(0, r#"name="body" type="class" propertytype="Body">"#),
        tile(1, r#"name="terrain" type="int" propertytype="Ground" value="1">"#),
        tile(2, r#"name="sides" type="int" propertytype="Sides" value="5">"#),
        tile(3, r#"name="tags" type="list"><item value="stone"/><item type="int" value="7"/>"#),
    ];
    let project =
        project(&format!(r#"<tileset firstgid="1">{}</tileset>{}"#, tiles.concat(), layer("ground", "1,2,3,4,0,0")));
    for (config, walls) in [
        ("solid = { property = 'body.solid' }", "#....."),
        ("solid = { property = 'body.on', value = 'grass' }", "#....."),
        ("profiles.walker.costs.water = 'blocked'", ".#...."),
        ("solid = { property = 'terrain', value = 1 }", ".#...."),
        ("solid = { property = 'sides', value = 'south' }", "..#..."),
        ("solid = { property = 'sides', value = 'east' }", "......"),
        ("solid = { property = 'tags', value = 'stone' }", "...#.."),
        ("solid = { property = 'tags', value = 7 }", "...#.."),
    ] {
        assert_eq!(project.clone().config(config).walls(), walls, "{config}");
    }
}

#[test]
fn classes_that_hold_themselves_end_or_are_refused() {
    let with_members = |count| {
        let member =
            |index| format!(r#"{{ "name": "m{index}", "type": "class", "propertyType": "A", "value": {{}} }}"#);
        let members: Vec<_> = (0..count).map(member).collect();
        let types = format!(
            r#"{{ "propertyTypes": [{{ "name": "A", "type": "class", "members": [{}] }}] }}"#,
            members.join(",")
        );
        Project::row(&objects("walls", &[on_cell(0, r#"type="A""#, "")])).with("a.tiled-project", types)
    };
    assert_eq!(with_members(1).walls(), "#.....");
    assert_mentions(&with_members(30).error(), &["limit", "copied from classes"]);
}
