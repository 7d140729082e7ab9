//! How a mover handles, and how it behaves among others.

use crate::base::{Error, ProfileId};
use crate::grid::GridSteps;
use crate::map::{Access, MapState};
use std::f32::consts::PI;

/// Radii that differ by less than this share are the same radius, rounded on its way through `f32`.
const RADIUS_ROUNDING: f32 = 1e-5;

/// How a mover handles, in the game's units, seconds and radians.
///
/// Every default follows from the radius and the speed that the settings are made with. The values are checked
/// when a mover is given them.
///
/// ```
/// use waybake::MoverSettings;
///
/// let guard = MoverSettings::minion(6.0, 80.0).with_priority(1).with_separation(4.0);
/// assert_eq!(guard.acceleration(), 320.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MoverSettings {
    radius: f32,
    speed: f32,
    acceleration: f32,
    braking: f32,
    smoothing: f32,
    turn_rate: f32,
    forward_only: bool,
    look_ahead: f32,
    corner_margin: f32,
    stray_distance: f32,
    replan_cooldown: f32,
    separation: f32,
    priority: i8,
    immovable: bool,
    rooted: bool,
    turn_damping: f32,
    avoidance_distance: f32,
    avoidance_strength: f32,
    avoids_traffic: bool,
    team: u8,
    makes_way_for: u32,
    layers: u16,
    collides_with: u16,
    push_through_after: Option<f32>,
    detail: Detail,
    profile: Option<ProfileId>,
    keys: u32,
    opens_doors: bool,
    extra_costs: u32,
    grid_steps: Option<GridSteps>,
}

/// How often a mover thinks. At every level it moves at each step, and keeps out of walls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Detail {
    /// Ten times a second, or more if it is fast for its size.
    #[default]
    Full,
    /// Half as often, for movers at the edge of the screen.
    Reduced,
    /// A quarter as often, for movers that nobody sees.
    Minimal,
    /// As seldom, and it just follows its route: it passes through other movers, and they through it. If it overlaps
    /// others when its detail is raised again, they come apart.
    RouteOnly,
}

impl Detail {
    /// The factor on the time between two thoughts.
    pub(crate) fn stretch(self) -> f64 {
        match self {
            Detail::Full => 1.0,
            Detail::Reduced => 2.0,
            Detail::Minimal | Detail::RouteOnly => 4.0,
        }
    }

    /// The lower of two levels.
    pub(crate) fn at_most(self, limit: Detail) -> Detail {
        if limit.stretch() > self.stretch() { limit } else { self }
    }
}

/// Writes each setting's getter and its `with_` twin from one description.
macro_rules! settings {
    ($($(#[$doc:meta])+ $name:ident, $with:ident: $kind:ty;)+) => {$(
        $(#[$doc])+
        pub fn $name(&self) -> $kind {
            self.$name
        }

        #[doc = concat!("Sets [`", stringify!($name), "`](Self::", stringify!($name), ").")]
        #[must_use]
        pub fn $with(self, $name: $kind) -> MoverSettings {
            MoverSettings { $name, ..self }
        }
    )+};
}

impl MoverSettings {
    /// A walker of this radius and top speed.
    pub fn new(radius: f32, speed: f32) -> MoverSettings {
        MoverSettings {
            radius,
            speed,
            acceleration: 4.0 * speed,
            braking: 5.0 * speed,
            smoothing: 0.08,
            turn_rate: 3.0 * PI,
            forward_only: false,
            look_ahead: (0.3 * speed).max(2.0 * radius),
            corner_margin: 0.5 * radius,
            stray_distance: speed.max(8.0 * radius),
            replan_cooldown: 0.4,
            separation: 0.25 * radius,
            priority: 0,
            immovable: false,
            rooted: false,
            turn_damping: 0.0,
            avoidance_distance: speed.max(4.0 * radius).min(12.0 * radius),
            avoidance_strength: 1.0,
            avoids_traffic: true,
            team: 0,
            makes_way_for: u32::MAX,
            layers: 1,
            collides_with: u16::MAX,
            push_through_after: None,
            detail: Detail::Full,
            profile: None,
            keys: 0,
            opens_doors: false,
            extra_costs: 0,
            grid_steps: None,
        }
    }

    /// Answers at once and turns sharply. Minions and vehicles give way to it.
    pub fn hero(radius: f32, speed: f32) -> MoverSettings {
        let quick = MoverSettings::new(radius, speed).with_acceleration(5.0 * speed).with_braking(8.0 * speed);
        quick.with_smoothing(0.05).with_turn_rate(4.0 * PI).with_replan_cooldown(0.15).with_priority(2)
    }

    /// One of many: it keeps close to the others, and plans less often.
    pub fn minion(radius: f32, speed: f32) -> MoverSettings {
        MoverSettings::new(radius, speed).with_smoothing(0.1).with_separation(0.15 * radius).with_replan_cooldown(0.6)
    }

    /// Heavy and slow to turn. All the other presets give way to it.
    pub fn boss(radius: f32, speed: f32) -> MoverSettings {
        let heavy = MoverSettings::new(radius, speed).with_acceleration(2.0 * speed).with_braking(3.0 * speed);
        heavy.with_smoothing(0.2).with_turn_rate(2.0 * PI).with_priority(3)
    }

    /// Drives the way that it faces, takes corners wide, and slows down to turn.
    pub fn vehicle(radius: f32, speed: f32) -> MoverSettings {
        let heavy = MoverSettings::new(radius, speed).with_acceleration(2.0 * speed).with_braking(3.0 * speed);
        let wide = heavy.with_look_ahead((0.5 * speed).max(3.0 * radius)).with_corner_margin(radius);
        wide.with_turn_rate(PI).with_forward_only(true).with_priority(1)
    }

    /// The same mover at another top speed. Its acceleration, its braking and the distances that it looks ahead change
    /// as their defaults would, so it handles as well as it did. At a speed of 0 it is [rooted](Self::rooted).
    ///
    /// ```
    /// let hasted = waybake::MoverSettings::minion(6.0, 80.0).scaled_to_speed(240.0);
    /// assert_eq!(hasted, waybake::MoverSettings::minion(6.0, 240.0));
    /// ```
    #[must_use]
    pub fn scaled_to_speed(self, speed: f32) -> MoverSettings {
        if speed == 0.0 {
            return self.with_rooted(true);
        }
        let (before, after) = (MoverSettings::new(self.radius, self.speed), MoverSettings::new(self.radius, speed));
        let scaled = |get: fn(&MoverSettings) -> f32| {
            let share = f64::from(get(&self)) / f64::from(get(&before));
            if share.is_finite() { (share * f64::from(get(&after))) as f32 } else { get(&self) }
        };
        MoverSettings {
            speed,
            acceleration: scaled(MoverSettings::acceleration),
            braking: scaled(MoverSettings::braking),
            look_ahead: scaled(MoverSettings::look_ahead),
            stray_distance: scaled(MoverSettings::stray_distance),
            avoidance_distance: scaled(MoverSettings::avoidance_distance),
            rooted: false,
            ..self
        }
    }

    settings! {
        /// The radius of its body. It keeps its profile's radius from walls, which may not be less.
        radius, with_radius: f32;
        /// Its top speed on plain ground. To change it and keep the handling, see [`scaled_to_speed`](Self::scaled_to_speed).
        speed, with_speed: f32;
        /// How fast it gains speed and changes direction, in units a second squared. Usually 2 to 5 times the speed.
        acceleration, with_acceleration: f32;
        /// How fast it loses speed, in units a second squared.
        braking, with_braking: f32;
        /// The seconds over which a change of velocity is eased in. Usually 0.05 to 0.3.
        smoothing, with_smoothing: f32;
        /// How fast its facing turns, in radians a second.
        turn_rate, with_turn_rate: f32;
        /// The seconds over which a turn of its facing is eased in and out. The default is 0.
        turn_damping, with_turn_damping: f32;
        /// Whether it drives only the way that it faces. Others can still shove it sideways.
        forward_only, with_forward_only: bool;
        /// How far before a corner it starts to turn.
        look_ahead, with_look_ahead: f32;
        /// How much wider than it must it takes a corner, where there is room.
        corner_margin, with_corner_margin: f32;
        /// How far it may be pushed off its route before it plans again.
        stray_distance, with_stray_distance: f32;
        /// The least seconds between two plans for one order.
        replan_cooldown, with_replan_cooldown: f32;
        /// The gap that it tries to keep from other movers while it walks.
        separation, with_separation: f32;
        /// How far ahead it sees others at its top speed, and starts to steer round them.
        avoidance_distance, with_avoidance_distance: f32;
        /// How readily it swerves. At 0 it never does, and only slows down. The default is 1, and 2 is skittish.
        avoidance_strength, with_avoidance_strength: f32;
        /// Whether it takes another way when its own has queues or oncoming traffic. The default is true.
        avoids_traffic, with_avoids_traffic: bool;
        /// A mover gives way to those of a higher priority. The default is 0.
        priority, with_priority: i8;
        /// Whether it is never shoved and never steps aside. It still obeys its own orders.
        immovable, with_immovable: bool;
        /// Whether it is held where it is. It keeps its order, is never shoved, and goes on when it is set free.
        rooted, with_rooted: bool;
        /// Its team, from 0 to 31. The default is 0.
        team, with_team: u8;
        /// The teams whose movers may shove it or send it aside, with bit `n` for team `n`. The default is all.
        makes_way_for, with_makes_way_for: u32;
        /// The collision layers that it is on, a bit for each. The default is the first alone.
        layers, with_layers: u16;
        /// The layers that it collides with. Two movers collide only if each names a layer of the other. The default is all.
        collides_with, with_collides_with: u16;
        /// The seconds for which it must be stuck before it walks through other movers. By default it never does.
        push_through_after, with_push_through_after: Option<f32>;
        /// How often it thinks.
        detail, with_detail: Detail;
        /// The profile that it plans with. By default that is the map's first which is wide enough.
        profile, with_profile: Option<ProfileId>;
        /// The keys that it has to [locked](crate::NavMap::lock_door) doors and links, a bit for each. The default is none.
        keys, with_keys: u32;
        /// Whether it plans through closed doors that [can be opened](crate::NavMap::set_opening_cost). It stops before
        /// each, sends [`DoorReached`](crate::EventKind::DoorReached), and goes on when the game has opened the door.
        opens_doors, with_opens_doors: bool;
        /// The layers of [extra costs](crate::NavMap::set_extra_costs) that it minds, a bit for each. The default is none.
        extra_costs, with_extra_costs: u32;
        /// Locks it to the tiles of the map's grid: it steps from centre to centre at its top speed, and never shares a
        /// tile. The settings for easing, turning and avoiding then count for nothing. By default it moves freely.
        grid_steps, with_grid_steps: Option<GridSteps>;
    }

    #[inline]
    pub(crate) fn access(&self) -> Access {
        Access { keys: self.keys, opens_doors: self.opens_doors, extra_costs: self.extra_costs }
    }

    /// Checks that a map has the grid which it needs, if it needs one.
    pub(crate) fn check_grid(&self, map: &MapState) -> Result<(), Error> {
        let Some(steps) = self.grid_steps else { return Ok(()) };
        map.grid_frame(true).ok_or(Error::NoGrid)?;
        map.check_steps(steps, true)
    }

    /// Checks every value that does not depend on the map.
    pub(crate) fn check_values(&self) -> Result<(), Error> {
        if u32::from(self.team) >= u32::BITS {
            return Err(Error::Invalid { what: "mover's team", expected: "from 0 to 31" });
        }
        let above_zero = [
            (self.speed, "mover's speed"),
            (self.acceleration, "mover's acceleration"),
            (self.braking, "mover's braking"),
            (self.turn_rate, "mover's turn rate"),
            (self.stray_distance, "mover's stray distance"),
        ];
        let zero_or_more = [
            (self.radius, "mover's radius"),
            (self.smoothing, "mover's smoothing"),
            (self.look_ahead, "mover's look-ahead"),
            (self.corner_margin, "mover's corner margin"),
            (self.replan_cooldown, "mover's replan cooldown"),
            (self.separation, "mover's separation"),
            (self.turn_damping, "mover's turn damping"),
            (self.avoidance_distance, "mover's avoidance distance"),
            (self.avoidance_strength, "mover's avoidance strength"),
            (self.push_through_after.unwrap_or(0.0), "time before a mover pushes through"),
        ];
        if let Some(&(_, what)) = above_zero.iter().find(|(value, _)| *value <= 0.0) {
            return Err(Error::Invalid { what, expected: "above 0" });
        }
        above_zero.iter().chain(&zero_or_more).try_for_each(|&(value, what)| check_amount(value, what))
    }

    /// Checks every value, and finds the profile to plan with.
    pub(crate) fn check(&self, map: &MapState) -> Result<ProfileId, Error> {
        self.check_values()?;
        self.check_grid(map)?;
        self.profile.map_or(Ok(()), |profile| map.check_profile(profile))?;
        wide_enough(map, self.radius).find(|&profile| self.profile.is_none_or(|own| own == profile)).ok_or(
            Error::Invalid {
                what: "mover's radius",
                expected: "no more than its profile's: bake the map with that radius",
            },
        )
    }
}

/// The profiles that a mover of this radius, in the game's units, can plan with.
pub(crate) fn wide_enough(map: &MapState, radius: f32) -> impl Iterator<Item = ProfileId> {
    let radius_of = |profile| map.coordinates().length_out(map.view(profile).radius());
    let profiles = (0..map.profile_count() as u32).map(ProfileId);
    profiles.filter(move |&profile| radius_of(profile) >= radius * (1.0 - RADIUS_ROUNDING))
}

/// Checks a length or a time.
pub(crate) fn check_amount(value: f32, what: &'static str) -> Result<(), Error> {
    if !value.is_finite() {
        Err(Error::NotFinite { what })
    } else if value < 0.0 {
        Err(Error::Invalid { what, expected: "0 or more" })
    } else {
        Ok(())
    }
}
