//! The parts of a picture that can be shown or hidden.

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Layer {
    Art,
    Clusters,
    Terrain,
    Mesh,
    Grid,
    Zones,
    Doors,
    Links,
    Markers,
    Labels,
    Legend,
}
