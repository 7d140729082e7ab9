//! The broad phase: who is near whom. It keeps a uniform grid of all movers, and for each the others that it could touch.
//!
//! Both are made with a margin for what movers can walk in the next few steps, and serve until that is used up.

use super::agent::body::Body;
use crate::geometry::Vec2;

/// In seconds: how long the grid and the contacts stay valid before the broad phase runs again.
const LIFETIME: f64 = 0.085;
/// In a mover's sizes: how near another must be able to come to count as a contact.
pub const CONTACT_GAP: f64 = 0.1;
/// The factor on a top speed that keeps rounding from making it seem to be exceeded.
const SPEED_ROUNDING: f64 = 1.0001;
/// The most cells for each mover, which keeps a scattered crowd from needing a vast grid.
const CELLS_PER_MOVER: f64 = 2.0;
/// In the mean size of a mover: the side of a cell in a dense crowd.
const CELL_SIDE: f64 = 5.0;
/// The share of its present speed that is allowed to a body whose top speed has dropped, so that it slows gradually.
const COASTING: f64 = 0.9;

#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    /// From the grid's origin.
    at: [f32; 2],
    /// Covers its body, wherever that gets to.
    reach: f32,
    index: u32,
}

/// A mover as it is now, in few enough bytes for all of a crowd to stay in the cache.
#[derive(Clone, Copy, Debug)]
struct Disc {
    at: [f32; 2],
    /// With its share of the gap of a contact.
    radius: f32,
    /// The speed that its margin allows for.
    speed: f32,
}

#[derive(Clone, Debug, Default)]
pub struct BroadPhase {
    origin: Vec2,
    cells_per_pixel: f32,
    columns: usize,
    rows: usize,
    /// Per cell, and one more: where its entries start.
    cell_starts: Vec<u32>,
    entries: Vec<Entry>,
    greatest_reach: f32,
    /// Per mover, and one more: where its contacts start.
    contact_starts: Vec<u32>,
    contacts: Vec<u32>,
    /// Per mover.
    discs: Vec<Disc>,
    /// In seconds.
    life_left: f64,
    unsorted: Vec<(u32, Entry)>,
    pairs: Vec<[u32; 2]>,
}

impl BroadPhase {
    /// To be called when a mover is added, removed or moved other than by walking.
    pub fn invalidate(&mut self) {
        self.life_left = 0.0;
    }

    /// Makes sure that the contacts hold for the next `seconds`.
    pub fn update(&mut self, bodies: &[Body], seconds: f64) {
        if self.life_left <= seconds {
            self.life_left = LIFETIME.max(seconds);
            self.fill_grid(bodies);
            self.find_contacts(bodies.len());
        }
        self.life_left -= seconds;
    }

    /// The speed that a mover must keep to until the broad phase runs again, since its margin allows for no more.
    #[inline]
    pub fn speed_limit(&self, index: usize) -> f64 {
        self.discs[index].speed.into()
    }

    #[inline]
    pub fn note_move(&mut self, index: usize, position: Vec2) {
        self.discs[index].at = self.local(position);
    }

    /// Whether a mover and any other could touch within `seconds`.
    #[inline]
    pub fn is_crowded(&self, index: usize, seconds: f32) -> bool {
        let own = self.discs[index];
        self.contacts(index).iter().fold(false, |is_crowded, &other| {
            let other = self.discs[other as usize];
            is_crowded | is_within(own.at, other.at, own.radius + other.radius + (own.speed + other.speed) * seconds)
        })
    }

    /// All that a mover could touch in this step.
    #[inline]
    pub fn contacts(&self, index: usize) -> &[u32] {
        &self.contacts[self.contact_starts[index] as usize..self.contact_starts[index + 1] as usize]
    }

    /// Visits every mover whose body comes within `distance` of a point, and some that come nearly as close.
    #[inline]
    pub fn near(&self, point: Vec2, distance: f64, mut visit: impl FnMut(usize)) {
        let (at, distance) = (self.local(point), distance as f32);
        // They are sifted without a branch, and then visited together, so that their bodies are fetched at once.
        let (mut found, mut count) = ([0; 32], 0);
        self.scan(at, distance + self.greatest_reach, |entry| {
            found[count] = entry.index;
            count += usize::from(is_within(at, entry.at, distance + entry.reach));
            if count == found.len() {
                found[..std::mem::take(&mut count)].iter().for_each(|&index| visit(index as usize));
            }
        });
        found[..count].iter().for_each(|&index| visit(index as usize));
    }

    #[inline]
    fn scan(&self, [x, y]: [f32; 2], distance: f32, mut visit: impl FnMut(&Entry)) {
        let ([left, top], [right, bottom]) =
            (self.cell([x - distance, y - distance]), self.cell([x + distance, y + distance]));
        for row in (top..bottom + 1).map(|row| row * self.columns) {
            let span = self.cell_starts[row + left] as usize..self.cell_starts[row + right + 1] as usize;
            self.entries[span].iter().for_each(&mut visit);
        }
    }

    #[inline]
    fn local(&self, point: Vec2) -> [f32; 2] {
        [(point.x - self.origin.x) as f32, (point.y - self.origin.y) as f32]
    }

    #[inline]
    fn cell(&self, at: [f32; 2]) -> [usize; 2] {
        let [column, row] = at.map(|pixels| (pixels * self.cells_per_pixel) as i32);
        [column.min(self.columns as i32 - 1).max(0) as usize, row.min(self.rows as i32 - 1).max(0) as usize]
    }

    /// Sizes the grid to the crowd. Returns a bound on the coordinates in it.
    fn lay_out(&mut self, bodies: &[Body]) -> f64 {
        let (mut least, mut most) = (Vec2::new(f64::MAX, f64::MAX), Vec2::new(f64::MIN, f64::MIN));
        let (mut count, mut sizes) = (0.0, 0.0);
        for body in bodies.iter().filter(|body| body.is_present()) {
            least = Vec2::new(least.x.min(body.position.x), least.y.min(body.position.y));
            most = Vec2::new(most.x.max(body.position.x), most.y.max(body.position.y));
            count += 1.0;
            sizes += body.size();
        }
        let (extent, count) = if count > 0.0 { (most - least, count) } else { (Vec2::ZERO, 1.0) };
        let cells = CELLS_PER_MOVER * count;
        let side = (CELL_SIDE * sizes / count)
            .max((extent.x * extent.y / cells).sqrt())
            .max((extent.x + extent.y) / cells)
            .max(1.0);
        self.origin = least;
        self.cells_per_pixel = (1.0 / side) as f32;
        (self.columns, self.rows) = ((extent.x / side) as usize + 1, (extent.y / side) as usize + 1);
        extent.x + extent.y + side
    }

    fn fill_grid(&mut self, bodies: &[Body]) {
        let rounding = self.lay_out(bodies) * f64::from(f32::EPSILON);
        self.cell_starts.clear();
        self.cell_starts.resize(self.columns * self.rows + 1, 0);
        self.unsorted.clear();
        self.discs.clear();
        self.greatest_reach = 0.0;
        for (index, body) in bodies.iter().enumerate() {
            let speed =
                SPEED_ROUNDING * body.top_speed.max(COASTING * body.velocity.x.abs().max(body.velocity.y.abs()));
            let (at, radius) = (self.local(body.position), body.radius + CONTACT_GAP * body.size() + rounding);
            self.discs.push(Disc { at, radius: radius as f32, speed: speed as f32 });
            if body.is_present() {
                let reach = (radius + speed * self.life_left) as f32;
                let entry = Entry { at, reach, index: index as u32 };
                let [column, row] = self.cell(entry.at);
                self.cell_starts[row * self.columns + column] += 1;
                self.unsorted.push(((row * self.columns + column) as u32, entry));
                self.greatest_reach = self.greatest_reach.max(reach);
            }
        }
        accumulate(&mut self.cell_starts);
        self.entries.resize(self.unsorted.len(), Entry::default());
        for &(cell, entry) in &self.unsorted {
            self.cell_starts[cell as usize] -= 1;
            self.entries[self.cell_starts[cell as usize] as usize] = entry;
        }
    }

    /// The one of a pair with the greater reach finds the other, so that one giant does not slow everyone down.
    fn find_contacts(&mut self, count: usize) {
        let mut pairs = std::mem::take(&mut self.pairs);
        pairs.clear();
        for entry in &self.entries {
            self.scan(entry.at, 2.0 * entry.reach, |other| {
                let is_lesser =
                    (other.reach < entry.reach) | ((other.reach == entry.reach) & (other.index < entry.index));
                let is_contact = is_lesser & is_within(entry.at, other.at, entry.reach + other.reach);
                pairs.push([entry.index, other.index]);
                pairs.truncate(pairs.len() - usize::from(!is_contact));
            });
        }
        self.contact_starts.clear();
        self.contact_starts.resize(count + 1, 0);
        pairs.as_flattened().iter().for_each(|&index| self.contact_starts[index as usize] += 1);
        accumulate(&mut self.contact_starts);
        self.contacts.resize(2 * pairs.len(), 0);
        for [index, other] in pairs.iter().flat_map(|&[a, b]| [[a, b], [b, a]]) {
            self.contact_starts[index as usize] -= 1;
            self.contacts[self.contact_starts[index as usize] as usize] = other;
        }
        self.pairs = pairs;
    }
}

#[inline]
fn is_within(a: [f32; 2], b: [f32; 2], distance: f32) -> bool {
    let (x, y) = (a[0] - b[0], a[1] - b[1]);
    x * x + y * y < distance * distance
}

/// Turns counts into the ends of their runs.
fn accumulate(counts: &mut [u32]) {
    let mut total = 0;
    for count in counts {
        total += *count;
        *count = total;
    }
}
