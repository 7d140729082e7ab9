//! `game BLOB` plays a fixed game on the town, with routes, edits, a crowd and a save, and prints a hash of every result.
//!
//! It has twins in C, C# and TypeScript. `.ci/lockstep` holds them, and this one on ARM, to the same hash.

use std::{error::Error, fs};
use waybake::{Crowd, EventKind, Formation, GridSteps, MoverSettings, NavMap, Order, Pathfinder, RouteOptions};
use waybake_baker::{Edits, MapEdit, Paint};

/// FNV-1a over words.
struct Hash(u32);

impl Hash {
    fn mix(&mut self, word: u32) {
        self.0 = (self.0 ^ word).wrapping_mul(16_777_619);
    }

    fn mix_floats(&mut self, floats: &[f32]) {
        floats.iter().for_each(|float| self.mix(float.to_bits()));
    }
}

/// Points all over the town, in walls too.
fn spot(number: u32) -> [f32; 2] {
    [(number * 7919 % 4096) as f32 / 4.0, (number * 6007 % 2560) as f32 / 4.0]
}

fn square(x: f32, y: f32, side: f32) -> [[f32; 2]; 4] {
    [[x, y], [x + side, y], [x + side, y + side], [x, y + side]]
}

fn ask(map: &NavMap, hash: &mut Hash) {
    let mut pathfinder = Pathfinder::new();
    for query in 0..100 {
        let profile = map.profiles()[query as usize % 3].id();
        let options = RouteOptions::new().profile(profile).snap(true).partial(query % 2 > 0);
        let options = if query % 7 == 0 { options.grid(GridSteps::Eight) } else { options };
        match pathfinder.route_with(map, spot(2 * query), spot(2 * query + 1), &options) {
            Ok(route) => hash.mix_floats(&[&[route.cost()], route.points().as_flattened()].concat()),
            Err(_) => hash.mix(0),
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let blob = fs::read(std::env::args().nth(1).ok_or("usage: game BLOB")?)?;
    let (mut map, mut hash) = (NavMap::from_bytes(&blob)?, Hash(2_166_136_261));
    ask(&map, &mut hash);

    let (mut crowd, market, mut movers) = (Crowd::new(&map), map.marker("market")?.position(), Vec::new());
    let presets = [MoverSettings::hero, MoverSettings::minion, MoverSettings::boss, MoverSettings::vehicle];
    for number in 0..60 {
        let start = Pathfinder::new().random_point(&map, market, f32::INFINITY, number.into(), &RouteOptions::new())?;
        let settings = presets[number as usize % 4](3.0 + (number % 4) as f32, 50.0 + number as f32);
        let mover = crowd.add(&map, start, settings.with_team(number as u8 % 2))?;
        crowd.order(mover, Order::patrol([spot(number), market]).partial(true).dwell(0.5))?;
        movers.push(mover);
    }
    for step in 0..600 {
        if step == 100 {
            map.set_door_open(map.door("keep gate")?, false)?;
        } else if step == 150 {
            let mut edit = MapEdit::new();
            edit.place_obstacle(square(600.0, 280.0, 40.0)).dig(square(680.0, 160.0, 48.0));
            map.edit(edit.paint(square(280.0, 380.0, 64.0), &Paint::costing(3.0).speed(0.5)))?;
        } else if step == 200 {
            crowd.order_group(&movers[..20], Order::go_to(market), Some(&Formation::square(16.0)))?;
        } else if step == 300 {
            let (of_map, of_crowd) = (map.save(), crowd.save(&map)?);
            of_map.iter().chain(&of_crowd).for_each(|&byte| hash.mix(byte.into()));
            map = NavMap::from_bytes(&blob)?;
            map.restore(&of_map)?;
            crowd = Crowd::restore(&map, &of_crowd)?;
        }
        crowd.step(&map, 1.0 / 60.0)?;
        hash.mix_floats(crowd.positions().as_flattened());
        for event in crowd.events().to_vec() {
            hash.mix(event.mover().index() as u32);
            if matches!(event.kind(), EventKind::LinkReached { .. }) {
                crowd.finish_link(&map, event.mover())?;
            }
        }
    }
    ask(&map, &mut hash);
    for checksum in [map.checksum(), crowd.checksum()] {
        hash.mix((checksum >> 32) as u32);
        hash.mix(checksum as u32);
    }
    println!("{:08x}", hash.0);
    Ok(())
}
