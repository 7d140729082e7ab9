//! Many movers on one map.
//!
//! A step has two speeds. About ten times a second a mover *thinks*: it sees to its order (`errands`), follows its
//! course (`walking`), picks a way between its neighbours (`avoidance`), and notices if it is stuck (`jams`). At every
//! step it *moves* (`motion`), within limits that make an overlap impossible whatever it has thought. Where there is
//! no room to pass, one of two movers stands aside (`give_way`) in a place that a small search finds (`refuge`).

mod access;
mod aside;
mod avoidance;
mod blockers;
mod budget;
mod commands;
mod errands;
mod fan;
mod flood;
mod formation;
mod gathering;
mod give_way;
mod jams;
mod member;
mod motion;
mod neighbours;
mod passage;
mod planning;
mod progress;
mod rank;
mod refuge;
mod solo;
mod squad;
mod walking;

pub use budget::{Budget, Work};
pub use formation::Formation;
pub use solo::Mover;

use crate::mover::body::{Body, Gait};
use crate::mover::settings::check_amount;
use crate::{Coordinates, Error, Event, EventKind, MoverId, NavMap, routing::Router};
use member::Member;
use std::collections::VecDeque;

/// In seconds: a longer step is cut into slices, so that movement looks the same at any frame rate.
const LONGEST_SLICE: f64 = 1.0 / 29.0;
/// In a mover's sizes: the farthest that it should go in one slice.
const LONGEST_STRIDE: f64 = 0.75;
/// Bounds the work of one step. Beyond it slices grow, and movers may fall behind, but still touch nothing.
const MOST_SLICES: f64 = 1024.0;
/// The thinkers that are fetched from memory together.
const BATCH: usize = 32;

/// Movers that share a map, and keep out of its walls and out of each other.
///
/// The crowd does not own the map: pass it to each step, changed or not. A clone of a crowd is a snapshot, and the
/// same calls on it give the same motion, bit for bit, on every platform.
///
/// ```
/// use waybake::{Crowd, EventKind, MoverSettings, NavMap, Order};
///
/// # let map = NavMap::from_bytes(include_bytes!("../../examples/town.nav"))?;
/// # let (profile, [least, most]) = (map.profiles()[0].clone(), map.bounds());
/// # let square = map.nearest_walkable(profile.id(), [(least[0] + most[0]) / 2.0, (least[1] + most[1]) / 2.0])?;
/// # let (radius, well) = (profile.radius(), square);
/// let mut crowd = Crowd::new(&map);
/// let guard = crowd.add(&map, square, MoverSettings::minion(radius, 80.0))?;
/// crowd.order(guard, Order::go_to(well))?;
///
/// // In each frame:
/// crowd.step(&map, 1.0 / 60.0)?;
/// for event in crowd.events() {
///     if *event.kind() == EventKind::Arrived {
///         println!("arrived at {:?}", crowd.state(event.mover())?.position());
///     }
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Crowd {
    coordinates: Coordinates,
    /// These four are indexed by [`MoverId::index`].
    bodies: Vec<Body>,
    members: Vec<Member>,
    positions: Vec<[f32; 2]>,
    /// When each next thinks.
    think_at: Vec<f64>,
    vacant: Vec<u32>,
    neighbours: neighbours::Neighbours,
    /// The movers that wait for a route, in the order in which they asked.
    unplanned: VecDeque<u32>,
    /// The mover that is first in line to think.
    next_thinker: usize,
    /// Counts orders, so that the older of two goes first.
    tickets: i64,
    /// In seconds since the crowd was made.
    now: f64,
    /// The map's revision at the last step.
    revision: u64,
    /// The most sizes a second at which any mover can go, once it is known.
    briskness: Option<f64>,
    budget: Budget,
    work: Work,
    events: Vec<Event>,
    scratch: Scratch,
}

/// Buffers that hold nothing from one step to the next, so that a clone need not copy them.
#[derive(Debug, Default)]
struct Scratch {
    pathfinder: Router,
    due: Vec<usize>,
    motion: motion::Scratch,
    sightings: Vec<avoidance::Sighting>,
    flood: flood::Flood,
}

impl Clone for Scratch {
    fn clone(&self) -> Scratch {
        Scratch::default()
    }
}

impl Crowd {
    /// An empty crowd, for this map and its clones.
    pub fn new(map: &NavMap) -> Crowd {
        Crowd {
            coordinates: map.coordinates(),
            bodies: Vec::new(),
            members: Vec::new(),
            positions: Vec::new(),
            think_at: Vec::new(),
            vacant: Vec::new(),
            neighbours: neighbours::Neighbours::default(),
            unplanned: VecDeque::new(),
            next_thinker: 0,
            tickets: 0,
            now: 0.0,
            revision: map.state().revision(),
            briskness: None,
            budget: Budget::default(),
            work: Work::default(),
            events: Vec::new(),
            scratch: Scratch::default(),
        }
    }

    /// Moves everyone on by `seconds`, and replaces the [events](Crowd::events) with those of this step.
    ///
    /// It fails, and changes nothing, if the time is negative or not finite, or the map is not the crowd's.
    pub fn step(&mut self, map: &NavMap, seconds: f32) -> Result<(), Error> {
        check_amount(seconds, "time step")?;
        self.notice_changes(map)?;
        self.events.clear();
        self.work = Work::default();
        self.plan_waiting(map, self.budget.plans());
        let seconds = f64::from(seconds);
        let slices = self.slices(seconds);
        for _ in 0..slices {
            self.now += seconds / f64::from(slices);
            self.neighbours.update(&self.bodies, seconds / f64::from(slices));
            self.think_in_turn(map);
            self.move_all(map, seconds / f64::from(slices));
        }
        self.work.waiting_plans = self.unplanned.len() as u32;

        Ok(())
    }

    fn slices(&mut self, seconds: f64) -> u32 {
        let present = self.bodies.iter().filter(|body| body.gait != Gait::Vacant);
        let briskness = *self
            .briskness
            .get_or_insert_with(|| present.fold(0.0, |most, body| most.max(body.top_speed / body.size())));
        (seconds * (briskness / LONGEST_STRIDE).max(1.0 / LONGEST_SLICE)).ceil().min(MOST_SLICES) as u32
    }

    /// Lets those think whose time has come. Any over the budget come first next time.
    fn think_in_turn(&mut self, map: &NavMap) {
        let mut due = std::mem::take(&mut self.scratch.due);
        due.clear();
        let in_turn = (self.next_thinker..self.bodies.len()).chain(0..self.next_thinker);
        due.extend(in_turn.filter(|&index| self.think_at[index] <= self.now));
        let (thinkers, postponed) = due.split_at(due.len().min(self.budget.thoughts() as usize));
        for batch in thinkers.chunks(BATCH) {
            batch.iter().for_each(|&index| self.members[index].prefetch());
            let fetch = |&index: &usize| self.members[index].course.fetch() + self.bodies[index].fetch();
            std::hint::black_box(batch.iter().map(fetch).sum::<f64>());
            batch.iter().for_each(|&index| self.think(map, index));
        }
        postponed.iter().for_each(|&index| self.coast(index));
        self.next_thinker = postponed.first().copied().unwrap_or(0);
        self.work.thoughts += thinkers.len() as u32;
        self.work.postponed_thoughts += postponed.len() as u32;
        self.scratch.due = due;
    }

    fn think(&mut self, map: &NavMap, index: usize) {
        self.schedule_thought(index);
        self.feel_ground(map, index);
        self.see_to_order(map, index);
        self.mind_aside(map, index);
        match self.bodies[index].gait {
            Gait::Walking => self.walk(map, index),
            Gait::Standing => self.keep_place(map, index),
            Gait::Steered | Gait::Vacant => {}
        }
        self.update_rank(index);
    }

    fn id(&self, index: usize) -> MoverId {
        MoverId { index: index as u32, generation: self.members[index].generation }
    }

    fn index(&self, id: MoverId) -> Result<usize, Error> {
        let is_present = self.bodies.get(id.index()).is_some_and(|body| body.gait != Gait::Vacant);
        if is_present && self.id(id.index()) == id { Ok(id.index()) } else { Err(Error::UnknownId { kind: "mover" }) }
    }

    fn report(&mut self, index: usize, kind: EventKind) {
        self.events.push(Event { mover: self.id(index), kind });
    }
}
