//! Edits and saves of a map with floors, measured on the screen and on the ground.

use crate::{
    floors::{floors_of, overpass, route},
    support::*,
};
use waybake::{Coordinates, Error, GridSteps, NavMap, Pathfinder, RouteOptions};
use waybake_baker::{BakeOptions, Edits, GridOptions, Level, MapEdit, NewLink, Obstacles, Paint, Shape, bake};

fn rectangle(x: f32, y: f32, width: f32, height: f32) -> [[f32; 2]; 4] {
    [[x, y], [x + width, y], [x + width, y + height], [x, y + height]]
}

fn baked(level: &Level, stretch: f64) -> NavMap {
    let coordinates = Coordinates::default().with_stretch(stretch);
    let options = BakeOptions::for_radius(5.0).grid(GridOptions::new()).coordinates(coordinates);
    NavMap::from_bytes(&bake(level, &options).unwrap().to_bytes()).unwrap()
}

fn hall() -> Level {
    let mut level = Level::new(256.0, 128.0);
    level.add_wall(Shape::rectangle(112.0, 0.0, 32.0, 128.0));
    level
}

/// Three such halls over each other.
fn tower(stretch: f64) -> NavMap {
    let mut level = hall();
    level.add_floor("middle", hall()).add_floor("top", hall());
    baked(&level, stretch)
}

fn random_edit(random: &mut fastrand::Rng) -> MapEdit {
    let mut edit = MapEdit::new();
    let [x, y] = [random.i16(-20..240), random.i16(-20..120)].map(f32::from);
    let area = rectangle(x, y, random.u8(8..80).into(), random.u8(8..40).into());
    match random.u8(..8) {
        0..3 => edit.dig(rectangle(100.0, y, 60.0, 30.0)).dig(area),
        3 => edit.paint(area, &Paint::costing(3.0).named("mud")),
        4 => edit.paint_zone("trap", area),
        5 => edit.add_door("door", area, random.bool()),
        6 => edit.add_link(NewLink::new("rope", [x.max(9.0), 20.0], [200.0, y.max(9.0)])),
        _ => edit.place_obstacle(area),
    };
    edit
}

/// What a game can learn of a floor: the ground at some points, and the cost from one to the next.
fn survey(map: &NavMap) -> Vec<(String, [Option<f32>; 2])> {
    let points: Vec<_> =
        (0..60_u16).map(|at| [f32::from(at * 53 % 290) - 16.5, f32::from(at * 29 % 150) - 10.5]).collect();
    let mut pathfinder = Pathfinder::new();
    let look = |ends: &[[f32; 2]]| {
        let on_map = [ends[0][0].clamp(0.5, 255.5), ends[0][1].clamp(0.5, 127.5)];
        let ground = map.ground_at(first_profile(map), on_map).unwrap();
        let kinds = [RouteOptions::new(), RouteOptions::new().grid(GridSteps::Eight)];
        let costs = kinds.map(|options| pathfinder.cost(map, ends[0], ends[1], &options).ok());
        (format!("{:?} {} {} {}", ends[0], is_walkable(map, ends[0]), ground.cost(), ground.zones().len()), costs)
    };
    points.windows(2).map(look).collect()
}

#[track_caller]
fn assert_alike(found: &NavMap, expected: &NavMap) {
    for ((ground, costs), (expected_ground, expected_costs)) in survey(found).into_iter().zip(survey(expected)) {
        assert_eq!(
            (&ground, costs.map(|cost| cost.is_some())),
            (&expected_ground, expected_costs.map(|cost| cost.is_some()))
        );
        for (cost, expected) in costs.into_iter().zip(expected_costs).filter_map(|(one, other)| one.zip(other)) {
            assert!((cost / expected - 1.0).abs() < 0.03, "{ground}: {cost} against {expected}");
        }
    }
}

#[test]
fn each_floor_takes_its_edits_as_a_map_of_its_own_does_and_a_save_keeps_them() {
    for seed in 0..8 {
        let (mut random, stretch) = (fastrand::Rng::with_seed(seed), [1.0, 2.0][seed as usize % 2]);
        let (mut map, mut twins) = (tower(stretch), [0; 3].map(|_| baked(&hall(), stretch)));
        let floors: Vec<_> = map.floors().iter().map(|floor| floor.id()).collect();
        map.prepare_grid(&RouteOptions::new().grid(GridSteps::Eight)).unwrap();
        for _ in 0..8 {
            // The second is prepared before the first is made, so its work has to be done again.
            let edits = [0; 2].map(|_| (floors[random.usize(..3)], random_edit(&mut random)));
            let prepared = edits.clone().map(|(floor, edit)| map.on_floor(floor).unwrap().prepare_edit(edit).unwrap());
            for (prepared, (floor, edit)) in prepared.into_iter().zip(edits) {
                map.apply_edit(prepared).unwrap();
                twins[floor.index()].edit(&edit).unwrap();
            }
        }
        let [mut restored, mut remade] = [0; 2].map(|_| tower(stretch).on_floor(floors[1]).unwrap());
        restored.restore(&map.save()).unwrap();
        remade.restore_anew(&map.save()).unwrap();
        assert_eq!(
            (restored.checksum(), remade.present_floor(), map.present_floor()),
            (map.checksum(), floors[1], floors[0])
        );
        for (version, (&floor, twin)) in
            [&map, &restored, &remade].into_iter().flat_map(|map| [map; 3].into_iter().zip(floors.iter().zip(&twins)))
        {
            assert_alike(&version.on_floor(floor).unwrap(), twin);
        }
    }
}

#[test]
fn an_edit_that_reaches_far_beyond_its_floor_keeps_its_shape_and_stays_there() {
    let (mut map, mut twin) = (tower(1.0), baked(&hall(), 1.0));
    let (middle, mut edit) = (map.floor("middle").unwrap(), MapEdit::new());
    edit.dig(rectangle(-9000.0, -9000.0, 18_000.0, 18_000.0));
    edit.place_obstacle([[0.0, 100.0], [30_000.0, 7600.0], [0.0, 7600.0]]);
    map.on_floor_mut(middle).unwrap().edit(&edit).unwrap();
    twin.edit(&edit).unwrap();
    assert_alike(&map.on_floor(middle).unwrap(), &twin);
    for floor in ["ground", "top"] {
        assert_alike(&map.on_floor(map.floor(floor).unwrap()).unwrap(), &baked(&hall(), 1.0));
    }
}

#[test]
fn a_link_that_the_game_adds_may_end_on_another_floor() {
    let mut map = tower(2.0);
    let [middle, top] = ["middle", "top"].map(|name| map.floor(name).unwrap());
    let ladder = NewLink::new("ladder", [40.0, 40.0], [40.0, 40.0]).to_floor(top);
    let mut add = |link: NewLink| map.on_floor_mut(middle).unwrap().edit(MapEdit::new().add_link(link));
    assert_mentions(&add(ladder.clone()).unwrap_err().to_string(), &["link's cost"]);
    add(ladder.clone().cost(10.0)).unwrap();
    assert_eq!((map.links()[0].floors(), map.links()[0].end()), ([middle, top], [40.0, 40.0]));
    let mut restored = tower(2.0);
    restored.restore(&map.save()).unwrap();
    assert_eq!(route(&restored, ("middle", [40.0, 20.0]), ("top", [70.0, 40.0])).unwrap().cost(), 80.0);
    let flat = baked(&hall(), 1.0).edit(MapEdit::new().add_link(ladder.cost(10.0)));
    assert!(matches!(flat, Err(Error::UnknownId { kind: "floor", .. })));
}

#[test]
fn an_obstacle_on_a_bridge_cuts_off_those_who_need_it() {
    let map = baked(&overpass(48.0), 2.0);
    let (ground, bridge, profile) = (map.floors()[0].id(), map.floor("bridge").unwrap(), first_profile(&map));
    let (cart, on_bridge) = (rectangle(310.0, 290.0, 20.0, 60.0), map.on_floor(bridge).unwrap());
    let starts = [(ground, [24.0, 320.0]), (ground, [500.0, 20.0]), (bridge, [280.0, 320.0]), (bridge, [360.0, 320.0])];
    assert_eq!(on_bridge.would_cut_off_on(cart, profile, starts, (ground, [600.0, 320.0])), Ok(vec![0, 2]));
    assert_eq!(on_bridge.would_separate(cart, profile, [280.0, 320.0], [360.0, 320.0]), Ok(true));
    assert_eq!(map.would_separate(cart, profile, [24.0, 320.0], [600.0, 320.0]), Ok(false));
}

#[test]
fn what_is_built_on_part_of_a_ramp_leaves_the_rest_of_it_open() {
    for floor in ["ground", "bridge"] {
        let mut map = baked(&overpass(64.0), 1.0);
        let floor = map.floor(floor).unwrap();
        map.on_floor_mut(floor).unwrap().place_obstacle(rectangle(220.0, 280.0, 40.0, 54.0)).unwrap();
        let over = map.route([24.0, 300.0], [600.0, 300.0]).unwrap();
        assert!(floors_of(&map, &over).len() == 3 && over.cost() < 590.0 && !map.blocks(&over), "{over:?}");
        map.on_floor_mut(floor).unwrap().place_obstacle(rectangle(220.0, 330.0, 40.0, 30.0)).unwrap();
        assert!(map.blocks(&over));
        assert_eq!(map.route([24.0, 300.0], [600.0, 300.0]), Err(Error::Unreachable));
    }
}
