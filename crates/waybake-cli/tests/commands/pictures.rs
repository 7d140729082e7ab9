//! What `render` and `--picture` draw.

use crate::support::{Folder, YARD};
use image::{Rgb, RgbImage};

const WALL: Rgb<u8> = Rgb([0x2b, 0x32, 0x42]);
const ROUTE: Rgb<u8> = Rgb([0xff, 0x2e, 0x63]);

fn png(folder: &Folder, name: &str) -> RgbImage {
    image::load_from_memory(&folder.read(name)).unwrap().into_rgb8()
}

#[test]
fn walls_and_the_route_are_where_the_map_has_them() {
    let folder = Folder::new();
    folder.text("path yard.tmx --from 8,40 --to 152,40 --picture a.png --scale 4 --hide legend,labels");
    let picture = png(&folder, "a.png");
    assert_eq!(picture.dimensions(), (640, 384));
    assert_eq!(picture[(72 * 4, 8 * 4)], WALL);
    assert_eq!(picture[(40 * 4, 40 * 4)], ROUTE);
    assert!(![WALL, ROUTE].contains(&picture[(40 * 4, 8 * 4)]));
}

#[test]
fn a_crop_is_that_part_of_the_map() {
    let folder = Folder::new();
    let record = folder.record("render yard.tmx -o a.PNG --crop 66,2,12,20 --scale 2 --hide legend,labels");
    assert_eq!((record["width"].as_u64(), record["height"].as_u64()), (Some(24), Some(40)));
    assert!(png(&folder, "a.PNG").pixels().all(|&pixel| pixel == WALL));
}

#[test]
fn a_floor_with_its_changes_is_drawn_as_its_map_alone_is() {
    let folder = Folder::new();
    let diamonds = |side: u32| {
        let rock =
            r#"<objectgroup name="collision"><object id="1" x="16" y="16" width="32" height="16"/></objectgroup>"#;
        format!(
            r#"<map orientation="isometric" width="{side}" height="{side}" tilewidth="32" tileheight="16">{rock}</map>"#
        )
    };
    let config = "radius = 3\ncoordinates.metric = 'ground'\n";
    folder.write("field.tmx", diamonds(8));
    folder.write("hut.tmx", diamonds(5));
    folder.write("alone.toml", config);
    folder.write("floors.toml", format!("{config}[floors.field]\n[floors.hut]\nmap = 'hut.tmx'"));
    let draw = |map: &str, flags: &str| {
        folder.text(&format!("render {map} -o a.png --scale 3 --hide legend,clusters {flags}"));
        png(&folder, "a.png")
    };
    let changes = "--dig 60,10,25,20 --paint 60,45,40,15,blocked --hide mesh";
    for flags in ["--hide grid", changes] {
        let [floor, alone] =
            ["field.tmx --config floors.toml --floor hut", "hut.tmx --config alone.toml"].map(|map| draw(map, flags));
        let unlike = floor.pixels().zip(alone.pixels()).filter(|(one, other)| one[1].abs_diff(other[1]) > 12).count();
        assert!(floor.dimensions() == alone.dimensions() && unlike < 20, "{flags}: {unlike}");
        assert_eq!(floor[(78 * 3, 22 * 3)] == WALL, flags != changes);
    }
}

#[test]
fn names_from_the_map_stay_text_in_an_svg() {
    let folder = Folder::new();
    folder.write("yard.tmx", YARD.replace("shade", "&lt;script&gt;&amp;&quot;門"));
    folder.text("render yard.tmx -o a.svg");
    let svg = String::from_utf8(folder.read("a.svg")).unwrap();
    let document = roxmltree::Document::parse(&svg).unwrap();
    assert!(document.descendants().any(|node| node.text() == Some("<script>&\"門")));
    assert!(document.descendants().all(|node| !node.has_tag_name("script")));
}

#[test]
fn names_are_drawn_in_a_png() {
    let folder = Folder::new();
    folder.write("other.tmx", YARD.replace("gate", "gaet"));
    folder.text("render yard.tmx -o a.png --scale 4");
    folder.text("render other.tmx -o b.png --scale 4");
    assert!(png(&folder, "a.png") != png(&folder, "b.png"));
}

#[test]
fn art_is_placed_as_tiled_places_it_and_may_be_missing() {
    let (folder, red, blue) = (Folder::new(), Rgb([255, 0, 0]), Rgb([0, 0, 255]));
    let tile = r#"<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="2" columns="2">
        <image source="t.png" width="32" height="16"/></tileset>
        <objectgroup id="2"><object id="9" gid="2147483650" x="32" y="16" width="16" height="16"/></objectgroup></map>"#;
    folder.write("yard.tmx", YARD.replace("</map>", tile));
    folder.text("bake yard.tmx");
    let route = "path yard.nav --from 8,80 --to 9,80 --picture a.png --scale 2 --hide mesh,labels";
    folder.text(route);

    // The second tile is red on its left, and the object mirrors it.
    RgbImage::from_fn(32, 16, |x, _| if (16..24).contains(&x) { red } else { blue })
        .save(folder.path("t.png"))
        .unwrap();
    folder.text(route);
    let picture = png(&folder, "a.png");
    assert_eq!([picture[(64, 0)], picture[(79, 31)], picture[(80, 0)], picture[(95, 31)]], [blue, blue, red, red]);
}
