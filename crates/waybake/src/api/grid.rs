//! What a game that thinks in tiles needs: where the cells are, the cells of a route, and queries among units.

use super::{map::NavMap, options::RouteOptions, pathfinder::Pathfinder};
use crate::{
    base::{Error, ProfileId, invalid},
    geometry::{Coordinates, FloorRow},
    grid::{GridFrame, Occupant},
    routing::{Area, GridCell, Route, searched},
};

/// Where the cells of a map's grid are, on [its floor](NavMap::on_floor). A cell is a column and a row, and need not be on the map.
///
/// ```
/// # let map = waybake::NavMap::from_bytes(include_bytes!("../../examples/town.nav"))?;
/// # let mouse = [40.0, 40.0];
/// if let Ok(grid) = map.grid() {
///     let hovered = grid.cell_at(mouse)?;
///     println!("outline {:?} round {:?}", grid.corners(hovered).collect::<Vec<_>>(), grid.position(hovered));
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GridLayout {
    frame: GridFrame,
    coordinates: Coordinates,
}

impl GridLayout {
    /// The cell that holds a point.
    pub fn cell_at(&self, point: impl Into<[f32; 2]>) -> Result<[i32; 2], Error> {
        Ok(self.frame.tile_at(self.coordinates.position_in(point.into(), "point")?))
    }

    /// The centre of a cell.
    pub fn position(&self, cell: impl Into<[i32; 2]>) -> [f32; 2] {
        self.coordinates.position_out(self.frame.centre_of_tile(cell.into()))
    }

    /// The four or six corners of a cell, in order round it.
    pub fn corners(&self, cell: impl Into<[i32; 2]>) -> impl Iterator<Item = [f32; 2]> {
        let centre = self.frame.centre_of_tile(cell.into());
        self.frame.tiling.corners().map(move |corner| self.coordinates.position_out(centre + corner))
    }

    /// What a step across a side of a cell costs on plain ground. Where the cells are oblong, it is the longer step.
    pub fn step(&self) -> f32 {
        let [across, _, down, _] = self.frame.step_lengths();
        self.coordinates.length_out(across.max(down))
    }

    /// Whether the cells are hexagons, on which routes take [six steps](crate::GridSteps::Six).
    pub fn is_hexagonal(&self) -> bool {
        self.frame.tiling.is_hexagonal()
    }
}

impl NavMap {
    /// Where the cells of the map's grid are. Fails with [`Error::NoGrid`] if it was baked without one.
    pub fn grid(&self) -> Result<GridLayout, Error> {
        self.layout(false)
    }

    /// The same for the grid that is searched [tile by tile](RouteOptions::by_tile).
    pub fn grid_by_tile(&self) -> Result<GridLayout, Error> {
        self.layout(true)
    }

    fn layout(&self, by_tile: bool) -> Result<GridLayout, Error> {
        let mut frame = *self.state().grid_frame(by_tile).ok_or(Error::NoGrid)?;
        frame.tiling.origin += self.state().baked_level().plane.0.floors.tile_shift(self.present_floor());
        Ok(GridLayout { frame, coordinates: self.coordinates().with_floors(FloorRow::SINGLE) })
    }
}

impl Route {
    /// On a [grid](RouteOptions::grid): the cell at each of its points. Any other route has none, and nor has a shaped one.
    pub fn cells(&self, map: &NavMap) -> impl Iterator<Item = GridCell> {
        let (view, frame) = (map.state().view(ProfileId::default()), map.state().grid_frame(self.is_by_tile));
        (0..).zip(self.points.iter().zip(&self.paid)).filter_map(move |(index, (&position, &cost))| {
            let centre = self.in_plane(index as usize, view.coordinates());
            Some(GridCell::of_route(view, frame?, centre, position, cost, index))
        })
    }
}

impl Pathfinder {
    /// The cells that the last search on this map's grid has looked at, with their G, H and F. Only a search
    /// [cell by cell](RouteOptions::cell_by_cell) looks at every cell on its way.
    pub fn searched_cells(&self, map: &NavMap) -> impl Iterator<Item = GridCell> {
        searched(self.router().grid_search(), map.state().view(ProfileId::default()))
    }

    /// Begins one query on the grid among units, which stand on some of its cells.
    ///
    /// ```
    /// use waybake::{Error, GridSteps, NavMap, Pathfinder, RouteOptions};
    ///
    /// fn show_moves(map: &NavMap, knight: [f32; 2], foes: &[[f32; 2]], allies: &[[f32; 2]]) -> Result<(), Error> {
    ///     let options = RouteOptions::new().grid(GridSteps::Four).pay_on_entering(true);
    ///     let mut pathfinder = Pathfinder::new();
    ///     let among = pathfinder.occupied().blocked(foes.iter().copied()).pass_only(allies.iter().copied());
    ///     for (centre, _) in among.area_within(map, knight, 5.0 * map.grid()?.step(), &options)?.cells() {
    ///         println!("highlight {centre:?}");
    ///     }
    ///     Ok(())
    /// }
    /// ```
    pub fn occupied(&mut self) -> Occupied<'_> {
        self.occupants.clear();
        Occupied(self)
    }
}

/// [One query among units](Pathfinder::occupied). A unit takes up the cell that holds its point. Those on the start's
/// cell are passed over, so the lists may hold the unit that moves.
#[derive(Debug)]
#[must_use]
pub struct Occupied<'a>(&'a mut Pathfinder);

impl<'a> Occupied<'a> {
    /// Adds cells that may not be entered, such as those of foes. A diagonal step may pass between two of them.
    pub fn blocked(self, points: impl IntoIterator<Item = impl Into<[f32; 2]>>) -> Occupied<'a> {
        self.with(points, Occupant::Blocking)
    }

    /// Adds cells that may be passed but not stopped on, such as those of allies.
    pub fn pass_only(self, points: impl IntoIterator<Item = impl Into<[f32; 2]>>) -> Occupied<'a> {
        self.with(points, Occupant::Passable)
    }

    fn with(self, points: impl IntoIterator<Item = impl Into<[f32; 2]>>, occupant: Occupant) -> Occupied<'a> {
        self.0.occupants.extend(points.into_iter().map(|point| (point.into(), occupant)));
        self
    }

    /// As [`Pathfinder::route_with`]. A goal that is occupied is out of reach, so to walk up to a unit give a range.
    pub fn route_with(
        self,
        map: &NavMap,
        start: impl Into<[f32; 2]>,
        goal: impl Into<[f32; 2]>,
        options: &RouteOptions,
    ) -> Result<&'a Route, Error> {
        let options = heeding(self.0, map, options)?;
        self.0.route_with(map, start, goal, &options)
    }

    /// As [`Pathfinder::route_to_nearest`].
    pub fn route_to_nearest(
        self,
        map: &NavMap,
        start: impl Into<[f32; 2]>,
        goals: impl IntoIterator<Item = impl Into<[f32; 2]>>,
        options: &RouteOptions,
    ) -> Result<(usize, &'a Route), Error> {
        let options = heeding(self.0, map, options)?;
        self.0.route_to_nearest(map, start, goals, &options)
    }

    /// As [`Pathfinder::area_within`]. The cells that may only be passed are in [`Area::grid_cells`] alone.
    pub fn area_within(
        self,
        map: &NavMap,
        start: impl Into<[f32; 2]>,
        cost: f32,
        options: &RouteOptions,
    ) -> Result<&'a Area, Error> {
        let options = heeding(self.0, map, options)?;
        self.0.area_within(map, start, cost, &options)
    }
}

/// Hands the occupants to the search, and gives the options that make it heed them. They are on the start's floor.
fn heeding(pathfinder: &mut Pathfinder, map: &NavMap, options: &RouteOptions) -> Result<RouteOptions, Error> {
    pathfinder.router_mut().occupants().clear();
    for index in 0..pathfinder.occupants.len() {
        let (point, occupant) = pathfinder.occupants[index];
        let point = map.coordinates().position_in(point, "occupied cell")?;
        pathfinder.router_mut().occupants().push((point, occupant));
    }
    options.among_occupants().ok_or(invalid("options", "those of a grid route, where cells are occupied"))
}
