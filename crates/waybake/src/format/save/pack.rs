//! Working state, to the bit and in few bytes. Only the release that has packed it can unpack it, so it has no
//! specification: [`packed!`] lists the fields of a working struct, and does not compile if one is left out.
//!
//! Every number belongs to a *column*, which is the field that it is of. Most are the same as the last in their column,
//! and take one bit. Of the others, most are a short step from that, or have been seen lately in some other column.

use super::crowd::Things;
use crate::base::{DoorId, LinkId, ObstacleId, ProfileId, ZoneId};
use crate::geometry::{UNITS_PER_PIXEL, Vec2};

/// The bits in the index of a column, and of a number that has been seen lately.
const INDEX_BITS: u32 = 12;
/// The bits that give the length of a step, and the length of the longest step.
const LENGTH_BITS: u32 = 6;
const LONGEST_STEP: u32 = 48;
/// In pixels: no point that the game has given is so far off, even with a formation's offset added.
pub const FARTHEST_POINT: f64 = 4e9;

// How a number that has changed is written, in two bits.
const STEP: u64 = 0;
const SEEN: u64 = 1;
const WHOLE: u64 = 2;

/// Two fields may share a column, which costs only bytes.
#[derive(Clone, Copy, Default)]
pub struct Column(u32);

impl Column {
    /// That of a part of the value in this column.
    #[inline]
    pub fn part(self, number: u32) -> Column {
        Column((self.0 + number + 1).wrapping_mul(0x9e37_79b9) >> (32 - INDEX_BITS))
    }
}

/// What the packer and the unpacker both know of the numbers so far.
struct Memory {
    last_in_column: Vec<u64>,
    seen: Vec<u64>,
}

impl Memory {
    fn new() -> Memory {
        Memory { last_in_column: vec![0; 1 << INDEX_BITS], seen: vec![0; 1 << INDEX_BITS] }
    }

    #[inline]
    fn last(&self, column: Column) -> u64 {
        self.last_in_column[column.0 as usize]
    }

    #[inline]
    fn place(bits: u64) -> usize {
        ((bits ^ bits >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - INDEX_BITS)) as usize
    }

    #[inline]
    fn note(&mut self, column: Column, bits: u64) {
        self.last_in_column[column.0 as usize] = bits;
        self.seen[Memory::place(bits)] = bits;
    }
}

/// The kinds of number. Each has its width, and its own way of counting steps.
#[derive(Clone, Copy)]
enum Scale {
    Integer,
    /// Its steps are those of the lattice.
    Double,
    Single,
}

impl Scale {
    #[inline]
    fn width(self) -> u32 {
        if matches!(self, Scale::Single) { 32 } else { 64 }
    }

    #[inline]
    fn steps(self, bits: u64) -> i64 {
        if matches!(self, Scale::Double) { (f64::from_bits(bits) * UNITS_PER_PIXEL) as i64 } else { bits as i64 }
    }

    #[inline]
    fn bits(self, steps: i64) -> u64 {
        if matches!(self, Scale::Double) { (steps as f64 / UNITS_PER_PIXEL).to_bits() } else { steps as u64 }
    }
}

pub struct Packer {
    bytes: Vec<u8>,
    /// The bits that do not fill a word yet, and how many they are.
    pending: u64,
    count: u32,
    memory: Memory,
}

impl Packer {
    /// Appends to these bytes.
    pub fn after(bytes: Vec<u8>) -> Packer {
        Packer { bytes, pending: 0, count: 0, memory: Memory::new() }
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.bytes.extend(&self.pending.to_le_bytes()[..self.count.div_ceil(8) as usize]);
        self.bytes
    }

    #[inline]
    fn put(&mut self, bits: u64, count: u32) {
        self.pending |= bits << self.count;
        self.count += count;
        if self.count >= 64 {
            self.bytes.extend_from_slice(&self.pending.to_le_bytes());
            self.count -= 64;
            self.pending = bits.unbounded_shr(count - self.count);
        }
    }

    #[inline]
    fn number(&mut self, column: Column, scale: Scale, bits: u64) {
        if self.memory.last(column) == bits { self.put(0, 1) } else { self.changed_number(column, scale, bits) }
    }

    fn changed_number(&mut self, column: Column, scale: Scale, bits: u64) {
        let (steps, place) = (scale.steps(bits), Memory::place(bits));
        let step = steps.wrapping_sub(scale.steps(self.memory.last(column)));
        let zigzag = (step << 1 ^ step >> 63) as u64;
        let length = if scale.bits(steps) == bits { 64 - zigzag.leading_zeros() } else { 64 };
        if self.memory.seen[place] == bits && LENGTH_BITS + length > INDEX_BITS {
            self.put(1 | SEEN << 1 | (place as u64) << 3, 3 + INDEX_BITS);
        } else if length <= LONGEST_STEP.min(scale.width() - LENGTH_BITS) {
            self.put(1 | STEP << 1 | u64::from(length) << 3 | zigzag << (3 + LENGTH_BITS), 3 + LENGTH_BITS + length);
        } else {
            self.put(1 | WHOLE << 1, 3);
            self.put(bits, scale.width());
        }
        self.memory.note(column, bits);
    }
}

/// After a fault it goes on with harmless values, so that only its caller has to ask whether there was one.
pub struct Unpacker<'a> {
    bytes: &'a [u8],
    /// In bits.
    read: u64,
    memory: Memory,
    things: Things,
    has_fault: bool,
}

impl<'a> Unpacker<'a> {
    pub fn new(bytes: &'a [u8], things: Things) -> Unpacker<'a> {
        Unpacker { bytes, read: 0, memory: Memory::new(), things, has_fault: false }
    }

    /// Whether it has read all the bytes and no more, and found no fault.
    pub fn is_whole(&self) -> bool {
        !self.has_fault && self.read.div_ceil(8) == self.bytes.len() as u64
    }

    /// Notes a fault unless this holds, and returns whether it does.
    pub fn expect(&mut self, holds: bool) -> bool {
        self.has_fault |= !holds;
        holds
    }

    /// A number that has to be under a bound. It is 0 if it is not.
    pub fn below(&mut self, column: Column, bound: usize) -> usize {
        let number = usize::unpack(self, column);
        if self.expect(number < bound) { number } else { 0 }
    }

    /// The length of a list, each of whose items takes at least a bit.
    pub fn length(&mut self, column: Column) -> usize {
        let left = if self.has_fault { 0 } else { (8 * self.bytes.len() as u64).saturating_sub(self.read) };
        self.below(column, usize::try_from(left + 1).unwrap_or(usize::MAX))
    }

    fn take(&mut self, count: u32) -> u64 {
        let rest = self.bytes.get((self.read / 8) as usize..).unwrap_or_default();
        let window = rest.first_chunk().copied().unwrap_or_else(|| {
            let mut padded = [0; 16];
            padded[..rest.len()].copy_from_slice(rest);
            padded
        });
        let bits = (u128::from_le_bytes(window) >> (self.read % 8)) as u64;
        self.read += u64::from(count);
        self.expect(self.read <= 8 * self.bytes.len() as u64);
        bits & u64::MAX.unbounded_shr(64 - count)
    }

    fn number(&mut self, column: Column, scale: Scale) -> u64 {
        let last = self.memory.last(column);
        if self.take(1) == 0 {
            return last;
        }
        let bits = match self.take(2) {
            SEEN => {
                let place = self.take(INDEX_BITS);
                self.memory.seen[place as usize]
            }
            STEP => {
                let length = self.take(LENGTH_BITS);
                let zigzag = self.take(length as u32);
                scale.bits(scale.steps(last).wrapping_add((zigzag >> 1) as i64 ^ -((zigzag & 1) as i64)))
            }
            _ => self.take(scale.width()),
        };
        self.memory.note(column, bits);
        bits
    }
}

pub trait Packed: Sized {
    fn pack(&self, packer: &mut Packer, column: Column);
    fn unpack(unpacker: &mut Unpacker, column: Column) -> Self;
}

/// A value of which only some fields are packed. The others last, and so are in a record of their own, or are derived.
pub trait PartlyPacked {
    fn pack_part(&self, packer: &mut Packer, column: Column);
    fn unpack_part(&mut self, unpacker: &mut Unpacker, column: Column);
}

/// Gives the columns of a value's fields, one after another.
pub struct Fields(Column, u32);

impl Fields {
    #[inline]
    pub fn of(column: Column) -> Fields {
        Fields(column, 0)
    }

    #[inline]
    pub fn column(&mut self) -> Column {
        self.1 += 1;
        self.0.part(self.1)
    }

    #[inline]
    pub fn pack(&mut self, packer: &mut Packer, value: &impl Packed) {
        value.pack(packer, self.column());
    }

    #[inline]
    pub fn unpack<T: Packed>(&mut self, unpacker: &mut Unpacker) -> T {
        T::unpack(unpacker, self.column())
    }
}

/// Implements [`Packed`] for a `struct` or an `enum`, or [`PartlyPacked`] for `part of` a struct.
///
/// Whoever changes a list raises the version of the section that holds it, such as `crowd::WORKING`.
macro_rules! packed {
    (struct $name:ident { $($field:tt),+ $(,)? }) => { const _: () = {
        use $crate::format::save::pack::{Column, Fields, Packed, Packer, Unpacker};
        impl Packed for $name {
            fn pack(&self, packer: &mut Packer, column: Column) {
                let mut fields = Fields::of(column);
                $(fields.pack(packer, &self.$field);)+
            }

            fn unpack(unpacker: &mut Unpacker, column: Column) -> $name {
                let mut fields = Fields::of(column);
                $name { $($field: fields.unpack(unpacker)),+ }
            }
        }
    }; };
    (part of $name:ident { $($field:ident),+ $(,)? } without { $($other:ident),+ $(,)? }) => { const _: () = {
        use $crate::format::save::pack::{Column, Fields, Packer, PartlyPacked, Unpacker};
        impl PartlyPacked for $name {
            fn pack_part(&self, packer: &mut Packer, column: Column) {
                let $name { $($field,)+ $($other: _),+ } = self;
                let mut fields = Fields::of(column);
                $(fields.pack(packer, $field);)+
            }

            fn unpack_part(&mut self, unpacker: &mut Unpacker, column: Column) {
                let mut fields = Fields::of(column);
                $(self.$field = fields.unpack(unpacker);)+
            }
        }
    }; };
    (enum $name:ident { $($variant:ident $(($item:ident))? $({ $($field:ident),+ })?),+ $(,)? }) => { const _: () = {
        use $crate::format::save::pack::{Column, Fields, Packed, Packer, Unpacker};
        #[derive(Clone, Copy)]
        enum Tag { $($variant),+ }
        const TAGS: &[Tag] = &[$(Tag::$variant),+];

        impl Packed for $name {
            fn pack(&self, packer: &mut Packer, column: Column) {
                let mut fields = Fields::of(column);
                match self {$(
                    $name::$variant $(($item))? $({ $($field),+ })? => {
                        fields.pack(packer, &(Tag::$variant as usize));
                        $(fields.pack(packer, $item);)?
                        $($(fields.pack(packer, $field);)+)?
                    }
                )+}
            }

            fn unpack(unpacker: &mut Unpacker, column: Column) -> $name {
                let mut fields = Fields::of(column);
                match TAGS[unpacker.below(fields.column(), TAGS.len())] {$(
                    Tag::$variant => {
                        $(let $item = fields.unpack(unpacker);)?
                        $name::$variant $(($item))? $({ $($field: fields.unpack(unpacker)),+ })?
                    }
                )+}
            }
        }
    }; };
}
pub(crate) use packed;

/// Each type comes with the one that holds all its values on every platform.
macro_rules! packed_integers {
    ($($kind:ty: $portable:ty),+) => {$(
        impl Packed for $kind {
            #[inline]
            fn pack(&self, packer: &mut Packer, column: Column) {
                packer.number(column, Scale::Integer, *self as u64);
            }

            fn unpack(unpacker: &mut Unpacker, column: Column) -> $kind {
                let bits = unpacker.number(column, Scale::Integer);
                unpacker.expect(bits as $portable as u64 == bits);
                bits as $portable as $kind
            }
        }
    )+};
}
packed_integers!(u8: u8, u32: u32, u64: u64, i64: i64, usize: u32);

impl Packed for bool {
    #[inline]
    fn pack(&self, packer: &mut Packer, _: Column) {
        packer.put((*self).into(), 1);
    }

    fn unpack(unpacker: &mut Unpacker, _: Column) -> bool {
        unpacker.take(1) == 1
    }
}

/// It has to be finite.
impl Packed for f64 {
    #[inline]
    fn pack(&self, packer: &mut Packer, column: Column) {
        packer.number(column, Scale::Double, self.to_bits());
    }

    fn unpack(unpacker: &mut Unpacker, column: Column) -> f64 {
        let number = f64::from_bits(unpacker.number(column, Scale::Double));
        if unpacker.expect(number.is_finite()) { number } else { 0.0 }
    }
}

/// It may be infinite.
impl Packed for f32 {
    #[inline]
    fn pack(&self, packer: &mut Packer, column: Column) {
        packer.number(column, Scale::Single, self.to_bits().into());
    }

    fn unpack(unpacker: &mut Unpacker, column: Column) -> f32 {
        let number = f32::from_bits(unpacker.number(column, Scale::Single) as u32);
        if unpacker.expect(!number.is_nan()) { number } else { 0.0 }
    }
}

/// It has to be within [`FARTHEST_POINT`].
impl Packed for Vec2 {
    #[inline]
    fn pack(&self, packer: &mut Packer, column: Column) {
        [self.x, self.y].pack(packer, column);
    }

    fn unpack(unpacker: &mut Unpacker, column: Column) -> Vec2 {
        let [x, y]: [f64; 2] = Packed::unpack(unpacker, column);
        if unpacker.expect(x.abs().max(y.abs()) < FARTHEST_POINT) { Vec2::new(x, y) } else { Vec2::ZERO }
    }
}

impl<T: Packed, const N: usize> Packed for [T; N] {
    #[inline]
    fn pack(&self, packer: &mut Packer, column: Column) {
        let mut fields = Fields::of(column);
        self.iter().for_each(|item| fields.pack(packer, item));
    }

    fn unpack(unpacker: &mut Unpacker, column: Column) -> [T; N] {
        let mut fields = Fields::of(column);
        std::array::from_fn(|_| fields.unpack(unpacker))
    }
}

impl<A: Packed, B: Packed> Packed for (A, B) {
    fn pack(&self, packer: &mut Packer, column: Column) {
        self.0.pack(packer, column.part(0));
        self.1.pack(packer, column.part(1));
    }

    fn unpack(unpacker: &mut Unpacker, column: Column) -> (A, B) {
        (A::unpack(unpacker, column.part(0)), B::unpack(unpacker, column.part(1)))
    }
}

impl<T: Packed> Packed for Box<T> {
    fn pack(&self, packer: &mut Packer, column: Column) {
        T::pack(self, packer, column);
    }

    fn unpack(unpacker: &mut Unpacker, column: Column) -> Box<T> {
        Box::new(T::unpack(unpacker, column))
    }
}

impl<T: Packed> Packed for Option<T> {
    #[inline]
    fn pack(&self, packer: &mut Packer, column: Column) {
        self.is_some().pack(packer, column);
        self.iter().for_each(|value| value.pack(packer, column));
    }

    fn unpack(unpacker: &mut Unpacker, column: Column) -> Option<T> {
        bool::unpack(unpacker, column).then(|| T::unpack(unpacker, column))
    }
}

/// Packs items as a `Vec` of them is.
pub fn pack_list<'a, T: Packed + 'a>(items: impl ExactSizeIterator<Item = &'a T>, packer: &mut Packer, column: Column) {
    items.len().pack(packer, column);
    items.for_each(|item| item.pack(packer, column.part(0)));
}

impl<T: Packed> Packed for Vec<T> {
    fn pack(&self, packer: &mut Packer, column: Column) {
        pack_list(self.iter(), packer, column);
    }

    fn unpack(unpacker: &mut Unpacker, column: Column) -> Vec<T> {
        let (length, mut items) = (unpacker.length(column), Vec::new());
        while items.len() < length && !unpacker.has_fault {
            items.push(T::unpack(unpacker, column.part(0)));
        }
        items
    }
}

impl<T: Packed> Packed for std::collections::VecDeque<T> {
    fn pack(&self, packer: &mut Packer, column: Column) {
        pack_list(self.iter(), packer, column);
    }

    fn unpack(unpacker: &mut Unpacker, column: Column) -> Self {
        Vec::unpack(unpacker, column).into()
    }
}

packed!(struct ProfileId { 0 });
packed!(struct ObstacleId { 0 });

/// A game looks these up in the map's lists, so each has to be in its list.
macro_rules! packed_ids {
    ($($id:ident in $list:ident),+) => {$(
        impl Packed for $id {
            fn pack(&self, packer: &mut Packer, column: Column) {
                self.0.pack(packer, column);
            }

            fn unpack(unpacker: &mut Unpacker, column: Column) -> $id {
                $id(unpacker.below(column, unpacker.things.$list as usize) as u32)
            }
        }
    )+};
}
packed_ids!(DoorId in doors, LinkId in links, ZoneId in zones);

#[cfg(test)]
mod tests {
    use super::*;

    fn packed(value: &impl Packed) -> Vec<u8> {
        let mut packer = Packer::after(Vec::new());
        value.pack(&mut packer, Column::default());
        packer.finish()
    }

    fn unpacked<T: Packed>(bytes: &[u8]) -> Option<T> {
        let mut unpacker = Unpacker::new(bytes, Things::default());
        let value = T::unpack(&mut unpacker, Column::default());
        unpacker.is_whole().then_some(value)
    }

    #[test]
    fn numbers_come_back_to_the_bit_in_any_order() {
        let doubles = [0.0, -0.0, 0.1, 1.5, -1e9, 3e15, f64::MAX, f64::MIN, 5e-324, 1.0 / 256.0];
        let integers = [0, 1, -1, 255, 1 << 47, 1 << 48, i64::MAX, i64::MIN, i64::MIN / 2, -77];
        let mixed = |number: usize| number.wrapping_mul(0x9e37_79b9) >> 7;
        let item = |n| ((doubles[mixed(n) % 10], integers[mixed(n + 1) % 10]), doubles[mixed(3 * n) % 10] as f32);
        let list: Vec<_> = (0..2000).map(item).collect();
        let back: Vec<((f64, i64), f32)> = unpacked(&packed(&list)).unwrap();
        assert_eq!(format!("{back:?}"), format!("{list:?}"));
    }

    #[test]
    fn a_number_that_repeats_takes_one_bit() {
        assert!(packed(&vec![0.1; 8000]).len() < 1020);
    }

    #[test]
    fn what_is_cut_short_or_out_of_range_is_a_fault() {
        let bytes = packed(&vec![0.1, 0.2, 0.3]);
        assert!((0..bytes.len()).all(|length| unpacked::<Vec<f64>>(&bytes[..length]).is_none()));
        assert_eq!(unpacked::<f64>(&packed(&f64::INFINITY)), None);
        assert_eq!(unpacked::<u8>(&packed(&256_u32)), None);
        assert_eq!(unpacked::<Vec<bool>>(&packed(&u32::MAX)), None);
    }
}
