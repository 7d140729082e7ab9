//! Colours, and the pens that draw lines with them.

/// Red, green, blue and alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Color(pub [u8; 4]);

impl Color {
    /// From `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Color {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Color([red, green, blue, u8::MAX])
    }

    /// With an opacity from 0 to 1.
    pub const fn faded(self, opacity: f32) -> Color {
        let [red, green, blue, alpha] = self.0;
        Color([red, green, blue, (alpha as f32 * opacity) as u8])
    }

    /// As `#rrggbbaa`.
    pub fn to_css(self) -> String {
        format!("#{:08x}", u32::from_be_bytes(self.0))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    pub color: Color,
    pub width: f32,
    /// The length of a dash and that of a gap.
    pub dash: Option<[f32; 2]>,
}

impl Pen {
    pub const fn new(color: Color, width: f32) -> Pen {
        Pen { color, width, dash: None }
    }

    pub const fn dashed(self, dash: f32, gap: f32) -> Pen {
        Pen { dash: Some([dash, gap]), ..self }
    }
}
