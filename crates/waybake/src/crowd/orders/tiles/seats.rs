//! Putting a tile-locked mover on a tile of its own, when it is new, has been put somewhere, or has lost its ground.

use crate::crowd::agent::footing::Footing;
use crate::crowd::orders::roster::{Context, Roster};
use crate::crowd::tiles::{Board, Hold, Occupancy, Tile};
use crate::{geometry::Vec2, map::MapState};

/// Takes their footing from those whose tile, or whose step to it, a change of the map has blocked.
pub fn check(roster: &mut Roster, map: &MapState) {
    for &mover in &roster.store.tile_locked {
        let agent = &mut roster.store.agents[mover];
        let Some(board) = Board::of(map, &roster.store.bodies[mover], agent) else { continue };
        let is_sound = |Footing { from, to, stride, .. }: &Footing| {
            let is_centre = board.grid.cell_for(*to, false).is_some_and(|cell| board.grid.frame.centre(cell) == *to);
            // A step over a ledge has a wall in it anyway.
            is_centre && (board.joins(*from, *to) || from.distance(*to) > 1.5 * stride)
        };
        agent.footing.take_if(|footing| !is_sound(footing));
    }
}

/// A mover with no footing, and the centre of the nearest free tile.
pub struct Seat {
    pub mover: usize,
    pub footing: Footing,
    /// It is not the tile that the mover is on.
    pub is_elsewhere: bool,
}

pub fn find(roster: &Roster, context: &Context, occupancy: &mut Occupancy) -> Vec<Seat> {
    let scene = roster.scene(context);
    let mut homeless = scene.store.tile_locked.clone();
    homeless.retain(|&mover| scene.agent(mover).footing.is_none());
    if homeless.is_empty() {
        return Vec::new();
    }
    occupancy.fill(&scene, &roster.dispatch.reservations);
    let mut seats = Vec::new();
    // Nobody is given a tile that one who comes later in the list already stands on.
    for may_move in [false, true] {
        homeless.retain(|&mover| {
            let Some(board) = Board::of(scene.map, scene.body(mover), scene.agent(mover)) else { return false };
            let is_free = |tile: Tile| {
                [Hold::Has, Hold::Leaves].iter().all(|&hold| occupancy.first(&scene, mover, tile, hold).is_none())
            };
            let at = scene.body(mover).position;
            let Some(nearest) = nearest_centre(board, at) else { return false };
            let centre = board.nearest(nearest, at, &is_free).unwrap_or(nearest);
            let is_elsewhere = board.tile_at(centre) != board.tile_at(at);
            if is_elsewhere && !may_move {
                return true;
            }
            occupancy.add(board.tile_at(centre), mover, Hold::Has);
            seats.push(Seat { mover, footing: Footing::on(centre, board.stride()), is_elsewhere });
            false
        });
    }
    seats
}

/// That of the tile under a point, or else of the nearest walkable one on its floor.
fn nearest_centre(board: Board, at: Vec2) -> Option<Vec2> {
    let (grid, row) = (board.grid, board.view.floors());
    let is_on_floor = |cell: usize| row.floor_at(grid.frame.centre(cell)) == row.floor_at(at);
    Some(grid.frame.centre(grid.cell_for(at, false).or_else(|| grid.nearest_anywhere(at, &is_on_floor))?))
}
