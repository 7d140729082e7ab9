//! An order, and how far a mover has got with it.

use super::{order::Order, state::MoverId};
use crate::{base::FloorId, geometry::Vec2};

#[derive(Clone, Debug)]
pub struct Errand {
    /// As the game gave it.
    pub order: Order,
    /// The index of the stop that the mover is making for.
    pub waypoint: usize,
    /// How many of the order's fallbacks it has turned to. The last of them is then its only stop.
    pub fallbacks_used: usize,
    /// It has set out on the route that came with the order.
    pub has_used_route: bool,
    /// Per stop: a spot of its own, where others share the stop. Empty if they share none.
    pub spots: Vec<Option<OwnSpot>>,
    /// A hash of the group that was sent with it in one call, and 0 if there was none.
    pub group: u64,
    /// Its spots are its own, and it does not trade them with the others in its group.
    pub keeps_spots: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct OwnSpot {
    pub at: Vec2,
    /// The radius of the pack round the stop. It is 0 if the group has a shape to keep.
    pub rim: f64,
}

impl Errand {
    pub fn new(order: Order) -> Errand {
        Errand {
            order,
            waypoint: 0,
            fallbacks_used: 0,
            has_used_route: false,
            spots: Vec::new(),
            group: 0,
            keeps_spots: false,
        }
    }

    pub fn none() -> Errand {
        Errand::new(Order::empty())
    }

    #[inline]
    pub fn quarry(&self) -> Option<MoverId> {
        self.order.quarry.filter(|_| self.fallbacks_used == 0)
    }

    /// The point that the order names now, unless it names a mover or nothing.
    pub fn stop(&self) -> Option<[f32; 2]> {
        match self.fallbacks_used {
            0 => self.order.stops.get(self.waypoint).copied(),
            used => Some(self.order.fallbacks[used - 1]),
        }
    }

    /// The floor of that point.
    pub fn floor(&self) -> FloorId {
        self.order.floor_of(self.point())
    }

    /// Its place among the order's stops and fallbacks.
    fn point(&self) -> usize {
        self.fallbacks_used.checked_sub(1).map_or(self.waypoint, |fallback| self.order.stops.len() + fallback)
    }

    /// Moves that point, and returns whether there is one.
    pub fn move_stop(&mut self, to: [f32; 2], floor: FloorId) -> bool {
        let stop = match self.fallbacks_used {
            0 => self.order.stops.get_mut(self.waypoint),
            used => self.order.fallbacks.get_mut(used - 1),
        };
        let Some(stop) = stop else { return false };
        *stop = to;
        if floor != self.floor() {
            let (point, floors) = (self.point(), &mut self.order.floors);
            floors.resize(floors.len().max(point + 1), FloorId::default());
            floors[point] = floor;
        }
        if let Some(spot) = self.spots.get_mut(self.waypoint) {
            *spot = None;
        }
        true
    }

    /// Its own spot at the present stop, if it has been given one.
    pub fn spot(&self) -> Option<OwnSpot> {
        self.spots.get(self.waypoint).copied().flatten()
    }

    /// Whether the order goes on after the present stop.
    #[inline]
    pub fn has_more_waypoints(&self) -> bool {
        self.fallbacks_used == 0 && self.order.goes_on_after(self.waypoint)
    }

    pub fn has_fallback(&self) -> bool {
        self.fallbacks_used < self.order.fallbacks.len()
    }

    /// Whether it is enough to come within some distance of the present stop.
    #[inline]
    pub fn has_range(&self) -> bool {
        (self.order.range > 0.0 || self.quarry().is_some()) && !self.has_more_waypoints()
    }

    pub fn advance(&mut self) {
        self.waypoint = (self.waypoint + 1) % self.order.stops.len();
    }

    pub fn fall_back(&mut self) {
        self.fallbacks_used += 1;
        self.waypoint = 0;
        self.spots.clear();
    }
}
