//! Laying a level's floors side by side in the plane, as one level. A ramp becomes ground on both its floors, with
//! links between them.

use super::{check::on_link, ground, row};
use crate::{
    BakeOptions, Diagnostic, Level, LevelLink, Shape,
    level::LevelRamp,
    meshing::{area, workers},
};
use waybake::internal::{
    bake::floor_id,
    format::{FloorsData, LinkKindData, RampData},
    geometry::{Bounds, FloorRow, Point, Ring, Vec2},
    ranges::{MAX_COORDINATE, RAMP_COST},
};

/// A ramp has a link on each tile, or fewer if there would be more than this.
const MOST_RAMP_LINKS: usize = 32;
/// The finest that a narrow ramp is searched for a place for a link, in shares of a tile.
const FINEST_SPACING: f64 = 1.0 / 8.0;

pub struct Flattened {
    pub level: Level,
    pub floors: FloorsData,
    pub ramps: Vec<RampData>,
    pub warnings: Vec<Diagnostic>,
}

pub fn flatten(mut first: Level, options: &BakeOptions) -> Result<Flattened, Diagnostic> {
    let others = std::mem::take(&mut first.other_floors);
    let mut stack = Stack::new([first].into_iter().chain(others).collect())?;
    let ramps = stack.join_ramps()?;
    let (floors, misfits) = row::arrange(&stack.levels, options)?;
    let row = floors.row();
    let links = stack.take_links(row)?;
    let Stack { levels, mut warnings, .. } = stack;
    warnings.extend(misfits);
    let placed = levels.into_iter().zip(0..).map(|(mut level, index)| {
        if !row.is_single() {
            level.shapes_mut().for_each(|shape| clip(shape, row.strip()));
        }
        level.move_points(&|point| row.unfolded(point.into(), floor_id(index)).into());
        level
    });
    let mut level = placed.reduce(Level::joined).expect("there is a first floor");
    level.links = links;
    Ok(Flattened { level, floors, ramps, warnings })
}

/// The floors while they still lie over each other.
struct Stack {
    levels: Vec<Level>,
    names: Vec<String>,
    /// Per floor: what is not a wall.
    open: Vec<Vec<Ring>>,
    warnings: Vec<Diagnostic>,
}

impl Stack {
    fn new(levels: Vec<Level>) -> Result<Stack, Diagnostic> {
        let names: Vec<_> = levels.iter().map(|level| level.floor_name.clone()).collect();
        if let Some((_, name)) = names.iter().enumerate().find(|(index, name)| names[..*index].contains(name)) {
            return Err(Diagnostic::new(format!("two floors are named {name:?}")).with_help("give each its own name"));
        }
        let open = workers::map(levels.iter().collect(), ground::open_area);
        Ok(Stack { levels, names, open, warnings: Vec::new() })
    }

    fn index_of(&self, name: &str) -> Result<usize, Diagnostic> {
        let exact = self.names.iter().position(|known| known == name);
        let found = exact.or_else(|| self.names.iter().position(|known| known.eq_ignore_ascii_case(name.trim())));
        found.ok_or_else(|| Diagnostic::new(format!("no floor is named {name:?}: the map has {:?}", self.names)))
    }

    fn join_ramps(&mut self) -> Result<Vec<RampData>, Diagnostic> {
        let mut records = Vec::new();
        for own in 0..self.levels.len() {
            for LevelRamp { shape, to } in std::mem::take(&mut self.levels[own].ramps) {
                let corner = shape.paths().flatten().next().copied();
                let placed = |error: Diagnostic| corner.into_iter().fold(error.in_place(shape.label()), Diagnostic::at);
                let floors = [own, self.index_of(&to).map_err(placed)?];
                match self.join(&shape, floors, records.len() as u32) {
                    Ok(record) => records.push(record),
                    Err(warning) => self.warnings.push(placed(warning)),
                }
            }
        }
        if !records.is_empty() {
            self.open = workers::map(self.levels.iter().collect(), ground::open_area);
        }
        Ok(records)
    }

    /// On a ramp, ground that either floor has is ground of both, but for the walls of the ramp's own floor.
    fn join(&mut self, shape: &Shape, floors @ [own, other]: [usize; 2], index: u32) -> Result<RampData, Diagnostic> {
        let joins_nothing = |why: String| {
            Diagnostic::new(format!("this ramp joins nothing, since {why}"))
                .with_help("draw it on a layer of one floor, over or beside its ground, and name the other as its `to`")
        };
        if own == other {
            return Err(joins_nothing(format!("it is on the floor {:?} that it leads to", self.names[own])));
        }
        let outline = area::union(&area::fill(shape)).concat();
        let touches = |floor: &usize| {
            outline.iter().flatten().any(|&corner| area::holds(&self.open[*floor], corner))
                || !area::intersect(&self.open[*floor], &outline).is_empty()
        };
        if let Some(floor) = floors.into_iter().find(|floor| !touches(floor)) {
            return Err(joins_nothing(format!("the floor {:?} has no open ground there", self.names[floor])));
        }
        let railings = area::intersect(&ground::standing_walls(&self.levels[own]), &outline).concat();
        let either = area::intersect(&[&self.open[own][..], &self.open[other]].concat(), &outline).concat();
        let shared = area::subtract(&either, &railings).concat();
        let spots = spots_in(&shared, self.levels[0].tile_size);
        if spots.is_empty() {
            return Err(joins_nothing("it has no room to stand on".into()));
        }
        for floor in floors {
            self.levels[floor].openings.push(shape_of(&shared));
        }
        self.levels[other].walls.push(shape_of(&railings));
        let link = |spot| LevelLink {
            kind: LinkKindData::Ramp { ramp: index },
            label: shape.label().map(str::to_owned),
            ..LevelLink::new("ramp", spot, spot).to_floor(&self.names[other]).cost(RAMP_COST)
        };
        self.levels[own].links.extend(spots.into_iter().map(link));
        let outlines = outline.into_iter().map(Into::into).collect();
        Ok(RampData { outlines, floors: floors.map(|floor| floor as u32) })
    }

    /// The links of all floors, with their ends in the plane.
    fn take_links(&mut self, row: FloorRow) -> Result<Vec<LevelLink>, Diagnostic> {
        let mut links = Vec::new();
        for own in 0..self.levels.len() {
            for mut link in std::mem::take(&mut self.levels[own].links) {
                let other = link.to_floor.take().map_or(Ok(own), |name| self.index_of(&name));
                let floors = [own, other.map_err(|error| on_link(error, &link).at(link.ends[0]))?];
                let is_open =
                    |end: &usize| area::holds(&self.open[floors[*end]], Point::from_pixels(link.ends[*end].into()));
                if let Some(end) = (0..2).find(|end| !is_open(end)) {
                    let (verb, floor) = (["starts", "ends"][end], &self.names[floors[end]]);
                    let on_floor =
                        if self.levels.len() > 1 { format!(" on the floor {floor:?}") } else { String::new() };
                    let lead = if link.is_dispensable { "this link is left out, since it" } else { "the link" };
                    let fault = Diagnostic::new(format!("{lead} {verb} in a wall or outside the map{on_floor}"));
                    let fault = on_link(fault, &link).at(link.ends[end]).with_help("move that end onto open ground");
                    if !link.is_dispensable {
                        return Err(fault);
                    }
                    self.warnings.push(fault);
                    continue;
                }
                link.cost =
                    link.cost
                        .or((floors[0] != floors[1] || link.ends[0] == link.ends[1])
                            .then_some(self.levels[0].tile_size[0]));
                link.ends = [0, 1].map(|end| row.unfolded(link.ends[end].into(), floor_id(floors[end])).into());
                links.push(link);
            }
        }
        Ok(links)
    }
}

/// Points inside some rings, about a tile apart.
fn spots_in(rings: &[Ring], tile: [f64; 2]) -> Vec<[f64; 2]> {
    let Bounds { min, max } = Bounds::around(rings.iter().flatten().copied());
    let (corner, size) = (min.to_pixels(), max.to_pixels() - min.to_pixels());
    let fewest_tiles = (size.x / tile[0] * size.y / tile[1] / MOST_RAMP_LINKS as f64).sqrt().max(1.0);
    let spacings =
        std::iter::successors(Some(1.0), |share| Some(share / 2.0)).take_while(|&share| share >= FINEST_SPACING);
    let spots = |share: f64| {
        let count = |length: f64, side: f64| (length / (share * fewest_tiles * side)).round().clamp(1.0, 1024.0) as u32;
        let [columns, rows] = [count(size.x, tile[0]), count(size.y, tile[1])];
        let middle = |step: u32, steps: u32| (f64::from(step) + 0.5) / f64::from(steps);
        let all = (0..columns * rows)
            .map(|at| corner + Vec2::new(size.x * middle(at % columns, columns), size.y * middle(at / columns, rows)));
        let is_inside = |&spot: &Vec2| {
            let Point { x, y } = Point::from_pixels(spot);
            [(-4, 0), (4, 0), (0, -4), (0, 4)]
                .into_iter()
                .all(|(across, down)| area::holds(rings, Point { x: x + across, y: y + down }))
        };
        all.filter(is_inside).map(<[f64; 2]>::from).collect::<Vec<_>>()
    };
    spacings.filter(|_| !rings.is_empty()).map(spots).find(|spots| !spots.is_empty()).unwrap_or_default()
}

/// Cuts off what hangs so far over the map's side that it would reach another floor.
fn clip(shape: &mut Shape, [left, right]: [f64; 2]) {
    if shape.paths().flatten().any(|[x, _]| !(left..=right).contains(x)) {
        let strip = Shape::rectangle(left, -MAX_COORDINATE, right - left, 2.0 * MAX_COORDINATE);
        let inside = area::intersect(&area::fill(shape), &area::fill(&strip)).concat();
        *shape = Shape { label: shape.label.take(), ..shape_of(&inside) };
    }
}

fn shape_of(rings: &[Ring]) -> Shape {
    Shape::outlines(rings.iter().map(|ring| ring.iter().map(|point| point.to_pixels().into()).collect()))
}
