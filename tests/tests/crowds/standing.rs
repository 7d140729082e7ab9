//! Bodies that stand their ground, and movers that have to get past them.

use crate::scenario::distance;
use crate::stage::{RADIUS, Stage, field, walker};
use waybake::{MoverId, Order};

const WEST: [f32; 2] = [100.0, 200.0];
const EAST: [f32; 2] = [500.0, 200.0];

/// Has a walker get from `start` to the east within `seconds`, past guards that cannot be moved.
#[track_caller]
fn assert_gets_past(mut stage: Stage, posts: impl IntoIterator<Item = [f32; 2]>, start: [f32; 2], seconds: f32) {
    posts.into_iter().for_each(|post| _ = stage.add(post, walker().with_immovable(true)));
    let mover = stage.send(start, EAST, walker());
    stage.run(seconds);
    stage.assert_arrived(mover, EAST);
}

#[test]
fn it_walks_round_a_row_of_guards() {
    for (half, seconds) in [(1_i8, 5.0), (6, 6.5)] {
        let row = (-half..=half).map(|place| [300.0, 200.0 + 22.0 * f32::from(place)]);
        assert_gets_past(Stage::new(&field(&[])), row, WEST, seconds);
    }
}

#[test]
fn it_backs_out_of_a_cup_of_guards() {
    let bottom = (-3..=3_i8).map(|place| [360.0, 200.0 + 22.0 * f32::from(place)]);
    let sides = (1..=5_u8).flat_map(|place| [134.0, 266.0].map(|y| [360.0 - 22.0 * f32::from(place), y]));
    assert_gets_past(Stage::new(&field(&[])), bottom.chain(sides), [330.0, 200.0], 6.5);
}

#[test]
fn it_takes_another_door_however_many_are_guarded() {
    let walls =
        [[290.0, 0.0, 20.0, 10.0], [290.0, 32.0, 20.0, 157.0], [290.0, 211.0, 20.0, 60.0], [290.0, 293.0, 20.0, 107.0]];
    assert_gets_past(Stage::new(&field(&walls)), [[300.0, 200.0], [300.0, 282.0]], WEST, 9.0);
}

#[test]
fn it_goes_round_a_whole_block_when_its_street_is_shut_far_from_any_turning() {
    let walls = [[150.0, 40.0, 300.0, 149.0], [150.0, 211.0, 300.0, 189.0]];
    assert_gets_past(Stage::new(&field(&walls)), [[430.0, 200.0]], WEST, 15.0);
}

/// What a game does with a fighter that has got in range.
fn stand_and_fight(stage: &mut Stage, mover: MoverId) {
    stage.crowd.stop(mover).unwrap();
    stage.crowd.set_settings(&stage.map, mover, walker().with_immovable(true)).unwrap();
}

#[test]
fn attackers_go_round_those_that_already_fight_until_the_ring_is_full() {
    let mut stage = Stage::new(&field(&[]));
    let target = stage.add([400.0, 200.0], walker().with_immovable(true));
    let mut coming = stage.block([60.0, 160.0], [4, 5], walker());
    stage.order(&coming, Order::chase(target).range(3.0 * RADIUS));
    stage.watch(20.0, |stage| {
        let events = stage.crowd.events().iter().filter(|event| event.kind().name() == "arrived");
        for mover in events.map(|event| event.mover()).collect::<Vec<_>>() {
            stand_and_fight(stage, mover);
            coming.retain(|&other| other != mover);
        }
    });
    // Fifteen fit shoulder to shoulder on the edge of that range.
    assert!(coming.len() <= 8, "{} of 20 found no room", coming.len());
}

#[test]
fn armies_that_meet_spread_into_a_line() {
    let mut stage = Stage::new(&field(&[]));
    let armies = [120.0, 380.0].map(|x| stage.block([x, 170.0], [6, 4], walker()));
    let mut fighting = Vec::new();
    for _ in 0..80 {
        for (side, &mover) in [0, 1].into_iter().flat_map(|side| armies[side].iter().map(move |mover| (side, mover))) {
            let is_foe = |other| armies[1 - side].contains(&other);
            let foe = stage.crowd.nearest_mover(stage.at(mover), f32::INFINITY, is_foe).unwrap().unwrap();
            if fighting.contains(&mover) {
                continue;
            } else if distance(stage.at(mover), stage.at(foe)) < 3.0 * RADIUS {
                stand_and_fight(&mut stage, mover);
                fighting.push(mover);
            } else {
                stage.order(&[mover], Order::chase(foe).range(0.5 * RADIUS));
            }
        }
        stage.run(0.25);
    }
    assert!(fighting.len() >= 28, "{} fight, from fronts of 4", fighting.len());
}
