//! Bakes the town whenever it, its tilesets or its `waybake.toml` change.

fn main() {
    waybake_baker::MapSource::new("../../data/town.tmx").bake_for_cargo();
}
