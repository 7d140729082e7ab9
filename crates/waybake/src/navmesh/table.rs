//! The table of a pair: how its children's samples become its own, and the costs between them.

use super::{
    ClusterId, Content, NavMesh,
    minplus::{
        Entry, FAR, LANES, LEAST_COST, NO_WAY, Row, Tags, Via, close, cost_of, entry_of, is_way, min_plus_tagged,
        padded,
    },
};
use crate::geometry::{Bounds, Point};
use std::{hint::select_unpredictable, sync::Arc};

/// A pair with more samples than this has no table. Every level of tables takes about as much memory as the last, and
/// twice as long to compute again after a change.
const MOST_SAMPLES: usize = 160;
/// The same with terrain, where the leaves take much of the memory and polishing takes much of a route's time.
const MOST_TERRAIN_SAMPLES: usize = 128;
const ABSENT: u8 = u8::MAX;

/// Its samples are numbered with those of the cut first, then those of the border.
///
/// A sample at a vertex may be in both children and still lead out of the pair. Such samples come first in the cut, and
/// a copy of each comes first in the border.
#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    pub is_leaf: [bool; 2],
    cut: u8,
    copies: u8,
    samples: u8,
    /// The number of border samples of each child.
    widths: [u8; 2],
    /// A full row for each sample of the cut, then the lower triangle of border × border.
    pub costs: Arc<[Entry]>,
    /// Per sample, its number in each child; per border sample of each child, its number here; and per cost, its via.
    numbers: Arc<[u8]>,
    /// Per border sample.
    pub border_points: Arc<[Point]>,
}

impl Table {
    /// The number of samples on the cut.
    #[cfg_attr(feature = "full", inline(always))]
    pub fn cut(&self) -> usize {
        self.cut.into()
    }

    #[cfg_attr(feature = "full", inline(always))]
    pub fn samples(&self) -> usize {
        self.samples.into()
    }

    /// Per border sample of a child: its number here.
    #[cfg_attr(feature = "full", inline(always))]
    pub fn up(&self, side: usize) -> &[u8] {
        &self.numbers[2 * self.samples() + side * usize::from(self.widths[0])..][..self.widths[side].into()]
    }

    /// A border sample of a child as a border sample here, unless it leads no further.
    pub fn on_border(&self, side: usize, sample: usize) -> Option<usize> {
        let number = self.up(side)[sample];
        number.checked_sub(self.cut).or((number < self.copies).then_some(number)).map(usize::from)
    }

    /// A sample's number in a child, if it is there.
    #[cfg_attr(feature = "full", inline(always))]
    pub fn down(&self, sample: usize, side: usize) -> Option<usize> {
        Some(self.down_or_absent(sample, side)).filter(|&sample| sample != ABSENT).map(usize::from)
    }

    /// The same, with a number that no child has where the sample is not in this one.
    #[cfg_attr(feature = "full", inline(always))]
    pub fn down_or_absent(&self, sample: usize, side: usize) -> u8 {
        self.numbers[2 * sample + side]
    }

    /// How the way between two samples is made up: 0 and 1 name a child, and the samples of the cut follow.
    #[cfg_attr(feature = "full", inline(always))]
    pub fn via(&self, a: usize, b: usize) -> u8 {
        let (low, high, cut) = (a.min(b), a.max(b), self.cut());
        let in_border = (cut * self.samples() + triangular(high.saturating_sub(cut)) + low).wrapping_sub(cut);
        let first = 2 * self.samples() + usize::from(self.widths[0]) + usize::from(self.widths[1]);
        self.numbers[first + select_unpredictable(low < cut, low * self.samples() + high, in_border)]
    }

    /// Reads a little of each list that a climb needs. The result means nothing.
    #[cfg_attr(feature = "full", inline(always))]
    pub fn prefetch(&self) -> u16 {
        let rows = self.cut() * self.samples();
        let number = self.numbers.get(2 * self.samples()).map_or(0, |&number| number.into());
        self.costs[0] ^ self.costs[rows / 2] ^ self.costs[rows] ^ number
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.costs) + self.numbers.len() + size_of_val(&*self.border_points)
    }
}

#[cfg_attr(feature = "full", inline(always))]
fn triangular(rows: usize) -> usize {
    rows * (rows + 1) / 2
}

/// How the border samples of two clusters make up those of their pair.
struct Numbering {
    cut: usize,
    copies: usize,
    /// Per sample: which border sample of each child it is.
    places: Vec<[u8; 2]>,
    /// Per child and border sample: its number in the pair.
    up: [Vec<u8>; 2],
}

impl NavMesh {
    /// Where the border samples of a cluster are. `None` for a pair with no table.
    #[inline]
    pub(crate) fn border_points(&self, id: ClusterId) -> Option<&[Point]> {
        match &self.cluster(id).content {
            Content::Leaf(placed) => Some(&placed.leaf.nodes.points[..placed.leaf.samples()]),
            Content::Pair(pair) => pair.table.as_ref().map(|table| &*table.border_points),
            Content::Empty => Some(&[]),
        }
    }

    /// The number of a cluster's first border sample.
    #[inline]
    pub(crate) fn cut_of(&self, id: ClusterId) -> usize {
        if let Content::Pair(_) = self.cluster(id).content { self.table(id).cut() } else { 0 }
    }

    /// The costs from one border sample of a cluster to each earlier one. There are none under a closed door.
    pub(super) fn border_row(&self, id: ClusterId, sample: usize) -> &[Entry] {
        match &self.cluster(id).content {
            Content::Leaf(placed) if placed.is_open => &placed.leaf.costs[sample * placed.leaf.samples()..][..sample],
            Content::Pair(_) => {
                let table = self.table(id);
                &table.costs[table.cut() * table.samples() + triangular(sample)..][..sample]
            }
            _ => &[],
        }
    }

    /// Computes a pair's table from those of its children, unless it is to have none.
    pub(super) fn compute_table(&self, id: ClusterId) -> Option<Table> {
        let children = self.pair(id).children;
        let points = [self.border_points(children[0])?, self.border_points(children[1])?];
        let numbering = self.number_samples(children, points)?;
        let Numbering { cut, copies, places, up } = &numbering;
        let (costs, vias) = self.compute_costs(children, &numbering);

        let cuts = children.map(|child| self.cut_of(child) as u8);
        let mut numbers = Vec::with_capacity(4 * places.len() + vias.len());
        numbers.extend(places.iter().flat_map(|places| [0, 1].map(|side| places[side].saturating_add(cuts[side]))));
        for list in [&up[0], &up[1], &vias] {
            numbers.extend_from_slice(list);
        }
        let point = |places: &[u8; 2]| {
            let side = usize::from(places[0] == ABSENT);
            points[side][usize::from(places[side])]
        };
        Some(Table {
            is_leaf: children.map(|child| !matches!(self.cluster(child).content, Content::Pair(_))),
            cut: *cut as u8,
            copies: *copies as u8,
            samples: places.len() as u8,
            widths: points.map(|points| points.len() as u8),
            costs: costs.into(),
            numbers: numbers.into(),
            border_points: places[*cut..].iter().map(point).collect(),
        })
    }

    /// `None` if the samples are too many.
    fn number_samples(&self, children: [ClusterId; 2], points: [&[Point]; 2]) -> Option<Numbering> {
        let widths = points.map(<[_]>::len);
        let most = if self.has_terrain() { MOST_TERRAIN_SAMPLES } else { MOST_SAMPLES };
        if widths[0].max(widths[1]) > most {
            return None;
        }
        let depth = self.cluster(children[0]).depth;
        let (mut copied, mut inner, mut border) = (Vec::new(), Vec::new(), Vec::new());
        let mut is_taken = [false; MOST_SAMPLES];
        for (first, &point) in points[0].iter().enumerate() {
            if !self.cluster(children[1]).bounds.meets(Bounds { min: point, max: point }) {
                border.push([first as u8, ABSENT]);
                continue;
            }
            let (leaf, sample) = self.sample_below(children[0], first);
            let (mut second, mut leads_out) = (None, false);
            self.twins_of(leaf, sample, |leaf, sample| {
                let mut top = leaf;
                while self.cluster(top).depth > depth {
                    top = self.cluster(top).parent;
                }
                leads_out |= !children.contains(&top);
                if top == children[1] && second.is_none() {
                    second = self.sample_above(leaf, sample, top);
                }
            });
            match second.filter(|&second| !std::mem::replace(&mut is_taken[second], true)) {
                Some(second) if leads_out => copied.push([first as u8, second as u8]),
                Some(second) => inner.push([first as u8, second as u8]),
                None => border.push([first as u8, ABSENT]),
            }
        }
        border.extend((0..widths[1]).filter(|&second| !is_taken[second]).map(|second| [ABSENT, second as u8]));
        let places = [&copied[..], &inner, &copied, &border].concat();
        let mut up = widths.map(|width| vec![0; width]);
        // Backwards, so that a sample of the cut wins over its copy.
        for (sample, places) in places.iter().enumerate().rev() {
            (0..2)
                .filter(|&side| places[side] != ABSENT)
                .for_each(|side| up[side][usize::from(places[side])] = sample as u8);
        }
        (places.len() <= most).then(|| Numbering { cut: copied.len() + inner.len(), copies: copied.len(), places, up })
    }

    /// The entries of a table, and the via of each.
    fn compute_costs(&self, children: [ClusterId; 2], numbering: &Numbering) -> (Vec<Entry>, Vec<u8>) {
        let (cut, samples) = (numbering.cut, numbering.places.len());
        let (stride, tags) = (padded(samples), Tags::for_nodes(cut));
        let mut rows = vec![FAR; cut * stride];
        let mut border = vec![FAR; triangular(samples - cut)];

        // The ways that stay in one child.
        for (side, up) in numbering.up.iter().enumerate() {
            let toll = self.toll(children[side]);
            for (place, a) in up.iter().map(|&sample| usize::from(sample)).enumerate() {
                // A child's samples keep their order in the border, so the earlier ones are all in this row of it.
                let row = a.checked_sub(cut).map_or(&mut [][..], |at| &mut border[triangular(at)..][..at]);
                for (&entry, &b) in self.border_row(children[side], place).iter().zip(up) {
                    let cost = tags.in_child(cost_of(entry) + toll, side);
                    if let Some(in_border) = row.get_mut(usize::from(b).wrapping_sub(cut)) {
                        *in_border = cost;
                        continue;
                    }
                    let (low, high) = (a.min(b.into()), a.max(b.into()));
                    if cost < rows[low * stride + high] {
                        rows[low * stride + high] = cost;
                        if high < cut {
                            rows[high * stride + low] = cost;
                        }
                    }
                }
            }
        }
        (0..cut).for_each(|sample| rows[sample * stride + sample] = 0.0);
        (0..numbering.copies).for_each(|sample| rows[sample * stride + cut + sample] = LEAST_COST);
        for (sample, places) in numbering.places[cut..].iter().enumerate() {
            border[triangular(sample) + sample] = tags.in_child(LEAST_COST, usize::from(places[0] == ABSENT));
        }
        if cut > 0 {
            close(&mut rows, stride, &(0..cut).collect::<Vec<_>>(), tags);
        }

        let length = cut * samples + border.len();
        let (mut entries, mut vias) = (Vec::with_capacity(length + LANES), Vec::with_capacity(length));
        let mut store = |entries: &mut Vec<Entry>, costs: &[f32]| {
            entries.extend(costs.iter().map(|&cost| entry_of(cost)));
            vias.extend(costs.iter().map(|&cost| tags.raw(cost) as u8));
        };
        (0..cut).for_each(|sample| store(&mut entries, &rows[sample * stride..][..samples]));
        entries.extend([NO_WAY; LANES]);

        // A way between two border samples may cross the cut. It meets the cut first where it gets to directly.
        let mut firsts = Vec::with_capacity(cut);
        let mut costs = vec![FAR; stride];
        for sample in (0..samples - cut).filter(|_| cut > 0) {
            let to_cut = (0..cut).map(|node| Row { node: node as u32, cost: rows[node * stride + cut + sample] });
            firsts.clear();
            firsts.extend(to_cut.filter(|row| is_way(row.cost) && matches!(tags.via(row.cost), Via::Child(_))));
            let row = &mut border[triangular(sample)..][..sample];
            costs[..sample].copy_from_slice(row);
            min_plus_tagged(&mut costs[..padded(sample)], &entries[cut..], samples, firsts.iter().copied(), tags);
            row.copy_from_slice(&costs[..sample]);
        }
        entries.truncate(cut * samples);
        store(&mut entries, &border);
        entries.extend([NO_WAY; LANES]);
        (entries, vias)
    }
}
