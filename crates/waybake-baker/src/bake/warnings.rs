//! What is probably a mistake in a level that bakes.

use super::{
    check::on_link,
    profile::CutOff,
    surface::{Surface, is_named},
};
use crate::{Diagnostic, Level, LevelLink, ProfileOptions, meshing::area};
use waybake::{
    NavMap, Pathfinder, Profile, RouteOptions,
    internal::{
        bake::fits_link,
        format::LinkKindData,
        geometry::{Bounds, Point, UNITS_PER_PIXEL},
        inspect::stats,
    },
};

/// The cut-off regions that are listed one by one for a profile.
const MOST_LISTED: usize = 5;

/// `profiles` and `cut_off` are in the order of the map's profiles.
pub fn all(
    map: &NavMap,
    level: &Level,
    profiles: &[ProfileOptions],
    surface: &Surface,
    cut_off: &[Vec<CutOff>],
) -> Vec<Diagnostic> {
    let mut warnings = for_links(map, level);
    warnings.extend(for_ramps(map, level));
    for ((profile, options), cut_off) in map.profiles().iter().zip(profiles).zip(cut_off) {
        warnings.extend(for_profile(map, profile, options, surface));
        warnings.extend(for_cut_off(map, profile, level, cut_off));
    }
    warnings
}

fn for_profile(map: &NavMap, profile: &Profile, options: &ProfileOptions, surface: &Surface) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    if stats(map, profile.id()).triangles == 0 {
        let help = "check the radius, and that the solid layers are not the ones that hold the floor";
        warnings.push(Diagnostic::new("nothing is walkable").with_help(help));
    }
    // One config serves many maps, so blocking what this one lacks is no mistake.
    for (name, _) in options.costs.iter().filter(|(_, cost)| cost.is_some()) {
        if !name.eq_ignore_ascii_case(ProfileOptions::PLAIN_GROUND)
            && !surface.terrains.iter().any(|terrain| is_named(terrain, name))
        {
            let known: Vec<_> = surface.terrains.iter().filter_map(|terrain| terrain.name.as_ref()).collect();
            warnings.push(Diagnostic::new(format!("no terrain is named {name:?}: the map has {known:?}")));
        }
    }
    warnings.into_iter().map(|warning| on_profile(warning, profile)).collect()
}

/// Pieces smaller than a tile are left out: they are the middles of junctions, not places.
fn for_cut_off(map: &NavMap, profile: &Profile, level: &Level, pieces: &[CutOff]) -> Vec<Diagnostic> {
    let tile = level.tile_size[0] * level.tile_size[1] * UNITS_PER_PIXEL * UNITS_PER_PIXEL;
    let mut pathfinder = Pathfinder::new();
    let options = RouteOptions::new().profile(profile.id()).snap(true);
    let in_game = |point: Point| map.coordinates().position_out(point.to_pixels());
    let on_its_floor = |point: Point| map.on_floor(map.coordinates().floor_at(point.to_pixels()));
    let mut lost = pieces.iter().filter(|cut_off| {
        area::size(&cut_off.piece) >= tile
            && on_its_floor(cut_off.mainland).is_ok_and(|map| {
                pathfinder.route_with(&map, in_game(cut_off.mainland), in_game(cut_off.piece[0][0]), &options).is_err()
            })
    });
    let warning = |cut_off: &CutOff| {
        let Bounds { min, max } = Bounds::around(cut_off.piece[0].iter().copied());
        let middle = min.to_pixels().towards(max.to_pixels(), 0.5);
        let at = if area::holds(&cut_off.piece, Point::from_pixels(middle)) {
            middle
        } else {
            cut_off.piece[0][0].to_pixels()
        };
        Diagnostic::new("the radius cuts a region off")
            .at(at.into())
            .with_help("widen the way in, if this profile should get there")
    };
    let mut warnings: Vec<_> = lost.by_ref().take(MOST_LISTED).map(warning).collect();
    warnings.extend(
        Some(lost.count())
            .filter(|&more| more > 0)
            .map(|more| Diagnostic::new(format!("the radius cuts off {more} more regions"))),
    );
    warnings.into_iter().map(|warning| on_profile(warning, profile)).collect()
}

fn for_links(map: &NavMap, level: &Level) -> Vec<Diagnostic> {
    let is_usable = |index: usize| map.profiles().iter().any(|profile| fits_link(map, profile.id(), index));
    let unusable =
        level.links.iter().enumerate().filter(|(index, link)| link.kind == LinkKindData::Jump && !is_usable(*index));
    let warning = |link| on_link(Diagnostic::new("no profile has room at both ends of the link"), link);
    unusable.map(|(_, link)| warning(link).at(link.ends[0])).collect()
}

fn for_ramps(map: &NavMap, level: &Level) -> Vec<Diagnostic> {
    let links: Vec<_> = level.links.iter().enumerate().collect();
    let ramps = links
        .chunk_by(|a, b| a.1.kind == b.1.kind)
        .filter(|links| matches!(links[0].1.kind, LinkKindData::Ramp { .. }));
    let is_usable = |&(index, _): &(usize, _)| map.profiles().iter().any(|profile| fits_link(map, profile.id(), index));
    let warning = |link: &LevelLink| {
        let warning = Diagnostic::new("this ramp joins nothing, since no profile has room on it on both floors");
        on_link(warning, link).at(link.ends[0]).with_help("make it as long and as wide as a mover")
    };
    ramps.filter(|links| !links.iter().any(is_usable)).map(|links| warning(links[0].1)).collect()
}

fn on_profile(warning: Diagnostic, profile: &Profile) -> Diagnostic {
    warning.in_place(&*format!("profile {:?}", profile.name()))
}
