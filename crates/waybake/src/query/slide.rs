//! Moving as far as the walls allow, and then along them. Every part of the move is cast, so none can pass a wall.

use super::ray::Contact;
use crate::{Error, NavMap, ProfileId, geometry::Vec2};

/// How far a disc may brush into a wall, in pixels, and how far short of one a point stops. With it a gap exactly as
/// wide as the mover has room, and the mover is still inside the mesh.
const GRAZE: f64 = 0.02;
/// The mover tries its own direction again after each part of the move that it has spent on a wall.
const LEAST_PARTS: f64 = 32.0;
/// After this many casts in a row that gain nothing, the mover is in a corner.
const MOST_STALLS: usize = 4;
/// Bounds the work where a mover rattles between two walls. Each part takes two casts, and each wall one more.
const MOST_CASTS: usize = 256;

impl NavMap {
    /// Where a profile's mover ends up if it heads straight from `start` for `goal` and slides along the walls that
    /// it meets. It never passes through one, however long the move, and it fits where it ends.
    ///
    /// Fails with [`Error::StartOutside`] if the mover does not fit at the start.
    ///
    /// ```
    /// # let map = waybake::NavMap::from_bytes(include_bytes!("../../examples/town.nav"))?;
    /// let (profile, mut hero) = (map.profiles()[0].id(), map.markers()[0].position());
    /// for _frame in 0..600 {
    ///     hero = map.slide(profile, hero, [hero[0] + 3.0, hero[1] + 1.0])?;
    /// }
    /// assert!(map.is_walkable(profile, hero)?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn slide(
        &self,
        profile: ProfileId,
        start: impl Into<[f32; 2]>,
        goal: impl Into<[f32; 2]>,
    ) -> Result<[f32; 2], Error> {
        let [from, to] = self.line_in(profile, start.into(), goal.into())?;
        Ok(self.coordinates().position_out(self.slide_px(profile, from, to - from)))
    }

    fn slide_px(&self, profile: ProfileId, mut at: Vec2, wanted: Vec2) -> Vec2 {
        let radius = self.radius_px(profile);
        let part = (0.5 * radius / wanted.length()).max(1.0 / LEAST_PARTS);
        // Rounding would let a mover that follows a wall sink into it, so it is lifted back to this distance.
        let rest = (radius - 0.5 * GRAZE).max(0.5 * GRAZE);
        let (mut share_left, mut touching, mut stalls) = (1.0_f64, None::<Contact>, 0);
        for _ in 0..MOST_CASTS {
            let share = if touching.is_some() { share_left.min(part) } else { share_left };
            let mut step = wanted * share;
            if let Some(Contact { point, normal, .. }) = touching {
                step += normal * ((rest - (at - point).dot(normal)).max(0.0) - step.dot(normal).min(0.0));
            }
            let done;
            (done, touching) = self.advance(profile, at, step);
            at += step * done;
            share_left -= share * done;
            stalls = if step.length() * done < 0.01 * GRAZE { stalls + 1 } else { 0 };
            if share_left <= 0.0 || stalls >= MOST_STALLS {
                break;
            }
        }
        at
    }

    /// The share of a step that can be taken, and what stops the rest.
    fn advance(&self, profile: ProfileId, at: Vec2, step: Vec2) -> (f64, Option<Contact>) {
        // A point that came to rest just where two walls touch would be on both sides of them.
        let short = if self.is_point_sized(profile) { GRAZE } else { 0.0 };
        match self.cast(profile, at, at + step + step.unit() * short, GRAZE) {
            Some(contact) if step != Vec2::ZERO => {
                (((contact.distance - short) / step.length()).max(0.0), Some(contact))
            }
            _ => (1.0, None),
        }
    }
}
