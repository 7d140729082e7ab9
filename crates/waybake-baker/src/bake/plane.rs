//! Laying a level out in the plane, where distances are those on the ground and floors lie side by side. The rest of
//! the bake knows only the plane.

use super::{check, floors, ledges};
use crate::{BakeOptions, Diagnostic, Level, LevelLink};
use std::borrow::Cow;
use waybake::internal::format::{FloorsData, LinkKindData, PlaneData};

pub struct Plane<'a> {
    pub level: Cow<'a, Level>,
    pub record: PlaneData,
    pub warnings: Vec<Diagnostic>,
}

impl<'a> Plane<'a> {
    pub fn new(drawn: &'a Level, options: &BakeOptions) -> Result<Plane<'a>, Diagnostic> {
        let record = PlaneData { stretch: options.coordinates.stretch(), ..PlaneData::default() };
        let mut plane = Plane { level: Cow::Borrowed(drawn), record, warnings: Vec::new() };
        plane.stretch()?;
        plane.flatten(options).map_err(|error| plane.as_drawn(error))?;
        if !plane.level.ledges.is_empty() {
            ledges::resolve(plane.level.to_mut());
        }
        let mut link_kinds: Vec<_> = plane.level.links.iter().map(|link| link.kind).collect();
        link_kinds.truncate(link_kinds.iter().rposition(|&kind| kind != LinkKindData::Jump).map_or(0, |last| last + 1));
        plane.record.link_kinds = link_kinds.into();
        Ok(plane)
    }

    /// An error or a warning about a point of the plane, with that point where Tiled draws it.
    pub fn as_drawn(&self, mut diagnostic: Diagnostic) -> Diagnostic {
        let (Some(point), row) = (diagnostic.position(), self.record.floors.row()) else { return diagnostic };
        let (floor, folded) = (row.floor_at(point.into()).index(), row.folded(point.into()));
        if floor > 0 {
            let floor = format!("floor {:?}", self.record.floors.floors[floor].name.0);
            let place = diagnostic.place().map_or(floor.clone(), |place| format!("{floor}, {place}"));
            diagnostic = diagnostic.in_place(&*place);
        }
        diagnostic.at([folded.x, folded.y / self.record.stretch])
    }

    fn stretch(&mut self) -> Result<(), Diagnostic> {
        let stretch = self.record.stretch;
        if stretch == 1.0 {
            return Ok(());
        }
        let level = self.level.to_mut();
        level.transform(&|[x, y]| [x, y * stretch]);
        level.tile_size[1] *= stretch;
        check::level(level)
    }

    fn flatten(&mut self, options: &BakeOptions) -> Result<(), Diagnostic> {
        let Level { other_floors, ramps, floor_name, links, .. } = &*self.level;
        let is_plain = |link: &LevelLink| link.to_floor.is_none() && !link.is_dispensable;
        if other_floors.is_empty()
            && ramps.is_empty()
            && floor_name == FloorsData::USUAL_NAME
            && links.iter().all(is_plain)
        {
            return Ok(());
        }
        let flat = floors::flatten(Level::clone(&self.level), options)?;
        (self.record.floors, self.record.ramps) = (flat.floors, flat.ramps.into());
        (self.level, self.warnings) = (Cow::Owned(flat.level), flat.warnings);
        Ok(())
    }
}
