//! What a mover can be told to do, and what it reports.

use crate::scenario::distance;
use crate::stage::{RADIUS, Stage, field, lane, length, walker};
use waybake::{EventKind, Order, Status};
use waybake_baker::{Level, LevelLink, Obstacles, Shape};

const WEST: [f32; 2] = [100.0, 200.0];
const EAST: [f32; 2] = [500.0, 200.0];

fn split() -> Level {
    field(&[[290.0, 0.0, 20.0, 400.0]])
}

fn gated(is_open: bool) -> Stage {
    Stage::new(lane().add_door("gate", Shape::rectangle(290.0, 189.0, 20.0, 22.0), is_open))
}

fn given(stage: &mut Stage, order: Order) -> waybake::MoverId {
    let mover = stage.add(WEST, walker());
    stage.crowd.order(mover, order).unwrap();
    mover
}

#[test]
fn it_passes_through_waypoints_without_stopping() {
    let (mut stage, waypoints) = (Stage::new(&field(&[])), [[250.0, 150.0], [400.0, 250.0], EAST]);
    let (mover, mut passed) = (given(&mut stage, Order::through(waypoints)), 0);
    stage.watch(8.0, |stage| {
        if passed < 2 && distance(stage.at(mover), waypoints[passed]) < RADIUS {
            assert!(length(stage.state(mover).velocity()) > 70.0);
            passed += 1;
        }
    });
    assert_eq!((passed, stage.told(mover)), (2, vec!["arrived"]));
    stage.assert_arrived(mover, EAST);
}

#[test]
fn it_patrols_and_dwells() {
    let mut stage = Stage::new(&field(&[]));
    let (mover, mut dwelt) = (given(&mut stage, Order::patrol([[200.0, 200.0], WEST]).dwell(1.0)), 0);
    stage.watch(9.9, |stage| dwelt += usize::from(stage.state(mover).status() == Status::Dwelling));
    let waypoint =
        |event: &waybake::Event| if let EventKind::Dwelling { waypoint, .. } = event.kind() { *waypoint } else { 9 };
    assert_eq!(stage.events.iter().map(waypoint).collect::<Vec<_>>(), [0, 1, 0, 1]);
    assert!((236..=248).contains(&dwelt), "{dwelt} steps");
}

#[test]
fn it_follows_a_route_that_the_game_found() {
    let mut stage = Stage::new(&field(&[]));
    let route = stage.map.route([100.0, 50.0], EAST).unwrap();
    let (mover, mut highest) = (given(&mut stage, Order::follow(&route)), f32::MAX);
    stage.watch(8.0, |stage| highest = highest.min(stage.at(mover)[1]));
    assert!(highest < 80.0);
    stage.assert_arrived(mover, EAST);
}

#[test]
fn it_chases_a_mover_and_sets_out_again_when_that_leaves() {
    let mut stage = Stage::new(&lane());
    let quarry = stage.send([150.0, 100.0], EAST, walker());
    let chaser = given(&mut stage, Order::chase(quarry).range(10.0));
    for goal in [[550.0, 50.0], [50.0, 350.0]] {
        stage.crowd.go_to(quarry, goal).unwrap();
        stage.run(14.0);
        assert_eq!(stage.state(chaser).status(), Status::Arrived);
        assert!(distance(stage.at(chaser), goal) < 2.0 * RADIUS + 25.0);
    }
    stage.crowd.remove(quarry).unwrap();
    stage.run(1.0);
    assert_eq!(stage.state(chaser).status(), Status::Idle);
}

#[test]
fn a_goal_that_moves_in_every_frame_is_planned_for_at_the_cooldown() {
    let mut stage = Stage::new(&lane());
    let (mover, mut goal, mut plans) = (stage.add(WEST, walker()), [450.0, 20.0], 0);
    stage.watch(8.0, |stage| {
        goal[1] += 0.7;
        stage.crowd.move_goal(mover, goal).unwrap();
        plans += stage.crowd.work().plans();
    });
    assert!(plans <= 21 && distance(stage.at(mover), goal) < 3.0 * RADIUS, "{plans} plans, at {:?}", stage.at(mover));
}

#[test]
fn it_stops_within_range_but_not_behind_a_wall() {
    let mut stage = Stage::new(&field(&[[440.0, 0.0, 10.0, 260.0]]));
    let mover = given(&mut stage, Order::go_to(EAST).range(120.0));
    stage.run(8.0);
    assert_eq!(stage.told(mover), ["arrived"]);
    assert!(stage.at(mover)[0] > 420.0 && distance(stage.at(mover), EAST) > 60.0);
}

#[test]
fn an_unreachable_goal_is_reported_once_and_tried_again_when_the_map_changes() {
    let mut stage = gated(false);
    let (waiter, nearer) = (given(&mut stage, Order::go_to(EAST)), stage.add([100.0, 100.0], walker()));
    stage.crowd.order(nearer, Order::go_to([550.0, 200.0]).partial(true)).unwrap();
    stage.run(4.0);
    stage.map.place_obstacle([[10.0, 10.0], [20.0, 10.0], [20.0, 20.0]]).unwrap();
    stage.run(2.0);
    assert!(stage.at(waiter) == WEST && stage.at(nearer)[0] > 280.0);
    assert!([waiter, nearer].iter().all(|&mover| stage.state(mover).status() == Status::Unreachable));
    stage.set_gate(true);
    stage.run(8.0);
    assert_eq!([stage.told(waiter), stage.told(nearer)], [["unreachable", "arrived"]; 2]);
}

#[test]
fn it_goes_round_a_building_that_is_put_in_its_way() {
    let mut stage = Stage::new(&field(&[]));
    let mover = stage.send(WEST, EAST, walker());
    stage.run(1.0);
    stage.map.place_obstacle([[280.0, 100.0], [320.0, 100.0], [320.0, 300.0], [280.0, 300.0]]).unwrap();
    stage.run(5.5);
    assert_eq!(stage.told(mover), ["arrived"]);
}

#[test]
fn it_falls_back_when_a_goal_is_unreachable_or_the_way_stays_blocked() {
    let mut stage = Stage::new(&lane());
    stage.add([300.0, 200.0], walker().with_immovable(true));
    let mover = given(&mut stage, Order::go_to([300.0, 50.0]).or_else(EAST).or_else([50.0, 50.0]));
    stage.run(14.0);
    let goals = stage
        .events
        .iter()
        .filter_map(|event| if let EventKind::GoalSwitched { goal, .. } = event.kind() { Some(*goal) } else { None });
    assert_eq!(goals.collect::<Vec<_>>(), [EAST, [50.0, 50.0]]);
    stage.assert_arrived(mover, [50.0, 50.0]);
}

#[test]
fn it_waits_at_a_link_until_the_game_has_played_the_jump() {
    let mut stage = Stage::new(split().add_link(LevelLink::new("jump", [250.0, 100.0], [350.0, 100.0])));
    let (first, second) = (stage.send(WEST, EAST, walker()), stage.send([60.0, 240.0], [500.0, 300.0], walker()));
    stage.add([350.0, 100.0], walker());
    assert!(stage.crowd.finish_link(&stage.map, first).is_err());
    stage.run(5.0);
    assert!(stage.state(first).status() == Status::AtLink && distance(stage.at(first), [250.0, 100.0]) < 1.0);
    // Someone stands on the far end, so the exit is the free ground beside that.
    let EventKind::LinkReached { exit, .. } = *stage.events[0].kind() else { panic!("{:?}", stage.events) };
    assert!((16.0..24.0).contains(&distance(exit, [350.0, 100.0])), "{exit:?}");
    for mover in [first, second] {
        stage.crowd.finish_link(&stage.map, mover).unwrap();
        stage.run(4.0);
    }
    assert_eq!(stage.told(first), ["link_reached", "arrived"]);
    stage.assert_arrived(second, [500.0, 300.0]);
}

#[test]
fn it_reports_zones_as_it_enters_and_leaves_them() {
    let mut stage = Stage::new(field(&[]).add_zone("trap", Shape::rectangle(290.0, 0.0, 12.0, 400.0)));
    let mover = stage.send(WEST, EAST, walker());
    stage.run(5.0);
    assert_eq!(stage.told(mover), ["zone_entered", "zone_left", "arrived"]);
    assert!(
        matches!(stage.events[0].kind(), EventKind::ZoneEntered { zone, .. } if *zone == stage.map.zone("trap").unwrap())
    );
}

#[test]
fn stopped_it_brakes_and_stays_there() {
    let mut stage = Stage::new(&field(&[]));
    let (mover, mut farthest) = (stage.send(WEST, EAST, walker()), 0.0_f32);
    stage.run(1.0);
    let stopped_at = stage.at(mover)[0];
    stage.crowd.stop(mover).unwrap();
    stage.watch(3.0, |stage| farthest = farthest.max(stage.at(mover)[0]));
    assert!(stage.at(mover)[0] == farthest && (5.0..20.0).contains(&(farthest - stopped_at)));
    assert_eq!((stage.state(mover).status(), stage.events.len()), (Status::Idle, 0));
}
