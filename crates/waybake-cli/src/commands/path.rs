//! `waybake path`: one route, or a table of them.

use crate::{
    changes::Changes,
    grid::{GridFlags, OccupantFlags},
    nav::{GoalFloorFlag, NavArguments, ProfileFlag, floor_name},
    output::Output,
    picture::{self, PictureFile, PictureFlags, Subject},
    pixels::{self, Place, Xy},
    table,
};
use anyhow::{Context, Result, bail};
use serde::Serialize;
use std::{
    fmt,
    path::{Path, PathBuf},
    process::ExitCode,
};
use waybake::{Error, NavMap, Pathfinder, Route, RouteOptions};

const POINTS_PER_LINE: usize = 6;

#[derive(clap::Args)]
pub struct Arguments {
    /// The start: X,Y or the name of a marker
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, requires = "to", required_unless_present = "queries")]
    from: Option<Place>,
    /// The goal: X,Y or the name of a marker
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, requires = "from")]
    to: Option<Place>,
    /// A table with the columns x, y, goal_x and goal_y; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to"])]
    queries: Option<PathBuf>,
    /// Move an end that is in a wall out of it, and get as close to the goal as possible
    #[arg(long)]
    nearest: bool,
    #[command(flatten)]
    grid: GridFlags,
    #[command(flatten)]
    occupants: OccupantFlags,
    /// Draw the routes on the map: a .png or an .svg
    #[arg(long, value_name = "FILE")]
    picture: Option<PictureFile>,
    #[command(flatten)]
    profile: ProfileFlag,
    #[command(flatten)]
    goal_floor: GoalFloorFlag,
    #[command(flatten)]
    nav: NavArguments,
    #[command(flatten)]
    changes: Changes,
    #[command(flatten)]
    picture_flags: PictureFlags,
}

pub fn run(mut arguments: Arguments, output: &mut Output) -> Result<ExitCode> {
    let mut map = arguments.nav.load(output)?;
    arguments.changes.apply(&mut map)?;
    let profile = arguments.profile.of(&map)?;
    let start_map = arguments.nav.on_floor_of(&map, arguments.from.as_ref())?;
    let goal_floor = arguments.goal_floor.of(&start_map, arguments.to.as_ref())?;
    let map = start_map;
    let options =
        RouteOptions::new().goal_floor(goal_floor).profile(profile).snap(arguments.nearest).partial(arguments.nearest);
    let mut options = arguments.grid.applied_to(options, &map, &arguments.nav)?;
    let (grid, occupants) = (arguments.grid.cells(&map, profile), arguments.occupants.positions(&map)?);
    if grid.is_some() {
        // The picture of a single route shows the cells that plain A* looks at.
        options = options.cell_by_cell(arguments.picture.is_some() && arguments.queries.is_none());
        arguments.picture_flags = arguments.picture_flags.on_grid(arguments.grid.by_tile);
    }

    let queries = arguments.queries(&map, output)?;
    let is_single = arguments.queries.is_none();
    let draw_map = |_| arguments.picture_flags.scene(&arguments.nav, &map, profile, Subject::Action, output);
    let mut scene = arguments.picture.as_ref().map(draw_map).transpose()?;

    let (mut pathfinder, mut code) = (Pathfinder::new(), ExitCode::SUCCESS);
    for ends in queries {
        let [start, goal] = ends.map(|end| map.coordinates().to_game(end));
        let outcome = if grid.is_some() {
            let [blocked, pass_only] = occupants.each_ref().map(|positions| positions.iter().copied());
            pathfinder.occupied().blocked(blocked).pass_only(pass_only).route_with(&map, start, goal, &options).cloned()
        } else {
            pathfinder.route_with(&map, start, goal, &options).cloned()
        };
        if let Some(scene) = &mut scene {
            let searched = grid.filter(|_| is_single);
            if let Some(grid) = searched {
                picture::draw_search(scene, &map, grid, &pathfinder);
                picture::draw_occupants(scene, grid, &occupants);
            }
            picture::draw_route(scene, &map, ends, outcome.as_ref().ok(), is_single);
            if let Some(grid) = searched {
                picture::draw_scores(scene, &map, grid, &pathfinder);
            }
        }
        let answer = Answer::new(&map, ends, outcome).with_context(|| format!("{} to {}", Xy(ends[0]), Xy(ends[1])))?;
        if is_single {
            output.report(&answer, format_args!("{answer:#}"));
            code = if answer.route.is_some() { ExitCode::SUCCESS } else { ExitCode::FAILURE };
        } else {
            output.report(&answer, &answer);
        }
    }
    if let (Some(file), Some(scene)) = (&arguments.picture, &scene) {
        file.save(scene)?;
    }
    Ok(code)
}

impl Arguments {
    /// The start and the goal of each route that is asked for.
    fn queries(&self, map: &NavMap, output: &mut Output) -> Result<Vec<[[f64; 2]; 2]>> {
        match (&self.queries, &self.from, &self.to) {
            (Some(file), ..) => read_queries(file, output),
            (None, Some(from), Some(to)) => Ok(vec![[from.on(map)?, to.on(map)?]]),
            _ => bail!("give --from and --to, or --queries"),
        }
    }
}

/// The start and the goal in each row of a table.
pub fn read_queries(file: &Path, output: &mut Output) -> Result<Vec<[[f64; 2]; 2]>> {
    let rows = table::read(file, ["x", "y", "goal_x", "goal_y"], output)?;
    Ok(rows.iter().map(|row| row.values).map(|[x, y, goal_x, goal_y]| [[x, y], [goal_x, goal_y]]).collect())
}

#[derive(Serialize)]
struct Answer {
    #[serde(skip)]
    ends: [[f64; 2]; 2],
    status: Status,
    #[serde(flatten)]
    route: Option<PixelRoute>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Status {
    Found,
    Partial,
    Unreachable,
    StartOutside,
    GoalOutside,
}

#[derive(Serialize)]
struct PixelRoute {
    length: f64,
    cost: f64,
    points: Vec<[f64; 2]>,
    /// On the grid: the column and the row at each point.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    cells: Vec<[i32; 2]>,
    /// Per point. Empty on a map with one floor.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    floors: Vec<String>,
    doors: Vec<String>,
    links: Vec<TakenLink>,
}

#[derive(Serialize)]
struct TakenLink {
    name: String,
    /// The index of the point at which it is entered.
    point: usize,
}

impl Answer {
    /// Having no route is an answer. Any other error is the input's fault.
    fn new(map: &NavMap, ends: [[f64; 2]; 2], outcome: Result<Route, Error>) -> Result<Answer, Error> {
        let (status, route) = match outcome {
            Ok(route) if route.is_partial() => (Status::Partial, Some(route)),
            Ok(route) => (Status::Found, Some(route)),
            Err(Error::Unreachable) => (Status::Unreachable, None),
            Err(Error::StartOutside) => (Status::StartOutside, None),
            Err(Error::GoalOutside) => (Status::GoalOutside, None),
            Err(error) => return Err(error),
        };
        Ok(Answer { ends, status, route: route.map(|route| PixelRoute::new(map, &route)) })
    }
}

impl PixelRoute {
    fn new(map: &NavMap, route: &Route) -> PixelRoute {
        let doors = route.doors().iter().filter_map(|&id| map.doors().iter().find(|door| door.id() == id));
        let links = route.links().iter().filter_map(|taken| {
            let link = map.links().iter().find(|link| link.id() == taken.link())?;
            Some(TakenLink { name: link.name().into(), point: taken.point() })
        });
        PixelRoute {
            length: pixels::length(map, route.length()),
            cost: pixels::length(map, route.cost()),
            points: pixels::points(map, route.points()),
            cells: route.cells(map).map(|cell| cell.cell()).collect(),
            floors: route.floors().filter_map(|floor| floor_name(map, floor)).map(Into::into).collect(),
            doors: doors.map(|door| door.name().into()).collect(),
            links: links.collect(),
        }
    }
}

/// One line; the alternate form adds the points.
impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verdict = match self.status {
            Status::Found => "found",
            Status::Partial => "partial",
            Status::Unreachable => "unreachable",
            Status::StartOutside => "the start is outside the walkable area",
            Status::GoalOutside => "the goal is outside the walkable area",
        };
        write!(f, "{} to {}: {verdict}", Xy(self.ends[0]), Xy(self.ends[1]))?;
        let Some(route) = &self.route else { return Ok(()) };
        write!(f, ", length {:.1}, cost {:.1}, {} points", route.length, route.cost, route.points.len())?;
        route.doors.iter().try_for_each(|door| write!(f, ", through {door:?}"))?;
        route.links.iter().try_for_each(|link| write!(f, ", by {:?}", link.name))?;
        let floors: Vec<_> = route.floors.chunk_by(PartialEq::eq).map(|stretch| format!("{:?}", stretch[0])).collect();
        if !floors.is_empty() {
            write!(f, ", on {}", floors.join(" then "))?;
        }
        if f.alternate() {
            for line in route.points.chunks(POINTS_PER_LINE) {
                writeln!(f)?;
                line.iter().try_for_each(|[x, y]| write!(f, "  {x:.1},{y:.1}"))?;
            }
        }
        Ok(())
    }
}
