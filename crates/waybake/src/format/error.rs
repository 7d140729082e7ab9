//! Why a blob or a save is refused.

use std::fmt;

/// Why a blob could not be loaded.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LoadError {
    /// The bytes do not start as a blob does.
    NotABlob,
    /// The blob is cut short, or has been changed since it was baked.
    #[non_exhaustive]
    Damaged {
        /// What was found to be wrong.
        cause: String,
    },
    /// The blob needs a later version of this crate.
    #[non_exhaustive]
    TooNew {
        /// What this version does not know: the format's version, or a section and its version.
        needs: String,
    },
    /// It has floors, one-way ground, the ground metric or a grid of the map's own tiles, and the feature `full` is off.
    NeedsFull,
}

impl LoadError {
    pub(crate) fn damaged(cause: impl Into<String>) -> LoadError {
        LoadError::Damaged { cause: cause.into() }
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            LoadError::NotABlob => write!(f, "this is not a waybake blob"),
            LoadError::NeedsFull => f.write_str(
                "the blob has floors, one-way ground, the ground metric or a grid of tiles, which need waybake's feature \
                 `full`: in JavaScript, any entry point but \"waybake/routes\"",
            ),
            LoadError::Damaged { cause } => write!(f, "the blob is damaged: {cause}; bake the map again"),
            LoadError::TooNew { needs } => {
                write!(f, "the blob uses {needs}, which needs a later waybake than this one")
            }
        }
    }
}

impl std::error::Error for LoadError {}

/// Why a save could not be restored.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RestoreError {
    /// The bytes do not start as a save does.
    NotASave,
    /// It is a save of something else, such as a map's where a crowd's is wanted.
    #[non_exhaustive]
    OtherKind {
        /// What it should be a save of, such as `"crowd"`.
        wanted: &'static str,
    },
    /// The save is cut short, has been changed since it was made, or makes no sense.
    #[non_exhaustive]
    Damaged {
        /// What was found to be wrong.
        cause: String,
    },
    /// The save was made for another map.
    #[non_exhaustive]
    OtherMap {
        /// How the two differ.
        cause: &'static str,
    },
    /// The save needs a later version of this crate.
    #[non_exhaustive]
    TooNew {
        /// What this version does not know: the format's version, or a section and its version.
        needs: String,
    },
}

impl RestoreError {
    #[doc(hidden)]
    pub fn damaged(cause: impl Into<String>) -> RestoreError {
        RestoreError::Damaged { cause: cause.into() }
    }

    /// A save has the same frame as a blob, and so the same faults.
    pub(super) fn in_frame(error: LoadError) -> RestoreError {
        match error {
            LoadError::NotABlob | LoadError::NeedsFull => RestoreError::NotASave,
            LoadError::Damaged { cause } => RestoreError::Damaged { cause },
            LoadError::TooNew { needs } => RestoreError::TooNew { needs },
        }
    }
}

impl fmt::Display for RestoreError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            RestoreError::NotASave => write!(f, "this is not a waybake save"),
            RestoreError::OtherKind { wanted } => write!(f, "this is not a save of a {wanted}"),
            RestoreError::Damaged { cause } => write!(f, "the save is damaged: {cause}"),
            RestoreError::OtherMap { cause } => write!(f, "the save is for another map: {cause}"),
            RestoreError::TooNew { needs } => {
                write!(f, "the save uses {needs}, which needs a later waybake than this one")
            }
        }
    }
}

impl std::error::Error for RestoreError {}
