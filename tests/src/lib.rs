//! What the end-to-end tests in `tests/` share.
