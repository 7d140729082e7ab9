//! Whether a mover with a range can see its target.
//!
//! Walls, closed doors and obstacles block sight. Blocked terrain such as water does not, and neither does the solid
//! that holds the target, so that a building can be attacked.

use crate::geometry::{Vec2, crossing_share};
use crate::map::ProfileView;
use crate::walls::WallOwner;

/// In pixels: the steps at which the ground is felt between two walls, to tell water from rock.
const SAMPLING: f64 = 2.0;
const MOST_SAMPLES: f64 = 128.0;

/// Where a line passes through a wall.
struct Crossing {
    /// The share of the line that lies before it.
    share: f64,
    /// The line goes into a solid here, and not out of one.
    enters: bool,
    owner: WallOwner,
}

pub fn is_in_sight(view: ProfileView, from: Vec2, target: Vec2) -> bool {
    let crossings = crossings(view, from, target);
    crossings.iter().filter(|crossing| crossing.enters).all(|entry| {
        let is_exit = |exit: &&Crossing| !exit.enters && exit.owner == entry.owner && exit.share >= entry.share;
        let exit = crossings.iter().filter(is_exit).map(|exit| exit.share).reduce(f64::min);
        exit.is_none_or(|exit| {
            entry.owner == WallOwner::Map
                && is_terrain(view, from.towards(target, entry.share), from.towards(target, exit))
        })
    })
}

/// Whether a line goes into any solid. It may start in one.
pub fn enters_solid(view: ProfileView, from: Vec2, to: Vec2) -> bool {
    crossings(view, from, to).iter().any(|crossing| crossing.enters)
}

fn crossings(view: ProfileView, from: Vec2, to: Vec2) -> Vec<Crossing> {
    let mut crossings = Vec::new();
    view.walls().near(from, to, 0.0, |wall| {
        let share = crossing_share([from, to], [wall.from, wall.to]);
        crossings.extend(share.map(|share| Crossing { share, enters: wall.faces(from), owner: wall.owner }));
    });
    crossings
}

/// Whether there is nothing but blocked terrain under a line.
fn is_terrain(view: ProfileView, from: Vec2, to: Vec2) -> bool {
    let count = (from.distance(to) / SAMPLING).ceil().clamp(1.0, MOST_SAMPLES);
    (0..count as u32)
        .all(|sample| view.ground(from.towards(to, (f64::from(sample) + 0.5) / count)).cost().is_infinite())
}
