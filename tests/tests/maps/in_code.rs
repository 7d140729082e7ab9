//! Custom properties and openings of a level that is built in code.

use crate::support::*;
use waybake::{NavMap, Properties, PropertyValue};
use waybake_baker::{BakeOptions, Level, LevelLink, Shape, bake};
use waybake_tests::frame::{find, put_together, take_apart};

fn one(name: &str, value: impl Into<PropertyValue>) -> Properties {
    Properties::from_iter([(name, value)])
}

fn every_type() -> Properties {
    Properties::from_iter([
        ("Gold", PropertyValue::from(i64::MIN)),
        ("weight", 0.1.into()),
        ("says", "Tür\n<b>".into()),
        ("loot", vec![true.into(), one("count", 2).into()].into()),
    ])
}

fn blob() -> Vec<u8> {
    let cell = |column: f64| Shape::rectangle(16.0 * column, 0.0, 16.0, 16.0);
    let mut level = Level::new(96.0, 16.0);
    level.add_marker("plain", "", [[1.0, 1.0]]).add_marker_with("chest", "", [[2.0, 2.0]], every_type());
    level.add_door("hatch", cell(0.0), true);
    level.add_door_with("gate", cell(1.0), true, Properties::from_iter([("key", "red"), ("sound", "creak")]));
    level.add_door_with("gate", cell(2.0), true, one("key", "blue"));
    level.add_zone_with("trap", cell(3.0), one("damage", 5)).add_zone("cover", cell(4.0));
    level.add_link(LevelLink::new("jump", [8.0, 8.0], [88.0, 8.0]).properties(one("clip", "leap")));
    bake(&level, &BakeOptions::new()).unwrap().to_bytes()
}

#[test]
fn properties_come_back_from_the_blob() {
    let map = NavMap::from_bytes(&blob()).unwrap();
    let none = Properties::default();
    assert_eq!([0, 1].map(|index| map.markers()[index].properties()), [&none, &every_type()]);
    let gate = Properties::from_iter([("key", "blue"), ("sound", "creak")]);
    assert_eq!([0, 1].map(|index| map.doors()[index].properties()), [&none, &gate]);
    assert_eq!([0, 1].map(|index| map.zones()[index].properties()), [&one("damage", 5), &none]);
    assert_eq!(map.links()[0].properties().get("clip").and_then(PropertyValue::as_str), Some("leap"));
}

#[test]
fn damaged_properties_under_valid_checksums_are_refused() {
    let with_body = |body: Vec<u8>| {
        let mut sections = take_apart(&blob());
        find(&mut sections, b"PROP").body = body;
        NavMap::from_bytes(&put_together(1, &sections))
    };
    // One zone, with one nameless property, which is a list of one list and so on. Then no doors, links or markers.
    let nested =
        |depth| [&[1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0][..], &[4, 1, 0, 0, 0].repeat(depth), &[0, 1], &[0; 12]].concat();
    assert!(with_body(nested(64)).unwrap().zones()[0].properties().get("").is_some());
    for body in [nested(65), nested(1_000_000), vec![255; 64], nested(3)[..20].to_vec()] {
        assert_mentions(&with_body(body).unwrap_err().to_string(), &["PROP"]);
    }
}

#[test]
fn a_property_too_deep_to_load_is_refused_by_the_bake() {
    let deep = (0..65).fold(PropertyValue::from(1), |inner, _| vec![inner].into());
    let mut level = Level::new(16.0, 16.0);
    level.add_marker_with("chest", "", [[2.0, 2.0]], one("loot", deep));
    assert_mentions(&bake(&level, &BakeOptions::new()).unwrap_err().to_string(), &["\"loot\"", "more than 64"]);
}

#[test]
fn an_opening_is_walkable_through_walls_and_beyond_the_floor() {
    let mut level = Level::new(64.0, 16.0);
    level.add_opening(Shape::rectangle(32.0, 0.0, 48.0, 16.0));
    level.add_wall(Shape::rectangle(16.0, 0.0, 32.0, 16.0)).add_wall(Shape::polyline([[60.0, 0.0], [60.0, 16.0]]));
    let map = bake(&level, &BakeOptions::new()).unwrap().into_map();
    assert_eq!(
        middles().map(|point| is_walkable(&map, point)).collect::<Vec<_>>(),
        [true, false, true, true, true, false]
    );
    assert_eq!(map.route([40.0, 8.0], [72.0, 8.0]).unwrap().length(), 32.0);
}
