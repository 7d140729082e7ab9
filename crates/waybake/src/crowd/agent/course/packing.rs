//! A course in a save. It is most of a mover's bytes, so the corners that have been passed are left out, and so are the
//! distances that follow from the corners.

use super::{Corner, Course};
use crate::format::save::pack::{Column, FARTHEST_POINT, Fields, Packed, Packer, Unpacker};

impl Corner {
    /// Its distance, unless the course has been moved since that was measured.
    fn usual_distance(&self, before: &Corner) -> f64 {
        before.distance + before.at.distance(self.at)
    }

    fn pack_after(&self, before: &Corner, packer: &mut Packer, column: Column) {
        let (Corner { at, distance, link, shift }, mut fields) = (self, Fields::of(column));
        fields.pack(packer, at);
        fields.pack(packer, link);
        fields.pack(packer, &Some(*shift).filter(|shift| shift.map(f32::to_bits) != [0; 2]));
        fields.pack(packer, &Some(*distance).filter(|&distance| distance != self.usual_distance(before)));
    }

    fn unpack_after(before: &Corner, unpacker: &mut Unpacker, column: Column) -> Corner {
        let mut fields = Fields::of(column);
        let mut corner = Corner { at: fields.unpack(unpacker), link: fields.unpack(unpacker), ..Corner::default() };
        corner.shift = fields.unpack::<Option<_>>(unpacker).unwrap_or_default();
        corner.distance = fields.unpack::<Option<_>>(unpacker).unwrap_or(corner.usual_distance(before));
        let lengths = [corner.shift[0].into(), corner.shift[1].into(), corner.distance];
        unpacker.expect(lengths.iter().all(|length| length.abs() < FARTHEST_POINT * FARTHEST_POINT));
        corner
    }
}

impl Packed for Course {
    fn pack(&self, packer: &mut Packer, column: Column) {
        let Course { corners, next, widened, laned, surcharge, last: _, end: _ } = self;
        let (passed, mut fields) = (next.saturating_sub(1), Fields::of(column));
        fields.pack(packer, &(corners.len() - passed));
        fields.pack(packer, &[widened, laned].map(|index| index.saturating_sub(passed)));
        fields.pack(packer, surcharge);
        let (column, mut before) = (fields.column(), &Corner::default());
        for corner in &corners[passed..] {
            corner.pack_after(std::mem::replace(&mut before, corner), packer, column);
        }
    }

    fn unpack(unpacker: &mut Unpacker, column: Column) -> Course {
        let mut fields = Fields::of(column);
        let count = unpacker.length(fields.column());
        let [widened, laned] = fields.unpack(unpacker);
        let mut course = Course { widened, laned, surcharge: fields.unpack(unpacker), ..Course::default() };
        let (column, mut corner) = (fields.column(), Corner::default());
        for _ in 0..count {
            corner = Corner::unpack_after(&corner, unpacker, column);
            course.corners.push(corner);
        }
        if count > 0 && unpacker.expect(count > 1) {
            course.next = 1;
            course.find_end();
        }
        course
    }
}
