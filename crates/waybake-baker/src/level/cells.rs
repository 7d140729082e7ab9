//! Sets of grid cells and their outlines, so that a tile layer costs its corners and not its area.
//!
//! A set is kept as runs along rows. On the line between two rows, an outline turns wherever a run starts or ends in
//! one of them and not in the other. Taken from left to right, those corners pair up into the horizontal edges.

/// The cells from `start` up to `end` in one row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Run {
    pub row: i32,
    pub start: i32,
    pub end: i32,
}

/// Runs may be added in any order, and may overlap.
#[derive(Clone, Debug, Default)]
pub(crate) struct CellSet {
    pub runs: Vec<Run>,
}

impl CellSet {
    /// Says whether the set now has one run more.
    pub fn add(&mut self, run: Run) -> bool {
        match self.runs.last_mut() {
            Some(last) if last.row == run.row && last.end == run.start => {
                last.end = run.end;
                false
            }
            _ => {
                self.runs.push(run);
                true
            }
        }
    }

    /// Sorts the runs, and joins those that meet.
    pub fn tidy(&mut self) {
        self.runs.sort_unstable();
        self.runs.dedup_by(|next, last| {
            let meets = last.row == next.row && next.start <= last.end;
            if meets {
                last.end = last.end.max(next.end);
            }
            meets
        });
    }

    /// The corners of each outline, holes included; `None` if there are more corners than `most`.
    pub fn outlines(mut self, most: usize) -> Option<Vec<Vec<[i32; 2]>>> {
        self.tidy();
        let mut sweep = Sweep::default();
        let mut rows = self.runs.chunk_by(|a, b| a.row == b.row).peekable();
        while let Some(runs) = rows.next() {
            let row = runs[0].row;
            sweep.cross_line(row, runs);
            if rows.peek().is_none_or(|next| next[0].row != row + 1) {
                sweep.cross_line(row + 1, &[]);
            }
            if sweep.corners.len() > most {
                return None;
            }
        }
        Some(sweep.into_outlines())
    }
}

/// Where a run starts or ends. An end sorts first, which keeps apart two cells that share only a corner.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Side {
    column: i32,
    is_start: bool,
}

/// The other end of its horizontal edge is its neighbour in the list: its index, with the last bit flipped.
struct Corner {
    at: [i32; 2],
    is_start: bool,
    /// The other end of its vertical edge.
    partner: usize,
}

#[derive(Default)]
struct Sweep {
    corners: Vec<Corner>,
    /// The vertical edges in the last row, each with the corner at its top.
    open: Vec<(Side, usize)>,
}

impl Sweep {
    fn cross_line(&mut self, line: i32, runs_below: &[Run]) {
        let mut above = std::mem::take(&mut self.open).into_iter().peekable();
        let sides = |run: &Run| [Side { column: run.start, is_start: true }, Side { column: run.end, is_start: false }];
        for side in runs_below.iter().flat_map(sides) {
            while let Some((ended, top)) = above.next_if(|&(open, _)| open < side) {
                self.close(ended, line, top);
            }
            let top = above.next_if(|&(open, _)| open == side).map_or_else(|| self.add(side, line), |(_, top)| top);
            self.open.push((side, top));
        }
        above.for_each(|(ended, top)| self.close(ended, line, top));
    }

    fn add(&mut self, side: Side, line: i32) -> usize {
        self.corners.push(Corner { at: [side.column, line], is_start: side.is_start, partner: 0 });
        self.corners.len() - 1
    }

    fn close(&mut self, side: Side, line: i32, top: usize) {
        let bottom = self.add(side, line);
        self.corners[bottom].partner = top;
        self.corners[top].partner = bottom;
    }

    fn into_outlines(self) -> Vec<Vec<[i32; 2]>> {
        let mut is_traced = vec![false; self.corners.len() / 2];
        let mut outlines = Vec::new();
        for edge in 0..is_traced.len() {
            // Holes wind the other way.
            let mut from = 2 * edge + usize::from(!self.corners[2 * edge].is_start);
            let mut outline = Vec::new();
            while !std::mem::replace(&mut is_traced[from / 2], true) {
                let turn = &self.corners[from ^ 1];
                from = turn.partner;
                outline.extend([turn.at, self.corners[from].at]);
            }
            if !outline.is_empty() {
                outlines.push(outline);
            }
        }
        outlines
    }
}

/// The outlines of the cells for which `holds` is true.
pub(super) fn trace(columns: u32, rows: u32, holds: impl Fn(u32, u32) -> bool) -> Vec<Vec<[i32; 2]>> {
    let mut cells = CellSet::default();
    for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
        if holds(column, row) {
            cells.add(Run { row: row as i32, start: column as i32, end: column as i32 + 1 });
        }
    }
    cells.outlines(usize::MAX).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::trace;

    #[test]
    fn a_frame_has_an_outer_and_an_inner_outline() {
        let outlines = trace(3, 3, |x, y| (x, y) != (1, 1));
        assert_eq!(outlines, [vec![[3, 0], [3, 3], [0, 3], [0, 0]], vec![[1, 1], [1, 2], [2, 2], [2, 1]]]);
    }

    #[test]
    fn cells_that_share_a_corner_have_an_outline_each() {
        assert_eq!(trace(2, 2, |x, y| x == y).iter().map(Vec::len).collect::<Vec<_>>(), [4, 4]);
    }

    #[test]
    fn outlines_wind_once_round_each_cell_of_every_small_set() {
        for set in 0..1 << 16 {
            let holds = |x: u32, y: u32| set >> (4 * y + x) & 1 == 1;
            let outlines = trace(4, 4, holds);
            for (x, y) in (0..16).map(|cell| (cell % 4, cell / 4)) {
                let edges = outlines.iter().flat_map(|outline| outline.as_chunks().0);
                let crossed = edges.filter(|[a, b]| a[0] > x && (a[1] > y) != (b[1] > y));
                let winding: i32 = crossed.map(|[a, b]| (b[1] - a[1]).signum()).sum();
                assert_eq!(winding, i32::from(holds(x as u32, y as u32)), "set {set:#x}");
            }
        }
    }
}
