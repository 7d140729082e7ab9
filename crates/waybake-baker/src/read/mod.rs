//! From files to a [`Level`](crate::Level) and its [`BakeOptions`](crate::BakeOptions).
//!
//! `source` is the way in. It loads text through `inputs`, finds the `config`, and hands both to `gather`. That
//! gives the map, or each map of a `world`, to one of the two readers, `tiled` and `moving_ai`, and joins their `Reading`s.

pub(crate) mod advice;
mod config;
mod disk;
mod exits;
mod files;
mod gather;
mod inputs;
mod matches;
mod moving_ai;
mod quotas;
pub(crate) mod quote;
mod reading;
mod recognise;
mod source;
mod text;
mod tiled;
mod world;

pub use self::tiled::{Art, ArtImage, Sprite};
pub(crate) use config::{CONVENTIONS, Convention, FILE_NAME as CONFIG_NAME};
pub use disk::{Disk, WatchedDisk};
pub use files::Files;
pub use matches::RuleMatch;
pub(crate) use recognise::holds_a_map;
pub use recognise::is_map_name;
pub use source::{MapSource, ReadMap};
pub use text::decode_text;
