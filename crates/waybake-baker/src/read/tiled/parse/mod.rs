//! XML and JSON, parsed into one small tree that has the names and the layout of TMX.

mod json;
mod json_layout;
mod xml;

use crate::{
    Diagnostic,
    read::{limits::Budget, text::quoted},
};
use std::borrow::Cow;

/// Tags and the names of attributes match in any letter case.
#[derive(Debug, Default)]
pub(super) struct Element<'a> {
    pub tag: Cow<'a, str>,
    pub attributes: Vec<(Cow<'a, str>, Cow<'a, str>)>,
    pub children: Vec<Element<'a>>,
    pub text: Cow<'a, str>,
}

/// Parses a file that must hold a `kind`: a map, a tileset or a template. Its first character tells its format.
pub(super) fn parse<'a>(text: &'a str, kind: &str, items: &mut Budget) -> Result<Element<'a>, Diagnostic> {
    if let Some((before, _)) = text.split_once("\n<<<<<<< ") {
        let conflict = Diagnostic::new("the file has a merge conflict").with_help("resolve it");
        return Err(conflict.in_place(&*format!("line {}", before.split('\n').count() + 1)));
    }
    let root = match text.trim_start().chars().next() {
        Some('<') => xml::parse(text, items)?,
        Some('{') => json_layout::to_tmx(json::parse(text, items)?),
        Some(_) if text.starts_with("version https://git-lfs") => {
            return Err(
                Diagnostic::new("this is a Git LFS pointer, not the file itself").with_help("run `git lfs pull`")
            );
        }
        Some(_) => {
            let start = quoted(text.trim_start().lines().next().unwrap_or_default());
            return Err(not_a(kind, &format!("it is neither XML nor a JSON object, and starts with {start}")));
        }
        None => return Err(Diagnostic::new("the file is empty")),
    };
    if root.is(kind) { Ok(root) } else { Err(not_a(kind, &format!("it holds a {}", quoted(&root.tag)))) }
}

fn not_a(kind: &str, reason: &str) -> Diagnostic {
    Diagnostic::new(format!("this is not a Tiled {kind}: {reason}"))
        .with_help(format!("name a {kind} that Tiled saved as XML or JSON"))
}

fn damaged(format: &str, reason: impl std::fmt::Display, line: usize) -> Diagnostic {
    Diagnostic::new(format!("the {format} is damaged: {reason}"))
        .in_place(&*format!("line {line}"))
        .with_help("mend that line, or save the file from Tiled again")
}

impl<'a> Element<'a> {
    fn new(tag: impl Into<Cow<'a, str>>) -> Element<'a> {
        Element { tag: tag.into(), ..Element::default() }
    }

    pub fn is(&self, tag: &str) -> bool {
        self.tag.eq_ignore_ascii_case(tag)
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| &**value)
    }

    pub fn child(&self, tag: &str) -> Option<&Element<'a>> {
        self.children.iter().find(|child| child.is(tag))
    }

    pub fn children_tagged(&self, tag: &str) -> impl Iterator<Item = &Element<'a>> {
        self.children.iter().filter(move |child| child.is(tag))
    }

    pub fn take_child(&mut self, tag: &str) -> Option<Element<'a>> {
        let index = self.children.iter().position(|child| child.is(tag))?;
        Some(self.children.remove(index))
    }

    fn take(&mut self, name: &str) -> Option<Cow<'a, str>> {
        let index = self.attributes.iter().position(|(key, _)| key.eq_ignore_ascii_case(name))?;
        Some(self.attributes.remove(index).1)
    }

    fn with(mut self, name: &'static str, value: Option<Cow<'a, str>>) -> Element<'a> {
        self.attributes.extend(value.map(|value| (name.into(), value)));
        self
    }

    /// Many short lists would otherwise each keep room for four.
    fn shrunk(mut self) -> Element<'a> {
        self.attributes.shrink_to_fit();
        self.children.shrink_to_fit();
        self
    }
}
