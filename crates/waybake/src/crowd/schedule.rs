//! Who thinks when.

use crate::format::save::pack::packed;

/// Spreads the movers' beats evenly, however many there are.
const GOLDEN_RATIO: f64 = 0.618_033_988_749_895;

#[derive(Clone, Debug, Default)]
pub struct Schedule {
    /// Per slot: when its mover next thinks.
    think_at: Vec<f64>,
    /// The mover that is first in line.
    first: usize,
}

impl Schedule {
    /// Makes room for a slot, whose mover thinks at once.
    pub fn add(&mut self, index: usize) {
        if index == self.think_at.len() {
            self.think_at.push(0.0);
        }
        self.wake(index);
    }

    pub fn remove(&mut self, index: usize) {
        self.think_at[index] = f64::MAX;
    }

    /// Has a mover think at the first chance.
    #[inline]
    pub fn wake(&mut self, index: usize) {
        self.think_at[index] = 0.0;
    }

    /// Has a mover think no later than this.
    #[inline]
    pub fn wake_by(&mut self, index: usize, time: f64) {
        self.think_at[index] = self.think_at[index].min(time);
    }

    /// Has a mover think at this time, and no sooner unless it is woken.
    pub fn sleep_until(&mut self, index: usize, time: f64) {
        self.think_at[index] = time;
    }

    /// Puts a mover's next thought off by some seconds.
    pub fn delay(&mut self, index: usize, seconds: f64) {
        self.think_at[index] += seconds;
    }

    /// Per slot: when its mover next thinks.
    pub fn times_mut(&mut self) -> &mut [f64] {
        &mut self.think_at
    }

    pub fn is_due(&self, index: usize, time: f64) -> bool {
        self.think_at[index] <= time
    }

    /// Whether it has a time for each slot, and none for a vacant one.
    pub fn fits(&self, are_present: impl ExactSizeIterator<Item = bool>) -> bool {
        self.think_at.len() == are_present.len()
            && self.first <= self.think_at.len()
            && are_present.zip(&self.think_at).all(|(is_present, &time)| is_present || time == f64::MAX)
    }

    /// Lists the movers whose time has come, and returns how many of them may think. The others come first next time.
    pub fn take_due(&mut self, now: f64, most: usize, due: &mut Vec<usize>) -> usize {
        // Writing each and counting only the due needs no branch, and this one would be unpredictable.
        let mut count = 0;
        due.resize(self.think_at.len(), 0);
        for run in [self.first..self.think_at.len(), 0..self.first] {
            for (index, &time) in run.clone().zip(&self.think_at[run]) {
                due[count] = index;
                count += usize::from(time <= now);
            }
        }
        due.truncate(count);
        self.first = due.get(most).copied().unwrap_or(0);
        due.len().min(most)
    }
}

/// A mover's next beat. Each has beats of its own, so that those given orders together do not all think in the same
/// steps.
#[inline]
pub fn next_beat(index: usize, now: f64, interval: f64) -> f64 {
    let beats = now / interval + index as f64 * GOLDEN_RATIO;
    let since_beat = beats - beats as u64 as f64;
    now + (1.0 - since_beat) * interval
}

packed!(struct Schedule { think_at, first });
