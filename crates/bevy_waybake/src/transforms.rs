//! Shows the crowd in its entities' components.

use crate::navigation::Navigation;
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_time::{Fixed, Time};
use bevy_transform::components::Transform;
use waybake::{FloorId, MoverState, Status};

/// The floor that a mover or an obstacle is on, which is the first by default. A mover's follows it up and down.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Floor(pub FloorId);

/// How a mover was moving after the last fixed step, to animate it by.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Motion(Option<MoverState>);

impl Motion {
    /// All that is known of it. There is nothing before its first step.
    pub fn state(&self) -> Option<&MoverState> {
        self.0.as_ref()
    }

    /// What it is doing.
    pub fn status(&self) -> Status {
        self.0.map_or(Status::Idle, |state| state.status())
    }

    /// Its velocity, in units a second.
    pub fn velocity(&self) -> Vec2 {
        self.0.map_or(Vec2::ZERO, |state| state.velocity().into())
    }

    /// The way that it faces, as a vector of length 1.
    pub fn facing(&self) -> Vec2 {
        self.0.map_or(Vec2::X, |state| state.facing().into())
    }
}

pub(crate) fn report(
    mut navigation: ResMut<Navigation>,
    mut entities: Query<(&mut Transform, &mut Floor, &mut Motion)>,
) {
    let Navigation { crowd, members, .. } = &mut *navigation;
    for (&id, member) in members {
        let (Ok(state), Ok((transform, mut floor, mut motion))) = (crowd.state(id), entities.get_mut(member.entity))
        else {
            continue;
        };
        let (position, was_at_link) = (Vec2::from(state.position()), motion.status() == Status::AtLink);
        let is_at_link = state.status() == Status::AtLink;
        // While a mover waits at a link, the game plays the jump in its `Transform`.
        if !(was_at_link && is_at_link) {
            put(transform, position);
        }
        member.shown = (!is_at_link).then_some(position);
        member.stride = member.stride.map(|[from, _]| [if was_at_link { position } else { from }, position]);
        floor.set_if_neq(Floor(state.floor()));
        motion.set_if_neq(Motion(Some(state)));
    }
}

/// So that the game's fixed systems see true positions, whatever the frame rate.
pub(crate) fn show_last_step(navigation: ResMut<Navigation>, transforms: Query<&mut Transform>) {
    show(navigation, transforms, |[_, to]| to);
}

pub(crate) fn show_between_steps(
    navigation: ResMut<Navigation>,
    transforms: Query<&mut Transform>,
    time: Res<Time<Fixed>>,
) {
    show(navigation, transforms, |[from, to]| from + (to - from) * time.overstep_fraction());
}

/// Puts each mover at a point of its last stride, unless the game has put it somewhere since.
fn show(mut navigation: ResMut<Navigation>, mut transforms: Query<&mut Transform>, point: impl Fn([Vec2; 2]) -> Vec2) {
    for member in navigation.bypass_change_detection().members.values_mut() {
        if let (Some(stride), Ok(transform)) = (member.stride, transforms.get_mut(member.entity))
            && member.shown == Some(transform.translation.truncate())
        {
            put(transform, *member.shown.insert(point(stride)));
        }
    }
}

/// The `Transform` of a mover that stands is not marked as changed.
fn put(transform: Mut<Transform>, position: Vec2) {
    let translation = position.extend(transform.translation.z);
    transform.map_unchanged(|transform| &mut transform.translation).set_if_neq(translation);
}
