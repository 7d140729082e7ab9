//! One crowd in which movers have different keys, open doors, or keep out of danger.

use crate::scenario::distance;
use crate::stage::{Stage, field, walker};
use waybake::{EventKind, ExtraCost, Order, Status};
use waybake_baker::{Level, Shape};

const WEST: [f32; 2] = [100.0, 200.0];
const EAST: [f32; 2] = [500.0, 200.0];

/// A wall down the middle with a gate in it, and perhaps a gap at its far end.
fn walled(has_gap: bool, is_open: bool) -> Level {
    let mut level = field(&[[290.0, 0.0, 20.0, 180.0], [290.0, 220.0, 20.0, if has_gap { 140.0 } else { 180.0 }]]);
    level.add_door("gate", Shape::rectangle(290.0, 180.0, 20.0, 40.0), is_open);
    level
}

fn openable(has_gap: bool, cost: f32) -> Stage {
    let mut stage = Stage::new(&walled(has_gap, false));
    stage.map.set_opening_cost(stage.map.door("gate").unwrap(), Some(cost)).unwrap();
    stage
}

#[test]
fn only_those_with_the_key_use_a_locked_gate_even_in_a_crush() {
    let mut stage = Stage::new(&walled(true, true));
    stage.map.lock_door(stage.map.door("gate").unwrap(), 0b10).unwrap();
    let guards =
        stage.block([200.0, 160.0], [3, 5], walker().with_keys(0b11).with_priority(1).with_avoids_traffic(false));
    let thieves = stage.block([260.0, 180.0], [1, 3], walker().with_keys(0b01));
    stage.order(&[&guards[..], &thieves].concat(), Order::go_to(EAST));
    stage.watch(14.0, |stage| {
        let is_in_gate = |&mover| distance(stage.at(mover), [300.0, 200.0]) < 17.0;
        assert!(!thieves.iter().any(is_in_gate) && guards.iter().all(|&guard| stage.at(guard)[1] < 330.0));
    });
    stage.assert_gathered(&[guards, thieves].concat(), EAST, 70.0);
}

#[test]
fn a_mover_that_is_given_the_key_sets_out_and_one_that_loses_it_is_put_out_of_the_gate() {
    let mut stage = Stage::new(&walled(false, true));
    stage.map.lock_door(stage.map.door("gate").unwrap(), 1).unwrap();
    let thief = stage.send(WEST, [300.0, 200.0], walker());
    stage.run(1.0);
    assert_eq!(stage.state(thief).status(), Status::Unreachable);
    stage.crowd.set_settings(&stage.map, thief, walker().with_keys(1)).unwrap();
    stage.run(4.0);
    stage.assert_arrived(thief, [300.0, 200.0]);

    stage.map.lock_door(stage.map.door("gate").unwrap(), 2).unwrap();
    stage.run(1.0);
    assert!(stage.told(thief).contains(&"moved_out") && (stage.at(thief)[0] - 300.0).abs() > 17.0);
}

#[test]
fn a_mover_stops_at_a_door_says_so_once_and_goes_on_when_it_is_open() {
    let mut stage = openable(true, 50.0);
    let [opener, other] =
        [(WEST, true), ([100.0, 260.0], false)].map(|(at, opens)| stage.add(at, walker().with_opens_doors(opens)));
    stage.order(&[opener], Order::go_to(EAST));
    stage.order(&[other], Order::go_to([500.0, 260.0]));
    stage.run(9.0);
    assert_eq!((stage.state(opener).status(), stage.told(opener)), (Status::AtDoor, vec!["door_reached"]));
    assert!(distance(stage.at(opener), [280.0, 200.0]) < 2.0);
    assert!(
        stage
            .events
            .iter()
            .any(|event| matches!(event.kind(), EventKind::DoorReached { door, .. } if door.index() == 0))
    );
    stage.assert_arrived(other, [500.0, 260.0]);

    stage.set_gate(true);
    stage.run(0.2);
    assert!(stage.at(opener)[0] > 282.0, "it goes on at once");
    stage.run(3.0);
    stage.assert_arrived(opener, EAST);
    assert_eq!(stage.told(opener), ["door_reached", "arrived"]);
}

#[test]
fn a_mover_goes_round_a_door_that_costs_more_than_that_or_is_locked_in_its_face() {
    let mut stage = openable(true, 500.0);
    let mover = stage.send(WEST, EAST, walker().with_opens_doors(true));
    stage.run(7.0);
    assert_eq!(stage.told(mover), ["arrived"]);

    let gate = stage.map.door("gate").unwrap();
    stage.map.set_opening_cost(gate, Some(10.0)).unwrap();
    stage.order(&[mover], Order::go_to(WEST));
    stage.time_until(4.0, |stage| stage.state(mover).status() == Status::AtDoor);
    stage.map.lock_door(gate, 1).unwrap();
    stage.run(7.0);
    stage.assert_arrived(mover, WEST);
}

#[test]
fn a_mover_falls_back_from_a_door_that_stays_closed() {
    let mut stage = openable(false, 10.0);
    let mover = stage.add(WEST, walker().with_opens_doors(true));
    stage.order(&[mover], Order::go_to(EAST).or_else([100.0, 100.0]).patience(1.0));
    stage.run(8.0);
    assert_eq!(stage.told(mover), ["door_reached", "goal_switched", "arrived"]);
}

#[test]
fn two_streams_get_through_a_door_that_swings_shut() {
    let mut stage = openable(false, 10.0);
    let sides = [60.0, 480.0].map(|x| stage.block([x, 160.0], [3, 4], walker().with_opens_doors(true)));
    let trips = stage.send_each(&sides.concat(), |[x, y]| [600.0 - x, y]);
    let mut since_asked = None::<u32>;
    stage.watch(50.0, |stage| {
        let is_asked = stage.crowd.events().iter().any(|event| event.kind().name() == "door_reached");
        since_asked = since_asked.map(|steps| steps + 1).filter(|&steps| steps < 150).or(is_asked.then_some(0));
        stage.set_gate(since_asked.is_some_and(|steps| (30..149).contains(&steps)));
    });
    trips.into_iter().for_each(|(mover, goal)| stage.assert_arrived(mover, goal));
}

#[test]
fn only_the_wary_keep_out_of_a_danger_that_moves() {
    let mut stage = Stage::new(&field(&[]));
    let wary = stage.send([40.0, 190.0], [560.0, 190.0], walker().with_extra_costs(1));
    let bold = stage.send([40.0, 210.0], [560.0, 210.0], walker());
    let mut nearest = [f32::MAX; 2];
    for second in 0..8_u8 {
        let dragon = [380.0, 260.0 - 20.0 * f32::from(second.min(2))];
        stage.map.set_extra_costs(0, [ExtraCost::disc(dragon, 70.0, 30.0)]).unwrap();
        stage.watch(1.0, |stage| {
            nearest =
                [(0, wary), (1, bold)].map(|(index, mover)| nearest[index].min(distance(stage.at(mover), dragon)));
        });
    }
    assert!(nearest[0] > 65.0 && nearest[1] < 15.0, "{nearest:?}");
    stage.assert_arrived(wary, [560.0, 190.0]);
}

#[test]
fn a_mover_takes_the_straight_way_again_when_the_danger_has_gone() {
    let mut stage = Stage::new(&field(&[]));
    stage.map.set_extra_costs(0, [ExtraCost::disc([400.0, 200.0], 130.0, 30.0)]).unwrap();
    let wary = stage.send([40.0, 200.0], [580.0, 200.0], walker().with_extra_costs(1));
    stage.run(0.5);
    assert!(stage.crowd.points_ahead(wary).unwrap().count() > 2);
    stage.map.set_extra_costs(0, []).unwrap();
    stage.run(0.5);
    assert_eq!(stage.crowd.points_ahead(wary).unwrap().count(), 1);
}
