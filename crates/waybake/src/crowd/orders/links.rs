//! Waiting at a link, and going on from its far end.

use super::actor::Actor;
use crate::crowd::agent::{activity::Activity, body::Body};
use crate::crowd::{events::EventKind, jitter};
use crate::{base::LinkId, geometry::Vec2, map::ProfileView};

/// The spots round a taken exit that are tried.
const ATTEMPTS: usize = 24;
/// In a mover's sizes: how far out the first of them lies, and how much farther each next one.
const FIRST_RING: f64 = 2.1;
const RING_GROWTH: f64 = 0.1;

/// Stands at the link that ends this stage of the course.
pub fn wait(actor: &mut Actor, link: LinkId, exit: Vec2) {
    actor.body.velocity = Vec2::ZERO;
    actor.stand(Activity::AtLink);
    actor.report(EventKind::LinkReached { link, exit: actor.dispatch.coordinates.position_out(exit) });
}

/// Goes on from the far end of the link, once it has been put at `landing`.
pub fn go_on(actor: &mut Actor, landing: Vec2) {
    actor.set_activity(Activity::Travelling);
    actor.agent.progress.restart(landing, actor.dispatch.now);
    actor.agent.course.cross_link();
    actor.wake();
}

/// The exit itself if no other mover is on it, or else a free spot near it if there is one.
pub fn landing(view: ProfileView, bodies: &[Body], index: usize, exit: Vec2) -> Vec2 {
    let body = &bodies[index];
    let is_free = |&at: &Vec2| {
        let is_on = |other: &Body| other.is_present() && other.position.distance(at) < other.radius + body.radius;
        !bodies.iter().enumerate().any(|(near, other)| near != index && is_on(other))
    };
    let spot =
        |attempt| exit + jitter::direction(attempt) * (body.size() * (FIRST_RING + RING_GROWTH * attempt as f64));
    let around = (0..ATTEMPTS).map(spot).filter(|&at| body.fits_along(view, exit, at));
    std::iter::once(exit).chain(around).find(is_free).unwrap_or(exit)
}
