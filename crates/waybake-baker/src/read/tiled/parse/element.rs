//! The tree that a file is parsed into.

use std::borrow::Cow;

/// Tags and the names of attributes match in any letter case.
#[derive(Debug, Default)]
pub(crate) struct Element<'a> {
    pub tag: Cow<'a, str>,
    pub attributes: Vec<(Cow<'a, str>, Cow<'a, str>)>,
    pub children: Vec<Element<'a>>,
    pub text: Cow<'a, str>,
}

impl<'a> Element<'a> {
    pub(super) fn new(tag: impl Into<Cow<'a, str>>) -> Element<'a> {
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

    pub(super) fn take(&mut self, name: &str) -> Option<Cow<'a, str>> {
        let index = self.attributes.iter().position(|(key, _)| key.eq_ignore_ascii_case(name))?;
        Some(self.attributes.remove(index).1)
    }

    pub(super) fn with(mut self, name: &'static str, value: Option<Cow<'a, str>>) -> Element<'a> {
        self.attributes.extend(value.map(|value| (name.into(), value)));
        self
    }

    /// Many short lists would otherwise each keep room for four.
    pub(super) fn shrunk(mut self) -> Element<'a> {
        self.attributes.shrink_to_fit();
        self.children.shrink_to_fit();
        self
    }
}
