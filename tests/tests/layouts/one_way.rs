//! Ledges, and tiles that cannot be entered or left through every side.

use crate::support::*;
use std::path::PathBuf;
use waybake::{
    Coordinates, Crowd, EventKind, GridSteps, LinkKind, Mover, MoverSettings, NavMap, Pathfinder, RouteOptions, Status,
    internal::inspect::validate_crowd,
};
use waybake_baker::{BakeOptions, GridOptions, Level, LevelLink, Obstacles, Shape, bake, internal::FirstConfig};

const SIDES: [(&str, [i32; 2]); 4] = [("up", [0, -1]), ("right", [1, 0]), ("down", [0, 1]), ("left", [-1, 0])];
const STEP: f32 = 1.0 / 60.0;

fn middle(cell: [i32; 2]) -> [f32; 2] {
    cell.map(|steps| 16.0 * steps as f32 + 8.0)
}

/// Whether the row can be walked from left to right, and back.
fn ways(project: &Project) -> [bool; 2] {
    let map = project.bake();
    [map.route([8.0, 8.0], [88.0, 8.0]).is_ok(), map.route([88.0, 8.0], [8.0, 8.0]).is_ok()]
}

fn row(tiles: &[&str], gids: &str) -> Project {
    Project::row(&(tileset(tiles) + &layer("ground", gids)))
}

/// A field of 160 by 160 with a ledge across it that leads down, but for its first two tiles, which are wall.
fn cliff() -> NavMap {
    let mut level = Level::new(160.0, 160.0);
    let ways = (0..10).map(|column| [56.0, 88.0].map(|y| [16.0 * f64::from(column) + 8.0, y]));
    level.add_ledge(Shape::rectangle(0.0, 64.0, 160.0, 16.0), ways).add_wall(Shape::rectangle(0.0, 64.0, 32.0, 16.0));
    NavMap::from_bytes(&bake(&level, &BakeOptions::for_radius(6.0)).unwrap().to_bytes()).unwrap()
}

fn events_within(hero: &mut Mover, map: &NavMap, steps: u32) -> Vec<&'static str> {
    let step = |_| {
        hero.step(map, STEP).unwrap();
        hero.events().map(EventKind::name).collect::<Vec<_>>()
    };
    (0..steps).flat_map(step).collect()
}

#[test]
fn a_ledge_is_crossed_in_its_direction_only() {
    let tiles =
        ["oneWay=Right", "oneWay=left", "oneWay=down", "oneWay=true", "oneWay=right collides=true", "solid=true"];
    for (gids, expected) in [
        ("0,0,1,0,0,0", [true, false]),
        ("0,0,2,0,0,0", [false, true]),
        ("0,0,3,0,0,0", [false, false]),
        ("0,0,4,0,0,0", [true, true]),
        ("0,0,5,0,0,0", [true, false]),
        ("0,1,1,1,0,0", [true, false]),
        ("0,1,0,1,0,0", [true, false]),
        ("0,1,2,0,0,0", [false, false]),
        ("0,1,6,0,0,0", [false, false]),
    ] {
        assert_eq!(ways(&row(&tiles, gids)), expected, "{gids}");
    }
    let under_a_tree = tileset(&tiles) + &layer("ground", "0,0,1,0,0,0") + &layer("trees", "0,0,6,0,0,0");
    assert_eq!(ways(&Project::row(&under_a_tree)), [false, false]);
    for (config, expected) in [
        ("default_rules = false", [true, true]),
        ("solid.layer = 'ground'", [false, false]),
        ("one_way = { layer = 'ground', direction = 'left' }", [false, true]),
    ] {
        assert_eq!(ways(&row(&tiles, "0,0,1,0,0,0").config(config)), expected, "{config}");
    }
}

#[test]
fn the_mesh_and_the_grid_reach_what_a_walk_from_tile_to_tile_reaches() {
    const SIZE: i32 = 7;
    let listed = |bits: u8| {
        SIDES.iter().enumerate().filter(|side| bits >> side.0 & 1 == 1).map(|side| side.1.0).collect::<Vec<_>>()
    };
    for seed in 0..24 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut sides = || if random.u8(0..3) == 0 { [random.u8(0..16), random.u8(1..16)] } else { [15; 2] };
        let cells: Vec<[u8; 2]> = (0..SIZE * SIZE).map(|_| sides()).collect();
        let tiles = cells
            .iter()
            .map(|cell| format!("enter_from={} exit_from={}", listed(cell[0]).join(","), listed(cell[1]).join(",")));
        let (tiles, gids): (Vec<_>, Vec<_>) = tiles.zip((1..).map(|gid: u32| gid.to_string())).unzip();
        let body = tileset(&tiles.iter().map(String::as_str).collect::<Vec<_>>()) + &layer("ground", &gids.join(","));
        let project = Project::of_file(tmx(r#"width="7" height="7""#, &body));
        let map = project.config("radius = 6\nconventions = 'tuxemon'\n[grid]").bake();

        let at = |[x, y]: [i32; 2]| {
            ((0..SIZE).contains(&x) && (0..SIZE).contains(&y)).then(|| cells[(y * SIZE + x) as usize])
        };
        let plain: Vec<_> =
            (0..SIZE * SIZE).map(|at| [at % SIZE, at / SIZE]).filter(|&cell| at(cell) == Some([15; 2])).collect();
        let mut pathfinder = Pathfinder::new();
        for &start in plain.iter().step_by(5) {
            let (mut reached, mut done) = (vec![start], 0);
            while let Some(&cell) = reached.get(done) {
                for (side, (_, [x, y])) in SIDES.into_iter().enumerate() {
                    let next = [cell[0] + x, cell[1] + y];
                    let is_open = at(cell)
                        .zip(at(next))
                        .is_some_and(|(from, to)| from[1] >> side & to[0] >> ((side + 2) % 4) & 1 == 1);
                    reached.extend((is_open && !reached.contains(&next)).then_some(next));
                }
                done += 1;
            }
            for (&goal, options) in plain.iter().flat_map(|goal| {
                [RouteOptions::new(), RouteOptions::new().grid(GridSteps::Four)].map(|options| (goal, options))
            }) {
                let is_found = pathfinder.route_with(&map, middle(start), middle(goal), &options).is_ok();
                assert_eq!(is_found, reached.contains(&goal), "seed {seed}, {start:?} to {goal:?}, {options:?}");
            }
        }
    }
}

#[test]
fn properties_for_sides_are_named_and_their_lines_or_a_first_config_heed_them() {
    for pairs in
        ["ge_collide_right=true", "collidesEast=true", "enter_from=left", "enter_from=left,right exit_from=right"]
    {
        let project = row(&["", pairs], "1,1,2,1,1,1");
        assert_eq!(ways(&project), [true, true], "{pairs} changed the map on a guess");
        let warning = project.warnings().pop().unwrap();
        let lines = &warning[warning.find("\n    [[one_way]]").expect(&warning)..];
        let first = FirstConfig::new(&[PathBuf::from(MAP)], None, &project).unwrap().text;
        for config in [lines, &first] {
            let cured = project.clone().config(config);
            assert_eq!((ways(&cured), cured.warnings()), ([true, false], vec![]), "{config}");
        }
        assert_eq!(project.config(&lines.replace("one_way", "quiet")).warnings(), [""; 0]);
    }
    assert_eq!(
        ways(&row(&["", "ge_collide_left=true"], "1,1,2,1,1,1").config("conventions = 'grid-engine'")),
        [false, true]
    );
}

#[test]
fn faults_are_named() {
    let project = row(&["enter_from=sideways"], "0,0,1,0,0,0");
    assert_mentions(&project.clone().config("conventions = 'tuxemon'").error(), &["tile 0", "sideways", "(at 40, 8)"]);
    assert_mentions(&project.clone().config("one_way.layer = 'a'").error(), &["line 1", "direction"]);
    assert_mentions(&project.config("one_way = { layer = 'a', direction = 'in' }").error(), &["\"up\""]);
    let hexagons =
        tmx(r#"width="1" height="1" orientation="hexagonal""#, &(tileset(&["oneWay=up"]) + &layer("a", "1")));
    assert_mentions(&Project::of_file(hexagons).warnings().concat(), &["one-way tiles are passed over"]);
}

#[test]
fn a_mover_crosses_by_itself_without_a_jump_or_a_halt() {
    let map = cliff();
    assert!(map.links().len() == 8 && map.links().iter().all(|link| link.kind() == LinkKind::Ledge));
    let mut hero = Mover::new(&map, [88.0, 16.0], MoverSettings::new(6.0, 60.0)).unwrap();
    hero.go_to([88.0, 144.0]).unwrap();
    let mut events = Vec::new();
    for _ in 0..170 {
        let [_, before] = hero.state().position();
        events.extend(events_within(&mut hero, &map, 1));
        let gained = hero.state().position()[1] - before;
        assert!(gained < 1.01 && (gained > 0.0 || !(40.0..110.0).contains(&before)), "{gained} at {before}");
    }
    assert_eq!(events, ["ledge_reached", "arrived"]);
}

#[test]
fn a_steered_mover_crosses_a_ledge_but_not_a_wall_and_not_backwards() {
    let map = cliff();
    for (start, velocity, crosses) in [
        ([83.0, 30.0], [0.0, 60.0], true),
        ([60.0, 30.0], [40.0, 40.0], true),
        ([28.0, 30.0], [0.0, 60.0], false),
        ([40.0, 58.0], [60.0, 5.0], false),
        ([88.0, 120.0], [0.0, -60.0], false),
    ] {
        let mut hero = Mover::new(&map, start, MoverSettings::hero(6.0, 60.0)).unwrap();
        hero.steer(velocity).unwrap();
        assert_eq!(events_within(&mut hero, &map, 120), ["ledge_reached"][..usize::from(crosses)], "{start:?}");
        assert_eq!((hero.state().position()[1] > 80.0) != (start[1] > 80.0), crosses, "{start:?}");
        assert_eq!(hero.state().status(), Status::Steered);
    }
}

#[test]
fn a_steered_mover_is_told_of_a_link_once() {
    let mut level = Level::new(200.0, 40.0);
    level.add_wall(Shape::rectangle(80.0, 0.0, 40.0, 40.0)).add_link(LevelLink::new(
        "ferry",
        [76.0, 20.0],
        [130.0, 20.0],
    ));
    let map = bake(&level, &BakeOptions::for_radius(6.0)).unwrap().into_map();
    let mut hero = Mover::new(&map, [20.0, 20.0], MoverSettings::hero(6.0, 60.0)).unwrap();
    hero.steer([60.0, 0.0]).unwrap();
    assert_eq!(events_within(&mut hero, &map, 120), ["link_met"]);
    hero.set_position(&map, [130.0, 20.0]).unwrap();
    assert_eq!(events_within(&mut hero, &map, 60), [""; 0]);
    hero.steer([-60.0, 0.0]).unwrap();
    assert_eq!(events_within(&mut hero, &map, 120), ["link_met"]);
}

#[test]
fn a_save_in_the_middle_of_a_crossing_goes_on_bit_for_bit() {
    let map = cliff();
    let mut crowd = Crowd::new(&map);
    let [sent, steered] =
        [3, 6].map(|column| crowd.add(&map, middle([column, 2]), MoverSettings::new(6.0, 60.0)).unwrap());
    crowd.go_to(sent, [60.0, 130.0]).unwrap();
    crowd.steer(steered, [0.0, 60.0]).unwrap();
    let mut restored = Crowd::restore(&map, &crowd.save(&map).unwrap()).unwrap();
    for step in 0..150 {
        crowd.step(&map, STEP).unwrap();
        restored.step(&map, STEP).unwrap();
        assert_eq!((restored.checksum(), restored.positions()), (crowd.checksum(), crowd.positions()), "step {step}");
        restored = Crowd::restore(&map, &restored.save(&map).unwrap()).unwrap();
    }
    assert!(restored.positions().iter().all(|position| position[1] > 100.0));
}

#[test]
fn a_ledge_on_an_upper_floor_of_a_map_that_is_drawn_aslant_is_crossed_on_the_mesh_and_the_grid() {
    let mut terrace = Level::new(64.0, 80.0);
    let ways = (0..4).map(|column| [24.0, 56.0].map(|y| [16.0 * f64::from(column) + 8.0, y]));
    terrace.add_ledge(Shape::rectangle(0.0, 32.0, 64.0, 16.0), ways);
    let mut level = Level::new(64.0, 80.0);
    level.add_floor("terrace", terrace);
    let options =
        BakeOptions::for_radius(6.0).grid(GridOptions::new()).coordinates(Coordinates::default().with_stretch(2.0));
    let whole = bake(&level, &options).unwrap().into_map();
    let map = whole.on_floor(whole.floor("terrace").unwrap()).unwrap();
    for options in [RouteOptions::new(), RouteOptions::new().grid(GridSteps::Eight)] {
        let cost =
            |map, [start, goal]: [[i32; 2]; 2]| Pathfinder::new().cost(map, middle(start), middle(goal), &options).ok();
        assert_eq!([cost(&map, [[1, 0], [1, 4]]), cost(&map, [[1, 4], [1, 0]])], [Some(128.0), None]);
        assert_eq!(cost(&whole, [[1, 4], [1, 0]]), Some(128.0));
    }
    let mut hero = Mover::new(&map, middle([1, 0]), MoverSettings::new(6.0, 60.0)).unwrap();
    hero.steer([0.0, 60.0]).unwrap();
    assert_eq!(events_within(&mut hero, &map, 150), ["ledge_reached"]);
    assert!(hero.state().position()[1] > 56.0 && hero.state().floor() == map.present_floor());
}

#[test]
fn a_crowd_gets_down_whatever_the_game_does_meanwhile() {
    for seed in 0..6 {
        let (mut map, mut random) = (cliff(), fastrand::Rng::with_seed(seed));
        let mut crowd = Crowd::new(&map);
        let add = |at: i32| crowd.add(&map, middle([at % 8 + 1, at / 8]), MoverSettings::new(6.0, 60.0)).unwrap();
        let mut movers: Vec<_> = (0..16).map(add).collect();
        for step in 0..1200 {
            let mover = movers[random.usize(..movers.len())];
            match (step, random.u8(..40)) {
                (0 | 200, _) => movers.iter().for_each(|&mover| crowd.go_to(mover, [100.0, 130.0]).unwrap()),
                (55, _) => _ = map.place_obstacle([[60.0, 80.0], [84.0, 80.0], [84.0, 96.0], [60.0, 96.0]]).unwrap(),
                (60, _) => crowd.remove(movers.pop().unwrap()).unwrap(),
                (..200, 0) => crowd.stop(mover).unwrap(),
                (..200, 1) => crowd.go_to(mover, [20.0, 20.0]).unwrap(),
                (..200, 2) => crowd.steer(mover, [0.0, 60.0]).unwrap(),
                (..200, 3) => crowd.set_position(&map, mover, crowd.state(mover).unwrap().position()).unwrap(),
                _ => {}
            }
            crowd.step(&map, STEP).unwrap();
            validate_crowd(&crowd, &map).unwrap();
        }
        for (_, state) in crowd.movers() {
            assert!(state.status() == Status::Arrived && state.position()[1] > 85.0, "seed {seed}: {state:?}");
        }
    }
}
