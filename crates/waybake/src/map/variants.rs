//! Copies of a map with the doors and links as they are to some access. Each is made when a query first needs it.
//!
//! A copy shares all with the original but the tables above the doors that differ, and is kept in step with every edit.
//! What it holds does not depend on when it was made, so one that nobody uses any more can be dropped.

use super::rules::Access;
use std::sync::{
    OnceLock,
    atomic::{AtomicU32, Ordering::Relaxed},
};

/// A copy that nobody has asked for during this many edits is dropped.
const MOST_IDLE_EDITS: u32 = 256;

/// A list that can grow while other threads read it.
#[derive(Clone, Debug)]
pub struct Variants<T>(OnceLock<Box<Entry<T>>>);

#[derive(Debug)]
struct Entry<T> {
    access: Access,
    copy: T,
    idle_edits: AtomicU32,
    rest: Variants<T>,
}

impl<T> Default for Variants<T> {
    fn default() -> Variants<T> {
        Variants(OnceLock::new())
    }
}

impl<T: Clone> Clone for Entry<T> {
    fn clone(&self) -> Entry<T> {
        let idle_edits = self.idle_edits.load(Relaxed).into();
        Entry { access: self.access, copy: self.copy.clone(), idle_edits, rest: self.rest.clone() }
    }
}

impl<T> Variants<T> {
    pub fn get_or_make(&self, access: Access, make: &dyn Fn() -> T) -> &T {
        let mut list = self;
        loop {
            let new = || Box::new(Entry { access, copy: make(), idle_edits: 0.into(), rest: Variants::default() });
            let entry = list.0.get_or_init(new);
            if entry.access == access {
                // Threads that only read do not contend.
                if entry.idle_edits.load(Relaxed) > 0 {
                    entry.idle_edits.store(0, Relaxed);
                }
                return &entry.copy;
            }
            list = &entry.rest;
        }
    }

    /// Takes the copies that are still in use through an edit.
    pub fn edit(&mut self, edit: &mut dyn FnMut(Access, &mut T)) {
        let mut next = self.0.take();
        while let Some(mut entry) = next {
            next = entry.rest.0.take();
            *entry.idle_edits.get_mut() += 1;
            if *entry.idle_edits.get_mut() <= MOST_IDLE_EDITS {
                edit(entry.access, &mut entry.copy);
                entry.rest = std::mem::take(self);
                self.0 = entry.into();
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.get().is_none()
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        std::iter::successors(self.0.get(), |entry| entry.rest.0.get()).map(|entry| &entry.copy)
    }
}
