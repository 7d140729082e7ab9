//! Corridors through a leaf of plain ground, whose triangles form a tree.
//!
//! For each ordered pair of portals a *strip* keeps only the vertices that a taut route can touch: those on the taut
//! ways between the two left ends and between the two right ends. Where those two ways meet, every route passes.

use super::{
    Across, Edge, Funnel, Patch,
    funnel::{LEFT, RIGHT},
    patch::{MOST_TRIANGLES, Portal},
};
use crate::{format::List, geometry::Point};
use std::hint::select_unpredictable;

/// A triangle's place in the tree, whose root is triangle 0.
#[derive(Clone, Copy, Debug, Default)]
struct Branch {
    depth: u8,
    /// The edge towards the root, and the same edge in the parent.
    rootward: [Edge; 2],
    /// Per edge, a bit: whether it is a portal or one lies beyond it.
    leads_out: u8,
}

/// The tree of a patch's triangles.
#[derive(Clone, Debug, Default)]
pub struct Corridors(Box<[Branch]>);

impl Corridors {
    /// `None` if the triangles are not a tree.
    pub fn new(patch: &Patch) -> Option<Corridors> {
        let count = patch.triangles.len();
        let mut branches = vec![Branch::default(); count];
        let mut order = Vec::with_capacity(count);
        order.push(0);
        for next in 0..count {
            let triangle = *order.get(next)?;
            for edge in Edge::of(triangle) {
                if let Across::Twin(twin) = patch.across(edge)
                    && (triangle == 0 || edge != branches[triangle].rootward[0])
                {
                    if twin.triangle() == 0 || branches[twin.triangle()].depth > 0 {
                        return None;
                    }
                    branches[twin.triangle()] =
                        Branch { depth: branches[triangle].depth + 1, rootward: [twin, edge], leads_out: 0 };
                    order.push(twin.triangle());
                }
            }
        }

        let mut portals_below = vec![0; count];
        for Portal { edge, .. } in patch.portals.iter() {
            portals_below[edge.triangle()] += 1;
            branches[edge.triangle()].leads_out |= 1 << edge.corner();
        }
        for &triangle in order[1..].iter().rev() {
            let [up, down] = branches[triangle].rootward;
            let below = portals_below[triangle];
            portals_below[down.triangle()] += below;
            branches[down.triangle()].leads_out |= u8::from(below > 0) << down.corner();
            branches[triangle].leads_out |= u8::from(below < patch.portals.len()) << up.corner();
        }
        Some(Corridors(branches.into()))
    }

    /// Whether an edge is a portal, or one lies beyond it.
    #[cfg_attr(feature = "full", inline(always))]
    pub fn leads_out(&self, edge: Edge) -> bool {
        self.0[edge.triangle()].leads_out >> edge.corner() & 1 == 1
    }

    /// Reports the side and the number of each new vertex on the way between two triangles. If the way comes in or
    /// goes on by an edge, `entry` and `exit` name it; the ends of the entry are not new.
    #[cfg_attr(feature = "full", inline(always))]
    pub fn follow(
        &self,
        patch: &Patch,
        [mut from, mut to]: [usize; 2],
        [entry, exit]: [Option<Edge>; 2],
        mut visit: impl FnMut(usize, usize),
    ) {
        // The edges that are crossed, each in the triangle that it leaves. The lists grow towards each other.
        let mut edges = [Edge::default(); MOST_TRIANGLES + 2];
        let mut ascent = 0;
        let mut descent = edges.len() - usize::from(exit.is_some());
        edges[MOST_TRIANGLES + 1] = exit.unwrap_or_default();
        while from != to {
            let (lower, upper) = (self.0[from], self.0[to]);
            let is_ascending = lower.depth >= upper.depth;
            edges[ascent] = lower.rootward[0];
            edges[descent - 1] = upper.rootward[1];
            ascent += usize::from(is_ascending);
            descent -= usize::from(!is_ascending);
            from = select_unpredictable(is_ascending, lower.rootward[1].triangle(), from);
            to = select_unpredictable(is_ascending, to, upper.rootward[1].triangle());
        }
        edges.copy_within(descent.., ascent);
        let crossed = &edges[..ascent + edges.len() - descent];

        let Some(&first) = crossed.first() else { return };
        let mut left = entry.map_or(usize::MAX, |edge| patch.vertex(edge));
        if entry.is_none() {
            visit(RIGHT, patch.vertex(first));
        }
        for &edge in crossed {
            let ends = [patch.vertex(edge.next()), patch.vertex(edge)];
            let side = usize::from(ends[LEFT] == left);
            left = ends[LEFT];
            visit(side, ends[side]);
        }
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.0)
    }
}

/// One instruction to the funnel.
#[derive(Clone, Copy, Debug)]
struct Step {
    action: u8,
    vertex: u8,
}

impl Step {
    /// Every route goes through the vertex. The actions below this one feed it to the left or the right.
    const FINISH: u8 = 2;
    /// Every route goes straight on to the vertex.
    const PASS: u8 = 3;

    fn new(action: usize, vertex: usize) -> Step {
        Step { action: action as u8, vertex: vertex as u8 }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Strips {
    /// Per ordered pair of portals, and one more: its first step.
    starts: Box<[u32]>,
    steps: Box<[Step]>,
}

impl Strips {
    pub fn new(patch: &Patch, corridors: &Corridors) -> Strips {
        let mut starts = vec![0];
        let mut steps = Vec::new();
        let (mut funnels, mut corridor) = <([Funnel<(Point, usize)>; 2], Vec<(usize, usize)>)>::default();
        let corner = |vertex: usize| (patch.vertices[vertex], vertex);
        for entry in patch.portals.iter().map(|portal| portal.edge) {
            for exit in patch.portals.iter().map(|portal| portal.edge) {
                if entry != exit {
                    corridor.clear();
                    let triangles = [entry.triangle(), exit.triangle()];
                    corridors.follow(patch, triangles, [Some(entry), Some(exit)], |side, at| corridor.push((side, at)));
                    let ends = [patch.vertex(entry), patch.vertex(entry.next())];
                    for (side, funnel) in funnels.iter_mut().enumerate() {
                        funnel.start(corner(ends[side]));
                        funnel.feed(1 - side, corner(ends[1 - side]));
                        corridor.iter().for_each(|&(side, vertex)| funnel.feed(side, corner(vertex)));
                        funnel.commit(side);
                    }
                    write_strip(&corridor, [&funnels[LEFT].way, &funnels[RIGHT].way], &mut steps);
                }
                starts.push(steps.len() as u32);
            }
        }
        Strips { starts: starts.into(), steps: steps.into() }
    }

    /// The result has still to be checked with [`Strips::fits`].
    pub fn from_record(starts: List<u32>, steps: List<(u8, u8)>) -> Strips {
        let steps = steps.iter().map(|&(action, vertex)| Step { action, vertex }).collect();
        Strips { starts: starts.into_vec().into(), steps }
    }

    pub fn record(&self) -> (List<u32>, List<(u8, u8)>, List<u8>) {
        let steps = self.steps.iter().map(|step| (step.action, step.vertex)).collect();
        (self.starts.to_vec().into(), steps, List::default())
    }

    pub fn fits(&self, patch: &Patch) -> bool {
        self.starts.len() == patch.portals.len().pow(2) + 1
            && self.starts.is_sorted()
            && self.starts.last() == Some(&(self.steps.len() as u32))
            && self.steps.iter().all(|step| usize::from(step.vertex) < patch.vertices.len())
    }

    /// Reads a little of what [`Strips::feed`] will need. The result means nothing.
    #[cfg_attr(feature = "full", inline(always))]
    pub fn prefetch(&self, patch: &Patch, entry: usize, exit: usize) -> i32 {
        let step = self.steps.get(self.starts[entry * patch.portals.len() + exit] as usize);
        step.map_or(0, |step| patch.vertices[usize::from(step.vertex)].x)
    }

    /// Takes a funnel that has been fed one portal across the leaf, and feeds it another.
    #[cfg_attr(feature = "full", inline(always))]
    pub fn feed(&self, patch: &Patch, entry: usize, exit: usize, funnel: &mut Funnel) {
        let strip = entry * patch.portals.len() + exit;
        let mut steps = &self.steps[self.starts[strip] as usize..self.starts[strip + 1] as usize];
        let point = |step: &Step| patch.vertices[usize::from(step.vertex)];
        while let [step, rest @ ..] = steps {
            steps = rest;
            if step.action < Step::FINISH {
                funnel.feed(step.action.into(), point(step));
            } else {
                let passed;
                (passed, steps) = rest.split_at(rest.iter().take_while(|step| step.action == Step::PASS).count());
                funnel.finish(point(step), passed.iter().map(point));
            }
        }
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.starts) + size_of_val(&*self.steps)
    }
}

/// Appends the steps for a corridor, given the taut ways along its left and its right.
fn write_strip(corridor: &[(usize, usize)], ways: [&[(Point, usize)]; 2], steps: &mut Vec<Step>) {
    let meeting = ways[LEFT]
        .iter()
        .enumerate()
        .find_map(|(left, corner)| ways[RIGHT].iter().position(|other| other == corner).map(|right| [left, right]));
    let apart = meeting.unwrap_or(ways.map(<[_]>::len));
    let mut next = [1; 2];
    for &(side, vertex) in corridor {
        if next[side] < apart[side] && ways[side][next[side]].1 == vertex {
            next[side] += 1;
            steps.push(Step::new(side, vertex));
        }
    }
    let rest = [LEFT, RIGHT].map(|side| &ways[side][apart[side]..]);
    let shared = rest[LEFT].iter().zip(rest[RIGHT]).take_while(|(left, right)| left == right).count();
    for (index, corner) in rest[LEFT][..shared].iter().enumerate() {
        steps.push(Step::new(if index == 0 { Step::FINISH } else { Step::PASS }.into(), corner.1));
    }
    for side in [LEFT, RIGHT] {
        steps.extend(rest[side][shared..].iter().map(|corner| Step::new(side, corner.1)));
    }
}
