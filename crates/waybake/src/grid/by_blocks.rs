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
    /// Per block.
    states: Vec<State>,
    /// The blocks whose states have been written.
    touched: Vec<u32>,
    entries: Vec<(u32, f32)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct State {
    is_detailed: bool,
    /// A bit for each gate whose way has improved since the block was last crossed, and the least F of those.
    waiting: u64,
    least: f64,
}

impl BlockSearch {
    /// The column and row of the first goal that it comes to.
    pub fn run(&mut self, frontier: &mut Frontier, grid: &Grid, links: Links<'_>, start: Node) -> Option<[i32; 2]> {
        let heuristic = frontier.heuristic;
        self.touched.drain(..).for_each(|index| self.states[index as usize] = State::default());
        self.states.resize(grid.blocks.len(), State::default());
        self.detail(grid, grid.blocks.meeting(heuristic.goal_window()));
        for hop in grid.open_hops(links) {
            self.detail(grid, grid.blocks.holding(grid.frame.square(hop.from)));
        }

        self.offer(frontier, grid, start, 0.0);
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
                    self.offer(frontier, grid, next, next.cost);
                }
            });
        }
        None
    }

    fn detail(&mut self, grid: &Grid, blocks: Window) {
        blocks.for_each(|block| {
            let index = grid.blocks.index(Block(block));
            self.states[index].is_detailed = true;
            self.touched.push(index as u32);
        });
    }

    fn is_detailed(&self, grid: &Grid, square: [i32; 2]) -> bool {
        let mut is_detailed = false;
        let blocks = grid.blocks.holding(square);
        blocks.for_each(|block| is_detailed |= self.states[grid.blocks.index(Block(block))].is_detailed);
        is_detailed
    }

    /// Keeps a way unless one is known that costs at most `to_beat`.
    #[inline]
    fn offer(&mut self, frontier: &mut Frontier, grid: &Grid, node: Node, to_beat: f64) {
        if let Some(id) = frontier.improve(node, to_beat) {
            self.wake(frontier, grid, id);
        }
    }

    /// Queues what must follow a new way to a cell: the cell itself, or the blocks that it is a gate of.
    fn wake(&mut self, frontier: &mut Frontier, grid: &Grid, id: NodeId) {
        let Node { square, cost, leg, .. } = frontier.nodes[id as usize];
        let rest = frontier.heuristic.estimate(square);
        let mut is_detailed = !is_gate(square);
        let blocks = if is_detailed { Window::default() } else { grid.blocks.holding(square) };
        blocks.for_each(|block| {
            let index = grid.blocks.index(Block(block)) as u32;
            let state = &mut self.states[index as usize];
            is_detailed |= state.is_detailed;
            if state.is_detailed || leg == Leg::Table(index) {
                return;
            }
            if state.waiting == 0 {
                state.least = f64::INFINITY;
                self.touched.push(index);
            }
            state.waiting |= 1 << Block(block).gate_at(square);
            if cost + rest < state.least {
                state.least = cost + rest;
                frontier.push(BLOCK | index, cost, rest);
            }
        });
        if is_detailed {
            frontier.push(id, cost, rest);
        }
    }

    /// Takes the ways that wait at a block's gates to all its other gates.
    fn cross(&mut self, frontier: &mut Frontier, grid: &Grid, index: u32) {
        let mut waiting = std::mem::take(&mut self.states[index as usize].waiting);
        if waiting == 0 {
            return;
        }
        let block = grid.blocks.at_index(index as usize);
        let mut parents = [0; GATES];
        let mut base = f64::INFINITY;
        self.entries.clear();
        while waiting != 0 {
            let gate = waiting.trailing_zeros();
            waiting &= waiting - 1;
            let id = frontier.node_at(block.gate_square(gate as usize)).unwrap_or_default();
            parents[gate as usize] = id;
            base = base.min(frontier.nodes[id as usize].cost);
            self.entries.push((gate, 0.0));
        }
        // Counted from the cheapest entry, costs keep their precision however long the way to here is.
        for (gate, cost) in &mut self.entries {
            *cost = ((frontier.nodes[parents[*gate as usize] as usize].cost - base) * ROUND_UP) as f32;
        }

        let crossings = grid.table(block, frontier.heuristic.directions).cross(&self.entries);
        for (gate, (&cost, &entry)) in crossings.costs.iter().zip(&crossings.entries).enumerate() {
            if cost < f32::INFINITY && entry as usize != gate {
                let cost = f64::from(cost);
                let node = Node::new(block.gate_square(gate), base + cost, parents[entry as usize], Leg::Table(index));
                self.offer(frontier, grid, node, base + cost * (1.0 + TIE));
            }
        }
    }
}
