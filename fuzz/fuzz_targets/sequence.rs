//! Any bytes as a sequence of edits, orders, steps and saves.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| waybake_tests::sequence::play(data));
