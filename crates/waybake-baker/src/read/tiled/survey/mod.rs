//! What may be misread in a map: whatever looks as if it blocks and does not, or blocks and looks as if it should not.
//!
//! This is the only part of the reader that guesses, and it changes nothing in the level. It gives warnings, each with
//! the rule that settles it, and the same rules to `waybake init`.
//!
//! 1. `words` says what a name suggests, in many languages.
//! 2. `names` and `properties` find a `clue` in one thing, given the rules' verdict on it.
//! 3. `evidence` counts the things behind each clue, and keeps a sample of their places.
//! 4. `finding` drops each clue that the finished level explains, such as water that has walls over it anyway.
//! 5. `review` words the rest.

mod clue;
mod evidence;
mod finding;
pub(super) mod layout;
mod names;
mod properties;
mod review;
mod words;

pub(super) use evidence::Survey;
pub(super) use review::review;
