//! Edits of every kind, orders, steps and saves, in any order.

use fastrand::Rng;
use waybake_tests::seeds;

#[test]
fn random_sequences_keep_the_rules_of_the_map_and_the_crowd() {
    for seed in seeds(20) {
        let mut rng = Rng::with_seed(seed);
        println!("seed {seed}");
        waybake_tests::sequence::play(&[0; 6 * 48].map(|_| rng.u8(..)));
    }
}
