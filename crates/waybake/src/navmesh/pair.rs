//! An inner cluster: how its children's samples become its own, and its table.

use super::{
    ClusterId, Content, MapEdge, NavMesh,
    minplus::{FAR, LANES, Row, Tags, Via, close, is_way, min_plus_tagged, padded},
};
use crate::geometry::Point;
use std::{cmp::Ordering, hint::select_unpredictable, sync::Arc};

/// The most samples on a cut and its border together. A table of that size takes a few hundred megabytes.
const MOST_SAMPLES: usize = 12_000;
const ABSENT: u16 = u16::MAX;

/// Its samples are numbered with those of the cut first, then those of the border.
#[derive(Clone, Debug)]
pub struct Pair {
    pub children: [ClusterId; 2],
    pub is_leaf: [bool; 2],
    cut: u16,
    /// Where the second child's part of `up` starts.
    up_split: u16,
    /// A full row for each sample of the cut, then the lower triangle of border × border.
    pub table: Arc<[f32]>,
    /// Per border sample of each child: its number here.
    up: Arc<[u16]>,
    /// Per sample: its number in each child.
    down: Arc<[[u16; 2]]>,
    /// Per border sample: where it is, in lattice units.
    pub border_points: Arc<[[f32; 2]]>,
    /// In the order of their keys.
    pub(super) border_portals: Arc<[BorderPortal]>,
}

#[derive(Clone, Copy, Debug)]
pub struct BorderPortal {
    pub leaf: ClusterId,
    pub portal: u8,
}

impl Pair {
    /// The number of samples on the cut.
    #[inline(always)]
    pub fn cut(&self) -> usize {
        self.cut.into()
    }

    #[inline(always)]
    pub fn samples(&self) -> usize {
        self.down.len()
    }

    #[inline(always)]
    pub fn up(&self, side: usize) -> &[u16] {
        let (first, second) = self.up.split_at(self.up_split.into());
        if side == 0 { first } else { second }
    }

    /// A sample's number in a child, if it is there.
    #[inline(always)]
    pub fn down(&self, sample: usize, side: usize) -> Option<usize> {
        Some(self.down_or_absent(sample, side)).filter(|&sample| sample != ABSENT).map(usize::from)
    }

    /// The same, with a number that no cluster has where the sample is not in the child.
    #[inline(always)]
    pub fn down_or_absent(&self, sample: usize, side: usize) -> u16 {
        self.down[sample][side]
    }

    /// The entry for two samples.
    #[inline(always)]
    pub fn entry(&self, a: usize, b: usize) -> f32 {
        let low = a.min(b);
        let high = a.max(b);
        let cut = self.cut();
        let in_border = (cut * self.samples() + triangular(high.saturating_sub(cut)) + low).wrapping_sub(cut);
        self.table[select_unpredictable(low < cut, low * self.samples() + high, in_border)]
    }

    /// Reads a little of each list that a climb needs. The result means nothing.
    #[inline(always)]
    pub fn prefetch(&self) -> u32 {
        let rows = self.cut() * self.samples();
        let numbers = self.up.first().map_or(0, |&up| up) ^ self.down.first().map_or(0, |down| down[0]);
        self.table[0].to_bits() ^ self.table[rows / 2].to_bits() ^ self.table[rows].to_bits() ^ u32::from(numbers)
    }

    pub fn table_length(&self) -> usize {
        self.cut() * self.samples() + triangular(self.samples() - self.cut()) + LANES
    }

    pub fn heap_bytes(&self) -> usize {
        let numbers = size_of_val(&*self.up) + size_of_val(&*self.down);
        size_of_val(&*self.table) + numbers + size_of_val(&*self.border_points) + size_of_val(&*self.border_portals)
    }
}

#[inline(always)]
fn triangular(rows: usize) -> usize {
    rows * (rows + 1) / 2
}

impl NavMesh {
    /// The portals that lead out of a cluster, in the order of their keys.
    pub(super) fn border(&self, id: ClusterId) -> Vec<BorderPortal> {
        match &self.cluster(id).content {
            Content::Leaf(placed) => (0..placed.leaf.patch.portals.len())
                .map(|portal| BorderPortal { leaf: id, portal: portal as u8 })
                .collect(),
            Content::Pair(pair) => pair.border_portals.to_vec(),
            Content::Empty => Vec::new(),
        }
    }

    pub(super) fn edge_of(&self, BorderPortal { leaf, portal }: BorderPortal) -> MapEdge {
        MapEdge { leaf, edge: self.leaf(leaf).patch.portals[usize::from(portal)].edge }
    }

    pub(super) fn samples_of(&self, BorderPortal { leaf, portal }: BorderPortal) -> &[Point] {
        let nodes = &self.leaf(leaf).nodes;
        &nodes.points[nodes.of_portal(portal.into())]
    }

    /// Merges two clusters' borders into a pair with no table yet. The portals that both have form the cut, and are
    /// introduced to each other.
    pub(super) fn join(&mut self, children: [ClusterId; 2]) -> Result<Pair, &'static str> {
        let borders = children.map(|child| self.border(child));
        let mut cut = Vec::new();
        let mut rest = Vec::new();
        let mut twins = Vec::new();
        let mut border_points = Vec::new();
        let mut border_portals = Vec::new();
        let mut next_portal = [0; 2];
        let mut next_sample = [0; 2];
        loop {
            let heads = [0, 1].map(|side| borders[side].get(next_portal[side]).copied());
            let key = |portal: BorderPortal| {
                let samples = self.samples_of(portal);
                (samples.first(), samples.last(), samples.len())
            };
            let (order, head) = match heads {
                [Some(a), Some(b)] => match key(a).cmp(&key(b)) {
                    Ordering::Greater => (Ordering::Greater, b),
                    order => (order, a),
                },
                [Some(a), None] => (Ordering::Less, a),
                [None, Some(b)] => (Ordering::Greater, b),
                [None, None] => break,
            };
            let has = [order.is_le(), order.is_ge()];
            let points = self.samples_of(head);
            if next_sample.iter().any(|&next| next > MOST_SAMPLES) {
                break;
            }
            let places = (0..points.len())
                .map(|offset| [0, 1].map(|side| if has[side] { (next_sample[side] + offset) as u16 } else { ABSENT }));
            if let ([Some(a), Some(b)], Ordering::Equal) = (heads, order) {
                cut.extend(places);
                twins.push([a, b]);
            } else {
                rest.extend(places);
                border_points.extend(points.iter().map(|point| [point.x as f32, point.y as f32]));
                border_portals.push(head);
            }
            for side in (0..2).filter(|&side| has[side]) {
                next_portal[side] += 1;
                next_sample[side] += points.len();
            }
        }
        if cut.len() + rest.len() > MOST_SAMPLES {
            return Err("a cluster has more than 12,000 samples on its portals");
        }
        for [a, b] in twins {
            let (edge_a, edge_b) = (self.edge_of(a), self.edge_of(b));
            // Both triangles lie on the left of their edge, so a straight walk across a portal always gains ground.
            if self.leaf(a.leaf).patch.start(edge_a.edge) == self.leaf(b.leaf).patch.start(edge_b.edge) {
                return Err("two patches overlap");
            }
            self.set_neighbour(a, Some(edge_b));
            self.set_neighbour(b, Some(edge_a));
        }

        let contents = children.map(|child| &self.cluster(child).content);
        let child_cuts = contents.map(|content| if let Content::Pair(child) = content { child.cut } else { 0 });
        let in_children = |places: &[u16; 2]| [0, 1].map(|side| places[side].saturating_add(child_cuts[side]));
        let mut up = vec![0; next_sample[0] + next_sample[1]];
        for (sample, places) in (0..).zip(cut.iter().chain(&rest)) {
            for side in (0..2).filter(|&side| places[side] != ABSENT) {
                up[side * next_sample[0] + usize::from(places[side])] = sample;
            }
        }
        Ok(Pair {
            children,
            is_leaf: contents.map(|content| !matches!(content, Content::Pair(_))),
            cut: cut.len() as u16,
            up_split: next_sample[0] as u16,
            table: Arc::default(),
            up: up.into(),
            down: cut.iter().chain(&rest).map(in_children).collect(),
            border_points: border_points.into(),
            border_portals: border_portals.into(),
        })
    }

    pub(super) fn set_neighbour(&mut self, BorderPortal { leaf, portal }: BorderPortal, twin: Option<MapEdge>) {
        if let Content::Leaf(placed) = &mut self.cluster_mut(leaf).content
            && placed.neighbours[usize::from(portal)] != twin
        {
            Arc::make_mut(&mut placed.neighbours)[usize::from(portal)] = twin;
        }
    }

    /// The costs from one border sample of a cluster to each earlier one. There are none under a closed door.
    fn border_row(&self, id: ClusterId, sample: usize) -> &[f32] {
        match &self.cluster(id).content {
            Content::Leaf(placed) if placed.is_open => &placed.leaf.costs[sample * placed.leaf.columns()..][..sample],
            Content::Pair(pair) => &pair.table[pair.cut() * pair.samples() + triangular(sample)..][..sample],
            _ => &[],
        }
    }

    /// Computes a pair's table from those of its children.
    pub(super) fn compute_table(&self, pair: &Pair) -> Arc<[f32]> {
        let (cut, samples) = (pair.cut(), pair.samples());
        let (stride, tags) = (padded(samples), Tags::for_nodes(cut));
        let mut rows = vec![FAR; cut * stride + LANES];
        let mut table = vec![FAR; pair.table_length()];
        let (cut_rows, border) = table.split_at_mut(cut * samples);

        // The ways that stay in one child. `up` keeps the order of the border, so a lower triangle stays one.
        for (side, &child) in pair.children.iter().enumerate() {
            let up = pair.up(side);
            for (place, a) in up.iter().map(|&sample| usize::from(sample)).enumerate() {
                for (&cost, b) in self.border_row(child, place).iter().zip(up.iter().map(|&sample| usize::from(sample)))
                {
                    let cost = tags.in_child(cost, side);
                    let low = a.min(b);
                    let high = a.max(b);
                    if low >= cut {
                        border[triangular(high - cut) + low - cut] = cost;
                    } else if cost < rows[low * stride + high] {
                        rows[low * stride + high] = cost;
                        if high < cut {
                            rows[high * stride + low] = cost;
                        }
                    }
                }
            }
        }
        (0..cut).for_each(|sample| rows[sample * stride + sample] = 0.0);
        if cut > 0 {
            close(&mut rows[..cut * stride], stride, &(0..cut).collect::<Vec<_>>(), tags);
        }

        // A way between two border samples may cross the cut. It meets the cut first where it gets to directly.
        let mut firsts = Vec::with_capacity(cut);
        let mut costs = vec![FAR; stride];
        for sample in (0..samples - cut).filter(|_| cut > 0) {
            let to_cut = (0..cut).map(|node| Row { node: node as u32, cost: rows[node * stride + cut + sample] });
            firsts.clear();
            firsts.extend(to_cut.filter(|row| is_way(row.cost) && matches!(tags.via(row.cost), Via::Child(_))));
            let entries = &mut border[triangular(sample)..][..sample];
            costs[..sample].copy_from_slice(entries);
            min_plus_tagged(&mut costs[..padded(sample)], &rows[cut..], stride, firsts.iter().copied(), tags);
            entries.copy_from_slice(&costs[..sample]);
        }
        for sample in 0..cut {
            cut_rows[sample * samples..][..samples].copy_from_slice(&rows[sample * stride..][..samples]);
        }
        table.into()
    }
}
