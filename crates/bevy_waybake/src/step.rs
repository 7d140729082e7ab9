//! One fixed step of the crowd, and its events.

use crate::MoverEvent;
use crate::navigation::{Navigation, Origin};
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_tasks::ComputeTaskPool;
use bevy_time::Time;

/// From about this many movers on, sharing a step between threads gains more than it costs.
const MANY_MOVERS: usize = 2000;

pub(crate) fn step(mut navigation: ResMut<Navigation>, time: Res<Time>) {
    let Navigation { map, crowd, members, origin, .. } = &mut *navigation;
    for (id, member) in members {
        member.stride = Some([Vec2::from(crowd.positions()[id.index()]); 2]);
    }
    let outcome = match ComputeTaskPool::try_get().filter(|_| crowd.len() >= MANY_MOVERS) {
        Some(pool) => crowd.step_on(map, time.delta_secs(), |jobs| {
            pool.scope(|scope| jobs.iter_mut().for_each(|job| scope.spawn(async { job.run() })));
        }),
        None => crowd.step(map, time.delta_secs()),
    };
    if let Err(error) = outcome {
        log::error!("waybake cannot step the crowd: {error}");
    }
    *origin = Origin::Play;
}

pub(crate) fn send_events(
    mut commands: Commands,
    navigation: Res<Navigation>,
    mut messages: MessageWriter<MoverEvent>,
) {
    for event in navigation.crowd.events() {
        if let Some(entity) = navigation.entity(event.mover()) {
            let event = MoverEvent { entity, kind: event.kind().clone() };
            messages.write(event.clone());
            commands.trigger(event);
        }
    }
}
