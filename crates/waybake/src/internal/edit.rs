//! What the baker needs in order to prepare an edit of a loaded map, and to apply it.

pub use crate::{
    map::{Changes, Dirty, Edit, Level, MapState, Note, Plots, ProfileView, Reshaping, Solid, SolidShape, bounds_of},
    navmesh::{ClusterId, NavMesh, ParcelKey, Place, Refill, leaf::Patch},
    walls::{WallIndex, WallOwner},
};

use crate::{
    api::NavMap,
    base::{Error, FloorId, ProfileId},
    format::RestoreError,
    routing,
};

pub fn state(map: &NavMap) -> &MapState {
    map.state()
}

/// An edit that fails changes nothing.
pub fn apply(map: &mut NavMap, edit: Edit) -> Result<(), Error> {
    map.apply(edit)
}

/// Makes a map what a copy of it has become through a reshaping. The map has had only switches since it was copied.
pub fn adopt(map: &mut NavMap, after: NavMap, note: &Note) {
    map.adopt(after, note);
}

/// The map with the triangles that it was baked with, and the changes of a save.
pub fn unedited_with_changes(map: &NavMap, save: &[u8]) -> Result<(NavMap, Changes), RestoreError> {
    let (state, changes) = map.state().unedited_for(save)?;
    Ok((NavMap::new(state).on_floor(map.present_floor()).expect("it has the same floors"), changes))
}

/// The indices of the starts that a reshaping of one profile would cut off from a goal.
pub fn cut_off_by(
    map: &NavMap,
    reshaping: Reshaping,
    profile: ProfileId,
    starts: &[(FloorId, [f32; 2])],
    goal: (FloorId, [f32; 2]),
) -> Result<Vec<usize>, Error> {
    let before = map.state().checked_view(profile)?;
    let in_plane = |(floor, point), what| map.on_floor(floor)?.coordinates().position_in(point, what);
    let starts = starts.iter().map(|&start| in_plane(start, "start")).collect::<Result<Vec<_>, _>>()?;
    let goal = in_plane(goal, "goal")?;
    routing::cut_off(before, map.state().trial(reshaping)?.view(profile), &starts, goal)
}
