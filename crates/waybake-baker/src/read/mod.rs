//! From files to a [`Level`](crate::Level) and its [`BakeOptions`](crate::BakeOptions).
//!
//! `source` is the way in. It loads text through `inputs`, finds the `config`, and hands both to one of the two
//! readers, `tiled` and `moving_ai`, which each give a `Reading`.

mod config;
mod disk;
mod files;
mod inputs;
mod matches;
mod moving_ai;
mod quotas;
mod quote;
mod reading;
mod recognise;
mod source;
mod text;
mod tiled;

pub use self::tiled::{Art, ArtImage, Sprite};
pub use disk::{Disk, WatchedDisk};
pub use files::Files;
pub use matches::RuleMatch;
pub use recognise::is_map_name;
pub(crate) use recognise::looks_like_a_map;
pub use source::{MapSource, ReadMap};
pub use text::decode_text;
