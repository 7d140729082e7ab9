//! The image of a tileset, a tile or an image layer.

use super::{
    context::{Context, beside},
    values::{Values, colour},
    writer::Writer,
};
use crate::{diagnostic::Diagnostic, read::tiled::parse::Element};
use std::path::Path;

/// Writes the owner's image, if it has one, and gives the fault in its size. A size that is absent is taken from the
/// image's file if `may_open`, and is otherwise the `usual` one.
pub(super) fn write_image(
    owner: &Element,
    file: &Path,
    may_open: bool,
    usual: [u32; 2],
    context: &mut Context,
    out: &mut Writer,
) -> Result<Option<String>, Diagnostic> {
    let Some(image) = owner.child("image") else { return Ok(None) };
    let path = image.get("source").filter(|source| !source.is_empty()).map(|source| beside(file, source));
    let mut values = Values::of(image);
    let [width, height] = ["width", "height"].map(|name| values.whole::<u16>(name).filter(|&pixels| pixels > 0));
    let stated = width.zip(height).map(|(width, height)| [width, height].map(u32::from));
    let measured = || context.inputs.image_size(path.as_deref().filter(|_| may_open)?);
    let [width, height] = stated.or_else(measured).unwrap_or(usual).map(|pixels| pixels.min(i32::MAX as u32));
    out.open("image").set("width", width).set("height", height);
    out.set_text("trans", colour(image, "trans"));
    out.set_counted("source", Some(&path.unwrap_or_default().to_string_lossy()), &mut context.budgets.text)?;
    out.close("image");
    Ok(values.fault)
}
