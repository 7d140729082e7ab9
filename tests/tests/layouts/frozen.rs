//! What release 0.2.0 stored: a game on the hamlet and an empty plain, which between them use all that is new since 0.1.0.

use std::{fs, path::Path};
use waybake::{
    Crowd, ExtraCost, GridSteps, LinkKind, MoverSettings, NavMap, Order, Pathfinder, RouteOptions, Status,
    internal::{
        geometry::UNITS_PER_PIXEL,
        inspect::{validate, validate_crowd},
    },
};
use waybake_baker::{BakeOptions, Edits, GridOptions, Level, MapEdit, MapSource, Paint, PresetOptions, Shape, bake};
use waybake_tests::frame::{find, take_apart};

const DATA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../data");
const FILES: [&str; 3] = ["hamlet.nav", "hamlet.map-save", "hamlet.crowd-save"];

fn frozen() -> [Vec<u8>; 3] {
    FILES.map(|name| fs::read(Path::new(DATA).join("frozen/0.2.0").join(name)).unwrap())
}

fn square([x, y]: [f32; 2], side: f32) -> [[f32; 2]; 4] {
    [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(|[dx, dy]| [x + dx * side / 2.0, y + dy * side / 2.0])
}

#[test]
#[ignore = "it has been run once, and shows how the files were made"]
fn freeze_the_hamlet() {
    let read = MapSource::new(Path::new(DATA).join("hamlet/hamlet.tmx")).read().unwrap();
    let mut level = read.level().clone();
    level.add_door("wicket", Shape::rectangle(420.0, 380.0, 56.0, 8.0), true);
    level.add_ledge(Shape::rectangle(100.0, 220.0, 60.0, 6.0), [[[130.0, 220.0], [130.0, 226.0]]]);
    level.add_marker_with("chest", "loot", [[448.0, 400.0]], [("gold", 12)].into_iter().collect());
    let preset = PresetOptions::new("hen").set("base", "minion").set("speed", 70);
    let blob =
        bake(&level, &read.options().clone().grid(GridOptions::new().tiles()).preset(preset)).unwrap().to_bytes();

    let mut map = NavMap::from_bytes(&blob).unwrap();
    let [meadow, hearth] = ["meadow", "hearth"].map(|name| map.marker(name).unwrap().clone());
    let mut edit = MapEdit::new();
    edit.paint(square(hearth.position(), 20.0), &Paint::costing(2.0).named("rug"));
    edit.place_obstacle(square([hearth.position()[0] + 70.0, hearth.position()[1] + 30.0], 8.0));
    map.on_floor_mut(hearth.floor()).unwrap().edit(&edit).unwrap();
    map.lock_door(map.door("wicket").unwrap(), 0b10).unwrap();
    map.set_extra_costs(1, [ExtraCost::disc(meadow.position(), 30.0, 3.0)]).unwrap();

    let mut crowd = Crowd::new(&map);
    let hen = crowd.add(&map, meadow.position(), map.preset("hen").unwrap().with_keys(0b10)).unwrap();
    crowd.order(hen, Order::go_to(hearth.position()).on_floor(hearth.floor())).unwrap();
    let on_tiles = MoverSettings::new(8.0, 60.0).with_grid_steps(Some(GridSteps::Four));
    let cat = crowd.add(&map.on_floor(hearth.floor()).unwrap(), hearth.position(), on_tiles).unwrap();
    crowd.go_to(cat, meadow.position()).unwrap();
    crowd.step(&map, 0.7).unwrap();

    let folder = Path::new(DATA).join("frozen/0.2.0");
    fs::create_dir(&folder).expect("frozen files never change");
    for (name, bytes) in FILES.into_iter().zip([blob, map.save(), crowd.save(&map).unwrap()]) {
        fs::write(folder.join(name), bytes).unwrap();
    }
}

fn plain() -> Vec<u8> {
    let mut level = Level::new(4096.0, 4096.0);
    level.set_tile_size(16.0, 16.0);
    bake(&level, &BakeOptions::for_radius(6.0)).unwrap().to_bytes()
}

#[test]
#[ignore = "it has been run once, and shows how the file was made"]
fn freeze_the_plain() {
    let path = Path::new(DATA).join("frozen/0.2.0/plain.nav");
    assert!(!path.exists(), "a frozen blob never changes");
    fs::write(path, plain()).unwrap();
}

/// An edit redoes whole plots, so they must not grow with the emptiness of the map that was baked.
#[test]
fn the_plots_of_an_empty_plain_are_four_tiles_wide() {
    for blob in [fs::read(Path::new(DATA).join("frozen/0.2.0/plain.nav")).unwrap(), plain()] {
        find(&mut take_apart(&blob), b"SCAL");
        let mut save = take_apart(&NavMap::from_bytes(&blob).unwrap().save());
        // After the plot shift come an empty list, the least cost and a flag.
        let shift = *find(&mut save, b"EDIT").body.iter().nth_back(4 + 4 + 1).unwrap();
        assert_eq!(f64::from(1 << shift) / UNITS_PER_PIXEL, 64.0);
    }
}

#[test]
fn the_frozen_files_have_every_new_section() {
    let tags =
        |file: Vec<u8>| take_apart(&file).iter().map(|one| one.tag.escape_ascii().to_string()).collect::<Vec<_>>();
    let expected = ["SRCH LEVL PLAN MESH TABL TILE PROP PRES", "HEAD EDIT RULE PIEC", "HEAD CRWD WORK"];
    assert_eq!(frozen().map(|file| tags(file).join(" ")), expected);
}

#[test]
fn the_frozen_game_opens_whole_and_carries_on() {
    let [blob, map_save, crowd_save] = frozen();
    let mut map = NavMap::from_bytes(&blob).unwrap();
    assert_eq!(map.floors().iter().map(|floor| floor.name()).collect::<Vec<_>>(), ["ground", "bridge", "cottage"]);
    assert_eq!(map.marker("chest").unwrap().properties().get("gold"), Some(&12.into()));
    assert_eq!(map.preset("hen").unwrap(), MoverSettings::minion(14.0, 70.0));
    assert_eq!(map.coordinates().distance([0.0, 0.0], [0.0, 10.0]), 20.0);
    for kind in [LinkKind::Ramp, LinkKind::Ledge] {
        assert!(map.links().iter().any(|link| link.kind() == kind), "{kind:?}");
    }
    let [meadow, hearth] = ["meadow", "hearth"].map(|name| map.marker(name).unwrap().clone());
    let indoors = RouteOptions::new().goal_floor(hearth.floor());
    for (options, expected) in [(indoors, 1403.49), (indoors.grid(GridSteps::Four), 1602.66)] {
        let cost = Pathfinder::new().cost(&map, meadow.position(), hearth.position(), &options).unwrap();
        assert!((cost / expected - 1.0).abs() < 0.005, "{cost}");
    }

    map.restore(&map_save).unwrap();
    assert_eq!(validate(&map), Ok(()));
    let cottage = map.on_floor(hearth.floor()).unwrap();
    assert_eq!(cottage.ground_at(Default::default(), hearth.position()).unwrap().terrain(), Some("rug"));
    assert_eq!(map.obstacles().map(|(id, _)| map.obstacle_floor(id)).collect::<Vec<_>>(), [Ok(hearth.floor())]);
    assert_eq!(map.door_lock(map.door("wicket").unwrap()), 0b10);

    let mut crowd = Crowd::restore(&map, &crowd_save).unwrap();
    let movers: Vec<_> = crowd.movers().map(|(mover, _)| mover).collect();
    for _ in 0..60 * 40 {
        crowd.step(&map, 1.0 / 60.0).unwrap();
        validate_crowd(&crowd, &map).unwrap();
        for &mover in &movers {
            if crowd.state(mover).unwrap().status() == Status::AtLink {
                crowd.finish_link(&map, mover).unwrap();
            }
        }
    }
    assert_eq!(movers.len(), 2);
    for (mover, goal) in movers.into_iter().zip([hearth, meadow]) {
        let state = crowd.state(mover).unwrap();
        assert_eq!((state.status(), state.floor()), (Status::Arrived, goal.floor()));
        assert!(map.coordinates().distance(state.position(), goal.position()) < 1.0, "{state:?}");
    }
}
