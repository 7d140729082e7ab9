//! Every kind of edit mixed at random, at several radii, against a fresh bake of the same world after each.

use super::questions::{cost, point, route};
use super::world::{RADII, World};
use crate::plane::{gap, wide};
use fastrand::Rng;
use waybake::{GridSteps, NavMap, Profile, ProfileId, RouteOptions, internal::inspect::validate};
use waybake_baker::Edits;
use waybake_tests::seeds;

/// A slanted gap beside a placed obstacle may need this much more radius to spare than a baked one, in pixels.
const PLACED_BULGE: f64 = 0.5;
const STEPS: usize = 10;
const QUESTIONS: usize = 12;

fn load(blob: &[u8]) -> NavMap {
    NavMap::from_bytes(blob).unwrap()
}

/// An edited map, and fresh bakes for the same movers and for slightly wider ones.
struct Maps<'a> {
    edited: &'a NavMap,
    fresh: NavMap,
    wider: NavMap,
}

impl Maps<'_> {
    /// Returns by how much the route costs more than the fresh one, if there is any.
    fn compare_routes(&self, profile: ProfileId, ends: [[f32; 2]; 2], allowed: f32, case: &str) -> Option<f32> {
        let options = RouteOptions::new().profile(profile);
        let [found, least, most] = [self.edited, &self.fresh, &self.wider].map(|map| cost(map, ends, options));
        let is_between = found * allowed + 1.0 >= least && found <= most * allowed + 1.0;
        assert!(is_between, "{case}: {found} is not between {least} and {most}");
        let [found_on_grid, expected] =
            [self.edited, &self.fresh].map(|map| cost(map, ends, options.grid(GridSteps::Eight)));
        let is_same = found_on_grid == expected || (found_on_grid - expected).abs() < 0.01;
        assert!(is_same, "{case}: {found_on_grid} on the grid, and not {expected}");
        most.is_finite().then(|| found / least - 1.0)
    }

    fn compare_rays(&self, profile: ProfileId, [start, goal]: [[f32; 2]; 2], case: &str) {
        let reach =
            |map: &NavMap| map.raycast(profile, start, goal).map(|hit| hit.map_or(f32::MAX, |hit| hit.distance()));
        if let (Ok(found), Ok(expected)) = (reach(self.edited), reach(&self.fresh)) {
            assert!((found - expected).abs() < 0.5, "{case}: a ray goes {found}, and not {expected}");
        }
    }

    fn compare_ground(&self, world: &World, profile: ProfileId, at: [f32; 2], case: &str) {
        let [found, expected] = [self.edited, &self.fresh].map(|map| map.ground_at(profile, at).unwrap());
        if !world.is_under_obstacle(wide(at)) {
            assert_eq!((found.terrain(), found.cost()), (expected.terrain(), expected.cost()), "{case}");
        }
        let stroke = world.fire.iter().rev().find(|(shape, _)| gap(shape, wide(at), wide(at)) <= 0.0);
        assert_eq!(found.zones().len(), stroke.map_or(0, |(_, is_lit)| usize::from(*is_lit)), "{case}");
    }
}

/// `allowed` is the factor by which one route may differ from a fresh one. Returns the mean excess.
fn mean_excess(has_terrain: bool, may_paint: bool, allowed: f32) -> f32 {
    let mut excesses = Vec::new();
    for seed in seeds(3) {
        let mut rng = Rng::with_seed(seed);
        let mut world = World::random(&mut rng, has_terrain);
        let mut map = load(&world.bake(0.0));
        for step in 0..STEPS {
            let count = [1, 1, 3, 12][rng.usize(..4)];
            let edit = world.edit(&map, &mut rng, count, may_paint);
            world.note(&map.edit(&edit).unwrap());
            world.switch(&map, &mut rng).inspect(|&(door, is_open)| map.set_door_open(door, is_open).unwrap());
            assert_eq!(validate(&map), Ok(()), "seed {seed}, step {step}");

            let maps = Maps { edited: &map, fresh: load(&world.bake(0.0)), wider: load(&world.bake(PLACED_BULGE)) };
            for profile in map.profiles().iter().map(Profile::id).cycle().take(QUESTIONS * RADII.len()) {
                let ends = [point(&mut rng), point(&mut rng)];
                let case = format!("seed {seed}, step {step}, {profile:?}, {ends:?}");
                excesses.extend(maps.compare_routes(profile, ends, allowed, &case));
                maps.compare_rays(profile, ends, &case);
                maps.compare_ground(&world, profile, ends[0], &case);
            }
        }
    }
    assert!(excesses.len() > 100, "only {} routes were found", excesses.len());
    let mean = excesses.iter().sum::<f32>() / excesses.len() as f32;
    println!("{} routes, mean {mean}, worst {}", excesses.len(), excesses.iter().copied().fold(0.0, f32::max));
    mean
}

#[test]
fn edits_of_plain_ground_match_fresh_bakes() {
    assert!(mean_excess(false, false, 1.02) < 0.001);
}

#[test]
fn paint_on_a_map_without_terrain_matches_fresh_bakes() {
    assert!(mean_excess(false, true, 1.06) < 0.003);
}

#[test]
fn edits_of_a_map_with_terrain_match_fresh_bakes() {
    assert!(mean_excess(true, true, 1.06) < 0.003);
}

/// Three maps make the same edits: at once, prepared before a door is switched, and restored from a save before each.
#[test]
fn prepared_edits_and_restored_maps_go_on_bit_for_bit() {
    for seed in seeds(4) {
        let mut rng = Rng::with_seed(seed);
        let mut world = World::random(&mut rng, seed % 2 == 0);
        let blob = world.bake(0.0);
        let [mut map, mut preparing, mut restored] = [(); 3].map(|()| load(&blob));
        for step in 0..2 * STEPS {
            let switch = world.switch(&map, &mut rng);
            let count = rng.usize(1..8);
            let edit = world.edit(&map, &mut rng, count, seed % 4 != 1);
            let prepared = preparing.prepare_edit(edit.clone()).unwrap();
            if rng.bool() {
                restored = load(&blob);
            }
            restored.restore(&map.save()).unwrap();
            assert_eq!(validate(&restored), Ok(()));
            for map in [&mut map, &mut preparing, &mut restored] {
                switch.inspect(|&(door, is_open)| map.set_door_open(door, is_open).unwrap());
            }
            let added = map.edit(&edit).unwrap();
            assert_eq!([&preparing.apply_edit(prepared).unwrap(), &restored.edit(&edit).unwrap()], [&added; 2]);
            world.note(&added);

            for (other, name) in [(&preparing, "prepared"), (&restored, "restored")] {
                let case = format!("seed {seed}, step {step}, {name}");
                assert!(other.checksum() == map.checksum() && other.save() == map.save(), "{case}");
                assert!(other.doors() == map.doors() && other.links() == map.links() && other.zones() == map.zones());
                for profile in map.profiles().iter().map(Profile::id).cycle().take(QUESTIONS) {
                    let (ends, options) = ([point(&mut rng), point(&mut rng)], RouteOptions::new().profile(profile));
                    for options in [options.snap(true).partial(true), options.grid(GridSteps::Eight)] {
                        assert_eq!(route(other, ends, options), route(&map, ends, options), "{case}");
                    }
                    assert_eq!(other.slide(profile, ends[0], ends[1]), map.slide(profile, ends[0], ends[1]), "{case}");
                }
            }
        }
    }
}
