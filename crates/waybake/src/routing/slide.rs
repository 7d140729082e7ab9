//! Moving as far as the walls allow, and then along them. Every part of the move is cast, so none can pass a wall.

use super::cast::cast;
use crate::{base::tolerances::GRAZE, geometry::Vec2, map::ProfileView, walls::Contact};

/// The mover tries its own direction again after each part of the move that it has spent on a wall. A part is half its
/// radius, or longer if there would be more parts than this.
const MOST_PARTS: f64 = 32.0;
/// A cast that gains less than this, in pixels, has stalled. After a few of those in a row, the mover is in a corner.
const STALLED: f64 = 0.01 * GRAZE;
const MOST_STALLS: usize = 4;
/// Bounds the work where a mover rattles between two walls. Each part takes two casts, and each wall one more.
const MOST_CASTS: usize = 256;

/// Where a mover that fits at `at` ends up if it tries to move by `wanted`.
pub fn slide(view: ProfileView<'_>, mut at: Vec2, wanted: Vec2) -> Vec2 {
    let part = (0.5 * view.radius() / wanted.length()).max(1.0 / MOST_PARTS);
    // Rounding would let a mover that follows a wall sink into it, so it is lifted back to this distance.
    let rest = (view.radius() - 0.5 * GRAZE).max(0.5 * GRAZE);
    let mut share_left = 1.0_f64;
    let mut touching: Option<Contact> = None;
    let mut stalls = 0;
    for _ in 0..MOST_CASTS {
        let share = if touching.is_some() { share_left.min(part) } else { share_left };
        let mut step = wanted * share;
        if let Some(Contact { point, normal, .. }) = touching {
            let lift = (rest - (at - point).dot(normal)).max(0.0);
            step += normal * (lift - step.dot(normal).min(0.0));
        }
        let (done, contact) = advance(view, at, step);
        touching = contact;
        at += step * done;
        share_left -= share * done;
        stalls = if step.length() * done < STALLED { stalls + 1 } else { 0 };
        if share_left <= 0.0 || stalls >= MOST_STALLS {
            break;
        }
    }
    at
}

/// The share of a step that can be taken, and what stops the rest.
fn advance(view: ProfileView<'_>, at: Vec2, step: Vec2) -> (f64, Option<Contact>) {
    // A point that came to rest just where two walls touch would be on both sides of them.
    let short = if view.is_point_sized() { GRAZE } else { 0.0 };
    match cast(view, at, at + step + step.unit() * short, GRAZE) {
        Some(contact) if step != Vec2::ZERO => (((contact.distance - short) / step.length()).max(0.0), Some(contact)),
        _ => (1.0, None),
    }
}
