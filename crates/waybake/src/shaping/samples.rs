//! Points on a route, by their distance along it.

use crate::{Error, Route, geometry::Vec2};

impl Route {
    /// The point that is `distance` along the route, kept within its ends.
    ///
    /// A link's length counts, as it does in [`Route::length`]. All along it, the answer is where the link is entered.
    pub fn point_at(&self, distance: f32) -> [f32; 2] {
        Cursor { route: self, index: 0, behind: 0.0 }.seek(distance.into())
    }

    /// The start, [the point at](Route::point_at) each multiple of `spacing`, and the end.
    ///
    /// All are on the route, but a line from one to the next may cut a corner.
    pub fn samples(&self, spacing: f32) -> Result<impl Iterator<Item = [f32; 2]>, Error> {
        self.check_spacing(spacing)?;
        let mut cursor = Cursor { route: self, index: 0, behind: 0.0 };
        let distances = (0..).map(move |count| f64::from(count) * f64::from(spacing));
        let before_end = distances.take_while(|&distance| (distance as f32) < self.length);
        Ok(before_end.map(move |distance| cursor.seek(distance)).chain(self.points.last().copied()))
    }
}

/// A stretch of a route, in the game's coordinates. It only moves on.
struct Cursor<'a> {
    route: &'a Route,
    index: usize,
    /// The length of the stretches before it.
    behind: f64,
}

impl Cursor<'_> {
    fn seek(&mut self, distance: f64) -> [f32; 2] {
        let (Route { points, links, length, .. }, distance) = (self.route, distance.max(0.0));
        while let Some(&[from, to]) = points.get(self.index..self.index + 2).filter(|_| distance < f64::from(*length)) {
            let [a, b] = [from, to].map(|point| Vec2::from(point.map(f64::from)));
            if distance < self.behind + a.distance(b) {
                let at = a + (b - a).unit() * (distance - self.behind);
                return if links.iter().any(|taken| taken.point == self.index) {
                    from
                } else {
                    [at.x as f32, at.y as f32]
                };
            }
            self.behind += a.distance(b);
            self.index += 1;
        }
        points.last().copied().unwrap_or_default()
    }
}
