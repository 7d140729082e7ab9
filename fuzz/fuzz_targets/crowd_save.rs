//! Any bytes as a crowd's save; and, since checksums stop nearly all of those, any edits to one under valid checksums.
#![no_main]

use std::sync::LazyLock;
use waybake::{Crowd, Mover};
use waybake_tests::busy::{self, Game};

static GAMES: LazyLock<Vec<Game>> = LazyLock::new(|| (0..8).map(|seed| Game::after(seed, 500)).collect());

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&choice, edits)) = data.split_first() else { return };
    let game = &GAMES[usize::from(choice) % GAMES.len()];
    Crowd::restore(&game.map, data).ok();
    Mover::restore(&game.map, data).ok();
    busy::play_on_if_restored(game, &busy::forged_save(game, edits.as_chunks().0));
});
