use crate::yard::*;
use bevy_app::FixedUpdate;
use bevy_ecs::prelude::*;
use bevy_math::{Vec2, vec2};
use bevy_time::{Fixed, Time, TimeUpdateStrategy};
use bevy_transform::components::Transform;
use bevy_waybake::prelude::*;
use waybake_baker::{Level, LevelLink};

#[test]
fn a_mover_walks_keeps_its_depth_and_reports_once() {
    let mut game = Game::new();
    let hero = game.walker(WEST, MoverOrder::go_to(EAST));
    game.0.add_systems(FixedUpdate, |mut events: MessageReader<MoverEvent>, mut heard: ResMut<Heard>| {
        heard.events.extend(events.read().map(|event| (event.entity, "a message")));
    });
    game.run(200);
    game.assert_near(hero, EAST, 1.0);
    assert_eq!((game.status(hero), game.get::<Transform>(hero).translation.z), (Status::Arrived, 7.0));
    assert_eq!(game.heard().events, [(hero, "arrived"), (hero, "a message")]);
}

#[test]
fn removing_the_order_stops_it_and_despawning_frees_its_place() {
    let mut game = Game::new();
    let hero = game.walker(WEST, MoverOrder::go_to(EAST));
    game.run(30);
    game.world().entity_mut(hero).remove::<MoverOrder>();
    game.run(60);
    assert_eq!((game.status(hero), game.get::<Motion>(hero).velocity()), (Status::Idle, Vec2::ZERO));

    // Frames with no fixed step pass before the plugin can see that it is gone.
    game.world().despawn(hero);
    game.0.insert_resource(TimeUpdateStrategy::FixedTimesteps(0));
    game.run(5);
    game.0.insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    game.run(1);
    assert!(game.navigation().crowd().is_empty());
}

#[test]
fn the_game_moves_it_by_its_transform_and_tunes_it_by_its_component() {
    let mut game = Game::new();
    let hero = game.walker(vec2(205.0, 20.0), ());
    game.run(1);
    let nearest = game.navigation().map().nearest_walkable(Default::default(), [205.0, 20.0]).unwrap();
    game.assert_near(hero, nearest.into(), 0.01);
    game.assert_near(hero, vec2(216.0, 20.0), 0.1);
    game.put(hero, EAST);
    game.insert(hero, (Mover(MoverSettings::hero(6.0, 20.0)), MoverOrder::Steer(vec2(0.0, 500.0))));
    game.run(64);
    game.assert_near(hero, EAST + vec2(0.0, 19.0), 2.0);
}

#[test]
fn what_is_not_valid_is_refused_once_and_harms_nothing() {
    let mut game = Game::new();
    let giant = game.spawn(WEST, Mover(MoverSettings::new(50.0, 10.0)));
    let hunter = game.walker(WEST, MoverOrder::Chase(giant, 0.0));
    let door = game.spawn(WEST, Door::new("gaet", false));
    game.run(5);
    game.put(hunter, Vec2::NAN);
    game.run(5);
    let refused: Vec<_> = game.heard().refusals.iter().map(|(entity, _)| *entity).collect();
    assert_eq!(refused, [door, giant, hunter, hunter]);
    assert!(game.heard().refusals[0].1.contains("gaet"));
    assert_eq!(game.at(hunter), WEST);
}

#[test]
fn a_group_takes_its_formation_and_followers_join_one_by_one() {
    let mut game = Game::new();
    let order = MoverOrder::Group(Order::go_to(EAST), Some(Formation::line(30.0)));
    let army = [-20.0, 0.0, 20.0].map(|y| game.walker(WEST + vec2(0.0, y), order.clone()));
    game.run(300);
    for (soldier, y) in army.into_iter().zip([-30.0, 0.0, 30.0]) {
        game.assert_near(soldier, EAST + vec2(0.0, y), 4.0);
    }

    for follower in [army[0], army[2]] {
        game.insert(follower, MoverOrder::Follow(army[1], Formation::wedge(18.0)));
        game.run(3);
    }
    game.insert(army[1], MoverOrder::go_to(WEST));
    let hunter = game.walker(EAST + vec2(30.0, 80.0), MoverOrder::Chase(army[1], 60.0));
    game.run(400);
    army.into_iter().for_each(|soldier| game.assert_near(soldier, WEST, 40.0));
    game.assert_near(hunter, WEST, 73.0);
}

#[test]
fn at_a_link_the_transform_is_the_games_and_the_floor_follows() {
    let mut level = level();
    level.add_floor("attic", Level::new(400.0, 200.0));
    level.add_link(LevelLink::new("ladder", [100.0, 100.0], [300.0, 50.0]).to_floor("attic"));
    let mut game = Game::on(&level, WaybakePlugin::default());
    let attic = game.navigation().map().floor("attic").unwrap();
    let hero = game.walker(WEST, MoverOrder::Alone(Order::go_to(EAST).on_floor(attic)));
    game.run(80);
    assert_eq!(game.heard().events, [(hero, "link_reached")]);

    game.put(hero, vec2(200.0, 10.0));
    game.run(5);
    assert_eq!((game.at(hero), game.status(hero)), (vec2(200.0, 10.0), Status::AtLink));
    game.navigation().finish_link(hero).unwrap();
    game.run(1);
    game.assert_near(hero, vec2(300.0, 50.0), 3.0);
    game.run(80);
    assert_eq!((game.status(hero), *game.get::<Floor>(hero)), (Status::Arrived, Floor(attic)));

    game.insert(hero, Floor::default());
    game.run(1);
    assert_eq!(game.get::<Motion>(hero).state().unwrap().floor(), Floor::default().0);
}

#[test]
fn frames_between_steps_are_smooth_and_change_nothing_in_the_crowd() {
    let play = |frames_in_a_step: u32| {
        let mut game = Game::on(&level(), WaybakePlugin::default());
        let frame = game.world().resource::<Time<Fixed>>().timestep() / frames_in_a_step;
        game.0.insert_resource(TimeUpdateStrategy::ManualDuration(frame));
        let hero = game.walker(WEST, MoverOrder::go_to(EAST));
        game.run(50 * frames_in_a_step as usize);
        let before = game.at(hero);
        game.run(1);
        let moved = game.at(hero).distance(before);
        game.run(frames_in_a_step as usize - 1);
        (moved, game.navigation().crowd().checksum())
    };
    let ((whole, checksum), (quarter, same)) = (play(1), play(4));
    assert!((whole - 2.5).abs() < 0.01 && (quarter - 0.625).abs() < 0.01, "{whole} and {quarter}");
    assert_eq!(checksum, same);
}

#[test]
fn a_crowd_on_bevys_threads_moves_as_on_one() {
    let mut game = Game::on(&Level::new(1000.0, 1000.0), WaybakePlugin::default());
    for index in 0..2000 {
        let at = vec2((index % 50) as f32, (index / 50) as f32) * 18.0 + 20.0;
        game.walker(at, MoverOrder::Steer(Vec2::from_angle(index as f32) * 100.0));
    }
    game.run(1);
    let (map, mut alone) = (game.navigation().map().clone(), game.navigation().crowd().clone());
    game.run(5);
    (0..5).for_each(|_| alone.step(&map, 1.0 / 64.0).unwrap());
    assert_eq!(game.navigation().crowd().checksum(), alone.checksum());
}
