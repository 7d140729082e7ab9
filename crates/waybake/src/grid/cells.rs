//! What walls and terrain leave of each cell in a window of a grid. Edits are made on a small one.

use super::{GridFrame, window::Window};
use crate::{
    base::tolerances::GRID_CONTACT,
    format::{GridLayer, Marks},
    geometry::{Bounds, Point, UNITS_PER_PIXEL, Vec2},
};

#[derive(Clone, Debug)]
pub struct Cells {
    frame: GridFrame,
    /// How far centres and steps keep from walls, in pixels.
    clearance: f64,
    window: Window,
    /// Per cell: the [`Marks`] that walls take away. What follows from a neighbour's marks may be left out.
    cuts: Vec<u8>,
    /// Per cell. Empty for as long as all that are walkable have the usual cost.
    costs: Vec<f32>,
    usual_cost: f32,
}

impl Cells {
    /// A whole baked grid. `terrain_costs` are the profile's costs, by terrain.
    pub fn unpack(frame: GridFrame, layer: &GridLayer, terrain_costs: &[f32]) -> Cells {
        let mut cells = Cells {
            frame,
            clearance: layer.clearance,
            window: frame.whole(),
            cuts: vec![0; frame.cells()],
            costs: Vec::new(),
            usual_cost: 1.0,
        };
        let is_walkable = |cut: Marks| cut.0 & Marks::CENTRE == 0;
        if let Some(run) = layer.runs().find(|run| is_walkable(run.cut)) {
            cells.usual_cost = terrain_costs[run.terrain];
        }
        let mut first = 0;
        for run in layer.runs() {
            for index in first..first + run.count {
                cells.set(index, run.cut.0, if is_walkable(run.cut) { terrain_costs[run.terrain] } else { 1.0 });
            }
            first += run.count;
        }
        cells
    }

    /// A copy of every cell that a change of the walls or the terrain inside a box can affect.
    pub fn around(&self, bounds: Bounds) -> Cells {
        // A cell's marks include steps to its neighbours, and may rest on those neighbours' own.
        let window = self.frame.window_round(bounds, self.clearance + GRID_CONTACT).grown(2, self.window);
        let mut copy = Cells { window, cuts: vec![0; window.len()], costs: Vec::new(), ..*self };
        copy.paste(self, window);
        copy
    }

    /// Takes over a part that both have.
    pub(super) fn paste(&mut self, other: &Cells, part: Window) {
        part.for_each(|square| {
            let index = other.window.index(square);
            self.set(self.window.index(square), other.cuts[index], other.cost(index));
        });
    }

    fn set(&mut self, index: usize, cut: u8, cost: f32) {
        self.cuts[index] = cut;
        if self.costs.is_empty() && cost != self.usual_cost && cut & Marks::CENTRE == 0 {
            self.costs = vec![self.usual_cost; self.cuts.len()];
        }
        if let Some(own) = self.costs.get_mut(index) {
            *own = cost;
        }
    }

    /// Walls outside this box cannot affect the cells.
    pub fn reach(&self) -> Bounds {
        let Window { start, end } = self.window;
        let corners = [start, [start[0], end[1]], [end[0], start[1]], end];
        let margin = (self.clearance + GRID_CONTACT + self.frame.diagonal()) * UNITS_PER_PIXEL;
        Bounds::around(corners.map(|square| Point::from_pixels(self.frame.centre_of(square)))).grown(margin as i32)
    }

    /// Works out again the cells in some boxes, and their steps into them. `walls` are all that are within reach.
    ///
    /// `cost_at` says what the ground costs in the boxes, which is infinite in a wall, and gives `None` elsewhere.
    pub fn redraw(&mut self, boxes: &[Bounds], cost_at: &dyn Fn(Vec2) -> Option<f32>, walls: &[[Point; 2]]) {
        let Cells { frame, window, .. } = *self;
        let mut is_redrawn = vec![false; window.len()];
        for &bounds in boxes {
            let inside = frame.window_round(bounds, 0.0);
            inside.grown(1, window).for_each(|square| {
                let index = window.index(square);
                match cost_at(frame.centre_of(square)) {
                    Some(cost) if cost.is_finite() => self.set(index, 0, cost),
                    Some(_) => self.cuts[index] = Marks::CENTRE,
                    None => self.cuts[index] &= Marks::CENTRE,
                }
                is_redrawn[index] = true;
            });
        }
        self.cut_along(&mut walls.iter().map(|wall| &wall[..]), &|index| is_redrawn[index]);
    }

    /// Makes rings that fill even-odd a wall.
    pub fn block<'a>(&mut self, mut rings: impl Iterator<Item = &'a [Point]> + Clone) {
        self.change_inside(&mut rings.clone(), &|cells, index| cells.cuts[index] |= Marks::CENTRE);
        self.cut_along(&mut rings, &|_| true);
    }

    /// Makes it cost about `toll` pixels more to cross a door, by spreading that over the cells in it.
    pub fn charge<'a>(&mut self, mut rings: impl Iterator<Item = &'a [Point]> + Clone, toll: f64) {
        let Bounds { min, max } = Bounds::around(rings.clone().flatten().copied());
        let (size, tile) = (max.to_pixels() - min.to_pixels(), self.frame.tiling.size());
        let cells_across = (size.x / tile.x).min(size.y / tile.y).round().max(1.0);
        let rate = (toll / (cells_across * self.frame.step_lengths()[0])) as f32;
        self.change_inside(&mut rings, &|cells, index| cells.set(index, cells.cuts[index], cells.cost(index) + rate));
    }

    /// Changes the cells whose centres are inside rings that fill even-odd.
    fn change_inside<'a>(&mut self, rings: &mut dyn Iterator<Item = &'a [Point]>, change: &dyn Fn(&mut Cells, usize)) {
        let Cells { frame, window, .. } = *self;
        frame.fill(rings, |run| {
            let [first, row] = frame.square(run.start);
            let run = Window { start: [first, row], end: [first + run.len() as i32, row + 1] };
            run.grown(0, window).for_each(|square| change(self, window.index(square)));
        });
    }

    /// Cuts what comes too near to the outlines of some rings, in the cells that `may_cut` allows.
    fn cut_along(&mut self, rings: &mut dyn Iterator<Item = &[Point]>, may_cut: &dyn Fn(usize) -> bool) {
        let Cells { frame, window, clearance, .. } = *self;
        frame.trace(rings, clearance, |cell, marks| {
            let square = frame.square(cell);
            if window.holds(square) && may_cut(window.index(square)) {
                self.cuts[window.index(square)] |= marks.0;
            }
        });
    }

    pub(super) fn frame(&self) -> GridFrame {
        self.frame
    }

    pub(super) fn window(&self) -> Window {
        self.window
    }

    /// Whether walls have left all of these marks.
    #[inline]
    pub(super) fn keeps(&self, index: usize, marks: u8) -> bool {
        self.cuts[index] & marks == 0
    }

    #[inline]
    pub(super) fn is_walkable(&self, index: usize) -> bool {
        self.keeps(index, Marks::CENTRE)
    }

    /// Of a walkable cell.
    #[inline]
    pub(super) fn cost(&self, index: usize) -> f32 {
        self.costs.get(index).copied().unwrap_or(self.usual_cost)
    }

    /// The cost of every walkable cell, if they have never differed.
    #[inline]
    pub(super) fn only_cost(&self) -> Option<f32> {
        self.costs.is_empty().then_some(self.usual_cost)
    }
}
