//! Following the caller's pointers. Each function is safe if its pointers keep the contract in the crate's docs.

use crate::error::{Result, invalid};
use std::{
    ffi::{CStr, c_char},
    mem::MaybeUninit,
};

const NOT_NULL: &str = "a pointer that is not null";

/// A list, which may be null if it is empty.
pub unsafe fn slice<'a, T>(items: *const T, count: usize, what: &'static str) -> Result<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    } else if items.is_null() {
        return Err(invalid(what, NOT_NULL));
    } else if count > isize::MAX as usize / size_of::<T>() {
        return Err(invalid(what, "of a count that fits in memory"));
    }
    Ok(std::slice::from_raw_parts(items, count))
}

pub unsafe fn optional<'a, T>(value: *const T) -> Option<&'a T> {
    value.as_ref()
}

pub unsafe fn required<'a, T>(value: *const T, what: &'static str) -> Result<&'a T> {
    optional(value).ok_or_else(|| invalid(what, NOT_NULL))
}

pub unsafe fn optional_text<'a>(text: *const c_char, what: &'static str) -> Result<Option<&'a str>> {
    let text = (!text.is_null()).then(|| CStr::from_ptr(text).to_str());
    text.transpose().map_err(|_| invalid(what, "UTF-8"))
}

pub unsafe fn text<'a>(text: *const c_char, what: &'static str) -> Result<&'a str> {
    optional_text(text, what)?.ok_or_else(|| invalid(what, NOT_NULL))
}

/// Checks the place for a result before the work that makes it, so that a null pointer changes nothing.
pub unsafe fn give<T>(place: *mut T, make: impl FnOnce() -> Result<T>) -> Result<()> {
    if place.is_null() {
        return Err(invalid("place for the result", NOT_NULL));
    }
    place.write(make()?);
    Ok(())
}

/// The caller's room for a list.
pub struct Room<'a, T> {
    places: &'a mut [MaybeUninit<T>],
    count: Option<&'a mut MaybeUninit<usize>>,
}

impl<'a, T> Room<'a, T> {
    pub unsafe fn new(items: *mut T, capacity: usize, count: *mut usize) -> Result<Room<'a, T>> {
        let items = items.cast::<MaybeUninit<T>>();
        slice(items, capacity, "room for the list")?;
        let places = if capacity == 0 { &mut [] } else { std::slice::from_raw_parts_mut(items, capacity) };
        Ok(Room { places, count: count.cast::<MaybeUninit<usize>>().as_mut() })
    }

    /// Writes as many items as fit, and the count of all.
    pub fn fill(self, items: impl IntoIterator<Item = impl Into<T>>) -> Result<()> {
        let mut total = 0;
        for item in items {
            if let Some(place) = self.places.get_mut(total) {
                place.write(item.into());
            }
            total += 1;
        }
        if let Some(count) = self.count {
            count.write(total);
        }
        Ok(())
    }
}

impl Room<'_, c_char> {
    /// Writes as many whole letters as fit before a zero byte, and the count of all the bytes without that.
    pub fn fill_text(self, text: &str) -> Result<()> {
        if let Some(room) = self.places.len().checked_sub(1) {
            let end = (0..=room.min(text.len())).rfind(|&end| text.is_char_boundary(end)).unwrap_or(0);
            for (place, byte) in self.places.iter_mut().zip(text[..end].bytes().chain([0])) {
                place.write(byte as c_char);
            }
        }
        if let Some(count) = self.count {
            count.write(text.len());
        }
        Ok(())
    }
}
