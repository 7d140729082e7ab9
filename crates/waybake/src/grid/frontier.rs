//! What every search keeps: the best known way to each cell that it has seen, and a queue.

use super::{Directions, Grid, Heuristic};
use crate::{base::LinkId, navmesh::Links};
use std::{cmp::Reverse, collections::BinaryHeap};

/// An index into a frontier's nodes.
pub type NodeId = u32;

/// A cell that a way is known to.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    /// The G of A*, in pixels.
    pub cost: f64,
    pub square: [i32; 2],
    /// The node that the way comes from, and how.
    pub parent: NodeId,
    pub leg: Leg,
    /// The directions in which the search has yet to go on from here, and those in which it has.
    pub waiting: Directions,
    pub taken: Directions,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leg {
    Start,
    /// Diagonal steps and then straight ones or, with no diagonals, vertical steps and then horizontal ones.
    Steps,
    Link(LinkId),
    /// By the table of the block with this index.
    Table(u32),
}

impl Node {
    /// One that has yet to go on in every direction.
    #[inline]
    pub fn new(square: [i32; 2], cost: f64, parent: NodeId, leg: Leg) -> Node {
        Node { cost, square, parent, leg, waiting: Directions::ALL, taken: Directions::NONE }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Frontier {
    pub heuristic: Heuristic,
    pub nodes: Vec<Node>,
    /// Per cell: one more than its node. It starts as zeros, which take no memory until they are written.
    visits: Vec<u32>,
    /// Ordered by F and then by H, so that of equal ways the one nearest to the goal goes on.
    queue: BinaryHeap<Reverse<u128>>,
}

impl Frontier {
    /// Only the cells that the last search touched are cleared.
    pub fn clear(&mut self) {
        for node in self.nodes.drain(..) {
            self.visits[self.heuristic.frame.cell_of(node.square)] = 0;
        }
        self.queue.clear();
    }

    pub fn begin(&mut self, heuristic: Heuristic) {
        self.clear();
        if self.visits.len() < heuristic.frame.cells() {
            self.visits = vec![0; heuristic.frame.cells()];
        }
        self.heuristic = heuristic;
    }

    #[inline]
    pub fn node_at(&self, square: [i32; 2]) -> Option<NodeId> {
        self.visits[self.heuristic.frame.cell_of(square)].checked_sub(1)
    }

    /// Stores a way to a cell, in place of the node that the cell has.
    #[inline]
    pub fn store(&mut self, known: Option<NodeId>, node: Node) -> NodeId {
        if let Some(id) = known {
            self.nodes[id as usize] = node;
            return id;
        }
        self.nodes.push(node);
        self.visits[self.heuristic.frame.cell_of(node.square)] = self.nodes.len() as u32;
        self.nodes.len() as NodeId - 1
    }

    /// Stores a way, unless one is known that costs no more or the search has gone on from its cell.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn improve(&mut self, node: Node) -> Option<NodeId> {
        let known = self.node_at(node.square);
        let stands = |rival: &Node| rival.cost <= node.cost || !rival.taken.is_empty();
        if known.is_some_and(|id| stands(&self.nodes[id as usize])) { None } else { Some(self.store(known, node)) }
    }

    #[inline]
    pub fn enqueue(&mut self, id: NodeId) {
        let Node { cost, square, .. } = self.nodes[id as usize];
        self.push(id, cost, self.heuristic.estimate(square));
    }

    /// Queues a node, or any other number, with its G and its H.
    #[inline]
    pub fn push(&mut self, item: u32, cost: f64, rest: f64) {
        // Neither number is negative, so their bits order as they do.
        let key = u128::from((cost + rest).to_bits()) << 64 | u128::from((rest as f32).to_bits()) << 32;
        self.queue.push(Reverse(key | u128::from(item)));
    }

    #[inline]
    pub fn pop(&mut self) -> Option<u32> {
        self.queue.pop().map(|Reverse(entry)| entry as u32)
    }

    /// A node as it was, with the directions that waited, which are now taken. `None` if none did.
    #[inline]
    pub fn take(&mut self, id: NodeId) -> Option<Node> {
        let node = &mut self.nodes[id as usize];
        let before = *node;
        node.taken |= std::mem::take(&mut node.waiting);
        (!before.waiting.is_empty()).then_some(before)
    }
}

/// Visits the ways on from a node by a step in some directions, or by a link.
#[inline]
pub fn successors(
    grid: &Grid,
    links: Links<'_>,
    id: NodeId,
    node: &Node,
    directions: Directions,
    mut visit: impl FnMut(Node),
) {
    let cell = grid.frame.cell_of(node.square);
    let mut steps = (grid.steps(cell) & directions).iter().map(|direction| {
        Node::new(direction.advance(node.square, 1), node.cost + grid.step_cost(cell, direction), id, Leg::Steps)
    });
    let hops = grid.hops_from(cell).iter().filter(|hop| links.is_open(hop.link));
    let mut hops = hops.map(|hop| {
        Node::new(grid.frame.square(hop.to), node.cost + links.cost_on_grid(hop.link), id, Leg::Link(hop.link))
    });
    while let Some(next) = steps.next().or_else(|| hops.next()) {
        visit(next);
    }
}
