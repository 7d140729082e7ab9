//! What edits hang in a mesh.
//!
//! A baked leaf's place in the tree is a *slot*. A *piece* is a small tree that the baker has made: either what is left
//! of a slot's leaf, or a *parcel*, which is all the ground in a box. A slot that has parcels is a pair of its own piece
//! and a binary trie of them. So the shape of the tree follows from the set of pieces, whatever edits led to it.

use super::{
    Cluster, ClusterId, Content, NavMesh, Pair,
    build::Tree,
    leaf::{Across, Leaf, Patch},
};
use crate::{
    base::{mix, require, sort::sort_by},
    format::{Layout, save::PieceData},
    geometry::{Bounds, Point},
};
use std::{ops::RangeInclusive, sync::Arc};

/// A box among those that come from halving the map again and again: a bit for each half taken, a 1, and then zeros.
/// The boxes inside one then have the numbers round its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct ParcelKey(u32);

/// Where a piece goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    /// [`ParcelKey::NONE`] for the slot's own piece.
    pub parcel: ParcelKey,
    pub slot: ClusterId,
    /// The largest box round a parcel that is all parcels.
    pub district: ParcelKey,
}

/// A new piece for a place. With `None` a parcel goes, and a slot gets its baked leaf back.
pub type Refill = (Place, Option<Layout>);

/// What a mesh knows of its pieces, besides their clusters.
#[derive(Clone, Debug)]
pub(super) struct Pieces {
    /// In the order of their places.
    list: Vec<Piece>,
    /// In ascending order: the vertices at which a piece has no wall, unless the mesh was baked with terrain.
    pub free_vertices: Vec<(Point, Place)>,
    baked_clusters: usize,
    baked_least_cost: Option<f32>,
}

#[derive(Clone, Copy, Debug)]
struct Piece {
    place: Place,
    least_cost: Option<f32>,
    /// A hash of its triangles.
    digest: u64,
}

impl ParcelKey {
    pub const NONE: ParcelKey = ParcelKey(0);
    pub const WHOLE: ParcelKey = ParcelKey(1 << ParcelKey::MOST_HALVINGS);
    const MOST_HALVINGS: u16 = 30;

    fn last_bit(self) -> u32 {
        self.0 & self.0.wrapping_neg()
    }

    pub fn halves(self) -> [ParcelKey; 2] {
        [self.0 - self.last_bit() / 2, self.0 + self.last_bit() / 2].map(ParcelKey)
    }

    /// It, and all the boxes inside it.
    pub fn range(self) -> RangeInclusive<ParcelKey> {
        let reach = self.last_bit().saturating_sub(1);
        ParcelKey(self.0 - reach)..=ParcelKey(self.0 + reach)
    }

    pub fn holds(self, other: ParcelKey) -> bool {
        self.range().contains(&other)
    }

    /// The smallest box that holds two which do not overlap.
    fn around(self, other: ParcelKey) -> ParcelKey {
        let bit = 1 << (self.0 ^ other.0).ilog2();
        ParcelKey(self.0 & !(bit - 1) | bit)
    }
}

impl Place {
    pub fn own(slot: ClusterId) -> Place {
        Place { parcel: ParcelKey::NONE, slot, district: ParcelKey::NONE }
    }

    pub fn is_parcel(self) -> bool {
        self.parcel != ParcelKey::NONE
    }
}

/// What the baker and a save read.
impl NavMesh {
    /// Those that have a piece, in ascending order.
    pub fn places(&self) -> impl Iterator<Item = Place> {
        self.pieces.list.iter().map(|piece| piece.place)
    }

    #[inline]
    pub(super) fn has_parcels(&self) -> bool {
        self.pieces.list.last().is_some_and(|piece| piece.place.is_parcel())
    }

    /// Visits the slots whose baked leaves' bounds meet these, until `visit` returns false.
    pub fn slots_in(&self, bounds: Bounds, visit: &mut dyn FnMut(ClusterId, &Patch) -> bool) {
        let mut goes_on = true;
        self.descend(ClusterId::ROOT, bounds, &mut |id, cluster| {
            let is_slot = cluster.baked.is_some() || matches!(cluster.content, Content::Leaf(_));
            if goes_on && is_slot && (cluster.baked.is_none() || self.baked_patch(id).bounds().meets(bounds)) {
                goes_on = visit(id, self.baked_patch(id));
            }
            goes_on && !is_slot
        });
    }

    /// The slot must have a baked leaf, as all do but the root of an empty mesh.
    pub fn baked_patch(&self, slot: ClusterId) -> &Patch {
        &self.cluster(slot).baked.as_ref().unwrap_or_else(|| &self.placed(slot).leaf).patch
    }

    /// The keys of the portals of the leaves at a place. One between two of them comes twice.
    pub fn portals_at(&self, place: Place) -> Vec<[Point; 2]> {
        let leaves = self.find(place).map_or(Vec::new(), |id| self.tree_below(id).0);
        let patches = leaves.iter().flatten().map(|leaf| &leaf.patch);
        patches.flat_map(|patch| patch.portals.iter().map(|portal| patch.key(portal.edge))).collect()
    }

    /// Whether it was baked with any ground that costs other than 1.
    pub fn has_baked_terrain(&self) -> bool {
        self.pieces.baked_least_cost.is_some()
    }

    /// A hash of the triangles of all the pieces.
    pub(crate) fn digest(&self) -> u64 {
        self.pieces.list.iter().fold(0, |hash, piece| mix(hash, piece.digest))
    }

    pub(crate) fn piece_records(&self) -> impl Iterator<Item = PieceData> {
        self.places().map(|place| {
            let leaves = self.find(place).map_or(Vec::new(), |id| self.tree_below(id).0);
            let layout = leaves.iter().map(|leaf| leaf.as_ref().map(|leaf| leaf.patch.record())).collect();
            PieceData { slot: place.slot.0, parcel: place.parcel.0, district: place.district.0, layout }
        })
    }

    /// What makes the mesh have these pieces, and no others.
    pub(crate) fn refills_for(&self, records: Vec<PieceData>) -> Result<Vec<Refill>, &'static str> {
        let mut refills: Vec<Refill> = self.places().map(|place| (place, None)).collect();
        let mut last: Option<Place> = None;
        for PieceData { slot, parcel, district, layout } in records {
            let place = Place { parcel: ParcelKey(parcel), slot: ClusterId(slot), district: ParcelKey(district) };
            let is_slot = (slot as usize) < self.pieces.baked_clusters.max(1) && {
                let cluster = self.cluster(place.slot);
                cluster.baked.is_some() || !matches!(cluster.content, Content::Pair(_))
            };
            let is_boxed = ParcelKey::WHOLE.holds(place.district) && place.district.holds(place.parcel);
            require(is_slot && (is_boxed || place == Place::own(place.slot)), "a piece has no place")?;
            let follows = |last: Place| {
                last < place && (!last.is_parcel() || last.parcel.range().end() < place.parcel.range().start())
            };
            require(last.replace(place).is_none_or(follows), "pieces overlap")?;
            refills.push((place, Some(layout)));
        }
        Ok(refills)
    }

    /// The cluster of the piece, or the baked leaf, that is at a place.
    fn find(&self, place: Place) -> Option<ClusterId> {
        let id = self.nearest_to(place);
        (self.cluster(id).parcel == place.parcel).then_some(id)
    }

    /// That cluster or, for a parcel that is not there, the lowest that it would be under.
    fn nearest_to(&self, Place { slot, parcel, .. }: Place) -> ClusterId {
        let Some(mut next) = self.trie_of(slot) else { return slot };
        if parcel == ParcelKey::NONE {
            return self.pair(slot).children[0];
        }
        let mut id = slot;
        while self.cluster(next).parcel.holds(parcel) {
            id = next;
            let cluster = self.cluster(id);
            match &cluster.content {
                Content::Pair(pair) if cluster.parcel != parcel => {
                    next = pair.children[usize::from(parcel > cluster.parcel)];
                }
                _ => break,
            }
        }
        id
    }

    fn trie_of(&self, slot: ClusterId) -> Option<ClusterId> {
        let Content::Pair(Pair { children: [_, second], .. }) = self.cluster(slot).content else { return None };
        (self.cluster(second).parcel != ParcelKey::NONE).then_some(second)
    }

    fn tree_below(&self, id: ClusterId) -> Tree {
        let mut items = Vec::new();
        self.descend(id, self.cluster(id).bounds, &mut |_, cluster| {
            items.push(if let Content::Leaf(placed) = &cluster.content { Some(placed.leaf.clone()) } else { None });
            true
        });
        Tree(if matches!(self.cluster(id).content, Content::Empty) { Vec::new() } else { items })
    }
}

/// Changing the pieces.
impl NavMesh {
    /// Does all of a refill that can fail, for a map that has this many doors.
    pub(crate) fn check_refills(
        &self,
        refills: Vec<Refill>,
        doors: usize,
    ) -> Result<Vec<(Place, Option<Tree>)>, &'static str> {
        let check = |(place, layout): Refill| {
            let depth = self.cluster(place.slot).depth + ParcelKey::MOST_HALVINGS + 1;
            Ok((place, layout.map(|layout| Tree::new(layout, self.cell, doors, depth)).transpose()?))
        };
        refills.into_iter().map(check).collect()
    }

    /// They are made in their order, and no parcel may overlap one that is still there.
    pub(crate) fn refill(&mut self, refills: Vec<(Place, Option<Tree>)>, open_doors: &[bool]) {
        if !refills.is_empty() {
            let (changed, near) = self.rehang(refills, open_doors);
            self.update(changed, near);
        }
    }

    /// The same, but afterwards only the triangles and the islands are right.
    pub(crate) fn refill_without_tables(&mut self, refills: Vec<(Place, Option<Tree>)>, open_doors: &[bool]) {
        let (_, near) = self.rehang(refills, open_doors);
        self.update_islands(&near);
    }

    /// Returns the clusters that are new or have other children, and the leaves in and beside them.
    fn rehang(&mut self, refills: Vec<(Place, Option<Tree>)>, open_doors: &[bool]) -> (Vec<ClusterId>, Vec<ClusterId>) {
        self.pieces.update(&refills);
        self.least_cost = self.pieces.least_cost();
        let (mut places, mut areas) = (Vec::new(), Vec::new());
        for (place, tree) in refills {
            areas.extend(self.find(place).map(|id| self.cluster(id).bounds));
            let had_trie = self.trie_of(place.slot).is_some();
            self.put(place, tree, open_doors);
            places.push(place);
            // The slot's own piece has then moved up or down a level.
            places.extend((had_trie != self.trie_of(place.slot).is_some()).then(|| Place::own(place.slot)));
        }
        sort_by(&mut places, Ord::cmp);
        places.dedup();

        for place in &places {
            if !self.pieces.has(Place::own(place.slot)) && self.trie_of(place.slot).is_none() {
                self.cluster_mut(place.slot).baked = None;
            }
        }
        let mut changed: Vec<ClusterId> = places.iter().map(|&place| self.nearest_to(place)).collect();
        changed.iter().for_each(|&id| self.fit_bounds_from(id));
        for id in places.into_iter().filter_map(|place| self.find(place)) {
            areas.push(self.cluster(id).bounds);
            self.descend(id, self.cluster(id).bounds, &mut |id, _| {
                changed.push(id);
                true
            });
        }
        sort_by(&mut areas, |a, b| (a.min, a.max).cmp(&(b.min, b.max)));
        areas.dedup();
        (changed, self.rejoin(&areas))
    }

    fn put(&mut self, place: Place, tree: Option<Tree>, open_doors: &[bool]) {
        let slot = place.slot;
        let baked = self.cluster(slot).baked.clone();
        let baked = baked.or_else(|| self.tree_below(slot).0.pop().flatten()).unwrap_or_default();
        self.cluster_mut(slot).baked = Some(baked.clone());
        match (self.find(place), tree) {
            (Some(id), Some(tree)) => self.replant(id, tree, open_doors),
            (Some(id), None) if place.is_parcel() => self.unhang(id, slot, open_doors),
            (Some(id), None) => self.replant(id, Tree::of(baked), open_doors),
            (None, Some(tree)) => {
                let id = self.hang(place, open_doors);
                self.plant(id, tree, open_doors);
            }
            (None, None) => {}
        }
    }

    /// Adds an empty cluster for a parcel to its slot's trie.
    fn hang(&mut self, place: Place, open_doors: &[bool]) -> ClusterId {
        let (parent, key) = (self.nearest_to(place), place.parcel);
        let id = self.add(Cluster { parcel: key, ..Cluster::empty(parent, 0, 0) });
        if self.trie_of(place.slot).is_none() {
            let own = self.tree_below(parent);
            self.clear(parent);
            let below = self.add(Cluster::empty(parent, 0, 0));
            self.adopt(parent, [below, id]);
            self.plant(below, own, open_doors);
            return id;
        }
        let mut children = self.pair(parent).children;
        let side = usize::from(key > self.cluster(parent).parcel);
        let (sibling, other) = (children[side], self.cluster(children[side]).parcel);
        children[side] = self.add(Cluster { parcel: key.around(other), ..Cluster::empty(parent, 0, 0) });
        self.adopt(parent, children);
        self.adopt(children[side], if key < other { [id, sibling] } else { [sibling, id] });
        id
    }

    /// Takes a parcel out of its slot's trie.
    fn unhang(&mut self, id: ClusterId, slot: ClusterId, open_doors: &[bool]) {
        let Cluster { parent: fork, side, .. } = *self.cluster(id);
        let sibling = self.pair(fork).children[usize::from(1 - side)];
        if fork == slot {
            let own = self.tree_below(sibling);
            return self.replant(slot, own, open_doors);
        }
        let Cluster { parent, side, .. } = *self.cluster(fork);
        let mut children = self.pair(parent).children;
        children[usize::from(side)] = sibling;
        self.adopt(parent, children);
        self.clear(id);
        self.free(id);
        self.free(fork);
    }

    fn adopt(&mut self, parent: ClusterId, children: [ClusterId; 2]) {
        self.cluster_mut(parent).content = Content::Pair(Pair { children, table: None });
        for (side, child) in (0..).zip(children) {
            self.cluster_mut(child).parent = parent;
            self.cluster_mut(child).side = side;
            self.set_depth(child, self.cluster(parent).depth + 1);
        }
    }

    fn set_depth(&mut self, id: ClusterId, depth: u16) {
        if std::mem::replace(&mut self.cluster_mut(id).depth, depth) != depth
            && let Content::Pair(Pair { children, .. }) = self.cluster(id).content
        {
            children.into_iter().for_each(|child| self.set_depth(child, depth + 1));
        }
    }

    fn replant(&mut self, id: ClusterId, tree: Tree, open_doors: &[bool]) {
        self.clear(id);
        self.plant(id, tree, open_doors);
    }

    /// Empties a cluster, and frees the ids of those below it.
    fn clear(&mut self, id: ClusterId) {
        self.cluster_mut(id).bounds = Bounds::EMPTY;
        if let Content::Pair(pair) = std::mem::replace(&mut self.cluster_mut(id).content, Content::Empty) {
            for child in pair.children {
                self.clear(child);
                self.free(child);
            }
        }
    }

    fn free(&mut self, id: ClusterId) {
        *self.cluster_mut(id) = Cluster::empty(id, 0, 0);
        self.vacant.push(id);
    }

    /// Makes the bounds of a cluster and of those above it hold what is below them, and no more.
    fn fit_bounds_from(&mut self, mut id: ClusterId) {
        loop {
            if let Content::Pair(Pair { children: [first, second], .. }) = self.cluster(id).content {
                self.cluster_mut(id).bounds = self.cluster(first).bounds.union(self.cluster(second).bounds);
            }
            let cluster = self.cluster_mut(id);
            cluster.bounds =
                cluster.baked.iter().fold(cluster.bounds, |bounds, leaf| bounds.union(leaf.patch.bounds()));
            if id == ClusterId::ROOT {
                return;
            }
            id = cluster.parent;
        }
    }
}

impl Pieces {
    /// Those of a mesh that has just been built from this many clusters.
    pub fn none(baked_clusters: usize, baked_least_cost: Option<f32>) -> Pieces {
        Pieces { list: Vec::new(), free_vertices: Vec::new(), baked_clusters, baked_least_cost }
    }

    fn has(&self, place: Place) -> bool {
        self.list.binary_search_by_key(&place, |piece| piece.place).is_ok()
    }

    /// Only the last refill of a place has a tree.
    fn update(&mut self, refills: &[(Place, Option<Tree>)]) {
        let mut places: Vec<Place> = refills.iter().map(|refill| refill.0).collect();
        sort_by(&mut places, Ord::cmp);
        self.list.retain(|piece| places.binary_search(&piece.place).is_err());
        self.free_vertices.retain(|(_, place)| places.binary_search(place).is_err());
        for (place, tree) in refills.iter().filter_map(|(place, tree)| Some((*place, tree.as_ref()?))) {
            self.list.insert(self.list.partition_point(|piece| piece.place < place), Piece::new(place, tree));
            for vertex in if self.baked_least_cost.is_none() { free_vertices(tree) } else { Vec::new() } {
                let index = self.free_vertices.partition_point(|&other| other < (vertex, place));
                self.free_vertices.insert(index, (vertex, place));
            }
        }
    }

    /// The cost of the cheapest ground in the mesh, if any costs other than 1.
    fn least_cost(&self) -> Option<f32> {
        let painted = self.list.iter().filter_map(|piece| piece.least_cost).reduce(f32::min);
        painted.map(|cost| cost.min(self.baked_least_cost.unwrap_or(1.0))).or(self.baked_least_cost)
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&self.list[..]) + size_of_val(&self.free_vertices[..])
    }
}

/// Those at which none of a tree's walls starts or ends.
fn free_vertices(tree: &Tree) -> Vec<Point> {
    let mut ends = Vec::new();
    for patch in tree.0.iter().flatten().map(|leaf| &leaf.patch) {
        for edge in patch.edges().filter(|&edge| !matches!(patch.across(edge), Across::Twin(_))) {
            ends.extend(patch.ends(edge).map(|end| (end, patch.across(edge) == Across::Wall)));
        }
    }
    sort_by(&mut ends, Ord::cmp);
    ends.chunk_by(|a, b| a.0 == b.0).filter(|same| same.iter().all(|end| !end.1)).map(|same| same[0].0).collect()
}

impl Piece {
    fn new(place: Place, tree: &Tree) -> Piece {
        let patches = || tree.0.iter().flatten().map(|leaf: &Arc<Leaf>| &leaf.patch);
        let of_patch = |hash: u64, patch: &Patch| {
            let corners = (0..patch.triangles.len()).flat_map(|triangle| patch.corners(triangle));
            let numbers = corners.flat_map(|corner| [corner.x as u32, corner.y as u32]);
            numbers.chain(patch.costs.iter().map(|cost| cost.to_bits())).map(u64::from).fold(hash, mix)
        };
        Piece {
            place,
            least_cost: patches().flat_map(|patch| patch.costs.iter().copied()).reduce(f32::min),
            digest: patches().fold(mix(place.slot.0.into(), place.parcel.0.into()), of_patch),
        }
    }
}
