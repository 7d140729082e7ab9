//! Block A* (Yap and others, "Block A*: Database-Driven Search with Applications in Any-Angle Path-Planning", 2011).
//!
//! Blocks wait in the same queue as cells. Expanding one takes the ways to its gates across it all at once, by its
//! table. A block that holds something which its table does not know of, a goal or a link, is *detailed*: it is searched
//! cell by cell. So is the inside of a block in which a way starts, or comes out of a link.

use super::{
    Grid,
    blocks::{Block, GATES, is_gate},
    frontier::{Frontier, Leg, Node, NodeId, successors},
    window::Window,
};
use crate::navmesh::Links;

/// In the queue, marks the index of a block.
const BLOCK: u32 = 1 << 31;
/// A table rounds its sums, so a way across a block must be better than the known one by this share of the crossing.
const TIE: f64 = 1e-6;
/// Rounds a cost up to an `f32`, so that no way costs less than its beginning.
const ROUND_UP: f64 = 1.0 + 2e-7;

/// Scratch space.
#[derive(Clone, Debug, Default)]
pub struct BlockSearch {
    /// Per block: one more than the index of its state, or 0 if the search has not come to it.
    visits: Vec<u32>,
    states: Vec<State>,
    entries: Vec<(u32, f32)>,
}

#[derive(Clone, Debug)]
struct State {
    index: u32,
    is_detailed: bool,
    /// Per gate: the cost of the best known way, and its node.
    costs: [f64; GATES],
    nodes: [NodeId; GATES],
    /// A bit for each gate whose way has improved since the block was last crossed, and the least F of those.
    waiting: u64,
    least: f64,
}

/// The indices of the bits that are set.
fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (bits != 0).then(|| bits.trailing_zeros() as usize % GATES);
        bits &= bits.wrapping_sub(1);
        first
    })
}

impl BlockSearch {
    /// The column and row of the first goal that it comes to.
    pub fn run(&mut self, frontier: &mut Frontier, grid: &Grid, links: Links<'_>, start: Node) -> Option<[i32; 2]> {
        let heuristic = frontier.heuristic;
        self.states.drain(..).for_each(|state| self.visits[state.index as usize] = 0);
        self.visits.resize(grid.blocks.len(), 0);
        grid.blocks
            .meeting(heuristic.goal_window())
            .for_each(|block| self.state(grid, Block(block)).is_detailed = true);

        self.offer(frontier, grid, start);
        while let Some(item) = frontier.pop() {
            if item & BLOCK != 0 {
                self.cross(frontier, grid, item & !BLOCK);
                continue;
            }
            let Some(node) = frontier.take(item) else { continue };
            if heuristic.is_goal(node.square) {
                return Some(node.square);
            }
            successors(grid, links, item, &node, heuristic.directions, |next| {
                // From a gate, tables take care of the steps into other blocks.
                if !is_gate(node.square) || next.leg != Leg::Steps || self.is_detailed(grid, next.square) {
                    self.offer(frontier, grid, next);
                }
            });
        }
        None
    }

    #[inline]
    fn state(&mut self, grid: &Grid, block: Block) -> &mut State {
        let index = grid.blocks.index(block);
        if self.visits[index] == 0 {
            self.visit(index, grid.has_link[index]);
        }
        &mut self.states[self.visits[index] as usize - 1]
    }

    #[cold]
    fn visit(&mut self, index: usize, is_detailed: bool) {
        self.states.push(State {
            index: index as u32,
            is_detailed,
            costs: [f64::INFINITY; GATES],
            nodes: [0; GATES],
            waiting: 0,
            least: f64::INFINITY,
        });
        self.visits[index] = self.states.len() as u32;
    }

    fn is_detailed(&mut self, grid: &Grid, square: [i32; 2]) -> bool {
        let mut is_detailed = false;
        let blocks = grid.blocks.holding(square);
        blocks.for_each(|block| is_detailed |= self.state(grid, Block(block)).is_detailed);
        is_detailed
    }

    #[inline]
    fn offer(&mut self, frontier: &mut Frontier, grid: &Grid, node: Node) {
        if let Some(id) = frontier.improve(node) {
            self.wake(frontier, grid, id);
        }
    }

    /// Queues what must follow a new way to a cell: the cell itself, or the blocks that it is a gate of.
    #[inline]
    fn wake(&mut self, frontier: &mut Frontier, grid: &Grid, id: NodeId) {
        let Node { square, cost, leg, .. } = frontier.nodes[id as usize];
        let rest = frontier.heuristic.estimate(square);
        let mut is_detailed = !is_gate(square);
        let blocks = if is_detailed { Window::default() } else { grid.blocks.holding(square) };
        blocks.for_each(|block| {
            let state = self.state(grid, Block(block));
            let gate = Block(block).gate_at(square);
            state.costs[gate] = cost;
            state.nodes[gate] = id;
            is_detailed |= state.is_detailed;
            if state.is_detailed || leg == Leg::Table(state.index) {
                return;
            }
            state.waiting |= 1 << gate;
            if cost + rest < state.least {
                state.least = cost + rest;
                frontier.push(BLOCK | state.index, cost, rest);
            }
        });
        if is_detailed {
            frontier.push(id, cost, rest);
        }
    }

    /// Takes the ways that wait at a block's gates to all its other gates.
    fn cross(&mut self, frontier: &mut Frontier, grid: &Grid, index: u32) {
        let state = &mut self.states[self.visits[index as usize] as usize - 1];
        let waiting = std::mem::take(&mut state.waiting);
        if waiting == 0 {
            return;
        }
        state.least = f64::INFINITY;
        // Counted from the cheapest entry, costs keep their precision however long the way to here is.
        let base = ones(waiting).map(|gate| state.costs[gate]).fold(f64::INFINITY, f64::min);
        self.entries.clear();
        self.entries.extend(ones(waiting).map(|gate| (gate as u32, ((state.costs[gate] - base) * ROUND_UP) as f32)));

        let block = grid.blocks.at_index(index as usize);
        let crossings = grid.table(block, frontier.heuristic.directions).cross(&self.entries);
        let is_better = |gate: usize| base + f64::from(crossings.costs[gate]) * (1.0 + TIE) < state.costs[gate];
        let better = (0..GATES).fold(0, |bits, gate| bits | u64::from(is_better(gate)) << gate);
        let parents = state.nodes;
        for gate in ones(better) {
            let cost = base + f64::from(crossings.costs[gate]);
            let parent = parents[crossings.entries[gate] as usize];
            self.offer(frontier, grid, Node::new(block.gate_square(gate), cost, parent, Leg::Table(index)));
        }
    }
}
