//! Any shapes through the whole bake.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| waybake_tests::scribble::bake_and_route(data));
