//! `replay BLOB` plays a fixed script natively, and prints every result as the bits of its numbers.
//! test/parity.test.ts plays the same script in WebAssembly, and compares the lines.

use std::{error::Error, fs};
use waybake::{Crowd, EventKind, Formation, GridSteps, MoverSettings, NavMap, Order, Pathfinder, Route, RouteOptions};
use waybake_baker::Obstacles;

const QUERIES: u32 = 300;
const MOVERS: u64 = 150;
const STEPS: u32 = 1000;
const HUT: [[f32; 2]; 4] = [[600.0, 280.0], [640.0, 290.0], [630.0, 325.0], [595.0, 310.0]];

fn main() -> Result<(), Box<dyn Error>> {
    let map = NavMap::from_bytes(&fs::read(std::env::args().nth(1).ok_or("usage: replay BLOB")?)?)?;
    let mut built_on = map.clone();
    built_on.place_obstacle(HUT)?;
    ask("routes", &map);
    ask("obstacle", &built_on);
    walk(map)
}

/// Points all over the town, in walls too.
fn spot(number: u32) -> [f32; 2] {
    [(number * 7919 % 4096) as f32 / 4.0, (number * 6007 % 2560) as f32 / 4.0]
}

fn ask(label: &str, map: &NavMap) {
    let mut pathfinder = Pathfinder::new();
    for query in 0..QUERIES {
        let profile = map.profiles()[query as usize % map.profiles().len()].id();
        let mut options = RouteOptions::new().profile(profile).snap(query % 5 > 0).partial(query % 2 > 0);
        if query % 7 == 0 {
            options = options.grid(GridSteps::Eight);
        }
        let route = pathfinder.route_with(map, spot(2 * query), spot(2 * query + 1), &options);
        let shaped = route.and_then(|route| Ok([route.clone(), route.rounded(map, 12.0)?, route.splined(map, 8.0)?]));
        match shaped {
            Ok(routes) => routes.iter().for_each(|route| println!("{label} {query} {}", route_bits(route))),
            Err(error) => println!("{label} {query} {error}"),
        }
    }
}

fn walk(mut map: NavMap) -> Result<(), Box<dyn Error>> {
    let (mut crowd, mut pathfinder, market) = (Crowd::new(&map), Pathfinder::new(), map.marker("market")?.position());
    let presets = [MoverSettings::hero, MoverSettings::minion, MoverSettings::boss, MoverSettings::vehicle];
    let mut movers = Vec::new();
    for number in 0..MOVERS {
        let start = pathfinder.random_point(&map, market, f32::INFINITY, number, &RouteOptions::new())?;
        let settings = presets[number as usize % 4](3.0 + (number % 4) as f32, 50.0 + number as f32);
        let settings = settings.with_team(number as u8 % 2).with_makes_way_for(number as u32 % 5);
        let mover = crowd.add(&map, start, settings)?;
        crowd.order(mover, Order::patrol([spot(number as u32), market]).partial(true).dwell(0.5))?;
        movers.push(mover);
    }
    crowd.form(movers[0], &movers[1..6], &Formation::wedge(18.0))?;
    for step in 0..STEPS {
        if step % 300 == 150 {
            map.set_door_open(map.door("keep gate")?, step > 300)?;
        }
        if step == 400 {
            crowd.order_group(&movers[6..46], Order::go_to(market).speed(70.0), Some(&Formation::square(16.0)))?;
        } else if step == 500 {
            crowd.movers_within(market, 60.0)?.into_iter().try_for_each(|mover| crowd.set_speed(mover, 40.0))?;
        }
        crowd.step(&map, 1.0 / 60.0)?;
        let events = crowd.events().to_vec();
        let names: Vec<_> = events.iter().map(|it| format!("{}:{}", it.mover().index(), it.kind().name())).collect();
        let save = if step % 100 == 0 { crowd.save(&map)? } else { Vec::new() };
        let save = save.iter().map(u8::to_string).collect::<Vec<_>>().join(",");
        let positions = bits(crowd.positions().as_flattened());
        println!("crowd {step} {positions} {} {} {save}", names.join(","), crowd.checksum());
        for event in events.iter().filter(|event| matches!(event.kind(), EventKind::LinkReached { .. })) {
            crowd.finish_link(&map, event.mover())?;
        }
    }
    Ok(())
}

fn route_bits(route: &Route) -> String {
    format!("{} {}", bits(&[route.length(), route.cost()]), bits(route.points().as_flattened()))
}

fn bits(numbers: &[f32]) -> String {
    numbers.iter().map(|number| format!("{:x}", number.to_bits())).collect::<Vec<_>>().join(",")
}
