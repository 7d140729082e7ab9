//! What the manual promises of every mover, in the situations where features meet.

use crate::scenario::{TICK, distance};
use crate::stage::{RADIUS, SPEED, Stage, baked, field, lane, rectangle, walker};
use waybake::{Coordinates, Crowd, Detail, EventKind, Formation, Mover, MoverSettings, Order, Status};
use waybake_baker::{BakeOptions, Level, LevelLink, Obstacles, Shape, Terrain, bake};

const WEST: [f32; 2] = [100.0, 200.0];
const EAST: [f32; 2] = [500.0, 200.0];

/// A wall down the middle, with an open door from y = 176 to 224.
fn walled() -> Level {
    let mut level = field(&[[290.0, 0.0, 20.0, 176.0], [290.0, 224.0, 20.0, 176.0]]);
    level.add_door("gate", Shape::rectangle(290.0, 176.0, 20.0, 48.0), true);
    level
}

#[test]
fn every_query_accepts_a_position_that_a_mover_reports() {
    for shift in [0.0, 3e4] {
        let far_off = Coordinates::default().with_origin([-shift, shift]);
        let map = bake(&walled(), &BakeOptions::for_radius(RADIUS.into()).coordinates(far_off)).unwrap().into_map();
        let (profile, goal) = (Default::default(), far_off.to_game([40.0, 40.0]));
        let mut hero = Mover::new(&map, far_off.to_game([270.0, 20.0]), MoverSettings::hero(RADIUS, SPEED)).unwrap();
        hero.steer([90.0, 40.0]).unwrap();
        for _ in 0..480 {
            hero.step(&map, TICK).unwrap();
            let at = hero.state().position();
            assert!(map.is_walkable(profile, at).unwrap() && Mover::new(&map, at, walker()).is_ok(), "{at:?}");
            assert!(map.route(at, goal).is_ok() && map.raycast(profile, at, goal).is_ok(), "{at:?}");
            assert!(map.slide(profile, at, goal).is_ok(), "{at:?}");
        }
        assert!(far_off.to_pixels(hero.state().position())[0] > 500.0, "it slid along the wall and through the door");
    }
}

#[test]
fn a_building_moves_a_mover_out_on_its_own_side_of_a_thin_wall_and_says_so() {
    let mut stage = Stage::new(&field(&[[300.0, 0.0, 3.0, 400.0]]));
    let mover = stage.add([290.0, 200.0], walker());
    stage.map.place_obstacle(rectangle(200.0, 150.0, 100.0, 100.0)).unwrap();
    stage.run(1.0);
    assert!(stage.at(mover)[0] < 300.0 && distance(stage.at(mover), [290.0, 200.0]) < 80.0, "{:?}", stage.at(mover));
    assert!(
        matches!(stage.events[..], [ref event] if matches!(event.kind(), EventKind::MovedOut { from: [290.0, 200.0], .. }))
    );
}

#[test]
fn a_house_of_many_tiles_moves_a_group_out_onto_free_ground() {
    let mut stage = Stage::new(&field(&[]));
    let group = stage.block([230.0, 130.0], [8, 8], walker());
    for tile in 0..9_u8 {
        let (x, y) = (260.0 + 30.0 * f32::from(tile % 3), 160.0 + 30.0 * f32::from(tile / 3));
        stage.map.place_obstacle(rectangle(x, y, 30.0, 30.0)).unwrap();
    }
    stage.run(1.0);
    let is_outside = |[x, y]: [f32; 2]| !(255.0..355.0).contains(&x) || !(155.0..255.0).contains(&y);
    assert!(group.iter().all(|&mover| is_outside(stage.at(mover))) && stage.count("moved_out") >= 16);
}

#[test]
fn a_large_heap_is_spread_out_at_once() {
    let mut stage = Stage::new(&lane());
    (0..150).for_each(|_| _ = stage.add(WEST, walker()));
    stage.run(TICK);
    assert!(stage.count("moved_out") == 150 && stage.crowd.positions().iter().all(|at| at[0] < 400.0));
}

#[test]
fn movers_that_cross_one_link_both_ways_land_where_they_were_told_and_on_nobody() {
    let mut level = field(&[[280.0, 0.0, 40.0, 400.0]]);
    let mut stage = Stage::new(level.add_link(LevelLink::new("jump", [268.0, 200.0], [332.0, 200.0])));
    let movers = [stage.block([80.0, 170.0], [2, 4], walker()), stage.block([500.0, 170.0], [2, 4], walker())].concat();
    let trips = stage.send_each(&movers, |[x, y]| [600.0 - x, y]);
    let (mut jumps, mut step) = (Vec::new(), 0);
    stage.watch(30.0, |stage| {
        step += 1;
        for event in stage.crowd.events() {
            if let EventKind::LinkReached { exit, .. } = event.kind() {
                jumps.push((step + 25, event.mover(), *exit));
            }
        }
        for &(_, mover, exit) in jumps.iter().filter(|jump| jump.0 == step) {
            stage.crowd.finish_link(&stage.map, mover).unwrap();
            assert_eq!(stage.at(mover), exit);
        }
    });
    trips.iter().for_each(|&(mover, goal)| stage.assert_arrived(mover, goal));
}

#[test]
fn a_mover_waits_to_land_while_the_far_end_of_its_link_is_built_over() {
    let mut level = field(&[[280.0, 0.0, 40.0, 400.0]]);
    let mut stage = Stage::new(level.add_link(LevelLink::new("jump", [250.0, 200.0], [400.0, 200.0])));
    let mover = stage.send(WEST, [550.0, 200.0], walker());
    stage.run(3.0);
    let house = stage.map.place_obstacle(rectangle(330.0, 130.0, 140.0, 140.0)).unwrap();
    stage.crowd.finish_link(&stage.map, mover).unwrap();
    stage.run(1.0);
    assert_eq!(stage.state(mover).status(), Status::AtLink);
    stage.map.remove_obstacle(house).unwrap();
    stage.run(3.0);
    stage.assert_arrived(mover, [550.0, 200.0]);
}

#[test]
fn a_whole_group_goes_on_when_a_door_opens_again() {
    for moment in [0.8, 1.4, 2.0, 2.6] {
        let mut stage = Stage::new(&walled());
        let group = stage.block([60.0, 160.0], [4, 5], walker());
        stage.order(&group, Order::go_to(EAST));
        stage.run(moment);
        stage.set_gate(false);
        stage.run(1.0);
        stage.set_gate(true);
        stage.run(12.0);
        stage.assert_gathered(&group, EAST, 60.0);
    }
}

#[test]
fn it_goes_on_to_its_goal_when_a_building_on_that_is_taken_away() {
    for (partial, meanwhile) in [(false, Status::Unreachable), (true, Status::Arrived)] {
        let mut stage = Stage::new(&field(&[]));
        let mover = stage.add(WEST, walker());
        stage.order(&[mover], Order::go_to(EAST).partial(partial));
        stage.run(1.0);
        let house = stage.map.place_obstacle(rectangle(450.0, 150.0, 100.0, 100.0)).unwrap();
        stage.run(5.0);
        assert_eq!(stage.state(mover).status(), meanwhile);
        stage.map.remove_obstacle(house).unwrap();
        stage.run(6.0);
        stage.assert_arrived(mover, EAST);
    }
}

#[test]
fn it_does_not_pace_before_a_gate_that_keeps_opening_and_shutting() {
    let mut level = field(&[[290.0, 0.0, 20.0, 30.0], [290.0, 70.0, 20.0, 290.0]]);
    let mut stage = Stage::new(level.add_door("gate", Shape::rectangle(290.0, 30.0, 20.0, 40.0), false));
    let (mover, mut step) = (stage.send([20.0, 50.0], [580.0, 50.0], walker()), 0);
    stage.watch(20.0, |stage| {
        step += 1;
        stage.set_gate(step / 40 % 2 == 1);
    });
    stage.assert_arrived(mover, [580.0, 50.0]);
}

#[test]
fn movers_exactly_as_wide_as_their_neighbouring_spots_come_to_rest() {
    let mut stage = Stage::new(&field(&[[400.0, 0.0, 200.0, 400.0]]));
    let group = stage.block([60.0, 150.0], [4, 4], walker());
    for (number, &mover) in (0_u8..).zip(&group) {
        let goal = [392.0 - 16.0 * f32::from(number * 7 % 16 / 4), 170.0 + 16.0 * f32::from(number * 7 % 4)];
        stage.crowd.go_to(mover, goal).unwrap();
    }
    stage.run(60.0);
    stage.assert_gathered(&group, [368.0, 194.0], 70.0);
}

#[test]
fn a_mover_stops_beside_one_that_stands_on_its_goal_and_takes_the_goal_when_that_leaves() {
    for settings in [walker(), MoverSettings::vehicle(RADIUS, 150.0)] {
        let mut stage = Stage::new(&field(&[]));
        let (sitter, comer) = (stage.add(EAST, walker()), stage.send([100.0, 100.0], EAST, settings));
        stage.run(8.0);
        stage.assert_gathered(&[comer], EAST, 3.0 * RADIUS);
        assert_eq!(stage.at(sitter), EAST);
        stage.crowd.go_to(sitter, [500.0, 350.0]).unwrap();
        stage.run(6.0);
        stage.assert_arrived(comer, EAST);
        assert_eq!(stage.told(comer), ["arrived"]);
    }
}

#[test]
fn an_order_that_is_repeated_changes_nothing() {
    let mut once = Stage::new(&lane());
    let orders =
        [Order::go_to(EAST), Order::patrol([[60.0, 60.0], [150.0, 300.0]]), Order::go_to([300.0, 50.0]).or_else(WEST)];
    let movers = [[150.0, 200.0], [60.0, 300.0], [450.0, 200.0]].map(|at| once.add(at, walker()));
    let give = |crowd: &mut Crowd| {
        movers.iter().zip(&orders).for_each(|(&mover, order)| crowd.order(mover, order.clone()).unwrap())
    };
    give(&mut once.crowd);
    let mut nagged = once.crowd.clone();
    once.watch(12.0, |once| {
        give(&mut nagged);
        nagged.step(&once.map, TICK).unwrap();
        assert_eq!((nagged.positions(), nagged.events()), (once.crowd.positions(), once.crowd.events()));
    });
    assert_eq!(once.count("arrived"), 2);
}

#[test]
fn followers_do_not_arrive_while_their_leader_is_cut_off() {
    let mut stage = Stage::new(&walled());
    let squad = stage.block([100.0, 180.0], [2, 3], walker());
    stage.set_gate(false);
    stage.crowd.form(squad[0], &squad[1..], &Formation::square(22.0)).unwrap();
    stage.crowd.go_to(squad[0], EAST).unwrap();
    stage.run(5.0);
    assert!(
        stage.count("arrived") == 0 && squad.iter().all(|&mover| stage.state(mover).status() == Status::Unreachable)
    );
    stage.set_gate(true);
    stage.run(12.0);
    stage.assert_gathered(&squad, EAST, 60.0);
}

#[test]
fn no_zone_is_missed_at_any_detail_or_speed() {
    let mut level = field(&[]);
    level.add_zone("wire", Shape::rectangle(300.0, 0.0, 0.25, 400.0));
    for detail in [Detail::Full, Detail::Minimal, Detail::RouteOnly] {
        for speed in [70.0, 330.0, 5000.0] {
            let mut stage = Stage::new(&level);
            let mover = stage.send(WEST, [500.0, 230.0], MoverSettings::new(RADIUS, speed).with_detail(detail));
            stage.run(7.0);
            assert_eq!(stage.told(mover), ["zone_entered", "zone_left", "arrived"], "{detail:?} at {speed}");
        }
    }
}

/// How far into the fire a mover has gone at most, within `seconds`.
fn deepest_in_fire(stage: &mut Stage, seconds: f32) -> f32 {
    let mut deepest = 0.0_f32;
    stage.watch(seconds, |stage| {
        let depths = stage.crowd.positions().iter().map(|&[x, y]| (x - 240.0).min(360.0 - x).min(y - 140.0));
        deepest = depths.fold(deepest, f32::max);
    });
    deepest
}

fn burning() -> Stage {
    Stage::new(field(&[]).add_terrain(Shape::rectangle(240.0, 140.0, 120.0, 260.0), Terrain::costing(80.0)))
}

#[test]
fn groups_that_pass_beside_a_fire_dodge_away_from_it() {
    let mut stage = burning();
    let movers = [stage.block([50.0, 180.0], [3, 3], walker()), stage.block([510.0, 180.0], [3, 3], walker())].concat();
    let trips = stage.send_each(&movers, |[x, y]| [600.0 - x, y]);
    assert!(deepest_in_fire(&mut stage, 20.0) < RADIUS);
    trips.iter().for_each(|&(mover, goal)| stage.assert_arrived(mover, goal));
}

#[test]
fn a_mover_that_is_pushed_behind_a_fires_corner_goes_back_round_it() {
    let mut stage = burning();
    let mover = stage.send([420.0, 134.0], [100.0, 134.0], walker());
    stage.run(0.1);
    for push in 0..=15_u8 {
        stage
            .crowd
            .set_position(&stage.map, mover, [400.0 - 2.2 * f32::from(push), 134.0 + 3.0 * f32::from(push)])
            .unwrap();
    }
    let deepest = deepest_in_fire(&mut stage, 8.0);
    assert!(deepest < 0.5 * RADIUS, "{deepest}");
    stage.assert_arrived(mover, [100.0, 134.0]);
}

#[test]
fn the_wing_of_a_formation_keeps_out_of_a_fire() {
    let mut stage = burning();
    let squad = stage.block([60.0, 220.0], [2, 3], walker());
    stage.crowd.form(squad[0], &squad[1..], &Formation::line(24.0)).unwrap();
    stage.crowd.go_to(squad[0], [520.0, 260.0]).unwrap();
    assert!(deepest_in_fire(&mut stage, 16.0) < RADIUS);
    stage.assert_gathered(&squad, [520.0, 260.0], 80.0);
}

#[test]
fn a_mover_that_is_shut_in_for_good_says_that_it_waits_and_goes_on_when_it_can() {
    let mut stage = Stage::new(&lane());
    let (guard, mover) = (stage.add([300.0, 200.0], walker().with_immovable(true)), stage.send(WEST, EAST, walker()));
    stage.run(10.0);
    assert_eq!(stage.state(mover).status(), Status::Waiting);
    stage.crowd.remove(guard).unwrap();
    stage.run(4.0);
    stage.assert_arrived(mover, EAST);
}

#[test]
fn a_crowd_takes_a_map_that_has_been_baked_again_as_a_change() {
    let mut stage = Stage::new(&field(&[]));
    let (walker, sitter) = (stage.send(WEST, EAST, walker()), stage.add([300.0, 150.0], walker()));
    stage.run(0.5);
    stage.map = baked(&field(&[[280.0, 100.0, 60.0, 200.0]]));
    stage.run(7.0);
    stage.assert_arrived(walker, EAST);
    assert_eq!(stage.told(sitter), ["moved_out"]);
}
