//! Taking a game's changes in, one by one, on a copy of the map's.

use super::{
    checks,
    plots::{Brush, Stroke},
    request::{Added, Change},
};
use std::sync::Arc;
use waybake::{
    Error, NavMap,
    internal::{
        edit::{self, Changes, Dirty, Note, Solid, bounds_of},
        geometry::{Bounds, Point},
    },
};

/// An edit whose solids, links and names are in place. Its ground and its triangles are still to be made.
pub struct Draft<'a> {
    map: &'a NavMap,
    pub changes: Changes,
    pub strokes: Vec<Stroke>,
    /// Per profile: where its mesh has to be made again.
    pub stale: Vec<Vec<Bounds>>,
    pub redrawn: Vec<Bounds>,
    pub note: Note,
    pub added: Added,
}

impl<'a> Draft<'a> {
    pub fn new(map: &'a NavMap, changes: Changes) -> Draft<'a> {
        let stale = vec![Vec::new(); map.profiles().len()];
        Draft {
            map,
            changes,
            strokes: Vec::new(),
            stale,
            redrawn: Vec::new(),
            note: Note::default(),
            added: Added::default(),
        }
    }

    pub fn take(&mut self, change: &Change) -> Result<(), Error> {
        let (map, level) = (self.map, edit::state(self.map).level());
        match change {
            Change::Dig(polygon) => self.stroke(polygon, checks::DIG, Brush::Dig)?,
            Change::Paint(polygon, paint) => {
                let paint =
                    paint.as_ref().map(|paint| checks::paint(&level.record, paint).map(Arc::new)).transpose()?;
                self.stroke(polygon, checks::PAINT, Brush::Paint(paint))?;
            }
            Change::Zone { name, polygon, is_inside } => {
                let is_added = self.changes.fixtures.zones.iter().any(|known| known.0 == *name);
                if !is_inside && !is_added {
                    map.zone(name)?;
                }
                let zone = self.changes.zone(level, name);
                self.note_name(name);
                self.stroke(polygon, checks::ZONE, Brush::Zone(zone, *is_inside))?;
            }
            Change::PlaceObstacle(polygon) => {
                let (id, solid) = self.changes.add_obstacle(checks::solid(map, polygon, checks::OBSTACLE)?);
                self.added.obstacles.push(id);
                self.touch(&solid, false);
            }
            Change::RemoveObstacle(id) => {
                let solid = self.changes.remove_obstacle(*id)?;
                self.touch(&solid, true);
            }
            Change::AddDoor { name, polygon, is_open } => {
                let (id, solid) = self.changes.add_door(name, checks::solid(map, polygon, checks::DOOR)?, *is_open);
                self.added.doors.push(id);
                self.note_name(name);
                self.note.mix([u64::from(*is_open)]);
                self.touch(&solid, false);
            }
            Change::RemoveDoor(id) => match self.changes.remove_door(*id)? {
                Some(solid) => self.touch(&solid, true),
                None => {
                    // The leaves under a baked door stay as they are, and open.
                    let reach = self.changes.door_reach(level, *id);
                    self.redrawn.push(reach);
                    self.note.mix([id.index() as u64]);
                    self.note_area(if reach.is_empty() { level.record.bounds } else { reach }, true);
                }
            },
            Change::AddLink(link) => {
                let link = checks::link(map, link)?;
                self.note_name(&link.name.0);
                self.note.mix([link.cost.to_bits(), link.is_one_way.into(), link.is_open.into()]);
                link.ends.into_iter().for_each(|end| self.note_area(Bounds::around([end]), true));
                self.added.links.push(self.changes.add_link(link));
            }
            Change::RemoveLink(id) => {
                self.note.mix([id.index() as u64]);
                self.changes.remove_link(*id)?.into_iter().for_each(|end| self.note_area(Bounds::around([end]), false));
            }
        }
        Ok(())
    }

    fn stroke(&mut self, polygon: &[[f32; 2]], what: checks::Subject, brush: Brush) -> Result<(), Error> {
        let rings = checks::rings(self.map, polygon, what)?;
        let stroke = Stroke { bounds: Bounds::around(rings.iter().flatten().copied()), rings, brush };
        self.note_points(stroke.rings.iter().flatten());
        match &stroke.brush {
            Brush::Dig => self.note.mix([1]),
            Brush::Zone(zone, is_inside) => self.note.mix([2, zone.index() as u64, u64::from(*is_inside)]),
            Brush::Paint(None) => self.note.mix([3]),
            Brush::Paint(Some(paint)) => {
                self.note_name(&paint.name.0);
                self.note.mix(paint.costs.iter().chain([&paint.speed]).map(|number| number.to_bits().into()));
            }
        }
        let reach = edit::state(self.map).level().widest_reach();
        self.note_area(stroke.bounds.grown(reach), !matches!(stroke.brush, Brush::Zone(..)));
        self.strokes.push(stroke);
        Ok(())
    }

    /// Notes that a solid has come or gone.
    pub fn touch(&mut self, solid: &Solid, has_gone: bool) {
        for (stale, grown) in self.stale.iter_mut().zip(solid.shape.grown.iter()) {
            stale.push(bounds_of(grown));
        }
        self.redrawn.push(bounds_of(&solid.shape.rings));
        self.note.mix([solid.shape.id, solid.shape.is_obstacle.into()]);
        self.note_points(solid.rings().flatten());
        self.note_area(solid.bounds, has_gone);
    }

    fn note_area(&mut self, bounds: Bounds, may_open: bool) {
        self.note_points([&bounds.min, &bounds.max]);
        self.note.mix([may_open.into()]);
        self.note.areas.push(Dirty { bounds, may_open });
    }

    fn note_points<'p>(&mut self, points: impl IntoIterator<Item = &'p Point>) {
        self.note.mix(points.into_iter().map(|point| u64::from(point.x as u32) << 32 | u64::from(point.y as u32)));
    }

    fn note_name(&mut self, name: &str) {
        self.note.mix(name.bytes().map(u64::from).chain([name.len() as u64]));
    }
}
