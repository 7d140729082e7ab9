//! Whole games, hashed: the same calls give the same positions, statuses and events on every platform.
//!
//! A change to movement or to routes alters these hashes, and nothing else may. Such a change breaks the replays and
//! lockstep games of users: if it is meant, put the new hashes here.

use crate::generate;
use crate::scenario::{Scenario, TICK};
use crate::stage::{baked, field, lane, walker};
use fastrand::Rng;
use std::collections::BTreeSet;
use waybake::internal::inspect::validate_crowd;
use waybake::{Budget, Crowd, Formation, MoverId, MoverSettings, NavMap, Order, Status};
use waybake_baker::{Level, LevelLink, Obstacles, Shape};
use waybake_tests::busy;

/// A game that hashes all that its crowd reports.
struct Game {
    map: NavMap,
    crowd: Crowd,
    hasher: crc32fast::Hasher,
    events: BTreeSet<&'static str>,
}

impl Game {
    fn new(level: &Level) -> Game {
        let map = baked(level);
        Game::of(Crowd::new(&map), map)
    }

    fn of(crowd: Crowd, map: NavMap) -> Game {
        Game { map, crowd, hasher: crc32fast::Hasher::new(), events: BTreeSet::new() }
    }

    /// Adds movers in rows of four, to the right of a corner and below it.
    fn block(&mut self, [x, y]: [f32; 2], count: u8, settings: MoverSettings) -> Vec<MoverId> {
        let place = |number: u8| [x + 22.0 * f32::from(number % 4), y + 22.0 * f32::from(number / 4)];
        (0..count).map(|number| self.crowd.add(&self.map, place(number), settings).unwrap()).collect()
    }

    fn order(&mut self, movers: &[MoverId], order: Order) {
        movers.iter().for_each(|&mover| self.crowd.order(mover, order.clone()).unwrap());
    }

    /// Jumps end at every half second.
    fn run(&mut self, seconds: f32) {
        for step in 1..=(seconds / TICK).round() as usize {
            self.step(TICK);
            let jumpers = self.crowd.movers().filter(|(_, state)| step % 30 == 0 && state.status() == Status::AtLink);
            for (mover, _) in jumpers.collect::<Vec<_>>() {
                self.crowd.finish_link(&self.map, mover).unwrap();
            }
        }
    }

    fn step(&mut self, seconds: f32) {
        validate_crowd(&self.crowd, &self.map).unwrap();
        self.crowd.step(&self.map, seconds).unwrap();
        for (_, state) in self.crowd.movers() {
            let vectors = [state.position(), state.velocity(), state.facing(), state.goal().unwrap_or_default()];
            vectors.as_flattened().iter().for_each(|part| self.hasher.update(&part.to_le_bytes()));
            self.hasher.update(format!("{:?}", state.status()).as_bytes());
        }
        for event in self.crowd.events() {
            self.hasher.update(format!("{} {:?}", event.mover().to_bits(), event.kind()).as_bytes());
            self.events.insert(event.kind().name());
        }
        let work = self.crowd.work();
        self.hasher.update([work.plans(), work.thoughts()].map(u32::to_le_bytes).as_flattened());
    }

    /// The events show that the game got into the situations that it is there for.
    #[track_caller]
    fn assert_pinned(self, events: &[&str], hash: u32) {
        assert!(events.iter().all(|name| self.events.contains(name)), "only {:?}", self.events);
        let found = self.hasher.finalize();
        assert_eq!(found, hash, "the hash is {found:#010x}");
    }
}

fn with_gate(mut level: Level) -> Level {
    level.add_door("gate", Shape::rectangle(290.0, 189.0, 20.0, 22.0), true);
    level
}

#[test]
fn lanes() {
    let start = |scenario: &Scenario| (scenario.crowd(&scenario.map()), scenario.map());
    let mut game = Game::new(&field(&[]));
    for scenario in [generate::maze(3), generate::maze(1288), generate::aisles(1), generate::rooms(2)] {
        (game.crowd, game.map) = start(&scenario);
        game.run(30.0);
    }
    game.assert_pinned(&["yielded", "deadlock", "blocked", "arrived"], 0xe43d_4ced);
}

#[test]
fn doors() {
    let mut game = Game::new(&with_gate(lane()));
    let (west, east) = (game.block([60.0, 150.0], 12, walker()), game.block([480.0, 150.0], 6, walker()));
    game.order(&west[..8], Order::go_to([520.0, 320.0]));
    game.order(&west[8..], Order::go_to([520.0, 60.0]).partial(true));
    game.order(&east, Order::go_to([60.0, 60.0]).or_else([560.0, 200.0]));
    for (seconds, is_open) in [(3.0, false), (2.0, true), (4.0, false), (0.5, true)] {
        game.run(seconds);
        game.map.set_door_open(game.map.door("gate").unwrap(), is_open).unwrap();
    }
    game.run(15.0);
    game.assert_pinned(&["unreachable", "goal_switched", "arrived"], 0xe332_c806);
}

#[test]
fn links() {
    let mut level = field(&[[290.0, 0.0, 20.0, 400.0]]);
    level.add_link(LevelLink::new("north", [260.0, 100.0], [340.0, 100.0]));
    level.add_link(LevelLink::new("south", [260.0, 300.0], [340.0, 300.0]));
    let mut game = Game::new(&level);
    let (west, east) = (game.block([60.0, 120.0], 10, walker()), game.block([480.0, 220.0], 10, walker()));
    game.order(&west, Order::go_to([540.0, 80.0]));
    game.order(&east, Order::patrol([[80.0, 100.0], [500.0, 320.0]]).dwell(0.5));
    game.run(25.0);
    game.assert_pinned(&["link_reached", "dwelling", "arrived"], 0xebbd_514b);
}

#[test]
fn squads() {
    let mut game = Game::new(&field(&[[280.0, 0.0, 30.0, 180.0], [280.0, 220.0, 30.0, 180.0]]));
    let (square, wedge) = (game.block([40.0, 60.0], 9, walker()), game.block([40.0, 280.0], 5, walker()));
    game.crowd.form(square[0], &square[1..], &Formation::square(24.0)).unwrap();
    game.crowd.form(wedge[0], &wedge[1..], &Formation::wedge(24.0)).unwrap();
    game.crowd.go_to(square[0], [520.0, 100.0]).unwrap();
    game.crowd.steer(wedge[0], [30.0, -10.0]).unwrap();
    game.run(6.0);
    game.crowd.go_to(wedge[0], [520.0, 320.0]).unwrap();
    game.run(10.0);
    game.crowd.go_to(square[0], [80.0, 200.0]).unwrap();
    game.crowd.remove(wedge[0]).unwrap();
    game.run(15.0);
    game.assert_pinned(&["arrived"], 0x080b_efa9);
}

#[test]
fn chases() {
    let mut game = Game::new(&field(&[[250.0, 120.0, 100.0, 160.0]]));
    let hero = game.block([500.0, 200.0], 1, MoverSettings::hero(8.0, 110.0))[0];
    let pack = game.block([40.0, 160.0], 12, MoverSettings::minion(8.0, 90.0));
    game.order(&pack[..8], Order::chase(hero));
    game.order(&pack[8..], Order::chase(hero).range(60.0));
    game.run(8.0);
    game.order(&[hero], Order::through([[540.0, 40.0], [60.0, 60.0], [100.0, 340.0]]));
    game.run(18.0);
    game.assert_pinned(&["arrived"], 0x05ed_5c38);
}

#[test]
fn obstacles() {
    let mut game = Game::new(&field(&[]));
    let (walkers, _parked) = (game.block([40.0, 160.0], 12, walker()), game.block([280.0, 180.0], 8, walker()));
    let cart = game.block([40.0, 40.0], 1, MoverSettings::vehicle(8.0, 120.0));
    game.order(&[walkers, cart].concat(), Order::go_to([520.0, 200.0]));
    game.run(1.0);
    let house = game.map.place_obstacle([[270.0, 120.0], [330.0, 120.0], [330.0, 260.0], [270.0, 260.0]]).unwrap();
    game.run(1.5);
    let on_goal = game.map.place_obstacle([[480.0, 160.0], [560.0, 160.0], [560.0, 240.0], [480.0, 240.0]]).unwrap();
    game.run(2.0);
    [house, on_goal].into_iter().for_each(|obstacle| game.map.remove_obstacle(obstacle).unwrap());
    game.run(12.0);
    game.assert_pinned(&["unreachable"], 0x7b65_2ab9);
}

#[test]
fn every_command_at_random() {
    let mut game = Game::new(&busy::level());
    for seed in 0..16 {
        let mut rng = Rng::with_seed(seed);
        game.map = baked(&busy::level());
        game.crowd = Crowd::new(&game.map);
        game.crowd.set_budget(Budget::default().with_plans(1 << (seed % 8)).with_thoughts(3 << (seed % 8)));
        let mut movers = game.block([60.0, 160.0], 16, walker());
        for _ in 0..200 {
            busy::command_at_random(&mut game.crowd, &mut game.map, &mut movers, &mut rng);
            game.run(0.25);
        }
    }
    game.assert_pinned(&["zone_left", "pushed_through", "boxed_in", "link_reached", "retreat_failed"], 0xaba4_20c8);
}
