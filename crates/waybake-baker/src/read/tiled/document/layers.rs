//! The map's layers from the bottom up, each with what it inherits from its groups.

use super::{
    map::{Document, exact},
    tags::Tags,
};
use crate::{diagnostic::Diagnostic, read::tiled::place::layer_path};
use std::rc::Rc;

/// A layer that is not a group.
pub(crate) struct Layer<'d> {
    pub own: tiled::Layer<'d>,
    /// The layer, then the groups round it from the inside out.
    pub lineage: Vec<tiled::Layer<'d>>,
    /// One for each of the lineage.
    pub tags: Vec<Rc<Tags>>,
    /// `house/walls`.
    pub path: String,
    /// In screen pixels.
    pub offset: [f64; 2],
    /// What could not be read of its offset, or of a group's.
    pub fault: Option<&'d str>,
}

pub(crate) fn for_each_layer<'d>(
    document: &'d Document,
    mut visit: impl FnMut(&Layer<'d>) -> Result<(), Diagnostic>,
) -> Result<(), Diagnostic> {
    document.map.layers().try_for_each(|layer| descend(document, layer, None, &mut visit))
}

fn descend<'d>(
    document: &'d Document,
    own: tiled::Layer<'d>,
    group: Option<&Layer<'d>>,
    visit: &mut impl FnMut(&Layer<'d>) -> Result<(), Diagnostic>,
) -> Result<(), Diagnostic> {
    let groups = group.map_or(&[][..], |group| &group.lineage);
    let tags_of_groups = group.map_or(&[][..], |group| &group.tags);
    let [x, y] = group.map_or([0.0; 2], |group| group.offset);
    let layer = Layer {
        own,
        lineage: [own].iter().chain(groups).copied().collect(),
        tags: [document.tagger.layer(&own)?.into()].iter().chain(tags_of_groups).cloned().collect(),
        path: layer_path(group.map_or("", |group| &group.path), &own.name),
        offset: [x + exact(own.offset_x), y + exact(own.offset_y)],
        fault: document.layer_notes(&own).fault.as_deref().or(group.and_then(|group| group.fault)),
    };
    match own.as_group_layer() {
        Some(inner) => inner.layers().try_for_each(|child| descend(document, child, Some(&layer), visit)),
        None => visit(&layer),
    }
}
