//! The questions that games ask besides a plain route. They are built on the route search and on the true walls.

mod area;
mod goals;
mod random;
mod range;
mod ray;
mod slide;
mod triangles;

pub use area::Area;
pub use ray::Hit;

/// What these queries keep between calls, so that they allocate nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scratch {
    pub area: area::Survey,
    goals: goals::Goals,
    lottery: random::Lottery,
    stops: Vec<range::Stop>,
}
