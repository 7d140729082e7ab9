//! The geometry of a leaf.

use crate::{
    base::{ranges::COSTS, require},
    format::{PatchData, PortalData, TriangleData},
    geometry::{Bounds, Point, cross, triangle_holds},
};
use std::hint::select_unpredictable;

/// The most triangles in a patch. Vertices, triangles and portals are then numbered in a byte.
pub const MOST_TRIANGLES: usize = 250;
/// The most parts that a portal or a cost border is divided into.
pub const MOST_PARTS: u8 = 64;

/// A small connected mesh. On plain ground it has no hole and no inner vertex, so that one corridor joins any two of
/// its triangles. Where two walls touch, each side has a vertex of its own.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Patch {
    pub vertices: Box<[Point]>,
    pub triangles: Box<[Triangle]>,
    /// The edges that lead to other patches, in the order of their [keys](Patch::key).
    pub portals: Box<[Portal]>,
    /// Per triangle. Empty in a profile whose ground all costs 1.
    pub costs: Box<[f32]>,
    /// The patch is a wall while one of these is closed.
    pub doors: Box<[u32]>,
}

/// Corners in the order that gives a positive area. Edge `i` runs from corner `i` to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Triangle {
    pub corners: [u8; 3],
    /// Per edge: a packed [`Across`].
    pub across: [u16; 3],
}

/// An edge between two patches.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Portal {
    pub edge: Edge,
    /// The most parts that the patch has room to divide it into.
    pub parts: u8,
}

/// A directed edge of a triangle, with the triangle on its left: `4 * triangle + corner`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edge(u16);

/// What lies across an edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Across {
    /// The same edge, the other way round.
    Twin(Edge),
    Portal(usize),
    Wall,
}

impl Edge {
    #[cfg_attr(feature = "full", inline(always))]
    pub fn new(triangle: usize, corner: usize) -> Edge {
        Edge((4 * triangle + corner) as u16)
    }

    /// As a record stores it.
    pub fn pack(self) -> u16 {
        self.0
    }

    #[cfg_attr(feature = "full", inline(always))]
    pub fn of(triangle: usize) -> [Edge; 3] {
        [Edge::new(triangle, 0), Edge::new(triangle, 1), Edge::new(triangle, 2)]
    }

    #[cfg_attr(feature = "full", inline(always))]
    pub fn triangle(self) -> usize {
        usize::from(self.0 / 4)
    }

    #[cfg_attr(feature = "full", inline(always))]
    pub fn corner(self) -> usize {
        usize::from(self.0 % 4)
    }

    #[cfg_attr(feature = "full", inline(always))]
    pub fn next(self) -> Edge {
        Edge(select_unpredictable(self.corner() == 2, self.0.wrapping_sub(2), self.0 + 1))
    }

    #[cfg_attr(feature = "full", inline(always))]
    pub fn previous(self) -> Edge {
        Edge(select_unpredictable(self.corner() == 0, self.0 + 2, self.0.wrapping_sub(1)))
    }
}

impl Across {
    const PORTAL: u16 = 0x8000;

    pub fn pack(self) -> u16 {
        match self {
            Across::Twin(edge) => edge.0,
            Across::Portal(portal) => Across::PORTAL + portal as u16,
            Across::Wall => u16::MAX,
        }
    }

    #[cfg_attr(feature = "full", inline(always))]
    fn unpack(packed: u16) -> Across {
        match packed {
            ..Across::PORTAL => Across::Twin(Edge(packed)),
            u16::MAX => Across::Wall,
            _ => Across::Portal(usize::from(packed - Across::PORTAL)),
        }
    }
}

impl Patch {
    /// Checks a stored patch of a map that has this many doors.
    pub(crate) fn new(record: PatchData, doors: usize) -> Result<Patch, &'static str> {
        let triangle = |&TriangleData { corners, across }| Triangle { corners, across };
        let portal = |&PortalData { edge, parts }| Portal { edge: Edge(edge), parts };
        let patch = Patch {
            vertices: record.vertices.into_vec().into(),
            triangles: record.triangles.iter().map(triangle).collect(),
            portals: record.portals.iter().map(portal).collect(),
            costs: record.costs.into_vec().into(),
            doors: record.doors.into_vec().into(),
        };
        patch.check(doors)?;
        Ok(patch)
    }

    pub(crate) fn record(&self) -> PatchData {
        PatchData {
            vertices: self.vertices.to_vec().into(),
            triangles: self
                .triangles
                .iter()
                .map(|&Triangle { corners, across }| TriangleData { corners, across })
                .collect(),
            portals: self
                .portals
                .iter()
                .map(|&Portal { edge, parts }| PortalData { edge: edge.pack(), parts })
                .collect(),
            costs: self.costs.to_vec().into(),
            doors: self.doors.to_vec().into(),
        }
    }

    /// Whether all the doors over it are open.
    pub(crate) fn is_open(&self, open_doors: &[bool]) -> bool {
        self.doors.iter().all(|&door| open_doors[door as usize])
    }

    pub fn edges(&self) -> impl Iterator<Item = Edge> + use<> {
        (0..self.triangles.len()).flat_map(Edge::of)
    }

    #[cfg_attr(feature = "full", inline(always))]
    pub fn across(&self, edge: Edge) -> Across {
        Across::unpack(self.triangles[edge.triangle()].across[edge.corner()])
    }

    /// The vertex that an edge starts at.
    #[cfg_attr(feature = "full", inline(always))]
    pub fn vertex(&self, edge: Edge) -> usize {
        usize::from(self.triangles[edge.triangle()].corners[edge.corner()])
    }

    #[cfg_attr(feature = "full", inline(always))]
    pub fn start(&self, edge: Edge) -> Point {
        self.vertices[self.vertex(edge)]
    }

    #[cfg_attr(feature = "full", inline(always))]
    pub fn ends(&self, edge: Edge) -> [Point; 2] {
        [self.start(edge), self.start(edge.next())]
    }

    #[cfg_attr(feature = "full", inline(always))]
    pub fn corners(&self, triangle: usize) -> [Point; 3] {
        let [a, b, c] = self.triangles[triangle].corners;
        [self.vertices[usize::from(a)], self.vertices[usize::from(b)], self.vertices[usize::from(c)]]
    }

    #[cfg_attr(feature = "full", inline(always))]
    pub fn cost(&self, triangle: usize) -> f32 {
        self.costs.get(triangle).copied().unwrap_or(1.0)
    }

    #[cfg_attr(feature = "full", inline(always))]
    pub fn has_terrain(&self) -> bool {
        !self.costs.is_empty()
    }

    /// An edge's ends in ascending order, by which the patches on both sides of a portal know it.
    pub fn key(&self, edge: Edge) -> [Point; 2] {
        let [a, b] = self.ends(edge);
        [a.min(b), a.max(b)]
    }

    /// Of an edge and the next, the one that starts at a point.
    pub fn end_at(&self, edge: Edge, point: Point) -> Option<Edge> {
        [edge, edge.next()].into_iter().find(|&end| self.start(end) == point)
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.vertices.iter().copied())
    }

    pub fn triangle_at(&self, point: Point) -> Option<usize> {
        (0..self.triangles.len()).find(|&triangle| triangle_holds(self.corners(triangle), point))
    }

    /// Checks all that the searches rely on, so that they can trust every index.
    pub(crate) fn check(&self, doors: usize) -> Result<(), &'static str> {
        let count = self.triangles.len();
        let exists = |edge: Edge| edge.triangle() < count && edge.corner() < 3;
        require((1..=MOST_TRIANGLES).contains(&count) && self.vertices.len() <= count + 2, "a patch has a wrong size")?;
        require(self.vertices.iter().all(|vertex| vertex.is_in_range()), "a vertex is out of range")?;
        require(self.edges().all(|edge| self.vertex(edge) < self.vertices.len()), "a corner is not a vertex")?;
        let has_area = |[a, b, c]: [Point; 3]| cross(a, b, c) > 0;
        require((0..count).all(|triangle| has_area(self.corners(triangle))), "a triangle has no area")?;
        let agrees = |edge: Edge| match self.across(edge) {
            Across::Twin(twin) => {
                exists(twin) && self.across(twin) == Across::Twin(edge) && self.vertex(twin) == self.vertex(edge.next())
            }
            Across::Portal(portal) => self.portals.get(portal).is_some_and(|portal| portal.edge == edge),
            Across::Wall => true,
        };
        require(self.edges().all(agrees), "neighbouring triangles disagree")?;
        let is_portal = |(index, portal): (usize, &Portal)| {
            exists(portal.edge)
                && self.across(portal.edge) == Across::Portal(index)
                && (1..=MOST_PARTS).contains(&portal.parts)
        };
        require(self.portals.iter().enumerate().all(is_portal), "a portal is not an outer edge")?;
        require(self.portals.is_sorted_by_key(|portal| self.key(portal.edge)), "portals are out of order")?;
        require(self.costs.is_empty() || self.costs.len() == count, "a patch has a wrong number of costs")?;
        require(self.costs.iter().all(|cost| COSTS.contains(cost)), "a cost is out of range")?;
        require(self.doors.iter().all(|&door| (door as usize) < doors), "a patch names an unknown door")
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        let Patch { vertices, triangles, portals, costs, doors } = self;
        size_of_val(&**vertices)
            + size_of_val(&**triangles)
            + size_of_val(&**portals)
            + size_of_val(&**costs)
            + size_of_val(&**doors)
    }
}
