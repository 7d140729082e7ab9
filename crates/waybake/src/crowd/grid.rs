//! A uniform grid of discs, sorted by cell with a counting sort.

/// The most cells for each disc, which keeps a scattered crowd from needing a vast grid.
const CELLS_PER_DISC: f32 = 2.0;
/// In the mean reach of a disc: the side of a cell in a dense crowd.
const CELL_SIDE: f32 = 2.75;

#[derive(Clone, Copy, Debug, Default)]
pub struct Entry {
    pub at: [f32; 2],
    /// Covers a mover's body, wherever that gets to.
    pub reach: f32,
    pub index: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Grid {
    pub entries: Vec<Entry>,
    pub greatest_reach: f32,
    corner: [f32; 2],
    cells_per_pixel: f32,
    columns: usize,
    rows: usize,
    /// Per cell, and one more: where its entries start.
    cell_starts: Vec<u32>,
    unsorted: Vec<(u32, Entry)>,
}

impl Grid {
    pub fn fill(&mut self, entries: impl Iterator<Item = Entry>) {
        let mut unsorted = std::mem::take(&mut self.unsorted);
        unsorted.clear();
        unsorted.extend(entries.map(|entry| (0, entry)));
        self.entries.resize(unsorted.len(), Entry::default());
        if !unsorted.is_empty() {
            self.lay_out(&unsorted);
            self.sort(&mut unsorted);
        }
        self.unsorted = unsorted;
    }

    /// Visits the entries in the cells within `distance` of a point.
    #[inline]
    pub fn scan(&self, [x, y]: [f32; 2], distance: f32, mut visit: impl FnMut(&Entry)) {
        if self.entries.is_empty() {
            return;
        }
        let [left, top] = self.cell([x - distance, y - distance]);
        let [right, bottom] = self.cell([x + distance, y + distance]);
        for row in (top..bottom + 1).map(|row| row * self.columns) {
            let span = self.cell_starts[row + left] as usize..self.cell_starts[row + right + 1] as usize;
            for entry in &self.entries[span] {
                visit(entry);
            }
        }
    }

    #[inline]
    fn cell(&self, at: [f32; 2]) -> [usize; 2] {
        let [column, row] = [0, 1].map(|axis| ((at[axis] - self.corner[axis]) * self.cells_per_pixel) as i32);
        [column.min(self.columns as i32 - 1).max(0) as usize, row.min(self.rows as i32 - 1).max(0) as usize]
    }

    /// Sizes the grid to its entries.
    fn lay_out(&mut self, entries: &[(u32, Entry)]) {
        let (mut least, mut most) = ([f32::MAX; 2], [f32::MIN; 2]);
        let (mut reaches, mut greatest_reach) = (0.0, 0.0);
        // These comparisons are single instructions, where `min` and `max` would also look out for NaN.
        let lesser = |a: f32, b: f32| if a < b { a } else { b };
        let greater = |a: f32, b: f32| if a > b { a } else { b };
        for (_, Entry { at, reach, .. }) in entries {
            least = [lesser(least[0], at[0]), lesser(least[1], at[1])];
            most = [greater(most[0], at[0]), greater(most[1], at[1])];
            reaches += reach;
            greatest_reach = greater(greatest_reach, *reach);
        }
        let (width, height) = (most[0] - least[0], most[1] - least[1]);
        let count = entries.len() as f32;
        let cells = CELLS_PER_DISC * count;
        let side = (CELL_SIDE * reaches / count).max((width * height / cells).sqrt()).max((width + height) / cells);
        self.greatest_reach = greatest_reach;
        self.corner = least;
        self.cells_per_pixel = 1.0 / side;
        self.columns = (width / side) as usize + 1;
        self.rows = (height / side) as usize + 1;
    }

    fn sort(&mut self, unsorted: &mut [(u32, Entry)]) {
        self.cell_starts.clear();
        self.cell_starts.resize(self.columns * self.rows + 1, 0);
        for (cell, entry) in unsorted.iter_mut() {
            let [column, row] = self.cell(entry.at);
            *cell = (row * self.columns + column) as u32;
            self.cell_starts[*cell as usize] += 1;
        }
        accumulate(&mut self.cell_starts);
        for &(cell, entry) in unsorted.iter() {
            self.cell_starts[cell as usize] -= 1;
            self.entries[self.cell_starts[cell as usize] as usize] = entry;
        }
    }
}

#[inline]
pub fn is_within(a: [f32; 2], b: [f32; 2], distance: f32) -> bool {
    let (x, y) = (a[0] - b[0], a[1] - b[1]);
    x * x + y * y < distance * distance
}

/// Turns counts into the ends of their runs, and returns their sum.
pub fn accumulate(counts: &mut [u32]) -> u32 {
    let mut total = 0;
    for count in counts {
        total += *count;
        *count = total;
    }
    total
}
