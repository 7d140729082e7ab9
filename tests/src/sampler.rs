//! A small level with something of everything, so that its blob uses every section and field.

use waybake::{Coordinates, ExtraCost, NavMap};
use waybake_baker::{
    BakeOptions, Edits, GridOptions, Level, LevelLink, MapEdit, NewLink, Paint, PresetOptions, ProfileOptions, Shape,
    Terrain,
};

pub fn level() -> Level {
    let mut level = Level::new(192.0, 128.0);
    level.set_tile_size(32.0, 32.0);
    level.add_wall(Shape::rectangle(88.0, 0.0, 16.0, 48.0)).add_wall(Shape::rectangle(88.0, 80.0, 16.0, 48.0));
    level.add_wall(Shape::polygon([[36.0, 44.0], [58.0, 52.0], [40.0, 70.0]]));
    level.add_door("gate", Shape::rectangle(92.0, 48.0, 8.0, 32.0), true);
    level.add_door("hatch", Shape::rectangle(170.0, 0.0, 22.0, 20.0), false);
    level.add_terrain(Shape::rectangle(128.0, 32.0, 32.0, 48.0), Terrain::costing(3.0).named("swamp"));
    level.add_terrain(Shape::rectangle(0.0, 104.0, 48.0, 24.0), Terrain::blocked().named("water"));
    level.add_slow_ground(Shape::rectangle(0.0, 0.0, 32.0, 32.0), 0.5);
    level.add_zone("cover", Shape::rectangle(160.0, 96.0, 32.0, 32.0));
    level.add_link(LevelLink::new("chute", [72.0, 16.0], [120.0, 16.0]).one_way(true).cost(70.0));
    level.add_marker("spawn", "hero", [[16.0, 16.0]]);
    level
}

/// One profile has terrain costs, and the other has plain ground and a radius.
pub fn options() -> BakeOptions {
    BakeOptions::new()
        .profile(ProfileOptions::new("scout", 0.0))
        .profile(ProfileOptions::new("wader", 4.0).cost("swamp", 1.0).cost("water", 1.0))
        .preset(PresetOptions::new("heron").set("base", "minion").set("speed", 60).set("profile", "wader"))
        .coordinates(Coordinates::default().with_origin([0.0, 128.0]).with_scale(0.5).with_y_up(true))
        .grid(GridOptions::new().cell(16.0, 16.0))
}

/// The level's map after one edit of every kind, so that its save uses every field.
pub fn edited(mut map: NavMap) -> NavMap {
    let square = |x: f32, y: f32, side: f32| [[x, y], [x + side, y], [x + side, y + side], [x, y + side]];
    let mut edit = MapEdit::new();
    edit.dig(square(43.0, 3.0, 10.0)).add_door("postern", square(43.0, 3.0, 10.0), true);
    edit.paint(square(14.0, 44.0, 12.0), &Paint::costing(0.5).named("road").speed(1.5));
    edit.paint(square(84.0, 40.0, 6.0), &Paint::blocked()).paint_zone("fire", square(18.0, 48.0, 4.0));
    edit.place_obstacle(square(60.0, 50.0, 4.0)).place_obstacle([[28.0, 14.0], [36.0, 15.0], [30.0, 22.0]]);
    edit.add_link(NewLink::new("pipe", [6.0, 30.0], [88.0, 30.0]).cost(10.0));
    edit.remove_door(map.doors()[1].id()).remove_link(map.links()[0].id());
    let added = map.edit(&edit).unwrap();
    map.edit(MapEdit::new().remove_obstacle(added.obstacles()[0])).unwrap();
    map.set_door_open(map.doors()[0].id(), false).unwrap();
    map.lock_door(added.doors()[0], 0b101).unwrap();
    map.lock_link(added.links()[0], 0b100).unwrap();
    map.set_opening_cost(map.doors()[0].id(), Some(12.5)).unwrap();
    map.set_extra_costs(2, [ExtraCost::disc([20.0, 30.0], 6.0, 4.0), ExtraCost::polygon(square(70.0, 8.0, 9.0), 2.0)])
        .unwrap();
    map
}

/// Points all over the level, in the game's coordinates. Some are in walls.
pub fn points() -> impl Iterator<Item = [f32; 2]> + Clone {
    (0..12).map(|index| [(5 + index * 37 % 90) as f32, (3 + index * 23 % 58) as f32])
}
