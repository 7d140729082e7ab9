//! Keeping out of another's way for as long as that helps.

use super::effects;
use super::roster::{Context, Roster};
use crate::crowd::agent::activity::{Activity, Aside, Until};
use crate::crowd::effect::Effect;
use crate::crowd::traffic::aside::{self, Verdict};
use crate::crowd::traffic::refuge::{Barrier, Way};
use crate::routing::RouteQuery;

/// Ends a mover's standing aside when there is nobody left to wait for.
pub fn review(roster: &mut Roster, context: &mut Context, index: usize) {
    let activity = roster.store.agents[index].activity;
    let Some(&aside) = activity.aside() else { return };
    match aside::review(&roster.scene(context), index, &aside) {
        Verdict::KeepWaiting(to) => effects::apply(roster, Effect::LendRank { to, rank: aside.rank }),
        Verdict::WaitForNext(next) => {
            let aside = Aside { to: roster.store.id(next), renewed_at: roster.dispatch.now, ..aside };
            roster.actor(index).set_activity(Activity::StandingAside { aside, rest: activity.rest() });
        }
        Verdict::AskRivals(rivals) => {
            if !rivals.into_iter().any(|rival| wait_if_deeper(roster, context, index, rival)) {
                roster.actor(index).resume();
            }
        }
        Verdict::Resume => roster.actor(index).resume(),
    }
}

/// Stays out of a lane until a rival has gone in, if that one's goal lies beyond this mover's. Returns whether it does.
fn wait_if_deeper(roster: &mut Roster, context: &mut Context, index: usize, rival: usize) -> bool {
    let way = way_to_goal(roster, context, rival, index);
    let Some(gate) = way.passes(roster.store.agents[index].goal) else { return false };
    if way_to_goal(roster, context, index, rival).passes(roster.store.agents[rival].goal).is_some() {
        return false;
    }
    if aside::line_from(&roster.scene(context), rival).any(|waited_for| waited_for == index) {
        effects::apply(roster, Effect::Resume { mover: rival });
    }
    let mut search = roster.refuge_search(context);
    let barriers = [Barrier::round(search.scene.body(rival), search.scene.body(index))];
    let Some(refuge) = search.find_refuge(index, &[way], &barriers) else { return false };
    let (until, rank) = (Until::Passed(gate), aside::rank_of_pair(&search.scene, index, rival));
    effects::apply(roster, Effect::StandAside { mover: index, to: rival, refuge: refuge.at, until, rank });
    true
}

/// The way from where a mover is to its goal, whatever it is doing now.
fn way_to_goal(roster: &mut Roster, context: &mut Context, walker: usize, bystander: usize) -> Way {
    let (body, agent) = (&roster.store.bodies[walker], &roster.store.agents[walker]);
    if !agent.activity.is_yielding() && !agent.course.is_empty() {
        return Way::along_course(&roster.scene(context), walker, bystander);
    }
    let mut legs = Vec::new();
    let (view, query) = (body.view(context.map), RouteQuery { snap: true, ..RouteQuery::default() });
    if roster.dispatch.planner.take_plan()
        && let Ok(path) = context.router.path(view, body.position, agent.goal, &query)
    {
        legs.extend(path.walked());
    }
    Way::new(&roster.scene(context), walker, bystander, legs)
}
