//! The same input gives the same bytes and routes: on any platform, with any number of threads, in debug and release.
//!
//! A change to the bake or the search may change these hashes, and nothing else may. The crowd's is pinned with its tests.

use fastrand::Rng;
use waybake::{NavMap, Pathfinder, RouteOptions};
use waybake_baker::{BakeOptions, Level, Obstacles, ProfileOptions, Shape, Terrain, bake};

const BLOB: u32 = 1_630_293_462;
const ROUTES: u32 = 682_320_457;

/// Large enough that every stage of the bake is shared between threads.
fn blob() -> Vec<u8> {
    let (mut rng, mut level) = (Rng::with_seed(1), Level::new(2048.0, 2048.0));
    let mut triangle = |size: f64| {
        let corner = [rng.f64() * 2048.0, rng.f64() * 2048.0];
        Shape::polygon([(); 3].map(|()| corner.map(|value| value + rng.f64() * size)))
    };
    for index in 0..700 {
        match index % 50 {
            0 => level.add_terrain(triangle(400.0), Terrain::costing(2.5).named("mud")),
            1 => level.add_door(index.to_string(), triangle(90.0), index % 100 == 1),
            _ => level.add_wall(triangle(60.0)),
        };
    }
    let options = BakeOptions::for_radius(0.0).profile(ProfileOptions::new("round", 7.0).cost("mud", 1.0));
    bake(&level, &options).unwrap().to_bytes()
}

#[test]
fn a_blob_is_the_same_with_any_number_of_threads() {
    for threads in [1, 2, 5] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        assert_eq!(crc32fast::hash(&pool.install(blob)), BLOB, "with {threads} threads");
    }
}

#[test]
fn routes_are_the_same_to_the_bit() {
    let (mut map, mut pathfinder) = (NavMap::from_bytes(&blob()).unwrap(), Pathfinder::new());
    map.place_obstacle([[900.0, 800.0], [1300.0, 1000.0], [1000.0, 1100.0]]).unwrap();
    let (mut rng, mut hasher) = (Rng::with_seed(2), crc32fast::Hasher::new());
    for profile in map.profiles().iter().cycle().take(400) {
        let [start, goal] = [(); 2].map(|()| [rng.f32() * 2048.0, rng.f32() * 2048.0]);
        let options = RouteOptions::new().profile(profile.id()).snap(true).partial(true);
        let route = pathfinder.route_with(&map, start, goal, &options).unwrap();
        route.points().iter().flatten().chain([&route.cost()]).for_each(|value| hasher.update(&value.to_le_bytes()));
    }
    assert_eq!(hasher.finalize(), ROUTES);
}
