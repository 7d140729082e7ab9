//! One mover. Its `Body` is what changes at every step and what its neighbours see. Its `Agent` is all that it knows
//! and intends, which is read only when it thinks.

pub mod activity;
pub mod body;
pub mod clear_area;
pub mod course;
pub mod formation;
pub mod order;
pub mod progress;
pub mod rank;
pub mod settings;
pub mod squad;
pub mod state;

use crate::base::ZoneId;
use crate::geometry::{Coordinates, Vec2};
use activity::Activity;
use activity::Rest;
use body::Body;
use course::Course;
use order::Order;
use progress::Progress;
use rank::{Rank, RankState};
use settings::MoverSettings;
use squad::Squad;
use state::{MoverId, Status};

/// In seconds: a time before any that matters.
pub const LONG_AGO: f64 = -1e9;
/// In seconds: how often a walking mover thinks at full detail.
const THOUGHT_INTERVAL: f64 = 0.1;
/// In a mover's sizes: the farthest that it walks between two thoughts at full detail.
const THOUGHT_DISTANCE: f64 = 1.25;
/// In a mover's sizes: the gap, beyond its separation, at which it has caught its quarry.
const CATCHING_GAP: f64 = 0.25;

#[derive(Clone, Debug)]
pub struct Agent {
    pub generation: u32,
    pub settings: MoverSettings,
    pub lengths: Lengths,

    pub activity: Activity,
    pub order: Order,
    /// The index of the order's waypoint that it is making for.
    pub waypoint: usize,
    /// The point that it is making for, or belongs at.
    pub goal: Vec2,
    pub arrival: Arrival,
    /// The zones that it was last seen to be in.
    pub zones: Vec<ZoneId>,

    pub course: Course,
    pub plan: PlanRecord,
    /// The last point that it saw that it could walk straight to.
    pub aim: Vec2,
    pub progress: Progress,

    pub rank: RankState,
    /// How often it has stood aside on the way to this goal.
    pub yields: u8,
    pub last_shove: Shove,
    /// Until then, it is known to have no way of making room.
    pub cornered_until: f64,
    pub passage: PassageMemory,

    pub leader: Option<MoverId>,
    pub squad: Option<Box<Squad>>,
    /// The most speed that its formation allows it.
    pub pace: f64,
}

/// A mover's settings that are lengths, in pixels.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lengths {
    pub speed: f64,
    pub look_ahead: f64,
    pub corner_margin: f64,
    pub stray_distance: f64,
    pub separation: f64,
}

/// How exactly a mover has to be on its goal.
#[derive(Clone, Copy, Debug, Default)]
pub struct Arrival {
    /// Its goal is wherever it comes to rest.
    pub is_provisional: bool,
    /// It shares its goal, so that anywhere in the clump round it will do.
    pub is_shared: bool,
    /// The seconds that it has walked since it first touched that clump.
    pub pressed_for: f64,
}

/// What a mover's course was planned for.
#[derive(Clone, Copy, Debug, Default)]
pub struct PlanRecord {
    pub made_at: f64,
    pub destination: Vec2,
    /// The map's revision when the course was planned.
    pub revision: u64,
    /// The map's revision when the course was last found to be open.
    pub checked: u64,
    pub is_queued: bool,
    /// The last search for this goal found no way that leads all the way there.
    pub is_cut_off: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Shove {
    pub at: f64,
    pub by: usize,
}

/// What a mover has lately seen of the walls beside it.
#[derive(Clone, Copy, Debug)]
pub struct PassageMemory {
    /// Until then, it counts as being in a lane or coming out of one.
    pub in_lane_until: f64,
    /// Until then, it counts as being in no passage.
    pub in_the_open_until: f64,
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

impl Agent {
    pub fn new(generation: u32, position: Vec2, settings: MoverSettings) -> Agent {
        Agent {
            generation,
            settings,
            lengths: Lengths::default(),
            activity: Activity::Parked(Rest::Idle),
            order: Order::empty(),
            waypoint: 0,
            goal: position,
            arrival: Arrival::default(),
            zones: Vec::new(),
            course: Course::default(),
            plan: PlanRecord::default(),
            aim: position,
            progress: Progress::default(),
            rank: RankState::default(),
            yields: 0,
            last_shove: Shove { at: LONG_AGO, by: 0 },
            cornered_until: LONG_AGO,
            passage: PassageMemory { in_lane_until: LONG_AGO, in_the_open_until: LONG_AGO },
            leader: None,
            squad: None,
            pace: f64::MAX,
        }
    }

    /// Reads from all over the agent. In a large crowd it has left the cache since it last thought, and the
    /// processor fetches many agents at once far faster than it does each field when a thought comes to need it.
    #[inline]
    pub fn prefetch(&self) {
        let numbers = self.lengths.speed
            + self.goal.x
            + self.aim.y
            + self.pace
            + self.last_shove.at
            + self.passage.in_lane_until
            + self.plan.made_at;
        let nested = self.progress.stalled_for(0.0) + self.progress.arbitrated_at;
        let flags = [
            self.order.quarry.is_some(),
            self.order.stops.is_empty(),
            self.activity.is_yielding(),
            self.leader.is_some(),
            self.zones.is_empty(),
        ];
        std::hint::black_box((numbers + nested, flags, self.settings.detail(), self.rank));
    }

    pub fn status(&self) -> Status {
        match self.activity {
            Activity::Travelling if self.plan.is_queued && self.course.is_empty() => Status::Planning,
            Activity::Travelling => Status::Moving,
            Activity::AtLink => Status::AtLink,
            Activity::Parked(rest) | Activity::Returning(rest) => match rest {
                Rest::Idle => Status::Idle,
                Rest::Dwelling { .. } => Status::Dwelling,
                Rest::Arrived => Status::Arrived,
                Rest::Unreachable => Status::Unreachable,
            },
            Activity::Retreating { .. } | Activity::StandingAside { .. } => Status::Yielding,
            Activity::Steered { .. } => Status::Steered,
        }
    }

    /// The seconds between two of its thoughts while it walks.
    pub fn thought_interval(&self, body: &Body) -> f64 {
        THOUGHT_INTERVAL.min(THOUGHT_DISTANCE * body.size() / body.top_speed) * self.settings.detail().stretch()
    }

    /// Whether its thoughts depend on what another mover does, however far away that is.
    pub fn is_watching(&self) -> bool {
        self.order.quarry.is_some() || self.leader.is_some() || self.squad.is_some() || self.activity.is_yielding()
    }

    /// Where it is walking to now.
    pub fn destination(&self) -> Vec2 {
        self.activity.aside().map_or(self.goal, |aside| aside.refuge)
    }

    /// Whether the order goes on after the present waypoint.
    pub fn has_more_waypoints(&self) -> bool {
        self.waypoint + 1 < self.order.stops.len() || (self.order.repeats && self.order.stops.len() > 1)
    }

    /// Whether the stage that it walks ends at its goal, and not at a link or a refuge.
    pub fn is_on_last_stage(&self) -> bool {
        self.activity.is_travelling() && self.course.link().is_none()
    }

    /// Whether it will pass its destination without stopping there.
    pub fn passes_through(&self) -> bool {
        self.is_on_last_stage() && self.has_more_waypoints() && self.order.dwell == 0.0
    }

    pub fn has_cooled_down(&self, now: f64) -> bool {
        now >= self.plan.made_at + f64::from(self.settings.replan_cooldown())
    }

    /// How near to its goal its centre has to come.
    pub fn range(&self, body: &Body, quarry: Option<&Body>, coordinates: Coordinates) -> f64 {
        let touching =
            |quarry: &Body| quarry.radius + body.radius + self.lengths.separation + CATCHING_GAP * body.size();
        quarry.map_or(0.0, touching) + coordinates.length_in(self.order.range)
    }

    /// Its rank before any loan.
    pub fn own_rank(&self, now: f64) -> Rank {
        // A steered mover cannot be asked to stand aside, so it comes first among its equals.
        let ticket = if matches!(self.activity, Activity::Steered { .. }) { 0 } else { self.rank.ticket };
        Rank::new(self.settings.priority(), ticket == 0 || now < self.passage.in_lane_until, ticket)
    }

    /// The rank that it passes on to a mover that it waits for.
    pub fn rank_to_lend(&self, now: f64) -> Rank {
        let own = self.activity.aside().map_or_else(|| self.own_rank(now), |aside| aside.rank.raised(2));
        own.max(self.rank.lent.at(now))
    }

    /// The rank that it moves with.
    pub fn present_rank(&self, now: f64) -> Rank {
        match self.activity {
            Activity::StandingAside { aside, .. } => aside.rank.raised(-1),
            Activity::Parked(_) | Activity::AtLink => Rank::PARKED,
            _ => self.rank_to_lend(now).max(self.rank.shared.at(now)),
        }
    }
}
