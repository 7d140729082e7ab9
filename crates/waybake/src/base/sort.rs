//! Sorting that is small in WebAssembly, where players download a kilobyte for each use of the standard sort.

use std::cmp::Ordering;

/// Items that compare equal must be alike in every way, since their order differs between platforms.
#[inline]
pub fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    if cfg!(target_family = "wasm") { heap_sort_by(items, compare) } else { items.sort_unstable_by(compare) }
}

/// Items that compare equal come out in the same order on every platform.
pub fn heap_sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let mut list = List { items, compare };
    // Behind `dyn`, every type shares one copy of the sort.
    if cfg!(feature = "full") { heap_sort(&mut list) } else { heap_sort::<dyn Sortable>(&mut list) }
}

trait Sortable {
    fn count(&self) -> usize;
    fn is_less(&self, first: usize, second: usize) -> bool;
    fn swap(&mut self, first: usize, second: usize);
}

struct List<'a, T, Compare> {
    items: &'a mut [T],
    compare: Compare,
}

impl<T, Compare: Fn(&T, &T) -> Ordering> Sortable for List<'_, T, Compare> {
    fn count(&self) -> usize {
        self.items.len()
    }

    fn is_less(&self, first: usize, second: usize) -> bool {
        (self.compare)(&self.items[first], &self.items[second]).is_lt()
    }

    fn swap(&mut self, first: usize, second: usize) {
        self.items.swap(first, second);
    }
}

fn heap_sort<Items: Sortable + ?Sized>(items: &mut Items) {
    let count = items.count();
    // The first `count / 2` rounds build the heap, and each of the others takes its greatest item.
    for round in (0..count + count / 2).rev() {
        let (mut parent, end) = if round >= count { (round - count, count) } else { (0, round) };
        if round < count {
            items.swap(0, end);
        }
        while 2 * parent + 1 < end {
            let left = 2 * parent + 1;
            let child = left + usize::from(left + 1 < end && items.is_less(left, left + 1));
            if !items.is_less(parent, child) {
                break;
            }
            items.swap(parent, child);
            parent = child;
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn heap_sort_agrees_with_the_standard_one() {
        for count in 0..200_u32 {
            let mut items: Vec<_> = (0..count).map(|index| (index + count).wrapping_mul(0x9e37_79b9) >> 25).collect();
            let mut expected = items.clone();
            expected.sort_unstable();
            super::heap_sort_by(&mut items, Ord::cmp);
            assert_eq!(items, expected);
        }
    }
}
