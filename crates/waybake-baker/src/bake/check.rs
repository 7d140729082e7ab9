//! Refusing a level or options that make no sense, and saying where.

use crate::{BakeOptions, Diagnostic, Level, LevelLink, Shape, meshing::area};
use waybake::internal::{
    geometry::{Point, Ring, Vec2},
    ranges::{COSTS, MAX_COORDINATE, MAX_LINK_COST, MAX_RADIUS, STRETCHES},
};

/// The most points in a level's shapes. A mesh has about as many triangles.
const MOST_POINTS: usize = 8_000_000;

pub fn level(level: &Level) -> Result<(), Diagnostic> {
    level.each_floor().try_for_each(floor)
}

fn floor(level: &Level) -> Result<(), Diagnostic> {
    let shapes = (level.floors.iter().chain(&level.walls).chain(&level.openings))
        .chain(level.terrain.iter().map(|terrain| &terrain.0))
        .chain(level.slow_ground.iter().map(|slow| &slow.0))
        .chain(level.zones.iter().map(|zone| &zone.1))
        .chain(level.doors.iter().map(|door| &door.shape))
        .chain(level.ledges.iter().map(|ledge| &ledge.wall))
        .chain(level.ramps.iter().map(|ramp| &ramp.shape));
    let mut count = 0;
    for shape in shapes {
        count += shape.paths().map(<[_]>::len).sum::<usize>();
        shape.paths().flatten().try_for_each(|&at| point(at)).map_err(|error| error.in_place(shape.label()))?;
    }
    if count > MOST_POINTS {
        let message = format!("the level's shapes have {count} points, and the limit is {MOST_POINTS}");
        return Err(Diagnostic::new(message).with_help("split the map, or draw its shapes with fewer points"));
    }
    level.tile_size.iter().try_for_each(|&side| positive("the tile size", side))?;
    for (shape, terrain) in &level.terrain {
        terrain.cost.map_or(Ok(()), cost).map_err(|error| on_shape(error, shape))?;
    }
    for (shape, factor) in &level.slow_ground {
        positive("the speed factor", *factor).map_err(|error| on_shape(error, shape))?;
    }
    for link in &level.links {
        link.ends.iter().try_for_each(|&end| point(end)).map_err(|error| on_link(error, link))?;
        let is_priced_later = link.cost.is_none() && link.to_floor.is_some();
        let is_in_range = link_cost(link) > 0.0 && link_cost(link) <= MAX_LINK_COST;
        if !is_priced_later && !is_in_range {
            let error = Diagnostic::new(format!("the cost is {}, which is out of range", link_cost(link)));
            return Err(on_link(error, link)
                .at(link.ends[0])
                .with_help("use a number above 0: the price as a length in pixels"));
        }
    }
    for ledge in &level.ledges {
        ledge.ways.iter().flatten().try_for_each(|&end| point(end)).map_err(|error| on_shape(error, &ledge.wall))?;
    }
    for marker in &level.markers {
        let on_marker = |error: Diagnostic| error.in_place(&*format!("marker {:?}", marker.name));
        marker.points.first().ok_or_else(|| on_marker(Diagnostic::new("it has no points")))?;
        marker.points.iter().try_for_each(|&at| point(at)).map_err(on_marker)?;
    }
    Ok(())
}

pub fn options(options: &BakeOptions) -> Result<(), Diagnostic> {
    positive("the scale of the game's coordinates", options.coordinates.scale())?;
    if !STRETCHES.contains(&options.coordinates.stretch()) {
        let error = Diagnostic::new(format!("the stretch is {}, which is out of range", options.coordinates.stretch()));
        let (least, most) = STRETCHES.into_inner();
        return Err(error.with_help(format!("use a tile's width over its height, from {least} to {most}")));
    }
    point(options.coordinates.to_pixels([0.0; 2]))
        .map_err(|error| error.in_place("the origin of the game's coordinates"))?;
    options.open_ground_spacing.map_or(Ok(()), |spacing| positive("the spacing of open ground", spacing))?;
    for (index, profile) in options.profiles.iter().enumerate() {
        let place = format!("profile {:?}", profile.name);
        if options.profiles[..index].iter().any(|earlier| earlier.name == profile.name) {
            return Err(Diagnostic::new("two profiles have this name")
                .in_place(&*place)
                .with_help("give each its own"));
        }
        if !(0.0..=MAX_RADIUS).contains(&profile.radius) {
            let error = Diagnostic::new(format!("the radius is {}, which is out of range", profile.radius));
            return Err(error.in_place(&*place).with_help(format!("use a number of pixels from 0 to {MAX_RADIUS}")));
        }
        for (terrain, price) in &profile.costs {
            price.map_or(Ok(()), cost).map_err(|error| error.in_place(&*format!("{place}, terrain {terrain:?}")))?;
        }
    }
    Ok(())
}

/// `ground` is all that is not a wall.
pub fn link_ends(links: &[LevelLink], ground: &[Ring]) -> Result<(), Diagnostic> {
    for link in links {
        for (end, verb) in link.ends.into_iter().zip(["starts", "ends"]) {
            if !area::holds(ground, Point::from_pixels(end.into())) {
                let error = Diagnostic::new(format!("the link {verb} in a wall or outside the map"));
                return Err(on_link(error, link).at(end).with_help("move that end onto open ground"));
            }
        }
    }
    Ok(())
}

pub fn link_cost(link: &LevelLink) -> f64 {
    link.cost.unwrap_or_else(|| Vec2::from(link.ends[0]).distance(link.ends[1].into()))
}

pub fn on_link(diagnostic: Diagnostic, link: &LevelLink) -> Diagnostic {
    diagnostic.in_place(&*link.label.clone().unwrap_or_else(|| format!("link {:?}", link.name)))
}

fn on_shape(diagnostic: Diagnostic, shape: &Shape) -> Diagnostic {
    let diagnostic = diagnostic.in_place(shape.label());
    match shape.paths().flatten().next() {
        Some(&corner) => diagnostic.at(corner),
        None => diagnostic,
    }
}

fn point([x, y]: [f64; 2]) -> Result<(), Diagnostic> {
    if !(x.is_finite() && y.is_finite()) {
        return Err(Diagnostic::new(format!("the point {x}, {y} is not finite")));
    }
    if x.abs().max(y.abs()) > MAX_COORDINATE {
        let error = Diagnostic::new(format!("the point {x}, {y} is too far from the origin"));
        return Err(error.with_help(format!("keep everything within {MAX_COORDINATE} px of it")));
    }
    Ok(())
}

fn cost(cost: f64) -> Result<(), Diagnostic> {
    if COSTS.contains(&(cost as f32)) {
        return Ok(());
    }
    let help = format!("use a number from {} to {}, where plain ground is 1", COSTS.start(), COSTS.end());
    Err(Diagnostic::new(format!("the cost is {cost}, which is out of range")).with_help(help))
}

fn positive(what: &str, value: f64) -> Result<(), Diagnostic> {
    if value > 0.0 && (value as f32).is_normal() {
        return Ok(());
    }
    Err(Diagnostic::new(format!("{what} is {value}, which is out of range")).with_help("use a number above 0"))
}
