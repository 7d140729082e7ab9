//! A value for some squares of a grid. A copy shares all with the original until one of them changes a square.

use super::{Bounds, Squares};
use std::sync::Arc;

const PAGE: usize = 64;

type Page<T> = [Option<Arc<T>>; PAGE];

#[derive(Clone, Debug)]
pub struct Quilt<T> {
    pub squares: Squares,
    /// Empty until a square has had a value.
    pages: Vec<Option<Arc<Page<T>>>>,
}

impl<T> Quilt<T> {
    pub fn new(squares: Squares) -> Quilt<T> {
        Quilt { squares, pages: Vec::new() }
    }

    /// Whether no square has ever had a value. Only edits give them one.
    #[inline]
    pub fn is_unused(&self) -> bool {
        !cfg!(feature = "full") || self.pages.is_empty()
    }

    #[inline]
    pub fn get(&self, square: usize) -> Option<&T> {
        self.pages.get(square / PAGE).filter(|_| cfg!(feature = "full"))?.as_ref()?[square % PAGE].as_deref()
    }

    /// The squares with a value that hold a point of a box, in ascending order.
    pub fn within(&self, bounds: Bounds) -> impl Iterator<Item = (usize, &T)> {
        let squares = self.squares.within(if self.is_unused() { Bounds::EMPTY } else { bounds });
        squares.filter_map(|square| Some((square, self.get(square)?)))
    }

    pub fn iter(&self) -> impl Iterator<Item = (usize, &T)> {
        self.within(self.squares.whole())
    }

    pub fn set(&mut self, square: usize, value: Option<T>) {
        *self.entry(square) = value.map(Arc::new);
    }

    /// A square that has no value gets the default.
    pub fn get_mut(&mut self, square: usize) -> &mut T
    where
        T: Clone + Default,
    {
        Arc::make_mut(self.entry(square).get_or_insert_default())
    }

    fn entry(&mut self, square: usize) -> &mut Option<Arc<T>> {
        self.pages.resize(self.squares.count().div_ceil(PAGE), None);
        let page = self.pages[square / PAGE].get_or_insert_with(|| Arc::new([const { None }; PAGE]));
        &mut Arc::make_mut(page)[square % PAGE]
    }

    /// `of_value` gives what a value holds besides itself.
    pub fn heap_bytes(&self, of_value: impl Fn(&T) -> usize) -> usize {
        let pages = size_of_val(&self.pages[..]) + self.pages.iter().flatten().count() * size_of::<Page<T>>();
        pages + self.iter().map(|(_, value)| size_of::<T>() + of_value(value)).sum::<usize>()
    }
}
