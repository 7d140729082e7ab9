//! What one profile's new triangles are made from: its baked leaves, and the changes as they are to be.

use waybake::{
    ProfileId,
    internal::{
        edit::{Changes, ClusterId, Level, NavMesh, Patch},
        format::{Outlines, PlotData},
        geometry::{Bounds, Point, Squares, cross, edges},
    },
};

/// Rounding moves an edge by less than this many lattice units.
pub const MARGIN: i32 = 2;

#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub level: &'a Level,
    pub changes: &'a Changes,
    pub mesh: &'a NavMesh,
    pub profile: ProfileId,
}

impl<'a> Site<'a> {
    pub fn squares(self) -> Squares {
        self.changes.plots.quilt.squares
    }

    /// The plots in a box of whole squares.
    fn plots_in(self, bounds: Bounds) -> impl Iterator<Item = (usize, &'a PlotData)> {
        self.changes.plots.quilt.within(bounds.grown(-1))
    }

    pub fn has_moved_walls(self, bounds: Bounds) -> bool {
        self.plots_in(bounds).any(|(_, plot)| plot.walls[self.profile.index()].is_some())
    }

    /// Counts the baked vertices in a box, until they are more than `enough`.
    pub fn baked_vertices(self, bounds: Bounds, enough: usize) -> usize {
        let mut count = 0;
        self.mesh.slots_in(bounds, &mut |_, patch| {
            count += vertices_in(patch, bounds);
            count <= enough
        });
        count
    }

    /// The same for the vertices that changes bring to a box of whole squares.
    pub fn added_vertices(self, bounds: Bounds, enough: usize) -> usize {
        let profile = self.profile.index();
        let of_solids = self.changes.solids.meeting(bounds).map(|solid| {
            let corners = solid.shape.grown[profile].iter().flat_map(|ring| ring.iter());
            corners.filter(|&&corner| holds(bounds, corner)).count().max(1)
        });
        let of_plots = self.plots_in(bounds).map(|(square, plot)| {
            // The corners of a square are no vertices unless the ground changes there.
            let corners = self.squares().bounds(square).corners();
            let painted = plot.regions.iter().filter(|(cover, _)| cover.paint.is_some()).map(|region| &region.1);
            let walkable = plot.walls[profile].iter().map(|walls| &walls.walkable);
            let count =
                |rings: &Outlines| rings.iter().flat_map(|ring| ring.iter()).filter(|at| !corners.contains(at)).count();
            painted.chain(walkable).map(|rings| count(rings).max(1)).sum::<usize>()
        });
        let mut count = 0;
        for more in of_solids.chain(of_plots) {
            count += more;
            if count > enough {
                break;
            }
        }
        count
    }

    /// The slot to hang a district in: the one that has most of it, or else one nearby.
    pub fn host(self, district: Bounds) -> ClusterId {
        let (mut best, mut around) = (None, district);
        loop {
            self.mesh.slots_in(around, &mut |slot, patch| {
                best = best.max(Some((vertices_in(patch, around), touches(patch, around), slot)));
                true
            });
            let whole = self.squares().whole();
            if best.is_some() || around == whole {
                return best.map_or(ClusterId::default(), |(.., slot)| slot);
            }
            around = around.grown(around.max.x - around.min.x).intersection(whole);
        }
    }
}

fn holds(bounds: Bounds, point: Point) -> bool {
    bounds.meets(Bounds { min: point, max: point })
}

fn vertices_in(patch: &Patch, bounds: Bounds) -> usize {
    patch.vertices.iter().filter(|&&vertex| holds(bounds, vertex)).count()
}

/// Whether a box comes within the margin of one of a patch's triangles.
pub fn touches(patch: &Patch, bounds: Bounds) -> bool {
    (0..patch.triangles.len()).any(|triangle| touches_triangle(patch.corners(triangle), bounds))
}

pub fn touches_triangle(corners: [Point; 3], bounds: Bounds) -> bool {
    let grown = bounds.grown(MARGIN);
    Bounds::around(corners).meets(grown)
        && edges(&corners).all(|[a, b]| grown.corners().iter().any(|&corner| cross(a, b, corner) >= 0))
}
