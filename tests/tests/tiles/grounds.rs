//! Tile-locked movers among doors, links, ledges, zones, edits, floors and hexagons.

use crate::board::{Board, TICK, centre, level, square, stepper};
use waybake::{ExtraCost, GridSteps, Order, Status};
use waybake_baker::{Level, LevelLink, Obstacles, Shape, TileLayout};

fn wide(point: [f32; 2]) -> [f64; 2] {
    point.map(f64::from)
}

#[test]
fn a_mover_waits_on_the_tile_before_a_door_that_it_opens() {
    let mut level = level("...#... ....... ...#...");
    level.add_door("gate", square([3, 1]), false).add_zone("hall", square([5, 1]));
    let mut board = Board::new(&level);
    let gate = board.map.door("gate").unwrap();
    board.map.set_opening_cost(gate, Some(10.0)).unwrap();
    let mover = board.send([0, 1], [6, 1], stepper().with_opens_doors(true));
    board.run(2.0);
    assert_eq!((board.tile(mover), board.status(mover)), ([2, 1], Status::AtDoor));
    board.map.set_door_open(gate, true).unwrap();
    assert!(board.gets_all_to(&[(mover, [6, 1])], 1.2));
    assert_eq!(board.told(mover), ["door_reached", "zone_entered", "zone_left", "arrived"]);
}

#[test]
fn whatever_is_built_on_or_before_a_mover_it_stays_on_open_tiles_and_gets_round() {
    for delay in 0..40 {
        let mut board = Board::new(&level("......... ......... ........."));
        let goals = [1, 0].map(|column| (board.send([column, 1], [column + 7, 1], stepper()), [column + 7, 1]));
        board.run(0.3 + delay as f32 * TICK);
        board.map.place_obstacle([[128.0, 32.0], [160.0, 32.0], [160.0, 96.0], [128.0, 96.0]]).unwrap();
        for _ in 0..240 {
            board.step(TICK);
            assert!(board.crowd.positions().iter().all(|&at| board.map.is_walkable(Default::default(), at).unwrap()));
        }
        assert!(board.gets_all_to(&goals, 2.0), "built after {delay} steps");
    }
}

#[test]
fn movers_take_a_link_from_both_ends_and_never_land_on_each_other() {
    let mut level = level("...#... ...#... ...#...");
    level.add_link(LevelLink::new("ferry", wide(centre([2, 1])), wide(centre([4, 1]))));
    let mut board = Board::new(&level);
    let goals =
        [[0, 0], [0, 2], [6, 0], [6, 2]].map(|[x, y]| (board.send([x, y], [6 - x, 2 - y], stepper()), [6 - x, 2 - y]));
    for _ in 0..40 {
        board.run(0.3);
        goals.iter().for_each(|&(mover, _)| _ = board.crowd.finish_link(&board.map, mover));
    }
    assert!(
        goals
            .iter()
            .all(|&(mover, goal)| board.has_arrived(mover, goal) && board.told(mover).contains(&"link_reached"))
    );

    board.crowd.steer(goals[0].0, [-1.0, -1.0]).unwrap();
    board.crowd.set_position(&board.map, goals[0].0, centre([4, 1])).unwrap();
    board.run(0.1);
    assert_eq!(board.told(goals[0].0).last(), Some(&"link_met"));
}

#[test]
fn a_ledge_is_hopped_down_by_order_or_by_steering_and_never_climbed() {
    let mut level = level("... ... ... ...");
    let ways = [0, 1, 2].map(|column| [[column, 0], [column, 2]].map(centre).map(wide));
    level.add_ledge(Shape::rectangle(0.0, 32.0, 96.0, 32.0), ways);
    let mut board = Board::new(&level);
    let (walker, player) = (board.send([0, 0], [0, 3], stepper()), board.add([2, 0], stepper()));
    board.crowd.steer(player, [0.0, 1.0]).unwrap();
    board.run(1.0);
    assert_eq!((board.told(walker), board.told(player)), (vec!["ledge_reached", "arrived"], vec!["ledge_reached"]));
    board.crowd.steer(player, [0.0, -1.0]).unwrap();
    board.run(1.0);
    assert_eq!([board.tile(walker), board.tile(player)], [[0, 3], [2, 2]]);
}

#[test]
fn movers_pass_under_a_bridge_and_take_turns_on_its_ramps() {
    let mut bridge = Level::with_floors((2..9).map(|column| square([column, 2])));
    bridge.set_tile_size(32.0, 32.0).add_ramp(square([2, 2]), "ground").add_ramp(square([8, 2]), "ground");
    let mut level = level(&"...##.##... ".repeat(5));
    level.add_floor("bridge", bridge);
    let mut board = Board::new(&level);
    let trips = [[0, 1], [0, 2], [0, 3], [10, 0], [10, 4]].map(|[x, y]| ([x, y], [10 - x, y]));
    let goals = trips.map(|(from, to)| (board.send(from, to, stepper()), to));
    let swimmer = board.add([5, 0], stepper());
    board.order(swimmer, Order::patrol([[5, 4], [5, 0]].map(centre)));
    while !goals.iter().all(|&(mover, goal)| board.has_arrived(mover, goal)) {
        board.step(TICK);
        let on = |ramp| goals.iter().filter(|&&(mover, _)| board.tile(mover) == ramp).count();
        assert!(on([2, 2]) < 2 && on([8, 2]) < 2 && board.seconds < 20.0);
    }
    assert!(board.told(swimmer).is_empty());
}

#[test]
fn movers_cross_each_other_on_hexagons_and_on_diamonds() {
    let layouts = [
        (TileLayout::hexagonal(56.0, 64.0, 32.0), GridSteps::Six),
        (TileLayout::isometric(96.0, 48.0, [400.0, 0.0]), GridSteps::Four),
    ];
    for (layout, steps) in layouts {
        let mut level = Level::with_floors((0..64).map(|index| layout.shape([index % 8, index / 8])));
        level.set_tile_layout(layout);
        (1..8).for_each(|row| _ = level.add_wall(layout.shape([4, row])));
        let mut board = Board::new(&level);
        let trips = (0..8).flat_map(|row| [[[0, row], [7, 7 - row]], [[6, row], [1, row]]]);
        let goals: Vec<_> =
            trips.map(|[from, to]| (board.send(from, to, stepper().with_grid_steps(Some(steps))), to)).collect();
        assert!(board.gets_all_to(&goals, 60.0), "{steps:?}");
    }
}

#[test]
fn a_mover_keeps_off_tiles_that_cost_it_extra() {
    let mut board = Board::new(&level(&"......... ".repeat(5)));
    let mover = board.send([0, 2], [8, 2], stepper().with_extra_costs(1));
    board.run(0.2);
    board.map.set_extra_costs(0, [ExtraCost::disc(centre([5, 2]), 40.0, 9.0)]).unwrap();
    while !board.has_arrived(mover, [8, 2]) {
        board.step(TICK);
        let [column, row] = board.tile(mover);
        assert!((column - 5).abs() + (row - 2).abs() > 1 && board.seconds < 4.0);
    }
}
