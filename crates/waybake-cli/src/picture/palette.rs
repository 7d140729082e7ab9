//! The colours of every picture.

use super::color::Color;

pub const INK: Color = Color::hex(0x161a24);
pub const PAPER: Color = Color::hex(0xf6f3ea);
pub const WHITE: Color = Color::hex(0xffffff);
pub const WALL: Color = Color::hex(0x2b3242);

pub const WATER: Color = Color::hex(0x3f7fc4);
pub const BLOCKED: Color = Color::hex(0x6b5566);
/// One for each cost below that of plain ground, the cheapest first.
pub const CHEAP: [Color; 2] = [Color::hex(0xffffff), Color::hex(0xfff4c2)];
/// One for each cost above it, the cheapest first.
pub const COSTLY: [Color; 4] = [Color::hex(0x6f8a2e), Color::hex(0xa86a2c), Color::hex(0x9c3d4a), Color::hex(0x5d3f8c)];
pub const SLOW: Color = Color::hex(0xc98a1b);

pub const ROUTE: Color = Color::hex(0xff2e63);
pub const START: Color = Color::hex(0x18b368);
pub const OPEN_DOOR: Color = Color::hex(0x35e08c);
pub const CLOSED_DOOR: Color = Color::hex(0xff7043);
pub const LINK: Color = Color::hex(0x3fe0ff);
pub const SWITCHED_OFF: Color = Color::hex(0x9aa3b2);
pub const ZONE: Color = Color::hex(0xc88cff);
pub const MARKER: Color = Color::hex(0xffd84d);
pub const OBSTACLE: Color = Color::hex(0xb5532f);

/// Clusters take these in turn. None is the blue of water.
pub const CLUSTERS: [Color; 11] = [
    Color::hex(0xf4b6a8),
    Color::hex(0xa9dcc3),
    Color::hex(0xf6dc93),
    Color::hex(0xc5b9ec),
    Color::hex(0xc6e09b),
    Color::hex(0xf2b5d4),
    Color::hex(0x9fd8dc),
    Color::hex(0xf8c48e),
    Color::hex(0xb4c6f0),
    Color::hex(0xdfd0a4),
    Color::hex(0xdcb4e6),
];

/// What differs between a plan, which is dark on light, and a picture over art, which is light on dark.
pub struct Theme {
    pub floor: Color,
    pub line: Color,
    /// A factor on the width and the opacity of lines, which busy art would swallow.
    pub boldness: f32,
    pub cluster_opacity: f32,
}

pub const PLAN: Theme = Theme { floor: Color::hex(0xe6e2d6), line: WALL, boldness: 1.0, cluster_opacity: 1.0 };
pub const OVER_ART: Theme = Theme { floor: Color::hex(0x667088), line: WHITE, boldness: 1.35, cluster_opacity: 0.45 };
