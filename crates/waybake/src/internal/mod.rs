//! What waybake's own crates need from the runtime. It is no part of the API, and changes without notice.

pub mod bake;
pub mod bindings;
pub mod edit;
mod grid_cells;
pub mod inspect;
pub mod presets;
pub mod profiles;

/// Making the errors whose fields are private to this crate.
pub mod errors {
    pub use crate::base::{invalid, not_finite, unknown_id, unknown_name};
}

/// The records of a blob, and its directory.
pub mod format {
    pub use crate::format::save::{BakeId, CoverData, Kind, PaintData, PlotData, PlotWalls, SaveReader, SaveWriter};
    pub use crate::format::{
        Apart, CoordinatesData, DoorData, FloorData, FloorsData, GridData, GridFrameData, GridLayer, Layout, LevelData,
        LinkData, LinkKindData, List, MarkerData, Marks, MeshData, Outlines, PatchData, PlaneData, PortalData,
        PresetData, ProfileData, PropertiesData, RampData, SectionInfo, Stagger, StoredProperties, SurfaceData,
        SurfaceKind, Text, TriangleData, ZoneData, sections, source_hash,
    };
}

/// Points, vectors and boxes.
pub mod geometry {
    pub use crate::geometry::{
        Bounds, Buckets, FloorRow, Point, Ring, Squares, UNITS_PER_PIXEL, Vec2, closest_approach, cross, dot, edges,
        triangle_holds, winding,
    };
}

/// The ranges that a map's numbers must keep to, and the tolerance that the bake shares with the runtime.
pub mod ranges {
    pub use crate::base::{
        ranges::{
            COSTS, DEEPEST_PROPERTY, GRID_SIDES, MAX_COORDINATE, MAX_LINK_COST, MAX_RADIUS, MOST_GRID_CELLS, STRETCHES,
        },
        tolerances::{CLEARANCE_SLACK, RAMP_COST},
    };
}
