//! What the plugin tells the game.

use bevy_ecs::prelude::*;
use waybake::{Error, EventKind};

/// Something has happened to a mover. Observe it, on the entity or for all, or read it as a message.
#[derive(EntityEvent, Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MoverEvent {
    /// The mover.
    pub entity: Entity,
    /// What has happened.
    pub kind: EventKind,
}

/// [`Navigation`](crate::Navigation) has a new map. This is the time to spawn things at its markers.
#[derive(Event, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MapLoaded {
    /// Whether it is the same asset, which has changed.
    pub is_reload: bool,
}

/// A component of an entity is not valid, and has changed nothing. It is also logged as a warning.
#[derive(EntityEvent, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Refused {
    /// Whose component it is.
    pub entity: Entity,
    /// What is wrong with it.
    pub error: Error,
}

pub(crate) fn report_refusal(commands: &mut Commands, entity: Entity, outcome: Result<(), Error>) {
    if let Err(error) = outcome {
        log::warn!("waybake has refused a component of {entity}: {error}");
        commands.trigger(Refused { entity, error });
    }
}
