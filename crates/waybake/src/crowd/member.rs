//! All that a mover knows and intends. It is read when the mover thinks, and not when it merely moves.

use super::{aside::Aside, progress::Progress, rank::Standing, squad::Squad};
use crate::mover::course::Course;
use crate::{Coordinates, MoverId, MoverSettings, Order, ZoneId, geometry::Vec2};

/// A time before any that matters.
pub(super) const LONG_AGO: f64 = -1e9;

/// How far a mover has got with its order. In all but `Travelling` it belongs at its goal, and returns there if moved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Task {
    Idle,
    Travelling,
    Dwelling { until: f64 },
    AtLink,
    Arrived,
    Unreachable,
    Steered { velocity: Vec2 },
}

/// What a mover's course was planned for.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Plan {
    pub made_at: f64,
    pub destination: Vec2,
    /// The map's revision when the course was planned, and when it was last found to be open.
    pub revision: u64,
    pub checked: u64,
    pub is_queued: bool,
    /// The course ends short of a goal that is out of reach.
    pub falls_short: bool,
}

/// A mover's settings that are lengths, in pixels.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Lengths {
    pub speed: f64,
    pub look_ahead: f64,
    pub corner_margin: f64,
    pub stray_distance: f64,
    pub separation: f64,
}

impl Lengths {
    pub fn of(settings: &MoverSettings, coordinates: Coordinates) -> Lengths {
        Lengths {
            speed: coordinates.length_in(settings.speed()),
            look_ahead: coordinates.length_in(settings.look_ahead()),
            corner_margin: coordinates.length_in(settings.corner_margin()),
            stray_distance: coordinates.length_in(settings.stray_distance()),
            separation: coordinates.length_in(settings.separation()),
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Member {
    pub generation: u32,
    pub settings: MoverSettings,
    pub lengths: Lengths,

    pub task: Task,
    pub order: Order,
    /// The index of the order's waypoint that it is making for.
    pub waypoint: usize,
    pub goal: Vec2,
    /// It shares its goal, so that anywhere in the clump round it will do.
    pub is_gathered: bool,
    /// The seconds that it has walked since it first touched that clump.
    pub pressed_for: f64,
    /// It has been told to stop, and has not yet come to rest.
    pub is_braking: bool,
    pub zones: Vec<ZoneId>,

    pub course: Course,
    pub plan: Plan,
    /// The last point that it saw that it could walk straight to.
    pub aim: Vec2,
    pub progress: Progress,

    pub standing: Standing,
    pub aside: Option<Aside>,
    /// How often it has stood aside on the way to this goal.
    pub yields: u8,
    pub shoved_at: f64,
    pub shoved_by: usize,
    /// Until then, it is known to have no way of making room.
    pub cornered_until: f64,
    /// Until then, it counts as being in a lane or coming out of one.
    pub in_lane_until: f64,
    /// Until then, it counts as being in no passage.
    pub in_the_open_until: f64,

    pub leader: Option<MoverId>,
    pub squad: Option<Box<Squad>>,
    /// The most speed that its formation allows it.
    pub pace: f64,
}

impl Member {
    pub fn new(generation: u32, position: Vec2, settings: MoverSettings) -> Member {
        Member {
            generation,
            settings,
            lengths: Lengths::default(),
            task: Task::Idle,
            order: Order::empty(),
            waypoint: 0,
            goal: position,
            course: Course::default(),
            plan: Plan::default(),
            aim: position,
            pace: f64::MAX,
            zones: Vec::new(),
            standing: Standing::default(),
            progress: Progress::default(),
            aside: None,
            is_gathered: false,
            pressed_for: 0.0,
            is_braking: false,
            yields: 0,
            shoved_at: LONG_AGO,
            shoved_by: 0,
            cornered_until: LONG_AGO,
            in_lane_until: LONG_AGO,
            in_the_open_until: LONG_AGO,
            leader: None,
            squad: None,
        }
    }

    /// Reads from all over the mover. In a large crowd it has left the cache since it last thought, and the
    /// processor fetches many movers at once far faster than it does each field when a thought comes to need it.
    #[inline]
    pub fn prefetch(&self) {
        let (order, plan) = (&self.order, &self.plan);
        let numbers = self.lengths.speed
            + self.goal.x
            + self.aim.y
            + self.pace
            + self.shoved_at
            + self.in_lane_until
            + plan.made_at;
        let nested = self.progress.stalled_for(0.0) + self.progress.settled_at;
        let flags = [
            order.quarry.is_some(),
            order.stops.is_empty(),
            self.aside.is_some(),
            self.leader.is_some(),
            self.zones.is_empty(),
        ];
        std::hint::black_box((numbers + nested, flags, self.settings.detail(), self.standing, self.task));
    }

    /// Whether its thoughts depend on what another mover does, however far away that is.
    pub fn is_watching(&self) -> bool {
        self.order.quarry.is_some() || self.leader.is_some() || self.squad.is_some() || self.aside.is_some()
    }

    /// Where it is walking to now.
    pub fn destination(&self) -> Vec2 {
        self.aside.map_or(self.goal, |aside| aside.refuge)
    }

    /// Whether the order goes on after the present waypoint.
    pub fn has_more_waypoints(&self) -> bool {
        self.waypoint + 1 < self.order.stops.len() || (self.order.repeats && self.order.stops.len() > 1)
    }

    /// Whether it will pass its destination without stopping there.
    pub fn passes_through(&self) -> bool {
        let is_at_waypoint = self.task == Task::Travelling && self.aside.is_none() && self.course.link().is_none();
        is_at_waypoint && self.has_more_waypoints() && self.order.dwell == 0.0
    }
}
