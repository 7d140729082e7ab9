//! Squads.

use crate::scenario::distance;
use crate::stage::{Stage, field, walker};
use waybake::{Formation, MoverId, Status};

fn squad(stage: &mut Stage, followers: u8, formation: &Formation) -> (MoverId, Vec<MoverId>) {
    let leader = stage.add([110.0, 200.0], walker());
    let at = |number: u8| [80.0 - 25.0 * f32::from(number / 4), 160.0 + 25.0 * f32::from(number % 4)];
    let followers: Vec<_> = (0..followers).map(|number| stage.add(at(number), walker())).collect();
    stage.crowd.form(leader, &followers, formation).unwrap();
    (leader, followers)
}

#[track_caller]
fn assert_shape(stage: &Stage, leader: MoverId, followers: &[MoverId], offsets: &[[f32; 2]], within: f32) {
    let [x, y] = stage.at(leader);
    let found: Vec<_> =
        followers.iter().map(|&follower| [stage.at(follower)[0] - x, stage.at(follower)[1] - y]).collect();
    assert!(
        offsets.iter().all(|&offset| found.iter().any(|&at| distance(at, offset) < within)),
        "{found:?}, not {offsets:?}"
    );
}

#[test]
fn each_shape_squeezes_through_a_gap_and_forms_up_again() {
    let shapes = [
        (Formation::line(30.0), [[0.0, 30.0], [0.0, -30.0], [0.0, 60.0]]),
        (Formation::column(30.0), [[-30.0, 0.0], [-60.0, 0.0], [-90.0, 0.0]]),
        (Formation::square(30.0), [[0.0, 30.0], [-30.0, 0.0], [-30.0, 30.0]]),
        (Formation::diamond(30.0), [[-21.2, 21.2], [-21.2, -21.2], [-42.4, 0.0]]),
        (Formation::wedge(30.0), [[-21.2, 21.2], [-21.2, -21.2], [-42.4, 42.4]]),
        (Formation::offsets([[30.0, 30.0], [0.0, -50.0], [-40.0, 0.0]]), [[30.0, 30.0], [0.0, -50.0], [-40.0, 0.0]]),
    ];
    for (formation, offsets) in shapes {
        let mut stage = Stage::new(&field(&[[200.0, 0.0, 30.0, 188.0], [200.0, 212.0, 30.0, 188.0]]));
        let (leader, followers) = squad(&mut stage, 3, &formation);
        stage.crowd.go_to(leader, [540.0, 200.0]).unwrap();
        stage.run(14.0);
        stage.assert_arrived(leader, [540.0, 200.0]);
        assert_shape(&stage, leader, &followers, &offsets, 4.0);
        assert_eq!(stage.count("arrived"), 4, "{formation:?}");
    }
}

#[test]
fn a_squad_keeps_its_shape_on_the_march_behind_a_steered_leader() {
    let mut stage = Stage::new(&field(&[]));
    let (leader, followers) = squad(&mut stage, 2, &Formation::line(30.0));
    stage.crowd.steer(leader, [60.0, 0.0]).unwrap();
    stage.run(4.0);
    stage.watch(2.0, |stage| assert_shape(stage, leader, &followers, &[[0.0, 30.0], [0.0, -30.0]], 6.0));
}

#[test]
fn a_large_squad_turns_back_through_itself_and_a_gap() {
    let mut stage = Stage::new(&field(&[[280.0, 0.0, 30.0, 188.0], [280.0, 212.0, 30.0, 188.0]]));
    let (leader, _) = squad(&mut stage, 8, &Formation::square(26.0));
    for goal in [[500.0, 100.0], [80.0, 300.0]] {
        stage.crowd.go_to(leader, goal).unwrap();
        stage.run(22.0);
        stage.assert_arrived(leader, goal);
        assert!(
            stage
                .crowd
                .movers()
                .all(|(_, state)| state.status() == Status::Arrived && distance(state.position(), goal) < 70.0)
        );
    }
}

#[test]
fn an_order_takes_a_follower_out_and_forming_with_none_disbands() {
    let mut stage = Stage::new(&field(&[]));
    let (leader, followers) = squad(&mut stage, 2, &Formation::column(30.0));
    stage.crowd.go_to(leader, [500.0, 200.0]).unwrap();
    stage.crowd.go_to(followers[0], [50.0, 50.0]).unwrap();
    stage.run(2.0);
    stage.crowd.form(leader, &[], &Formation::column(30.0)).unwrap();
    stage.run(5.0);
    stage.assert_arrived(followers[0], [50.0, 50.0]);
    assert!(stage.state(followers[1]).status() == Status::Idle && stage.at(followers[1])[0] < 300.0);
}
