//! Which leaves can be walked between, kept up to date at the cost of what a change touches.
//!
//! A flood starts from each leaf in and round the change. Floods that meet become one, and one that runs dry is a new
//! island. They stop as soon as no old island is being flooded by two, since the rest of each is then in one piece.

use super::{ClusterId, NavMesh};
use crate::base::sort::sort_by;

/// The island of a cluster that is not an open leaf.
pub const NO_ISLAND: u32 = u32::MAX;

#[derive(Clone, Debug, Default)]
pub struct Islands {
    /// Per cluster.
    numbers: Vec<u32>,
    /// No island has this number, or a greater one.
    unused: u32,
}

/// Sets of floods that have met.
struct Floods(Vec<u32>);

impl Floods {
    fn leader(&mut self, mut flood: u32) -> u32 {
        while self.0[flood as usize] != flood {
            self.0[flood as usize] = self.0[self.0[flood as usize] as usize];
            flood = self.0[flood as usize];
        }
        flood
    }

    fn unite(&mut self, a: u32, b: u32) {
        let leaders = [self.leader(a), self.leader(b)];
        self.0[leaders[0].max(leaders[1]) as usize] = leaders[0].min(leaders[1]);
    }
}

/// A leaf that a flood has come to.
#[derive(Clone, Copy)]
struct Flooded {
    leaf: ClusterId,
    flood: u32,
    was: u32,
}

impl NavMesh {
    /// A number that is the same for the open leaves that can be walked between, and means nothing else.
    #[inline]
    pub(crate) fn island(&self, leaf: ClusterId) -> u32 {
        self.islands.numbers[leaf.0 as usize]
    }

    /// Given every leaf that is new, has opened or shut, or has lost a neighbour.
    pub(super) fn update_islands(&mut self, changed: &[ClusterId]) {
        let mut islands = std::mem::take(&mut self.islands);
        islands.numbers.resize(self.clusters.len(), NO_ISLAND);
        changed.iter().for_each(|leaf| islands.numbers[leaf.0 as usize] = NO_ISLAND);
        if islands.unused > u32::MAX / 2 {
            islands.renumber();
        }

        // While a leaf is flooded, its number is `first` more than its flood's.
        let first = islands.unused;
        let mut flooded = Vec::new();
        let mut enter = |leaf: ClusterId, flood: u32, flooded: &mut Vec<Flooded>| {
            let number = &mut islands.numbers[leaf.0 as usize];
            if *number < first || *number == NO_ISLAND {
                flooded.push(Flooded { leaf, flood, was: std::mem::replace(number, first + flood) });
            }
            *number - first
        };
        for &leaf in changed {
            for leaf in self.open_neighbours(leaf).chain(self.placed(leaf).is_open.then_some(leaf)) {
                enter(leaf, flooded.len() as u32, &mut flooded);
            }
        }
        let mut floods = Floods((0..flooded.len() as u32).collect());
        // The old islands at the floods' fronts, each with the flood that is in it.
        let mut fronts: Vec<[u32; 2]> = Vec::new();
        let mut wave = 0..flooded.len();
        while wave.start == 0 && !wave.is_empty() || fronts.windows(2).any(|pair| pair[0][0] == pair[1][0]) {
            for index in wave.clone() {
                let Flooded { leaf, flood, .. } = flooded[index];
                self.open_neighbours(leaf).for_each(|next| floods.unite(flood, enter(next, flood, &mut flooded)));
            }
            wave = wave.end..flooded.len();
            fronts.clear();
            fronts.extend(flooded[wave.clone()].iter().map(|front| [front.was, floods.leader(front.flood)]));
            sort_by(&mut fronts, Ord::cmp);
            fronts.dedup();
        }

        let mut names = vec![NO_ISLAND; floods.0.len()];
        for [was, flood] in fronts {
            match names[flood as usize] {
                NO_ISLAND => names[flood as usize] = was,
                name => {
                    islands.numbers.iter_mut().for_each(|number| *number = if *number == was { name } else { *number })
                }
            }
        }
        for Flooded { leaf, flood, .. } in flooded {
            let name = &mut names[floods.leader(flood) as usize];
            if *name == NO_ISLAND {
                *name = islands.unused;
                islands.unused += 1;
            }
            islands.numbers[leaf.0 as usize] = *name;
        }
        self.islands = islands;
    }
}

impl Islands {
    /// Numbers each island by one of its clusters, which frees all the numbers that edits have used up.
    fn renumber(&mut self) {
        let mut clusters: Vec<[u32; 2]> = self.numbers.iter().zip(0..).map(|(&number, id)| [number, id]).collect();
        sort_by(&mut clusters, Ord::cmp);
        for island in clusters.chunk_by(|a, b| a[0] == b[0]).filter(|island| island[0][0] != NO_ISLAND) {
            island.iter().for_each(|&[_, id]| self.numbers[id as usize] = island[0][1]);
        }
        self.unused = self.numbers.len() as u32;
    }
}
