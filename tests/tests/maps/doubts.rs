//! A warning names what may be misread, its lines of config settle it, and a map that is read rightly gets none.

use crate::support::*;

/// Its last cell is solid by a layer named `collision`.
fn beside_collision(body: &str) -> Project {
    Project::row(&(body.to_owned() + &objects("collision", &[on_cell(5, "", "")])))
}

fn plain(layers: &str) -> Project {
    beside_collision(&(tileset(&[""]) + layers))
}

fn one_tile(pairs: &str) -> Project {
    beside_collision(&(tileset(&["", pairs]) + &layer("ground", "2,1,1,1,1,1")))
}

/// The map has one warning, which mentions `word`. With its lines the map has these walls, and with `[[quiet]]` it
/// stays as it is. Either way the warning is gone.
#[track_caller]
fn assert_settled(project: Project, word: &str, walls: &str) {
    let warnings: Vec<_> = project.read().warnings().iter().map(ToString::to_string).collect();
    let [warning] = &warnings[..] else { panic!("{word}: {warnings:?}") };
    assert_mentions(warning, &[word, "(at "]);
    let lines = &warning[warning.find("\n    [[").expect(warning)..];
    assert_ne!(project.walls(), walls, "{word} changed the map on a guess");
    let cured = project.clone().config(lines);
    assert_eq!((cured.walls(), cured.warnings()), (walls.into(), vec![]), "{lines}");
    let quiet = project.clone().config(&format!("[[quiet]]{}", lines.split_once("]]").unwrap().1));
    assert_eq!((quiet.walls(), quiet.warnings()), (project.walls(), vec![]), "{lines}");
}

#[test]
fn a_layer_that_is_named_to_block_and_does_not_is_named() {
    for name in [
        "barrier",
        "Colliders",
        "Border",
        "Water",
        "Trees",
        "ObjectsOnCollide",
        "NotWalkable",
        "fences_2",
        "Colisiones",
        "Obstáculos",
        "colisão",
        "Murs",
        "Kollision",
        "Hindernisse",
        "ostacoli",
        "kolizje",
        "Препятствия",
        "стены",
        "碰撞层",
        "当たり判定",
        "충돌",
        "水",
    ] {
        assert_settled(plain(&layer(name, "1,0,0,0,0,0")), name, "#....#");
    }
}

#[test]
fn a_name_stays_text_in_the_lines_of_a_warning() {
    assert_settled(
        plain(
            &(layer("*fence &quot;\\'&#10;[[x]]", "1,0,0,0,0,0")
                + &layer("my fence &quot;\\'&#10;[[x]] art", "0,1,0,0,0,0")),
        ),
        "fence",
        "#....#",
    );
}

#[test]
fn a_class_a_name_or_a_property_that_suggests_blocking_is_named() {
    for (attributes, word) in
        [(r#"type="COLLISIONBOX""#, "COLLISIONBOX"), (r#"type="brick""#, "brick"), (r#"name="blocker""#, "blocker")]
    {
        assert_settled(
            plain(&objects("things", &[on_cell(0, attributes, ""), on_cell(1, r#"name="hero""#, "")])),
            word,
            "#....#",
        );
    }
    for pairs in [
        "blocked=",
        "collision=true",
        "isSolid=T",
        "passable=false",
        "canWalk=no",
        "collidable=2",
        "kind=solid",
        "enter_from=",
        "water=true",
    ] {
        assert_settled(one_tile(pairs), pairs.split('=').next().unwrap(), "#....#");
    }
}

#[test]
fn a_zero_among_marks_and_bare_shapes_are_named() {
    assert_settled(
        Project::row(&(tileset(&["Collidable=0", "Collidable=1"]) + &layer("marks", "1,2,0,0,0,0"))),
        "Collidable",
        "##....",
    );
    let shapes = objects("Object Layer 1", &[0, 1, 2].map(|column| on_cell(column, "", "")));
    assert_settled(
        Project::row(&(tileset(&[""]) + &layer("walls", "0,0,0,0,0,1") + &shapes)),
        "Object Layer 1",
        "###..#",
    );
    assert_settled(
        beside_collision(&(tileset(&["collides=false"]) + &layer("Obstacles", "1,0,0,0,0,0"))),
        "Obstacles",
        "#....#",
    );
}

#[test]
fn hidden_marks_and_named_trees_are_named() {
    let hidden = layer("Layer 3", "1,0,0,0,0,0").replace("<layer", r#"<layer visible="0""#);
    assert_settled(Project::row(&(tileset(&[""]) + &layer("walls", "0,0,0,0,0,1") + &hidden)), "Layer 3", "#....#");
    assert_settled(plain(&objects("Trees", &[tile_on_cell(0, 1, r#"name="Large""#, "")])), "Trees", "#....#");
}

#[test]
fn a_default_that_opens_a_solid_layer_is_named() {
    let types = r#"{ "propertyTypes": [{ "name": "Prop", "type": "class", "members": [{ "name": "solid", "value": false }] }] }"#;
    let project = Project::row(&(classed_tileset(&[("Prop", ""), ("", "")]) + &layer("walls", "1,2,0,0,0,0")));
    assert_settled(project.with("a.tiled-project", types), "default", "##....");
}

#[test]
fn what_blocks_and_looks_as_if_it_should_not_is_named() {
    let shaped = shaped_tileset(r#"<object width="16" height="16"/>"#);
    assert_settled(plain(&layer("Wall", "0,0,0,0,1,1")), "Wall", ".....#");
    let tagged = layer("trees_blocking", "0,1,0,0,0,0") + &layer("rocks_blocking", "0,0,1,0,0,0");
    assert_settled(plain(&(layer("walls", "1,0,0,0,0,0") + &tagged)), "walls", ".##..#");
    let of_objects = tileset(&["collides=true"]) + &objects("Wall", &[tile_on_cell(0, 1, "", "")]);
    assert_settled(beside_collision(&(of_objects + &tagged)), "Wall", ".##..#");
    for name in ["coins", "Above Player", "props_nonblocking"] {
        assert_settled(beside_collision(&(shaped.clone() + &layer(name, "1,0,0,0,0,0"))), name, ".....#");
    }
    assert_settled(
        beside_collision(&(shaped + &objects("things", &[tile_on_cell(0, 1, r#"type="chicken""#, "")]))),
        "chicken",
        ".....#",
    );
    assert_settled(
        Project::row(&objects("obstacles", &[on_cell(0, r#"name="player""#, ""), on_cell(1, r#"name="bed""#, "")])),
        "player",
        ".#....",
    );
}

#[test]
fn a_bridge_over_something_solid_is_named() {
    let tiles = tileset(&["", "isWater=true", "walkable=true"]) + &layer("ground", "1,2,2,2,1,1");
    assert_settled(Project::row(&(tiles.clone() + &layer("Brücke", "0,0,1,0,0,0"))), "Brücke", ".#.#..");
    assert_settled(Project::row(&(tiles + &layer("planks", "0,0,3,0,0,0"))), "planks", ".#.#..");
}

#[test]
fn a_map_that_is_read_rightly_gets_no_warning() {
    let art = [
        "Ground",
        "Decoration",
        "Above Player",
        "Wall Shadows",
        "TreeTops",
        "water_nonblocking",
        "NoCollision",
        "CameraBounds",
        "wallpaper",
        "Waterfall FX",
        "bridge",
        "coins",
    ];
    let mut projects: Vec<_> = art.iter().map(|name| plain(&layer(name, "1,1,0,0,0,0"))).collect();
    projects.extend(
        [
            "collides=false",
            "solid=0",
            "walkable=true",
            "blocksLight=true",
            "collisionGroup=3",
            "collision=none",
            "walkable=ground",
        ]
        .map(one_tile),
    );
    projects.extend([
        // The collision layer already covers them, or their trunks.
        plain(&layer("Water", "0,0,0,0,0,1")),
        plain(&layer("Trees", "0,0,0,1,1,1")),
        // A sea under everything.
        plain(&layer("Water", "1,1,1,1,1,1")),
        // The collision layer only adds to these walls.
        plain(&layer("Walls", "1,1,0,0,0,0")),
        beside_collision(
            &(shaped_tileset(r#"<object width="9" height="9"/>"#) + &layer("chicken coop", "1,0,0,0,0,0")),
        ),
        Project::row(
            &(objects("exits", &[0, 1, 2].map(|column| on_cell(column, "", "")))
                + &objects("walls", &[on_cell(5, "", "")])),
        ),
        // Its tiles say which of them block.
        Project::row(&(tileset(&["", "collides=true"]) + &layer("Trees", "1,1,2,0,0,0"))),
        plain(&objects(
            "events",
            &[on_cell(0, r#"type="swap""#, "walkable=floor_b"), on_cell(1, r#"name="Talk about the wall""#, "")],
        )),
        plain(&layer("Water", "1,0,0,0,0,0")).config("default_rules = false\n[[solid]]\nlayer = 'collision'"),
        plain("").config("[[solid]]\nlayer = 'of other maps'\noptional = true"),
    ]);
    for (index, project) in projects.iter().enumerate() {
        assert_eq!(project.warnings(), [""; 0], "map {index}");
    }
}

#[test]
fn a_speed_that_is_no_likely_factor_is_heeded_with_a_warning() {
    let project = one_tile("speed=90");
    assert_mentions(&project.warnings()[0], &["tile 1 of", "speed = 90 is read as a factor"]);
    assert_eq!(project.config("[[quiet]]\nproperty = 'speed'\nvalue = 90").warnings(), [""; 0]);
}

#[test]
fn a_tile_that_no_tileset_has_is_a_warning() {
    let project = |count: &str, gids| {
        let tiles = format!(
            r#"<tileset firstgid="2" name="set" tilewidth="16" tileheight="16" {count}><image source="a.png" width="32" height="16"/></tileset>"#
        );
        beside_collision(&(tiles + &layer("ground", gids))).warnings()
    };
    assert_mentions(
        &project("", "2,3,4,4,0,0").concat(),
        &["layer \"ground\"", "no tileset has", "tile 2 of", "2 tiles", "(at 40, 8)"],
    );
    assert_mentions(&project("", "1,0,0,0,0,0").concat(), &["no tileset has"]);
    assert_eq!(project(r#"tilecount="1""#, "2,3,0,0,0,0"), [""; 0]);
    let room_before_the_next =
        r#"<tileset firstgid="1"><image source="a.png" width="16" height="16"/></tileset><tileset firstgid="5"/>"#;
    assert_eq!(
        beside_collision(&(room_before_the_next.to_owned() + &layer("ground", "4,0,0,0,0,0"))).warnings(),
        [""; 0]
    );
}

#[test]
fn a_large_layer_is_judged_by_an_even_sample() {
    let side = 128;
    let cells = |is_painted: fn(usize) -> bool| {
        (0..side * side).map(|cell| if is_painted(cell % side) { "1," } else { "0," }).collect::<String>()
    };
    let project = |collision| {
        let layers = layer("Colliders", &cells(|column| column < 100)) + &layer("collision", &cells(collision));
        Project::of_file(tmx(&format!(r#"width="{side}" height="{side}""#), &(tileset(&[""]) + &layers))).warnings()
    };
    assert_mentions(&project(|column| column < 70).concat(), &["Colliders", "12800 tiles"]);
    assert_eq!(project(|column| column < 98), [""; 0]);
}
