//! What a mover that the game steers meets on its way. It has no course to tell it of links.

use super::ledges;
use super::roster::{Context, Roster};
use crate::crowd::{agent::body::Body, events::EventKind};
use crate::format::LinkKindData;
use crate::geometry::{Point, Vec2};
use crate::{base::LinkId, map::ProfileView};

/// In a mover's sizes: how near to a link's end it meets the link, and how far it has to go to meet it again.
const MEETING_DISTANCE: f64 = 1.5;
const PARTING_DISTANCE: f64 = 2.5;
/// The cosine of the angle within which it has to be steered across a ledge, and not along it.
const ACROSS: f64 = 0.5;
/// In seconds: it takes off when it would otherwise run into the ledge before its next thought.
const TAKE_OFF_TIME: f64 = 0.1;
/// In a mover's sizes: the least distance that that comes to.
const TAKE_OFF_GAP: f64 = 0.25;

pub fn meet_links(roster: &mut Roster, context: &Context, index: usize) {
    let body = &roster.store.bodies[index];
    let view = body.view(context.map);
    if body.heading == Vec2::ZERO || view.links().all().is_empty() || roster.dispatch.is_crossing(index) {
        return;
    }
    if let Some((link, exit)) = ledge_ahead(view, body) {
        ledges::start(roster, context, index, link, exit);
        return;
    }
    let mut actor = roster.actor(index);
    let (body, known) = (&*actor.body, &mut actor.agent.met_link);
    let reach = PARTING_DISTANCE * body.size() + TAKE_OFF_TIME * body.top_speed;
    let is_near = |end: &Point| end.to_pixels().distance(body.position) < reach;
    *known =
        known.filter(|link| view.links().all().get(link.index()).is_some_and(|link| link.ends.iter().any(is_near)));
    if let Some((link, exit)) = jump_ahead(view, body, *known) {
        *known = Some(link);
        actor.report(EventKind::LinkMet { link, exit: view.coordinates().position_out(exit) });
    }
}

/// Each way to take an open link, with where it is entered and left.
fn passages(view: ProfileView<'_>) -> impl Iterator<Item = (LinkId, [Point; 2])> {
    let open = (0..).map(LinkId).zip(view.links().all()).filter(move |&(id, _)| view.links().is_open(id));
    open.flat_map(|(id, link)| {
        let [start, end] = link.ends;
        [(id, [start, end]), (id, [end, start])].into_iter().take(if link.is_one_way { 1 } else { 2 })
    })
}

/// The ledge that a body is about to run into, and where it would come down.
fn ledge_ahead(view: ProfileView, body: &Body) -> Option<(LinkId, Vec2)> {
    let gap = (TAKE_OFF_TIME * body.velocity.length()).max(TAKE_OFF_GAP * body.size());
    passages(view).find_map(|(link, ends)| {
        let LinkKindData::Ledge { width } = view.link_kind(link) else { return None };
        let (way, offset) = (ends[1].to_pixels() - ends[0].to_pixels(), body.position - ends[0].to_pixels());
        let across = way.unit();
        let is_before_it = across.cross(offset).abs() <= 0.5 * width
            && (-body.clearance - gap..0.5 * way.length()).contains(&across.dot(offset));
        let runs_into_it = || across.dot(body.heading) > ACROSS && !body.sees(view, body.position + across * gap);
        let is_on_its_side =
            || view.place_at_link(ends[0]).is_some_and(|entry| view.walls().is_clear(body.position, entry, 0.0));
        (is_before_it && runs_into_it() && is_on_its_side()).then(|| Some((link, view.place_at_link(ends[1])?)))?
    })
}

/// A jump that a body has walked up to, other than the one that it `knows`, and where it would come out.
fn jump_ahead(view: ProfileView, body: &Body, knows: Option<LinkId>) -> Option<(LinkId, Vec2)> {
    let reach = MEETING_DISTANCE * body.size() + TAKE_OFF_TIME * body.velocity.length();
    passages(view).find_map(|(link, [entry, exit])| {
        let offset = entry.to_pixels() - body.position;
        let is_met = offset.length_squared() < reach * reach
            && offset.dot(body.heading) > 0.0
            && Some(link) != knows
            && view.link_kind(link) == LinkKindData::Jump
            && view.place_at_link(entry).is_some_and(|entry| view.walls().is_clear(body.position, entry, 0.0));
        is_met.then(|| Some((link, view.place_at_link(exit)?)))?
    })
}
