//! The things that are chosen by name from a fixed list.

use crate::base::Error;
use crate::crowd::agent::settings::{Detail, MoverSettings};
use crate::crowd::agent::{formation::Formation, state::Status};
use crate::routing::debug::DebugLayer;

/// A fixed list of names, and what each stands for.
pub struct Choices<T: 'static> {
    entries: &'static [(&'static str, T)],
    /// The names as an error lists them: `"a", "b" or "c"`.
    expected: &'static str,
}

impl<T: Copy> Choices<T> {
    /// Every name, in the order in which menus show them.
    pub fn names(&self) -> impl Iterator<Item = &'static str> + use<T> {
        self.entries.iter().map(|&(name, _)| name)
    }

    /// What each name stands for, in the same order.
    pub fn values(&self) -> impl Iterator<Item = T> + use<T> {
        self.entries.iter().map(|&(_, value)| value)
    }

    /// What a name stands for. The error calls the argument `what`, and lists the known names.
    pub fn parse(&self, name: &str, what: &'static str) -> Result<T, Error> {
        let entry = self.entries.iter().find(|&&(known, _)| known == name);
        entry.map(|&(_, value)| value).ok_or(Error::Invalid { what, expected: self.expected })
    }
}

/// Joins two names or more into `"a", "b" or "c"`.
macro_rules! one_of {
    ($first:literal, $last:literal) => { concat!('"', $first, "\" or \"", $last, '"') };
    ($first:literal, $($rest:literal),+) => { concat!('"', $first, "\", ", one_of!($($rest),+)) };
}

macro_rules! choices {
    ($($name:literal => $value:expr,)+) => {
        Choices { entries: &[$(($name, $value)),+], expected: one_of!($($name),+) }
    };
}

/// Writes the choices of an enum, and the function that names a variant. A variant that is left out does not compile.
macro_rules! enum_choices {
    ($choices:ident, $name_of:ident, $kind:ident { $($name:literal => $variant:ident,)+ }) => {
        #[doc = concat!("Every [`", stringify!($kind), "`].")]
        pub const $choices: Choices<$kind> = choices! { $($name => $kind::$variant,)+ };

        #[doc = concat!("The name that it has in [`", stringify!($choices), "`].")]
        pub fn $name_of(value: $kind) -> &'static str {
            match value {
                $($kind::$variant => $name,)+
            }
        }
    };
}

/// Makes a mover's settings from its radius and its speed.
pub type Preset = fn(f32, f32) -> MoverSettings;

/// Each has the name of its constructor. A mover that names no preset gets [`MoverSettings::new`].
pub const PRESETS: Choices<Preset> = choices! {
    "hero" => MoverSettings::hero,
    "minion" => MoverSettings::minion,
    "boss" => MoverSettings::boss,
    "vehicle" => MoverSettings::vehicle,
};

/// Makes a formation from its spacing.
pub type FormationShape = fn(f32) -> Formation;

/// The formations that need only a spacing.
pub const FORMATIONS: Choices<FormationShape> = choices! {
    "line" => Formation::line,
    "column" => Formation::column,
    "square" => Formation::square,
    "diamond" => Formation::diamond,
    "wedge" => Formation::wedge,
};

enum_choices!(STATUSES, status_name, Status {
    "idle" => Idle,
    "planning" => Planning,
    "moving" => Moving,
    "yielding" => Yielding,
    "dwelling" => Dwelling,
    "at_link" => AtLink,
    "arrived" => Arrived,
    "unreachable" => Unreachable,
    "steered" => Steered,
    "waiting" => Waiting,
    "at_door" => AtDoor,
});

enum_choices!(DETAILS, detail_name, Detail {
    "full" => Full,
    "reduced" => Reduced,
    "minimal" => Minimal,
    "route_only" => RouteOnly,
});

/// Every [`DebugLayer`].
pub const DEBUG_LAYERS: Choices<DebugLayer> = choices! {
    "walls" => DebugLayer::Walls,
    "triangles" => DebugLayer::Triangles,
    "clusters" => DebugLayer::Clusters,
    "cells" => DebugLayer::Cells,
};
