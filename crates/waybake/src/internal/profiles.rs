//! The ways to choose a profile: by its name, or by a mover's radius.

use crate::api::{NavMap, Profile};
use crate::base::{Error, ProfileId};
use crate::crowd::agent::settings::wide_enough;

/// The profile of a name. With no name, it is the map's first.
pub fn profile_or_first(map: &NavMap, name: Option<&str>) -> Result<ProfileId, Error> {
    name.map_or(Ok(ProfileId::default()), |name| map.profile(name))
}

/// The profile of a mover whose settings name none: the first that is wide enough.
pub fn default_profile(map: &NavMap, radius: f32) -> Option<ProfileId> {
    wide_enough(map.state(), radius).next()
}

/// The narrowest profile that is wide enough for a mover. Those that can stand at its position come first, so that a
/// walker does not take a boat's profile just because that has its radius.
pub fn narrowest_profile(map: &NavMap, radius: f32, position: [f32; 2]) -> Option<ProfileId> {
    let is_in_wall = |profile: &Profile| map.is_walkable(profile.id(), position) != Ok(true);
    let better = |a: &&Profile, b: &&Profile| is_in_wall(a).cmp(&is_in_wall(b)).then(a.radius().total_cmp(&b.radius()));
    let profiles = wide_enough(map.state(), radius).map(|profile| &map.profiles()[profile.index()]);
    profiles.min_by(better).map(Profile::id)
}
