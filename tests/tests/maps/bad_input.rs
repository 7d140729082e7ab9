//! What cannot be read is an error that says where, if it affects walking, and no obstacle to a bake if it does not.

use crate::{fixtures, support::*};
use std::{fs, path::Path};
use waybake_baker::MapSource;

#[test]
fn a_damaged_file_names_the_cause() {
    for (text, parts) in [
        ("", &["is empty"][..]),
        ("hello", &["not a Tiled map", "\"hello\""]),
        ("version https://git-lfs.github.com/spec/v1\noid 1", &["git lfs pull"]),
        ("<map>\n<<<<<<< HEAD\n<layer/>", &["line 2", "merge conflict"]),
        ("<tileset/>", &["not a Tiled map", "tileset"]),
        (r#"{ "name": "my-game" }"#, &["not a Tiled map"]),
        ("<map>\n<layer>\n</map>", &["line 3", "XML is damaged"]),
        ("<map>\n<layer>", &["ends inside \"layer\""]),
        ("{\n\"layers\": [,", &["line 2", "JSON is damaged"]),
        (r#"<map width="1" height="1" tilewidth="0" tileheight="8"/>"#, &["tilewidth is \"0\""]),
        (r#"<map height="1" tilewidth="8" tileheight="8"/>"#, &["width is missing"]),
        (&tmx(r#"width="1" height="1" orientation="round""#, ""), &["\"round\"", "isometric"]),
        ("type octile\nheight 2\nwidth 2\nmap\n..\n.", &["line 6", "width of 2"]),
        ("type octile\nheight 2\nwidth 2\nmap\n..\n", &["height of 2"]),
        ("type octile\nheight 1\nwidth 2\nmap\n.?", &["line 5", "'?'"]),
    ] {
        let error = Project::of_file(text).error();
        assert!(error.starts_with(MAP), "{error}");
        assert_mentions(&error, parts);
    }
}

#[test]
fn damaged_tile_data_names_its_layer() {
    for (data, cause) in [
        (r#"encoding="csv">1,1"#, "holds 2 cells, and 6 by 1 needs 6"),
        (r#"encoding="csv">1,1,1,1,1,1,1"#, "more than the 6 cells"),
        (r#"encoding="csv">1,1,,1,1,1"#, "cell 3 is \"\""),
        (r#"encoding="csv">1,-1,1,1,1,1"#, "cell 2 is \"-1\""),
        (r#"encoding="base64">!!!!"#, "damaged"),
        (r#"encoding="base64">AAAA"#, "middle of a cell"),
        (r#"encoding="base64" compression="zlib">AAAAAAAA"#, "damaged"),
        (r#"encoding="base64" compression="zstd">AAAAAAAA"#, "damaged"),
        (r#"encoding="base64" compression="lzma">AAAA"#, "\"lzma\""),
    ] {
        let error = Project::row(&format!(r#"<layer name="ground"><data {data}</data></layer>"#)).error();
        assert_mentions(&error, &["layer \"ground\"", cause]);
    }
}

#[test]
fn a_bad_property_is_an_error_only_on_a_tile_that_is_walked_on() {
    for (pairs, cause) in [
        ("moveCost=slow", "moveCost is \"slow\", which is not a number"),
        ("moveCost=NaN", "not a number"),
        ("moveCost=0", "not above 0"),
        ("terrainCost=1,5", "decimal point"),
    ] {
        let project = |name, gids| Project::row(&(tileset(&["", pairs]) + &layer(name, gids)));
        let place = r#"maps/map.tmx: layer "ground", tile 1 of tileset "things""#;
        assert_mentions(&project("ground", "1,1,2,1,1,1").error(), &[place, cause, "(at 40, 8)", "help: "]);
        assert_eq!(project("ground", "1,1,1,1,1,1").walls(), "......");
        assert_eq!(project("walls", "0,0,2,0,0,0").walls(), "..#...");
    }
}

#[test]
fn a_property_that_may_mean_something_else_is_a_warning_and_changes_nothing() {
    for (pairs, cause) in [
        ("cost=0", "cost is \"0\", which is not above 0"),
        ("cost=1e9", "not in range"),
        ("cost=1,5", "decimal point"),
        ("speed=-2", "not above 0"),
        ("speed=fast", "not a number"),
        ("collides=maybe", "\"collides\" = \"maybe\""),
        ("isWater=deep", "not true or false"),
    ] {
        let project =
            Project::row(&(tileset(&["", pairs]) + &layer("ground", "1,1,2,1,1,1") + &layer("walls", "1,0,0,0,0,0")));
        assert_mentions(
            &project.warnings().concat(),
            &[r#"maps/map.tmx: layer "ground""#, cause, "(at 40, 8)", "help: "],
        );
        assert_eq!((project.walls(), project.costs()), ("#.....".into(), vec![1.0; 6]));
    }
    let terrain = Project::row(&objects("things", &[on_cell(0, r#"type="terrain""#, "cost=0")]));
    assert_mentions(&terrain.error(), &["object 1", "not above 0"]);
}

#[test]
fn a_bad_position_is_an_error_only_where_it_affects_walking() {
    for (attributes, object, cause) in [
        ("", r#"<object id="7" x="NaN" width="9" height="9"/>"#, "object 7: x is \"NaN\""),
        ("", r#"<object id="7" width="1e99" height="9"/>"#, "object 7: width is \"1e99\""),
        ("", r#"<object id="7"><polygon points="0,0 5;5 9,0"/></object>"#, "object 7: the point \"5;5\""),
        (r#"offsetx="1,5""#, r#"<object width="9" height="9"/>"#, "offsetx is \"1,5\""),
    ] {
        let project =
            |name| Project::row(&format!(r#"<objectgroup name="{name}" {attributes}>{object}</objectgroup>"#));
        assert_mentions(&project("walls").error(), &["layer \"walls\"", cause]);
        assert_eq!(project("notes").walls(), "......");
    }
}

#[test]
fn a_bad_collision_shape_is_an_error_only_if_its_tile_is_used() {
    let project = |gids| Project::row(&(shaped_tileset(r#"<object width="wide" height="9"/>"#) + &layer("art", gids)));
    assert_mentions(&project("0,1,0,0,0,0").error(), &["tile 0 of", "collision shape", "\"wide\""]);
    assert_eq!(project("0,0,0,0,0,0").walls(), "......");
}

#[test]
fn a_missing_tileset_is_an_error_only_if_its_tiles_are_used() {
    let tilesets = r#"<tileset firstgid="5" source="lost.tsx"/><tileset firstgid="9" source=":/automap-tiles.tsx"/>"#;
    let project = |gids| Project::row(&(tileset(&[""]) + tilesets + &layer("walls", gids)));
    assert_mentions(&project("1,5,0,0,0,0").error(), &[MAP, "layer \"walls\"", "maps/lost.tsx", "no such file"]);
    assert_eq!(project("1,9,0,0,0,0").walls(), "##....");
    assert_mentions(&project("1,9,0,0,0,0").warnings()[0], &["unused tileset maps/lost.tsx"]);
}

#[test]
fn a_missing_or_circular_template_names_its_object() {
    let project = Project::row(&objects("things", &[r#"<object id="4" template="t.tx"/>"#.into()]));
    assert_mentions(&project.error(), &["object 4", "maps/t.tx", "no such file"]);
    let circular = project.with("maps/t.tx", r#"<template><object template="t.tx"/></template>"#);
    assert_mentions(&circular.error(), &["object 4", "maps/t.tx", "names a template itself"]);
}

#[test]
fn no_change_to_a_fixture_makes_the_reader_panic() {
    const PIECES: [&str; 14] =
        ["0", "-1", "4294967295", "2147483647", "65535", "1e38", "0.5", "NaN", "", "\"", "<a>", "[", "é", "isometric"];
    let mut random = fastrand::Rng::with_seed(3);
    let mut counts = [0; 2];
    for map in fixtures::maps() {
        for _ in 0..120 {
            let seed = random.u64(..);
            let changed = |path: &Path| {
                let (mut bytes, mut random) = (fs::read(path)?, fastrand::Rng::with_seed(seed));
                for _ in 0..random.usize(..3) {
                    let from = random.usize(..bytes.len());
                    let start = (from..bytes.len()).find(|&at| bytes[at].is_ascii_digit()).unwrap_or(from);
                    let length = bytes[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
                    bytes.splice(start..start + length, PIECES[random.usize(..PIECES.len())].bytes());
                }
                Ok(bytes)
            };
            let source = MapSource::new(&map);
            let outcome = source.read_from(&changed).map(drop).and(source.art(&changed).map(drop));
            counts[usize::from(outcome.is_ok())] += 1;
            if let Err(error) = outcome {
                assert!(error.file().is_some() && !error.message().contains("cannot load the map"), "{error}");
            }
        }
    }
    assert!(counts.iter().all(|&count| count > 1000), "{counts:?}");
}

#[test]
fn a_collision_shape_may_use_a_template_that_names_its_own_tileset() {
    let template = r#"<template><tileset firstgid="1" source="a.tsx"/><object width="16" height="16"/></template>"#;
    let project =
        Project::row(&(r#"<tileset firstgid="1" source="a.tsx"/>"#.to_owned() + &layer("art", "0,1,0,0,0,0")));
    let project = project.with("maps/a.tsx", shaped_tileset(r#"<object template="t.tx"/>"#));
    assert_eq!(project.with("maps/t.tx", template).walls(), ".#....");
}

#[test]
fn a_fault_in_a_template_is_one_in_each_object_that_uses_it() {
    let project = Project::row(&objects("walls", &[r#"<object id="4" template="t.tx"/>"#.into()]));
    let error = project.with("maps/t.tx", r#"<template><object width="wide"/></template>"#).error();
    assert_mentions(&error, &["object 4", "width is \"wide\""]);
}
