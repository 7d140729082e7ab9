//! Queries and edits on a level with floors.

use crate::support::*;
use waybake::{Error, GoalField, GridSteps, LinkKind, NavMap, Pathfinder, Route, RouteOptions};
use waybake_baker::{BakeOptions, GridOptions, Level, LevelLink, Obstacles, Shape, bake};

/// A road runs down between two walls, from x = 288 to 352. A deck of this width crosses it, with a ramp at each end.
pub fn overpass(width: f64) -> Level {
    let top = 320.0 - width / 2.0;
    let mut deck = Level::with_floors([Shape::rectangle(224.0, top, 192.0, width)]);
    deck.add_ramp(Shape::rectangle(224.0, top, 32.0, width), "ground");
    deck.add_ramp(Shape::rectangle(384.0, top, 32.0, width), "ground");
    let mut level = Level::new(640.0, 640.0);
    level.add_wall(Shape::rectangle(256.0, 0.0, 32.0, 640.0)).add_wall(Shape::rectangle(352.0, 0.0, 32.0, 640.0));
    level.add_floor("bridge", deck);
    level
}

pub fn baked(level: &Level) -> NavMap {
    let options = BakeOptions::for_radius(6.0).grid(GridOptions::new());
    NavMap::from_bytes(&bake(level, &options).unwrap().to_bytes()).unwrap()
}

/// The overpass, and a cellar under its west end with stairs down.
pub fn house() -> NavMap {
    let mut cellar = Level::new(96.0, 96.0);
    cellar.add_marker("cask", "", [[80.0, 80.0]]).add_door("grate", Shape::rectangle(48.0, 0.0, 8.0, 96.0), true);
    let mut level = overpass(48.0);
    level.add_floor("cellar", cellar).add_link(LevelLink::new("stairs", [24.0, 24.0], [24.0, 24.0]).to_floor("cellar"));
    baked(&level)
}

pub fn route(map: &NavMap, (from, start): (&str, [f32; 2]), (to, goal): (&str, [f32; 2])) -> Result<Route, Error> {
    let options = RouteOptions::new().goal_floor(map.floor(to)?);
    Pathfinder::new().route_with(&map.on_floor(map.floor(from)?)?, start, goal, &options).cloned()
}

pub fn floors_of<'m>(map: &'m NavMap, route: &Route) -> Vec<&'m str> {
    let mut names: Vec<_> = route.floors().map(|floor| map.floors()[floor.index()].name()).collect();
    names.dedup();
    names
}

#[test]
fn routes_go_over_and_under_a_bridge_and_never_from_one_to_the_other() {
    let map = baked(&overpass(48.0));
    let over = map.route([24.0, 300.0], [600.0, 340.0]).unwrap();
    assert!((over.length() - 576_f32.hypot(40.0)).abs() < 0.05 && (over.cost() - over.length()).abs() < 0.05);
    assert_eq!((floors_of(&map, &over), over.links()), (vec!["ground", "bridge", "ground"], &[][..]));
    assert_eq!(over.floor_at(300.0), map.floor("bridge").unwrap());
    assert_eq!(map.route([320.0, 24.0], [320.0, 600.0]).unwrap().points().len(), 2);
    assert_eq!(route(&map, ("ground", [320.0, 24.0]), ("bridge", [320.0, 320.0])), Err(Error::Unreachable));
    assert_eq!(route(&map, ("bridge", [320.0, 24.0]), ("bridge", [320.0, 320.0])), Err(Error::StartOutside));

    let on_grid = RouteOptions::new().grid(GridSteps::Four);
    let steps = Pathfinder::new().route_with(&map, [24.0, 312.0], [600.0, 312.0], &on_grid).unwrap().clone();
    assert_eq!((steps.length(), floors_of(&map, &steps)), (576.0, vec!["ground", "bridge", "ground"]));
    for shaped in [steps.thinned(&map).unwrap(), over.rounded(&map, 12.0).unwrap()] {
        assert!(shaped.length() < 578.0 && floors_of(&map, &shaped).len() == 3, "{shaped:?}");
    }
}

/// With walls along its sides and none under it, a bridge is only a gap in a flat map.
#[test]
fn routes_over_ramps_are_as_short_as_those_of_the_flat_twin() {
    for seed in 0..12 {
        let mut random = fastrand::Rng::with_seed(seed);
        let width = f64::from(random.u8(20..200));
        let (mut stacked, mut flat) = (overpass(width), Level::new(640.0, 640.0));
        for y in [0.0, 320.0 + width / 2.0] {
            flat.add_wall(Shape::rectangle(256.0, y, 128.0, 320.0 - width / 2.0));
        }
        for _ in 0..14 {
            let x = f64::from(random.u8(0..170)) + if random.bool() { 430.0 } else { 0.0 };
            let rock = Shape::rectangle(x, random.u16(0..600).into(), 30.0, 30.0);
            stacked.add_wall(rock.clone());
            flat.add_wall(rock);
        }
        let [stacked, flat] = [stacked, flat].map(|level| baked(&level));
        for _ in 0..60 {
            let start = [random.u8(0..250).into(), random.u16(0..640).into()];
            let is_to_deck = random.bool();
            let goal =
                if is_to_deck { [320.0, 320.0] } else { [random.u16(390..640).into(), random.u16(0..640).into()] };
            let Ok(expected) = flat.route(start, goal) else { continue };
            let found =
                route(&stacked, ("ground", start), (if is_to_deck { "bridge" } else { "ground" }, goal)).unwrap();
            // Round the corner between a ramp's side and a wall, neither floor has room for the arc, so the route goes by
            // the corner of the square round it.
            let corners = if is_to_deck { 1.0 } else { 2.0 } * (2.0 - std::f32::consts::FRAC_PI_2) * 6.0;
            let allowed = 0.995 * expected.length()..1.015 * expected.length() + corners;
            assert!(allowed.contains(&found.length()), "seed {seed}: {found:?} against {expected:?}");
        }
    }
}

#[test]
fn prepared_goals_and_the_nearest_of_many_cross_ramps_as_a_route_does() {
    let (map, options) = (baked(&overpass(96.0)), RouteOptions::new());
    let goals: Vec<_> = (0..30_u8).map(|step| [620.0 - f32::from(step), 20.0 * f32::from(step) + 13.0]).collect();
    let (mut field, mut pathfinder) = (GoalField::new(&map, goals.clone(), &options).unwrap(), Pathfinder::new());
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..80 {
        let start = [random.u8(10..248).into(), random.u16(10..630).into()];
        let least = goals.iter().map(|&goal| map.route(start, goal).unwrap().cost()).fold(f32::MAX, f32::min);
        let nearest = pathfinder.route_to_nearest(&map, start, goals.clone(), &options).unwrap().1.cost();
        let (goal, prepared) = field.route(&map, start).map(|(goal, route)| (goals[goal], route.clone())).unwrap();
        assert!(nearest < 1.01 * least && prepared.cost() < 1.02 * least, "{start:?}: {nearest} {prepared:?} {least}");
        assert!(prepared.cost() < 1.001 * map.route(start, goal).unwrap().cost(), "{prepared:?}");
        let [x, y] = *prepared.points().iter().find(|&&point| point != start).unwrap();
        let ([across, down], length) = (field.direction(&map, start).unwrap(), (x - start[0]).hypot(y - start[1]));
        assert!(across * (x - start[0]) + down * (y - start[1]) > 0.999 * length, "{start:?}");
    }
    let map = house();
    let mut to_cask = GoalField::new(&map, [[24.0, 80.0]], &options.goal_floor(map.floor("cellar").unwrap())).unwrap();
    assert_eq!(to_cask.direction(&map, [24.0, 24.0]), Ok([0.0, 1.0]));
}

#[test]
fn stairs_are_a_link_and_things_know_their_floors() {
    let mut map = house();
    let (cask, cellar) = (map.marker("cask").unwrap().clone(), map.floor("cellar").unwrap());
    assert_eq!((cask.position(), cask.floor(), map.doors()[0].floors()), ([80.0; 2], cellar, &[cellar][..]));
    let down = route(&map, ("bridge", [320.0, 320.0]), ("cellar", cask.position())).unwrap();
    assert_eq!(floors_of(&map, &down), ["bridge", "ground", "cellar"]);
    let [stairs] = down.links() else { panic!("{down:?}") };
    assert_eq!((map.links()[stairs.link().index()].kind(), down.doors().len()), (LinkKind::Jump, 1));
    assert!((down.cost() - down.length() - 16.0).abs() < 0.05);
    map.set_door_open(map.door("grate").unwrap(), false).unwrap();
    assert!(map.blocks(&down));
    assert_mentions(&map.floor("attic").unwrap_err().to_string(), &["attic", "\"bridge\", \"cellar\""]);
    assert!(matches!(baked(&Level::new(9.0, 9.0)).on_floor(cellar), Err(Error::UnknownId { .. })));
}

#[test]
fn no_query_strays_onto_another_floor() {
    let whole = house();
    let (map, profile) = (whole.on_floor(whole.floor("bridge").unwrap()).unwrap(), first_profile(&whole));
    assert_eq!(map.bounds(), [[224.0, 296.0], [416.0, 344.0]]);
    let mut pathfinder = Pathfinder::new();
    for x in (-9000_i16..9000).step_by(37).map(f32::from) {
        assert_eq!(map.is_walkable(profile, [x, 320.0]), Ok((230.0..=410.0).contains(&x)), "{x}");
        assert!((map.nearest_walkable(profile, [x, 320.0]).unwrap()[0] - x.clamp(230.0, 410.0)).abs() < 0.1, "{x}");
        let near = pathfinder.route_with(&map, [320.0; 2], [x, 40.0], &RouteOptions::new().partial(true)).unwrap();
        assert_eq!(floors_of(&map, near), ["bridge"]);
        let stroll = pathfinder.random_point(&map, [320.0; 2], f32::INFINITY, x.abs() as u64, &RouteOptions::new());
        assert!(map.is_walkable(profile, stroll.unwrap()).unwrap());
    }
    let hit = map.raycast(profile, [320.0; 2], [100_320.0, 100_320.0]).unwrap().unwrap();
    assert!((hit.position()[0] - 338.0).abs() < 0.1, "{hit:?}");
    for (floor, left) in [("bridge", 230.0), ("ground", 170.0)] {
        let options = RouteOptions::new().goal_floor(map.floor(floor).unwrap());
        let area = pathfinder.area_within(&map, [320.0; 2], 150.0, &options).unwrap();
        let least = area.triangles().as_flattened().iter().map(|corner| corner[0]).fold(f32::MAX, f32::min);
        assert!((least - left).abs() < 8.0, "{floor}: {least}");
    }
}

#[test]
fn an_obstacle_blocks_its_own_floor_alone() {
    let mut map = baked(&overpass(48.0));
    let (bridge, before) = (map.floor("bridge").unwrap(), map.revision());
    let [over, under] =
        [[[24.0, 320.0], [600.0, 320.0]], [[320.0, 24.0], [320.0, 600.0]]].map(|[a, b]| map.route(a, b).unwrap());
    let cart = [[280.0, 290.0], [360.0, 290.0], [360.0, 350.0], [280.0, 350.0]];
    let id = map.on_floor_mut(bridge).unwrap().place_obstacle(cart).unwrap();
    assert_eq!((map.blocks(&over), map.blocks(&under), map.obstacle_floor(id)), (true, false, Ok(bridge)));
    assert_eq!(
        (map.changed_since(before).count(), map.on_floor(bridge).unwrap().changed_since(before).count()),
        (0, 1)
    );
    map.remove_obstacle(id).unwrap();
    map.place_obstacle(cart).unwrap();
    assert_eq!((map.blocks(&over), map.blocks(&under)), (false, true));
}

#[test]
fn a_wall_that_hangs_far_over_the_edge_stays_on_its_floor() {
    let mut level = overpass(48.0);
    level.add_wall(Shape::rectangle(630.0, 0.0, 100_000.0, 640.0)).add_marker("far", "", [[5000.0, 0.0]]);
    let map = baked(&level);
    assert!(map.route([24.0, 320.0], [600.0, 320.0]).is_ok() && !is_walkable(&map, [628.0, 320.0]));
    assert_eq!(map.markers()[0].floor().index(), 0);
}

#[test]
fn faults_are_named_with_their_place() {
    let outcome = |change: &dyn Fn(&mut Level)| {
        let mut level = overpass(48.0);
        change(&mut level);
        let baked = bake(&level, &BakeOptions::for_radius(6.0));
        baked.map_or_else(|error| format!("error: {error}"), |baked| format!("{:?}", baked.warnings()[0].to_string()))
    };
    let ramp = |to: &'static str, y: f64| {
        move |level: &mut Level| _ = level.add_ramp(Shape::rectangle(230.0, y, 9.0, 9.0).labelled("my ramp"), to)
    };
    assert_mentions(
        &outcome(&ramp("attic", 300.0)),
        &["error: my ramp", "attic", "[\"ground\", \"bridge\"]", "(at 230, 300)"],
    );
    assert_mentions(&outcome(&ramp("ground", 300.0)), &["my ramp", "joins nothing", "(at 230, 300)"]);
    assert_mentions(&outcome(&ramp("bridge", 10.0)), &["my ramp", "joins nothing", "bridge", "(at 230, 10)"]);
    let ladder =
        |level: &mut Level| _ = level.add_link(LevelLink::new("ladder", [9.0; 2], [20.0; 2]).to_floor("bridge"));
    assert_mentions(&outcome(&ladder), &["error: link \"ladder\"", "on the floor \"bridge\"", "(at 20, 20)"]);
    assert_mentions(&outcome(&|level| _ = level.add_floor("bridge", Level::new(9.0, 9.0))), &["two floors"]);
    assert_mentions(&outcome(&|level| _ = level.add_floor("vast", Level::new(9e5, 9e5))), &["do not fit"]);
}
