//! How movers treat each other.

use crate::scenario::distance;
use crate::stage::{RADIUS, Stage, field, lane, walker};
use waybake::{Blocker, Budget, Detail, EventKind, MoverSettings, Status};

const WEST: [f32; 2] = [100.0, 200.0];
const EAST: [f32; 2] = [500.0, 200.0];

/// How far each of two that meet head on steps aside, and the least gap between them.
fn pass(settings: [MoverSettings; 2]) -> ([f32; 2], f32) {
    let mut stage = Stage::new(&field(&[]));
    let movers = [stage.send(WEST, EAST, settings[0]), stage.send(EAST, WEST, settings[1])];
    let (mut aside, mut gap) = ([0.0_f32; 2], f32::MAX);
    stage.watch(4.8, |stage| {
        aside = [0, 1].map(|one| aside[one].max((stage.at(movers[one])[1] - 200.0).abs()));
        gap = gap.min(stage.least_gap());
    });
    assert_eq!(movers.map(|mover| stage.told(mover)), [["arrived"]; 2], "passing is no deadlock, and takes no time");
    (aside, gap)
}

#[test]
fn equals_both_step_aside_and_keep_their_separation() {
    let (aside, gap) = pass([walker(); 2]);
    assert!(aside.iter().all(|&aside| aside > 0.4 * RADIUS) && gap > 1.0, "{aside:?}, {gap}");
    let (_, wide_gap) = pass([walker().with_separation(12.0); 2]);
    assert!(wide_gap > 9.0, "{wide_gap}");
}

#[test]
fn the_lower_priority_steps_aside_alone() {
    let (aside, _) = pass([walker(), walker().with_priority(1)]);
    assert!(aside[0] > 2.0 * RADIUS && aside[1] < 0.5, "{aside:?}");
}

#[test]
fn in_a_lane_the_lower_priority_backs_out_once_however_far_it_has_come() {
    let mut stage = Stage::new(&lane());
    let (low, high) =
        (stage.send([340.0, 200.0], EAST, walker()), stage.send([395.0, 200.0], WEST, walker().with_priority(1)));
    stage.run(10.0);
    assert_eq!([stage.told(low), stage.told(high)], [["yielded", "arrived"], ["contended", "arrived"]]);
}

#[test]
fn a_parked_mover_makes_room_and_comes_back() {
    let mut stage = Stage::new(&lane());
    let (parked, passer) = (stage.add([300.0, 200.0], walker()), stage.send(WEST, EAST, walker()));
    stage.run(10.0);
    stage.assert_arrived(passer, EAST);
    assert!(distance(stage.at(parked), [300.0, 200.0]) < 1.0);
    assert_eq!((stage.told(parked), stage.state(parked).status()), (vec!["yielded"], Status::Idle));
}

#[test]
fn a_queue_behind_an_immovable_mover_stands_still_and_says_why_once() {
    let mut stage = Stage::new(&lane());
    let guard = stage.add([380.0, 200.0], walker().with_immovable(true));
    let queue = [160.0, 130.0, 100.0].map(|x| stage.send([x, 200.0], [x + 350.0, 100.0], walker()));
    stage.run(5.0);
    let before = stage.crowd.positions().to_vec();
    stage
        .watch(15.0, |stage| assert!(stage.crowd.positions().iter().zip(&before).all(|(&a, &b)| distance(a, b) < 3.0)));
    assert_eq!((stage.at(guard), stage.told(queue[0])), ([380.0, 200.0], vec!["blocked", "boxed_in"]));
    let first = stage.events.iter().find(|event| event.mover() == queue[0]).unwrap();
    assert!(
        matches!(first.kind(), EventKind::Blocked { blockers, .. } if *blockers == [Blocker::Mover(guard), Blocker::Wall])
    );
}

#[test]
fn a_mover_pushes_through_only_if_it_is_allowed_to() {
    let mut stage = Stage::new(&lane());
    stage.allows_overlap = true;
    let guard = stage.add([300.0, 200.0], walker().with_immovable(true));
    let pusher = stage.send(WEST, EAST, walker().with_push_through_after(Some(2.0)));
    stage.run(9.0);
    assert_eq!((stage.told(pusher), stage.at(guard)), (vec!["blocked", "pushed_through", "arrived"], [300.0, 200.0]));
}

#[test]
fn two_that_can_never_pass_report_it_once() {
    let mut stage = Stage::new(&field(&[[0.0, 0.0, 600.0, 189.0], [0.0, 211.0, 600.0, 189.0]]));
    stage.send([250.0, 200.0], [590.0, 200.0], walker());
    stage.send([350.0, 200.0], [10.0, 200.0], walker());
    stage.run(20.0);
    assert!(
        (1..=2).contains(&stage.count("deadlock")) && (1..=2).contains(&stage.count("retreat_failed")),
        "{:?}",
        stage.events
    );
}

#[test]
fn movers_round_a_boxed_in_one_scatter_and_come_back() {
    let mut stage = Stage::new(&field(&[]));
    let ring = [[16.1, 0.0], [8.05, 13.95], [-8.05, 13.95], [-16.1, 0.0], [-8.05, -13.95], [8.05, -13.95]]
        .map(|[x, y]| [300.0 + x, 200.0 + y]);
    let others = ring.map(|at| stage.add(at, walker()));
    let boxed = stage.send([300.0, 200.0], EAST, walker());
    stage.run(8.0);
    assert_eq!(stage.told(boxed), ["boxed_in", "arrived"]);
    assert!(
        others.iter().zip(ring).all(|(&other, at)| stage.told(other).starts_with(&["scattered", "yielded"])
            && distance(stage.at(other), at) < 3.0)
    );
}

#[test]
fn a_steered_player_shoves_the_parked_and_is_walked_round() {
    let mut stage = Stage::new(&field(&[]));
    let (player, parked) = (stage.add(WEST, walker()), stage.add([180.0, 203.0], walker()));
    stage.crowd.steer(player, [1000.0, 0.0]).unwrap();
    stage.run(2.0);
    assert!((270.0..300.0).contains(&stage.at(player)[0]), "{:?}", stage.at(player));
    stage.crowd.steer(player, [0.0, 0.0]).unwrap();
    stage.run(1.0);
    let [x, y] = stage.at(player);
    let passer = stage.send([x, y - 100.0], [x, y + 100.0], walker());
    stage.run(4.0);
    stage.assert_arrived(passer, [x, y + 100.0]);
    assert!(stage.at(player) == [x, y] && distance(stage.at(parked), [180.0, 203.0]) < 2.0);
}

#[test]
fn a_group_comes_to_rest_round_its_goal_even_in_a_corner_or_a_lane() {
    for (level, goal) in [(field(&[]), EAST), (field(&[]), [592.0, 392.0]), (lane(), [300.0, 200.0])] {
        let mut stage = Stage::new(&level);
        for number in 0..12_u8 {
            stage.send([50.0 + 30.0 * f32::from(number % 3), 150.0 + 30.0 * f32::from(number / 3)], goal, walker());
        }
        stage.run(25.0);
        let before = stage.crowd.positions().to_vec();
        stage.run(2.0);
        assert_eq!((stage.count("arrived"), stage.crowd.positions()), (12, &before[..]), "{goal:?}");
    }
}

fn marchers(settings: MoverSettings) -> Stage {
    let mut stage = Stage::new(&field(&[[280.0, 150.0, 40.0, 100.0]]));
    for y in (0..12_u8).map(|row| 30.0 + 30.0 * f32::from(row)) {
        stage.send([50.0, y], [550.0, y], settings);
        stage.send([500.0, y], [100.0, y], settings);
    }
    stage
}

#[test]
fn a_budget_bounds_the_work_and_everyone_still_arrives() {
    let mut stage = marchers(walker());
    stage.crowd.set_budget(Budget::default().with_plans(2).with_thoughts(2));
    stage.run(1.0 / 60.0);
    assert_eq!(stage.crowd.work().waiting_plans(), 22);
    assert_eq!(stage.crowd.movers().filter(|(_, state)| state.status() == Status::Planning).count(), 22);
    let mut postponed = 0;
    stage.watch(20.0, |stage| {
        assert!(stage.crowd.work().plans() <= 2 && stage.crowd.work().thoughts() <= 2);
        postponed += stage.crowd.work().postponed_thoughts();
    });
    assert!(postponed > 0 && stage.count("arrived") == 24);
}

#[test]
fn after_planning_all_the_first_step_is_like_any_other() {
    let mut stage = marchers(walker());
    stage.crowd.set_budget(Budget::default().with_plans(2));
    stage.crowd.plan_all(&stage.map).unwrap();
    stage.run(1.0 / 60.0);
    assert!(stage.crowd.movers().all(|(_, state)| state.velocity() != [0.0; 2]));
    let work = stage.crowd.work();
    assert!(work.plans() == 0 && work.thoughts() <= 24 / 3, "{work:?}");
}

#[test]
fn less_detail_means_fewer_thoughts() {
    let [full, reduced, minimal] = [Detail::Full, Detail::Reduced, Detail::Minimal].map(|detail| {
        let (mut stage, mut thoughts) = (marchers(walker().with_detail(detail)), 0);
        stage.watch(4.0, |stage| thoughts += stage.crowd.work().thoughts());
        stage.run(16.0);
        assert_eq!(stage.count("arrived"), 24, "{detail:?}");
        thoughts
    });
    assert!(full > reduced && reduced > minimal && full > 2 * minimal, "{full}, {reduced}, {minimal}");
}
