//! A small level and a crowd on it, which checks at every step that nobody touches anything.

use crate::scenario::{TICK, distance};
use waybake::internal::inspect::validate_crowd;
use waybake::{Crowd, Event, MoverId, MoverSettings, MoverState, NavMap, Order, Status};
use waybake_baker::{BakeOptions, Level, Shape, bake};

pub const RADIUS: f32 = 8.0;
pub const SPEED: f32 = 100.0;

pub fn walker() -> MoverSettings {
    MoverSettings::new(RADIUS, SPEED)
}

pub fn length([x, y]: [f32; 2]) -> f32 {
    x.hypot(y)
}

/// 600 by 400 pixels, with these rectangles as walls.
pub fn field(walls: &[[f64; 4]]) -> Level {
    let mut level = Level::new(600.0, 400.0);
    for &[x, y, width, height] in walls {
        level.add_wall(Shape::rectangle(x, y, width, height));
    }
    level
}

/// Two rooms, joined by a lane for one along y = 200, from x = 200 to 400.
pub fn lane() -> Level {
    field(&[[200.0, 0.0, 200.0, 189.0], [200.0, 211.0, 200.0, 189.0]])
}

pub fn rectangle(x: f32, y: f32, width: f32, height: f32) -> [[f32; 2]; 4] {
    [[x, y], [x + width, y], [x + width, y + height], [x, y + height]]
}

pub fn baked(level: &Level) -> NavMap {
    bake(level, &BakeOptions::for_radius(RADIUS.into())).unwrap().into_map()
}

pub struct Stage {
    pub map: NavMap,
    pub crowd: Crowd,
    pub events: Vec<Event>,
    pub allows_overlap: bool,
}

impl Stage {
    pub fn new(level: &Level) -> Stage {
        let map = baked(level);
        Stage { crowd: Crowd::new(&map), map, events: Vec::new(), allows_overlap: false }
    }

    pub fn add(&mut self, at: [f32; 2], settings: MoverSettings) -> MoverId {
        self.crowd.add(&self.map, at, settings).unwrap()
    }

    pub fn send(&mut self, from: [f32; 2], to: [f32; 2], settings: MoverSettings) -> MoverId {
        let mover = self.add(from, settings);
        self.crowd.go_to(mover, to).unwrap();
        mover
    }

    /// Adds columns and rows of movers 20 px apart, to the right of a corner and below it.
    pub fn block(&mut self, [x, y]: [f32; 2], [columns, rows]: [u16; 2], settings: MoverSettings) -> Vec<MoverId> {
        let place = |number: u16| [x + 20.0 * f32::from(number % columns), y + 20.0 * f32::from(number / columns)];
        (0..columns * rows).map(|number| self.add(place(number), settings)).collect()
    }

    pub fn order(&mut self, movers: &[MoverId], order: Order) {
        movers.iter().for_each(|&mover| self.crowd.order(mover, order.clone()).unwrap());
    }

    /// Sends each to a goal that depends on where it stands.
    pub fn send_each(&mut self, movers: &[MoverId], goal: impl Fn([f32; 2]) -> [f32; 2]) -> Vec<(MoverId, [f32; 2])> {
        let trips: Vec<_> = movers.iter().map(|&mover| (mover, goal(self.at(mover)))).collect();
        trips.iter().for_each(|&(mover, goal)| self.crowd.go_to(mover, goal).unwrap());
        trips
    }

    pub fn set_gate(&mut self, is_open: bool) {
        self.map.set_door_open(self.map.door("gate").unwrap(), is_open).unwrap();
    }

    pub fn state(&self, mover: MoverId) -> MoverState {
        self.crowd.state(mover).unwrap()
    }

    pub fn at(&self, mover: MoverId) -> [f32; 2] {
        self.state(mover).position()
    }

    #[track_caller]
    pub fn run(&mut self, seconds: f32) {
        self.watch(seconds, |_| {});
    }

    /// Calls `look` after each step.
    #[track_caller]
    pub fn watch(&mut self, seconds: f32, mut look: impl FnMut(&mut Stage)) {
        for _ in 0..(seconds / TICK).round() as usize {
            self.crowd.step(&self.map, TICK).unwrap();
            validate_crowd(&self.crowd, &self.map).unwrap();
            self.events.extend_from_slice(self.crowd.events());
            assert!(self.allows_overlap || self.least_gap() > -0.02, "movers overlap by {}", -self.least_gap());
            for (_, state) in self.crowd.movers() {
                let at = state.position();
                assert!(self.map.is_walkable(Default::default(), at).unwrap(), "in a wall at {at:?}");
            }
            look(self);
        }
    }

    /// The seconds until `is_done`, which has to be within the limit.
    #[track_caller]
    pub fn time_until(&mut self, limit: f32, is_done: impl Fn(&Stage) -> bool) -> f32 {
        let steps = (1..=(limit / TICK) as u16).find(|_| {
            self.run(TICK);
            is_done(self)
        });
        f32::from(steps.expect("it takes too long")) * TICK
    }

    /// Runs on for two seconds, in which nobody may move.
    #[track_caller]
    pub fn assert_at_rest(&mut self) {
        let positions = |stage: &Stage| stage.crowd.movers().map(|(_, state)| state.position()).collect::<Vec<_>>();
        let before = positions(self);
        self.run(2.0);
        assert_eq!(positions(self), before);
    }

    /// All say `Arrived` within reach of a point, and are at rest.
    #[track_caller]
    pub fn assert_gathered(&mut self, movers: &[MoverId], point: [f32; 2], reach: f32) {
        for state in movers.iter().map(|&mover| self.state(mover)) {
            assert!(state.status() == Status::Arrived && distance(state.position(), point) <= reach, "{state:?}");
        }
        self.assert_at_rest();
    }

    pub fn least_gap(&self) -> f32 {
        let discs: Vec<_> = self
            .crowd
            .movers()
            .map(|(id, state)| (state.position(), self.crowd.settings(id).unwrap().radius()))
            .collect();
        let gaps = discs
            .iter()
            .enumerate()
            .flat_map(|(index, a)| discs[..index].iter().map(|b| distance(a.0, b.0) - a.1 - b.1));
        gaps.fold(f32::MAX, f32::min)
    }

    /// The names of a mover's events so far.
    pub fn told(&self, mover: MoverId) -> Vec<&'static str> {
        self.events.iter().filter(|event| event.mover() == mover).map(|event| event.kind().name()).collect()
    }

    pub fn count(&self, name: &str) -> usize {
        self.events.iter().filter(|event| event.kind().name() == name).count()
    }

    #[track_caller]
    pub fn assert_arrived(&self, mover: MoverId, goal: [f32; 2]) {
        let state = self.state(mover);
        assert!(
            state.status() == Status::Arrived && distance(state.position(), goal) < 2.0,
            "{state:?}, not at {goal:?}"
        );
        assert_eq!(state.velocity(), [0.0; 2]);
    }
}
