//! What a mover can be told to do.

use super::{settings::check_amount, state::MoverId};
use crate::{
    base::{Error, FloorId},
    geometry::{Coordinates, Vec2},
    routing::Route,
};

/// Where a mover is to go. It holds until it is done or another replaces it. Giving a mover the order that it
/// already has changes nothing.
///
/// ```
/// use waybake::Order;
///
/// let rounds = Order::patrol([[40.0, 40.0], [200.0, 40.0], [200.0, 120.0]]).dwell(1.5);
/// let shelter = Order::go_to([300.0, 80.0]).or_else([60.0, 200.0]).partial(true);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Order {
    pub(crate) stops: Vec<[f32; 2]>,
    pub(crate) fallbacks: Vec<[f32; 2]>,
    /// Those of the stops, and then of the fallbacks. One past its end is on the first floor.
    pub(crate) floors: Vec<FloorId>,
    pub(crate) repeats: bool,
    pub(crate) quarry: Option<MoverId>,
    pub(crate) route: Option<Box<Route>>,
    pub(crate) dwell: f32,
    pub(crate) range: f32,
    pub(crate) partial: bool,
    pub(crate) speed: Option<f32>,
    pub(crate) patience: f32,
}

impl Order {
    /// What a mover has while it has no order.
    pub(crate) fn empty() -> Order {
        Order {
            stops: Vec::new(),
            fallbacks: Vec::new(),
            floors: Vec::new(),
            repeats: false,
            quarry: None,
            route: None,
            dwell: 0.0,
            range: 0.0,
            partial: false,
            speed: None,
            patience: 3.0,
        }
    }

    /// Go to a point and stay there. Movers that are sent to the same point settle round it.
    pub fn go_to(goal: impl Into<[f32; 2]>) -> Order {
        Order::through([goal])
    }

    /// Pass through these waypoints in order, and stay at the last.
    pub fn through(waypoints: impl IntoIterator<Item = impl Into<[f32; 2]>>) -> Order {
        Order { stops: waypoints.into_iter().map(Into::into).collect(), ..Order::empty() }
    }

    /// Go round these waypoints for ever, from the last back to the first.
    pub fn patrol(waypoints: impl IntoIterator<Item = impl Into<[f32; 2]>>) -> Order {
        Order { repeats: true, ..Order::through(waypoints) }
    }

    /// Catch up with another mover of the crowd, and again whenever it moves away. To chase anything else, call
    /// [`Crowd::move_goal`](crate::Crowd::move_goal) as it moves.
    pub fn chase(quarry: MoverId) -> Order {
        Order { quarry: Some(quarry), ..Order::empty() }
    }

    /// Walk a route that the game has found. If the mover loses it, or it is blocked, it plans its own to the end.
    pub fn follow(route: &Route) -> Order {
        Order { route: Some(Box::new(route.clone())), ..Order::through(route.points().last().copied()) }
            .on_floors(route.floors().next_back())
            .tidied()
    }

    /// Puts its points on a floor: all that it has so far, but those that have been given one. Others are on the first.
    ///
    /// ```
    /// # use waybake::{FloorId, Order};
    /// # let (attic, cellar) = (FloorId::default(), FloorId::default());
    /// let hide = Order::go_to([40.0, 40.0]).on_floor(attic).or_else([60.0, 20.0]).on_floor(cellar);
    /// ```
    #[must_use]
    pub fn on_floor(self, floor: FloorId) -> Order {
        self.on_floors(std::iter::repeat(floor))
    }

    /// The same with a floor for each point in turn, as for a patrol that goes up and down stairs.
    #[must_use]
    pub fn on_floors(mut self, floors: impl IntoIterator<Item = FloorId>) -> Order {
        let without = self.stops.len() + self.fallbacks.len() - self.floors.len();
        self.floors.extend(floors.into_iter().take(without));
        self
    }

    /// Waits this many seconds at each waypoint on the way.
    #[must_use]
    pub fn dwell(self, seconds: f32) -> Order {
        Order { dwell: seconds, ..self }
    }

    /// Stops once the goal is this near and in sight. A chase measures it between the two bodies.
    ///
    /// Walls, closed doors and obstacles block sight. Blocked terrain such as water does not, and neither does the
    /// building that holds the goal. A mover that finds no room within range waits nearby, and says so.
    #[must_use]
    pub fn range(self, range: f32) -> Order {
        Order { range, ..self }
    }

    /// Adds a goal to go to instead, if those before it are unreachable or the way stays blocked.
    #[must_use]
    pub fn or_else(mut self, goal: impl Into<[f32; 2]>) -> Order {
        self.fallbacks.push(goal.into());
        self
    }

    /// Sets how many seconds the way has to stay blocked for [`or_else`](Order::or_else) to apply. The default is 3.
    /// With an infinite patience, a mover falls back only from a goal that is unreachable.
    #[must_use]
    pub fn patience(self, seconds: f32) -> Order {
        Order { patience: seconds, ..self }
    }

    /// Goes at this top speed for as long as the order lasts, with the mover's settings
    /// [scaled](crate::MoverSettings::scaled_to_speed) to it.
    #[must_use]
    pub fn speed(self, speed: f32) -> Order {
        Order { speed: Some(speed), ..self }
    }

    /// Gets as near as it can to a goal that is in a wall or out of reach, where it would otherwise not set out.
    #[must_use]
    pub fn partial(self, partial: bool) -> Order {
        Order { partial, ..self }
    }

    /// The points that it leads to, in order. A chase has none.
    pub fn waypoints(&self) -> &[[f32; 2]] {
        &self.stops
    }

    /// The floor of each of its waypoints, and then of each goal that it may fall back on.
    pub fn floors(&self) -> impl Iterator<Item = FloorId> {
        (0..self.stops.len() + self.fallbacks.len()).map(|point| self.floor_of(point))
    }

    /// The mover that it chases.
    pub fn quarry(&self) -> Option<MoverId> {
        self.quarry
    }

    /// Whether it goes round its waypoints for ever.
    pub fn is_patrol(&self) -> bool {
        self.repeats
    }

    /// Points are counted through the stops, and then the fallbacks.
    pub(crate) fn floor_of(&self, point: usize) -> FloorId {
        self.floors.get(point).copied().unwrap_or_default()
    }

    pub(crate) fn stop_in_plane(&self, stop: usize, coordinates: Coordinates) -> Vec2 {
        coordinates.on_floor(self.floor_of(stop)).to_plane(self.stops[stop])
    }

    /// The same order with one way to say that points are on the first floor, so that equal orders compare equal.
    pub(crate) fn tidied(mut self) -> Order {
        self.floors
            .truncate(self.floors.iter().rposition(|&floor| floor != FloorId::default()).map_or(0, |last| last + 1));
        self
    }

    #[inline]
    pub(crate) fn goes_on_after(&self, stop: usize) -> bool {
        stop + 1 < self.stops.len() || (self.repeats && self.stops.len() > 1)
    }

    /// Whether movers that share this stop are given spots there in advance. Those with a range choose as they come.
    pub(crate) fn has_spot_at(&self, stop: usize) -> bool {
        self.range == 0.0 || self.goes_on_after(stop)
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        if self.stops.is_empty() && self.quarry.is_none() {
            return Err(Error::Invalid { what: "order's waypoints", expected: "at least one point" });
        }
        if !self.stops.iter().chain(&self.fallbacks).flatten().all(|value| value.is_finite()) {
            return Err(Error::NotFinite { what: "goal" });
        }
        if let Some(speed) = self.speed {
            check_amount(speed, "order's speed")?;
            if speed == 0.0 {
                return Err(Error::Invalid { what: "order's speed", expected: "above 0" });
            }
        }
        check_amount(self.patience.clamp(f32::MIN, f32::MAX), "order's patience")?;
        check_amount(self.dwell, "time to dwell")?;
        check_amount(self.range, "range")
    }
}
