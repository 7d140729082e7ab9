//! How messages name a layer or an object.

use crate::read::quote::{clipped, quoted};

/// How many letters of a layer's name, and of the path of its group, are kept.
const LONGEST_NAME: usize = 256;

/// A layer's name after those of its groups: `house/walls`.
pub(super) fn layer_path(group: &str, name: &str) -> String {
    let name = clipped(name.trim(), LONGEST_NAME);
    if group.is_empty() { name.to_owned() } else { format!("{}/{name}", clipped(group, LONGEST_NAME)) }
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
