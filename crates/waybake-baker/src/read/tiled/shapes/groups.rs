//! Splitting a set of cells into the groups that hang together, by union-find over its runs.

use crate::level::cells::CellSet;
use std::collections::BTreeMap;

/// Cells hang together if they share a side. The groups come in the order of their first cells.
pub(super) fn connected_groups(mut cells: CellSet) -> Vec<CellSet> {
    cells.tidy();
    let runs = cells.runs;
    let mut leaders: Vec<usize> = (0..runs.len()).collect();
    // The first run that can still touch the current one from the row above.
    let mut above = 0;
    for (index, run) in runs.iter().enumerate() {
        while (runs[above].row + 1, runs[above].end) <= (run.row, run.start) {
            above += 1;
        }
        for touching in
            (above..index).take_while(|&other| runs[other].row + 1 == run.row && runs[other].start < run.end)
        {
            let [a, b] = [touching, index].map(|member| leader(&mut leaders, member));
            leaders[a.max(b)] = a.min(b);
        }
    }
    let mut groups: BTreeMap<usize, CellSet> = BTreeMap::new();
    for (index, &run) in runs.iter().enumerate() {
        groups.entry(leader(&mut leaders, index)).or_default().add(run);
    }
    groups.into_values().collect()
}

fn leader(leaders: &mut [usize], mut member: usize) -> usize {
    while leaders[member] != member {
        leaders[member] = leaders[leaders[member]];
        member = leaders[member];
    }
    member
}
