//! The entry to grid searches: plain A*, the choice of a faster search, and reading the way that one has found.

use super::{
    Directions, Grid, Heuristic,
    by_blocks::BlockSearch,
    by_jumps,
    direction::Direction,
    frontier::{Frontier, Leg, Node, successors},
    tactics::Tactics,
};
use crate::{base::LinkId, navmesh::Links};

/// Scratch space for grid searches, and the result of the last.
#[derive(Clone, Debug, Default)]
pub struct GridSearch {
    /// They hold for every search, until they are changed.
    pub tactics: Tactics,
    frontier: Frontier,
    blocks: BlockSearch,
}

/// One step or link of a way.
#[derive(Clone, Copy, Debug)]
pub struct Move {
    /// The column and row that it starts from.
    pub from: [i32; 2],
    pub link: Option<LinkId>,
    /// In pixels.
    pub cost: f64,
}

/// A cell that a search has found a way to.
#[derive(Clone, Copy, Debug)]
pub struct Seen {
    pub cell: usize,
    /// In pixels.
    pub cost: f64,
    /// The place, among the cells seen, of the one that the way comes from.
    pub before: Option<u32>,
    pub is_expanded: bool,
}

impl GridSearch {
    pub fn clear(&mut self) {
        self.frontier.clear();
    }

    /// Searches cell by cell until it finds a goal of the heuristic, or has seen all that costs at most `budget` pixels.
    pub fn run(
        &mut self,
        grid: &Grid,
        links: Links<'_>,
        start: usize,
        heuristic: Heuristic,
        budget: f64,
    ) -> Option<usize> {
        let GridSearch { frontier, tactics, .. } = self;
        frontier.begin(heuristic);
        let first = frontier.store(None, Node::new(grid.frame.square(start), 0.0, 0, Leg::Start));
        frontier.enqueue(first);
        while let Some(id) = frontier.pop() {
            let Some(node) = frontier.take(id) else { continue };
            let cell = grid.frame.cell_of(node.square);
            if heuristic.is_goal(node.square) && tactics.may_stop(cell) {
                return Some(cell);
            }
            successors(grid, links, id, &node, heuristic.directions, |mut next| {
                if tactics.has_rules() {
                    if !tactics.may_enter(grid.frame.cell_of(next.square)) {
                        return;
                    }
                    if next.leg == Leg::Steps {
                        let direction = last_run(node.square, next.square, heuristic.directions).0;
                        next.cost = node.cost + tactics.step_cost(grid, cell, direction);
                    }
                }
                if next.cost <= budget
                    && let Some(id) = frontier.improve(next)
                {
                    frontier.enqueue(id);
                }
            });
        }
        None
    }

    /// Finds a goal as cheap as [`GridSearch::run`] does, but skips most cells on the way where it can.
    pub fn find(&mut self, grid: &Grid, links: Links<'_>, start: usize, heuristic: Heuristic) -> Option<usize> {
        if !cfg!(feature = "full")
            || self.tactics.has_rules()
            || (grid.frame.tiling.is_hexagonal() && !grid.wants_tables())
        {
            return self.run(grid, links, start, heuristic, f64::INFINITY);
        }
        self.frontier.begin(heuristic);
        let start = Node::new(grid.frame.square(start), 0.0, 0, Leg::Start);
        let goal = if grid.wants_tables() {
            self.blocks.run(&mut self.frontier, grid, links, start)
        } else {
            by_jumps::run(&mut self.frontier, grid, links, start)
        };
        goal.map(|square| grid.frame.cell_of(square))
    }

    fn node(&self, cell: usize) -> Option<&Node> {
        let id = self.frontier.node_at(self.frontier.heuristic.frame.square(cell))?;
        Some(&self.frontier.nodes[id as usize])
    }

    /// In pixels, for a cell that has been seen.
    pub fn cost(&self, cell: usize) -> f64 {
        self.node(cell).map_or(f64::INFINITY, |node| node.cost)
    }

    /// Visits the moves of the way to a cell that has been seen, from the last to the first.
    pub fn trace_back(&self, grid: &Grid, links: Links<'_>, cell: usize, mut visit: impl FnMut(Move)) {
        let directions = self.frontier.heuristic.directions;
        let Some(mut node) = self.node(cell) else { return };
        while node.leg != Leg::Start {
            let parent = &self.frontier.nodes[node.parent as usize];
            let mut square = node.square;
            if let Leg::Link(link) = node.leg {
                square = parent.square;
                visit(Move { from: square, link: Some(link), cost: links.cost_on_grid(link) });
            }
            while square != parent.square {
                let (direction, steps) = match node.leg {
                    Leg::Table(index) if cfg!(feature = "full") => {
                        let block = grid.blocks.at_index(index as usize);
                        let table = grid.table(block, directions);
                        (table.last_step(block.gate_at(parent.square), block.window().index(square)), 1)
                    }
                    _ => last_run(parent.square, square, directions),
                };
                for _ in 0..steps {
                    square = direction.advance(square, -1);
                    let cost = self.tactics.step_cost(grid, grid.frame.cell_of(square), direction);
                    visit(Move { from: square, link: None, cost });
                }
            }
            node = parent;
        }
    }

    /// The cells that the last search has found a way to.
    pub fn seen(&self) -> impl Iterator<Item = Seen> {
        self.frontier.nodes.iter().map(|node| Seen {
            cell: self.frontier.heuristic.frame.cell_of(node.square),
            cost: node.cost,
            before: (node.leg != Leg::Start).then_some(node.parent),
            is_expanded: !node.taken.is_empty(),
        })
    }

    /// That of the last search.
    pub fn heuristic(&self) -> &Heuristic {
        &self.frontier.heuristic
    }
}

/// The direction and the number of the last steps of a [`Leg::Steps`].
fn last_run(from: [i32; 2], to: [i32; 2], directions: Directions) -> (Direction, i32) {
    let [x, y] = [to[0] - from[0], to[1] - from[1]];
    let diagonals = if directions == Directions::STRAIGHT { 0 } else { x.abs().min(y.abs()) };
    if x.abs() > diagonals {
        (Direction::along([x, 0]), x.abs() - diagonals)
    } else if y.abs() > diagonals {
        (Direction::along([0, y]), y.abs() - diagonals)
    } else {
        (Direction::along([x, y]), diagonals)
    }
}
