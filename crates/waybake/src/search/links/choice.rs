//! Choosing the links of a route: Dijkstra's algorithm from both ends, over the middles of the links.
//!
//! Any link can follow any other, so a link looks at the others ring by ring. A ring is due at half its distance, since
//! each side then looks at every walk that the other side will not (Wilson and Zwick, "A forward-backward single-source
//! shortest paths algorithm", 2013). A walk from an end of the route is not remembered, so it is put off for longer: until
//! its side has got that far, or the other side has reached its link.

use super::table::{LinkEnd, LinkView};
use crate::{
    geometry::Point,
    navmesh::{
        Location,
        minplus::{FAR, is_way},
    },
    search::{label::Probe, queue::Queue, walk::Search},
};

/// Labels know only ways through samples, so links that seem up to this factor dearer than a taut walk may still beat it.
const OVERESTIMATE: f32 = 1.08;
/// With at most this many ends, it pays to find the nearest one to each end of the route first.
const FEW_ENDS: usize = 64;
/// A search gives up after trying this many walks, two more for each end, and one for every two triangles of the mesh.
/// By then a flood of the whole mesh would have been as quick.
const LEAST_PATIENCE: usize = 4096;
/// It has this much where no link costs less than half of walking its length, since a flood then keeps near the route.
const PATIENCE_WITH_SLOW_LINKS: usize = 2048;
/// An item of a queue is a link's entry times this, plus a ring.
const RINGS: usize = 32;
/// In place of a ring: the walk to that link from the side's end of the route is due.
const FIRST_WALK: u32 = RINGS as u32 - 1;
/// The search from the start. The other side is 1.
const FORWARDS: usize = 0;

/// What both sides know of entering a link at one end.
#[derive(Clone, Copy, Debug)]
struct Mark {
    /// Per side: the cost to the link's middle, and the entry that comes before on that side.
    costs: [f32; 2],
    previous: [u32; 2],
    /// Per side: whether the walk from that end of the route has been tried.
    is_tried: [bool; 2],
}

/// Scratch space for choosing links.
#[derive(Clone, Debug, Default)]
pub struct LinkSearch {
    /// Per end, and one more that stands for the route's own ends.
    marks: Vec<Mark>,
    queues: [Queue; 2],
    /// From the start, from the goal, and from the link end that is being left.
    probes: [Probe; 3],
    /// Per side: the least that the walk between its end of the route and any link can cost.
    least_walks: [f32; 2],
    has_goal: bool,
    /// The walks that have been tried.
    offers: usize,
    /// What merely walking truly costs, and what a route must seem to cost less than.
    walking: f32,
    bound: f32,
    /// A link of the best route so far.
    meeting: Option<usize>,
    /// The ends at which the route enters links, in order.
    taken: Vec<LinkEnd>,
}

impl LinkSearch {
    /// The ends at which the cheapest route enters links, given the cost of merely walking. `None` if so many links lie
    /// along the way that a [`Field`](crate::search::Field) is quicker.
    pub fn choose(
        &mut self,
        view: LinkView,
        ends: [Location; 2],
        walking: f32,
        search: &mut Search,
    ) -> Option<&[LinkEnd]> {
        self.begin(view, ends, true, [walking, walking * OVERESTIMATE]);
        let patience = match view.table.least_rate >= 0.5 * view.mesh.least_cost() {
            true => PATIENCE_WITH_SLOW_LINKS,
            false => LEAST_PATIENCE + 2 * view.table.count() + view.mesh.baked_triangles / 2,
        };
        while self.queues[0].least() + self.queues[1].least() < self.bound {
            self.advance(view, usize::from(self.queues[1].least() < self.queues[0].least()), search);
            if cfg!(feature = "full") && self.offers > patience {
                return None;
            }
        }

        let own_end = view.table.count();
        let before = |side: usize| {
            let marks = &self.marks;
            std::iter::successors(self.meeting, move |&end| Some(marks[end].previous[side] as usize))
                .take_while(move |&end| end != own_end)
        };
        self.taken.clear();
        self.taken.extend(before(0).map(LinkEnd));
        self.taken.reverse();
        self.taken.extend(before(1).skip(1).map(LinkEnd));
        if self.meeting.is_some()
            && self.bound >= walking
            && self.true_cost(view, ends, search).is_none_or(|cost| cost >= walking)
        {
            self.taken.clear();
        }
        Some(&self.taken)
    }

    /// The places at which links come out that can be reached for less than `budget`, each with its cost.
    pub fn exits_within<'a>(
        &'a mut self,
        view: LinkView<'a>,
        from: Location,
        budget: f32,
        search: &mut Search,
    ) -> impl Iterator<Item = (Location, f32)> + use<'a> {
        self.begin(view, [from; 2], false, [budget; 2]);
        while self.queues[FORWARDS].least() < self.bound {
            self.advance(view, FORWARDS, search);
        }
        let reached =
            (0..view.table.count()).map(LinkEnd).zip(&self.marks).filter(|(_, mark)| is_way(mark.costs[FORWARDS]));
        reached
            .filter_map(move |(end, mark)| Some((view.passage(end)?[1], mark.costs[FORWARDS] + view.cost(end) / 2.0)))
    }

    fn begin(&mut self, view: LinkView, ends: [Location; 2], has_goal: bool, [walking, bound]: [f32; 2]) {
        let own_end = view.table.count();
        self.offers = 0;
        self.marks.clear();
        self.marks.resize(own_end + 1, Mark { costs: [FAR; 2], previous: [0; 2], is_tried: [false; 2] });
        self.marks[own_end].costs = [0.0; 2];
        (self.has_goal, self.walking, self.bound, self.meeting) = (has_goal, walking, bound.min(FAR / 2.0), None);
        for side in 0..2 {
            self.queues[side].clear();
            self.queues[side].push(first_due(view, 0.0), own_end * RINGS);
            self.probes[side].start(ends[side]);
            let gaps = view.entries().map(|(_, passage)| passage[side].point.distance(ends[side].point));
            self.least_walks[side] =
                if own_end <= FEW_ENDS { view.mesh.least_cost() * gaps.fold(FAR, f32::min) } else { 0.0 };
        }
        self.probes[2].start(ends[FORWARDS]);
    }

    /// Takes the next link or ring of one side.
    fn advance(&mut self, view: LinkView, side: usize, search: &mut Search) {
        let Some((due, item)) = self.queues[side].pop_below(f32::INFINITY) else { return };
        let (entry, ring, own_end) = (item / RINGS, (item % RINGS) as u32, view.table.count());
        if ring == FIRST_WALK {
            return self.offer(view, side, own_end, self.probes[side].from, LinkEnd(entry), search);
        }
        let cost = self.marks[entry].costs[side];
        let passage = (entry != own_end).then(|| view.passage(LinkEnd(entry))).flatten();
        let from = passage.map_or(self.probes[side].from, |passage| passage[1 - side]);
        let Some(rings) = view.table.rings(view.mesh.island(from.triangle.leaf)) else { return };
        let (rate, to_middle) = (view.mesh.least_cost(), view.table.least_cost / 2.0);
        let due_at = |ring: u32| {
            let walk = rate * rings.gap(ring)?;
            Some(if entry == own_end { first_due(view, walk) } else { due_of(view, cost, walk, ring > 0) })
        };
        if due_at(ring) != Some(due) {
            return;
        }
        let paid = if passage.is_some() { cost + view.cost(LinkEnd(entry)) / 2.0 } else { 0.0 };
        let may_finish = || paid + rate * from.point.distance(self.probes[1 - side].from.point) < self.bound;
        if ring == 0 && passage.is_some() && self.has_goal && may_finish() {
            self.offer(view, 1 - side, own_end, self.probes[1 - side].from, LinkEnd(entry), search);
        }
        let least_walk = rate * rings.gap(ring).unwrap_or(0.0);
        let last_walk = if self.has_goal { self.least_walks[1 - side] } else { 0.0 };
        if paid + least_walk + view.table.least_cost + last_walk >= self.bound {
            return;
        }
        // The other side knows the cost of every link that is nearer to it than this.
        let known = if self.has_goal { self.queues[1 - side].least() } else { 0.0 };
        rings.visit(from.point, ring, |end, at| {
            // The side from the goal comes to a link at its exit.
            let (next, walk) = (LinkEnd(end ^ side), rate * from.point.distance(at));
            let costs = self.marks[next.0].costs;
            let onwards = costs[1 - side].min(known).max(to_middle + last_walk);
            self.offers += 1;
            match paid + walk + to_middle < costs[side].min(self.bound - onwards) {
                true if entry == own_end => {
                    self.queues[side].push(first_due(view, walk), next.0 * RINGS + FIRST_WALK as usize)
                }
                true => self.offer(view, side, entry, from, next, search),
                false => {}
            }
        });
        if let Some(due) = due_at(ring + 1) {
            self.queues[side].push(due, item + 1);
        }
    }

    /// Tries the walk to a link from where another has been left, or from an end of the route.
    fn offer(
        &mut self,
        view: LinkView,
        side: usize,
        before: usize,
        from: Location,
        entry: LinkEnd,
        search: &mut Search,
    ) {
        // No route takes a link twice in a row. If it could turn back, every dead end would lead to all links again.
        let Some(passage) = view.passage(entry).filter(|_| entry.0 / 2 != before / 2) else { return };
        let (mesh, table, half) = (view.mesh, view.table, view.cost(entry) / 2.0);
        let is_first = before == table.count();
        let paid = if is_first { 0.0 } else { self.marks[before].costs[side] + view.cost(LinkEnd(before)) / 2.0 };
        let least = paid + mesh.least_cost() * from.point.distance(passage[side].point) + half;
        let least_whole = least + half + self.least_rest(view, side, passage[1 - side].point);
        let mark = &mut self.marks[entry.0];
        if least >= mark.costs[side]
            || least_whole >= if is_first { self.walking.min(self.bound) } else { self.bound }
            || (is_first && std::mem::replace(&mut mark.is_tried[side], true))
        {
            return;
        }

        let near_end = LinkEnd(entry.0 ^ side);
        let probe = &mut self.probes[if is_first { side } else { 2 }];
        let mut find = || {
            if probe.from != from {
                probe.start(from);
            }
            probe.cost_to(mesh, passage[side], &table.labels[near_end.0], search)
        };
        let walk = if is_first { find() } else { table.walk(LinkEnd(before ^ side ^ 1), near_end, find) };
        let cost = paid + walk + half;
        if cost < mark.costs[side] && cost + half < self.bound {
            (mark.costs[side], mark.previous[side]) = (cost, before as u32);
            self.queues[side].push(due_of(view, cost, 0.0, false), entry.0 * RINGS);
            if cost + mark.costs[1 - side] < self.bound {
                (self.bound, self.meeting) = (cost + mark.costs[1 - side], Some(entry.0));
            }
        }
    }

    /// The least that the rest of a route can cost, from a point that one side has got to.
    fn least_rest(&self, view: LinkView, side: usize, from: Point) -> f32 {
        let (distance, rate) = (from.distance(self.probes[1 - side].from.point), view.mesh.least_cost());
        let by_link =
            (view.table.least_rate.min(rate) * distance).max(view.table.least_cost + self.least_walks[1 - side]);
        if self.has_goal { by_link.min(rate * distance) } else { 0.0 }
    }

    fn true_cost(&self, view: LinkView, [from, to]: [Location; 2], search: &mut Search) -> Option<f32> {
        let mut at = from;
        let mut cost = 0.0;
        for &end in &self.taken {
            let [entry, exit] = view.passage(end)?;
            cost += search.cost(view.mesh, at, entry)? + view.cost(end);
            at = exit;
        }
        Some(cost + search.cost(view.mesh, at, to)?)
    }
}

/// When a side looks at the walks of at least some cost from a link that it has reached: once it has got halfway along
/// the whole step. That includes half of a link at one end of the walk, or at both.
fn due_of(view: LinkView, reached: f32, walk: f32, is_between_links: bool) -> f32 {
    reached + (walk + view.table.least_cost * if is_between_links { 1.0 } else { 0.5 }) / 2.0
}

/// The same from its end of the route. It is short of the link's middle by as much as the other side is late in looking
/// round from there, so that one of them tries the walk in time.
fn first_due(view: LinkView, walk: f32) -> f32 {
    walk + view.table.least_cost / 2.0 - due_of(view, 0.0, 0.0, false)
}
