//! What the ground does to a mover.

use super::actor::Actor;
use crate::crowd::events::EventKind;
use crate::geometry::{Vec2, crossing_share};
use crate::{base::sort::sort_by, map::MapState};

/// Feels all the ground that a mover has walked over in a straight line, so that no zone is too narrow to notice.
/// `shares` is scratch space.
pub fn feel_way(actor: &mut Actor, map: &MapState, from: Vec2, shares: &mut Vec<f64>) {
    let to = actor.body.position;
    shares.clear();
    map.surface().borders_near(from, to, 0.0, |border| shares.extend(crossing_share([from, to], border)));
    sort_by(shares, f64::total_cmp);
    shares.dedup();
    for between in shares.windows(2) {
        feel(actor, map, from.towards(to, f64::midpoint(between[0], between[1])));
    }
    feel(actor, map, to);
}

/// Takes on the speed of the ground at a point, and reports the zones that have been entered or left.
pub fn feel(actor: &mut Actor, map: &MapState, at: Vec2) {
    let ground = actor.body.view(map).ground(at);
    if ground.speed() != actor.body.ground_speed {
        actor.body.ground_speed = ground.speed();
        actor.body.top_speed = actor.agent.tuning.speed * f64::from(ground.speed());
        actor.wake();
    }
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
