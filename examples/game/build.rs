//! Bakes the town whenever it or its `waybake.toml` changes.

fn main() {
    waybake_baker::MapSource::new("assets/town.tmx").bake_for_cargo();
}
