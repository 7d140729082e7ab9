//! The stages from a game's edit to what the runtime applies.

use super::{
    carve::carve,
    draft::Draft,
    plots,
    request::{Added, MapEdit},
    site::Site,
    walls,
};
use crate::meshing::overlay::Tangle;
use waybake::{
    Error, NavMap, Profile, ProfileId,
    internal::{
        edit::{self, Changes, Note, Refill, Reshaping},
        errors::invalid,
        geometry::Bounds,
    },
};

pub struct Reshaped {
    pub reshaping: Box<Reshaping>,
    pub note: Note,
    pub added: Added,
}

/// With `only`, the other profiles' meshes are left out of date.
pub fn reshape(map: &NavMap, edit: &MapEdit, only: Option<ProfileId>) -> Result<Reshaped, Error> {
    let (level, mut draft) = (edit::state(map).level(), Draft::new(map, edit::state(map).changes().clone()));
    edit.changes.iter().try_for_each(|change| draft.take(change))?;
    let Draft { mut changes, strokes, mut stale, mut redrawn, note, added, .. } = draft;

    let differences = plots::lay(level, &mut changes.plots, &strokes, &mut redrawn).map_err(tangled)?;
    for (profile, differences) in map.profiles().iter().map(Profile::id).zip(differences) {
        let moved: Vec<Bounds> = differences.walls.iter().map(|area| area.grown(level.reach(profile))).collect();
        walls::trace(level, &mut changes.plots, profile, &moved, &mut redrawn).map_err(tangled)?;
        stale[profile.index()].extend(moved.into_iter().chain(differences.costs));
        if only.is_some_and(|only| only != profile) {
            stale[profile.index()].clear();
        }
    }
    let refills = carve_all(map, &changes, &stale).map_err(tangled)?;
    note.write(&mut changes);
    Ok(Reshaped { reshaping: Box::new(Reshaping { changes, refills, redrawn }), note, added })
}

/// Makes the triangles for a save's changes, on a map that has none.
pub fn reshape_all(map: &NavMap, changes: Changes) -> Result<Box<Reshaping>, Error> {
    let plots = changes.plots.quilt.iter().map(|(square, _)| changes.plots.quilt.squares.bounds(square));
    let redrawn: Vec<Bounds> = plots.chain(changes.solids.iter().map(|solid| solid.bounds)).collect();
    let refills = carve_all(map, &changes, &vec![redrawn.clone(); map.profiles().len()]).map_err(tangled)?;
    Ok(Box::new(Reshaping { changes, refills, redrawn }))
}

/// `stale` and the result are per profile.
fn carve_all(map: &NavMap, changes: &Changes, stale: &[Vec<Bounds>]) -> Result<Vec<Vec<Refill>>, Tangle> {
    let state = edit::state(map);
    let site = |profile: ProfileId| Site { level: state.level(), changes, mesh: state.view(profile).mesh(), profile };
    map.profiles().iter().zip(stale).map(|(profile, areas)| carve(site(profile.id()), areas)).collect()
}

fn tangled(_: Tangle) -> Error {
    invalid("edit", "clear of points at which many edges almost meet")
}
