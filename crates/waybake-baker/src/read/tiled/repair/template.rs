//! Groups of objects, and the templates that they use.

use super::{
    context::{Context, Template, beside},
    notes::ObjectNotes,
    object::write_object,
    values::Values,
    writer::Writer,
};
use crate::{
    diagnostic::Diagnostic,
    read::tiled::{
        parse::{Element, parse},
        place::object_place,
    },
};
use std::path::Path;

/// Repairs the tileset that an element of a file names, and gives its number.
type TilesetReader = fn(&Element, &Path, &mut Context) -> Result<usize, Diagnostic>;

/// An object layer, or the collision shapes of a tile.
pub(super) struct Group<'g> {
    pub element: &'g Element<'g>,
    pub file: &'g Path,
    pub place: &'g str,
    /// `None` for collision shapes. They show no tiles, and their templates could name the tileset that is being read.
    pub read_tileset: Option<TilesetReader>,
}

/// Gives the first fault among them. Each object's own is in its notes.
pub(super) fn write_objects(
    group: &Group,
    context: &mut Context,
    out: &mut Writer,
) -> Result<Option<String>, Diagnostic> {
    let mut first_fault = None;
    for object in group.element.children_tagged("object") {
        context.budgets.objects.spend(1)?;
        let id = Values::of(object).whole("id").unwrap_or(0);
        out.open("object");
        let mut fault_in_template = None;
        if let Some(name) = template_name(object) {
            let template = template(&beside(group.file, name), group.read_tileset, context).map_err(|error| {
                let place = object_place(group.place, id, object.get("name").unwrap_or_default());
                error.caused("its template").in_place(&*place)
            })?;
            context.budgets.spend(template.weight)?;
            out.set("template", template.file);
            fault_in_template = template.fault;
        }
        out.set("id", context.notes.objects.len());
        let fault = write_object(object, 1, &mut context.budgets, out)?.or(fault_in_template);
        out.close("object");
        first_fault = first_fault.or_else(|| fault.clone());
        context.notes.objects.push(ObjectNotes { id, fault });
    }
    Ok(first_fault)
}

fn template_name<'e>(object: &'e Element) -> Option<&'e str> {
    object.get("template").filter(|name| !name.is_empty())
}

/// Each template is read once.
fn template(path: &Path, read_tileset: Option<TilesetReader>, context: &mut Context) -> Result<Template, Diagnostic> {
    let key = (path.to_owned(), read_tileset.is_some());
    if let Some(template) = context.templates.get(&key) {
        return Ok(template.clone());
    }
    let template = read_template(path, read_tileset, context).map_err(|error| error.in_file(path))?;
    context.templates.insert(key, template.clone());
    Ok(template)
}

fn read_template(
    path: &Path,
    read_tileset: Option<TilesetReader>,
    context: &mut Context,
) -> Result<Template, Diagnostic> {
    let text = context.inputs.named_text(path)?;
    let template = parse(&text, "template", &mut context.budgets.items)?;
    let object = template.child("object").ok_or_else(|| Diagnostic::new("it holds no object"))?;
    if template_name(object).is_some() {
        return Err(Diagnostic::new("it names a template itself, which Tiled does not allow")
            .with_help("remove the template attribute from its object"));
    }
    let (first_gid, tileset_file) = match template.child("tileset").zip(read_tileset) {
        Some((tileset, read)) => (Values::of(tileset).size("firstgid").unwrap_or(1), read(tileset, path, context)?),
        None => (1, context.add_no_tileset()),
    };

    let mut out = Writer::default();
    out.open("template");
    out.open("tileset").set("firstgid", 1).set("source", tileset_file).close("tileset");
    let before = context.budgets.weight();
    let fault = write_object(object, first_gid, &mut context.budgets, out.open("object"))?;
    let weight = context.budgets.weight_since(before);
    out.close("object");
    out.close("template");
    Ok(Template { file: context.add_file(out), weight, fault })
}
