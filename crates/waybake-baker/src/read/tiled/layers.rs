//! The map's layers from the bottom up, each with what it inherits from its groups.

use super::{affine::exact, meaning::is_solid_name};
use crate::{
    Diagnostic,
    read::text::{clipped, quoted},
};

/// A layer that is not a group.
pub(super) struct Layer<'d> {
    pub own: tiled::Layer<'d>,
    /// The layer, then the groups round it from the inside out.
    pub lineage: Vec<tiled::Layer<'d>>,
    /// `house/walls`.
    pub path: String,
    /// In screen pixels.
    pub offset: [f64; 2],
    /// Whether its name or a group's is one that makes things solid by default.
    pub has_solid_name: bool,
}

pub(super) fn for_each_layer<'d>(
    map: &'d tiled::Map,
    mut visit: impl FnMut(&Layer<'d>) -> Result<(), Diagnostic>,
) -> Result<(), Diagnostic> {
    map.layers().try_for_each(|layer| descend(layer, None, &mut visit))
}

fn descend<'d>(
    own: tiled::Layer<'d>,
    group: Option<&Layer<'d>>,
    visit: &mut impl FnMut(&Layer<'d>) -> Result<(), Diagnostic>,
) -> Result<(), Diagnostic> {
    let (groups, path, [x, y]) =
        group.map_or((&[][..], "", [0.0; 2]), |group| (&group.lineage, &group.path, group.offset));
    let layer = Layer {
        own,
        lineage: [own].iter().chain(groups).copied().collect(),
        path: layer_path(path, &own.name),
        offset: [x + exact(own.offset_x), y + exact(own.offset_y)],
        has_solid_name: group.is_some_and(|group| group.has_solid_name) || is_solid_name(&own.name),
    };
    match own.as_group_layer() {
        Some(inner) => inner.layers().try_for_each(|child| descend(child, Some(&layer), visit)),
        None => visit(&layer),
    }
}

pub(super) fn layer_path(group: &str, name: &str) -> String {
    let name = clipped(name.trim(), 256);
    if group.is_empty() { name.to_owned() } else { format!("{}/{name}", clipped(group, 256)) }
}

pub(super) fn layer_place(path: &str) -> String {
    format!("layer {}", quoted(path))
}

pub(super) fn object_place(within: &str, id: u32, name: &str) -> String {
    match (id, name) {
        (0, "") => format!("{within}, an object"),
        (0, _) => format!("{within}, object {}", quoted(name)),
        (_, "") => format!("{within}, object {id}"),
        _ => format!("{within}, object {id} {}", quoted(name)),
    }
}
