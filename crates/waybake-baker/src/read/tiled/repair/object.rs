//! One object.

use super::{
    budgets::Budgets,
    properties::{write_class, write_properties},
    values::{Values, real},
    writer::Writer,
};
use crate::{
    diagnostic::Diagnostic,
    read::{
        quotas::Budget,
        quote::quoted,
        tiled::{gid::Gid, parse::Element},
    },
};
use std::fmt::Write;

const SHAPE_TAGS: [&str; 6] = ["polygon", "polyline", "ellipse", "capsule", "point", "text"];
/// The crate needs at least one point.
const NO_POINTS: &str = "0,0";

/// Gives the fault in its position, size or points. Its gid counts from `first_gid`.
///
/// No attribute that is absent is written, so that a template can supply it.
pub(super) fn write_object(
    object: &Element,
    first_gid: u32,
    budgets: &mut Budgets,
    out: &mut Writer,
) -> Result<Option<String>, Diagnostic> {
    let mut looks = Values::of(object);
    out.set_some("visible", looks.flag("visible").map(u8::from));
    out.set_some("opacity", looks.real("opacity"));
    out.set_counted("name", object.get("name").map(str::trim), &mut budgets.text)?;
    write_class(object, budgets, out)?;
    let mut values = Values::of(object);
    for name in ["x", "y", "rotation"] {
        out.set_some(name, values.real(name));
    }
    // As in Tiled, a size of 0 leaves the template's.
    for name in ["width", "height"] {
        out.set_some(name, values.real(name).filter(|&size| size != 0.0));
    }
    let gid = values.whole::<i64>("gid").map(|bits| Gid(bits as u32));
    out.set_some("gid", gid.map(|gid| gid.for_object(first_gid).0));
    let fault_in_points = write_shape(object, &mut budgets.corners, out)?;
    write_properties(&[object], budgets, out)?;
    Ok(values.fault.or(fault_in_points))
}

/// Gives the fault in its points.
fn write_shape(object: &Element, corners: &mut Budget, out: &mut Writer) -> Result<Option<String>, Diagnostic> {
    let Some((tag, shape)) = SHAPE_TAGS.into_iter().find_map(|tag| Some((tag, object.child(tag)?))) else {
        return Ok(None);
    };
    let mut fault = None;
    out.open(tag);
    if tag.starts_with("poly") {
        let text = shape.get("points").unwrap_or_default();
        corners.spend(text.matches(',').count())?;
        let points = points(text);
        out.set("points", points.as_deref().unwrap_or(NO_POINTS));
        fault = points.err().map(|point| format!("the point {} is not two numbers", quoted(point)));
    }
    out.close(tag);
    Ok(fault)
}

/// The points with single spaces between them, or the one that cannot be read.
fn points(text: &str) -> Result<String, &str> {
    let mut points = String::new();
    for point in text.split_whitespace() {
        let (x, y) = point.split_once(',').filter(|(x, y)| real(x).and(real(y)).is_some()).ok_or(point)?;
        write!(points, "{x},{y} ").expect("a string takes any text");
    }
    Ok(if points.pop().is_some() { points } else { NO_POINTS.into() })
}
