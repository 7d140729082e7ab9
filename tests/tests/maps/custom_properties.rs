//! What the game can read of the properties of markers, doors, links and zones.

use crate::{project::TYPES, support::*};
use waybake::{NavMap, Properties, PropertyValue};

const XML: &str = r##"<objectgroup name="things"><properties><property name="ofLayer" value="x"/></properties>
  <object id="1" name="box" type="Chest"><properties>
    <property name="Says">  Tür &amp;
LONG</property>
    <property name="digits" value="007"/>
    <property name="odds" type="float" value="0.123456789012"/>
    <property name="rare" type="bool" value="true"/>
    <property name="tint" type="color" value="#ff102030"/>
    <property name="opens" type="object" value="2"/>
    <property name="nobody" type="object" value="0"/>
    <property name="sides" type="int" propertytype="Sides" value="3"/>
    <property name="loot" type="list"><item type="int" value="3"/><item value="gem"/></property>
    <property name="body" type="class" propertytype="Body"><properties>
      <property name="on" type="int" propertytype="Ground" value="2"/><property name="data" value="12"/>
    </properties></property>
  </properties></object>
  <object id="2" type="door" x="16" width="16" height="16"/></objectgroup>"##;

const JSON: &str = r##"{ "type": "map", "width": 6, "height": 1, "tilewidth": 16, "tileheight": 16, "layers": [
  { "type": "objectgroup", "name": "things", "objects": [
    { "id": 1, "name": "box", "type": "Chest", "properties": [
      { "name": "Says", "type": "string", "value": "  Tür &\nLONG" },
      { "name": "digits", "type": "string", "value": "007" },
      { "name": "odds", "type": "float", "value": 0.123456789012 },
      { "name": "rare", "type": "bool", "value": true },
      { "name": "tint", "type": "color", "value": "#ff102030" },
      { "name": "opens", "type": "object", "value": 2 },
      { "name": "nobody", "type": "object", "value": 0 },
      { "name": "sides", "type": "int", "propertytype": "Sides", "value": 3 },
      { "name": "loot", "type": "list", "value": [{ "type": "int", "value": 3 }, { "type": "string", "value": "gem" }] },
      { "name": "body", "type": "class", "propertytype": "Body", "value": { "on": 2, "data": "12" } }] },
    { "id": 2, "type": "door", "x": 16, "width": 16, "height": 16 }] }] }"##;

fn through_blob(project: Project) -> NavMap {
    NavMap::from_bytes(&project.read().bake().unwrap().to_bytes()).unwrap()
}

#[test]
fn every_type_reaches_the_game_from_either_format() {
    let long = "and so on ".repeat(500);
    let body = Properties::from_iter([
        ("solid", PropertyValue::from(true)),
        ("mass", 2.0.into()),
        ("on", "mud".into()),
        ("data", "12".into()),
    ]);
    let expected = Properties::from_iter([
        ("Says", PropertyValue::from(format!("  Tür &\n{long}"))),
        ("digits", "007".into()),
        ("odds", 0.123456789012.into()),
        ("rare", true.into()),
        ("tint", "#ff102030".into()),
        ("opens", "door-2".into()),
        ("sides", vec!["north".into(), "east".into()].into()),
        ("loot", vec![3.into(), "gem".into()].into()),
        ("gold", 10.into()),
        ("body", body.into()),
    ]);
    for text in [tmx(r#"width="6" height="1""#, XML), JSON.into()] {
        let map = through_blob(Project::of_file(text.replace("LONG", &long)).with("a.tiled-project", TYPES));
        assert_eq!(map.marker("box").unwrap().properties(), &expected);
        assert_eq!(map.doors()[0].properties(), &Properties::from_iter([("open", false)]));
    }
}

#[test]
fn an_object_has_its_own_over_its_templates_over_its_tiles() {
    let template =
        format!(r#"<template><object type="zone">{}</object></template>"#, properties("a=template b=template"));
    let link = format!(
        r#"<object id="9" type="link" x="8" y="8">{}<polyline points="0,0 64,0"/></object>"#,
        properties("clip=leap")
    );
    let things = [tile_on_cell(0, 1, r#"template="t.tx""#, "a=own"), link];
    let map = through_blob(
        Project::row(&(tileset(&["a=tile b=tile c=tile"]) + &objects("things", &things))).with("maps/t.tx", template),
    );
    assert_eq!(map.zones()[0].properties(), &Properties::from_iter([("a", "own"), ("b", "template"), ("c", "tile")]));
    assert_eq!(map.links()[0].properties(), &Properties::from_iter([("clip", "leap")]));
}
