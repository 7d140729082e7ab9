//! A route as a mover walks it.
//!
//! A route is taut, so it grazes every corner. The course swings those corners wide where there is room, and the mover
//! aims at a point some way ahead on it, which rounds them off inside that margin. One of a group takes a bend wider
//! still, in a lane of its own.

mod packing;

use super::body::Body;
use crate::crowd::terrain;
use crate::geometry::{Coordinates, Vec2, polyline_length};
use crate::routing::{Path, Route, RouteLink};
use crate::{base::LinkId, map::ProfileView};
use std::ops::Range;

/// In pixels: points nearer together than this are one point.
const SAME_POINT: f64 = 0.01;
/// In pixels: the farthest that a mover which fits can be from the mesh.
const SNAP: f64 = 1.5;
/// In a mover's sizes: how much of a long straight is checked for walls at a time.
const SIGHT: f64 = 4.0;
/// In a mover's sizes: how far along its course a mover that is off it rejoins it.
const REJOINING: f64 = 2.0;
/// In a mover's sizes: a mover this near to a corner has passed it.
const AT_CORNER: f64 = 0.1;
/// The shares of its look-ahead beyond a corner at which a mover tries to aim, until it sees one.
const SHORTCUTS: [f64; 3] = [1.0, 0.5, 0.2];

#[derive(Clone, Copy, Debug, Default)]
struct Corner {
    at: Vec2,
    /// The length of the course from its start to here.
    distance: f64,
    /// The link that is entered here. The next corner is where it is left.
    link: Option<LinkId>,
    /// How far it has been moved from where the taut route has it.
    shift: [f32; 2],
}

impl Corner {
    fn taut(&self) -> Vec2 {
        self.at - Vec2::from(self.shift.map(f64::from))
    }

    fn move_to(&mut self, at: Vec2) {
        let shift = at - self.taut();
        self.shift = [shift.x as f32, shift.y as f32];
        self.at = at;
    }
}

/// The points that a mover walks by, in pixels. It is walked in stages, each of which ends at a link or at the goal.
#[derive(Clone, Debug, Default)]
pub struct Course {
    corners: Vec<Corner>,
    /// The corner that the mover is making for, which is never the first.
    next: usize,
    /// The corner at which this stage ends.
    last: usize,
    /// The corners before this one have been swung wide.
    widened: usize,
    /// For the corners before this one, the mover has chosen its lane.
    laned: usize,
    /// A copy of the last corner, which is wanted at every thought and would be far off in memory.
    end: Corner,
    /// How far a mover gets on the cheapest ground for what the course cost beyond that ground's price.
    surcharge: f32,
}

/// Where a mover should head now.
#[derive(Clone, Copy, Debug)]
pub struct Aim {
    pub point: Vec2,
    /// The point is the end of the stage.
    pub is_end: bool,
    /// A wall hides the course, so the point is only a guess.
    pub is_hidden: bool,
}

/// Corners close together at which a course turns one way.
#[derive(Clone, Debug)]
pub struct Bend {
    corners: Range<usize>,
    /// Each corner of the taut route, with the direction that leads away from what it goes round.
    pub pivots: Vec<(Vec2, Vec2)>,
    pub turns_left: bool,
    /// The corner after it.
    pub onward: Vec2,
}

impl Course {
    pub fn clear(&mut self) {
        let mut corners = std::mem::take(&mut self.corners);
        corners.clear();
        *self = Course { corners, ..Course::default() };
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.corners.is_empty()
    }

    /// Starts on a path from where the mover is.
    pub fn set_path(&mut self, view: ProfileView, from: Vec2, path: &Path) {
        self.set_with_links(from, path.points.iter().copied(), &path.links);
        self.surcharge = if !path.links.is_empty() || path.is_surcharged || view.mesh().has_tolls() {
            f32::INFINITY
        } else if view.mesh().has_terrain() || !path.paid.is_empty() {
            (path.cost / f64::from(view.mesh().least_cost()) - polyline_length(&path.points)).max(0.0) as f32
        } else {
            0.0
        };
    }

    /// Starts on a route that the game has found, and perhaps shaped, so its corners stay where they are.
    pub fn set_route(&mut self, from: Vec2, route: &Route, coordinates: Coordinates) {
        let points = (0..route.points().len()).map(|point| route.in_plane(point, coordinates));
        self.set_with_links(from, points, &route.all_links());
        self.keep_corners(self.corners.len());
    }

    fn set_with_links(&mut self, from: Vec2, points: impl Iterator<Item = Vec2>, links: &[RouteLink]) {
        let mut links = links.iter().peekable();
        let with_link = |(index, at)| (at, links.next_if(|link| link.point() == index).map(|link| link.link()));
        let mut corners = points.enumerate().map(with_link).peekable();
        // A mover that touches a round corner is just outside the mesh, and its route starts a little way off.
        corners.next_if(|&(at, link)| link.is_none() && at.distance(from) < SNAP);
        self.set(from, corners);
    }

    pub fn set_straight(&mut self, from: Vec2, to: Vec2) {
        self.set(from, std::iter::once((to, None)));
    }

    /// A course that is only a link, which is entered where the mover is.
    pub fn set_jump(&mut self, from: Vec2, link: LinkId, exit: Vec2) {
        self.set(from, [(from, Some(link)), (exit, None)].into_iter());
    }

    /// Goes by these points instead, and then on with the corners that lie more than `skipped` ahead of the mover.
    pub fn divert(&mut self, from: Vec2, points: &[Vec2], skipped: f64) {
        let rejoined = self.end.distance - self.remaining(from) + skipped;
        let kept = (self.next..self.last).find(|&index| self.corners[index].distance > rejoined).unwrap_or(self.last);
        let onward: Vec<_> = self.corners[kept..].iter().map(|corner| (corner.taut(), corner.link)).collect();
        let points = points.iter().filter(|point| point.distance(onward[0].0) > SAME_POINT);
        self.set(from, points.map(|&point| (point, None)).chain(onward.iter().copied()));
    }

    /// Goes by these points in place of the next `count` corners. The last of them is where the last of those is.
    pub fn go_by(&mut self, from: Vec2, points: &[Vec2], count: usize) {
        let onward = self.corners.get(self.next + count..).unwrap_or_default();
        let mut corners: Vec<_> = [from].iter().chain(points).map(|&point| (point, None)).collect();
        if count > 0 {
            corners.last_mut().into_iter().for_each(|last| last.1 = self.corners[self.next + count - 1].link);
        }
        corners.extend(onward.iter().map(|corner| (corner.at, corner.link)));
        self.set(from, corners.into_iter());
    }

    /// Ends at the first point that `stop` finds on a leg, and returns what it has found there.
    pub fn cut_at<T>(&mut self, stop: impl Fn(Vec2, Vec2) -> Option<(Vec2, T)>) -> Option<T> {
        let legs = self.corners.windows(2).enumerate().filter(|(_, leg)| leg[0].link.is_none());
        let (index, (at, found)) =
            legs.into_iter().find_map(|(index, leg)| Some((index, stop(leg[0].at, leg[1].at)?)))?;
        let before = self.corners[index];
        self.corners.truncate(index + 1);
        self.corners.push(Corner { at, distance: before.distance + before.at.distance(at), ..Corner::default() });
        self.find_end();
        Some(found)
    }

    /// Takes the links whose ends `are_one` for plain legs.
    pub fn drop_links(&mut self, are_one: impl Fn(Vec2, Vec2) -> bool) {
        for index in 1..self.corners.len() {
            let exit = self.corners[index].at;
            let entry = &mut self.corners[index - 1];
            entry.link = entry.link.filter(|_| !are_one(entry.at, exit));
        }
        self.find_end();
    }

    /// Takes the next corners of this stage to have been passed, for as long as they are such.
    pub fn pass_while(&mut self, is_passed: impl Fn(Vec2) -> bool) {
        while self.next < self.last && is_passed(self.corners[self.next].at) {
            self.next += 1;
        }
    }

    /// Whether any leg that is left is such, or a link is closed.
    pub fn has_leg(&self, view: ProfileView, from: Vec2, is_such: &dyn Fn(Vec2, Vec2) -> bool) -> bool {
        let mut from = Corner { at: from, ..Corner::default() };
        self.corners[self.next..].iter().any(|&to| match std::mem::replace(&mut from, to) {
            Corner { link: Some(link), .. } => !view.links().is_open(link),
            Corner { at, .. } => is_such(at, to.at),
        })
    }

    fn set(&mut self, from: Vec2, corners: impl Iterator<Item = (Vec2, Option<LinkId>)>) {
        let mut before = Corner { at: from, ..Corner::default() };
        self.corners.clear();
        self.corners.push(before);
        for (at, link) in corners {
            let length = before.at.distance(at);
            if length > SAME_POINT || link.is_some() || before.link.is_some() {
                before = Corner { at, distance: before.distance + length, link, shift: [0.0; 2] };
                self.corners.push(before);
            }
        }
        self.start_stage(0);
    }

    /// Leaves this many of the corners ahead where they are.
    pub fn keep_corners(&mut self, count: usize) {
        self.widened = self.next + count;
        self.laned = self.widened;
    }

    fn start_stage(&mut self, first: usize) {
        if first + 1 == self.corners.len() || self.corners[first].link.is_some() {
            // A stage has at least one leg, if only of no length.
            self.corners.insert(first, Corner { link: None, ..self.corners[first] });
        }
        self.next = first + 1;
        self.keep_corners(0);
        self.find_end();
    }

    fn find_end(&mut self) {
        let is_entry = |&index: &usize| self.corners[index].link.is_some();
        self.last = (self.next..self.corners.len()).find(is_entry).unwrap_or(self.corners.len() - 1);
        self.end = self.corners[self.last];
    }

    /// The link at the end of this stage, and where it comes out.
    #[inline]
    pub fn link(&self) -> Option<(LinkId, Vec2)> {
        Some((self.end.link?, self.corners.get(self.last + 1)?.at))
    }

    /// Goes on from the far end of the link.
    pub fn cross_link(&mut self) {
        self.start_stage(self.last + 1);
    }

    /// The corner that comes after the link at the end of this stage, or else where that comes out.
    pub fn beyond_link(&self) -> Option<Vec2> {
        self.end.link?;
        self.corners.get(self.last + 2).or(self.corners.get(self.last + 1)).map(|corner| corner.at)
    }

    /// Lets the leg that the mover is on start where it is.
    pub fn start_at(&mut self, position: Vec2) {
        self.corners[self.next - 1].at = position;
    }

    /// The end of this stage.
    pub fn end(&self) -> Vec2 {
        self.end.at
    }

    /// All the corners that are still to come.
    pub fn ahead(&self) -> impl Iterator<Item = Vec2> {
        self.corners.iter().skip(self.next).map(|corner| corner.at)
    }

    /// The legs that are left of this stage.
    pub fn legs(&self, mut from: Vec2) -> impl Iterator<Item = [Vec2; 2]> {
        let corners = self.corners.get(self.next..=self.last).unwrap_or_default();
        corners.iter().map(move |corner| [std::mem::replace(&mut from, corner.at), corner.at])
    }

    /// The corners that are left of this stage, its end included.
    pub fn stage(&self) -> impl Iterator<Item = Vec2> {
        self.legs(Vec2::ZERO).map(|[_, corner]| corner)
    }

    /// How far it is to the end of this stage.
    #[inline]
    pub fn remaining(&self, from: Vec2) -> f64 {
        let next = &self.corners[self.next];
        from.distance(next.at) + self.end.distance - next.distance
    }

    /// The nearest point of the leg that the mover is on.
    pub fn foot(&self, position: Vec2) -> Vec2 {
        position.nearest_on(self.corners[self.next - 1].at, self.corners[self.next].at)
    }

    /// Where its last stage ends.
    pub fn destination(&self) -> Vec2 {
        self.corners[self.corners.len() - 1].at
    }

    /// No longer way can cost less than what is left of this one.
    pub fn longest_rival(&self, from: Vec2) -> f64 {
        let later_stages = self.corners[self.corners.len() - 1].distance - self.end.distance;
        let back_to_course = 2.0 * from.distance(self.foot(from));
        self.remaining(from) + back_to_course + later_stages + f64::from(self.surcharge)
    }

    /// Whether any of what is left comes this near to a point.
    pub fn comes_within(&self, position: Vec2, point: Vec2, distance: f64) -> bool {
        let mut from = self.foot(position);
        let reach = distance + from.distance(position);
        self.ahead().any(|to| point.nearest_on(std::mem::replace(&mut from, to), to).distance(point) <= reach)
    }

    pub fn has_closed_link(&self, view: ProfileView) -> bool {
        self.corners[self.last..].iter().filter_map(|corner| corner.link).any(|link| !view.links().is_open(link))
    }

    /// Whether a wall or a closed link now lies across what is left.
    pub fn is_blocked(&self, view: ProfileView, body: &Body) -> bool {
        // A course for a point touches the corners of walls, so its legs are tested a little short of their ends.
        const TRIM: f64 = 0.01;
        let is_blocked = |from: Vec2, to: Vec2| !body.fits_along(view, from.towards(to, TRIM), to.towards(from, TRIM));
        self.has_leg(view, self.foot(body.position), &is_blocked)
    }

    /// The point `distance` beyond the next corner, and whether that is the end of the stage.
    pub fn beyond_next(&self, distance: f64) -> (Vec2, bool) {
        let wanted = self.corners[self.next].distance + distance;
        let mut legs = self.corners[self.next..=self.last].windows(2);
        legs.find(|leg| leg[1].distance > wanted).map_or((self.end(), true), |leg| {
            (leg[0].at.towards(leg[1].at, (wanted - leg[0].distance) / (leg[1].distance - leg[0].distance)), false)
        })
    }

    /// The point `distance` along the course from the mover.
    pub fn point_ahead(&self, from: Vec2, distance: f64) -> Vec2 {
        let corner = self.corners[self.next].at;
        let before = from.distance(corner);
        if distance < before { from.towards(corner, distance / before) } else { self.beyond_next(distance - before).0 }
    }

    /// The first corner that lies more than `distance` along the course from the mover, or else the end of the stage.
    pub fn corner_beyond(&self, from: Vec2, distance: f64) -> Vec2 {
        let wanted = self.end.distance - self.remaining(from) + distance;
        let mut corners = self.corners[self.next..self.last].iter();
        corners.find(|corner| corner.distance > wanted).map_or(self.end(), Corner::taut)
    }

    /// The next corner, unless that is the end of the stage.
    #[inline]
    pub fn next_turn(&self) -> Option<Vec2> {
        (self.next < self.last).then(|| self.corners[self.next].at)
    }

    /// The same where the taut route has it, and whether a mover that comes from this point turns left there.
    pub fn next_pivot(&self, from: Vec2) -> Option<(Vec2, bool)> {
        let [pivot, onward] = self.corners.get(self.next..=self.last)?.first_chunk()?.map(|corner| corner.taut());
        Some((pivot, (pivot - from).cross(onward - pivot) > 0.0))
    }

    /// Reads the corners that a thought will need. The result means nothing.
    #[inline]
    pub fn fetch(&self) -> f64 {
        let near = [self.next.saturating_sub(1), self.next + 1];
        near.map(|index| self.corners.get(index.min(self.last)).map_or(0.0, |corner| corner.distance)).iter().sum()
    }

    /// Whether a bend comes next for which the mover has not chosen its lane.
    #[inline]
    pub fn has_open_bend(&self) -> bool {
        !self.is_empty() && self.laned <= self.next && self.next < self.last
    }

    /// The bend that starts at the next corner, with corners up to `gap` apart. The mover is then taken to have chosen.
    pub fn take_bend(&mut self, from: Vec2, gap: f64) -> Bend {
        let taut = |index: usize| if index < self.next { from } else { self.corners[index].taut() };
        let legs = |index: usize| [(taut(index) - taut(index - 1)).unit(), (taut(index + 1) - taut(index)).unit()];
        let turns_left = |index: usize| legs(index)[0].cross(legs(index)[1]) > 0.0;
        let goes_on =
            |&index: &usize| turns_left(index) == turns_left(self.next) && taut(index - 1).distance(taut(index)) < gap;
        let corners = self.next..self.next + 1 + (self.next + 1..self.last).take_while(goes_on).count();
        let outwards =
            |index: usize| (legs(index)[0] + legs(index)[1]).unit().left() * if turns_left(index) { -1.0 } else { 1.0 };
        let pivots = corners.clone().map(|index| (taut(index), outwards(index))).collect();
        let bend = Bend { pivots, turns_left: turns_left(self.next), onward: self.corners[corners.end].at, corners };
        self.laned = bend.corners.end;
        bend
    }

    /// Takes the bend that comes next at this distance from its pivots.
    pub fn swing_wide(&mut self, from: Vec2, bend: &Bend, offset: f64) {
        for (index, &(pivot, outwards)) in bend.corners.clone().zip(&bend.pivots) {
            self.corners[index].move_to(pivot + outwards * offset);
        }
        self.corners[self.next - 1].at = from;
        for index in self.next..self.corners.len() {
            let before = self.corners[index - 1];
            self.corners[index].distance = before.distance + before.at.distance(self.corners[index].at);
        }
        self.end = self.corners[self.last];
        self.widened = self.widened.max(bend.corners.end);
    }

    /// Notes the mover's progress, and picks the farthest point within `look_ahead` that it can walk straight to.
    pub fn aim(&mut self, view: ProfileView, body: &Body, look_ahead: f64, margin: f64) -> Aim {
        self.pass_corners(body);
        while self.widened < self.last && self.is_coming_up(self.widened, look_ahead) {
            self.widen(view, body, self.widened.max(self.next), margin);
            self.widened = self.widened.max(self.next) + 1;
        }
        let (position, corner) = (body.position, self.corners[self.next].at);
        let distance = position.distance(corner);
        let seen = |point, is_end| Aim { point, is_end, is_hidden: false };
        if distance < look_ahead && self.next < self.last {
            for share in SHORTCUTS {
                let (point, is_end) = self.beyond_next((look_ahead - distance) * share);
                if body.sees(view, point) {
                    return seen(point, is_end);
                }
            }
        }
        let (foot, sight) = (self.foot(position), SIGHT * body.size());
        let is_on_course = (foot - position).length_squared() < SAME_POINT * SAME_POINT;
        let in_sight = || position.towards(corner, (sight / distance).min(1.0));
        if is_on_course || (body.sees(view, in_sight()) && !self.strays_onto_dear_ground(view, body, in_sight(), foot))
        {
            return seen(corner, self.next == self.last);
        }
        let rejoin = foot.towards(corner, (REJOINING * body.size() / foot.distance(corner)).min(1.0));
        // Until it has a new route, it goes straight back to this one.
        let strays = self.strays_onto_dear_ground(view, body, rejoin, foot);
        Aim { point: if strays { foot } else { rejoin }, is_end: false, is_hidden: strays || !body.sees(view, rejoin) }
    }

    /// Whether a mover that is off its course would find dear ground on the way to a point, where the course has none.
    #[inline]
    fn strays_onto_dear_ground(&self, view: ProfileView, body: &Body, point: Vec2, foot: Vec2) -> bool {
        view.mesh().has_terrain() && foot.distance(body.position) > body.size() && {
            let dear = terrain::dear_at(view, self.foot(point)).max(terrain::dear_at(view, foot));
            terrain::first_dear(view, body.position, point, body.size(), dear).is_some()
        }
    }

    fn is_coming_up(&self, corner: usize, look_ahead: f64) -> bool {
        corner <= self.next || self.corners[corner - 1].distance < self.corners[self.next].distance + look_ahead
    }

    /// A corner is passed once the mover is across the line that halves it.
    fn pass_corners(&mut self, body: &Body) {
        while self.next < self.last {
            let [before, corner, after] = [self.next - 1, self.next, self.next + 1].map(|index| self.corners[index].at);
            let offset = body.position - corner;
            let is_past = || offset.dot((corner - before).unit() + (after - corner).unit()) > 0.0;
            let near = AT_CORNER * body.size();
            let may_be_past = offset.dot(corner - before) > 0.0 || offset.dot(after - corner) > 0.0;
            if offset.length_squared() > near * near && !(may_be_past && is_past()) {
                break;
            }
            self.next += 1;
        }
    }

    /// Moves a corner outwards by `margin`, or to the middle of the gap that it is in, unless that is dearer ground.
    fn widen(&mut self, view: ProfileView, body: &Body, index: usize, margin: f64) {
        if index >= self.last || margin == 0.0 {
            return;
        }
        let before = if index == self.next { body.position } else { self.corners[index - 1].at };
        let (corner, after) = (self.corners[index].at, self.corners[index + 1].at);
        let outwards = ((corner - before).unit() + (corner - after).unit()).unit();
        let (probe, wanted) = (corner + outwards * (2.0 * margin), body.clearance + 2.0 * margin);
        let across = view.walls().nearest(probe, wanted).filter(|(towards, _)| towards.dot(outwards) > 0.0);
        let width = across.map_or(2.0 * margin, |(_, distance)| 2.0 * margin + distance - body.clearance);
        let shift = outwards * (0.5 * width).clamp(0.0, margin);
        let cost = |at| view.ground(at).cost();
        let wide = corner + shift;
        let is_dearer = cost(wide) > cost(corner - shift);
        if !is_dearer && body.fits_along(view, before, wide) && body.fits_along(view, wide, after) {
            self.corners[index].move_to(wide);
        }
    }
}
