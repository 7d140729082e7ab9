//! What the page needs to know of the map, beside its art and its overlays.

use super::{session::Session, strokes};
use crate::{picture::on_this_floor, pixels};
use serde_json::{Value, json};
use waybake::{NavMap, internal};
use waybake_baker::Diagnostic;

pub fn describe(session: &Session) -> Value {
    let (map, bake) = (session.map(), session.bake.as_ref());
    let stats = internal::inspect::stats(map, session.profile);
    let errors = session.error.iter().map(|error| problem("error", error));
    let warnings = bake.iter().flat_map(|bake| bake.baked.warnings()).map(|warning| problem("warning", warning));
    let profiles = map.profiles().iter().map(|profile| {
        let is_tried = session.tried.radii.contains_key(profile.name());
        json!({ "name": profile.name(), "radius": pixels::length(map, profile.radius()), "isTried": is_tried })
    });
    let presets =
        map.presets().map(|(name, settings)| json!({ "name": name, "speed": pixels::length(map, settings.speed()) }));
    let matches = bake.iter().flat_map(|bake| bake.read.matches()).map(ToString::to_string);
    json!({
        "name": session.name,
        "run": session.run,
        "versions": session.versions,
        "bounds": session.art().bounds.filter(|_| bake.is_none()).unwrap_or_else(|| pixels::bounds(map)),
        "stretch": map.coordinates().stretch(),
        "bakeSeconds": bake.map(|bake| bake.time.as_secs_f64()),
        "problems": errors.chain(warnings).collect::<Value>(),
        "matches": matches.collect::<Value>(),
        "hasArt": session.art().is_drawn,
        "artFaults": session.art().faults,
        "profiles": profiles.collect::<Value>(),
        "profile": session.profile_name(),
        "floors": map.floors().iter().map(|floor| floor.name()).collect::<Value>(),
        "floor": session.edited.floor_name(),
        "ramps": internal::inspect::ramps(map),
        "presets": presets.collect::<Value>(),
        "counts": {
            "mesh": stats.triangles,
            // The leaves of a binary tree.
            "clusters": stats.clusters.div_ceil(2),
            "islands": stats.islands,
        },
        "gridCell": map.grid_cell().map(|size| size.map(|side| pixels::length(map, side))),
        "isHexagonal": map.grid().is_ok_and(|grid| grid.is_hexagonal()),
        "isGridTried": session.tried.has_grid,
        "triedRules": session.tried.rules,
        "paints": strokes::paints(map),
        "strokes": session.edited.strokes().collect::<Vec<_>>(),
        "hasChanges": session.edited.has_edits(),
        "buildings": outlines(map, session.edited.buildings().map(|(_, outline)| outline)),
        "doors": doors(map),
        "links": links(map),
        "zones": zones(map),
        "markers": markers(map),
    })
}

fn problem(severity: &str, diagnostic: &Diagnostic) -> Value {
    json!({
        "severity": severity,
        "file": diagnostic.file().and_then(|file| file.file_name()).map(|name| name.to_string_lossy()),
        "place": diagnostic.place(),
        "message": diagnostic.message(),
        "help": diagnostic.help(),
        "rules": diagnostic.rules(),
        "position": diagnostic.position().filter(|position| position.iter().all(|value| value.is_finite())),
    })
}

fn doors(map: &NavMap) -> Value {
    let described = map.doors().iter().map(|door| {
        json!({ "name": door.name(), "isOpen": map.is_door_open(door.id()), "outlines": outlines(map, on_this_floor(map, door.outlines(), door.floors())) })
    });
    described.collect()
}

fn links(map: &NavMap) -> Value {
    let described = map.links().iter().map(|link| {
        json!({
            "name": link.name(),
            "isOpen": map.is_link_open(link.id()),
            "floors": link.floors().map(|floor| map.floors()[floor.index()].name()),
            "kind": link.kind().name(),
            "isOneWay": link.is_one_way(),
            "cost": pixels::length(map, link.cost()),
            "ends": pixels::points(map, &[link.start(), link.end()]),
        })
    });
    described.collect()
}

fn zones(map: &NavMap) -> Value {
    map.zones().iter().map(|zone| json!({ "name": zone.name(), "outlines": outlines(map, on_this_floor(map, zone.outlines(), zone.floors())) })).collect()
}

fn markers(map: &NavMap) -> Value {
    let markers = map.markers().iter().filter(|marker| marker.floor() == map.present_floor());
    markers.map(|marker| json!({ "name": marker.name(), "points": pixels::points(map, marker.points()) })).collect()
}

fn outlines<'a>(map: &NavMap, outlines: impl Iterator<Item = &'a [[f32; 2]]>) -> Vec<Vec<[f64; 2]>> {
    outlines.map(|outline| pixels::points(map, outline)).collect()
}
