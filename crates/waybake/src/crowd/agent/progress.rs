//! How a mover is getting on. It is *stalled* while it stays on one spot, *jammed* while nobody that it waits for
//! moves either, and its walking is *fruitless* while it comes no nearer to its destination.

use crate::geometry::Vec2;

/// In seconds: after this long on one spot a mover has stalled.
pub const STALLED: f64 = 0.5;
/// In seconds: after this long with no gain a mover is blocked.
pub const BLOCKED: f64 = 1.0;
/// In seconds: a mover that gains ground this long after its last trouble with another is out of that trouble.
const CALM: f64 = 3.0;

#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    /// Where it was when it last got anywhere, and when that was.
    mark: Vec2,
    marked_at: f64,
    /// The least that has been left of its course, and since when.
    best: f64,
    best_at: f64,
    set_out_at: f64,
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

    /// To be called when the course changes, which makes earlier distances meaningless.
    pub fn forget_best(&mut self, now: f64) {
        self.best = f64::MAX;
        self.best_at = now;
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
