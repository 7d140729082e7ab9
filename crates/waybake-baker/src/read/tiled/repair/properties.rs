//! Classes and custom properties.

use super::{budgets::Budgets, writer::Writer};
use crate::{
    diagnostic::Diagnostic,
    read::{quote::clipped, tiled::parse::Element},
};

/// How many letters of a property's name are kept.
const LONGEST_NAME: usize = 256;

/// Tiled 1.9 alone calls it `class` on objects and tiles.
pub(super) fn write_class(element: &Element, budgets: &mut Budgets, out: &mut Writer) -> Result<(), Diagnostic> {
    let class = ["class", "type"].into_iter().filter_map(|name| element.get(name)).find(|class| !class.is_empty());
    out.set_counted("type", class, &mut budgets.text)
}

/// Writes properties as strings with names in lower case, whatever their types.
pub(super) fn write_properties(owner: &Element, budgets: &mut Budgets, out: &mut Writer) -> Result<(), Diagnostic> {
    if owner.child("properties").is_some() {
        write_members(owner, "", budgets, out.open("properties"))?;
        out.close("properties");
    }
    Ok(())
}

/// The members of a class get names such as `physics.solid`. Lists are left out.
fn write_members(owner: &Element, prefix: &str, budgets: &mut Budgets, out: &mut Writer) -> Result<(), Diagnostic> {
    for property in owner.children_tagged("properties").flat_map(|list| list.children_tagged("property")) {
        let Some(name) = property.get("name") else { continue };
        let name = format!("{prefix}{}", clipped(name.trim(), LONGEST_NAME).to_lowercase());
        if property.children.is_empty() {
            let value = property.get("value").unwrap_or(&property.text).trim();
            budgets.properties.spend(1)?;
            out.open("property").set_counted("name", Some(&name), &mut budgets.text)?;
            out.set_counted("value", Some(value), &mut budgets.text)?;
            out.close("property");
        } else {
            write_members(property, &(name + "."), budgets, out)?;
        }
    }
    Ok(())
}
