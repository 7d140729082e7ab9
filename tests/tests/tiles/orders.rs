//! Tile-locked movers take the same orders and send the same events as others.

use crate::board::{Board, TICK, Tile, centre, level, stepper};
use std::collections::BTreeSet;
use waybake::{Crowd, Error, Formation, GridSteps, MoverId, MoverSettings, Order, Status};
use waybake_baker::{BakeOptions, Level, bake};

fn yard() -> Board {
    Board::new(&level(&"............ ".repeat(9)))
}

fn corridor() -> Board {
    Board::new(&level("....#####.... ............. ....#####...."))
}

fn steps_between(a: Tile, b: Tile) -> i32 {
    (a[0] - b[0]).abs() + (a[1] - b[1]).abs()
}

fn column(board: &mut Board, count: i32) -> Vec<MoverId> {
    (0..count).map(|number| board.add([number / 9, number % 9], stepper())).collect()
}

#[test]
fn a_mover_steps_from_centre_to_centre_at_its_speed_at_any_frame_rate() {
    for seconds in [TICK, 0.007, 0.11] {
        let mut board = yard();
        let mover = board.crowd.add(&board.map, [40.0, 60.0], stepper()).unwrap();
        assert_eq!(board.crowd.positions(), [centre([1, 1])]);
        board.order(mover, Order::go_to([330.0, 200.0]));
        while board.status(mover) != Status::Arrived {
            board.step(seconds);
            assert!(board.crowd.positions()[0].iter().any(|part| part % 32.0 == 16.0) && board.seconds < 4.0);
        }
        assert!(board.has_arrived(mover, [10, 6]) && board.told(mover) == ["arrived"]);
        assert!((3.5..3.54 + seconds).contains(&board.seconds), "14 tiles took {} s", board.seconds);
    }
}

#[test]
fn a_queue_walks_with_no_gap_at_the_pace_of_its_head() {
    let mut board = Board::new(&level(&".".repeat(20)));
    let goals: Vec<_> = (0..4)
        .map(|at| (board.send([at, 0], [at + 12, 0], stepper().with_speed(256.0 - 64.0 * at as f32)), [at + 12, 0]))
        .collect();
    assert!(board.gets_all_to(&goals, 6.3), "twelve tiles take the head 6 s");
}

#[test]
fn a_player_steers_by_direction_and_finishes_each_step() {
    let mut board = Board::new(&level("...# .... ...."));
    let (player, idler) = (board.add([0, 0], stepper()), board.add([2, 1], stepper()));
    board.crowd.steer(player, [1.0, 0.0]).unwrap();
    board.step(TICK);
    board.crowd.steer(player, [0.0, 0.0]).unwrap();
    board.run(1.0);
    assert_eq!(board.crowd.positions()[0], centre([1, 0]));

    board.crowd.steer(player, [500.0, 1.0]).unwrap();
    board.run(1.0);
    assert_eq!(board.crowd.positions()[0], centre([2, 0]), "the wall stops it");
    board.crowd.steer(player, [0.0, -1.0]).unwrap();
    board.run(0.1);
    assert_eq!(board.crowd.state(player).unwrap().facing(), [0.0, -1.0]);
    board.crowd.steer(player, [0.0, 1.0]).unwrap();
    board.run(2.0);
    assert_eq!([board.tile(player), board.tile(idler)], [[2, 2], [2, 1]]);
    assert_eq!((board.told(idler), board.status(idler)), (vec!["yielded"], Status::Idle));
}

#[test]
fn a_walker_goes_round_one_that_rests_where_there_is_room() {
    let mut board = yard();
    let (idler, walker) = (board.add([5, 4], stepper()), board.send([0, 4], [11, 4], stepper()));
    assert!(board.gets_all_to(&[(walker, [11, 4])], 3.5) && board.told(idler).is_empty());
}

#[test]
fn those_sent_to_one_tile_settle_round_it() {
    for count in [2, 9, 40] {
        let mut board = yard();
        let movers = column(&mut board, count);
        movers.iter().for_each(|&mover| board.order(mover, Order::go_to(centre([8, 4]))));
        board.run(15.0);
        let farthest = movers.iter().map(|&mover| steps_between(board.tile(mover), [8, 4])).max().unwrap();
        assert!(farthest <= (count as f32 / 2.0).sqrt().ceil() as i32 + 1, "{count} reach {farthest} steps");
        assert!(movers.iter().all(|&mover| board.status(mover) == Status::Arrived));
        board.assert_at_rest();
    }
}

#[test]
fn a_group_fills_a_dead_end() {
    let mut board = Board::new(&level("...###### ......... ...######"));
    let movers: Vec<_> = (0..6).map(|at| board.add([at / 3, at % 3], stepper())).collect();
    movers.iter().for_each(|&mover| board.order(mover, Order::go_to(centre([6, 1]))));
    board.run(6.0);
    assert!(movers.iter().all(|&mover| board.status(mover) == Status::Arrived && board.tile(mover)[0] >= 3));
    board.assert_at_rest();
}

#[test]
fn a_group_keeps_its_arrangement_or_takes_a_formation() {
    let mut board = yard();
    let movers = [[0, 0], [2, 0], [1, 3]].map(|tile| board.add(tile, stepper()));
    board.crowd.order_group(&movers, Order::go_to(centre([9, 5])), None).unwrap();
    assert!(board.gets_all_to(&[(movers[0], [8, 4]), (movers[1], [10, 4]), (movers[2], [9, 7])], 6.0));
    board.crowd.order_group(&movers, Order::go_to(centre([2, 5])), Some(&Formation::line(64.0))).unwrap();
    board.run(6.0);
    assert_eq!(BTreeSet::from(movers.map(|mover| board.tile(mover))), BTreeSet::from([[2, 3], [2, 5], [2, 7]]));
}

#[test]
fn a_party_follows_its_leader() {
    let mut board = yard();
    let [leader, second, third] = [2, 1, 0].map(|column| board.add([column, 4], stepper()));
    board.crowd.form(leader, &[second, third], &Formation::column(32.0)).unwrap();
    board.order(leader, Order::go_to(centre([11, 4])));
    assert!(board.gets_all_to(&[(leader, [11, 4]), (second, [10, 4]), (third, [9, 4])], 6.0));
    assert_eq!(board.told(third), ["arrived"]);
    board.assert_at_rest();
}

#[test]
fn a_patrol_dwells_at_its_waypoints_and_a_tour_does_not_stop() {
    let mut board = yard();
    let [guard, tourist] = [[0, 0], [0, 8]].map(|tile| board.add(tile, stepper()));
    board.order(guard, Order::patrol([[4, 0], [0, 0]].map(centre)).dwell(0.5));
    board.order(tourist, Order::through([[4, 8], [4, 6], [8, 6]].map(centre)));
    assert!(board.gets_all_to(&[(tourist, [8, 6])], 2.6));
    board.run(2.0);
    assert_eq!(board.told(guard), ["dwelling"; 3]);
}

#[test]
fn chasers_stand_beside_their_quarry_and_the_fifth_finds_no_room() {
    let mut board = yard();
    let (wolves, deer) = (column(&mut board, 5), board.add([8, 4], stepper().with_speed(64.0)));
    wolves.iter().for_each(|&wolf| board.order(wolf, Order::chase(deer)));
    for goal in [[8, 4], [10, 7]] {
        board.crowd.set_position(&board.map, deer, centre(goal)).unwrap();
        board.run(10.0);
        let beside = wolves
            .iter()
            .filter(|&&wolf| steps_between(board.tile(wolf), goal) == 1 && board.status(wolf) == Status::Arrived);
        assert_eq!((beside.count(), board.tile(deer)), (4, goal));
        assert!(wolves.iter().any(|&wolf| board.told(wolf).contains(&"no_room")));
        board.assert_at_rest();
    }
}

#[test]
fn a_range_a_partial_order_and_a_fallback_hold_on_tiles() {
    let mut board = Board::new(&level("......#.. ......#.. ......#.."));
    let [archer, scout, clerk, lost] = [[0, 0], [0, 1], [0, 2], [1, 2]].map(|tile| board.add(tile, stepper()));
    board.order(archer, Order::go_to(centre([6, 0])).range(64.0));
    board.order(scout, Order::go_to(centre([8, 1])).partial(true));
    board.order(clerk, Order::go_to(centre([8, 2])).or_else(centre([3, 2])));
    board.order(lost, Order::go_to(centre([8, 2])));
    board.run(4.0);
    assert!(board.has_arrived(archer, [4, 0]) && board.has_arrived(clerk, [3, 2]));
    assert_eq!((board.tile(scout), board.status(scout)), ([5, 1], Status::Unreachable));
    assert_eq!((board.told(clerk), board.told(lost)[0]), (vec!["goal_switched", "arrived"], "unreachable"));
}

#[test]
fn one_that_will_not_make_room_is_reported_and_then_given_up_on_or_pushed_through() {
    for guard in [stepper().with_immovable(true), stepper().with_makes_way_for(0), MoverSettings::new(12.0, 50.0)] {
        let mut board = corridor();
        board.add([6, 1], guard);
        let mover = board.add([0, 1], stepper());
        board.order(mover, Order::go_to(centre([12, 1])).or_else(centre([0, 0])));
        board.run(8.0);
        assert_eq!(board.told(mover), ["blocked", "goal_switched", "arrived"]);
    }
    let mut board = corridor();
    board.add([6, 1], stepper().with_immovable(true));
    let ghost = board.send([0, 1], [12, 1], stepper().with_push_through_after(Some(0.8)));
    assert!(board.gets_all_to(&[(ghost, [12, 1])], 5.0) && board.told(ghost).contains(&"pushed_through"));
}

#[test]
fn a_mover_takes_another_way_round_a_guard() {
    let mut board = Board::new(&level("......... .#######. .#######. .#######. ........."));
    board.add([4, 0], stepper().with_immovable(true));
    let mover = board.send([0, 0], [8, 0], stepper());
    assert!(board.gets_all_to(&[(mover, [8, 0])], 7.0));
}

#[test]
fn movers_that_are_put_on_one_tile_get_one_each() {
    let mut board = yard();
    let movers: Vec<_> = (0..30).map(|_| board.add([5, 4], stepper())).collect();
    board.step(0.0);
    assert_eq!((board.told(movers[0]), board.told(movers[29])), (vec![], vec!["moved_out"]));
    board.assert_at_rest();
}

#[test]
fn a_mover_can_be_locked_to_tiles_and_set_free() {
    let mut board = yard();
    let mover = board.send([0, 0], [11, 8], stepper().with_grid_steps(None));
    for settings in [stepper(), stepper().with_grid_steps(None), stepper()] {
        board.run(0.7);
        board.crowd.set_settings(&board.map, mover, settings).unwrap();
    }
    assert!(board.gets_all_to(&[(mover, [11, 8])], 4.0));
}

#[test]
fn a_mover_needs_a_grid_that_its_steps_fit() {
    let plain = bake(&Level::new(99.0, 99.0), &BakeOptions::for_radius(12.0)).unwrap().into_map();
    assert_eq!(Crowd::new(&plain).add(&plain, [50.0, 50.0], stepper()), Err(Error::NoGrid));
    let mut board = corridor();
    let error = board.crowd.add(&board.map, centre([0, 0]), stepper().with_grid_steps(Some(GridSteps::Six)));
    assert!(error.unwrap_err().to_string().contains("4 or 8"));
    let in_wall = board.crowd.add(&board.map, [150.0, 20.0], stepper());
    assert!(matches!(in_wall, Err(Error::InWall { nearest, .. }) if nearest == Some(centre([4, 1]))));
    board.add([0, 0], stepper());
    assert_eq!(board.crowd.step(&plain, TICK), Err(Error::NoGrid));
}
