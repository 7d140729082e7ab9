//! Which starts a change to a map would cut off from a goal.

use super::reach::Reach;
use crate::{base::Error, geometry::Vec2, map::ProfileView};

/// The indices of the starts that have a route to the goal in one version of a map, and none in another.
pub fn cut_off(
    before: ProfileView<'_>,
    after: ProfileView<'_>,
    starts: &[Vec2],
    goal: Vec2,
) -> Result<Vec<usize>, Error> {
    let (mut reach, mut lost) = (Reach::default(), Vec::new());
    let goals = [before, after].map(|view| view.endpoint(goal));
    for (index, &start) in starts.iter().enumerate() {
        let from = before.endpoint(start).ok_or(Error::StartOutside)?;
        if reach.joins(before, from.location, goals[0].ok_or(Error::GoalOutside)?.location) {
            let ends = after.endpoint(start).zip(goals[1]);
            if !ends.is_some_and(|(from, to)| reach.joins(after, from.location, to.location)) {
                lost.push(index);
            }
        }
    }
    Ok(lost)
}
