//! The whole ground of an edited map's present floor, for pictures. Positions are pixels as Tiled draws them.

use super::walls;
use crate::meshing::overlay::Layers;
use waybake::{
    NavMap, ProfileId,
    internal::{
        edit,
        inspect::{self, GroundTriangle},
    },
};

/// The true outlines of the open ground, which fill even-odd. Blocked terrain counts as wall.
pub fn open_ground(map: &NavMap, profile: ProfileId) -> Vec<Vec<[f64; 2]>> {
    let (level, plots) = (edit::state(map).level(), &edit::state(map).changes().plots);
    let traced = (!plots.quilt.is_unused()).then(|| walls::open_ground(level, plots, profile, level.record.bounds));
    let Some(Ok(rings)) = traced else { return inspect::open_ground(map, profile) };
    let shown = rings.iter().filter(|ring| inspect::is_shown(map, ring[0].to_pixels()));
    shown.map(|ring| ring.iter().map(|point| inspect::drawn(map, point.to_pixels())).collect()).collect()
}

/// Triangles over the terrain, the slow ground and the zones, and perhaps over some plain ground.
pub fn ground(map: &NavMap, profile: ProfileId) -> Vec<GroundTriangle<'_>> {
    let state = edit::state(map);
    let (baked, plots) = (&state.level().surface, &state.changes().plots.quilt);
    if plots.is_unused() {
        return inspect::ground(map, profile);
    }
    let (mut layers, mut covers) = (Layers::default(), Vec::from_iter(&baked.covers));
    baked.triangles.iter().for_each(|(corners, cover)| layers.add_ring(*cover as usize, corners));
    for (cover, rings) in plots.iter().flat_map(|(_, plot)| plot.regions.iter()) {
        rings.iter().for_each(|ring| layers.add_ring(covers.len(), ring));
        covers.push(cover);
    }
    let Ok(overlay) = layers.triangulate() else { return inspect::ground(map, profile) };
    let triangle = |(triangle, &label): (u32, &u32)| {
        let top = covers[*overlay.layers[label as usize].last()? as usize];
        let in_plane = overlay.corners(triangle).map(|corner| corner.to_pixels());
        let corners = in_plane.map(|corner| inspect::drawn(map, corner));
        inspect::is_shown(map, in_plane[0])
            .then(|| GroundTriangle { corners, ground: state.surface().ground_of(profile, top) })
    };
    (0..).zip(&overlay.labels).filter_map(triangle).collect()
}
