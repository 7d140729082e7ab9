//! Making the stale pieces of a mesh again, with the same triangulation and partition as the bake.
//!
//! The pieces are triangulated together, so they agree on the portals between them whatever rounding does. If it has
//! changed a portal to a piece that was not among them, that piece joins them and they are triangulated again.

use super::{
    parcels::Plan,
    site::Site,
    sketch::{Ground, Layer, Sketch, ground},
};
use crate::meshing::{
    mesh::{Mesh, key},
    overlay::{Layers, Overlay, Tangle},
    partition::Partition,
};
use std::collections::BTreeMap;
use waybake::internal::{
    edit::Refill,
    geometry::{Bounds, Point},
};

/// What to put in each place that changes within some areas affect.
pub fn carve(site: Site<'_>, areas: &[Bounds]) -> Result<Vec<Refill>, Tangle> {
    let mut plan = Plan::new(site);
    plan.touch(areas.iter().copied());
    if plan.stale.is_empty() {
        return Ok(plan.removed.into_iter().map(|place| (place, None)).collect());
    }
    loop {
        let places = plan.stale.keys().chain(&plan.removed);
        let rim = unpaired(places.flat_map(|&place| site.mesh.portals_at(place)).collect());
        let carved = Carved::new(site, &plan, rim.as_flattened())?;
        let portals: Vec<_> = (0..plan.stale.len()).map(|owner| carved.portals(owner)).collect();
        // A portal between two of the pieces comes twice, and one that leads out of them comes before and after.
        let changed = unpaired(portals.iter().flatten().copied().chain(rim).collect());
        let before = [plan.stale.len(), plan.removed.len()];
        plan.touch(changed.into_iter().map(Bounds::around));
        if before == [plan.stale.len(), plan.removed.len()] {
            return Ok(carved.refills(site, plan, &portals));
        }
    }
}

/// The walkable ground of the stale pieces, and a fringe of that beside them.
struct Carved {
    mesh: Mesh,
    /// Per label of the mesh's overlay: its piece.
    owners: Vec<Option<usize>>,
    /// Per piece.
    triangles: Vec<Vec<u32>>,
    /// Per piece: whether anything lies on its baked triangles.
    is_touched: Vec<bool>,
}

impl Carved {
    /// `pins` are the ends of the portals by which other pieces lead into these.
    fn new(site: Site<'_>, plan: &Plan<'_>, pins: &[Point]) -> Result<Carved, Tangle> {
        let (overlay, covering) = Sketch::new(site, plan).triangulate(pins)?;
        let mut is_touched = vec![false; plan.stale.len()];
        for layers in covering.iter().filter(|layers| layers.len() > 1) {
            for layer in layers {
                if let Layer::Baked { owner: Some(owner), .. } = layer {
                    is_touched[*owner] = true;
                }
            }
        }
        let (overlay, grounds) = tidied(overlay, covering.iter().map(|layers| ground(layers)).collect(), pins)?;
        let owners: Vec<_> = grounds.iter().map(|ground| ground.as_ref()?.owner).collect();
        let floors = grounds.into_iter().map(|ground| ground.map(|ground| ground.floor));
        let mesh = Mesh::with_floors(overlay, site.mesh.cell(), floors.collect());
        let mut triangles = vec![Vec::new(); plan.stale.len()];
        for triangle in mesh.triangles() {
            if let Some(owner) = owners[mesh.overlay.labels[triangle as usize] as usize] {
                triangles[owner].push(triangle);
            }
        }
        Ok(Carved { mesh, owners, triangles, is_touched })
    }

    /// The keys of the portals that lead out of a piece, in ascending order.
    fn portals(&self, owner: usize) -> Vec<[Point; 2]> {
        let owner_at = |edge: u32| self.owners[self.mesh.overlay.labels[edge as usize / 3] as usize];
        let edges = self.triangles[owner].iter().flat_map(|triangle| 3 * triangle..3 * triangle + 3);
        let leads_out = |&edge: &u32| self.mesh.twin(edge).is_some_and(|twin| owner_at(twin) != Some(owner));
        let mut keys: Vec<_> = edges.filter(leads_out).map(|edge| key(self.mesh.ends(edge))).collect();
        keys.sort_unstable();
        keys
    }

    /// `portals` are those of each piece.
    fn refills(mut self, site: Site<'_>, plan: Plan<'_>, portals: &[Vec<[Point; 2]>]) -> Vec<Refill> {
        let mut refills: Vec<Refill> = plan.removed.into_iter().map(|place| (place, None)).collect();
        for ((owner, place), triangles) in plan.stale.into_keys().enumerate().zip(self.triangles) {
            let is_as_baked = !place.is_parcel() && !self.is_touched[owner] && {
                let patch = site.mesh.baked_patch(place.slot);
                patch.portals.iter().map(|portal| patch.key(portal.edge)).eq(portals[owner].iter().copied())
            };
            let is_plain = |&triangle: &u32| self.mesh.floor(triangle).is_none_or(|floor| floor.cost == 1.0);
            self.mesh.has_terrain = site.mesh.has_baked_terrain() || !triangles.iter().all(is_plain);
            let partition = Partition { mesh: &self.mesh, most_area: f64::INFINITY };
            refills.push((place, (!is_as_baked).then(|| partition.layout(triangles))));
        }
        refills
    }
}

/// Triangulates the pieces again if any edge in them divides ground that is alike, such as the side of a plot. Takes and
/// returns an overlay with the ground under each of its labels.
fn tidied(
    mut overlay: Overlay,
    grounds: Vec<Option<Ground>>,
    pins: &[Point],
) -> Result<(Overlay, Vec<Option<Ground>>), Tangle> {
    let (mut kinds, mut numbers) = (Vec::new(), BTreeMap::new());
    let mut class_of = |ground: &Ground| {
        *numbers.entry((ground.owner, ground.floor.cost.to_bits(), ground.floor.doors.clone())).or_insert_with(|| {
            kinds.push(ground.clone());
            kinds.len() - 1
        })
    };
    let classes: Vec<Option<usize>> = grounds.iter().map(|ground| ground.as_ref().map(&mut class_of)).collect();
    let is_owned = |label: u32| grounds[label as usize].as_ref().is_some_and(|ground| ground.owner.is_some());
    let mut is_in_piece = vec![false; overlay.points.len()];
    for (corners, _) in overlay.starts.chunks(3).zip(&overlay.labels).filter(|(_, label)| is_owned(**label)) {
        corners.iter().for_each(|&corner| is_in_piece[corner as usize] = true);
    }
    let is_needless = |(edge, &twin): (usize, &u32)| {
        let Some(&other) = overlay.labels.get(twin as usize / 3) else { return false };
        let label = overlay.labels[edge / 3];
        let is_alike = classes[label as usize].is_some() && classes[label as usize] == classes[other as usize];
        label != other && is_alike && is_in_piece[overlay.starts[edge] as usize]
    };
    if !overlay.twins.iter().enumerate().any(is_needless) {
        return Ok((overlay, grounds));
    }

    // Label 0 is under no layer. All but the fringe of the ground beside the pieces gets that.
    for (corners, label) in overlay.starts.chunks(3).zip(&mut overlay.labels) {
        if !corners.iter().any(|&corner| is_in_piece[corner as usize]) {
            *label = 0;
        }
    }
    let mut layers = Layers::default();
    overlay
        .outlines(&classes, kinds.len())
        .iter()
        .enumerate()
        .for_each(|(class, rings)| layers.add_rings(class, rings));
    pins.iter().for_each(|&pin| layers.add_point(pin));
    let overlay = layers.triangulate()?;
    let grounds = overlay.layers.iter().map(|layers| Some(kinds[*layers.first()? as usize].clone())).collect();
    Ok((overlay, grounds))
}

/// The keys that come an odd number of times.
fn unpaired(mut keys: Vec<[Point; 2]>) -> Vec<[Point; 2]> {
    keys.sort_unstable();
    keys.chunk_by(|a, b| a == b).filter(|same| same.len() % 2 == 1).map(|same| same[0]).collect()
}
