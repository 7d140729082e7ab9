//! A mover's settings as a table, for code that treats them all alike: a binding, a config or a panel of sliders.

use crate::base::{Error, ProfileId};
use crate::crowd::agent::settings::{Detail, MoverSettings};
use crate::grid::GridSteps;

/// One of a mover's settings.
#[derive(Clone, Copy)]
pub struct Setting {
    /// The name of its getter in [`MoverSettings`]. The setter has `with_` before that.
    pub name: &'static str,
    /// Its type, with its getter and its setter.
    pub access: Access,
    /// `None` if it is not a quantity.
    pub unit: Option<Unit>,
    /// `None` if it is not something to tune by eye.
    pub range: Option<UsualRange>,
}

impl Setting {
    /// Whether every preset takes it as an argument. All other settings have defaults that follow from these.
    pub fn is_required(&self) -> bool {
        [RADIUS.name, SPEED.name].contains(&self.name)
    }
}

/// The getter and the setter of a setting, by its type.
#[derive(Clone, Copy)]
pub enum Access {
    /// A quantity in the setting's unit.
    Amount(Property<f32>),
    /// A quantity, or `None` to switch the behaviour off.
    OptionalAmount(Property<Option<f32>>),
    /// A whole number or a mask of bits. The setter takes only what the bounds have let through.
    Whole(Property<i64>, Bounds),
    /// True or false.
    Flag(Property<bool>),
    /// A level of detail.
    Detail(Property<Detail>),
    /// A profile, or `None` to let the radius choose.
    Profile(Property<Option<ProfileId>>),
}

/// A getter and its setter.
#[derive(Clone, Copy)]
pub struct Property<T> {
    /// Reads the value.
    pub get: fn(&MoverSettings) -> T,
    /// Gives the same settings with another value.
    pub set: fn(MoverSettings, T) -> MoverSettings,
}

/// The values that a whole setting can have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Bounds {
    least: i64,
    most: i64,
    expected: &'static str,
}

impl Bounds {
    const GRID_STEPS: Bounds = Bounds { least: 0, most: 8, expected: "4, 6 or 8, or 0 for a mover that moves freely" };
    const PRIORITY: Bounds = Bounds { least: -128, most: 127, expected: "a whole number from -128 to 127" };
    const TEAM: Bounds = Bounds { least: 0, most: 31, expected: "a whole number from 0 to 31" };
    // A mask may be negative, since that is what `~bits` gives in JavaScript.
    const MASK: Bounds = Bounds { least: -1 << 32, most: (1 << 32) - 1, expected: "a mask of 32 bits" };
    const LAYERS: Bounds = Bounds { least: -1 << 16, most: (1 << 16) - 1, expected: "a mask of 16 bits" };

    /// The number as a whole one, if it is that and within the bounds. The error calls it `what`.
    pub fn check(self, number: f64, what: &'static str) -> Result<i64, Error> {
        let whole = number as i64;
        let is_allowed = whole as f64 == number && (self.least..=self.most).contains(&whole);
        let is_allowed = is_allowed && (self != Bounds::GRID_STEPS || GRID_STEPS.iter().any(|steps| steps.0 == whole));
        if is_allowed { Ok(whole) } else { Err(Error::Invalid { what, expected: self.expected }) }
    }
}

/// What a quantity measures. Lengths are in the game's units.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// A length.
    Length,
    /// A length a second.
    Speed,
    /// A length a second squared.
    Acceleration,
    /// Seconds.
    Time,
    /// Radians a second.
    TurnRate,
    /// A multiple of what is usual.
    Factor,
}

/// The values that a slider offers, in pixels, seconds and degrees. A game may go beyond them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct UsualRange {
    /// The least value.
    pub least: f64,
    /// The greatest value.
    pub most: f64,
    /// The distance between two values.
    pub step: f64,
}

/// Takes the getter, the setter and the type. A quantity then has its unit, and may have `[least, most, step]`.
macro_rules! setting {
    ($get:ident, $set:ident, Whole($bounds:ident)) => {{
        let property = Property { get: |own| own.$get().into(), set: |own, whole: i64| own.$set(whole as _) };
        Setting { name: stringify!($get), access: Access::Whole(property, Bounds::$bounds), unit: None, range: None }
    }};
    ($get:ident, $set:ident, $access:ident) => {{
        let access = Access::$access(Property { get: MoverSettings::$get, set: MoverSettings::$set });
        Setting { name: stringify!($get), access, unit: None, range: None }
    }};
    ($get:ident, $set:ident, $access:ident, $unit:ident) => {
        Setting { unit: Some(Unit::$unit), ..setting!($get, $set, $access) }
    };
    ($get:ident, $set:ident, $access:ident, $unit:ident, [$least:literal, $most:literal, $step:literal]) => {
        Setting {
            range: Some(UsualRange { least: $least, most: $most, step: $step }),
            ..setting!($get, $set, $access, $unit)
        }
    };
}

pub(super) const RADIUS: Setting = setting!(radius, with_radius, Amount, Length);
/// A mover's top speed, which is also in [`SETTINGS`].
pub const SPEED: Setting = setting!(speed, with_speed, Amount, Speed, [10.0, 400.0, 5.0]);

/// Every setting, in the order in which the bindings list them.
pub const SETTINGS: &[Setting] = &[
    RADIUS,
    SPEED,
    setting!(priority, with_priority, Whole(PRIORITY)),
    setting!(push_through_after, with_push_through_after, OptionalAmount, Time),
    setting!(detail, with_detail, Detail),
    setting!(profile, with_profile, Profile),
    setting!(acceleration, with_acceleration, Amount, Acceleration, [10.0, 2000.0, 10.0]),
    setting!(braking, with_braking, Amount, Acceleration, [10.0, 2000.0, 10.0]),
    setting!(smoothing, with_smoothing, Amount, Time, [0.0, 0.5, 0.01]),
    setting!(turn_rate, with_turn_rate, Amount, TurnRate, [30.0, 1440.0, 10.0]),
    setting!(turn_damping, with_turn_damping, Amount, Time, [0.0, 0.5, 0.01]),
    setting!(look_ahead, with_look_ahead, Amount, Length, [0.0, 160.0, 1.0]),
    setting!(corner_margin, with_corner_margin, Amount, Length, [0.0, 32.0, 0.5]),
    setting!(stray_distance, with_stray_distance, Amount, Length),
    setting!(replan_cooldown, with_replan_cooldown, Amount, Time),
    setting!(separation, with_separation, Amount, Length, [0.0, 32.0, 0.5]),
    setting!(avoidance_distance, with_avoidance_distance, Amount, Length, [0.0, 240.0, 2.0]),
    setting!(avoidance_strength, with_avoidance_strength, Amount, Factor, [0.0, 3.0, 0.1]),
    setting!(avoids_traffic, with_avoids_traffic, Flag),
    setting!(forward_only, with_forward_only, Flag),
    setting!(immovable, with_immovable, Flag),
    setting!(rooted, with_rooted, Flag),
    setting!(team, with_team, Whole(TEAM)),
    setting!(makes_way_for, with_makes_way_for, Whole(MASK)),
    setting!(layers, with_layers, Whole(LAYERS)),
    setting!(collides_with, with_collides_with, Whole(LAYERS)),
    setting!(keys, with_keys, Whole(MASK)),
    setting!(opens_doors, with_opens_doors, Flag),
    setting!(extra_costs, with_extra_costs, Whole(MASK)),
    Setting { name: "grid_steps", access: Access::Whole(STEPS_BY_COUNT, Bounds::GRID_STEPS), unit: None, range: None },
];

const GRID_STEPS: [(i64, Option<GridSteps>); 4] =
    [(0, None), (4, Some(GridSteps::Four)), (6, Some(GridSteps::Six)), (8, Some(GridSteps::Eight))];

const STEPS_BY_COUNT: Property<i64> = Property {
    get: |own| GRID_STEPS.iter().find(|steps| steps.1 == own.grid_steps()).map_or(0, |steps| steps.0),
    set: |own, count| own.with_grid_steps(GRID_STEPS.iter().find(|steps| steps.0 == count).and_then(|steps| steps.1)),
};

/// A setting's or a field's name as JavaScript spells it: `turn_rate` is `turnRate`.
pub fn camel_case(name: &str) -> String {
    let mut words = name.split('_');
    let mut spelled = words.next().unwrap_or_default().to_owned();
    for word in words {
        let mut letters = word.chars();
        spelled.extend(letters.next().map(|initial| initial.to_ascii_uppercase()));
        spelled.extend(letters);
    }
    spelled
}
