//! Moves, turns, scales and shears.

/// `[a, b, c, d, e, f]` takes `(x, y)` to `(a x + c y + e, b x + d y + f)`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Affine(pub [f64; 6]);

impl Affine {
    pub const IDENTITY: Affine = Affine::scale([1.0, 1.0]);
    pub const SWAP_AXES: Affine = Affine([0.0, 1.0, 1.0, 0.0, 0.0, 0.0]);

    pub const fn scale([x, y]: [f64; 2]) -> Affine {
        Affine([x, 0.0, 0.0, y, 0.0, 0.0])
    }

    pub fn shift([x, y]: [f64; 2]) -> Affine {
        Affine([1.0, 0.0, 0.0, 1.0, x, y])
    }

    /// Clockwise on the screen, about the origin.
    pub fn turn(degrees: f64) -> Affine {
        let [cos, sin] = direction(degrees);
        Affine([cos, sin, -sin, cos, 0.0, 0.0])
    }

    /// This, and then the next.
    pub fn then(self, next: Affine) -> Affine {
        let [a, b, c, d, e, f] = self.0;
        let [a, b] = next.linear().apply([a, b]);
        let [c, d] = next.linear().apply([c, d]);
        let [e, f] = next.apply([e, f]);
        Affine([a, b, c, d, e, f])
    }

    pub fn then_shift(self, by: [f64; 2]) -> Affine {
        self.then(Affine::shift(by))
    }

    /// Without its shift.
    pub fn linear(self) -> Affine {
        let [a, b, c, d, ..] = self.0;
        Affine([a, b, c, d, 0.0, 0.0])
    }

    pub fn apply(self, [x, y]: [f64; 2]) -> [f64; 2] {
        let [a, b, c, d, e, f] = self.0;
        [a * x + c * y + e, b * x + d * y + f]
    }

    /// The most that it lengthens any line by: its greater singular value.
    pub fn stretch(self) -> f64 {
        let [a, b, c, d, ..] = self.0;
        (libm::hypot(a + d, b - c) + libm::hypot(a - d, b + c)) / 2.0
    }
}

/// The cosine and the sine, exact at right angles, so that shapes which should touch do.
pub(super) fn direction(degrees: f64) -> [f64; 2] {
    let (sin, cos) = libm::sincos((degrees % 360.0).to_radians());
    if degrees % 90.0 == 0.0 { [cos.round(), sin.round()] } else { [cos, sin] }
}
