//! The tiles, and the steps between them, as one mover finds them.

use crate::base::LinkId;
use crate::crowd::agent::{Agent, body::Body};
use crate::geometry::Vec2;
use crate::grid::{Grid, GridSteps};
use crate::map::{MapState, ProfileView, Ramp};

/// A cell of the grid. On a ramp, the cells of both floors are one tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tile(pub usize);

#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub to: Tile,
    /// The centres that it leads between. From a ramp, the first may be on either floor.
    pub ends: [Vec2; 2],
    /// In pixels.
    pub cost: f64,
    /// The tiles on either side of a diagonal.
    pub beside: Option<[Tile; 2]>,
    pub link: Option<LinkId>,
}

#[derive(Clone, Copy)]
pub struct Board<'a> {
    pub view: ProfileView<'a>,
    pub grid: &'a Grid,
    pub steps: GridSteps,
}

impl<'a> Board<'a> {
    /// `None` if the mover is not locked to tiles.
    pub fn of(map: &'a MapState, body: &Body, agent: &Agent) -> Option<Board<'a>> {
        let view = body.view(map);
        Some(Board { view, steps: agent.settings.grid_steps()?, grid: view.grid(true).ok()? })
    }

    /// The tile that holds a point, walkable or not. All that lies off the grid is one tile.
    pub fn tile_at(self, at: Vec2) -> Tile {
        let Some(cell) = self.grid.frame.cell_at(at) else { return Tile(usize::MAX) };
        Tile(self.twin(cell).map_or(cell, |twin| twin.min(cell)))
    }

    pub fn centre(self, tile: Tile) -> Vec2 {
        self.grid.frame.centre(tile.0)
    }

    /// The same cell on the other floor of a ramp.
    fn twin(self, cell: usize) -> Option<usize> {
        let row = self.view.floors();
        if row.is_single() {
            return None;
        }
        let centre = self.grid.frame.centre(cell);
        let is_on = |ramp: &Ramp| ramp.floors().contains(&row.floor_at(centre)) && ramp.holds(row.folded(centre));
        self.grid.frame.cell_at(Ramp::all(self.view).find(is_on)?.twin(centre))
    }

    /// The steps that walls leave from the tile that holds a point. Those on the point's own floor come first.
    pub fn steps_from(self, at: Vec2) -> Vec<Step> {
        let (frame, mut steps) = (&self.grid.frame, Vec::<Step>::with_capacity(8));
        let tile_of = |cell: usize| self.tile_at(frame.centre(cell));
        let Some(own) = frame.cell_at(at) else { return steps };
        for cell in [own].into_iter().chain(self.twin(own)) {
            for next in self.grid.neighbours(cell, self.steps) {
                let (to, ends) = (tile_of(next.cell), [cell, next.cell].map(|cell| frame.centre(cell)));
                if steps.iter().all(|known| known.to != to) {
                    let beside = next.beside.map(|cells| cells.map(tile_of));
                    steps.push(Step { to, ends, cost: next.cost, beside, link: None });
                }
            }
        }
        steps
    }

    pub fn step(self, from: Vec2, to: Tile) -> Option<Step> {
        self.steps_from(from).into_iter().find(|step| step.to == to)
    }

    /// The open links that are entered on the tile that holds a point.
    pub fn links_from(self, at: Vec2) -> impl Iterator<Item = Step> {
        let hops = self.grid.frame.cell_at(at).map_or(&[][..], |cell| self.grid.hops_from(cell));
        let open = hops.iter().filter(move |hop| self.view.links().is_open(hop.link));
        open.map(move |hop| self.over_link(hop.link, [hop.from, hop.to].map(|cell| self.grid.frame.centre(cell))))
    }

    pub fn over_link(self, link: LinkId, ends: [Vec2; 2]) -> Step {
        Step { to: self.tile_at(ends[1]), ends, cost: 0.0, beside: None, link: Some(link) }
    }

    /// Whether a mover can stay at one of two points, or get from the first to the second in one step.
    pub fn joins(self, from: Vec2, to: Vec2) -> bool {
        let (tile, is_walkable) = (self.tile_at(to), self.grid.cell_for(to, false).is_some());
        is_walkable && (self.tile_at(from) == tile || self.step(from, tile).is_some())
    }

    /// The length of its longest step.
    pub fn stride(self) -> f64 {
        self.grid.offsets(self.steps).map(Vec2::length).fold(0.0, f64::max)
    }

    /// The nearest centre, in steps from a point, whose tile `accept` allows. Of several it is the nearest to `near`.
    pub fn nearest(self, from: Vec2, near: Vec2, accept: &dyn Fn(Tile) -> bool) -> Option<Vec2> {
        const MOST_TILES: usize = 20_000;
        let mut seen = crate::crowd::table::Table::default();
        let mut ring = vec![(self.tile_at(from), from)];
        seen.insert(ring[0].0.0 as u64, ());
        while !ring.is_empty() && seen.len() < MOST_TILES {
            let free = ring.iter().filter(|(tile, _)| accept(*tile)).map(|&(_, centre)| centre);
            if let Some(centre) = free.min_by_key(|centre| centre.distance(near).to_bits()) {
                return Some(centre);
            }
            let steps = ring.iter().flat_map(|&(_, centre)| self.steps_from(centre));
            let new = steps.filter(|step| seen.insert(step.to.0 as u64, ()).is_none());
            ring = new.map(|step| (step.to, step.ends[1])).collect();
        }
        None
    }
}
