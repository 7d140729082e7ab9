//! Corridors through a leaf of plain ground, whose triangles form a tree.
//!
//! For each ordered pair of portals a *strip* keeps only the vertices that a taut route can touch: those on the taut
//! ways between the two left ends and between the two right ends. Where those two ways meet, every route passes.

use super::{
    Across, Edge, Funnel, Patch, Portal,
    funnel::{LEFT, RIGHT},
    patch::MOST_TRIANGLES,
};
use crate::{blob::List, geometry::Point};
use bincode::{Decode, Encode};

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
#[derive(Debug, Default)]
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
            let ([up, down], below) = (branches[triangle].rootward, portals_below[triangle]);
            portals_below[down.triangle()] += below;
            branches[down.triangle()].leads_out |= u8::from(below > 0) << down.corner();
            branches[triangle].leads_out |= u8::from(below < patch.portals.len()) << up.corner();
        }
        Some(Corridors(branches.into()))
    }

    /// `None` with terrain, where there is no tree.
    #[inline(always)]
    pub fn leads_out(&self, edge: Edge) -> Option<bool> {
        self.0.get(edge.triangle()).map(|branch| branch.leads_out >> edge.corner() & 1 == 1)
    }

    /// Visits the edges that are crossed between two triangles, each in the triangle that it leaves.
    #[inline(always)]
    fn cross_between(&self, mut from: usize, mut to: usize, mut visit: impl FnMut(Edge)) {
        let (mut descent, mut length) = ([0_u8; MOST_TRIANGLES], 0);
        while from != to {
            if self.0[from].depth >= self.0[to].depth {
                visit(self.0[from].rootward[0]);
                from = self.0[from].rootward[1].triangle();
            } else {
                descent[length] = to as u8;
                length += 1;
                to = self.0[to].rootward[1].triangle();
            }
        }
        descent[..length].iter().rev().for_each(|&triangle| visit(self.0[usize::from(triangle)].rootward[1]));
    }

    /// Reports the side and the number of each new vertex on the way between two triangles. If the way comes in or
    /// goes on by an edge, `entry` and `exit` name it; the ends of the entry are not new.
    #[inline(always)]
    pub fn follow(
        &self,
        patch: &Patch,
        [from, to]: [usize; 2],
        [entry, exit]: [Option<Edge>; 2],
        mut visit: impl FnMut(usize, usize),
    ) {
        let mut last = entry.map_or([usize::MAX; 2], |edge| [patch.vertex(edge), patch.vertex(edge.next())]);
        let mut cross = |edge: Edge| {
            let ends = [patch.vertex(edge.next()), patch.vertex(edge)];
            for side in [LEFT, RIGHT] {
                if ends[side] != last[side] {
                    visit(side, ends[side]);
                }
            }
            last = ends;
        };
        self.cross_between(from, to, &mut cross);
        exit.map(cross);
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.0)
    }
}

/// One instruction to the funnel.
#[derive(Clone, Copy, Debug, Encode, Decode)]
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

#[derive(Clone, Debug, Default, Encode, Decode)]
pub struct Strips {
    /// Per ordered pair of portals, and one more: its first step.
    starts: List<u32>,
    steps: List<Step>,
}

impl Strips {
    pub fn new(patch: &Patch, corridors: &Corridors) -> Strips {
        let (mut starts, mut steps) = (vec![0], Vec::new());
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
                        funnel.settle(side);
                    }
                    write_strip(&corridor, [&funnels[LEFT].way, &funnels[RIGHT].way], &mut steps);
                }
                starts.push(steps.len() as u32);
            }
        }
        Strips { starts: starts.into(), steps: steps.into() }
    }

    pub fn fits(&self, patch: &Patch) -> bool {
        self.starts.len() == patch.portals.len().pow(2) + 1
            && self.starts.is_sorted()
            && self.starts.last() == Some(&(self.steps.len() as u32))
            && self.steps.iter().all(|step| usize::from(step.vertex) < patch.vertices.len())
    }

    /// Takes a funnel that has been fed one portal across the leaf, and feeds it another.
    #[inline(always)]
    pub fn feed(&self, patch: &Patch, entry: usize, exit: usize, funnel: &mut Funnel) {
        let strip = entry * patch.portals.len() + exit;
        for step in &self.steps[self.starts[strip] as usize..self.starts[strip + 1] as usize] {
            let point = patch.vertices[usize::from(step.vertex)];
            match step.action {
                Step::FINISH => funnel.finish(point),
                Step::PASS => funnel.pass_through(point),
                side => funnel.feed(side.into(), point),
            }
        }
    }

    pub fn heap_bytes(&self) -> usize {
        self.starts.heap_bytes() + self.steps.heap_bytes()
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
