//! Locks, doors that can be opened and extra costs, each against a map on which the same has been done for everyone.

use super::questions::{cost, point, route};
use super::world::World;
use crate::{
    levels::{SIDE, random_walls},
    plane::{Point, gap, narrow, wide},
};
use fastrand::Rng;
use waybake::{
    DoorId, Error, ExtraCost, GoalField, GridSteps, NavMap, Pathfinder, Profile, Route, RouteOptions,
    internal::inspect::validate,
};
use waybake_baker::{BakeOptions, Edits, GridOptions, Level, MapEdit, Paint, Shape, bake};
use waybake_tests::seeds;

fn doors(map: &NavMap) -> Vec<DoorId> {
    map.doors().iter().filter(|door| !door.is_removed()).map(|door| door.id()).collect()
}

/// The map with no locks, and all shut that these keys do not open.
fn as_found_with(map: &NavMap, keys: u32) -> NavMap {
    let mut plain = map.clone();
    let is_barred = |lock: u32| lock != 0 && lock & keys == 0;
    for door in doors(map) {
        plain.set_door_open(door, map.is_door_open(door) && !is_barred(map.door_lock(door))).unwrap();
        plain.lock_door(door, 0).unwrap();
    }
    for link in map.links().iter().filter(|link| !link.is_removed()).map(|link| link.id()) {
        plain.set_link_open(link, !is_barred(map.link_lock(link))).unwrap();
        plain.lock_link(link, 0).unwrap();
    }
    plain
}

#[test]
fn to_a_route_without_the_key_a_locked_door_is_closed_through_every_edit_and_save() {
    for seed in seeds(3) {
        let mut rng = Rng::with_seed(seed);
        let mut world = World::random(&mut rng, seed % 2 == 1);
        let blob = world.bake(0.0);
        let [mut map, mut restored] = [(); 2].map(|()| NavMap::from_bytes(&blob).unwrap());
        for step in 0..10 {
            let prepared = map.prepare_edit(world.edit(&map, &mut rng, 3, true)).unwrap();
            rng.choice(doors(&map)).into_iter().for_each(|door| map.lock_door(door, rng.u32(0..4)).unwrap());
            _ = map.lock_link(map.links()[rng.usize(..map.links().len())].id(), rng.u32(0..4));
            world.note(&map.apply_edit(prepared).unwrap());
            world.switch(&map, &mut rng).inspect(|&(door, is_open)| map.set_door_open(door, is_open).unwrap());
            assert_eq!(validate(&map), Ok(()), "seed {seed}, step {step}");
            restored.restore(&map.save()).unwrap();

            for keys in 0..4 {
                let plain = as_found_with(&map, keys);
                for profile in map.profiles().iter().map(Profile::id).cycle().take(6) {
                    let (ends, options) = ([point(&mut rng), point(&mut rng)], RouteOptions::new().profile(profile));
                    for options in [options.snap(true), options.grid(GridSteps::Eight)] {
                        let case = format!("seed {seed}, step {step}, keys {keys}, {options:?}, {ends:?}");
                        let found = route(&map, ends, options.keys(keys));
                        let gist = |route: &Route| (route.points().to_vec(), route.cost(), route.doors().to_vec());
                        assert_eq!(found.as_ref().map(gist), route(&plain, ends, options).as_ref().map(gist), "{case}");
                        assert_eq!(found, route(&restored, ends, options.keys(keys)), "{case}");
                    }
                }
            }
        }
    }
}

/// Rooms of 96 px in rows and columns, with a closed door in each wall between them.
fn rooms([columns, rows]: [u8; 2], rng: &mut Rng) -> NavMap {
    let mut level = Level::new(96.0 * f64::from(columns), 96.0 * f64::from(rows));
    for (column, row) in (0..columns).flat_map(|column| (0..rows).map(move |row| (column, row))) {
        let [x, y] = [column, row].map(|index| 96.0 * f64::from(index));
        for is_upright in [true, false].into_iter().filter(|&is_upright| if is_upright { column > 0 } else { row > 0 })
        {
            let part = |from: f64, length: f64| match is_upright {
                true => Shape::rectangle(x, y + from, 16.0, length),
                false => Shape::rectangle(x + from, y, length, 16.0),
            };
            let gap = 16.0 * f64::from(rng.u8(1..5));
            level.add_wall(part(0.0, gap)).add_wall(part(gap + 16.0, 80.0 - gap));
            level.add_door(format!("{column} {row} {is_upright}"), part(gap, 16.0), false);
        }
    }
    bake(&level, &BakeOptions::for_radius(5.0).grid(GridOptions::new())).unwrap().into_map()
}

#[test]
fn a_route_opens_the_doors_that_are_worth_their_cost() {
    let mut excesses = Vec::new();
    for seed in seeds(6) {
        let mut rng = Rng::with_seed(seed);
        let mut map = rooms([3, 2], &mut rng);
        if seed % 2 == 1 {
            let mud = [[20.0, 40.0], [250.0, 60.0], [120.0, 170.0]];
            map.edit(MapEdit::new().paint(mud, &Paint::costing(2.0))).unwrap();
        }
        let costs: Vec<_> =
            doors(&map).into_iter().map(|door| (door, [0.0, 20.0, 90.0, 400.0][rng.usize(..4)])).collect();
        costs.iter().for_each(|&(door, cost)| map.set_opening_cost(door, Some(cost)).unwrap());
        let with_open = |set: usize| {
            let (mut opened, chosen) = (map.clone(), (0..).zip(&costs).filter(|(bit, _)| set >> bit & 1 == 1));
            let paid: f32 =
                chosen.map(|(_, &(door, cost))| opened.set_door_open(door, true).map(|()| cost).unwrap()).sum();
            (opened, paid)
        };
        let every_choice: Vec<_> = (0..1 << costs.len()).map(with_open).collect();
        for _ in 0..20 {
            let ends = [(); 2]
                .map(|()| [rng.u8(..3), rng.u8(..2)].map(|room| 96.0 * f32::from(room) + 22.0 + 68.0 * rng.f32()));
            for (options, allowed) in [(RouteOptions::new(), 0.04), (RouteOptions::new().grid(GridSteps::Four), 1e-4)] {
                let least =
                    every_choice.iter().map(|(map, paid)| cost(map, ends, options) + paid).fold(f32::MAX, f32::min);
                let found = cost(&map, ends, options.opens_doors(true));
                assert!((found - least).abs() <= allowed * least + 0.01, "seed {seed}, {ends:?}: {found}, not {least}");
                excesses.push(found / least.max(1.0) - 1.0);
            }
            let area =
                Pathfinder::new().area_within(&map, ends[0], 150.0, &RouteOptions::new().opens_doors(true)).cloned();
            for &corner in area.unwrap().triangles().iter().flatten().step_by(7) {
                let cost = cost(&map, [ends[0], corner], RouteOptions::new().opens_doors(true).snap(true));
                assert!(
                    cost < 150.0 * 1.05 || map.is_walkable(Default::default(), corner) == Ok(false),
                    "{cost} to {corner:?}"
                );
            }
        }
    }
    let mean = excesses.iter().filter(|excess| **excess > -0.5).sum::<f32>() / excesses.len() as f32;
    assert!(mean < 0.003, "{mean}");
}

#[test]
fn a_door_that_can_be_opened_blocks_a_route_only_once_it_is_locked() {
    let mut map = rooms([2, 1], &mut Rng::with_seed(0));
    let (door, ends, opener) = (doors(&map)[0], [[40.0, 40.0], [150.0, 40.0]], RouteOptions::new().opens_doors(true));
    assert_eq!(route(&map, ends, opener), Err(Error::Unreachable));
    map.set_opening_cost(door, Some(30.0)).unwrap();
    assert_eq!(map.route(ends[0], ends[1]), Err(Error::Unreachable));
    let through = route(&map, ends, opener).unwrap();
    assert_eq!(through.doors(), [door]);
    assert!((through.cost() - through.length() - 30.0).abs() < 0.01);
    assert!(
        (GoalField::new(&map, [ends[1]], &opener).unwrap().cost(&map, ends[0]).unwrap() - through.cost()).abs() < 0.01
    );
    assert!((through.thinned(&map).unwrap().cost() - through.cost()).abs() < 0.01);

    map.set_opening_cost(door, Some(50.0)).unwrap();
    assert!(!map.blocks(&through));
    map.lock_door(door, 0b110).unwrap();
    assert!(map.blocks(&through));
    assert_eq!(route(&map, ends, opener.keys(0b001)), Err(Error::Unreachable));
    assert_eq!(route(&map, ends, opener.keys(0b010)).unwrap().points(), through.points());
    assert_eq!((map.door_lock(door), map.opening_cost(door)), (0b110, Some(50.0)));
}

/// What a straight line costs on plain ground with one convex area on it, in parts of a fiftieth of a pixel.
fn price(area: &[Point], extra: f32, ends: [[f32; 2]; 2]) -> f32 {
    let [from, to] = ends.map(wide);
    let length = (to[0] - from[0]).hypot(to[1] - from[1]);
    let parts = if gap(area, from, to) > 0.0 { 1.0 } else { (50.0 * length).ceil().max(1.0) };
    let middle = |part: u32| [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * (f64::from(part) + 0.5) / parts);
    let inside = (0..parts as u32).map(middle).filter(|&at| gap(area, at, at) <= 0.0).count();
    (length * (1.0 + f64::from(extra) * inside as f64 / parts)) as f32
}

#[test]
fn extra_costs_give_the_routes_that_painting_them_does() {
    let mut excesses = Vec::new();
    for seed in seeds(8) {
        let mut rng = Rng::with_seed(seed);
        let mut map = NavMap::from_bytes(&World::random(&mut rng, false).bake(0.0)).unwrap();
        let centre = point(&mut rng).map(|part| 0.25 * SIDE as f32 + 0.5 * part);
        let shape: Vec<_> = random_walls(&mut rng, 1)[0].iter().copied().map(narrow).collect();
        let area: Vec<[f32; 2]> =
            shape.iter().map(|at| [0, 1].map(|axis| centre[axis] + 3.0 * (at[axis] - shape[0][axis]))).collect();
        let extra = [0.5, 3.0, 50.0][seed as usize % 3];
        let (outline, mut painted) = (area.iter().copied().map(wide).collect::<Vec<_>>(), map.clone());
        painted.edit(MapEdit::new().paint(area.clone(), &Paint::costing(1.0 + extra))).unwrap();
        let revision = map.revision();
        map.set_extra_costs(3, [ExtraCost::polygon(area, extra)]).unwrap();
        map.set_extra_costs(4, [ExtraCost::disc(centre, 90.0, 9.0)]).unwrap();
        assert_eq!(map.revision(), revision);

        for profile in map.profiles().iter().map(Profile::id).cycle().take(60) {
            let (ends, options) = ([point(&mut rng), point(&mut rng)], RouteOptions::new().profile(profile));
            let (case, on_grid) = (format!("seed {seed}, {profile:?}, {ends:?}"), options.grid(GridSteps::Eight));
            let [found, expected] = [cost(&map, ends, on_grid.extra_costs(1 << 3)), cost(&painted, ends, on_grid)];
            assert!(found == expected || (found - expected).abs() < 1e-4 * expected, "{case}: {found}, not {expected}");

            let (found, expected) = (route(&map, ends, options.extra_costs(1 << 3)), cost(&painted, ends, options));
            assert_eq!(found.is_ok(), expected.is_finite(), "{case}");
            let Ok(found) = found else { continue };
            let walked = found
                .points()
                .windows(2)
                .enumerate()
                .filter(|(index, _)| found.links().iter().all(|link| link.point() != *index));
            let paid: f32 = walked.map(|(_, leg)| price(&outline, extra, [leg[0], leg[1]])).sum();
            let paid = paid + found.links().iter().map(|taken| map.links()[taken.link().index()].cost()).sum::<f32>();
            assert!((found.cost() - paid).abs() < 0.005 * paid + 0.05 * extra, "{case}: it pays {paid} for {found:?}");
            assert!(found.cost() <= 1.06 * expected, "{case}: {}, not {expected}", found.cost());
            excesses.extend(
                (expected > 1.001 * cost(&map, ends, options)).then_some((found.cost() / expected - 1.0).max(0.0)),
            );
        }
    }
    let mean = excesses.iter().sum::<f32>() / excesses.len() as f32;
    println!("{} routes, mean {mean}, worst {}", excesses.len(), excesses.iter().copied().fold(0.0, f32::max));
    assert!(excesses.len() > 50 && mean < 0.005, "{} routes met an area, with a mean excess of {mean}", excesses.len());
}

#[test]
fn extra_costs_are_saved_and_checked() {
    let mut map = rooms([1, 1], &mut Rng::with_seed(0));
    let (mut restored, before) = (map.clone(), map.checksum());
    map.set_extra_costs(31, [ExtraCost::disc([48.0, 48.0], 20.0, 100.0)]).unwrap();
    restored.restore(&map.save()).unwrap();
    assert!(restored.checksum() == map.checksum() && map.checksum() != before);
    let round = route(&restored, [[10.0, 48.0], [86.0, 48.0]], RouteOptions::new().extra_costs(1 << 31)).unwrap();
    // Two tangents and an arc.
    assert!((round.length() - 86.8).abs() < 0.6 && round.cost() - round.length() < 0.1, "{round:?}");

    let door = doors(&rooms([2, 1], &mut Rng::with_seed(0)))[0];
    for (result, cause) in [
        (map.set_extra_costs(32, []), "from 0 to 31"),
        (map.set_extra_costs(31, [ExtraCost::disc([0.0, 0.0], 5.0, -1.0)]), "the extra cost must be from 0"),
        (map.set_extra_costs(31, [ExtraCost::disc([0.0, 0.0], f32::NAN, 1.0)]), "the radius of an extra cost"),
        (map.set_extra_costs(31, [ExtraCost::disc([1e30, 0.0], 1.0, 1.0)]), "within 2,000,000 pixels"),
        (map.set_extra_costs(31, [ExtraCost::polygon([[0.0, 0.0]], 1.0)]), "at least three points"),
        (map.set_opening_cost(door, Some(f32::NAN)), "the opening cost must be"),
        (map.lock_door(door, 1), "door"),
    ] {
        assert!(result.clone().is_err_and(|error| error.to_string().contains(cause)), "{result:?}");
    }
    assert_eq!(map.checksum(), restored.checksum());
}
