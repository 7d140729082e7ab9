//! Each way in which real games mark their obstacles can be said in the config.

use crate::support::*;

#[track_caller]
fn assert_reads(body: &str, config: &str, walls: &str) {
    let project = Project::row(body).config(config);
    assert_eq!((project.walls(), project.warnings()), (walls.into(), vec![]), "{config}");
}

#[test]
fn a_second_layer_blocks_beside_a_recognised_one() {
    let body = tileset(&[""])
        + &layer("collision", "1,0,0,0,0,0")
        + &layer("barrier", "0,1,0,0,0,0")
        + &layer("Trees", "0,0,0,1,0,0");
    assert_reads(&body, "[[solid]]\nlayer = ['barrier', 'trees']", "##.#..");
}

#[test]
fn only_the_collision_layer_blocks_while_the_walls_are_art() {
    assert_reads(
        &(tileset(&[""]) + &layer("Wall", "1,1,0,0,0,0") + &layer("Collisions", "1,0,0,0,0,0")),
        "[[not_solid]]\nlayer = 'Wall'",
        "#.....",
    );
}

#[test]
fn tiles_on_a_layer_named_walkable_block_and_objects_name_layers() {
    let body = tileset(&[""])
        + &layer("Walkable", "0,1,0,0,0,0")
        + &objects("Replace", &[on_cell(3, r#"type="replace""#, "walkable=Walkable_2")]);
    assert_reads(&body, "[[solid]]\nlayer = 'Walkable'\nkind = 'tile'", ".#....");
}

#[test]
fn objects_and_layers_block_by_their_classes() {
    let things = objects(
        "things",
        &[
            on_cell(0, r#"type="COLLISIONBOX""#, ""),
            on_cell(1, r#"type="brick""#, ""),
            on_cell(2, r#"type="PROP""#, ""),
        ],
    );
    let of_class = |class: &str| {
        objects("a", &[on_cell(4, "", "")]).replace("<objectgroup", &format!(r#"<objectgroup class="{class}""#))
    };
    assert_reads(&(things + &of_class("static")), "[[solid]]\nclass = ['collisionbox', 'brick', 'static']", "##..#.");

    let tiles = shaped_tileset(r#"<object width="16" height="16"/>"#)
        + &layer("floor", "1,0,0,0,0,0")
        + &layer("walls", "2,0,0,0,0,0");
    assert_reads(
        &(tiles + &objects("b", &[on_cell(2, r#"type="collision""#, "")]) + &of_class("collision")),
        "conventions = 'Bonfire'",
        "#.#.#.",
    );
}

#[test]
fn a_property_blocks_by_being_there_or_by_being_zero() {
    assert_reads(
        &(tileset(&["", "blocked=", "blocked=true", "blocked=false"]) + &layer("ground", "1,2,3,4,1,1")),
        "conventions = 'libGDX'",
        ".##...",
    );
    let body = tileset(&["", "Collidable=0", "Collidable=1"]) + &layer("marks", "1,2,3,0,0,0");
    assert_reads(
        &body,
        "[[solid]]\nproperty = 'Collidable'\nvalue = 0\n[[not_solid]]\nproperty = 'Collidable'\nvalue = 1",
        ".#....",
    );
}

#[test]
fn buildings_block_unless_a_tile_or_an_object_is_passable() {
    let tiles = tileset(&["", "Passable=T", "Passable=F", "Water=T"]);
    let layers = layer("Back", "1,1,1,4,4,3") + &layer("Buildings", "1,2,1,2,0,0") + &layer("Front", "1,1,1,1,1,1");
    let body = tiles
        + &layers
        + &objects(
            "Buildings",
            &[on_cell(2, r#"name="TileData""#, "Passable=T"), on_cell(1, r#"name="TileData""#, "Action=Talk")],
        );
    assert_reads(&body, "conventions = 'Stardew Valley'", "#...##");
    assert_mentions(&Project::row(&body).warnings().concat(), &["conventions = \"stardew-valley\""]);
}

#[test]
fn collision_shapes_block_but_not_those_of_coins_or_only_those_of_one_name() {
    let tiles = shaped_tileset(r#"<object name="hit" width="16" height="16"/>"#).replace(
        "</tileset>",
        r#"<tile id="1"><objectgroup><object name="body" width="16" height="16"/></objectgroup></tile></tileset>"#,
    );
    let body = tiles + &layer("coins", "1,0,0,0,0,0") + &layer("props", "0,1,2,0,0,0");
    assert_reads(&body, "[[not_solid]]\nlayer = 'coins'", ".##...");
    assert_reads(&body, "tile_shapes = false\n[[solid]]\nkind = 'shape'\nname = 'body'", "..#...");
}

#[test]
fn grid_engine_blocks_marked_tiles_and_empty_cells() {
    let body = tileset(&["", "ge_collide=true"]) + &layer("ground", "1,2,1,0,1,1") + &layer("walls", "0,0,0,0,0,1");
    let project = Project::row(&body).config("conventions = 'grid-engine'");
    assert_eq!(project.walls(), ".#.#..");
    assert_mentions(
        &project.read().matches().iter().map(ToString::to_string).collect::<String>(),
        &["conventions of grid-engine"],
    );
    assert_eq!(project.config("conventions = 'grid-engine'\ndefault_rules = true").walls(), ".#.#.#");
}

#[test]
fn a_tile_that_nobody_may_enter_blocks_and_a_tile_layer_holds_doors() {
    let body = tileset(&["enter_from=", "enter_from=up", ""])
        + &layer("ground", "1,2,3,3,3,3")
        + &layer("doors", "0,0,0,3,0,0");
    assert_reads(
        &body,
        "[[solid]]\nproperty = 'enter_from'\nvalue = ''\n[[door]]\nlayer = 'doors'\nopen = false\n\
         [[one_way]]\nproperty = 'enter_from'\nvalue = '?*'\nenter_property = 'enter_from'",
        "#..#..",
    );
}

#[test]
fn an_unknown_convention_lists_the_known_ones() {
    assert_mentions(
        &Project::row("").config("conventions = 'unity'").error(),
        &["line 1", "\"grid-engine\"", "\"stardew-valley\""],
    );
}
