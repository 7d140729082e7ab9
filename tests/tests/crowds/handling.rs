//! How one mover moves.

use crate::scenario::{TICK, distance};
use crate::stage::{RADIUS, SPEED, Stage, baked, field, length, walker};
use waybake::{Coordinates, Mover, MoverSettings, NavMap, Status};
use waybake_baker::{BakeOptions, Level, Shape, Terrain, bake};

const START: [f32; 2] = [100.0, 100.0];
const GOAL: [f32; 2] = [500.0, 100.0];

/// A fence lies between the start and the goal, down to y = 300.
fn fenced() -> Level {
    let mut level = field(&[]);
    level.add_wall(Shape::polyline([[300.0, -10.0], [300.0, 300.0]]));
    level
}

/// Its positions, up to that at which it arrives.
#[track_caller]
fn walk(map: &NavMap, settings: MoverSettings, seconds_a_step: f32) -> Vec<[f32; 2]> {
    let (mut hero, mut trace) = (Mover::new(map, START, settings).unwrap(), vec![START]);
    hero.go_to(GOAL).unwrap();
    while hero.state().status() != Status::Arrived {
        hero.step(map, seconds_a_step).unwrap();
        trace.push(hero.state().position());
        assert!(trace.len() as f32 * seconds_a_step < 30.0, "stuck: {:?} with {settings:?}", hero.state());
    }
    assert!(distance(hero.state().position(), GOAL) < 0.1);
    trace
}

#[test]
fn it_takes_the_same_time_at_any_frame_rate_and_never_overshoots() {
    let map = baked(&fenced());
    let best = map.route(START, GOAL).unwrap().length() / SPEED;
    for rate in [2.0, 10.0, 30.0, 60.0, 240.0, 1000.0] {
        let trace = walk(&map, walker(), 1.0 / rate);
        let seconds = (trace.len() - 1) as f32 / rate;
        assert!((best..best + 1.0 + 1.0 / rate).contains(&seconds), "{seconds} s at {rate} Hz, against {best}");
        assert!(trace.iter().all(|at| at[0] <= GOAL[0] + 0.1));
    }
}

#[test]
fn no_speed_takes_it_through_a_fence() {
    for radius in [0.0, 1.0, RADIUS] {
        let map = bake(&fenced(), &BakeOptions::for_radius(radius.into())).unwrap().into_map();
        for speed in [60.0, 3e3, 1e6] {
            walk(&map, MoverSettings::new(radius, speed), TICK);
            let mut rammer = Mover::new(&map, START, MoverSettings::new(radius, speed)).unwrap();
            rammer.steer([speed, 0.0]).unwrap();
            (0..5).for_each(|_| rammer.step(&map, 1.0).unwrap());
            assert!((299.0 - radius..300.1 - radius).contains(&rammer.state().position()[0]), "{:?}", rammer.state());
        }
    }
}

#[test]
fn every_preset_arrives_within_its_acceleration_and_turn_rate() {
    let map = baked(&fenced());
    for preset in
        [MoverSettings::new, MoverSettings::hero, MoverSettings::minion, MoverSettings::boss, MoverSettings::vehicle]
    {
        let settings = preset(RADIUS, SPEED);
        let mut mover = Mover::new(&map, START, settings).unwrap();
        mover.go_to(GOAL).unwrap();
        let (mut before, mut turned) = (mover.state(), 0.0);
        for _ in 0..600 {
            mover.step(&map, TICK).unwrap();
            let now = mover.state();
            assert!(length(now.velocity()) - length(before.velocity()) <= 1.01 * settings.acceleration() * TICK);
            assert!(
                length(now.velocity()) <= 1.001 * SPEED && now.angular_velocity().abs() <= 1.001 * settings.turn_rate()
            );
            let slip = now.facing()[0] * now.velocity()[1] - now.facing()[1] * now.velocity()[0];
            assert!(!settings.forward_only() || slip.abs() < 0.1 * SPEED, "a vehicle slides at {slip}");
            (before, turned) = (now, turned + now.angular_velocity() * TICK);
        }
        assert_eq!(before.status(), Status::Arrived, "{settings:?}");
        assert!((turned - before.facing()[1].atan2(before.facing()[0])).abs() < 0.05);
    }
}

#[test]
fn weaker_brakes_and_more_smoothing_take_longer() {
    let map = baked(&field(&[]));
    let steps = |settings| walk(&map, settings, TICK).len();
    assert!(steps(walker().with_braking(100.0)) > steps(walker()) + 20);
    assert!(steps(walker().with_smoothing(0.3)) > steps(walker()) + 6);
}

#[test]
fn it_turns_into_a_corner_without_a_jolt() {
    let trace = walk(&baked(&field(&[[250.0, 0.0, 100.0, 300.0]])), walker(), TICK);
    let middle = &trace[30..trace.len() - 30];
    for [a, b, c] in middle.windows(3).map(|three| [three[0], three[1], three[2]]) {
        let change = distance([b[0] - a[0], b[1] - a[1]], [c[0] - b[0], c[1] - b[1]]) / (TICK * TICK);
        assert!(change < 1.05 * walker().braking() && distance(a, b) > 0.6 * SPEED * TICK, "{change} at {b:?}");
    }
}

#[test]
fn slow_ground_slows_it() {
    let mut level = field(&[]);
    level.add_slow_ground(Shape::rectangle(200.0, 0.0, 200.0, 400.0), 0.5);
    let trace = walk(&baked(&level), walker(), TICK);
    let speed_at =
        |x: f32| trace.windows(2).find(|pair| pair[0][0] > x).map(|pair| distance(pair[0], pair[1]) / TICK).unwrap();
    for (x, expected) in [(180.0, 100.0), (230.0, 50.0), (390.0, 50.0), (445.0, 100.0)] {
        assert!((speed_at(x) - expected).abs() < 4.0, "{} at {x}", speed_at(x));
    }
}

#[test]
fn it_does_not_cut_across_dear_ground() {
    let mut level = field(&[]);
    level.add_terrain(Shape::rectangle(200.0, 0.0, 200.0, 250.0), Terrain::costing(20.0));
    let trace = walk(&baked(&level), walker(), TICK);
    assert!(!trace.iter().any(|at| (203.0..397.0).contains(&at[0]) && at[1] < 247.0));
}

#[test]
fn a_physics_engine_can_own_the_position() {
    let map = baked(&fenced());
    let (mut hero, mut body) = (Mover::new(&map, START, walker()).unwrap(), START);
    hero.go_to(GOAL).unwrap();
    for step in 0..900 {
        hero.set_position(&map, body).unwrap();
        hero.step(&map, TICK).unwrap();
        // The body has drag, and is knocked once.
        body = [0, 1]
            .map(|axis| body[axis] + 0.8 * hero.state().velocity()[axis] * TICK - if step == 90 { 70.0 } else { 0.0 });
    }
    assert!(hero.state().status() == Status::Arrived && distance(body, GOAL) < 2.0, "{:?}", hero.state());
}

#[test]
fn pushed_far_off_it_plans_again_but_no_sooner_than_its_cooldown() {
    let mut stage = Stage::new(&fenced());
    let mover = stage.send(START, [100.0, 380.0], walker().with_replan_cooldown(1.0));
    let mut plans = 0;
    stage.run(0.1);
    stage.crowd.set_position(&stage.map, mover, [500.0, 20.0]).unwrap();
    stage.watch(0.8, |stage| plans += stage.crowd.work().plans());
    assert_eq!(plans, 0);
    stage.watch(8.0, |stage| plans += stage.crowd.work().plans());
    assert_eq!(plans, 1);
    stage.assert_arrived(mover, [100.0, 380.0]);
}

#[test]
fn it_speaks_the_games_coordinates() {
    let coordinates = Coordinates::default().with_scale(0.25).with_y_up(true).with_origin([0.0, 400.0]);
    let map = bake(&field(&[]), &BakeOptions::for_radius(8.0).coordinates(coordinates)).unwrap().into_map();
    let mut hero = Mover::new(&map, [20.0, 20.0], MoverSettings::new(2.0, 25.0)).unwrap();
    hero.go_to([20.0, 80.0]).unwrap();
    hero.step(&map, TICK).unwrap();
    assert!(hero.state().angular_velocity() > 0.0);
    hero.step(&map, 1.0).unwrap();
    assert!(distance(hero.state().velocity(), [0.0, 25.0]) < 0.1 && distance(hero.state().facing(), [0.0, 1.0]) < 0.01);
    hero.step(&map, 3.0).unwrap();
    assert!(distance(hero.state().position(), [20.0, 80.0]) < 0.05);
}
