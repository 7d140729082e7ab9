//! How a mover is getting on. It is *stalled* while it stays on one spot, *jammed* while nobody that it waits for
//! moves either, and its walking is *fruitless* while it comes no nearer to its destination.

use super::state::MoverId;
use crate::format::save::pack::packed;
use crate::geometry::Vec2;

/// In seconds: after this long on one spot a mover has stalled.
pub const STALLED: f64 = 0.5;
/// In seconds: after this long with no gain a mover is blocked.
pub const BLOCKED: f64 = 1.0;
/// In seconds: a mover that gains ground this long after its last trouble with another is out of that trouble.
const CALM: f64 = 3.0;
/// In seconds: how long a mover has to be stuck for its stress to grow from 0 to 1, and free for it to fall back.
const STRESSING_TIME: f64 = 5.0;
const RELAXING_TIME: f64 = 2.5;

#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    /// Where it was when it last got anywhere, and when that was.
    mark: Vec2,
    marked_at: f64,
    /// The least that has been left of its course, and since when.
    best: f64,
    best_at: f64,
    pub set_out_at: f64,
    pub waits_for: Option<usize>,
    pub jammed_since: Option<f64>,
    /// The seconds for which it has had the right of way, and been pushing against someone.
    pub pushed_for: f64,
    pub presses_until: f64,
    /// When it was last decided whether it or another gives way.
    pub arbitrated_at: f64,
    pub has_reported: Reported,
}

/// The events that have been sent for the trouble that it is in.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reported {
    pub blocked: bool,
    pub deadlock: bool,
    pub boxed_in: bool,
    pub retreat_failed: bool,
    pub contended: Option<MoverId>,
}

impl Progress {
    pub fn setting_out(now: f64) -> Progress {
        Progress { set_out_at: now, arbitrated_at: now - BLOCKED, ..Progress::default() }
    }

    /// Starts afresh for another destination.
    pub fn restart(&mut self, mark: Vec2, now: f64) {
        let Progress { set_out_at, arbitrated_at, has_reported, .. } = *self;
        *self = Progress { mark, marked_at: now, set_out_at, arbitrated_at, has_reported, ..Progress::default() };
        self.forget_best(now);
    }

    /// To be called when the mover has been put at the same place on another floor.
    pub fn carry(&mut self, shift: Vec2, now: f64) {
        self.mark += shift;
        self.forget_best(now);
    }

    /// To be called when the course changes, which makes earlier distances meaningless.
    pub fn forget_best(&mut self, now: f64) {
        self.best = f64::MAX;
        self.best_at = now;
    }

    /// To be called when the course has grown by this much, with no gain or loss to the mover.
    pub fn lengthen(&mut self, extra: f64) {
        self.best += extra;
    }

    /// To be called when the mover has found a way round. It has yet to gain anything by that.
    pub fn rebase(&mut self, remaining: f64) {
        self.best = remaining;
    }

    /// Notes where it is, and how far it has to go. Less than a `stride` is getting nowhere.
    pub fn note(&mut self, position: Vec2, remaining: f64, stride: f64, now: f64) {
        if (position - self.mark).length_squared() >= stride * stride {
            self.mark = position;
            self.marked_at = now;
            self.jammed_since = None;
        }
        if remaining < self.best - 2.0 * stride || stride == 0.0 {
            let has_gained = self.best < f64::MAX;
            if has_gained {
                self.has_reported.blocked = false;
            }
            if has_gained && now > self.arbitrated_at + CALM {
                self.has_reported = Reported::default();
            }
            self.best = remaining;
            self.best_at = now;
        }
    }

    /// Whether it has only just been given its goal.
    pub fn is_setting_out(&self, now: f64) -> bool {
        now < self.set_out_at + STALLED
    }

    pub fn stalled_for(&self, now: f64) -> f64 {
        now - self.marked_at
    }

    pub fn jammed_for(&self, now: f64) -> f64 {
        self.jammed_since.map_or(0.0, |since| now - since)
    }

    pub fn fruitless_for(&self, now: f64) -> f64 {
        now - self.best_at
    }

    /// Whether it has been walking about for a while without getting any nearer.
    pub fn is_dithering(&self, now: f64) -> bool {
        self.fruitless_for(now) > BLOCKED && self.stalled_for(now) < STALLED
    }

    /// Whether it is content to stay behind those that go its way.
    pub fn is_queueing(&self, now: f64) -> bool {
        self.jammed_for(now) < STALLED
    }
}

/// Since when a mover has been kept in one neighbourhood, however often it has stood aside and set out again there.
#[derive(Clone, Copy, Debug, Default)]
pub struct Holdup {
    place: Vec2,
    since: f64,
}

impl Holdup {
    pub fn at(place: Vec2, now: f64) -> Holdup {
        Holdup { place, since: now }
    }

    /// Notes where a travelling mover is. It has got away once that is `distance` from where it was held.
    #[inline]
    pub fn note(&mut self, position: Vec2, distance: f64, now: f64) {
        if (position - self.place).length_squared() > distance * distance {
            *self = Holdup::at(position, now);
        }
    }

    /// Takes on the wait of one that queues behind it, if that is longer.
    pub fn lengthen_to(&mut self, seconds: f64, now: f64) {
        self.since = self.since.min(now - seconds);
    }

    #[inline]
    pub fn seconds(&self, now: f64) -> f64 {
        now - self.since
    }
}

/// What a game can ask of a mover's troubles. It lasts from one order to the next.
#[derive(Clone, Copy, Debug, Default)]
pub struct Trouble {
    stress: f64,
    /// It starts to relax then, unless it is found stuck again.
    stuck_until: f64,
    /// The movers that have blocked it lately, the latest first, and how often each has.
    blockers: [Option<(MoverId, u32)>; 3],
}

impl Trouble {
    /// From 0 to 1.
    pub fn stress_at(&self, now: f64) -> f64 {
        (self.stress - (now - self.stuck_until).max(0.0) / RELAXING_TIME).max(0.0)
    }

    /// Notes a thought at which it was stuck. Its thoughts come every `interval` seconds.
    pub fn note_stuck(&mut self, now: f64, interval: f64) {
        self.stress = (self.stress_at(now) + interval / STRESSING_TIME).min(1.0);
        self.stuck_until = now + 2.0 * interval;
    }

    /// Returns how often that mover has now blocked it, or 0 if no mover does.
    pub fn note_blocked(&mut self, by: Option<MoverId>) -> u32 {
        let Some(by) = by else { return 0 };
        let known = self.blockers.iter().position(|blocker| blocker.is_some_and(|(mover, _)| mover == by));
        let times = known.and_then(|known| self.blockers[known]).map_or(1, |(_, times)| times.saturating_add(1));
        self.blockers[..=known.unwrap_or(2)].rotate_right(1);
        self.blockers[0] = Some((by, times));
        times
    }

    pub fn last_blocker(&self) -> Option<(MoverId, u32)> {
        self.blockers[0]
    }
}

packed!(struct Progress {
    mark, marked_at, best, best_at, set_out_at, waits_for, jammed_since, pushed_for, presses_until, arbitrated_at,
    has_reported,
});
packed!(struct Reported { blocked, deadlock, boxed_in, retreat_failed, contended });
packed!(struct Holdup { place, since });
packed!(struct Trouble { stress, stuck_until, blockers });
