//! Error codes, the message that goes with the last one, and the guard that keeps panics in.

use std::{
    cell::RefCell,
    ffi::{CString, c_char},
    panic::{AssertUnwindSafe, catch_unwind},
};
use waybake::{Error, LoadError, RestoreError};

/// What a function returns. One that fails has changed nothing, and `waybake_last_error` says why.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WaybakeResult {
    Ok = 0,
    /// The mover does not fit at the start.
    StartOutside = 1,
    /// The mover does not fit at the goal.
    GoalOutside = 2,
    /// No route joins the start and the goal.
    Unreachable = 3,
    /// A mover was added where it does not fit.
    InWall = 4,
    /// The map was baked without a grid.
    NoGrid = 5,
    /// A number is infinite or not a number.
    NotFinite = 6,
    /// An argument is out of range, or a pointer is null.
    Invalid = 7,
    /// The map has nothing of that name.
    UnknownName = 8,
    /// A mover or an obstacle has been removed, or an index is past the end of its list.
    UnknownId = 9,
    /// A handle is zero, has been freed, or is of another type.
    BadHandle = 10,
    /// The bytes are not a blob.
    NotBlob = 11,
    /// The bytes are not a save of that kind.
    NotSave = 12,
    /// The save is of another map.
    OtherMap = 13,
    /// The blob or the save is damaged.
    Damaged = 14,
    /// The blob or the save needs a later release.
    TooNew = 15,
    /// A fault in waybake itself. What it was working on can only be freed.
    Internal = 16,
}

pub struct Failure {
    code: WaybakeResult,
    message: String,
}

pub type Result<T> = std::result::Result<T, Failure>;

impl Failure {
    pub fn new(code: WaybakeResult, message: impl ToString) -> Failure {
        Failure { code, message: message.to_string() }
    }
}

pub fn invalid(what: &'static str, expected: &'static str) -> Failure {
    waybake::internal::errors::invalid(what, expected).into()
}

/// The item of a list or a table that the caller has named by its index.
pub fn item<T>(items: impl IntoIterator<Item = T>, index: u32, kind: &'static str) -> Result<T> {
    let unknown = || Failure::new(WaybakeResult::UnknownId, format!("there is no {kind} with the index {index}"));
    items.into_iter().nth(index as usize).ok_or_else(unknown)
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        let code = match error {
            Error::StartOutside => WaybakeResult::StartOutside,
            Error::GoalOutside => WaybakeResult::GoalOutside,
            Error::Unreachable => WaybakeResult::Unreachable,
            Error::InWall { .. } => WaybakeResult::InWall,
            Error::NoGrid => WaybakeResult::NoGrid,
            Error::NotFinite { .. } => WaybakeResult::NotFinite,
            Error::UnknownName { .. } => WaybakeResult::UnknownName,
            Error::UnknownId { .. } => WaybakeResult::UnknownId,
            _ => WaybakeResult::Invalid,
        };
        Failure::new(code, error)
    }
}

impl From<LoadError> for Failure {
    fn from(error: LoadError) -> Failure {
        let code = match error {
            LoadError::NotABlob => WaybakeResult::NotBlob,
            LoadError::TooNew { .. } => WaybakeResult::TooNew,
            _ => WaybakeResult::Damaged,
        };
        Failure::new(code, error)
    }
}

impl From<RestoreError> for Failure {
    fn from(error: RestoreError) -> Failure {
        let code = match error {
            RestoreError::NotASave | RestoreError::OtherKind { .. } => WaybakeResult::NotSave,
            RestoreError::OtherMap { .. } => WaybakeResult::OtherMap,
            RestoreError::TooNew { .. } => WaybakeResult::TooNew,
            _ => WaybakeResult::Damaged,
        };
        Failure::new(code, error)
    }
}

thread_local!(static LAST_ERROR: RefCell<CString> = RefCell::default());

/// The body of every function runs in this.
pub fn call(body: impl FnOnce() -> Result<()>) -> WaybakeResult {
    let outcome = catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        let message = format!("waybake has met a fault of its own: {}", text.unwrap_or("it has no message"));
        Err(Failure::new(WaybakeResult::Internal, message))
    });
    let Err(Failure { code, message }) = outcome else { return WaybakeResult::Ok };
    // A thread that is ending has no place for it any more.
    let _ = LAST_ERROR.try_with(|last| last.replace(CString::new(message.replace('\0', "")).unwrap_or_default()));
    code
}

/// The message of this thread's last failure, in UTF-8. It lasts until its next failure, and is never null.
#[unsafe(no_mangle)]
pub extern "C" fn waybake_last_error() -> *const c_char {
    LAST_ERROR.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// The release of the library, to compare with `WAYBAKE_VERSION`.
#[unsafe(no_mangle)]
pub extern "C" fn waybake_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::handles::{Handle, WaybakeRoute};

    #[test]
    fn a_panic_becomes_an_error_and_leaves_its_object_only_to_be_freed() {
        let (struck, other) = (WaybakeRoute::new(Default::default()), WaybakeRoute::new(Default::default()));
        assert_eq!(call(|| struck.with(|_| panic!("on purpose"))), WaybakeResult::Internal);
        assert!(LAST_ERROR.with_borrow(|message| message.to_string_lossy().ends_with("on purpose")));
        assert_eq!(call(|| struck.with(|_| Ok(()))), WaybakeResult::Internal);
        assert_eq!(call(|| other.with(|_| Ok(()))), WaybakeResult::Ok);
        assert_eq!(call(|| struck.free()), WaybakeResult::Ok);
    }
}
