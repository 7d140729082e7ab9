//! A small game in which everything happens: every command is given at random, on a map that keeps changing.

use crate::frame;
use fastrand::Rng;
use waybake::{Budget, Crowd, Detail, ExtraCost, Formation, GridSteps, MoverId, MoverSettings, NavMap, Order, Status};
use waybake_baker::{
    BakeOptions, Edits, GridOptions, Level, LevelLink, MapEdit, Obstacles, Paint, Shape, Terrain, bake,
};

/// Two rooms, joined by a link and by a lane with a gate.
pub fn level() -> Level {
    let mut level = Level::new(600.0, 400.0);
    level.add_wall(Shape::rectangle(200.0, 0.0, 200.0, 189.0)).add_wall(Shape::rectangle(200.0, 211.0, 200.0, 189.0));
    level.add_door("gate", Shape::rectangle(290.0, 189.0, 20.0, 22.0), true);
    level.add_link(LevelLink::new("jump", [150.0, 50.0], [450.0, 50.0]));
    level.add_zone("trap", Shape::rectangle(100.0, 0.0, 20.0, 400.0));
    level.add_slow_ground(Shape::rectangle(440.0, 250.0, 100.0, 100.0), 0.5);
    level.add_terrain(Shape::rectangle(40.0, 260.0, 100.0, 60.0), Terrain::costing(4.0));
    level
}

pub fn map() -> NavMap {
    bake(&level(), &BakeOptions::for_radius(8.0).grid(GridOptions::new())).unwrap().into_map()
}

/// Many of the commands are refused, which is as good.
pub fn command_at_random(crowd: &mut Crowd, map: &mut NavMap, movers: &mut Vec<MoverId>, rng: &mut Rng) {
    let [one, other, third] = [0; 3].map(|_| movers[rng.u32(..movers.len() as u32) as usize]);
    let [here, there] = [0; 2].map(|_| [rng.f32() * 640.0 - 20.0, rng.f32() * 400.0]);
    let presets = [MoverSettings::hero, MoverSettings::minion, MoverSettings::boss, MoverSettings::vehicle];
    let details = [Detail::Full, Detail::Full, Detail::Reduced, Detail::Minimal, Detail::RouteOnly];
    let settings = presets[usize::from(rng.u8(..4))](5.0 + rng.f32() * 3.0, 40.0 + rng.f32() * 160.0)
        .with_immovable(rng.u8(..6) == 0)
        .with_push_through_after(rng.bool().then_some(1.0))
        .with_detail(details[usize::from(rng.u8(..5))])
        .with_keys(rng.u32(..4))
        .with_opens_doors(rng.bool())
        .with_extra_costs(rng.u32(..2))
        .with_grid_steps(
            [Some(GridSteps::Four), Some(GridSteps::Eight)].get(usize::from(rng.u8(..7))).copied().flatten(),
        );
    let (gate, tile) = (map.door("gate").unwrap(), square(here, 16.0));
    let _ = match rng.u8(..34) {
        0 | 1 => crowd.add(map, here, settings).map(|mover| movers.push(mover)),
        2 => crowd.remove(one),
        3..=6 => crowd.go_to(one, here),
        7 => crowd.order(one, Order::go_to(here).or_else(there).partial(rng.bool())),
        8 => crowd.order(one, Order::go_to(here).range(60.0).partial(rng.bool())),
        9 => crowd.order(one, Order::patrol([here, there]).dwell(rng.u8(..2).into())),
        10 => crowd.order(one, Order::chase(other)),
        11 => map.route(here, there).and_then(|route| crowd.order(one, Order::follow(&route))),
        12 => crowd.form(one, &[other, third], &Formation::wedge(20.0)),
        13 => crowd.steer(one, [here[0] - there[0], here[1] - there[1]]),
        14 => crowd.set_position(map, one, here),
        15 => crowd.move_goal(one, here),
        16 | 17 => crowd.set_settings(map, one, settings),
        18 => map.set_door_open(gate, rng.u8(..4) > 0),
        19 => crowd.stop(one),
        20 => crowd.plan_all(map),
        21 => crowd.step(map, rng.f32()),
        22 => {
            let formation = rng.bool().then(|| Formation::line(20.0));
            crowd.order_group(&[one, other, third], Order::through([here, there]), formation.as_ref())
        }
        23 => crowd.set_speed(one, f32::from(rng.u8(..4)) * 50.0),
        24 => crowd.set_velocity(one, [here[0] - there[0], here[1] - there[1]]),
        25 => crowd.order(one, Order::go_to(here).speed(150.0)),
        26 => (0..30).try_for_each(|_| crowd.adapt_detail(there[1], 200.0)),
        27 => move_the_hut(map, here),
        28 if rng.bool() => map.lock_door(gate, rng.u32(..3)),
        28 => map.set_opening_cost(gate, rng.bool().then_some(there[1])),
        29 => map.set_extra_costs(0, [ExtraCost::disc(here, 50.0, 5.0)]),
        30 if rng.u8(..4) == 0 => map.edit(MapEdit::new().dig(tile)).map(drop),
        31 if rng.u8(..4) == 0 => map.edit(MapEdit::new().paint(tile, &Paint::costing(3.0).speed(0.7))).map(drop),
        _ => movers.iter().take(5).try_for_each(|&mover| crowd.go_to(mover, here)),
    };
}

fn square([x, y]: [f32; 2], side: f32) -> [[f32; 2]; 4] {
    [[x, y], [x + side, y], [x + side, y + side], [x, y + side]]
}

fn move_the_hut(map: &mut NavMap, corner: [f32; 2]) -> Result<(), waybake::Error> {
    let before = map.obstacles().next().map(|(hut, _)| hut);
    before.map_or(Ok(()), |hut| map.remove_obstacle(hut))?;
    map.place_obstacle(square(corner, 30.0)).map(drop)
}

#[derive(Clone)]
pub struct Game {
    pub map: NavMap,
    pub crowd: Crowd,
    /// All that it has ever had.
    pub movers: Vec<MoverId>,
    rng: Rng,
}

impl Game {
    /// The game with this seed, after so many frames.
    pub fn after(seed: u64, frames: usize) -> Game {
        let map = map();
        let mut crowd = Crowd::new(&map);
        if seed % 4 == 3 {
            crowd.set_budget(Budget::default().with_plans(1).with_thoughts(3));
        }
        let place = |number: u8| [60.0 + 22.0 * f32::from(number % 4), 140.0 + 22.0 * f32::from(number / 4)];
        let movers = (0..20).map(|number| crowd.add(&map, place(number), MoverSettings::new(8.0, 100.0)).unwrap());
        let mut game = Game { movers: movers.collect(), map, crowd, rng: Rng::with_seed(seed) };
        (0..frames).for_each(|_| game.frame());
        game
    }

    /// A step, and then now and again a command.
    pub fn frame(&mut self) {
        let Game { map, crowd, movers, rng } = self;
        crowd.step(map, 1.0 / 60.0).unwrap();
        let jumpers: Vec<_> = crowd.movers().filter(|(_, state)| state.status() == Status::AtLink).collect();
        for (mover, _) in jumpers.into_iter().filter(|_| rng.u8(..20) == 0) {
            crowd.finish_link(map, mover).unwrap();
        }
        while rng.u8(..5) == 0 {
            command_at_random(crowd, map, movers, rng);
        }
    }
}

/// A game's save with valid checksums, after edits. Each names a section and a byte in it, and has bits to flip there.
pub fn forged_save(game: &Game, edits: &[[u8; 4]]) -> Vec<u8> {
    let mut sections = frame::take_apart(&game.crowd.save(&game.map).unwrap());
    for &[kind, low, high, bits] in edits {
        let body = &mut frame::find(&mut sections, if kind % 4 == 0 { b"CRWD" } else { b"WORK" }).body;
        let index = usize::from(u16::from_le_bytes([low, high])) % body.len();
        body[index] ^= bits;
        // The working state of another release is passed over.
        frame::find(&mut sections, b"WORK").version += u32::from(kind % 8 == 0);
    }
    frame::put_save_together(&sections)
}

/// Plays the game on for a while with the crowd in a save, unless that is refused. Returns whether it has.
pub fn play_on_if_restored(game: &Game, save: &[u8]) -> bool {
    let Ok(crowd) = Crowd::restore(&game.map, save) else { return false };
    let mut game = Game { crowd, ..game.clone() };
    (0..40).for_each(|_| game.frame());
    game.crowd.save(&game.map).unwrap();
    true
}
