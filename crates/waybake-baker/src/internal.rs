//! What waybake's own tools need from the baker. It is no part of the API, and changes without notice.
#![allow(missing_docs)]

pub use crate::assets::{FirstConfig, Job, Mode, Plan, Report, Status, summary};
pub use crate::edit::survey::{ground, open_ground};
pub use crate::read::{Art, ArtImage, Disk, Files, Sprite, WatchedDisk, decode_text, is_map_name};
