//! The movers' turns, in order of rank.

use super::board::{Board, Step, Tile};
use super::corridor::Corridors;
use super::occupancy::{Hold, Occupancy, makes_room};
use super::prospect::Prospect;
use super::wish::{way_of, wish};
use crate::base::{mix, sort::sort_by};
use crate::crowd::{agent::body::Mode, scene::Scene};
use crate::{format::LinkKindData, geometry::Vec2};

/// The most movers that one turn is passed on through, which bounds the recursion.
const LONGEST_PUSH: u32 = 64;
/// Costs that differ by less than this share of a step are the same.
const SAME_COST: f64 = 1.0 / 64.0;
/// How many tiles of another's way a mover that makes room tries to keep off.
const HEEDED_TILES: usize = 4;

/// What a mover does at a centre.
#[derive(Debug)]
pub enum Move {
    Steps {
        step: Step,
        /// The mover that is still leaving the tile ahead.
        follows: Option<usize>,
        /// If the step leaves its course: the centres that lead back to that, and how many corners they stand for.
        detour: Option<(Vec<Vec2>, usize)>,
        /// The mover that it makes room for.
        yields_to: Option<usize>,
    },
    Waits {
        blocker: Option<usize>,
    },
}

/// Whether a tile can be had, or how a turn has ended.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    Yes,
    /// Not before a mover that is in mid-step has arrived.
    Later,
    No,
}

struct Turns<'a> {
    scene: &'a Scene<'a>,
    occupancy: &'a mut Occupancy,
    /// Per slot.
    has_had_turn: Vec<bool>,
    moves: Vec<(usize, Move)>,
}

/// A mover that is at a centre.
#[derive(Clone, Copy)]
struct Chooser<'a> {
    mover: usize,
    board: Board<'a>,
    at: Vec2,
    here: Tile,
}

/// Each mover comes after any that it follows.
pub fn choose_moves(scene: &Scene, occupancy: &mut Occupancy) -> Vec<(usize, Move)> {
    let mut ranked = scene.store.tile_locked.clone();
    ranked.retain(|&mover| !scene.body(mover).is_standing());
    let rank = |mover: usize| scene.agent(mover).own_rank(scene.now);
    sort_by(&mut ranked, |&a, &b| (rank(b), a).cmp(&(rank(a), b)));

    let mut turns = Turns { scene, occupancy, has_had_turn: vec![false; scene.store.bodies.len()], moves: Vec::new() };
    for mover in ranked {
        let Some(chooser) = turns.chooser(mover).filter(|_| !turns.has_had_turn[mover]) else { continue };
        let Some(step) = wish(chooser.board, scene.agent(mover), chooser.at) else { continue };
        if scene.agent(mover).is_stepping() {
            turns.occupancy.add(step.to, mover, Hold::Wants);
        } else if turns.follow_wish(chooser, step) != Verdict::Yes {
            let Turns { occupancy, moves, .. } = &mut turns;
            let holder = occupancy.first(scene, mover, step.to, Hold::Has);
            moves.push((
                mover,
                Move::Waits { blocker: occupancy.fixture(scene, mover, step.to, chooser.board).or(holder) },
            ));
        }
    }
    turns.moves
}

/// A mover keeps its tile while the game plays a jump.
fn is_jump(board: Board, step: &Step) -> bool {
    step.link.is_some_and(|link| board.view.link_kind(link) == LinkKindData::Jump)
}

impl<'a> Turns<'a> {
    fn chooser(&self, mover: usize) -> Option<Chooser<'a>> {
        let agent = self.scene.agent(mover);
        let (board, at) = (Board::of(self.scene.map, self.scene.body(mover), agent)?, agent.footing.as_ref()?.to);
        Some(Chooser { mover, board, at, here: board.tile_at(at) })
    }

    /// A mover's own turn.
    fn follow_wish(&mut self, chooser: Chooser<'a>, step: Step) -> Verdict {
        let Chooser { mover, here, board, .. } = chooser;
        self.has_had_turn[mover] = true;
        let has_choice = step.link.is_none() && self.scene.body(mover).mode != Mode::Steered;
        let holder = self.occupancy.first(self.scene, mover, step.to, Hold::Has);
        // One that is already waiting for another to arrive has looked for better.
        let goes_on_waiting = holder.is_some_and(|other| {
            self.scene.agent(other).is_stepping() && self.scene.agent(mover).progress.waits_for == holder
        });
        let is_in_doubt = || {
            holder.is_some()
                || self.occupancy.is_flanked(self.scene, mover, &step)
                || self.occupancy.fixture(self.scene, mover, step.to, board).is_some()
                || self.corridors(chooser).partner(here, step.to).is_some()
        };
        if has_choice && !goes_on_waiting && is_in_doubt() {
            return self.choose(chooser, None, 0);
        }
        let verdict = self.clear(chooser, &step, 0);
        if verdict == Verdict::Yes {
            self.start(chooser, step, None, None);
        }
        verdict
    }

    /// Takes the best step that can be had. One that is not being pushed takes none that is worse than waiting.
    fn choose(&mut self, chooser: Chooser<'a>, pusher: Option<usize>, depth: u32) -> Verdict {
        let Chooser { mover, board, at, here } = chooser;
        self.has_had_turn[mover] = true;
        let prospect = Prospect::of(self.scene, self.occupancy, board, mover, at);
        let mut steps = board.steps_from(at);
        steps.retain(|step| prospect.by(step).is_finite() && !self.occupancy.is_flanked(self.scene, mover, step));
        let gains = |step: &Step| prospect.by(step) < prospect.here() + step.cost;
        let in_the_way = self.tiles_wanted_by(pusher, chooser);
        self.rank_steps(chooser, &mut steps, &|step| {
            (!gains(step), !gains(step) && in_the_way.contains(&step.to), prospect.by(step))
        });

        let best = steps.first().filter(|step| gains(step));
        let partner = best.and_then(|best| self.corridors(chooser).partner(here, best.to));
        match partner {
            Some(partner) if self.scene.agent(partner).is_stepping() => return Verdict::Later,
            Some(_) => {
                let in_the_way = self.tiles_wanted_by(partner, chooser);
                self.rank_steps(chooser, &mut steps, &|step| (gains(step), in_the_way.contains(&step.to), step.cost));
            }
            None if pusher.is_none() => steps.retain(gains),
            None => {}
        }
        for step in steps {
            match self.clear(chooser, &step, depth) {
                Verdict::Yes => {
                    let backs_away = !gains(&step);
                    self.start(chooser, step, Some(&prospect), partner.or(pusher).filter(|_| backs_away));
                    partner.filter(|_| backs_away).into_iter().for_each(|partner| self.draw_after(partner, chooser));
                    return Verdict::Yes;
                }
                Verdict::Later => return Verdict::Later,
                Verdict::No => {}
            }
        }
        Verdict::No
    }

    /// The next few tiles of a mover that the chooser makes room for.
    fn tiles_wanted_by(&self, other: Option<usize>, Chooser { board, at, .. }: Chooser) -> Vec<Tile> {
        let Some(other) = other else { return Vec::new() };
        if self.scene.body(other).mode == Mode::Steered {
            return wish(board, self.scene.agent(other), at).into_iter().map(|step| step.to).collect();
        }
        way_of(board, self.scene.agent(other)).map(|(_, tile)| tile).take(HEEDED_TILES).collect()
    }

    /// Sorts steps by two drawbacks, the worse first, and then by a cost. Among equals a free tile is best, and then
    /// chance decides, so that no pattern repeats for ever.
    fn rank_steps(&self, chooser: Chooser, steps: &mut [Step], judge: &dyn Fn(&Step) -> (bool, bool, f64)) {
        let Chooser { mover, board, .. } = chooser;
        let (unit, lot) = (SAME_COST * board.stride(), mix(self.scene.now.to_bits(), mover as u64));
        let key = |step: &Step| {
            let (worse, bad, cost) = judge(step);
            let is_held = self.occupancy.first(self.scene, mover, step.to, Hold::Has).is_some();
            (worse, bad, (cost / unit).round() as i64, is_held, mix(mix(lot, step.to.0 as u64), 0))
        };
        sort_by(steps, |a, b| key(a).cmp(&key(b)));
    }

    /// Has whoever stands where a step leads make room.
    fn clear(&mut self, chooser: Chooser<'a>, step: &Step, depth: u32) -> Verdict {
        let verdict = self.empty_tile(chooser, step, depth);
        if verdict == Verdict::Later {
            self.occupancy.add(step.to, chooser.mover, Hold::Wants);
        }
        verdict
    }

    fn empty_tile(&mut self, chooser: Chooser<'a>, step: &Step, depth: u32) -> Verdict {
        let (Chooser { mover, board, .. }, scene) = (chooser, self.scene);
        if self.occupancy.is_flanked(self.scene, mover, step)
            || self.occupancy.fixture(scene, mover, step.to, board).is_some()
        {
            return Verdict::No;
        }
        while let Some(holder) = self.occupancy.first(scene, mover, step.to, Hold::Has) {
            if scene.agent(holder).is_stepping() {
                return Verdict::Later;
            }
            let holder = self.chooser(holder).filter(|_| !self.has_had_turn[holder] && depth < LONGEST_PUSH);
            match holder.map_or(Verdict::No, |holder| self.choose(holder, Some(mover), depth + 1)) {
                Verdict::Yes => {}
                verdict => return verdict,
            }
        }
        // A mover can keep behind only one other, and not at all in a jump.
        let is_being_left =
            self.occupancy.all(scene, mover, step.to, Hold::Leaves).nth(usize::from(!is_jump(board, step))).is_some();
        let is_promised = self.occupancy.first(scene, mover, step.to, Hold::Wants).is_some();
        if is_being_left || is_promised { Verdict::Later } else { Verdict::Yes }
    }

    /// Has a mover step onto the tile that another has just backed away from.
    fn draw_after(&mut self, mover: usize, leader: Chooser) {
        if !self.has_had_turn[mover]
            && makes_room(self.scene, mover, leader.mover)
            && let Some(chooser) = self.chooser(mover)
            && let Some(step) = chooser.board.step(chooser.at, leader.here)
            && !self.occupancy.is_flanked(self.scene, mover, &step)
            && self.occupancy.first(self.scene, mover, step.to, Hold::Has).is_none()
        {
            self.has_had_turn[mover] = true;
            let prospect = Prospect::of(self.scene, self.occupancy, chooser.board, mover, chooser.at);
            let goes_out_of_its_way = prospect.by(&step) >= prospect.here() + step.cost;
            self.start(chooser, step, Some(&prospect), goes_out_of_its_way.then_some(leader.mover));
        }
    }

    /// Without a prospect, the step is the one that the mover wished for.
    fn start(&mut self, chooser: Chooser, step: Step, prospect: Option<&Prospect>, yields_to: Option<usize>) {
        let Chooser { mover, at, here, .. } = chooser;
        let follows = self.occupancy.first(self.scene, mover, step.to, Hold::Leaves);
        if !is_jump(chooser.board, &step) {
            self.occupancy.leave(here, mover);
        }
        self.occupancy.add(step.to, mover, Hold::Has);
        let detour =
            prospect.map(|prospect| prospect.way_from(step.to).map_or((vec![at], 0), |way| (way, prospect.corners)));
        self.moves.push((mover, Move::Steps { step, follows, detour, yields_to }));
    }

    fn corridors(&self, Chooser { mover, board, .. }: Chooser<'a>) -> Corridors<'_> {
        Corridors { scene: self.scene, occupancy: self.occupancy, board, mover }
    }
}
