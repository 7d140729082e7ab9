//! Why a blob is refused.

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
            LoadError::Damaged { cause } => write!(f, "the blob is damaged: {cause}; bake the map again"),
            LoadError::TooNew { needs } => {
                write!(f, "the blob uses {needs}, which needs a later waybake than this one")
            }
        }
    }
}

impl std::error::Error for LoadError {}
