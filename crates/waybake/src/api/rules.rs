//! Rules that hold for only some movers and routes: locks, doors that can be opened, and extra costs.

use super::map::NavMap;
use crate::{
    base::{
        DoorId, Error, LinkId, invalid,
        ranges::{COSTS, MAX_COORDINATE, MAX_LINK_COST, MAX_RADIUS},
    },
    format::save::DoorRule,
    geometry::{Coordinates, Point, Surcharge, Vec2},
    map::Edit,
};

/// A disc is drawn as a polygon with this many corners on each quarter.
const CORNERS_PER_QUARTER: i32 = 4;

/// An area that costs extra for the routes and movers that mind its [layer](NavMap::set_extra_costs).
#[derive(Clone, Debug, PartialEq)]
pub struct ExtraCost {
    /// A disc has its centre alone.
    points: Vec<[f32; 2]>,
    radius: Option<f32>,
    cost: f32,
}

impl ExtraCost {
    /// A disc, in which `cost` is added to that of the ground. With 4, plain ground costs 5.
    pub fn disc(centre: impl Into<[f32; 2]>, radius: f32, cost: f32) -> ExtraCost {
        ExtraCost { points: vec![centre.into()], radius: Some(radius), cost }
    }

    /// The same for a polygon of either winding, whose outline does not cross itself.
    pub fn polygon(corners: impl IntoIterator<Item = impl Into<[f32; 2]>>, cost: f32) -> ExtraCost {
        ExtraCost { points: corners.into_iter().map(Into::into).collect(), radius: None, cost }
    }

    fn in_plane(&self, layer: u8, coordinates: Coordinates) -> Result<Surcharge, Error> {
        if !(0.0..=*COSTS.end()).contains(&self.cost) {
            return Err(invalid("extra cost", "from 0 to 1,000,000"));
        }
        let points = self.points.iter().map(|&point| coordinates.position_in(point, "area of an extra cost"));
        let mut points = points.collect::<Result<Vec<Vec2>, Error>>()?;
        if points.iter().any(|point| point.x.abs().max(point.y.abs()) > MAX_COORDINATE) {
            return Err(invalid("area of an extra cost", "within 2,000,000 pixels of the map's origin"));
        }
        match self.radius.map(|radius| coordinates.length_in(radius)) {
            Some(radius) if (0.0..=MAX_RADIUS).contains(&radius) => {
                points = circle(points[0], coordinates.floors().confined(radius));
            }
            Some(_) => return Err(invalid("radius of an extra cost", "from 0 to 10,000 pixels")),
            None if points.len() < 3 => return Err(invalid("area of an extra cost", "at least three points")),
            None => {}
        }
        Ok(Surcharge::new(layer, points.into_iter().map(Point::from_pixels).collect(), self.cost))
    }
}

fn circle(centre: Vec2, radius: f64) -> Vec<Vec2> {
    let corner = |number: i32| {
        let angle = f64::from(number) * std::f64::consts::FRAC_PI_2 / f64::from(CORNERS_PER_QUARTER);
        // A turn is given by the tangent of half its angle, and this series for that needs no trigonometry.
        let half = 0.5 * angle + angle * angle * angle / 24.0 + angle * angle * angle * angle * angle / 240.0;
        Vec2::new(1.0 - half * half, 2.0 * half).unit() * radius
    };
    let turned = |offset: Vec2, quarters: i32| (0..quarters).fold(offset, |offset, _| offset.left());
    let corners = 0..4 * CORNERS_PER_QUARTER;
    corners.map(|number| centre + turned(corner(number % CORNERS_PER_QUARTER), number / CORNERS_PER_QUARTER)).collect()
}

impl NavMap {
    /// Lets only those movers and routes use a door that have one of these [keys](crate::RouteOptions::keys), with bit
    /// `n` for key `n`. To all others it is closed. With 0, anyone may use it again.
    ///
    /// ```
    /// use waybake::{Pathfinder, RouteOptions};
    ///
    /// # let mut map = waybake::NavMap::from_bytes(include_bytes!("../../examples/town.nav"))?;
    /// const GUARDS: u32 = 1 << 0;
    /// let (farm, keep) = (map.marker("farm")?.position(), map.marker("keep")?.position());
    /// map.lock_door(map.door("keep gate")?, GUARDS)?;
    ///
    /// let mut pathfinder = Pathfinder::new();
    /// assert!(pathfinder.is_reachable(&map, farm, keep, &RouteOptions::new().keys(GUARDS))?);
    /// assert!(!pathfinder.is_reachable(&map, farm, keep, &RouteOptions::new())?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn lock_door(&mut self, door: DoorId, keys: u32) -> Result<(), Error> {
        self.apply(Edit::SetDoorRule { door, rule: DoorRule { lock: keys, ..self.state().rules().door(door) } })
    }

    /// The keys that a door is [locked](NavMap::lock_door) with.
    pub fn door_lock(&self, door: DoorId) -> u32 {
        self.state().rules().door(door).lock
    }

    /// The same as [`lock_door`](NavMap::lock_door), for a link.
    pub fn lock_link(&mut self, link: LinkId, keys: u32) -> Result<(), Error> {
        self.apply(Edit::LockLink { link, lock: keys })
    }

    /// The keys that a link is [locked](NavMap::lock_link) with.
    pub fn link_lock(&self, link: LinkId) -> u32 {
        self.state().rules().link_lock(link)
    }

    /// Lets the movers and routes that [open doors](crate::RouteOptions::opens_doors) go through this one while it is
    /// closed, for the cost of walking so far on plain ground. With `None`, as at first, nobody can open it.
    pub fn set_opening_cost(&mut self, door: DoorId, cost: Option<f32>) -> Result<(), Error> {
        let opening_cost = cost.map(|cost| self.coordinates().length_in(cost));
        if opening_cost.is_some_and(|cost| !(0.0..=MAX_LINK_COST).contains(&cost)) {
            return Err(invalid("opening cost", "from 0 to 10^12 pixels"));
        }
        self.apply(Edit::SetDoorRule { door, rule: DoorRule { opening_cost, ..self.state().rules().door(door) } })
    }

    /// What it [costs to open](NavMap::set_opening_cost) a door.
    pub fn opening_cost(&self, door: DoorId) -> Option<f32> {
        self.state().rules().door(door).opening_cost.map(|cost| self.coordinates().length_out(cost))
    }

    /// Replaces the areas in one of 32 layers of extra costs. They count only for the movers and routes that
    /// [mind that layer](crate::RouteOptions::extra_costs). Where areas overlap, their costs add up.
    ///
    /// This computes nothing, so it can be called in every frame. It is no edit, and leaves the revision as it is.
    ///
    /// ```
    /// use waybake::{ExtraCost, Pathfinder, RouteOptions};
    ///
    /// # let mut map = waybake::NavMap::from_bytes(include_bytes!("../../examples/town.nav"))?;
    /// # let (farm, keep) = (map.marker("farm")?.position(), map.marker("keep")?.position());
    /// # let dragon = map.route(farm, keep)?.points()[1];
    /// const DANGER: u8 = 0;
    /// map.set_extra_costs(DANGER, [ExtraCost::disc(dragon, 60.0, 20.0)])?;
    /// let wary = RouteOptions::new().extra_costs(1 << DANGER);
    /// assert!(Pathfinder::new().route_with(&map, farm, keep, &wary)?.cost() > map.route(farm, keep)?.cost());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_extra_costs(&mut self, layer: u8, areas: impl IntoIterator<Item = ExtraCost>) -> Result<(), Error> {
        if layer >= Surcharge::LAYERS {
            return Err(invalid("layer of extra costs", "from 0 to 31"));
        }
        let areas = areas.into_iter().map(|area| area.in_plane(layer, self.coordinates()));
        self.apply(Edit::SetSurcharges { layer, areas: areas.collect::<Result<_, _>>()? })
    }
}
