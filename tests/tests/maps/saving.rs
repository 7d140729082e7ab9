//! However a map was saved, it means the same; and its hash changes when, and only when, its inputs do.

use crate::support::*;
use waybake_baker::MapSource;

const TMX: &str = r#"<?xml version="1.0"?>
<map width="6" height="1" tilewidth="16" tileheight="16">
 <tileset firstgid="1" source="sets/é.tsx"/>
 <layer name="café"><data encoding="csv">
1,0,0,1,0,0
 </data></layer>
 <objectgroup name="walls"><object id="1" x="80"><polygon points="0,0 16,0 8,16"/></object></objectgroup>
</map>
"#;

const JSON: &str = r#"{ "width": 6, "height": 1, "tilewidth": 16, "tileheight": 16, "type": "map",
 "tilesets": [{ "firstgid": 1, "source": "sets/é.tsx" }],
 "layers": [{ "type": "tilelayer", "name": "café", "data": [1,0,0,1,0,0] },
  { "type": "objectgroup", "name": "walls",
    "objects": [{ "id": 1, "x": 80, "polygon": [{ "x": 0, "y": 0 }, { "x": 16, "y": 0 }, { "x": 8, "y": 16 }] }] }] }
"#;

fn project(map: impl Into<Vec<u8>>) -> Project {
    Project::of_file(map).with("maps/sets/é.tsx", tileset(&["solid=true"]))
}

#[test]
fn encodings_and_line_ends_change_neither_the_level_nor_the_hash() {
    for text in [TMX, JSON] {
        assert_eq!(project(text).walls(), "#..#.#");
        let clean = project(text).read();
        let windows = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
        let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let latin1: Vec<u8> = text.chars().map(|letter| letter as u8).collect();
        for bytes in [windows.into_bytes(), utf16, latin1] {
            let saved = project(bytes).read();
            assert_eq!((saved.level(), saved.source_hash()), (clean.level(), clean.source_hash()));
        }
    }
}

#[test]
fn other_spellings_give_the_same_level() {
    let clean = project(TMX).read();
    let in_xml = [
        ("sets/é", r".\sets\&#233;"),
        (r#".tsx"/>"#, r#".tsx"></tileset>"#),
        ("1,0,0,1,0,0", "1, 0, 0,\n\n1,0,0,"),
        ("1,0,0,1,0,0", "<![CDATA[1,0,0]]><!-- half -->,1,0,0"),
        ("1,0,0,1,0,0", r#"<tile gid="1"/><tile/><tile></tile><tile gid="1"/><tile/><tile/>"#),
        ("csv\">\n1,0,0,1,0,0", "base64\" compression=\"\">AQAAAAAAAAAA\n AAAAAQAAAAAAAAAAAAAA"),
        ("encoding=\"csv\"", "Encoding='CSV'"),
        ("8,16\"", " 8,16 \""),
        ("x=\"80\"", "x=\" 8e1 \" visible=\"perhaps\" opacity=\"\""),
        ("<layer ", r#"<properties><property name="a & b" type="color" value=""/></properties><layer "#),
        ("<map ", "<!DOCTYPE map SYSTEM \"map.dtd\"><map\nbackgroundcolor=\"red\" "),
    ];
    let in_json = [
        ("sets/é", r"sets\\\u00e9"),
        ("16,", "16.0,"),
        ("[1,0,0,1,0,0]", "[1.0, 0, 0,\n-2147483647, 0, 0]"),
        ("[1,0,0,1,0,0]", r#""AQAAAAAAAAAAAAAAAQAAAAAAAAAAAAA\u0041", "encoding": "base64""#),
        (r#", "type": "map""#, r#", "properties": null"#),
        (r#""x": 80"#, r#""X": "80", "ellipse": false"#),
    ];
    for (text, changes) in [(TMX, &in_xml[..]), (JSON, &in_json)] {
        for (before, after) in changes {
            assert!(text.contains(before));
            assert_eq!(project(text.replace(before, after)).read().level(), clean.level(), "{after}");
        }
    }
}

#[test]
fn members_of_a_class_can_be_selected_in_either_format() {
    let xml = r#"<properties><property name="body" type="class"><properties>
        <property name="heavy" type="bool" value="true"/></properties></property></properties><polygon"#;
    let json = r#""properties": [{ "name": "body", "type": "class", "value": { "heavy": true } }], "polygon""#;
    for text in [TMX.replace("<polygon", xml), JSON.replace("\"polygon\"", json)] {
        assert_eq!(project(text).config("[[not_solid]]\nproperty = 'body.heavy'").walls(), "#..#..");
    }
}

#[test]
fn every_input_changes_the_hash() {
    let hash = |project: &Project, source: MapSource| source.read_from(&project.files()).unwrap().source_hash();
    let (clean, source) = (project(TMX), MapSource::new(MAP));
    let hashes = [
        hash(&clean, source.clone()),
        hash(&project(TMX.replace("80", "79")), source.clone()),
        hash(&clean.clone().with("maps/sets/é.tsx", tileset(&[""])), source.clone()),
        hash(&clean.clone().config("radius = 1"), source.clone()),
        hash(&clean, source.clone().radius(1.0)),
        hash(&clean, source.clone().grid_cell(1.0)),
    ];
    assert_eq!(std::collections::BTreeSet::from(hashes).len(), hashes.len());
    let moved = clean.with("b/other.tmx", TMX).with("b/sets/é.tsx", tileset(&["solid=true"]));
    assert_eq!(hash(&moved, MapSource::new("b/other.tmx")), hashes[0]);
}

#[test]
fn a_moving_ai_map_has_a_pixel_for_each_cell() {
    for text in [
        "type octile\nheight 2\nwidth 3\nmap\n.@G\nT..\n",
        "Type octile\r\nWidth\t3\r\nHeight 2\r\nMAP\r\n.@g \r\n\r\nt..",
    ] {
        let map = Project::of_file(text).bake();
        let cells = [0.5, 1.5].map(|y| [0.5, 1.5, 2.5].map(|x| is_walkable(&map, [x, y])));
        assert_eq!(cells, [[true, false, true], [false, true, true]]);
    }
}
