//! Keeping a junction clear. A mover that has to wait for cross traffic waits before the junction and not in it, so
//! that it never shuts in the very movers that it is waiting for.

use super::walker::{Neighbour, Walker};
use crate::crowd::agent::body::SAME_WAY;
use crate::geometry::Vec2;

/// The cosine of the angle between two headings under which they are opposite, and do not cross.
const OPPOSITE: f64 = -0.8;
/// In a mover's sizes: how far short of touching it stops for traffic in the near half of a junction, and in the far.
const BEFORE_NEAR_HALF: f64 = 0.3;
const BEFORE_FAR_HALF: f64 = 2.0;
/// In a mover's sizes: how far from the crossing another is waited for.
const NOTICE: f64 = 6.0;
/// The share of the distance at which they touch by which that one has to be past the crossing.
const CLEARED: f64 = 0.5;
/// In a mover's sizes: one that is this far over the line goes on, to clear the junction.
const COMMITTED: f64 = 0.7;

/// The stop line that a mover which walks in `direction` has to keep behind: how far off it is, and whom it is for.
pub fn stop_line(
    &Walker { body, bodies, .. }: &Walker,
    direction: Vec2,
    neighbours: &[Neighbour],
) -> Option<(f64, usize)> {
    let mut nearest = None::<(f64, usize)>;
    for neighbour in neighbours {
        let other = &bodies[neighbour.index];
        let alike = other.heading.dot(direction);
        if !other.is_walking() || !(OPPOSITE..SAME_WAY).contains(&alike) || !body.defers_to(other) {
            continue;
        }
        // How far each has to go to where their ways cross.
        let sine = direction.cross(other.heading);
        let (own, theirs) = (neighbour.offset.cross(other.heading) / sine, neighbour.offset.cross(direction) / sine);
        // Traffic that comes from the side which it keeps to is in the far half of the junction.
        let margin = if sine < 0.0 { BEFORE_FAR_HALF } else { BEFORE_NEAR_HALF } * body.size();
        let gap = own - neighbour.touching - margin;
        let is_coming = theirs > -CLEARED * neighbour.touching && theirs < NOTICE * body.size();
        if is_coming && gap > -COMMITTED * body.size() && nearest.is_none_or(|(least, _)| gap < least) {
            nearest = Some((gap, neighbour.index));
        }
    }
    nearest
}
