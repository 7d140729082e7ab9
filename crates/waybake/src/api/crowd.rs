//! A crowd as a game sees it. Each command checks all its arguments, and converts them to pixels, before it changes
//! anything.

use super::NavMap;
use crate::base::{Error, FloorId, sort::sort_by, unknown_id};
use crate::crowd::agent::activity::Activity;
use crate::crowd::agent::settings::{MoverSettings, check_amount};
use crate::crowd::agent::state::{MoverId, MoverState};
use crate::crowd::agent::{errand::Errand, settings::Detail};
use crate::crowd::agent::{formation::Formation, order::Order};
use crate::crowd::budget::{Budget, Work};
use crate::crowd::orders::{chase, groups::Group, squads};
use crate::crowd::threads::{Job, Threads};
use crate::crowd::{events::Event, nearby, simulation::Simulation, step, store::Store};
use crate::format::{RestoreError, save::Kind, save::crowd::Things};
use crate::geometry::{Coordinates, Vec2};
use crate::map::{Access, MapState, ProfileView};
use crate::saves;

/// In pixels: no map reaches this far, and sums of squares of such numbers stay finite in `f32`.
const FARTHEST: f64 = 1e9;

/// Movers that share a map, and keep out of its walls and out of each other.
///
/// The crowd does not own the map: pass it to each step, changed or not. A clone of a crowd is a snapshot, and the
/// same calls on it give the same motion, bit for bit, on every platform.
///
/// ```
/// use waybake::{Crowd, EventKind, MoverSettings, NavMap, Order};
///
/// # let map = NavMap::from_bytes(include_bytes!("../../examples/town.nav"))?;
/// # let (profile, [least, most]) = (map.profiles()[0].clone(), map.bounds());
/// # let square = map.nearest_walkable(profile.id(), [(least[0] + most[0]) / 2.0, (least[1] + most[1]) / 2.0])?;
/// # let (radius, well) = (profile.radius(), square);
/// let mut crowd = Crowd::new(&map);
/// let guard = crowd.add(&map, square, MoverSettings::minion(radius, 80.0))?;
/// crowd.order(guard, Order::go_to(well))?;
///
/// // In each frame:
/// crowd.step(&map, 1.0 / 60.0)?;
/// for event in crowd.events() {
///     if *event.kind() == EventKind::Arrived {
///         println!("arrived at {:?}", crowd.state(event.mover())?.position());
///     }
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Crowd {
    pub(crate) simulation: Simulation,
}

impl Crowd {
    /// An empty crowd, for this map and its clones.
    pub fn new(map: &NavMap) -> Crowd {
        Crowd { simulation: Simulation::new(map.state()) }
    }

    /// Moves everyone on by `seconds`, and replaces the [events](Crowd::events) with those of this step.
    ///
    /// One step covers at most 1,024 seconds. It fails, and changes nothing, if the time is negative or not finite, or
    /// if the map has other coordinates than the crowd's or lacks a mover's profile. Any other map, such as one that has
    /// been baked again, is taken to be the same map after a change.
    pub fn step(&mut self, map: &NavMap, seconds: f32) -> Result<(), Error> {
        self.step_with(map, seconds, Threads::default())
    }

    /// The same step, shared between the game's threads. The result is the same to the bit on any number of them.
    ///
    /// `run` is called a few times, each time with jobs that can run side by side, and returns when it has run them.
    /// With `rayon` it is `|jobs| jobs.par_iter_mut().for_each(Job::run)`. It pays from a few thousand movers on.
    pub fn step_on(&mut self, map: &NavMap, seconds: f32, run: impl Fn(&mut [Job<'_>])) -> Result<(), Error> {
        self.step_with(map, seconds, Threads(Some(&run)))
    }

    fn step_with(&mut self, map: &NavMap, seconds: f32, threads: Threads) -> Result<(), Error> {
        check_amount(seconds, "time step")?;
        let map = self.checked(map)?;
        step::step(&mut self.simulation, map, seconds.into(), threads)
    }

    /// Tells the crowd how many seconds its last step took, and how many a step may take. While steps are too slow it
    /// lowers the detail of all movers with a priority of 0 or less, down to [`Detail::Minimal`], and it raises that
    /// again when there is time to spare. In a lockstep game, every player has to report the same numbers.
    pub fn adapt_detail(&mut self, step_seconds: f32, allowed_seconds: f32) -> Result<(), Error> {
        check_amount(step_seconds, "step's time")?;
        check_amount(allowed_seconds, "allowed time")?;
        if allowed_seconds == 0.0 {
            return Err(Error::Invalid { what: "allowed time", expected: "above 0" });
        }
        self.simulation.note_load(f64::from(step_seconds) / f64::from(allowed_seconds));
        Ok(())
    }

    /// The most detail that [`Crowd::adapt_detail`] now allows.
    pub fn detail_limit(&self) -> Detail {
        self.simulation.governor.limit()
    }

    /// Plans all the routes that are waiting, whatever the budget. Call it behind a loading screen, so that a large
    /// crowd sets out together. It replaces the [events](Crowd::events), as a step does.
    pub fn plan_all(&mut self, map: &NavMap) -> Result<(), Error> {
        let map = self.checked(map)?;
        step::plan_all(&mut self.simulation, map)
    }

    /// Adds a mover, which stands until it is given an order. Movers that are added on top of each other come apart.
    ///
    /// It stands on [the floor](NavMap::on_floor) that `map` is on, and if it is locked to tiles, on the centre of one.
    /// Where it does not fit, the error is [`Error::InWall`], which offers the nearest position where it does.
    pub fn add(
        &mut self,
        map: &NavMap,
        position: impl Into<[f32; 2]>,
        settings: MoverSettings,
    ) -> Result<MoverId, Error> {
        let position = point_in(map.coordinates(), position.into(), "position")?;
        let view = self.view_for(map, &settings)?;
        let grid = settings.grid_steps().map(|_| view.grid(true)).transpose()?;
        let place = |snap: bool| match grid {
            Some(grid) => grid.cell_for(position, snap).map(|cell| grid.frame.centre(cell)),
            None if snap => view.nearest_walkable(position),
            None => view.is_walkable(position).then_some(position),
        };
        let in_wall = || Error::InWall { nearest: place(true).map(|point| self.coordinates().position_out(point)) };
        let position = place(false).ok_or_else(in_wall)?;
        let index = self.simulation.add(view, position, settings);
        Ok(self.store().id(index))
    }

    /// Removes a mover. Those that chase or follow it stop.
    pub fn remove(&mut self, mover: MoverId) -> Result<(), Error> {
        self.simulation.remove(self.store().index(mover)?);
        Ok(())
    }

    /// Changes a mover's settings, even while it walks. If it has grown into a wall, it is moved out.
    pub fn set_settings(&mut self, map: &NavMap, mover: MoverId, settings: MoverSettings) -> Result<(), Error> {
        let index = self.store().index(mover)?;
        self.simulation.set_settings(map.state(), self.view_for(map, &settings)?, index, settings);
        Ok(())
    }

    /// Changes a mover's top speed, with its other settings [following](MoverSettings::scaled_to_speed). At 0 it is
    /// rooted: it keeps its order, and goes on when it is given a speed again.
    pub fn set_speed(&mut self, mover: MoverId, speed: f32) -> Result<(), Error> {
        let index = self.store().index(mover)?;
        check_amount(speed, "mover's speed")?;
        let settings = self.store().agents[index].settings.scaled_to_speed(speed);
        settings.check_values()?;
        self.simulation.tune(index, settings);
        Ok(())
    }

    /// Sets how much work a step may do.
    pub fn set_budget(&mut self, budget: Budget) {
        self.simulation.roster.dispatch.planner.budget = budget;
    }

    /// Replaces a mover's order, unless it already has this one. If it was following a leader, it leaves the formation.
    ///
    /// Movers that are sent to the same point before the next step march side by side, and each gets a spot round it.
    pub fn order(&mut self, mover: MoverId, order: Order) -> Result<(), Error> {
        let index = self.store().index(mover)?;
        let order = order.tidied();
        let target = self.check_order(&[mover], &order)?;
        let errand = &self.store().agents[index].errand;
        if errand.order != order || errand.group != 0 {
            self.simulation.roster.actor(index).take_errand(Errand::new(order), target);
            self.simulation.fresh.singles.push(mover);
        }
        Ok(())
    }

    /// Sends movers as one group with no leader, so that losing any of them changes nothing for the rest.
    ///
    /// With no formation they keep the arrangement that they have, round each waypoint. With one they take that shape
    /// there, facing the way that they came. They march at the speed of the slowest, unless the order has a speed.
    ///
    /// ```
    /// # use waybake::{Crowd, Error, Formation, MoverId, Order};
    /// fn on_click(crowd: &mut Crowd, selection: &[MoverId], click: [f32; 2]) -> Result<(), Error> {
    ///     crowd.order_group(selection, Order::go_to(click), Some(&Formation::square(20.0)))
    /// }
    /// ```
    pub fn order_group(
        &mut self,
        movers: &[MoverId],
        mut order: Order,
        formation: Option<&Formation>,
    ) -> Result<(), Error> {
        order = order.tidied();
        let target = self.check_order(movers, &order)?;
        let mut sorted = movers.to_vec();
        sort_by(&mut sorted, Ord::cmp);
        if sorted.windows(2).any(|pair| pair[0] == pair[1]) {
            return Err(Error::Invalid { what: "group", expected: "different movers" });
        }
        let places = formation.map(|formation| formation.places_round_middle(movers.len())).transpose()?;
        let group = Group::new(movers.to_vec(), places.map(|places| self.offsets_in(places)).transpose()?);
        let speeds = movers.iter().map(|mover| self.store().agents[mover.index()].settings.speed());
        let (slowest, fastest) = (speeds.clone().fold(f32::MAX, f32::min), speeds.fold(0.0, f32::max));
        order.speed = order.speed.or((slowest < fastest).then_some(slowest));
        let errand = Errand {
            group: group.key,
            keeps_spots: formation.is_none_or(|shape| !shape.is_uniform()),
            ..Errand::new(order)
        };
        let has_it = |mover: &MoverId| {
            let own = &self.store().agents[mover.index()].errand;
            own.group == errand.group && own.order == errand.order
        };
        if !movers.iter().all(has_it) {
            movers
                .iter()
                .for_each(|mover| self.simulation.roster.actor(mover.index()).take_errand(errand.clone(), target));
            self.simulation.fresh.groups.push(group);
        }
        Ok(())
    }

    /// Sends a mover to a point. It is short for [`Order::go_to`].
    pub fn go_to(&mut self, mover: MoverId, goal: impl Into<[f32; 2]>) -> Result<(), Error> {
        self.order(mover, Order::go_to(goal))
    }

    /// Moves the goal of a mover's order, to chase something that moves. It can be called in every frame: the mover
    /// keeps walking, and plans again no sooner than its cooldown allows.
    pub fn move_goal(&mut self, mover: MoverId, goal: impl Into<[f32; 2]>) -> Result<(), Error> {
        self.move_goal_on(mover, FloorId::default(), goal)
    }

    /// The same, for a goal on a floor other than the first.
    pub fn move_goal_on(&mut self, mover: MoverId, floor: FloorId, goal: impl Into<[f32; 2]>) -> Result<(), Error> {
        let (index, goal) = (self.store().index(mover)?, goal.into());
        let pixel = point_in(self.coordinates_on(floor)?, goal, "goal")?;
        let errand = &mut self.simulation.roster.store.agents[index].errand;
        if errand.stop() == Some(goal) && errand.floor() == floor {
            return Ok(());
        } else if !errand.move_stop(goal, floor) {
            return self.order(mover, Order::go_to(goal).on_floor(floor));
        }
        chase::shift_target(&mut self.simulation.roster, index, pixel);
        Ok(())
    }

    /// Takes a mover's order away. It brakes, and stays where it comes to rest.
    pub fn stop(&mut self, mover: MoverId) -> Result<(), Error> {
        let index = self.store().index(mover)?;
        self.simulation.roster.actor(index).dismiss();
        Ok(())
    }

    /// Steers a mover directly, as a player does, until it is stopped or given an order. It takes on the velocity as
    /// fast as its settings allow, up to its top speed, and slides along walls and other movers.
    pub fn steer(&mut self, mover: MoverId, velocity: impl Into<[f32; 2]>) -> Result<(), Error> {
        let index = self.store().index(mover)?;
        let velocity = self.vector_in(velocity.into(), "velocity")?;
        self.simulation.roster.actor(index).steer(velocity);
        Ok(())
    }

    /// Makes movers follow a leader in formation, wherever it is sent or steered. It replaces the leader's earlier
    /// formation, so one with no followers disbands that. A follower leaves when it is stopped or given an order.
    pub fn form(&mut self, leader: MoverId, followers: &[MoverId], formation: &Formation) -> Result<(), Error> {
        let index = self.store().index(leader)?;
        self.check_followers(index, followers)?;
        let offsets = self.offsets_in(formation.places(followers.len())?)?;
        let places = followers.iter().copied().zip(offsets).collect();
        squads::form(&mut self.simulation.roster, index, places, formation.is_uniform());
        Ok(())
    }

    /// Puts a mover somewhere else, with the order and the velocity that it has. This is how a physics engine feeds
    /// back the real position before each step, and how a mover is teleported. One put in a wall is moved out.
    ///
    /// The position is on [the floor](NavMap::on_floor) that `map` is on.
    pub fn set_position(&mut self, map: &NavMap, mover: MoverId, position: impl Into<[f32; 2]>) -> Result<(), Error> {
        let index = self.store().index(mover)?;
        let position = point_in(map.coordinates(), position.into(), "position")?;
        self.simulation.set_position(self.view_of(map, index)?, index, position);
        Ok(())
    }

    /// Gives a mover a velocity at once, as a knock or a launch does. It goes no faster than its top speed, and then
    /// returns to what it was doing as fast as its settings allow.
    pub fn set_velocity(&mut self, mover: MoverId, velocity: impl Into<[f32; 2]>) -> Result<(), Error> {
        let index = self.store().index(mover)?;
        let velocity = self.vector_in(velocity.into(), "velocity")?;
        self.simulation.roster.actor(index).set_velocity(velocity);
        Ok(())
    }

    /// Turns a mover at once to face along a vector.
    pub fn set_facing(&mut self, mover: MoverId, direction: impl Into<[f32; 2]>) -> Result<(), Error> {
        let index = self.store().index(mover)?;
        let direction = self.vector_in(direction.into(), "facing")?;
        if direction == Vec2::ZERO {
            return Err(Error::Invalid { what: "facing", expected: "longer than 0" });
        }
        self.simulation.roster.store.bodies[index].facing = direction.unit();
        Ok(())
    }

    /// Puts a mover that waits at a link on the exit that [`LinkReached`](crate::EventKind::LinkReached) named, and lets
    /// it go on. If the game has put something there meanwhile, it lands beside that, or as soon as there is room.
    pub fn finish_link(&mut self, map: &NavMap, mover: MoverId) -> Result<(), Error> {
        let index = self.store().index(mover)?;
        let (view, agent) = (self.view_of(map, index)?, &self.store().agents[index]);
        if agent.activity != Activity::AtLink {
            return Err(Error::Invalid { what: "mover", expected: "waiting at a link" });
        }
        self.simulation.finish_link(view, index);
        Ok(())
    }

    /// The whole crowd as bytes, for a saved game or a player who joins late. Save the map at the same moment.
    ///
    /// It fails only if the map has other coordinates than the crowd's.
    ///
    /// ```
    /// # use waybake::{Crowd, NavMap};
    /// # let map = NavMap::from_bytes(include_bytes!("../../examples/town.nav"))?;
    /// # let crowd = Crowd::new(&map);
    /// let bytes = crowd.save(&map)?;
    /// assert_eq!(Crowd::restore(&map, &bytes)?.checksum(), crowd.checksum());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn save(&self, map: &NavMap) -> Result<Vec<u8>, Error> {
        self.save_as(map, Kind::Crowd)
    }

    pub(crate) fn save_as(&self, map: &NavMap, kind: Kind) -> Result<Vec<u8>, Error> {
        Ok(saves::save(&self.simulation, self.checked(map)?, things_of(map), kind))
    }

    /// The crowd that [`Crowd::save`] made these bytes of, with every id, order and formation. Restore the map first.
    ///
    /// In the release that saved it, it goes on bit for bit. In any other, each mover plans its route again.
    pub fn restore(map: &NavMap, bytes: &[u8]) -> Result<Crowd, RestoreError> {
        Crowd::restore_as(map, bytes, Kind::Crowd)
    }

    pub(super) fn restore_as(map: &NavMap, bytes: &[u8], kind: Kind) -> Result<Crowd, RestoreError> {
        Ok(Crowd { simulation: saves::restore(map.state(), things_of(map), bytes, kind)? })
    }

    /// A hash of the crowd's clock and of every mover's id, motion, goal and status, which is the same on every
    /// platform. Players who compare theirs after the same step find out when their games have drifted apart.
    pub fn checksum(&self) -> u64 {
        saves::checksum(&self.simulation)
    }

    /// How many movers there are.
    pub fn len(&self) -> usize {
        self.store().len()
    }

    /// Whether there are no movers.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether the id is of one of the crowd's movers.
    pub fn contains(&self, mover: MoverId) -> bool {
        self.store().find(mover).is_some()
    }

    /// Every mover, in the order of [`MoverId::index`].
    pub fn movers(&self) -> impl Iterator<Item = (MoverId, MoverState)> {
        self.store().indices().map(|index| (self.store().id(index), self.state_at(index)))
    }

    /// Every mover's position, at its [`MoverId::index`]. The place of a removed mover holds NaN until it is reused.
    pub fn positions(&self) -> &[[f32; 2]] {
        &self.store().positions
    }

    /// Where a mover is, how it moves and what it is doing.
    pub fn state(&self, mover: MoverId) -> Result<MoverState, Error> {
        Ok(self.state_at(self.store().index(mover)?))
    }

    /// A mover's settings.
    pub fn settings(&self, mover: MoverId) -> Result<MoverSettings, Error> {
        Ok(self.store().agents[self.store().index(mover)?].settings)
    }

    /// The order that a mover was last given, even if it has done it. `None` if it is idle, is steered or follows a leader.
    pub fn present_order(&self, mover: MoverId) -> Result<Option<&Order>, Error> {
        Ok(self.order_at(self.store().index(mover)?))
    }

    /// The movers whose bodies come within a distance of a point, whatever lies between, the nearest first.
    /// The distance may be infinite. They are those on the first floor.
    pub fn movers_within(&self, point: impl Into<[f32; 2]>, distance: f32) -> Result<Vec<MoverId>, Error> {
        self.movers_within_on(FloorId::default(), point, distance)
    }

    /// The same on a floor other than the first.
    pub fn movers_within_on(
        &self,
        floor: FloorId,
        point: impl Into<[f32; 2]>,
        distance: f32,
    ) -> Result<Vec<MoverId>, Error> {
        let (point, distance) = self.disc_in(floor, point.into(), distance)?;
        let found = nearby::within(&self.simulation, point, distance);
        Ok(found.into_iter().map(|index| self.store().id(index)).collect())
    }

    /// The nearest of those that `accept` allows.
    pub fn nearest_mover(
        &self,
        point: impl Into<[f32; 2]>,
        distance: f32,
        accept: impl FnMut(MoverId) -> bool,
    ) -> Result<Option<MoverId>, Error> {
        self.nearest_mover_on(FloorId::default(), point, distance, accept)
    }

    /// The same on a floor other than the first.
    pub fn nearest_mover_on(
        &self,
        floor: FloorId,
        point: impl Into<[f32; 2]>,
        distance: f32,
        mut accept: impl FnMut(MoverId) -> bool,
    ) -> Result<Option<MoverId>, Error> {
        let ((point, distance), store) = (self.disc_in(floor, point.into(), distance)?, self.store());
        Ok(nearby::nearest(&self.simulation, point, distance, |index| accept(store.id(index)))
            .map(|index| store.id(index)))
    }

    /// The points that a mover has still to pass on its present route.
    pub fn points_ahead(&self, mover: MoverId) -> Result<impl Iterator<Item = [f32; 2]>, Error> {
        Ok(self.points_ahead_of(self.store().index(mover)?))
    }

    /// What happened during the last step.
    pub fn events(&self) -> &[Event] {
        &self.simulation.roster.dispatch.events[..self.simulation.reported]
    }

    /// The work that the last step did.
    pub fn work(&self) -> Work {
        self.simulation.roster.dispatch.planner.work
    }

    /// The work that a step may do.
    pub fn budget(&self) -> Budget {
        self.simulation.roster.dispatch.planner.budget
    }

    pub(super) fn store(&self) -> &Store {
        &self.simulation.roster.store
    }

    pub(super) fn order_at(&self, index: usize) -> Option<&Order> {
        Some(&self.store().agents[index].errand.order).filter(|order| !order.stops.is_empty() || order.quarry.is_some())
    }

    pub(super) fn points_ahead_of(&self, index: usize) -> impl Iterator<Item = [f32; 2]> {
        self.store().agents[index].course.ahead().map(|point| self.coordinates().position_out(point))
    }

    pub(super) fn state_at(&self, index: usize) -> MoverState {
        let (body, agent, coordinates) = (&self.store().bodies[index], &self.store().agents[index], self.coordinates());
        let handedness = if coordinates.is_y_up() { -1.0 } else { 1.0 };
        let now = self.simulation.roster.dispatch.now;
        let has_goal = !agent.activity.is_idle() && !matches!(agent.activity, Activity::Steered { .. });
        MoverState {
            position: coordinates.position_out(body.position),
            floor: coordinates.floor_at(body.position),
            goal_floor: has_goal.then(|| coordinates.floor_at(agent.goal)),
            velocity: coordinates.vector_out(body.velocity),
            facing: coordinates.direction_out(body.facing),
            angular_velocity: body.spin * handedness,
            goal: has_goal.then(|| coordinates.position_out(agent.goal)),
            status: agent.status(now),
            stress: agent.trouble.stress_at(now) as f32,
            last_blocker: agent.trouble.last_blocker(),
        }
    }

    pub(super) fn coordinates(&self) -> Coordinates {
        self.simulation.roster.dispatch.coordinates
    }

    fn coordinates_on(&self, floor: FloorId) -> Result<Coordinates, Error> {
        let is_known = floor.0 < self.coordinates().floors().count;
        if is_known { Ok(self.coordinates().on_floor(floor)) } else { Err(unknown_id("floor")) }
    }

    /// A centre and a radius that reach no other floor.
    fn disc_in(&self, floor: FloorId, centre: [f32; 2], radius: f32) -> Result<(Vec2, f64), Error> {
        let coordinates = self.coordinates_on(floor)?;
        let centre = point_in(coordinates, centre, "point")?;
        check_amount(radius.clamp(f32::MIN, f32::MAX), "distance")?;
        Ok((centre, coordinates.floors().confined(coordinates.length_in(radius))))
    }

    fn offsets_in(&self, offsets: Vec<[f32; 2]>) -> Result<Vec<Vec2>, Error> {
        let offsets: Vec<_> = offsets.into_iter().map(|offset| self.coordinates().offset_in(offset)).collect();
        let too_far = Error::Invalid { what: "formation's spacing or offset", expected: "under a billion pixels" };
        if offsets.iter().all(|offset| offset.length() < FARTHEST) { Ok(offsets) } else { Err(too_far) }
    }

    /// The first target of an order for these movers.
    fn check_order(&self, movers: &[MoverId], order: &Order) -> Result<Vec2, Error> {
        order.check()?;
        for (&point, floor) in order.stops.iter().chain(&order.fallbacks).zip(order.floors()) {
            point_in(self.coordinates_on(floor)?, point, "goal")?;
        }
        for &mover in movers {
            let settings = self.settings(mover)?;
            order.speed.map_or(Ok(()), |speed| settings.scaled_to_speed(speed).check_values())?;
        }
        match order.quarry {
            Some(quarry) if movers.contains(&quarry) => {
                Err(Error::Invalid { what: "quarry", expected: "another mover" })
            }
            Some(quarry) => Ok(self.store().bodies[self.store().index(quarry)?].position),
            None => Ok(order.stop_in_plane(0, self.coordinates())),
        }
    }

    fn vector_in(&self, vector: [f32; 2], what: &'static str) -> Result<Vec2, Error> {
        let pixels = self.coordinates().vector_in(vector);
        if pixels.is_finite() { Ok(pixels) } else { Err(Error::NotFinite { what }) }
    }

    fn checked<'a>(&self, map: &'a NavMap) -> Result<&'a MapState, Error> {
        let other_map = Error::Invalid { what: "map", expected: "the one that the crowd was made for, or a clone" };
        if map.state().coordinates() == self.coordinates() { Ok(map.state()) } else { Err(other_map) }
    }

    /// The map as it is for a mover that has these settings.
    fn view_for<'a>(&self, map: &'a NavMap, settings: &MoverSettings) -> Result<ProfileView<'a>, Error> {
        let map = self.checked(map)?;
        if !cfg!(feature = "full") && settings.grid_steps().is_some() {
            return Err(Error::Invalid {
                what: "mover",
                expected: "free of the tiles, without waybake's feature `full`",
            });
        }
        Ok(map.view_for(settings.check(map)?, Access { keys: settings.keys(), ..Access::default() }))
    }

    fn view_of<'a>(&self, map: &'a NavMap, index: usize) -> Result<ProfileView<'a>, Error> {
        let (map, body) = (self.checked(map)?, &self.store().bodies[index]);
        map.check_profile(body.profile)?;
        Ok(body.view(map))
    }

    fn check_followers(&self, leader: usize, followers: &[MoverId]) -> Result<(), Error> {
        let store = self.store();
        let mut is_taken = vec![false; store.bodies.len()];
        let superiors = std::iter::successors(Some(leader), |&index| store.find(store.agents[index].leader?));
        superiors.for_each(|index| is_taken[index] = true);
        for &follower in followers {
            if std::mem::replace(&mut is_taken[store.index(follower)?], true) {
                let expected = "different movers, and neither the leader nor one that it follows";
                return Err(Error::Invalid { what: "followers", expected });
            }
        }
        Ok(())
    }
}

fn things_of(map: &NavMap) -> Things {
    Things { doors: map.doors().len() as u32, links: map.links().len() as u32, zones: map.zones().len() as u32 }
}

fn point_in(coordinates: Coordinates, point: [f32; 2], what: &'static str) -> Result<Vec2, Error> {
    let pixel = coordinates.position_in(point, what)?;
    let is_near = pixel.x.abs() < FARTHEST && pixel.y.abs() < FARTHEST;
    if is_near { Ok(pixel) } else { Err(Error::Invalid { what, expected: "within a billion pixels of the map" }) }
}
