use crate::yard::*;
use bevy_asset::{AssetPlugin, AssetServer};
use bevy_math::vec2;
use bevy_waybake::prelude::*;
use std::time::Duration;
use waybake_baker::{Level, Shape};

/// Assets load on other threads.
fn run_until(game: &mut Game, is_done: impl Fn(&mut Game) -> bool) {
    for _ in 0..6000 {
        game.run(1);
        if is_done(game) {
            return;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    panic!("the asset never came");
}

#[test]
fn a_file_is_loaded_and_reloaded_under_a_walking_crowd() {
    let folder = tempfile::tempdir().unwrap();
    let write = |bytes: &[u8]| std::fs::write(folder.path().join("yard.nav"), bytes).unwrap();
    write(&baked(&level()).to_bytes());
    let assets = AssetPlugin { file_path: folder.path().to_str().unwrap().into(), ..AssetPlugin::default() };
    let mut game = Game::without_map(assets, WaybakePlugin::default());
    let server = game.world().resource::<AssetServer>().clone();

    // All are spawned before the map is there.
    let hero = game.walker(WEST, MoverOrder::Alone(Order::go_to(EAST)));
    game.spawn(WEST, Door::new("gate", false));
    game.spawn(vec2(100.0, 40.0), Obstacle::rectangle(vec2(20.0, 20.0)));
    game.run(3);
    let handle = server.load("yard.nav");
    game.world().insert_resource(NavLevel(handle.clone()));
    run_until(&mut game, |game| game.status(hero) == Status::Unreachable);
    let id = game.navigation().mover(hero);

    write(&baked(level().add_opening(Shape::rectangle(180.0, 150.0, 40.0, 40.0))).to_bytes());
    server.reload("yard.nav");
    run_until(&mut game, |game| game.heard().loads == [false, true]);
    game.run(250);
    game.assert_near(hero, EAST, 1.0);
    let map = game.navigation().map().clone();
    assert_eq!((map.is_door_open(map.door("gate").unwrap()), map.obstacles().count()), (false, 1));
    assert_eq!(game.navigation().mover(hero), id);

    write(b"half a file");
    server.reload("yard.nav");
    run_until(&mut game, |_| server.load_state(&handle).is_failed());
    assert!(game.can_cross());
}

#[test]
fn another_level_takes_the_movers_and_none_leaves_them_alone() {
    let mut game = Game::new();
    let hero = game.walker(WEST, MoverOrder::Alone(Order::go_to([600.0, 100.0])));
    game.run(20);
    assert_eq!(game.status(hero), Status::Unreachable);
    game.enter(&Level::new(700.0, 200.0));
    game.run(300);
    game.assert_near(hero, vec2(600.0, 100.0), 1.0);
    assert_eq!(game.heard().loads, [false, false]);

    game.world().remove_resource::<NavLevel>();
    game.run(2);
    assert!(!game.world().contains_resource::<Navigation>());
}
