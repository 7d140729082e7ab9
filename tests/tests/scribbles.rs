//! Shapes that almost coincide, through the whole bake.

use fastrand::Rng;
use waybake_tests::{scribble::bake_and_route, seeds};

#[test]
fn random_scribbles_bake_and_route() {
    for seed in seeds(150) {
        let mut rng = Rng::with_seed(seed);
        let bytes: Vec<u8> =
            (0..rng.usize(10..120)).map(|_| if rng.u32(0..9) == 0 { 255 } else { rng.u8(..) }).collect();
        println!("seed {seed}");
        bake_and_route(&bytes);
    }
}
