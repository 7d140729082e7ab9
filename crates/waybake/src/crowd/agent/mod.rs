//! One mover. Its `Body` is what changes at every step and what its neighbours see. Its `Agent` is all that it knows
//! and intends, which is read only when it thinks.

pub mod activity;
pub mod body;
pub mod clear_area;
pub mod course;
pub mod errand;
pub mod footing;
pub mod formation;
pub mod order;
pub mod progress;
pub mod rank;
pub mod settings;
pub mod squad;
pub mod state;

use crate::base::{DoorId, LinkId, ZoneId};
use crate::format::LinkKindData;
use crate::format::save::pack::packed;
use crate::geometry::{Coordinates, Vec2};
use crate::map::{MapState, ProfileView};
use activity::{Activity, Rest};
use body::Body;
use course::Course;
use errand::Errand;
use footing::Footing;
use progress::{Holdup, Progress, Trouble};
use rank::{Rank, RankState};
use settings::{Detail, MoverSettings};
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
/// In seconds: a mover that has been jammed for this long says that it is waiting.
const LONG_JAM: f64 = 5.0;
/// The share of its separation that a mover keeps from others in a queue, and where they stand together.
pub const STANDING_GAP: f64 = 0.6;
/// In a mover's sizes: the least that that comes to where they stand together.
const LEAST_STANDING_GAP: f64 = 0.1;

#[derive(Clone, Debug)]
pub struct Agent {
    pub generation: u32,
    /// How many movers its crowd had been given before it.
    pub birth: u64,
    pub settings: MoverSettings,
    pub tuning: Tuning,

    pub activity: Activity,
    pub errand: Errand,
    /// What it has been sent to: its order's present stop, its quarry, or its place in a formation.
    pub target: Vec2,
    /// Where it means to stand. That is the target, or a spot of its own near it.
    pub goal: Vec2,
    pub arrival: Arrival,
    /// The zones that it is in.
    pub zones: Vec<ZoneId>,

    pub course: Course,
    pub plan: PlanRecord,
    /// The last point that it saw that it could walk straight to.
    pub aim: Vec2,
    pub progress: Progress,
    pub holdup: Holdup,
    pub timetable: Timetable,
    /// At its last thought, others were walking its way beside it.
    pub has_company: bool,
    pub lane: Lane,
    /// While it is at a link: the game has played the jump, and it lands as soon as there is room.
    pub has_jumped: bool,
    /// While it is steered: the link that it has met, and is still near.
    pub met_link: Option<LinkId>,
    /// If it is locked to tiles, and has been given one.
    pub footing: Option<Box<Footing>>,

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
    pub trouble: Trouble,
}

/// A mover's settings as they hold now, for its present order and the crowd's limit on detail. Lengths are in pixels.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tuning {
    pub speed: f64,
    pub look_ahead: f64,
    pub corner_margin: f64,
    pub stray_distance: f64,
    pub separation: f64,
    pub avoidance_distance: f64,
    pub detail: Detail,
}

/// How a mover stands with its goal.
#[derive(Clone, Copy, Debug, Default)]
pub struct Arrival {
    pub claim: Claim,
    /// Its goal is wherever it comes to rest.
    pub is_provisional: bool,
    /// How often on end it has walked back to its goal, with no traveller to blame for that.
    pub returns: u8,
    /// It does not look for a spot, or for a way back to its own, before then.
    pub retry_at: f64,
    pub has_reported_no_room: bool,
    /// Its target was taken, so its goal is a spot beside that.
    pub is_beside: bool,
    /// The radius of the pack that it was given its spot in, or 0.
    pub rim: f64,
}

/// How far others have to respect a walking mover's goal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Claim {
    /// The goal is just the target. The mover looks for a spot when it comes near.
    #[default]
    None,
    /// The goal was chosen from afar. The mover checks that it is still free when it comes near.
    Tentative,
    Held,
}

/// What a mover's course was planned for.
#[derive(Clone, Copy, Debug, Default)]
pub struct PlanRecord {
    pub made_at: f64,
    pub destination: Vec2,
    /// The map's revision when a better way was last looked for.
    pub revision: u64,
    /// The map's revision when the course was last found to be open.
    pub checked: u64,
    pub is_queued: bool,
    /// The course is not the shortest way, but one that avoids other movers.
    pub is_diverted: bool,
    /// The map's revision at which the target was last found to be in a wall or out of reach.
    pub fell_short_at: Option<u64>,
    /// The last search for this target found no way that leads all the way there.
    pub is_cut_off: bool,
    /// How often a change of the map has blocked the course to this target, and when it last did.
    pub letdowns: u8,
    pub let_down_at: f64,
    /// The searches on end that found no way round standing bodies, and when the next may be made.
    pub failed_detours: u8,
    pub next_detour_at: f64,
    /// The closed door before which the course ends.
    pub door: Option<DoorId>,
    /// A hash of the extra costs that it minded when it last looked, and whether any lay on its way then.
    pub extra_costs: u64,
    pub is_surcharged: bool,
}

/// When a mover expects to be where, as it last told the others.
#[derive(Clone, Copy, Debug)]
pub struct Timetable {
    pub made_at: f64,
    /// When it looks at the traffic on its course again.
    pub review_at: f64,
    /// When it would get to the end of this stage with nobody in its way. It looks again if it falls behind.
    pub due_at: f64,
    /// It has booked wide passages too, as one of a crowd.
    pub is_for_crowd: bool,
}

/// The last bend that a mover was given a lane for, as one of a group.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lane {
    pub pivot: Option<Vec2>,
    pub offset: f64,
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

impl Tuning {
    pub fn of(settings: &MoverSettings, coordinates: Coordinates, detail: Detail) -> Tuning {
        Tuning {
            speed: coordinates.length_in(settings.speed()),
            look_ahead: coordinates.length_in(settings.look_ahead()),
            corner_margin: coordinates.length_in(settings.corner_margin()),
            stray_distance: coordinates.length_in(settings.stray_distance()),
            separation: coordinates.length_in(settings.separation()),
            avoidance_distance: coordinates.length_in(settings.avoidance_distance()),
            detail,
        }
    }
}

impl Timetable {
    pub const NONE: Timetable =
        Timetable { made_at: LONG_AGO, review_at: f64::MAX, due_at: f64::MAX, is_for_crowd: true };
}

impl Agent {
    pub fn new(generation: u32, position: Vec2, settings: MoverSettings) -> Agent {
        Agent {
            generation,
            birth: 0,
            settings,
            tuning: Tuning::default(),
            activity: Activity::Parked(Rest::Idle),
            errand: Errand::none(),
            target: position,
            goal: position,
            arrival: Arrival::default(),
            zones: Vec::new(),
            course: Course::default(),
            plan: PlanRecord::default(),
            aim: position,
            progress: Progress::default(),
            holdup: Holdup::default(),
            timetable: Timetable::NONE,
            has_company: false,
            lane: Lane::default(),
            has_jumped: false,
            met_link: None,
            footing: None,
            rank: RankState::default(),
            yields: 0,
            last_shove: Shove { at: LONG_AGO, by: 0 },
            cornered_until: LONG_AGO,
            passage: PassageMemory { in_lane_until: LONG_AGO, in_the_open_until: LONG_AGO },
            leader: None,
            squad: None,
            pace: f64::MAX,
            trouble: Trouble::default(),
        }
    }

    /// Reads from all over the agent. In a large crowd it has left the cache since it last thought, and the
    /// processor fetches many agents at once far faster than it does each field when a thought comes to need it.
    #[inline]
    pub fn prefetch(&self) {
        let numbers = self.tuning.speed
            + self.goal.x
            + self.aim.y
            + self.pace
            + self.last_shove.at
            + self.passage.in_lane_until
            + self.timetable.due_at
            + self.plan.destination.x;
        let nested = self.progress.stalled_for(0.0) + self.progress.arbitrated_at + self.trouble.stress_at(0.0);
        let flags = [
            self.errand.has_range(),
            self.activity.is_yielding(),
            self.leader.is_some(),
            self.arrival.claim == Claim::Held,
        ];
        std::hint::black_box((numbers + nested, flags, self.settings.priority(), self.rank));
    }

    pub fn status(&self, now: f64) -> Status {
        match self.activity {
            Activity::Travelling if self.plan.is_queued && self.course.is_empty() => Status::Planning,
            Activity::Travelling if self.settings.rooted() || self.progress.jammed_for(now) > LONG_JAM => {
                Status::Waiting
            }
            Activity::Travelling => Status::Moving,
            Activity::AtLink => Status::AtLink,
            Activity::Parked(rest) | Activity::Returning(rest) => match rest {
                Rest::Idle => Status::Idle,
                Rest::Dwelling { .. } => Status::Dwelling,
                Rest::Arrived => Status::Arrived,
                Rest::Waiting => Status::Waiting,
                Rest::Unreachable => Status::Unreachable,
                Rest::AtDoor { .. } => Status::AtDoor,
            },
            Activity::Retreating { .. } | Activity::StandingAside { .. } => Status::Yielding,
            Activity::Steered { .. } => Status::Steered,
        }
    }

    /// The map as it plans its routes: with the doors that it can open, and the extra costs that it minds.
    #[inline]
    pub fn planning_view<'a>(&self, body: &Body, map: &'a MapState) -> ProfileView<'a> {
        map.view_for(body.profile, self.settings.access())
    }

    /// Where a route that is planned now starts. On tiles that is the one which it holds.
    #[inline]
    pub fn foothold(&self, body: &Body) -> Vec2 {
        self.footing.as_ref().map_or(body.position, |footing| footing.to)
    }

    #[inline]
    pub fn is_stepping(&self) -> bool {
        self.footing.as_ref().is_some_and(|footing| footing.is_stepping())
    }

    /// Where a tile-locked mover that rests belongs. One that is parked does on the tile that it holds.
    pub fn home(&self) -> Vec2 {
        let footing = self.footing.as_ref().filter(|_| matches!(self.activity, Activity::Parked(_)));
        footing.map_or(self.goal, |footing| footing.to)
    }

    /// The seconds between two of its thoughts while it walks.
    pub fn thought_interval(&self, body: &Body) -> f64 {
        THOUGHT_INTERVAL.min(THOUGHT_DISTANCE * body.size() / body.top_speed) * self.tuning.detail.stretch()
    }

    /// Whether its thoughts depend on what another mover does, however far away that is.
    #[inline]
    pub fn is_watching(&self) -> bool {
        self.errand.quarry().is_some() || self.leader.is_some() || self.squad.is_some() || self.activity.is_yielding()
    }

    /// The most speed that its formation allows it now.
    #[inline]
    pub fn pace(&self) -> f64 {
        if self.activity.is_travelling() { self.pace } else { f64::MAX }
    }

    /// The seconds for which it, or any that queue behind it, has been kept in one place on the way to a goal.
    pub fn held_up_for(&self, now: f64) -> f64 {
        if self.activity.is_under_way() { self.holdup.seconds(now) } else { 0.0 }
    }

    /// Where it is walking to now.
    #[inline]
    pub fn destination(&self) -> Vec2 {
        self.activity.aside().map_or(self.goal, |aside| aside.refuge)
    }

    /// Whether the stage that it walks ends at its goal, and not at a link, a door or a refuge.
    #[inline]
    pub fn is_on_last_stage(&self) -> bool {
        self.activity.is_travelling() && self.course.link().is_none() && self.plan.door.is_none()
    }

    /// The closed door before which its course ends.
    #[inline]
    pub fn door_ahead(&self) -> Option<DoorId> {
        self.plan.door.filter(|_| self.activity.is_travelling())
    }

    /// Whether it will pass its destination without stopping there.
    #[inline]
    pub fn passes_through(&self) -> bool {
        self.is_on_last_stage() && self.errand.has_more_waypoints() && self.errand.order.dwell == 0.0
    }

    /// Whether its stage ends at a link that it takes in its stride.
    #[inline]
    pub fn walks_over_link(&self, view: ProfileView) -> bool {
        self.course.link().is_some_and(|(link, _)| view.link_kind(link) != LinkKindData::Jump)
    }

    pub fn has_cooled_down(&self, now: f64) -> bool {
        now >= self.plan.made_at + f64::from(self.settings.replan_cooldown())
    }

    /// How near to its target its centre has to come, if its errand has a range.
    pub fn range(&self, body: &Body, quarry: Option<&Body>, coordinates: Coordinates) -> f64 {
        let range = coordinates.length_in(self.errand.order.range);
        let least_gap = self.tuning.separation + CATCHING_GAP * body.size();
        let next_tile = self.footing.as_ref().map_or(0.0, |footing| footing.stride + body::THERE);
        quarry.map_or(range, |quarry| (quarry.radius + body.radius + range.max(least_gap)).max(next_tile))
    }

    /// From centre to centre, where movers like it stand together.
    pub fn spacing(&self, body: &Body) -> f64 {
        2.0 * body.size() + (STANDING_GAP * self.tuning.separation).max(LEAST_STANDING_GAP * body.size())
    }

    /// Whether it is one of many that are packed round its target, where its exact spot matters little.
    #[inline]
    pub fn is_packed(&self) -> bool {
        self.arrival.claim != Claim::None
            && self.errand.group == 0
            && (self.arrival.rim > 0.0 || self.arrival.is_beside)
    }

    /// The spot that others should leave to it.
    pub fn claimed_spot(&self, body: &Body) -> Option<Vec2> {
        if body.is_fixture() || (self.arrival.is_provisional && body.is_standing()) {
            Some(body.position)
        } else {
            (self.activity.rest().is_some() || self.arrival.claim != Claim::None).then_some(self.goal)
        }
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

packed!(part of Agent {
    activity, target, goal, arrival, course, plan, aim, progress, holdup, timetable, has_company, lane, has_jumped,
    met_link, footing, rank, yields, last_shove, cornered_until, passage, pace, trouble,
} without { generation, birth, settings, tuning, errand, zones, leader, squad });
packed!(struct Arrival { claim, is_provisional, returns, retry_at, has_reported_no_room, is_beside, rim });
packed!(
    enum Claim {
        None,
        Tentative,
        Held,
    }
);
packed!(struct PlanRecord {
    made_at, destination, revision, checked, is_queued, is_diverted, fell_short_at, is_cut_off, letdowns, let_down_at,
    failed_detours, next_detour_at, door, extra_costs, is_surcharged,
});
packed!(struct Timetable { made_at, review_at, due_at, is_for_crowd });
packed!(struct Lane { pivot, offset });
packed!(struct Shove { at, by });
packed!(struct PassageMemory { in_lane_until, in_the_open_until });
