//! Goals that many movers share.

use super::{map::NavMap, options::RouteOptions};
use crate::{
    base::Error,
    geometry::Vec2,
    map::ProfileView,
    routing::{PreparedGoals, Route, RouteQuery, Router},
};

/// A goal, or a set of goals, prepared once for any number of movers. It gives the cost, the direction or the route
/// from anywhere to the nearest goal, and so serves as a flow field.
///
/// Preparing takes time in proportion to the map. When the map has changed, the next question prepares it again.
///
/// ```
/// use waybake::{GoalField, NavMap, RouteOptions};
///
/// # let map = NavMap::from_bytes(include_bytes!("../../examples/town.nav"))?;
/// let (farm, hero) = (map.marker("farm")?.position(), map.markers()[0].position());
/// let mut to_farm = GoalField::new(&map, [farm], &RouteOptions::new())?;
/// let [x, y] = to_farm.direction(&map, hero)?;
/// println!("go towards {x}, {y}; it costs {}", to_farm.cost(&map, hero)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct GoalField {
    goals: PreparedGoals,
    options: RouteOptions,
    router: Router,
}

impl GoalField {
    /// Prepares some goals. Those that are in a wall are passed over, unless the options snap them.
    ///
    /// With a range, a grid or extra costs in the options the answers are right, but each takes as long as
    /// [`Pathfinder::route_to_nearest`](crate::Pathfinder::route_to_nearest).
    pub fn new(
        map: &NavMap,
        goals: impl IntoIterator<Item = impl Into<[f32; 2]>>,
        options: &RouteOptions,
    ) -> Result<GoalField, Error> {
        let mut field = GoalField { goals: PreparedGoals::default(), options: *options, router: Router::default() };
        field.set_goals(map, goals)?;
        Ok(field)
    }

    /// Prepares other goals in the same memory. After an error the goals are as they were.
    pub fn set_goals(
        &mut self,
        map: &NavMap,
        goals: impl IntoIterator<Item = impl Into<[f32; 2]>>,
    ) -> Result<(), Error> {
        let (view, query) = self.options.resolve(map)?;
        let goals = goals.into_iter().map(|goal| self.options.of_goals(map).position_in(goal.into(), "goal"));
        self.goals.set(goals.collect::<Result<_, _>>()?);
        self.goals.prepare(&mut self.router, view, &query);
        Ok(())
    }

    /// The cost from `start` to the nearest goal. Far from the goals it is an estimate, within 3% of the route's.
    pub fn cost(&mut self, map: &NavMap, start: impl Into<[f32; 2]>) -> Result<f32, Error> {
        let (view, start, query) = self.resolve(map, start.into())?;
        Ok(map.coordinates().length_out(self.goals.cost(&mut self.router, view, start, &query)?))
    }

    /// The direction in which the route from `start` sets out, as a unit vector. It is zero at a goal.
    pub fn direction(&mut self, map: &NavMap, start: impl Into<[f32; 2]>) -> Result<[f32; 2], Error> {
        let (view, start, query) = self.resolve(map, start.into())?;
        let [from, to] = self.goals.first_stretch(&mut self.router, view, start, &query)?;
        let [x, y] = map.coordinates().vector_out((to - from).unit());
        let Vec2 { x, y } = Vec2::new(x.into(), y.into()).unit();
        Ok([x as f32, y as f32])
    }

    /// The index of the nearest goal, and the route to it.
    pub fn route(&mut self, map: &NavMap, start: impl Into<[f32; 2]>) -> Result<(usize, &Route), Error> {
        let (view, start, query) = self.resolve(map, start.into())?;
        let (index, path) = self.goals.path(&mut self.router, view, start, &query)?;
        Ok((index, self.router.describe(view, path)))
    }

    fn resolve<'a>(&self, map: &'a NavMap, start: [f32; 2]) -> Result<(ProfileView<'a>, Vec2, RouteQuery), Error> {
        let start = map.coordinates().position_in(start, "start")?;
        let (view, query) = self.options.resolve(map)?;
        Ok((view, start, query))
    }
}
