//! Crowds and movers to bytes and back.

use crate::scenario::{TICK, distance};
use crate::stage::{Stage, baked, field, walker};
use fastrand::Rng;
use waybake::{Crowd, Formation, Mover, MoverId, MoverSettings, NavMap, Order, RestoreError, Status};
use waybake_baker::Shape;
use waybake_tests::busy::{self, Game};
use waybake_tests::{frame, seeds};

/// The save as a release with other algorithms finds it.
fn from_another_release(save: &[u8]) -> Vec<u8> {
    let mut sections = frame::take_apart(save);
    frame::find(&mut sections, b"WORK").body[0] = b'9';
    frame::put_save_together(&sections)
}

/// All that a game can read of a crowd, with each number written out to its last bit.
fn all_of(crowd: &Crowd) -> String {
    let mover = |(id, state)| {
        let ahead: Vec<_> = crowd.points_ahead(id).unwrap().collect();
        (id, state, ahead, crowd.present_order(id), crowd.settings(id))
    };
    let movers: Vec<_> = crowd.movers().map(mover).collect();
    let near = crowd.movers_within([150.0, 200.0], 80.0);
    format!(
        "{:?}",
        (movers, crowd.positions(), near, crowd.events(), crowd.work(), crowd.budget(), crowd.detail_limit())
    )
}

#[test]
fn a_game_saved_at_any_step_goes_on_bit_for_bit() {
    for seed in seeds(24) {
        let mut game = Game::after(seed, Rng::with_seed(seed).usize(..1500));
        let save = game.crowd.save(&game.map).unwrap();
        let mut restored = game.clone();
        restored.map = busy::map();
        restored.map.restore(&game.map.save()).unwrap();
        restored.crowd = Crowd::restore(&restored.map, &save).unwrap();
        for step in 0..1000 {
            assert_eq!(restored.map.checksum(), game.map.checksum(), "seed {seed}, step {step}");
            assert_eq!(restored.crowd.checksum(), game.crowd.checksum(), "seed {seed}, step {step}");
            assert_eq!(restored.crowd.events(), game.crowd.events(), "seed {seed}, step {step}");
            if step % 250 == 0 {
                assert_eq!(all_of(&restored.crowd), all_of(&game.crowd), "seed {seed}, step {step}");
                assert!(restored.crowd.save(&restored.map) == game.crowd.save(&game.map), "seed {seed}, step {step}");
            }
            game.frame();
            restored.frame();
        }
    }
}

#[test]
fn a_game_that_is_restored_after_every_step_is_the_same_game() {
    for seed in seeds(4) {
        let [mut game, mut restored] = [0; 2].map(|_| Game::after(100 + seed, 0));
        for step in 0..1500 {
            restored.crowd = Crowd::restore(&restored.map, &restored.crowd.save(&restored.map).unwrap()).unwrap();
            game.frame();
            restored.frame();
            assert_eq!(restored.crowd.checksum(), game.crowd.checksum(), "seed {seed}, step {step}");
        }
        assert_eq!(all_of(&restored.crowd), all_of(&game.crowd));
    }
}

#[test]
fn another_release_keeps_every_id_order_and_setting_and_plays_on() {
    for seed in seeds(24) {
        let mut game = Game::after(seed, Rng::with_seed(seed).usize(..600));
        let before = game.crowd.clone();
        game.crowd = Crowd::restore(&game.map, &from_another_release(&before.save(&game.map).unwrap())).unwrap();
        for &mover in &game.movers {
            let lasting = |crowd: &Crowd| {
                let state = crowd.state(mover).map(|state| (state.position(), state.velocity(), state.facing()));
                let is_at_link = crowd.state(mover).is_ok_and(|state| state.status() == Status::AtLink);
                (state, is_at_link, crowd.present_order(mover).map(|order| order.cloned()), crowd.settings(mover))
            };
            assert_eq!(lasting(&game.crowd), lasting(&before), "seed {seed}");
        }
        let next_id = |crowd: &Crowd| crowd.clone().add(&game.map, [450.0, 20.0], walker());
        assert_eq!(next_id(&game.crowd), next_id(&before));
        for _ in 0..200 {
            game.frame();
            waybake::internal::inspect::validate_crowd(&game.crowd, &game.map).unwrap();
        }
    }
}

/// The crowd of the frozen save, two seconds into its game.
fn sample_crowd(map: &NavMap) -> Crowd {
    let mut crowd = Crowd::new(map);
    let mut add = |at, settings| crowd.add(map, at, settings).unwrap();
    let [gone, idler, guard, jumper, arrived] =
        [[20.0, 20.0], [20.0, 380.0], [560.0, 40.0], [130.0, 50.0], [110.0, 360.0]].map(|at| add(at, walker()));
    let squad = [[480.0, 200.0], [460.0, 180.0], [460.0, 220.0]].map(|at| add(at, MoverSettings::minion(7.0, 30.0)));
    let hound = add([180.0, 380.0], MoverSettings::hero(6.0, 40.0).with_team(3));
    let pair = [[20.0, 100.0], [20.0, 130.0]].map(|at| add(at, walker()));
    crowd.remove(gone).unwrap();
    crowd.order(guard, Order::patrol([[580.0, 40.0], [580.0, 100.0]]).dwell(3.0)).unwrap();
    crowd.go_to(jumper, [470.0, 50.0]).unwrap();
    crowd.go_to(arrived, [110.0, 380.0]).unwrap();
    crowd.form(squad[0], &squad[1..], &Formation::column(20.0)).unwrap();
    crowd.go_to(squad[0], [580.0, 200.0]).unwrap();
    crowd.order(hound, Order::chase(pair[0])).unwrap();
    (0..120).for_each(|_| crowd.step(map, TICK).unwrap());
    crowd.order_group(&pair, Order::go_to([60.0, 60.0]), Some(&Formation::line(40.0))).unwrap();
    assert_eq!(crowd.state(idler).unwrap().status(), Status::Idle);
    crowd
}

#[track_caller]
fn assert_sample_carries_on(save: &[u8]) {
    let map = busy::map();
    let mut stage =
        Stage { crowd: Crowd::restore(&map, save).unwrap(), map, events: Vec::new(), allows_overlap: false };
    let [gone, idler, guard, jumper, arrived, leader, second, third, hound, left, right] =
        std::array::from_fn(|slot| MoverId::from_bits(slot as u64));
    assert!(!stage.crowd.contains(gone) && stage.crowd.len() == 10);
    assert_eq!(stage.crowd.settings(hound), Ok(MoverSettings::hero(6.0, 40.0).with_team(3)));
    let statuses = [idler, guard, jumper, arrived].map(|mover| stage.state(mover).status());
    assert_eq!(statuses, [Status::Idle, Status::Dwelling, Status::AtLink, Status::Arrived]);

    stage.crowd.finish_link(&stage.map, jumper).unwrap();
    stage.run(4.0);
    assert!(distance(stage.at(guard), [580.0, 100.0]) < 2.0, "it patrols on");
    stage.run(12.0);
    stage.assert_arrived(jumper, [470.0, 50.0]);
    stage.assert_arrived(leader, [580.0, 200.0]);
    for (follower, behind) in [(second, 20.0), (third, 40.0)] {
        let is_there = |mover| distance(stage.at(mover), [580.0 - behind, 200.0]) < 4.0;
        assert!((is_there(second) || is_there(third)) && stage.state(follower).status() == Status::Arrived);
    }
    assert!((distance(stage.at(left), stage.at(right)) - 40.0).abs() < 4.0, "they stand in a line");
    assert!(distance(stage.at(hound), stage.at(left)) < 22.0);
    assert_eq!((stage.told(idler), stage.told(arrived)), (vec![], vec![]), "no arrival or zone is reported again");
    assert_eq!(stage.add([20.0, 20.0], walker()), MoverId::from_bits(1 << 32));
}

#[test]
fn every_kind_of_order_carries_on_in_this_release_and_in_another() {
    let map = busy::map();
    let save = sample_crowd(&map).save(&map).unwrap();
    assert_sample_carries_on(&save);
    assert_sample_carries_on(&from_another_release(&save));
}

/// If this finds the section `WORK` damaged, its fields have changed: raise its version. Never write the file again.
#[test]
fn the_frozen_save_opens_and_carries_on() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../data/frozen/crowd-1.save");
    assert_sample_carries_on(&std::fs::read(path).unwrap());
}

#[test]
fn one_mover_goes_on_bit_for_bit() {
    let map = baked(&field(&[[250.0, 100.0, 100.0, 200.0]]));
    let mut cart = Mover::new(&map, [40.0, 200.0], MoverSettings::vehicle(8.0, 120.0)).unwrap();
    cart.order(Order::patrol([[560.0, 200.0], [40.0, 200.0]]).dwell(0.5)).unwrap();
    cart.step(&map, 1.7).unwrap();
    let mut restored = Mover::restore(&map, &cart.save(&map).unwrap()).unwrap();
    for _ in 0..1000 {
        [&mut cart, &mut restored].into_iter().for_each(|mover| mover.step(&map, TICK).unwrap());
        assert_eq!((restored.state(), restored.checksum()), (cart.state(), cart.checksum()));
    }
}

#[test]
fn the_most_extreme_settings_and_commands_survive() {
    let mut stage = Stage::new(&field(&[]));
    let speeds = [f32::MIN_POSITIVE, 1e-3, 1e12, 1e30];
    for (row, speed) in (1..).map(|row| 60.0 * row as f32).zip(speeds) {
        stage.send([40.0, row], [560.0, row], MoverSettings::new(8.0, speed));
        let steered = stage.add([300.0, row + 30.0], MoverSettings::new(0.0, speed));
        stage.crowd.steer(steered, [f32::MAX, 0.0]).unwrap();
    }
    let dreamer = stage.add([40.0, 20.0], walker());
    stage.crowd.order(dreamer, Order::go_to([9e8, -9e8]).partial(true).patience(f32::INFINITY)).unwrap();
    for _ in 0..20 {
        let mut restored = Crowd::restore(&stage.map, &stage.crowd.save(&stage.map).unwrap()).unwrap();
        [&mut stage.crowd, &mut restored].into_iter().for_each(|crowd| crowd.step(&stage.map, TICK).unwrap());
        assert_eq!(restored.checksum(), stage.crowd.checksum());
    }
}

#[test]
fn the_checksum_tells_crowds_apart_that_differ_by_one_bit_or_one_order() {
    let mut stage = Stage::new(&field(&[]));
    let mover = stage.add([100.0, 100.0], walker());
    let after = |command: &dyn Fn(&mut Crowd)| {
        let mut crowd = stage.crowd.clone();
        command(&mut crowd);
        crowd.checksum()
    };
    let checksums = std::collections::BTreeSet::from([
        after(&|_| {}),
        after(&|crowd| crowd.set_position(&stage.map, mover, [100.0, 100_f32.next_up()]).unwrap()),
        after(&|crowd| crowd.go_to(mover, [200.0, 100.0]).unwrap()),
        after(&|crowd| crowd.go_to(mover, [100.0, 200.0]).unwrap()),
        after(&|crowd| crowd.set_speed(mover, 50.0).unwrap()),
        after(&|crowd| crowd.step(&stage.map, TICK).unwrap()),
        after(&|crowd| crowd.remove(mover).unwrap()),
    ]);
    assert_eq!(checksums.len(), 7);
}

#[test]
fn a_bad_save_is_refused_with_the_cause() {
    let Game { map, crowd, .. } = Game::after(1, 100);
    let save = crowd.save(&map).unwrap();
    let refusal = |bytes: &[u8]| Crowd::restore(&map, bytes).unwrap_err().to_string();
    assert_eq!(refusal(b""), "this is not a waybake save");
    assert_eq!(refusal(b"<?xml version=\"1.0\"?>"), "this is not a waybake save");
    assert!((1..save.len()).all(|length| refusal(&save[..length]).contains("cut short")));
    for index in 0..save.len() {
        let mut damaged = save.clone();
        damaged[index] ^= 1 << (index % 8);
        refusal(&damaged);
    }
    assert!(matches!(Mover::restore(&map, &save), Err(RestoreError::OtherKind { wanted: "mover", .. })));

    let mut other_level = busy::level();
    other_level.add_wall(Shape::rectangle(0.0, 0.0, 10.0, 10.0));
    assert!(matches!(Crowd::restore(&baked(&other_level), &save), Err(RestoreError::OtherMap { .. })));

    let mut sections = frame::take_apart(&save);
    frame::find(&mut sections, b"WORK").body.push(0);
    assert_eq!(refusal(&frame::put_save_together(&sections)), "the save is damaged: section WORK cannot be read");
    frame::find(&mut sections, b"CRWD").version += 1;
    assert!(refusal(&frame::put_save_together(&sections)).contains("version 2 of section CRWD"));
}

#[test]
fn a_save_with_a_pace_below_zero_is_refused() {
    let map = baked(&field(&[]));
    let mut crowd = Crowd::new(&map);
    crowd.add(&map, [100.0, 100.0], walker()).unwrap();
    let mut sections = frame::take_apart(&crowd.save(&map).unwrap());
    // The fields are packed bit by bit, so one of these is the pace's sign.
    let is_refused_for_pace = (0..8 * frame::find(&mut sections, b"WORK").body.len()).any(|bit| {
        frame::find(&mut sections, b"WORK").body[bit / 8] ^= 1 << (bit % 8);
        let restored = Crowd::restore(&map, &frame::put_save_together(&sections));
        frame::find(&mut sections, b"WORK").body[bit / 8] ^= 1 << (bit % 8);
        restored.is_err_and(|refusal| refusal.to_string().contains("its pace is a speed"))
    });
    assert!(is_refused_for_pace);
}

#[test]
fn a_save_with_valid_checksums_and_wrong_contents_harms_nothing() {
    let mut accepted = 0;
    for seed in seeds(6) {
        let (game, mut rng) = (Game::after(seed, 500), Rng::with_seed(seed));
        for _ in 0..400 {
            let bits = |rng: &mut Rng| if rng.bool() { 1 << rng.u8(..8) } else { rng.u8(1..) };
            let edits: Vec<_> =
                (0..rng.u8(1..4)).map(|_| [rng.u8(..), rng.u8(..), rng.u8(..), bits(&mut rng)]).collect();
            let played =
                std::panic::catch_unwind(|| busy::play_on_if_restored(&game, &busy::forged_save(&game, &edits)));
            accepted += usize::from(played.unwrap_or_else(|_| panic!("seed {seed}, edits {edits:?}")));
        }
    }
    assert!(accepted > 200, "only {accepted} of the forgeries got as far as being played");
}
