//! What a game can say of a mover, and ask of it.

use crate::scenario::{TICK, distance};
use crate::stage::{RADIUS, SPEED, Stage, field, lane, length, walker};
use fastrand::Rng;
use rayon::prelude::*;
use waybake::{Blocker, Detail, EventKind, Job, MoverSettings, Order, Status};
use waybake_baker::{Level, Shape};

const WEST: [f32; 2] = [100.0, 200.0];
const EAST: [f32; 2] = [500.0, 200.0];

#[test]
fn movers_collide_only_if_each_names_a_layer_of_the_other() {
    let (flyer, ghost) = (walker().with_layers(2).with_collides_with(2), walker().with_collides_with(0));
    for (first, second, pass_through) in [(walker(), flyer, true), (ghost, ghost, true), (flyer, flyer, false)] {
        let mut stage = Stage { allows_overlap: true, ..Stage::new(&field(&[])) };
        let (movers, mut least) = ([stage.send(WEST, EAST, first), stage.send(EAST, WEST, second)], f32::MAX);
        stage.watch(5.0, |stage| least = least.min(stage.least_gap()));
        assert_eq!(least < -RADIUS, pass_through, "{least}");
        assert!(pass_through || least >= 0.0);
        stage.assert_arrived(movers[0], EAST);
    }
}

#[test]
fn a_parked_mover_makes_way_for_its_own_team_and_not_for_enemies() {
    for (team, gets_by) in [(1, true), (2, false)] {
        let mut stage = Stage::new(&lane());
        let sentry = stage.add([300.0, 200.0], walker().with_team(1).with_makes_way_for(1 << 1));
        let (comer, mut moved) = (stage.send(WEST, EAST, walker().with_team(team).with_priority(9)), 0.0_f32);
        stage.watch(10.0, |stage| moved = moved.max(distance(stage.at(sentry), [300.0, 200.0])));
        assert_eq!((stage.state(comer).status() == Status::Arrived, moved > 0.0), (gets_by, gets_by));
    }
}

#[test]
fn the_movers_near_a_point_are_those_that_a_look_at_everyone_finds() {
    let (mut stage, mut rng) = (Stage { allows_overlap: true, ..Stage::new(&field(&[])) }, Rng::with_seed(3));
    let point = |rng: &mut Rng| [10.0 + rng.f32() * 580.0, 10.0 + rng.f32() * 380.0];
    let mut movers = Vec::new();
    for round in 0..120 {
        let settings = MoverSettings::new(1.0 + rng.f32() * 7.0, if round % 20 == 0 { 3000.0 } else { SPEED });
        movers.push(stage.send(point(&mut rng), point(&mut rng), settings));
        match rng.u8(..5) {
            0 => stage.crowd.remove(movers.swap_remove(rng.usize(..movers.len()))).unwrap(),
            1 => stage.crowd.set_position(&stage.map, movers[0], point(&mut rng)).unwrap(),
            _ => stage.run(0.05),
        }
        let (at, reach) = (point(&mut rng), rng.f32() * 200.0);
        let gap = |&mover: &_| distance(stage.at(mover), at) - stage.crowd.settings(mover).unwrap().radius();
        let mut by_gap = movers.clone();
        by_gap.sort_by(|a, b| gap(a).total_cmp(&gap(b)));
        let within: Vec<_> = by_gap.iter().copied().filter(|mover| gap(mover) <= reach).collect();
        assert_eq!(stage.crowd.movers_within(at, reach).unwrap(), within);
        let is_chosen = |mover: waybake::MoverId| mover.index() % 7 == 3;
        assert_eq!(
            stage.crowd.nearest_mover(at, reach, is_chosen).unwrap(),
            within.into_iter().find(|&mover| is_chosen(mover))
        );
        assert_eq!(
            stage.crowd.nearest_mover(at, f32::INFINITY, is_chosen).unwrap(),
            by_gap.into_iter().find(|&mover| is_chosen(mover))
        );
    }
}

#[test]
fn the_present_order_is_the_one_that_was_given() {
    let mut stage = Stage::new(&lane());
    let (mover, order) = (stage.add(WEST, walker()), Order::go_to([300.0, 50.0]).or_else([50.0, 50.0]));
    assert_eq!(stage.crowd.present_order(mover), Ok(None));
    stage.order(&[mover], order.clone());
    stage.run(3.0);
    assert_eq!((stage.crowd.present_order(mover), order.waypoints()), (Ok(Some(&order)), &[[300.0, 50.0]][..]));
    stage.crowd.stop(mover).unwrap();
    assert_eq!(stage.crowd.present_order(mover), Ok(None));
}

#[test]
fn a_velocity_that_is_set_carries_a_mover_and_wears_off() {
    let mut stage = Stage::new(&field(&[]));
    let mover = stage.add(WEST, walker().with_braking(100.0));
    stage.crowd.set_velocity(mover, [0.0, 500.0]).unwrap();
    assert_eq!(stage.state(mover).velocity(), [0.0, SPEED]);
    stage.run(4.0);
    assert!(distance(stage.at(mover), [100.0, 250.0]) < 3.0, "{:?}", stage.at(mover));
}

#[test]
fn a_mover_that_is_sped_up_arrives_sooner_and_a_rooted_one_keeps_its_order() {
    let slalom = field(&[[200.0, 0.0, 20.0, 300.0], [300.0, 100.0, 20.0, 300.0], [400.0, 0.0, 20.0, 300.0]]);
    let seconds = [80.0, 160.0, 240.0, 480.0].map(|speed| {
        let mut stage = Stage::new(&slalom);
        let mover = stage.send(WEST, EAST, MoverSettings::new(RADIUS, 80.0));
        stage.run(0.5);
        stage.crowd.set_speed(mover, 0.0).unwrap();
        stage.run(1.0);
        let held_at = stage.at(mover);
        stage.run(8.0);
        assert_eq!((stage.at(mover), stage.state(mover).status(), stage.events.len()), (held_at, Status::Waiting, 0));
        stage.crowd.set_speed(mover, speed).unwrap();
        assert_eq!(stage.crowd.settings(mover), Ok(MoverSettings::new(RADIUS, speed)));
        stage.time_until(20.0, |stage| stage.state(mover).status() == Status::Arrived)
    });
    assert!(seconds.windows(2).all(|pair| pair[1] < 0.85 * pair[0]), "{seconds:?}");
}

#[test]
fn an_order_has_a_speed_of_its_own() {
    for speed in [30.0, 200.0] {
        let mut stage = Stage::new(&field(&[]));
        let mover = stage.add(WEST, walker());
        stage.order(&[mover], Order::go_to(EAST).speed(speed));
        stage.run(1.0);
        assert!((length(stage.state(mover).velocity()) - speed).abs() < 0.1);
        assert_eq!(stage.crowd.settings(mover), Ok(walker()));
    }
}

#[test]
fn avoidance_starts_as_far_off_and_is_as_strong_as_the_settings_say() {
    let gap_at_first_swerve = |settings: MoverSettings| {
        let mut stage = Stage::new(&field(&[]));
        let (mover, other, mut gap) = (stage.send(WEST, EAST, settings), stage.add([400.0, 200.0], walker()), None);
        stage.watch(3.5, |stage| {
            let has_swerved = (stage.at(mover)[1] - 200.0).abs() > 0.1 && stage.at(other) == [400.0, 200.0];
            gap = gap.or(has_swerved.then(|| distance(stage.at(mover), stage.at(other))));
        });
        gap
    };
    let [near, far] = [30.0, 200.0].map(|reach| gap_at_first_swerve(walker().with_avoidance_distance(reach)).unwrap());
    assert!(near < 50.0 && far > 150.0, "{near}, {far}");
    assert_eq!(gap_at_first_swerve(walker().with_avoidance_strength(0.0)), None);
}

#[test]
fn damping_eases_a_turn_in_and_out_without_overshoot() {
    let [plain, damped] = [0.0, 0.4].map(|damping| {
        let mut stage = Stage::new(&field(&[]));
        let (mover, mut spins) =
            (stage.send([300.0, 20.0], [300.0, 380.0], walker().with_turn_damping(damping)), vec![0.0]);
        stage.watch(3.0, |stage| {
            spins.push(stage.state(mover).angular_velocity());
            assert!(stage.state(mover).facing()[0] > -0.02);
        });
        assert!(stage.state(mover).facing()[1] > 0.999);
        spins.windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(0.0, f32::max)
    });
    assert!(damped < 0.2 * plain, "{damped} against {plain}");
}

#[test]
fn patience_says_when_a_blocked_mover_falls_back() {
    let [hasty, patient] = [1.0, 7.0].map(|patience| {
        let mut stage = Stage::new(&lane());
        stage.add([300.0, 200.0], walker().with_immovable(true));
        let mover = stage.add(WEST, walker());
        stage.order(&[mover], Order::go_to(EAST).or_else([50.0, 50.0]).patience(patience));
        stage.time_until(15.0, |stage| stage.count("goal_switched") == 1)
    });
    assert!((patient - hasty - 6.0).abs() < 1.0, "{hasty}, {patient}");
}

#[test]
fn stress_grows_while_it_is_blocked_and_the_event_says_by_what_and_how_often() {
    let mut stage = Stage::new(&lane());
    let (guard, mover) = (stage.add([300.0, 200.0], walker().with_immovable(true)), stage.add(WEST, walker()));
    for round in 1..=2 {
        stage.crowd.go_to(mover, EAST).unwrap();
        let stresses = [1.5, 3.0, 6.0].map(|seconds| {
            stage.run(seconds);
            stage.state(mover).stress()
        });
        assert!(stresses[0] == 0.0 && (0.2..0.8).contains(&stresses[1]) && stresses[2] == 1.0, "{stresses:?}");
        assert_eq!(stage.state(mover).last_blocker(), Some((guard, round)));
        stage.crowd.go_to(mover, WEST).unwrap();
        stage.run(4.0);
        assert_eq!(stage.state(mover).stress(), 0.0);
    }
    let blocked = stage.events.iter().rfind(|event| event.kind().name() == "blocked").unwrap();
    let EventKind::Blocked { blockers, times, wall: Some([from, to]), .. } = blocked.kind() else {
        panic!("{blocked:?}")
    };
    assert!(blockers[0] == Blocker::Mover(guard) && *times == 2);
    assert!(from[1] == to[1] && (from[1] - 200.0).abs() == 11.0 && (from[0] - to[0]).abs() == 200.0);
}

#[test]
fn movers_that_only_follow_their_routes_pass_through_others_and_part_when_they_are_seen_again() {
    let mut stage = Stage { allows_overlap: true, ..Stage::new(&lane()) };
    let unseen = walker().with_detail(Detail::RouteOnly);
    stage.add([300.0, 200.0], walker().with_immovable(true));
    let pair = [stage.send(WEST, EAST, unseen), stage.send([60.0, 60.0], EAST, unseen)];
    stage.run(6.5);
    for mover in pair {
        stage.assert_arrived(mover, EAST);
        stage.crowd.set_settings(&stage.map, mover, walker()).unwrap();
    }
    stage.run(5.0);
    assert!(stage.least_gap() > -0.02);
    stage.assert_at_rest();
}

#[test]
fn detail_falls_while_steps_are_slow_and_comes_back() {
    let mut stage = Stage::new(&field(&[]));
    for y in [100.0, 200.0, 300.0] {
        let mover = stage.add([20.0, y], walker());
        stage.order(&[mover], Order::patrol([[580.0, y], [20.0, y]]));
    }
    let mut thoughts_at = |step_time: f32, limit: Detail| {
        (0..300).for_each(|_| stage.crowd.adapt_detail(step_time, 0.002).unwrap());
        assert_eq!(stage.crowd.detail_limit(), limit);
        let mut thoughts = 0;
        stage.watch(12.0, |stage| thoughts += stage.crowd.work().thoughts());
        thoughts
    };
    let (full, low) = (thoughts_at(0.0019, Detail::Full), thoughts_at(0.003, Detail::Minimal));
    assert!(2 * low < full, "{low} against {full}");
    thoughts_at(0.0015, Detail::Minimal);
    assert!(thoughts_at(0.001, Detail::Full) > 2 * low);
}

/// The recipe of the manual: the animation moves the mover, and the crowd says which way.
#[test]
fn root_motion_can_drive_a_mover() {
    let mut stage = Stage::new(&field(&[[280.0, 0.0, 40.0, 300.0]]));
    let (mover, mut sprite, mut step) = (stage.send(WEST, EAST, walker()), WEST, 0_u16);
    stage.add([200.0, 260.0], walker());
    stage.watch(20.0, |stage| {
        step += 1;
        // A limp: the stride of the clip swells and fades twice a second.
        let clip_speed = 20.0 + 5.0 * f32::from((step % 30).abs_diff(15));
        let allowed = stage.at(mover);
        let share = (clip_speed * TICK / distance(sprite, allowed)).min(1.0);
        sprite = [0, 1].map(|axis| sprite[axis] + share * (allowed[axis] - sprite[axis]));
        stage.crowd.set_position(&stage.map, mover, sprite).unwrap();
    });
    assert!(distance(sprite, EAST) < 0.1 && stage.told(mover) == ["arrived"], "{sprite:?}, {:?}", stage.told(mover));
}

#[test]
fn a_very_fast_mover_makes_nobody_else_think_or_move_differently() {
    let mut level = Level::new(2000.0, 2000.0);
    let mut calm = Stage::new(level.add_wall(Shape::rectangle(900.0, 1500.0, 200.0, 500.0)));
    let walkers = calm.block([100.0, 100.0], [3, 3], walker());
    calm.send_each(&walkers, |[x, y]| [x + 500.0, y]);
    let mut crowd = calm.crowd.clone();
    let bullet = crowd.add(&calm.map, [100.0, 1900.0], MoverSettings::new(2.0, 4000.0)).unwrap();
    crowd.go_to(bullet, [1900.0, 1900.0]).unwrap();
    calm.watch(3.0, |calm| {
        crowd.step(&calm.map, TICK).unwrap();
        assert_eq!(&crowd.positions()[..9], calm.crowd.positions());
    });
    assert_eq!(crowd.state(bullet).unwrap().status(), Status::Arrived);
}

#[test]
fn a_step_has_the_same_bits_on_any_number_of_threads() {
    let mut level = Level::new(3000.0, 1200.0);
    level.add_wall(Shape::rectangle(1450.0, 300.0, 100.0, 600.0));
    let mut stage = Stage::new(level.add_zone("camp", Shape::rectangle(1000.0, 0.0, 100.0, 1200.0)));
    let movers = [800.0, 1600.0].map(|x| stage.block([x, 300.0], [25, 28], walker())).concat();
    stage.send_each(&movers, |[x, y]| [2900.0 - x, y]);
    let (map, mut crowds) = (&stage.map, [(); 4].map(|()| stage.crowd.clone()));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    for _ in 0..150 {
        crowds[0].step(map, 2.0 * TICK).unwrap();
        crowds[1].step_on(map, 2.0 * TICK, |jobs| pool.install(|| jobs.par_iter_mut().for_each(Job::run))).unwrap();
        crowds[2].step_on(map, 2.0 * TICK, |jobs| jobs.iter_mut().rev().for_each(Job::run)).unwrap();
        crowds[3].step_on(map, 2.0 * TICK, |jobs| assert!(jobs.len() > 1)).unwrap();
        assert!(
            crowds
                .iter()
                .all(|crowd| crowd.positions() == crowds[0].positions() && crowd.events() == crowds[0].events())
        );
    }
    assert!(distance(crowds[0].positions()[0], stage.crowd.positions()[0]) > 100.0);
}
