//! One-way ground as walls, with a one-way link across them wherever nothing else is in the way.

use super::ground::open_area;
use crate::{Level, LevelLink, meshing::area, meshing::workers};
use waybake::internal::{
    format::LinkKindData,
    geometry::{Bounds, Point, Ring, closest_approach, edges},
};

/// The name of every link across one-way ground.
const NAME: &str = "ledge";

pub fn resolve(level: &mut Level) {
    let without_ledges = open_area(level);
    let mut ways = Vec::new();
    for ledge in std::mem::take(&mut level.ledges) {
        level.walls.push(ledge.wall);
        ways.extend(ledge.ways);
    }
    let with_ledges = open_area(level);
    let kind = LinkKindData::Ledge { width: level.tile_size[0].min(level.tile_size[1]) };
    let links = workers::map(ways, |[start, end]| {
        let ends = [start, end].map(|end| Point::from_pixels(end.into()));
        let is_open = ends[0] != ends[1]
            && ends.iter().all(|&end| area::holds(&with_ledges, end))
            && !meets_outline(&without_ledges, ends);
        is_open.then(|| LevelLink { kind, ..LevelLink::new(NAME, start, end).one_way(true) })
    });
    level.links.extend(links.into_iter().flatten());
}

fn meets_outline(rings: &[Ring], way: [Point; 2]) -> bool {
    let bounds = Bounds::around(way);
    let mut near = rings.iter().flat_map(|ring| edges(ring)).filter(|&edge| Bounds::around(edge).meets(bounds));
    near.any(|edge| closest_approach(way.map(Point::to_units), edge.map(Point::to_units)).1 == 0.0)
}
