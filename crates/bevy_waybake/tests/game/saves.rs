use crate::yard::*;
use bevy_ecs::entity::{EntityHashMap, MapEntities};
use bevy_math::{Vec2, vec2};
use bevy_waybake::prelude::*;

#[test]
fn a_save_goes_on_bit_for_bit_in_another_app() {
    let cart = || Obstacle::rectangle(vec2(20.0, 40.0));
    let mut game = Game::new();
    let army = [0.0, 20.0, 40.0].map(|y| game.walker(WEST + vec2(0.0, y), MoverOrder::Group(Order::go_to(EAST), None)));
    let obstacle = game.spawn(vec2(140.0, 100.0), cart());
    game.run(30);
    let mut save = game.navigation().save().unwrap();

    let mut later = Game::new();
    let gate = later.spawn(WEST, Door::new("gate", false));
    let mut entities: EntityHashMap<_> = army.into_iter().map(|old| (old, later.walker(Vec2::ZERO, ()))).collect();
    entities.insert(obstacle, later.spawn(vec2(140.0, 100.0), cart()));
    save.map_entities(&mut entities);
    later.navigation().restore(&save).unwrap();

    game.run(60);
    later.run(60);
    assert_eq!(later.navigation().crowd().checksum(), game.navigation().crowd().checksum());
    assert_eq!(later.navigation().map().checksum(), game.navigation().map().checksum());
    assert_eq!(later.at(entities[&army[1]]), game.at(army[1]));
    assert!(later.get::<Door>(gate).is_open);
}

#[test]
fn going_back_keeps_newer_entities_and_a_bad_save_changes_nothing() {
    let mut game = Game::new();
    let (hero, lost) = (game.walker(WEST, ()), game.walker(EAST, ()));
    game.run(1);
    let mut save = game.navigation().save().unwrap();
    game.insert(hero, MoverOrder::go_to(EAST));
    game.world().despawn(lost);
    let newer = game.walker(vec2(300.0, 30.0), ());
    game.run(60);

    game.navigation().restore(&save).unwrap();
    game.run(10);
    assert_eq!((game.at(hero), game.at(newer), game.navigation().crowd().len()), (WEST, vec2(300.0, 30.0), 2));

    save.crowd.truncate(30);
    let checksum = game.navigation().crowd().checksum();
    assert!(game.navigation().restore(&save).is_err());
    assert_eq!(game.navigation().crowd().checksum(), checksum);
}
