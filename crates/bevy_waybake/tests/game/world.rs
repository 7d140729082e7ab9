use crate::yard::*;
use bevy_math::vec2;
use bevy_waybake::prelude::*;

#[test]
fn a_door_holds_a_mover_until_it_opens_and_follows_the_map() {
    let mut game = Game::new();
    let gate = game.spawn(WEST, Door::new("gate", false));
    let hero = game.walker(WEST, MoverOrder::Alone(Order::go_to(EAST)));
    game.run(20);
    assert_eq!(game.status(hero), Status::Unreachable);
    game.insert(gate, Door::new("gate", true));
    game.run(220);
    game.assert_near(hero, EAST, 1.0);

    let id = game.navigation().map().door("gate").unwrap();
    game.navigation().map_mut().set_door_open(id, false).unwrap();
    game.run(2);
    assert!(!game.get::<Door>(gate).is_open && !game.can_cross());
}

#[test]
fn an_obstacle_goes_where_its_entity_goes() {
    let mut game = Game::new();
    let cart = game.spawn(vec2(200.0, 100.0), Obstacle::rectangle(vec2(10.0, 80.0)));
    game.run(1);
    assert!(!game.can_cross());

    let revision = game.navigation().map().revision();
    game.put(cart, vec2(200.0, 100.0));
    game.run(1);
    assert_eq!(game.navigation().map().revision(), revision);

    game.put(cart, vec2(100.0, 100.0));
    game.run(1);
    assert!(game.can_cross());
    assert_eq!(game.navigation().map().obstacles().count(), 1);
    game.world().despawn(cart);
    game.run(1);
    assert_eq!(game.navigation().map().obstacles().count(), 0);
}
