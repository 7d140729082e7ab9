//! A fixed time step that keeps pace with real time, so that movers walk at one speed however many pages ask.

use std::time::{Duration, Instant};

pub const STEP: Duration = Duration::from_nanos(1_000_000_000 / 60);
/// After a longer gap between frames, such as in a hidden tab, the movers do not catch up.
const LONGEST_FRAME: Duration = Duration::from_millis(100);

pub struct Clock {
    is_paused: bool,
    steps: u64,
    /// The moment up to which the crowd has been stepped. It is at most half a step ahead of real time.
    stepped_until: Instant,
}

impl Clock {
    pub fn new() -> Clock {
        Clock { is_paused: false, steps: 0, stepped_until: Instant::now() }
    }

    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    pub fn set_paused(&mut self, is_paused: bool) {
        self.is_paused = is_paused;
        self.stepped_until = Instant::now();
    }

    /// The time that the steps so far add up to.
    pub fn seconds(&self) -> f64 {
        self.steps as f64 * STEP.as_secs_f64()
    }

    pub fn count_step(&mut self) {
        self.steps += 1;
    }

    /// Whether another step is due by now. If so, the caller must take it.
    pub fn claim_step(&mut self, now: Instant) -> bool {
        self.stepped_until = self.stepped_until.max(now.checked_sub(LONGEST_FRAME).unwrap_or(now));
        let is_due = !self.is_paused && self.stepped_until + STEP / 2 <= now;
        if is_due {
            self.stepped_until += STEP;
        }
        is_due
    }

    /// The seconds by which the crowd is behind real time. It is negative if the crowd is ahead.
    pub fn lag(&self, now: Instant) -> f32 {
        if self.is_paused {
            return 0.0;
        }
        // A duration cannot be negative, so it is measured to one step later.
        (now + STEP).duration_since(self.stepped_until).as_secs_f32() - STEP.as_secs_f32()
    }
}
