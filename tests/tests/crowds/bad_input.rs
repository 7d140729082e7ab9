//! What a game can get wrong.

use crate::scenario::{TICK, distance};
use crate::stage::{Stage, field, lane, walker};
use fastrand::Rng;
use waybake::{Coordinates, Error, Formation, MoverId, MoverSettings, Order};
use waybake_baker::{BakeOptions, LevelLink, Obstacles, Shape, bake};

#[test]
fn adding_a_mover_in_a_wall_offers_the_nearest_place() {
    let mut stage = Stage::new(&lane());
    let error = stage.crowd.add(&stage.map, [205.0, 50.0], walker()).unwrap_err();
    let Error::InWall { nearest: Some(nearest), .. } = error else { panic!("{error}") };
    assert!(distance(nearest, [192.0, 50.0]) < 0.1 && stage.crowd.is_empty());
    stage.add(nearest, walker());
}

#[test]
fn movers_added_on_top_of_each_other_come_apart_and_stay_apart() {
    for (count, at) in [(2, [100.0, 100.0]), (40, [100.0, 100.0]), (10, [8.0, 8.0]), (6, [300.0, 200.0])] {
        let mut stage = Stage { allows_overlap: true, ..Stage::new(&lane()) };
        (0..count).for_each(|_| _ = stage.add(at, walker()));
        stage.run(6.0);
        let before = stage.crowd.positions().to_vec();
        stage.allows_overlap = false;
        stage.run(2.0);
        assert_eq!(stage.crowd.positions(), before, "{count} at {at:?}");
    }
}

#[test]
fn a_door_or_a_building_that_lands_on_a_mover_moves_it_out() {
    let mut stage = Stage::new(lane().add_door("gate", Shape::rectangle(290.0, 189.0, 20.0, 22.0), true));
    let (under_door, under_house) = (stage.add([297.0, 200.0], walker()), stage.add([90.0, 100.0], walker()));
    stage.map.set_door_open(stage.map.door("gate").unwrap(), false).unwrap();
    stage.map.place_obstacle([[70.0, 50.0], [150.0, 50.0], [150.0, 150.0], [70.0, 150.0]]).unwrap();
    stage.run(3.0);
    assert!(
        distance(stage.at(under_door), [282.0, 200.0]) < 0.5 && distance(stage.at(under_house), [62.0, 100.0]) < 0.5
    );
}

#[test]
fn a_stale_id_is_an_error_even_when_its_place_is_reused() {
    let mut stage = Stage::new(&field(&[]));
    let old = stage.send([50.0, 50.0], [90.0, 90.0], walker());
    stage.crowd.remove(old).unwrap();
    assert!(stage.crowd.positions()[old.index()][0].is_nan());
    let new = stage.add([70.0, 70.0], walker());
    assert_eq!((new.index(), MoverId::from_bits(new.to_bits())), (old.index(), new));
    for id in [old, MoverId::from_bits(77)] {
        let outcomes =
            [stage.crowd.go_to(id, [9.0, 9.0]), stage.crowd.remove(id), stage.crowd.order(new, Order::chase(id))];
        assert!(outcomes.iter().all(|outcome| matches!(outcome, Err(Error::UnknownId { kind: "mover", .. }))));
    }
    stage.run(1.0);
    assert_eq!(stage.at(new), [70.0, 70.0]);
}

#[test]
fn a_bad_argument_is_named_and_harms_nothing() {
    let mut stage = Stage::new(&field(&[]));
    let (mover, other) = (stage.send([50.0, 50.0], [500.0, 90.0], walker()), stage.add([50.0, 90.0], walker()));
    stage.run(0.5);
    let elsewhere = BakeOptions::for_radius(8.0).coordinates(Coordinates::default().with_scale(2.0));
    let (before, other_map) = (format!("{:?}", stage.crowd), bake(&field(&[]), &elsewhere).unwrap().into_map());
    let (crowd, map, nan) = (&mut stage.crowd, &stage.map, [f32::NAN, 0.0]);
    let outcomes = [
        (crowd.step(map, f32::NAN), "time step"),
        (crowd.step(map, f32::INFINITY), "time step"),
        (crowd.step(map, -1.0), "time step"),
        (crowd.step(&other_map, TICK), "map"),
        (crowd.add(map, nan, walker()).map(drop), "position"),
        (crowd.add(map, [99.0; 2], walker().with_speed(0.0)).map(drop), "speed"),
        (crowd.add(map, [99.0; 2], MoverSettings::new(9.0, 50.0)).map(drop), "bake the map with that radius"),
        (crowd.set_settings(map, mover, walker().with_smoothing(f32::NAN)), "smoothing"),
        (crowd.set_position(map, mover, [f32::MAX, 0.0]), "position"),
        (crowd.go_to(mover, nan), "goal"),
        (crowd.move_goal(mover, nan), "goal"),
        (crowd.steer(mover, nan), "velocity"),
        (crowd.set_facing(mover, [0.0; 2]), "facing"),
        (crowd.order(mover, Order::patrol([[0.0; 2]; 0])), "waypoints"),
        (crowd.order(mover, Order::go_to([9.0; 2]).dwell(-1.0)), "dwell"),
        (crowd.order(mover, Order::chase(mover)), "quarry"),
        (crowd.order(mover, Order::go_to([9.0; 2]).speed(0.0)), "speed"),
        (crowd.order(mover, Order::go_to([9.0; 2]).speed(f32::MAX)), "acceleration"),
        (crowd.order(mover, Order::go_to([9.0; 2]).patience(f32::NAN)), "patience"),
        (crowd.order_group(&[mover, other, mover], Order::go_to([9.0; 2]), None), "different movers"),
        (crowd.order_group(&[mover, other], Order::chase(other), None), "quarry"),
        (crowd.order_group(&[mover, other], Order::go_to([9.0; 2]), Some(&Formation::line(1e30))), "spacing"),
        (crowd.form(mover, &[other], &Formation::wedge(1e30)), "spacing"),
        (crowd.set_speed(mover, -1.0), "speed"),
        (crowd.set_velocity(mover, nan), "velocity"),
        (crowd.set_settings(map, mover, walker().with_team(32)), "team"),
        (crowd.adapt_detail(0.001, 0.0), "allowed time"),
        (crowd.movers_within([9.0; 2], -1.0).map(drop), "distance"),
        (crowd.nearest_mover([9.0; 2], f32::NAN, |_| true).map(drop), "distance"),
        (crowd.form(mover, &[other, other], &Formation::line(20.0)), "followers"),
        (crowd.form(mover, &[other], &Formation::line(0.0)), "spacing"),
        (crowd.form(mover, &[other], &Formation::offsets([[0.0; 2]; 0])), "offsets"),
    ];
    for (outcome, cause) in outcomes {
        assert!(outcome.as_ref().is_err_and(|error| error.to_string().contains(cause)), "{outcome:?} for {cause}");
    }
    assert_eq!(format!("{crowd:?}"), before);
}

#[test]
fn a_vast_step_or_spacing_harms_nothing() {
    let mut stage = Stage::new(&lane());
    let squad = stage.block([60.0, 60.0], [3, 1], walker());
    stage.crowd.form(squad[0], &squad[1..], &Formation::wedge(1e8)).unwrap();
    stage.crowd.go_to(squad[0], [100.0, 300.0]).unwrap();
    stage.crowd.step(&stage.map, 1e30).unwrap();
    stage.crowd.order_group(&squad, Order::go_to([500.0, 200.0]), Some(&Formation::square(1e8))).unwrap();
    stage.run(1.0);
    stage.order(&squad[..1], Order::through([[60.0, 60.0], [140.0, 60.0]]).dwell(1.0));
    stage.run(12.0);
    stage.assert_arrived(squad[0], [140.0, 60.0]);
}

#[test]
fn an_id_is_good_in_a_clone_and_means_nothing_in_one_that_has_added_others() {
    let mut stage = Stage::new(&field(&[]));
    let (old, mut clone) = (stage.add([50.0, 50.0], walker()), stage.crowd.clone());
    let new = stage.add([90.0, 50.0], walker());
    assert!(clone.contains(old) && !clone.contains(new));
    assert_eq!(clone.add(&stage.map, [300.0, 300.0], walker()), Ok(new));
}

#[test]
fn no_sequence_of_commands_panics_or_leaves_a_mover_in_a_wall() {
    let mut level = lane();
    level.add_door("gate", Shape::rectangle(290.0, 189.0, 20.0, 22.0), true);
    level.add_link(LevelLink::new("jump", [150.0, 50.0], [450.0, 50.0]));
    for seed in 0..12 {
        let (mut stage, mut rng) = (Stage { allows_overlap: true, ..Stage::new(&level) }, Rng::with_seed(seed));
        let mut movers = vec![stage.add([50.0, 50.0], walker())];
        for _ in 0..300 {
            let [one, other] = [0; 2].map(|_| movers[rng.usize(..movers.len())]);
            let [here, there] = [0; 2].map(|_| [rng.f32() * 700.0 - 50.0, rng.f32() * 400.0]);
            let settings =
                [MoverSettings::hero, MoverSettings::vehicle][rng.usize(..2)](rng.f32() * 8.0, 1.0 + rng.f32() * 300.0);
            let (crowd, map) = (&mut stage.crowd, &mut stage.map);
            // Many of these are refused, which is as good.
            let _ = match rng.u8(..21) {
                0 | 1 => crowd.add(map, here, settings).map(|mover| movers.push(mover)),
                2 => crowd.remove(one),
                3 | 4 => crowd.order(one, Order::go_to(here).or_else(there).partial(rng.bool())),
                5 => crowd.order(one, Order::patrol([here, there, there]).dwell(rng.u8(..2).into())),
                6 => crowd.order(one, Order::chase(other)),
                7 => crowd.form(one, &[other], &Formation::wedge(20.0)),
                8 => crowd.steer(one, here),
                9 => crowd.set_position(map, one, here),
                10 => crowd.move_goal(one, here),
                11 => {
                    crowd.set_settings(map, one, settings.with_immovable(rng.bool()).with_push_through_after(Some(0.5)))
                }
                12 => map.set_door_open(map.door("gate").unwrap(), rng.bool()),
                13 => crowd.step(map, rng.f32()),
                14 => crowd.order_group(
                    &[one, other],
                    Order::patrol([here, there]),
                    rng.bool().then(|| Formation::line(30.0)).as_ref(),
                ),
                15 => crowd.order(one, Order::go_to(here).range(rng.f32() * 80.0).speed(1.0 + rng.f32() * 300.0)),
                16 => crowd.set_speed(one, f32::from(rng.u8(..3)) * 80.0),
                17 => crowd.set_velocity(one, here),
                18 => movers.iter().try_for_each(|&mover| crowd.go_to(mover, here)),
                19 => crowd.set_settings(map, one, settings.with_layers(rng.u16(..4)).with_makes_way_for(rng.u32(..2))),
                _ => crowd.finish_link(map, one),
            };
            stage.run(0.05);
        }
    }
}
