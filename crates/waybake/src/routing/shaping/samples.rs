//! Points on a route, by their distance along it.

use crate::{base::FloorId, geometry::Vec2, routing::route::Route};

/// A stretch of a route, in the game's coordinates. It only moves on.
pub struct Cursor<'a> {
    route: &'a Route,
    index: usize,
    /// The length of the stretches before it.
    behind: f64,
}

impl<'a> Cursor<'a> {
    pub fn new(route: &'a Route) -> Cursor<'a> {
        Cursor { route, index: 0, behind: 0.0 }
    }

    /// The floor of the point that was last sought.
    pub fn floor(&self) -> FloorId {
        let last = self.route.points.len().saturating_sub(1);
        self.route.floor_of(self.index.min(last))
    }

    /// The point that is `distance` along the route. That is no less than at the last call.
    pub fn seek(&mut self, distance: f64) -> [f32; 2] {
        let Route { points, links, length, stretch, .. } = self.route;
        let distance = distance.max(0.0);
        while let Some(&[from, to]) = points.get(self.index..self.index + 2).filter(|_| distance < f64::from(*length)) {
            let [a, b] = [from, to].map(|[x, y]| Vec2::new(x.into(), f64::from(y) * stretch));
            if distance < self.behind + a.distance(b) {
                let at = a + (b - a).unit() * (distance - self.behind);
                return if links.iter().any(|taken| taken.point == self.index) {
                    from
                } else {
                    [at.x as f32, (at.y / stretch) as f32]
                };
            }
            self.behind += a.distance(b);
            self.index += 1;
        }
        self.index = points.len();
        points.last().copied().unwrap_or_default()
    }
}
