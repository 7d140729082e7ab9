//! Lowering and raising everyone's detail, from the step times that a game reports.

use super::agent::settings::Detail;
use crate::format::save::pack::packed;

/// The levels that it chooses from. In none of them can movers overlap.
const LEVELS: [Detail; 3] = [Detail::Full, Detail::Reduced, Detail::Minimal];
/// The weight of a new report in the running mean, which keeps one slow step from mattering.
const SMOOTHING: f64 = 0.1;
/// A report counts as at most this many times the target, for the same reason.
const WORST_REPORT: f64 = 3.0;
/// Detail is raised only under this share of the target, which leaves room for what the higher level costs.
const HEADROOM: f64 = 0.6;
/// The reports on end that have to call for less detail, and for more.
const REPORTS_TO_LOWER: u32 = 20;
const REPORTS_TO_RAISE: u32 = 120;

#[derive(Clone, Debug, Default)]
pub struct Governor {
    /// An index into `LEVELS`.
    level: usize,
    /// The running mean of the reports, as a share of the target.
    load: f64,
    /// The reports on end that were too slow, and that had time to spare.
    slow: u32,
    quick: u32,
}

impl Governor {
    /// The most detail that movers have now.
    pub fn limit(&self) -> Detail {
        LEVELS[self.level]
    }

    pub fn is_sound(&self) -> bool {
        self.level < LEVELS.len() && self.slow < REPORTS_TO_LOWER && self.quick < REPORTS_TO_RAISE
    }

    /// Notes that a step took this share of the time that it may take.
    pub fn note(&mut self, load: f64) {
        self.load += SMOOTHING * (load.min(WORST_REPORT) - self.load);
        self.slow = if self.load > 1.0 { self.slow + 1 } else { 0 };
        self.quick = if self.load < HEADROOM { self.quick + 1 } else { 0 };
        if self.slow == REPORTS_TO_LOWER {
            self.level = (self.level + 1).min(LEVELS.len() - 1);
            self.slow = 0;
        } else if self.quick == REPORTS_TO_RAISE {
            self.level = self.level.saturating_sub(1);
            self.quick = 0;
        }
    }
}

packed!(struct Governor { level, load, slow, quick });
