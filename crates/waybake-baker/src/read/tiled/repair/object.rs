//! Objects and their templates.

use super::{Budgets, Repair, Values, Writer, beside, values::real};
use crate::{
    Diagnostic,
    read::{
        text::quoted,
        tiled::{
            gid::Gid,
            layers::object_place,
            parse::{Element, parse},
        },
    },
};
use std::{fmt::Write, path::Path};

/// A repaired template, and how much each use of it copies.
#[derive(Clone, Copy)]
pub(super) struct Template {
    file: usize,
    weight: [usize; 3],
}

impl Budgets {
    fn copied(&mut self) -> [&mut super::Budget; 3] {
        [&mut self.properties, &mut self.text, &mut self.corners]
    }
}

impl Repair<'_, '_, '_> {
    pub(super) fn objects(
        &mut self,
        group: &Element,
        file: &Path,
        place: &str,
        out: &mut Writer,
    ) -> Result<(), Diagnostic> {
        for object in group.children_tagged("object") {
            self.budgets.objects.spend(1)?;
            out.open("object");
            if let Some(name) = object.get("template").filter(|name| !name.is_empty()) {
                let id = Values::of(object).whole("id").unwrap_or(0);
                let place = || object_place(place, id, object.get("name").unwrap_or_default());
                let template = self
                    .template(&beside(file, name))
                    .map_err(|error| error.caused("its template").in_place(&*place()))?;
                self.budgets
                    .copied()
                    .into_iter()
                    .zip(template.weight)
                    .try_for_each(|(budget, count)| budget.spend(count))?;
                out.set("template", template.file);
            }
            self.object(object, 1, out)?;
            out.close("object");
        }
        Ok(())
    }

    /// Writes no attribute that is absent, so that a template can supply it. Gids count from `first_gid`.
    fn object(&mut self, object: &Element, first_gid: u32, out: &mut Writer) -> Result<(), Diagnostic> {
        let mut looks = Values::of(object);
        out.set_some("id", looks.whole::<u32>("id"));
        out.set_some("visible", looks.flag("visible").map(u8::from)).set_some("opacity", looks.real("opacity"));
        self.text("name", object.get("name").map(str::trim), out)?;
        self.class(object, out)?;
        let mut values = Values::of(object);
        for name in ["x", "y", "width", "height", "rotation"] {
            out.set_some(name, values.real(name));
        }
        let gid = values.whole::<i64>("gid").map(|bits| Gid(bits as u32));
        out.set_some("gid", gid.map(|gid| gid.for_object(first_gid).0));
        let fault = self.shape(object, out)?;
        self.properties(object, values.fault.or(fault), out)
    }

    /// Gives the fault in its points, if there is one.
    fn shape(&mut self, object: &Element, out: &mut Writer) -> Result<Option<String>, Diagnostic> {
        let tags = ["polygon", "polyline", "ellipse", "capsule", "point", "text"];
        let Some((tag, shape)) = tags.into_iter().find_map(|tag| Some((tag, object.child(tag)?))) else {
            return Ok(None);
        };
        let mut fault = None;
        out.open(tag);
        if tag.starts_with("poly") {
            let text = shape.get("points").unwrap_or_default();
            self.budgets.corners.spend(text.matches(',').count())?;
            let points = points(text)
                .inspect_err(|point| fault = Some(format!("the point {} is not two numbers", quoted(point))));
            out.set("points", points.as_deref().unwrap_or("0,0"));
        }
        out.close(tag);
        Ok(fault)
    }

    fn template(&mut self, path: &Path) -> Result<Template, Diagnostic> {
        if let Some(template) = self.templates.get(path) {
            return Ok(*template);
        }
        let template = self.read_template(path).map_err(|error| error.in_file(path))?;
        self.templates.insert(path.to_owned(), template);
        Ok(template)
    }

    fn read_template(&mut self, path: &Path) -> Result<Template, Diagnostic> {
        let text = self.inputs.named_text(path)?;
        let template = parse(&text, "template", &mut self.budgets.items)?;
        let object = template.child("object").ok_or_else(|| Diagnostic::new("it holds no object"))?;
        if object.get("template").is_some_and(|name| !name.is_empty()) {
            return Err(Diagnostic::new("it names a template itself, which Tiled does not allow")
                .with_help("remove the template attribute from its object"));
        }
        let mut out = Writer::default();
        out.open("template");
        let (first_gid, file) = match template.child("tileset") {
            Some(tileset) => (Values::of(tileset).size("firstgid").unwrap_or(1), self.tileset(tileset, path)?),
            None => (1, self.blank_tileset()),
        };
        out.open("tileset").set("firstgid", 1).set("source", file).close("tileset");

        let before = self.budgets.copied().map(|budget| budget.spent);
        self.object(object, first_gid, out.open("object"))?;
        let after = self.budgets.copied().map(|budget| budget.spent);
        out.close("object");
        out.close("template");
        Ok(Template { file: self.add_file(out), weight: [0, 1, 2].map(|kind| after[kind] - before[kind]) })
    }
}

/// The points with single spaces between them, or the one that cannot be read. The crate needs at least one.
fn points(text: &str) -> Result<String, &str> {
    let mut points = String::new();
    for point in text.split_whitespace() {
        let (x, y) = point.split_once(',').filter(|(x, y)| real(x).and(real(y)).is_some()).ok_or(point)?;
        write!(points, "{x},{y} ").expect("a string takes any text");
    }
    Ok(if points.pop().is_some() { points } else { "0,0".into() })
}
