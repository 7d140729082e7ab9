//! Where a mover would step if it were alone.

use super::board::{Board, Step, Tile};
use crate::crowd::agent::{Agent, activity::Activity};
use crate::{format::LinkKindData, geometry::Vec2};

/// A steered mover takes a step that points its way at least this share as well as the best direction does. So one that
/// is steered into a wall aslant goes along it.
const ALIGNED: f64 = 0.7;

/// The tiles that are left of a mover's stage, after the one that it has. Each comes with the number of its corner.
pub fn way_of(board: Board, agent: &Agent) -> impl Iterator<Item = (usize, Tile)> {
    let mut last = agent.footing.as_ref().map(|footing| board.tile_at(footing.to));
    let tiles = agent.course.stage().map(move |corner| board.tile_at(corner)).enumerate();
    tiles.filter(move |&(_, tile)| last.replace(tile) != Some(tile))
}

/// `at` is the centre of the tile that it has.
pub fn wish(board: Board, agent: &Agent, at: Vec2) -> Option<Step> {
    match agent.activity {
        _ if agent.settings.rooted() => None,
        Activity::Steered { velocity } => steered_step(board, at, velocity.unit()),
        Activity::Travelling | Activity::Returning(_) => match way_of(board, agent).next() {
            Some((_, next)) => board.step(at, next),
            None => agent.course.link().map(|(link, exit)| board.over_link(link, [at, exit])),
        },
        _ => None,
    }
}

fn steered_step(board: Board, at: Vec2, direction: Vec2) -> Option<Step> {
    let best = board.grid.offsets(board.steps).map(|offset| offset.unit().dot(direction)).fold(0.0, f64::max);
    let is_ledge = |link| matches!(board.view.link_kind(link), LinkKindData::Ledge { .. });
    let ledges = board.links_from(at).filter(|step| step.link.is_some_and(is_ledge));
    let alignment = |step: &Step| (step.ends[1] - step.ends[0]).unit().dot(direction);
    let steps = board.steps_from(at).into_iter().chain(ledges).filter(|step| alignment(step) > ALIGNED * best);
    steps.min_by(|a, b| alignment(b).total_cmp(&alignment(a)))
}
