//! What the ground does to a mover.

use super::actor::Actor;
use crate::{crowd::events::EventKind, map::ProfileView};

/// Takes on the speed of the ground, and reports the zones that have been entered or left.
pub fn feel_ground(actor: &mut Actor, view: ProfileView) {
    let ground = view.ground(actor.body.position);
    actor.body.top_speed = actor.agent.lengths.speed * f64::from(ground.speed());
    if actor.agent.zones != ground.zones() {
        let before = std::mem::replace(&mut actor.agent.zones, ground.zones().to_vec());
        for &zone in before.iter().filter(|zone| !ground.zones().contains(zone)) {
            actor.report(EventKind::ZoneLeft { zone });
        }
        for &zone in ground.zones().iter().filter(|zone| !before.contains(zone)) {
            actor.report(EventKind::ZoneEntered { zone });
        }
    }
}
