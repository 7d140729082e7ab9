//! What a viewer is given to draw.

use crate::support::*;
use std::path::Path;
use waybake_baker::MapSource;

#[test]
fn visible_tiles_objects_and_images_come_in_drawing_order() {
    let body = r#"<tileset firstgid="1" tilewidth="16" tileheight="16" margin="1" spacing="2">
          <image source="..\art\sheet.png" width="36" height="36"/></tileset>
        <imagelayer offsetx="5" opacity="0.5"><image source="sky.png" width="90" height="40"/></imagelayer>
        <layer visible="0"><data encoding="csv">1,1,1,1,1,1</data></layer>
        <layer><data encoding="csv">0,2147483652,0,0,0,0</data></layer>
        <objectgroup><object gid="2" y="40" width="32" height="32"/><object gid="1" y="16"/></objectgroup>"#;
    let art = MapSource::new(MAP).art(&Project::row(body).files()).unwrap();
    let images: Vec<_> = art.images.iter().map(|image| &*image.path).collect();
    assert_eq!(images, ["maps/sky.png", "art/sheet.png"].map(Path::new));
    let sprites: Vec<_> =
        art.sprites.iter().map(|sprite| (sprite.image, sprite.source, sprite.transform, sprite.opacity)).collect();
    let expected = [
        (0, [0, 0, 90, 40], [1.0, 0.0, 0.0, 1.0, 5.0, 0.0], 0.5),
        (1, [19, 19, 16, 16], [-1.0, 0.0, 0.0, 1.0, 32.0, 0.0], 1.0),
        (1, [1, 1, 16, 16], [1.0, 0.0, 0.0, 1.0, 0.0, 0.0], 1.0),
        (1, [19, 1, 16, 16], [2.0, 0.0, 0.0, 2.0, 0.0, 8.0], 1.0),
    ];
    assert_eq!(sprites, expected);
}
