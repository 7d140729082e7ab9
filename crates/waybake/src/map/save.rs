//! A map's changes as the records of a save, and back. Whatever the records hold, what passes here is safe to query.

use super::{
    changes::{Changes, MOST_PLOTS_ACROSS, PLOT_SHIFTS, off_mesh},
    history::{Dirty, History, MOST_AREAS},
    level::Level,
    solids::Solid,
};
use crate::{
    base::{
        DoorId, ObstacleId,
        ranges::{COSTS, MAX_LINK_COST},
        require,
    },
    format::{
        LevelData, Outlines,
        save::{ChangesData, CoverData, PlotData, SolidData},
    },
    geometry::Point,
};
use std::sync::Arc;

/// Ids of obstacles stay below this, so that each is exact as a number in JavaScript.
const MOST_OBSTACLES: u64 = 1 << 53;

pub fn record(changes: &Changes) -> ChangesData {
    let Changes { history, solids, plots, .. } = changes;
    ChangesData {
        revision: history.revision,
        shape: changes.shape,
        areas: history.areas.iter().map(|&(revision, area)| (revision, area.bounds, area.may_open)).collect(),
        open_doors: changes.open_doors.clone().into(),
        open_links: changes.open_links.clone().into(),
        fixtures: (*changes.fixtures).clone(),
        next_obstacle: changes.next_obstacle.0,
        solids: solids.iter().map(|solid| solid.shape.clone()).collect(),
        plot_shift: plots.quilt.squares.shift() as u8,
        plots: plots.quilt.iter().map(|(square, plot)| (square as u32, plot.clone())).collect(),
        least_cost: plots.least_cost,
        is_felt: plots.is_felt,
    }
}

pub fn changes(record: ChangesData, level: &Level) -> Result<Changes, &'static str> {
    check(&record, &level.record)?;
    let mut changes = Changes::none(level, record.shape, record.plot_shift.into());
    let areas = record.areas.iter().map(|&(revision, bounds, may_open)| (revision, Dirty { bounds, may_open }));
    changes.history = History { revision: record.revision, areas: areas.collect() };
    changes.open_doors = record.open_doors.into_vec();
    changes.open_links = record.open_links.into_vec();
    Arc::make_mut(&mut changes.links).extend(record.fixtures.links.iter().map(off_mesh));
    changes.fixtures = Arc::new(record.fixtures);
    changes.next_obstacle = ObstacleId(record.next_obstacle);
    for shape in record.solids.into_vec() {
        let is_added = shape.id >= level.record.doors.len() as u64 && shape.id <= u32::MAX.into();
        let is_door = is_added && changes.check_door(DoorId(shape.id as u32)).is_ok();
        require(if shape.is_obstacle { shape.id < record.next_obstacle } else { is_door }, "a solid has a wrong id")?;
        changes.solids.add(Solid::new(shape));
    }
    for (square, plot) in record.plots.into_vec() {
        require((square as usize) < changes.plots.quilt.squares.count(), "a plot is outside the map")?;
        changes.plots.set(level, square as usize, plot);
    }
    changes.plots.least_cost = changes.plots.least_cost.min(record.least_cost);
    changes.plots.is_felt |= record.is_felt;
    Ok(changes)
}

fn check(record: &ChangesData, level: &LevelData) -> Result<(), &'static str> {
    let ChangesData { fixtures, open_doors, open_links, .. } = record;
    let areas = record.areas.iter().flat_map(|(_, bounds, _)| [&bounds.min, &bounds.max]);
    require(record.areas.len() <= MOST_AREAS && are_in_range(areas), "its history is out of range")?;
    require(open_doors.len() == level.doors.len() + fixtures.doors.len(), "it has a wrong number of doors")?;
    require(open_links.len() == level.links.len() + fixtures.links.len(), "it has a wrong number of links")?;
    for (removed, states, state) in
        [(&fixtures.removed_doors, open_doors, true), (&fixtures.removed_links, open_links, false)]
    {
        let are_gone = removed.iter().all(|&index| states.get(index as usize) == Some(&state));
        require(are_gone && removed.is_sorted(), "a door or a link is removed wrongly")?;
    }
    for link in fixtures.links.iter() {
        require(link.cost > 0.0 && link.cost <= MAX_LINK_COST && are_in_range(&link.ends), "a link is out of range")?;
    }

    let are_in_order = record.solids.is_sorted_by(|a, b| (a.is_obstacle, a.id) < (b.is_obstacle, b.id));
    require(are_in_order && record.next_obstacle <= MOST_OBSTACLES, "a solid has a wrong id")?;
    record.solids.iter().try_for_each(|solid| check_solid(solid, level))?;

    let extent = level.bounds.max.x.abs_diff(level.bounds.min.x).max(level.bounds.max.y.abs_diff(level.bounds.min.y));
    let shift = u32::from(record.plot_shift);
    require(PLOT_SHIFTS.contains(&shift) && extent >> shift <= 2 * MOST_PLOTS_ACROSS, "its plots have a wrong size")?;
    require(record.plots.is_sorted_by(|a, b| a.0 < b.0), "its plots are out of order")?;
    require(is_cost(record.least_cost), "a cost is out of range")?;
    record.plots.iter().try_for_each(|(_, plot)| check_plot(plot, level, level.zones.len() + fixtures.zones.len()))
}

fn check_solid(solid: &SolidData, level: &LevelData) -> Result<(), &'static str> {
    require(solid.grown.len() == level.profiles.len(), "a solid has a wrong number of profiles")?;
    require(solid.outline.iter().flatten().all(|value| value.is_finite()), "an outline is not finite")?;
    solid.grown.iter().chain([&solid.rings]).try_for_each(check_outlines)
}

fn check_plot(plot: &PlotData, level: &LevelData, zones: usize) -> Result<(), &'static str> {
    require(plot.walls.len() == level.profiles.len(), "a plot has a wrong number of profiles")?;
    for (cover, outlines) in plot.regions.iter() {
        check_cover(cover, level, zones)?;
        check_outlines(outlines)?;
    }
    for walls in plot.walls.iter().flatten() {
        require(walls.edges.iter().all(|ends| ends[0] != ends[1] && are_in_range(ends)), "a wall is out of range")?;
        check_outlines(&walls.walkable)?;
    }
    Ok(())
}

fn check_cover(cover: &CoverData, level: &LevelData, zones: usize) -> Result<(), &'static str> {
    require(cover.terrain as usize <= level.terrains.len(), "the ground names an unknown terrain")?;
    require(cover.zones.iter().all(|zone| zone.index() < zones), "the ground names an unknown zone")?;
    let mut speeds = cover.paint.iter().map(|paint| paint.speed).chain([cover.speed]);
    require(speeds.all(|speed| speed > 0.0 && speed.is_finite()), "a speed is out of range")?;
    let Some(paint) = &cover.paint else { return Ok(()) };
    require(paint.costs.len() == level.profiles.len(), "a paint has a wrong number of profiles")?;
    require(paint.costs.iter().copied().all(is_cost), "a cost is out of range")
}

fn check_outlines(outlines: &Outlines) -> Result<(), &'static str> {
    require(outlines.iter().all(|ring| ring.len() >= 3 && are_in_range(ring.iter())), "an outline is out of range")
}

fn is_cost(cost: f32) -> bool {
    COSTS.contains(&cost) || cost == f32::INFINITY
}

fn are_in_range<'a>(points: impl IntoIterator<Item = &'a Point>) -> bool {
    points.into_iter().all(|point| point.is_in_range())
}
