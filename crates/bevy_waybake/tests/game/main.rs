//! Plays small games in an app with no window.

mod levels;
mod movers;
mod saves;
mod world;
mod yard;
