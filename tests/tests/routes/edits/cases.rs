//! Edits as a game makes them, with answers that can be worked out by hand.

use crate::levels::*;
use waybake::{
    Crowd, Error, EventKind, MoverSettings, NavMap, ProfileId, Status,
    internal::inspect::{heap_bytes, stats, validate},
};
use waybake_baker::{BakeOptions, Edits, Level, MapEdit, NewLink, Obstacles, Paint, ProfileOptions, Shape, Terrain};

pub fn tiles(column: u32, row: u32, columns: u32, rows: u32) -> [[f32; 2]; 4] {
    let corners = [[column, row], [column + columns, row], [column + columns, row + rows], [column, row + rows]];
    corners.map(|corner| corner.map(|tiles| tiles as f32 * TILE as f32))
}

fn two_rooms() -> NavMap {
    for_radius(&drawn(&["....###....", "....###....", "....###....", "....###....", "....###...."]), 6.0)
}

fn cost_across(map: &NavMap) -> Result<f32, Error> {
    map.route(centre(0, 2), centre(10, 2)).map(|route| route.cost().round())
}

#[test]
fn a_tunnel_that_is_dug_tile_by_tile_opens_with_the_last() {
    for radius in [0.0, 6.0, 8.0] {
        let mut map = for_radius(&drawn(&["....###....", "....###....", "....###...."]), radius);
        for column in 4..7 {
            assert_eq!(map.route(centre(0, 1), centre(10, 1)), Err(Error::Unreachable));
            map.dig(tiles(column, 1, 1, 1)).unwrap();
        }
        assert_eq!(map.route(centre(0, 1), centre(10, 1)).unwrap().points(), [centre(0, 1), centre(10, 1)]);
        assert_eq!(map.raycast(ProfileId::default(), centre(0, 1), centre(10, 1)), Ok(None));
        let hit = map.raycast(ProfileId::default(), centre(5, 1), centre(5, 0)).unwrap().unwrap();
        assert!((f64::from(hit.distance()) - (8.0 - radius)).abs() < 0.1, "{hit:?}");
    }
}

#[test]
fn a_map_of_solid_rock_can_be_dug_out_but_not_beyond_its_bounds() {
    let mut map = for_radius(&drawn(&["######", "######", "######"]), 6.0);
    map.dig([[-100.0, 16.0], [500.0, 16.0], [500.0, 32.0], [-100.0, 32.0]]).unwrap();
    assert_eq!(validate(&map), Ok(()));
    assert_eq!(map.route(centre(0, 1), centre(5, 1)).unwrap().length(), 80.0);
    assert_eq!(map.is_walkable(ProfileId::default(), centre(6, 1)), Ok(false));
}

#[test]
fn a_bridge_crosses_water_but_not_the_wall_in_it() {
    let mut level = drawn(&["...........", "...........", "...........", "...........", ".....#....."]);
    let river = Shape::polygon([[60.0, 0.0], [110.0, 0.0], [117.3, 80.0], [66.1, 80.0]]);
    level.add_terrain(river, Terrain::blocked().named("water"));
    let mut map = for_radius(&level, 6.0);
    map.paint(tiles(3, 4, 5, 1), &Paint::terrain("plain")).unwrap();
    assert_eq!(cost_across(&map), Err(Error::Unreachable));
    map.paint(tiles(3, 2, 5, 1), &Paint::terrain("plain")).unwrap();
    assert_eq!(cost_across(&map), Ok(160.0));

    let route = map.route(centre(0, 2), centre(10, 2)).unwrap();
    map.edit(MapEdit::new().clear_paint(tiles(5, 2, 1, 1))).unwrap();
    assert!(map.blocks(&route));
    assert_eq!(map.ground_at(ProfileId::default(), centre(5, 2)).unwrap().terrain(), Some("water"));
}

#[test]
fn a_baked_terrain_is_painted_at_what_it_costs_each_profile() {
    let mut level = Level::new(176.0, 80.0);
    level.add_terrain(Shape::rectangle(0.0, 0.0, 16.0, 16.0), Terrain::costing(3.0).named("Swamp"));
    let options = BakeOptions::new()
        .profile(ProfileOptions::new("a", 4.0))
        .profile(ProfileOptions::new("b", 4.0).cost("swamp", 0.5));
    let mut map = baked(&level, &options);
    map.paint(tiles(4, 0, 2, 5), &Paint::terrain("swamp")).unwrap();
    let costs = map.profiles().iter().map(|profile| map.ground_at(profile.id(), centre(4, 2)).unwrap().cost());
    assert_eq!(costs.collect::<Vec<_>>(), [3.0, 0.5]);
    assert_eq!(cost_across(&map), Ok(160.0 + 2.0 * 32.0));
}

#[test]
fn a_removal_shifts_no_id() {
    let mut map = two_rooms();
    let mut edit = MapEdit::new();
    edit.dig(tiles(4, 2, 3, 1)).add_door("outer", tiles(4, 2, 1, 1), false).add_door("inner", tiles(6, 2, 1, 1), true);
    edit.add_link(NewLink::new("first", centre(0, 0), centre(1, 0)));
    let added = map.edit(edit.add_link(NewLink::new("pipe", centre(0, 2), centre(10, 2)).cost(500.0))).unwrap();
    let (&[outer, inner], &[first, pipe]) = (added.doors(), added.links()) else { panic!("{added:?}") };
    assert_eq!(cost_across(&map), Ok(500.0));

    map.edit(MapEdit::new().remove_door(outer).remove_link(first)).unwrap();
    assert_eq!(map.route(centre(0, 2), centre(10, 2)).unwrap().doors(), [inner]);
    assert_eq!((map.doors()[inner.index()].name(), map.links()[pipe.index()].name()), ("inner", "pipe"));
    assert!(map.doors()[outer.index()].is_removed() && map.door("outer").is_err() && map.link("first").is_err());
    assert!(map.set_door_open(outer, false).is_err() && map.set_link_open(first, true).is_err());
    map.set_door_open(inner, false).unwrap();
    assert_eq!(cost_across(&map), Ok(500.0));
}

#[test]
fn a_mover_takes_a_new_tunnel_and_feels_what_is_painted_in_it() {
    let mut map = two_rooms();
    let mut crowd = Crowd::new(&map);
    let mover = crowd.add(&map, centre(0, 2), MoverSettings::new(6.0, 64.0)).unwrap();
    let tunnel = tiles(4, 2, 3, 1);
    map.edit(MapEdit::new().dig(tunnel).paint(tunnel, &Paint::costing(1.0).speed(0.25)).paint_zone("fire", tunnel))
        .unwrap();
    crowd.go_to(mover, centre(10, 2)).unwrap();
    let mut seconds_in_fire = Vec::new();
    for step in 0..600 {
        crowd.step(&map, 1.0 / 60.0).unwrap();
        let is_of_zone = |kind: &EventKind| matches!(kind, EventKind::ZoneEntered { .. } | EventKind::ZoneLeft { .. });
        seconds_in_fire
            .extend(crowd.events().iter().filter(|event| is_of_zone(event.kind())).map(|_| step as f32 / 60.0));
    }
    assert_eq!(crowd.state(mover).unwrap().status(), Status::Arrived);
    let &[entered, left] = &seconds_in_fire[..] else { panic!("{seconds_in_fire:?}") };
    assert!((left - entered - 48.0 / 16.0).abs() < 0.3, "from {entered} to {left}");
}

#[test]
fn a_failed_edit_names_the_cause_and_changes_nothing() {
    let mut map = two_rooms();
    let gone = map.place_obstacle(tiles(1, 1, 1, 1)).unwrap();
    map.remove_obstacle(gone).unwrap();
    let (before, tile) = (map.save(), tiles(0, 0, 1, 1));
    let begun = || MapEdit::new().dig(tiles(4, 2, 3, 1)).add_door("gate", tile, true).paint_zone("fire", tile).clone();
    for (edit, message) in [
        (begun().dig([[0.0, 0.0], [9.0, 9.0]]), "the area to dig must be a polygon with some area"),
        (begun().dig([[f32::NAN, 0.0]; 3]), "the outline to dig is not finite"),
        (begun().paint(tile, &Paint::costing(0.0)), "the paint's cost must be from 0.001"),
        (begun().paint(tile, &Paint::costing(2.0).speed(0.0)), "the paint's speed must be"),
        (begun().paint(tile, &Paint::terrain("lava")), r#"no terrain is named "lava": the map has ["plain"]"#),
        (begun().clear_zone("smoke", tile), r#"no zone is named "smoke""#),
        (begun().add_link(NewLink::new("", [1.0, 1.0], [1.0, 1.0])), "the link's cost must be above 0"),
        (begun().add_link(NewLink::new("", [1.0, 1.0], [1e9, 1.0])), "the link's end must be within"),
        (begun().remove_obstacle(gone), "no such obstacle"),
    ] {
        let error = map.edit(edit).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
        assert!(map.save() == before && map.doors().is_empty() && map.zones().is_empty());
    }
}

#[test]
fn an_edit_that_was_prepared_before_another_is_made_again() {
    let mut map = two_rooms();
    let (copy, edit) = (map.clone(), MapEdit::new().dig(tiles(4, 2, 2, 1)).place_obstacle(tiles(0, 0, 1, 1)).clone());
    let worker = std::thread::spawn(move || copy.prepare_edit(edit));
    let first = map.edit(MapEdit::new().dig(tiles(6, 2, 1, 1)).place_obstacle(tiles(9, 0, 1, 1))).unwrap();
    let second = map.apply_edit(worker.join().unwrap().unwrap()).unwrap();
    assert_ne!(first.obstacles(), second.obstacles());
    assert_eq!((cost_across(&map), map.obstacles().count()), (Ok(160.0), 2));
}

#[test]
fn the_changed_area_holds_the_edit_and_little_more() {
    let mut map = two_rooms();
    let before = map.revision();
    map.dig(tiles(4, 2, 1, 1)).unwrap();
    let &[[least, most]] = &map.changed_since(before).collect::<Vec<_>>()[..] else { panic!("one area") };
    for (found, expected) in [least, most].concat().into_iter().zip([58.0, 26.0, 86.0, 54.0]) {
        assert!((found - expected).abs() < 1.0, "{least:?} to {most:?}");
    }
}

#[test]
fn many_starts_are_judged_at_once() {
    let mut map = two_rooms();
    map.dig(tiles(4, 2, 3, 1)).unwrap();
    let (starts, goal) = ([centre(0, 0), centre(9, 0), centre(5, 2), centre(3, 4)], centre(10, 4));
    let cut_off = |map: &NavMap, tower| map.would_cut_off(tower, ProfileId::default(), starts, goal).unwrap();
    assert_eq!(cut_off(&map, tiles(5, 2, 1, 1)), [0, 2, 3]);
    assert_eq!(cut_off(&map, tiles(4, 2, 1, 1)), [0, 3]);
    assert_eq!(cut_off(&map, tiles(8, 1, 1, 1)), [0; 0]);
    map.edit(MapEdit::new().add_link(NewLink::new("", centre(1, 1), centre(9, 3)).one_way(true))).unwrap();
    assert_eq!(cut_off(&map, tiles(5, 2, 1, 1)), [2]);
}

#[test]
fn building_and_painting_again_and_again_leave_nothing_behind() {
    let mut map = for_radius(&Level::new(SIDE, SIDE), 6.0);
    let (baked, mut sizes) = (stats(&map, ProfileId::default()).triangles, Vec::new());
    for round in 0..4 {
        let mut built = Vec::new();
        for index in 0..60 {
            let tile = tiles(index * 7 % 38, (index * 11 + round) % 38, 1, 1);
            built.push(map.place_obstacle(tile).unwrap());
            map.paint(tiles(index % 38, index / 2, 2, 1), &Paint::costing(2.0 + round as f32)).unwrap();
        }
        assert_eq!(validate(&map), Ok(()));
        map.edit(MapEdit::new().clear_paint(tiles(0, 0, 40, 40))).unwrap();
        built.into_iter().for_each(|obstacle| map.remove_obstacle(obstacle).unwrap());
        assert_eq!(stats(&map, ProfileId::default()).triangles, baked);
        sizes.push(heap_bytes(&map));
    }
    assert!(sizes[3] < sizes[0] + sizes[0] / 5, "{sizes:?}");
}
