//! The lines and triangles that a game draws, on a room whose measures are known.

use waybake::{Coordinates, Crowd, DebugLayer, FloorId, MoverSettings, NavMap, ProfileId};
use waybake_baker::{BakeOptions, Edits, GridOptions, Level, Obstacles, Shape, Terrain, bake};

/// 160 by 96 pixels, with a pillar, a door across it and some mud. The game's units are half a pixel, with y up.
fn room() -> NavMap {
    let mut level = Level::new(160.0, 96.0);
    level.add_wall(Shape::rectangle(32.0, 32.0, 16.0, 16.0));
    level.add_door("gate", Shape::rectangle(96.0, 0.0, 16.0, 96.0), true);
    level.add_terrain(Shape::rectangle(128.0, 0.0, 32.0, 96.0), Terrain::costing(3.0));
    level.add_floor("loft", Level::new(32.0, 32.0));
    let coordinates = Coordinates::default().with_scale(2.0).with_y_up(true);
    bake(&level, &BakeOptions::for_radius(0.0).coordinates(coordinates).grid(GridOptions::new())).unwrap().into_map()
}

fn pixels_of(lines: impl IntoIterator<Item = [[f32; 2]; 2]>) -> f32 {
    lines.into_iter().map(|[from, to]| (to[0] - from[0]).hypot(to[1] - from[1]) / 2.0).sum::<f32>().round()
}

fn length(map: &NavMap, layer: DebugLayer) -> f32 {
    pixels_of(map.debug_lines(ProfileId::default(), layer).unwrap())
}

/// In square pixels.
fn area(map: &NavMap, cost: f32) -> f32 {
    let triangles = map.debug_triangles(ProfileId::default()).unwrap().into_iter().filter(|it| it.cost() == cost);
    let area = |[a, b, c]: [[f32; 2]; 3]| ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])).abs() / 8.0;
    triangles.map(|triangle| area(triangle.corners())).sum()
}

#[test]
fn walls_and_triangles_follow_doors_and_edits() {
    let mut map = room();
    let plain = 128.0 * 96.0 - 256.0;
    assert_eq!(length(&map, DebugLayer::Walls), 512.0 + 64.0);
    assert!((area(&map, 1.0) - plain).abs() < 30.0 && (area(&map, 3.0) - 32.0 * 96.0).abs() < 30.0);
    assert!(length(&map, DebugLayer::Triangles) > length(&map, DebugLayer::Clusters));
    assert!(length(&map, DebugLayer::Clusters) >= 512.0 + 64.0 + 2.0 * 96.0 - 2.0);

    map.dig([[60.0, -60.0], [100.0, -60.0], [100.0, -100.0], [60.0, -100.0]]).unwrap();
    map.place_obstacle([[20.0, -20.0], [40.0, -20.0], [40.0, -40.0], [20.0, -40.0]]).unwrap();
    assert_eq!(length(&map, DebugLayer::Walls), 512.0 + 40.0);
    map.set_door_open(map.door("gate").unwrap(), false).unwrap();
    assert!(length(&map, DebugLayer::Walls) >= 512.0 + 40.0 + 2.0 * 96.0);
    assert!((area(&map, 1.0) - (plain + 256.0 - 100.0 - 16.0 * 96.0)).abs() < 30.0);
}

#[test]
fn each_floor_has_its_own_lines_and_a_shared_side_comes_once() {
    let map = room();
    let loft = map.on_floor(map.floor("loft").unwrap()).unwrap();
    assert_eq!([length(&loft, DebugLayer::Walls), length(&loft, DebugLayer::Cells)], [128.0, 192.0]);
    assert_eq!(length(&map, DebugLayer::Cells), 7.0 * 160.0 + 11.0 * 96.0);
    assert!((area(&loft, 1.0) - 1024.0).abs() < 10.0);
}

#[test]
fn a_crowd_draws_what_is_left_of_each_route() {
    let map = room();
    let mut crowd = Crowd::new(&map);
    let mover = crowd.add(&map, [20.0, -160.0], MoverSettings::new(0.0, 80.0)).unwrap();
    crowd.go_to(mover, [180.0, -160.0]).unwrap();
    crowd.plan_all(&map).unwrap();
    assert_eq!(pixels_of(crowd.debug_lines(FloorId::default())), 80.0);
    assert_eq!(crowd.debug_lines(map.floor("loft").unwrap()).count(), 0);
}
