//! Orders that end near their target: ranges, chases and goals inside buildings.

use crate::scenario::{TICK, distance};
use crate::stage::{RADIUS, SPEED, Stage, field, rectangle, walker};
use waybake::{MoverSettings, Order, Status};
use waybake_baker::{Obstacles, Shape, Terrain};

const POST: [f32; 2] = [420.0, 200.0];

#[test]
fn whoever_says_arrived_is_in_range_and_the_rest_wait_quietly() {
    for (range, least, most) in [(90.0, 30, 30), (25.0, 6, 14)] {
        let mut stage = Stage::new(&field(&[]));
        let group = stage.block([40.0, 150.0], [5, 6], walker());
        stage.order(&group, Order::go_to(POST).range(range));
        stage.watch(20.0, |stage| {
            let arrived = stage.crowd.events().iter().filter(|event| event.kind().name() == "arrived");
            arrived.for_each(|event| assert!(distance(stage.at(event.mover()), POST) <= range + SPEED * TICK));
        });
        stage.assert_at_rest();
        let (arrived, waiting): (Vec<_>, Vec<_>) =
            group.into_iter().partition(|&mover| stage.state(mover).status() == Status::Arrived);
        assert!((least..=most).contains(&arrived.len()), "{} within {range}", arrived.len());
        assert!(arrived.iter().all(|&mover| distance(stage.at(mover), POST) < range + 0.5 * RADIUS));
        assert!(
            waiting
                .iter()
                .all(|&mover| stage.state(mover).status() == Status::Waiting && stage.told(mover).contains(&"no_room"))
        );
    }
}

#[test]
fn one_that_waits_takes_the_room_that_another_leaves() {
    let mut stage = Stage::new(&field(&[]));
    let pair = stage.block([100.0, 200.0], [2, 1], walker());
    stage.order(&pair, Order::go_to(POST).range(3.0));
    stage.run(8.0);
    let first = pair.iter().position(|&mover| stage.state(mover).status() == Status::Arrived).unwrap();
    assert_eq!(stage.state(pair[1 - first]).status(), Status::Waiting);
    stage.crowd.remove(pair[first]).unwrap();
    stage.run(4.0);
    stage.assert_gathered(&[pair[1 - first]], POST, 3.0);
}

#[test]
fn water_does_not_block_sight_and_a_door_or_an_obstacle_does() {
    let strip = Shape::rectangle(340.0, 0.0, 30.0, 360.0);
    let river = Stage::new(field(&[]).add_terrain(strip.clone(), Terrain::blocked()));
    let door = Stage::new(field(&[]).add_door("gate", strip, false));
    let mut palisade = Stage::new(&field(&[]));
    palisade.map.place_obstacle(rectangle(340.0, 0.0, 30.0, 360.0)).unwrap();
    for (mut stage, has_to_go_round) in [(river, false), (door, true), (palisade, true)] {
        let archer = stage.add([100.0, 200.0], walker());
        stage.order(&[archer], Order::go_to(POST).range(130.0));
        stage.run(9.0);
        stage.assert_gathered(&[archer], POST, 130.0);
        assert_eq!(stage.at(archer)[0] > 370.0, has_to_go_round, "{:?}", stage.at(archer));
    }
}

#[test]
fn a_goal_in_a_building_leads_to_its_near_face() {
    let centre = [300.0, 200.0];
    for order in [Order::go_to(centre).partial(true), Order::go_to(centre).range(62.0)] {
        for [x, y] in [[1.0, 0.0], [-1.0, 0.0], [0.0, 1.0], [0.0, -1.0]] {
            let mut stage = Stage::new(&field(&[[250.0, 150.0, 100.0, 100.0]]));
            let worker = stage.add([300.0 + 170.0 * x, 200.0 + 170.0 * y], walker());
            stage.order(&[worker], order.clone());
            stage.run(3.0);
            stage.assert_gathered(&[worker], [300.0 + 60.0 * x, 200.0 + 60.0 * y], 3.0);
        }
    }
}

#[test]
fn a_pack_surrounds_its_quarry_without_moving_it_and_comes_to_rest() {
    let mut stage = Stage::new(&field(&[]));
    let hero = stage.add(POST, MoverSettings::hero(RADIUS, SPEED));
    let pack = stage.block([60.0, 160.0], [4, 5], MoverSettings::minion(RADIUS, SPEED));
    stage.order(&pack, Order::chase(hero));
    stage.watch(20.0, |stage| assert_eq!(stage.at(hero), POST));
    stage.assert_at_rest();
    let biting: Vec<_> = pack.iter().filter(|&&minion| stage.state(minion).status() == Status::Arrived).collect();
    assert!(biting.len() >= 5, "only {} bite, where six fit", biting.len());
    for [x, y] in [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]] {
        let is_in_quarter = |at: [f32; 2]| (at[0] - POST[0]) * x > 0.0 && (at[1] - POST[1]) * y > 0.0;
        assert!(biting.iter().any(|&&minion| is_in_quarter(stage.at(minion))), "nobody bites from ({x}, {y})");
    }
    assert!(pack.iter().all(|&minion| distance(stage.at(minion), POST) < 9.0 * RADIUS));
}
