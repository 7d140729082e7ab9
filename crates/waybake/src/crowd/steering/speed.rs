//! How fast a mover walks its course when nobody is in the way.

use crate::crowd::agent::{Agent, body::Body, course::Aim};

/// The share of its top speed under which a mover does not slow for a corner.
const SLOWEST_TURN: f64 = 0.35;

/// The speed that the bends, the end of the course and its formation allow. `remaining` is the length of the course, and
/// a mover that `runs_on` does not stop at its end.
pub fn speed_along_course(body: &Body, agent: &Agent, aim: &Aim, remaining: f64, runs_on: bool) -> f64 {
    let speed = corner_speed(body, agent, aim).min(agent.pace());
    // Once the end is in sight, the body brakes for it by itself.
    if runs_on || aim.is_end { speed } else { speed.min(body.speed_before(remaining, 0.0)) }
}

/// The speed at which its acceleration can take it round the bend that is coming.
fn corner_speed(body: &Body, agent: &Agent, aim: &Aim) -> f64 {
    let Some(corner) = agent.course.next_turn().filter(|_| !aim.is_end) else { return body.top_speed };
    let distance = body.position.distance(corner);
    let bend_length = agent.tuning.look_ahead.max(body.size());
    if distance > body.braking_distance() + bend_length {
        return body.top_speed;
    }
    let afterwards = (agent.course.beyond_next(bend_length).0 - corner).unit();
    let turn = (afterwards - body.heading).length().max(1e-6);
    let in_bend = (body.acceleration * bend_length / turn).sqrt().max(SLOWEST_TURN * body.top_speed);
    body.speed_before((distance - 0.5 * bend_length).max(0.0), in_bend).min(body.top_speed)
}
