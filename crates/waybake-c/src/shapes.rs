//! The plain values that come in long arrays. The C# layer has structs of its own with the same layouts.

use waybake::MoverId;

/// A position or a vector, in the game's coordinates.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WaybakePoint {
    pub x: f32,
    pub y: f32,
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WaybakeLine {
    pub from: WaybakePoint,
    pub to: WaybakePoint,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct WaybakeTriangle {
    pub a: WaybakePoint,
    pub b: WaybakePoint,
    pub c: WaybakePoint,
}

/// Names a mover in its crowd, and in that crowd's clones and saves. All zeros is none.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WaybakeMover {
    /// Its place in the crowd's arrays. A later mover may be given the same.
    pub index: u32,
    /// Tells it from those.
    pub generation: u32,
}

impl From<[f32; 2]> for WaybakePoint {
    fn from([x, y]: [f32; 2]) -> WaybakePoint {
        WaybakePoint { x, y }
    }
}

impl From<WaybakePoint> for [f32; 2] {
    fn from(point: WaybakePoint) -> [f32; 2] {
        [point.x, point.y]
    }
}

impl From<[[f32; 2]; 2]> for WaybakeLine {
    fn from([from, to]: [[f32; 2]; 2]) -> WaybakeLine {
        WaybakeLine { from: from.into(), to: to.into() }
    }
}

impl From<[[f32; 2]; 3]> for WaybakeTriangle {
    fn from([a, b, c]: [[f32; 2]; 3]) -> WaybakeTriangle {
        WaybakeTriangle { a: a.into(), b: b.into(), c: c.into() }
    }
}

impl From<MoverId> for WaybakeMover {
    fn from(mover: MoverId) -> WaybakeMover {
        WaybakeMover { index: mover.index() as u32, generation: ((mover.to_bits() >> 32) as u32).wrapping_add(1) }
    }
}

impl From<WaybakeMover> for MoverId {
    fn from(mover: WaybakeMover) -> MoverId {
        MoverId::from_bits(u64::from(mover.generation.wrapping_sub(1)) << 32 | u64::from(mover.index))
    }
}
