//! An edit costs only the movers that it concerns, and all of those notice it.

use crate::stage::{Stage, field, rectangle, walker};
use waybake::{MoverId, Status};
use waybake_baker::{Level, LevelLink, Obstacles, Shape, Terrain};

/// The routes that are planned in so many seconds.
fn plans(stage: &mut Stage, seconds: f32) -> u32 {
    let mut plans = 0;
    stage.watch(seconds, |stage| plans += stage.crowd.work().plans());
    plans
}

fn is_headed_through(stage: &Stage, mover: MoverId, rows: std::ops::Range<f32>) -> bool {
    stage.crowd.points_ahead(mover).unwrap().any(|[_, y]| rows.contains(&y))
}

#[test]
fn building_far_from_a_crowd_changes_nothing_in_it() {
    let [mut quiet, mut building] = [0; 2].map(|_| {
        let mut stage = Stage::new(&field(&[[280.0, 30.0, 40.0, 40.0]]));
        let block = stage.block([40.0, 30.0], [2, 3], walker());
        stage.send_each(&block, |[x, y]| [x + 500.0, y]);
        stage
    });
    for step in 0..20 {
        let hut = building.map.place_obstacle(rectangle(25.0 * step as f32, 350.0, 30.0, 30.0)).unwrap();
        assert_eq!(plans(&mut building, 0.15), plans(&mut quiet, 0.15));
        building.map.remove_obstacle(hut).unwrap();
        assert_eq!(plans(&mut building, 0.15), plans(&mut quiet, 0.15));
        assert_eq!(building.crowd.positions(), quiet.crowd.positions());
    }
}

#[test]
fn a_mover_with_no_route_tries_again_only_when_something_opens() {
    let mut stage = Stage::new(&field(&[]));
    let wall = stage.map.place_obstacle(rectangle(290.0, -10.0, 20.0, 420.0)).unwrap();
    let mover = stage.send([40.0, 40.0], [560.0, 40.0], walker());
    stage.run(1.0);
    stage.map.place_obstacle(rectangle(100.0, 300.0, 30.0, 30.0)).unwrap();
    assert_eq!((plans(&mut stage, 2.0), stage.state(mover).status()), (0, Status::Unreachable));
    stage.map.remove_obstacle(wall).unwrap();
    stage.run(8.0);
    stage.assert_arrived(mover, [560.0, 40.0]);
}

/// A mover is on its way along the top of the field, when a closed gate at the bottom opens.
fn takes_the_far_gate(mut level: Level) -> bool {
    level.add_door("gate", Shape::rectangle(290.0, 340.0, 20.0, 60.0), false);
    let mut stage = Stage::new(&level);
    let mover = stage.send([200.0, 40.0], [400.0, 40.0], walker().scaled_to_speed(20.0));
    stage.run(0.5);
    assert!(!is_headed_through(&stage, mover, 340.0..400.0));
    stage.set_gate(true);
    stage.run(1.0);
    is_headed_through(&stage, mover, 340.0..400.0)
}

#[test]
fn an_opening_far_off_is_taken_if_it_saves_dear_ground_or_a_link_leads_there() {
    let divided = || field(&[[290.0, 80.0, 20.0, 260.0]]);
    assert!(!takes_the_far_gate(divided()));

    let mut swamp = divided();
    swamp.add_terrain(Shape::rectangle(270.0, 0.0, 60.0, 80.0), Terrain::costing(20.0));
    assert!(takes_the_far_gate(swamp));

    let mut lifts = divided();
    lifts.add_link(LevelLink::new("down", [220.0, 40.0], [270.0, 370.0]).cost(1.0));
    lifts.add_link(LevelLink::new("up", [330.0, 370.0], [390.0, 40.0]).cost(1.0));
    assert!(takes_the_far_gate(lifts));
}

#[test]
fn a_crowd_that_has_missed_very_many_edits_still_notices_the_first() {
    let mut level = field(&[]);
    level.add_door("gate", Shape::rectangle(0.0, 380.0, 20.0, 20.0), true);
    let mut stage = Stage::new(&level);
    let (walker, idler) = (stage.send([40.0, 40.0], [560.0, 40.0], walker()), stage.add([300.0, 90.0], walker()));
    stage.run(0.5);
    stage.map.place_obstacle(rectangle(280.0, 0.0, 40.0, 100.0)).unwrap();
    (0..600).for_each(|count| stage.set_gate(count % 2 == 1));
    stage.run(8.0);
    stage.assert_arrived(walker, [560.0, 40.0]);
    assert_eq!(stage.told(idler), ["moved_out"]);
}
