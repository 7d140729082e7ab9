//! All the places where a map can say what a thing is, and which of them wins.

use crate::support::*;

const BOX: &str = r#"<object width="16" height="16"/>"#;

#[test]
fn the_nearest_statement_wins() {
    let tiles = tileset(&["", "collides=false", "solid=F", "blocked=T", "walkable=true"]);
    assert_eq!(
        Project::row(&(tiles.clone() + &layer_with("hedges", "collides=true", "1,2,3,4,5,0"))).walls(),
        "#..#.."
    );
    assert_eq!(Project::row(&(tiles.clone() + &layer("walls", "1,2,3,4,5,0"))).walls(), "#..#..");
    assert_eq!(
        Project::row(&(tiles.clone() + &layer_with("walls", "collides=false", "1,2,3,4,5,0"))).walls(),
        "...#.."
    );
    let group = format!(
        r#"<group name="walls">{}{}</group>"#,
        layer_with("a", "solid=false", "1,0,0,0,0,0"),
        layer("b", "0,1,0,0,0,0")
    );
    assert_eq!(Project::row(&(tiles.clone() + &group)).walls(), ".#....");
    let things = [
        tile_on_cell(0, 4, "", "collides=false"),
        tile_on_cell(1, 2, r#"type="wall""#, ""),
        on_cell(2, r#"type="wall""#, "solid=false"),
    ];
    assert_eq!(Project::row(&(tiles + &objects("things", &things))).walls(), ".#....");
}

#[test]
fn a_nearer_false_also_beats_the_ground_of_its_layer() {
    let body = tileset(&["", "isWater=false"]) + &layer_with("moat", "isWater=true", "1,2,1,0,0,0");
    assert_eq!(Project::row(&body).walls(), "#.#...");
    let layers = layer("sea", "1,1,0,0,0,0") + &layer_with("ford", "terrain=ford", "0,1,0,0,0,0");
    let group = format!("<group>{}{layers}</group>", properties("isWater=true"));
    assert_eq!(Project::row(&(tileset(&[""]) + &group)).walls(), "#.....");
}

#[test]
fn an_open_rule_cuts_a_doorway_for_a_door_that_is_drawn_over_a_wall() {
    let body = tileset(&[""]) + &layer("walls", "0,1,1,1,0,0") + &objects("doors", &[on_cell(2, r#"type="door""#, "")]);
    let project = Project::row(&body).config("[[open]]\nclass = 'door'");
    assert_eq!((project.walls(), project.bake().doors().len()), (".#.#..".into(), 1));
}

#[test]
fn collision_shapes_yield_only_to_a_statement_that_is_as_near() {
    let project = |of_tile: &str, of_layer, of_object| {
        let tiles = shaped_tileset(BOX).replace("<properties></properties>", &properties(of_tile));
        let things = objects("things", &[tile_on_cell(1, 1, "", of_object)]);
        Project::row(&(tiles + &layer_with("art", of_layer, "1,0,0,0,0,0") + &things)).walls()
    };
    assert_eq!(project("", "", "collides=false"), "#.....");
    assert_eq!(project("collides=false", "", ""), "......");
    assert_eq!(project("walkable=true", "collides=false", ""), "##....");
}

#[test]
fn layers_and_tiles_are_solid_by_their_classes() {
    let tiles = classed_tileset(&[("", ""), ("Wall", "")]);
    let rocks = layer("rocks", "1,0,0,0,0,0").replace("<layer", r#"<layer class="collision""#);
    let fences = objects("fences", &[on_cell(2, "", "")]).replace("<objectgroup", r#"<objectgroup class="solid""#);
    assert_eq!(Project::row(&(tiles + &rocks + &fences + &layer("ground", "1,1,1,1,2,1"))).walls(), "#.#.#.");
}

#[test]
fn a_tileset_and_a_group_of_shapes_speak_for_their_tiles() {
    let of_set = tileset(&["", "collides=false"])
        .replace(r#"tileheight="16">"#, &format!(r#"tileheight="16">{}"#, properties("collides=true")));
    assert_eq!(Project::row(&(of_set + &layer("ground", "1,2,3,0,0,0"))).walls(), "#.#...");
    assert_eq!(
        Project::row(&(shaped_tileset(&properties("solid=true")) + &layer("ground", "1,2,0,0,0,0"))).walls(),
        "#....."
    );
}

#[test]
fn a_terrain_speaks_for_the_tiles_that_are_mostly_of_it() {
    let xml = format!(
        r#"<tileset firstgid="1"><wangsets><wangset name="land" type="corner">{}<wangcolor name="grass"/><wangcolor name="lake">{}</wangcolor>
        <wangtile tileid="0" wangid="0,2,0,2,0,2,0,2"/><wangtile tileid="1" wangid="0,2,0,2,0,2,0,1"/>
        <wangtile tileid="2" wangid="0,2,0,2,0,1,0,1"/><wangtile tileid="3" wangid="0,1,0,1,0,1,0,1"/></wangset></wangsets></tileset>"#,
        properties("moveCost=2"),
        properties("isWater=true")
    );
    let json = r#"{ "type": "tileset", "wangsets": [{ "name": "land", "type": "corner",
        "properties": [{ "name": "moveCost", "type": "float", "value": 2 }],
        "colors": [{ "name": "grass" }, { "name": "lake", "properties": [{ "name": "isWater", "type": "bool", "value": true }] }],
        "wangtiles": [{ "tileid": 0, "wangid": [0,2,0,2,0,2,0,2] }, { "tileid": 1, "wangid": [0,2,0,2,0,2,0,1] },
            { "tileid": 2, "wangid": [0,2,0,2,0,1,0,1] }, { "tileid": 3, "wangid": [0,1,0,1,0,1,0,1] }] }] }"#;
    for tileset in [&*xml, json] {
        let project =
            Project::row(&(r#"<tileset firstgid="1" source="a"/>"#.to_owned() + &layer("ground", "1,2,3,4,5,0")))
                .with("maps/a", tileset);
        assert_eq!(project.costs(), [f32::INFINITY, f32::INFINITY, 2.0, 2.0, 1.0, 1.0]);
        assert_eq!(project.config("[[solid]]\nterrain_set = 'grass'").walls(), "##.#..");
    }
}

/// A tile of six cells' width, with a shape on each of the first four.
fn wide_tile(config: &str) -> Project {
    let shapes = [
        on_cell(0, r#"name="body""#, ""),
        on_cell(1, r#"type="hurt""#, "layer=2"),
        on_cell(2, "", "collides=false"),
        on_cell(3, r#"type="zone" name="reach""#, ""),
    ];
    let tiles = shaped_tileset(&shapes.concat()).replace(r#"tilewidth="16""#, r#"tilewidth="96""#);
    Project::row(&(tiles + &layer("art", "1,0,0,0,0,0"))).config(config)
}

#[test]
fn each_collision_shape_has_its_own_name_class_and_properties() {
    for (config, walls) in [
        ("", "##...."),
        ("[[not_solid]]\nclass = 'hurt'", "#....."),
        ("[[ignore]]\nproperty = 'layer'\nvalue = 2", "#....."),
        ("[[not_solid]]\nkind = 'shape'", "......"),
        ("tile_shapes = false\n[[solid]]\nname = 'body'", "#....."),
        ("[[solid]]\nlayer = 'art'", "##...."),
        ("[[solid]]\nproperty = 'collides'\nvalue = false", "###..."),
    ] {
        assert_eq!(wide_tile(config).walls(), walls, "{config}");
    }
    let map = wide_tile("").bake();
    assert_eq!(map.ground_at(first_profile(&map), [56.0, 8.0]).unwrap().zones(), [map.zone("reach").unwrap()]);
}

#[test]
fn the_cost_and_the_speed_of_an_item_or_a_creature_are_not_the_grounds() {
    let tiles = classed_tileset(&[
        ("wolf", "speed=90 cost=250"),
        ("gift", "cost=0"),
        ("", "cost=4"),
        ("rug", "moveCost=3"),
        ("terrain", "cost=2"),
    ]);
    let things: Vec<_> = (0..5).map(|column| tile_on_cell(column, column + 1, "", "")).collect();
    let project = Project::row(&(tiles + &objects("things", &things) + &layer("walls", "0,0,0,0,0,3")));
    assert_eq!(project.costs()[..5], [1.0, 1.0, 4.0, 3.0, 2.0]);
    let map = project.bake();
    assert_eq!(map.ground_at(first_profile(&map), [8.0, 8.0]).unwrap().speed(), 1.0);
    assert_eq!(project.warnings(), [""; 0]);
}

#[test]
fn door_tiles_that_touch_are_one_door_and_open_no_wall() {
    let tiles = classed_tileset(&[("door", ""), ("door", "open=false key=red"), ("", "")]);
    let project = Project::row(&(tiles.clone() + &layer("doors", "1,1,0,2,0,0") + &layer("walls", "0,0,0,0,0,1")));
    assert_eq!(project.walls(), "...#.#");
    let mut map = project.bake();
    assert_eq!(map.doors().iter().map(|door| door.name()).collect::<Vec<_>>(), ["door-0-0", "door-3-0", "door-5-0"]);
    assert_eq!(map.doors()[1].properties().get("key").unwrap().as_str(), Some("red"));
    map.set_door_open(map.door("door-0-0").unwrap(), false).unwrap();
    assert!(middles().take(2).all(|point| !is_walkable(&map, point)));

    let of_class = layer("gates", "3,0,3,0,3,3,3,0,3,3,3,0,3,0,0,0,0,3").replace("<layer", r#"<layer class="door""#);
    let map = Project::of_file(tmx(r#"width="6" height="3""#, &(tiles + &of_class))).bake();
    assert_eq!(map.doors().iter().map(|door| door.name()).collect::<Vec<_>>(), ["door-0-0", "door-2-0", "door-5-2"]);
}

#[test]
fn a_door_tile_with_collision_shapes_blocks_no_more_than_those() {
    let tiles = shaped_tileset(r#"<object width="3" height="16"/>"#).replace("<tile ", r#"<tile type="door" "#);
    let mut map = Project::row(&(tiles + &layer("house", "0,1,0,0,0,0"))).bake();
    assert_eq!([[17.0, 8.0], [24.0, 8.0]].map(|point| is_walkable(&map, point)), [false, true]);
    map.set_door_open(map.door("door-1-0").unwrap(), true).unwrap();
    assert!(is_walkable(&map, [17.0, 8.0]));
}

#[test]
fn a_link_can_refer_to_its_ends() {
    let link = |id: u32, references: &[(&str, u32)]| {
        let property = |(name, id): &(&str, u32)| format!(r#"<property name="{name}" type="object" value="{id}"/>"#);
        let properties: String = references.iter().map(property).collect();
        format!(r#"<object id="{id}" type="link" x="4" y="4"><properties>{properties}</properties><point/></object>"#)
    };
    let ends = objects("places", &[on_cell(1, "", ""), on_cell(2, r#"type="wall""#, ""), on_cell(4, "", "")]);
    let links = [
        link(10, &[("to", 5)]),
        link(11, &[("from", 2), ("twin", 5)]),
        link(12, &[("to", 99)]),
        link(13, &[("to", 3)]),
    ];
    let project = Project::row(&(objects("links", &links) + &ends));
    let found: Vec<_> = project.bake().links().iter().map(|link| [link.start(), link.end()]).collect();
    assert_eq!(found, [[[4.0, 4.0], [72.0, 8.0]], [[24.0, 8.0], [72.0, 8.0]]]);
    assert_mentions(&project.warnings()[0], &["object 12", "an object that is gone"]);
    assert_mentions(&project.warnings()[1], &["object 13", "in a wall"]);
}

#[test]
fn a_size_of_zero_leaves_that_of_the_template() {
    let project = Project::row(&objects("walls", &[r#"<object template="t.tx" x="16" width="0" height="0"/>"#.into()]));
    assert_eq!(project.with("maps/t.tx", format!("<template>{BOX}</template>")).walls(), ".#....");
}

#[test]
fn an_infinite_map_without_tiles_is_walkable_over_its_images() {
    let image = r#"<imagelayer offsetx="16"><image source="a.png" width="64" height="16"/></imagelayer>"#;
    let project = |more: &str| Project::of_file(tmx(r#"infinite="1""#, &(tileset(&[""]) + image + more)));
    assert_eq!(project(&objects("walls", &[on_cell(2, "", "")])).walls(), "#.#..#");
    assert_eq!(
        project(r#"<layer><data><chunk x="0" y="0" width="2" height="1">1,1</chunk></data></layer>"#).walls(),
        "..####"
    );
}

#[test]
fn what_is_open_is_walkable_whatever_is_solid_there() {
    let tiles = tileset(&["", "isWater=true", "moveCost=0.5"]);
    let layers = layer("ground", "0,0,2,2,2,0") + &layer("decks", "0,1,1,3,0,0") + &layer("walls", "1,1,0,0,0,1");
    let project = Project::row(&(tiles + &layers + &objects("gaps", &[on_cell(5, "", "")])));
    assert_eq!(project.walls(), "###.##");
    let project = project.config("[[open]]\nlayer = ['decks', 'gaps']");
    assert_eq!(project.walls(), "#...#.");
    assert_eq!(project.costs()[1..4], [1.0, 1.0, 0.5]);
    let boat = "profiles.boat.costs = { water = 1, plain = 'blocked' }\n[[open]]\nlayer = 'decks'";
    assert_eq!(project.config(boat).walls(), "###..#");
}

#[test]
fn rules_make_doors_zones_and_markers() {
    let body = classed_tileset(&[("", ""), ("torch", "lit=true")])
        + &layer("gates", "1,0,1,0,0,0")
        + &layer("long grass", "0,0,0,1,1,0")
        + &layer("props", "0,2,0,0,0,2")
        + &objects("walls", &[on_cell(4, r#"name="hatch""#, "")])
        + &objects("spots", &[on_cell(5, "", "")]);
    let config = "
        door = [{ layer = 'gates', door = 'portcullis', open = false }, { name = 'hatch' }]
        zone = [{ layer = 'long grass' }, { layer = 'spots', zone = 'goal' }]
        marker = [{ class = 'torch' }]";
    let project = Project::row(&body).config(config);
    assert_eq!(project.walls(), "#.#.#.");
    let map = project.bake();
    assert_eq!(
        map.doors().iter().map(|door| (door.name(), door.outlines().count())).collect::<Vec<_>>(),
        [("portcullis", 2), ("hatch", 1)]
    );
    assert_eq!(map.zones().iter().map(|zone| zone.name()).collect::<Vec<_>>(), ["long grass", "goal"]);
    let markers: Vec<_> =
        map.markers().iter().map(|marker| (marker.name(), marker.class(), marker.position())).collect();
    assert_eq!(markers, [("torch-1-0", "torch", [24.0, 8.0]), ("torch-5-0", "torch", [88.0, 8.0])]);
    assert_eq!(map.markers()[1].properties().get("lit").unwrap().as_str(), Some("true"));
}
