//! What steering knows of a mover and of those round it.

use crate::crowd::agent::{Agent, body::Body};
use crate::crowd::terrain;
use crate::{geometry::Vec2, map::ProfileView};

/// The cosine of the angle under which a swerve is too slight to lose the course.
const SLIGHT_SWERVE: f64 = 0.97;
/// The shares of the distance that it looks ahead at which a swerve ends, and at which it is back on the course.
const SWERVE_OUT: f64 = 0.6;
const SWERVE_BACK: f64 = 1.4;
/// The share of its clearance that the way back has to keep from walls.
const WAY_BACK_CLEARANCE: f64 = 0.2;

/// In a mover's sizes: how far a swerve has to be clear of dear ground.
const DEAR_SIGHT: f64 = 2.5;

/// The mover that steers.
pub struct Walker<'a> {
    pub index: usize,
    pub body: &'a Body,
    pub agent: &'a Agent,
    pub view: ProfileView<'a>,
    /// Everyone's.
    pub bodies: &'a [Body],
    pub now: f64,
}

/// A neighbour, as the walker sees it.
#[derive(Clone, Copy, Debug)]
pub struct Neighbour {
    pub index: usize,
    pub offset: Vec2,
    /// The distance between the centres at which they touch.
    pub touching: f64,
}

impl Walker<'_> {
    /// Whether a swerve leads onto ground that is dear beside that of the course.
    #[inline]
    pub fn meets_dear_ground(&self, direction: Vec2) -> bool {
        let (body, view) = (self.body, self.view);
        view.mesh().has_terrain() && {
            let ahead = DEAR_SIGHT * body.size();
            let on_course = self.agent.course.foot(body.position + body.heading * ahead);
            let dear =
                terrain::dear_at(view, on_course).max(terrain::dear_at(view, self.agent.course.foot(body.position)));
            terrain::is_dear(view, body.position + direction * ahead, dear)
                || terrain::is_dear(view, body.position + direction * (0.5 * ahead), dear)
        }
    }

    /// Whether a swerve finds the course again, and does not lead behind a wall or past the door that it has to take.
    pub fn leads_on(&self, direction: Vec2, distance: f64) -> bool {
        let body = self.body;
        if direction.dot(body.heading) > SLIGHT_SWERVE {
            return true;
        }
        let farthest = body.position + direction * (SWERVE_OUT * distance);
        let back = self.agent.course.point_ahead(body.position, SWERVE_BACK * distance);
        self.view.walls().is_clear(farthest, back, WAY_BACK_CLEARANCE * body.clearance)
    }
}
