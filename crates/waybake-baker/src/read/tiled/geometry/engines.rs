//! Where game engines draw a map, against where Tiled does.

use super::Grid;
use crate::{
    diagnostic::Diagnostic,
    read::{config::Engine, tiled::document::Document},
};
use tiled::{Map, Orientation, StaggerAxis, StaggerIndex};

/// The side of the chunks by which bevy_ecs_tiled measures an infinite map, in tiles.
const BEVY_CHUNK: i32 = 16;

/// The pixel of Tiled's that is at the engine's origin, if the game leaves the map where the engine puts it.
pub(crate) fn engine_origin(engine: Engine, document: &Document, grid: &Grid) -> [f64; 2] {
    let ([x, y], [width, height]) = (grid.middle([0, 0]), grid.tile_size);
    match engine {
        // The box round the first tile starts there.
        Engine::Phaser => [x - 0.5 * width, y - 0.5 * height],
        Engine::Cocos => {
            let ([left, bottom], size) = cocos_layer(&document.map, grid.tile_size);
            [x - (left + 0.5 * width - 0.5 * size[0]), y + (bottom + 0.5 * height - 0.5 * size[1])]
        }
        Engine::BevyEcsTiled => grid.middle(bevy_first_tile(document)),
    }
}

/// From the bottom left of a Cocos layer to that of its first tile, with y up, and the layer's size.
fn cocos_layer(map: &Map, [width, height]: [f64; 2]) -> ([f64; 2], [f64; 2]) {
    let [columns, rows] = [map.width, map.height].map(f64::from);
    let side = f64::from(map.hex_side_length.unwrap_or(0));
    // Of an even number of staggered lines, Cocos leaves the last one's tip out.
    let staggered = |lines: u32, tile: f64| (tile + side) * f64::from(lines / 2) + tile * f64::from(lines % 2);
    match (map.orientation, map.stagger_axis) {
        (Orientation::Isometric, _) => (
            [0.5 * width * (rows - 1.0), 0.5 * height * (columns + rows - 2.0)],
            [width, height].map(|tile| 0.5 * tile * (columns + rows)),
        ),
        (Orientation::Hexagonal, StaggerAxis::X) => {
            ([0.0, (rows - 1.0) * height], [staggered(map.width, width), (rows + 0.5) * height])
        }
        (Orientation::Hexagonal, StaggerAxis::Y) => {
            ([0.0, (rows - 1.0) * 0.5 * (height + side)], [(columns + 0.5) * width, staggered(map.height, height)])
        }
        _ => ([0.0, (rows - 1.0) * height], [columns * width, rows * height]),
    }
}

/// The first column of the last row. On an infinite map those are of the chunks in the layers that are in no group.
fn bevy_first_tile(document: &Document) -> [i32; 2] {
    let layers = document.map.layers().filter(|_| document.map.infinite());
    let chunks: Vec<_> = layers.flat_map(|layer| &document.layer_notes(&layer).cells.chunks).collect();
    let Some(first) = chunks.iter().map(|chunk| chunk.corner[0]).min() else {
        return [0, document.map.height as i32 - 1];
    };
    let last = chunks.iter().map(|chunk| chunk.corner[1] + chunk.size[1] as i32 - 1).fold(0, i32::max);
    [first - first.rem_euclid(BEVY_CHUNK), last - last % BEVY_CHUNK + BEVY_CHUNK - 1]
}

/// The warning for a map whose tiles the engine does not draw as Tiled does, wherever its origin is.
pub(crate) fn engine_doubt(engine: Engine, map: &Map) -> Option<Diagnostic> {
    use Orientation::{Hexagonal, Oblique, Orthogonal, Staggered};
    let is_along_y = map.stagger_axis == StaggerAxis::Y;
    let across_sides = if is_along_y { map.tile_height } else { map.tile_width };
    let kind = match (engine, map.orientation) {
        (_, Oblique) => "oblique maps",
        (Engine::Phaser, Staggered) if !is_along_y || map.stagger_index == StaggerIndex::Even => {
            "staggered maps other than those whose odd rows are shifted"
        }
        (Engine::Phaser, orientation) if map.infinite() && orientation != Orthogonal => {
            "infinite maps that are not orthogonal"
        }
        (Engine::Cocos | Engine::BevyEcsTiled, Staggered) => "staggered maps",
        (Engine::Cocos, _) if map.infinite() => "infinite maps",
        (Engine::BevyEcsTiled, Hexagonal)
            if 2 * i64::from(map.hex_side_length.unwrap_or(0)) != i64::from(across_sides) =>
        {
            "hexagons whose side is not half of their length"
        }
        (Engine::BevyEcsTiled, Hexagonal) if is_along_y && !map.infinite() && map.height % 2 == 1 => {
            "hexagons in an odd number of staggered rows"
        }
        _ => return None,
    };
    let message = format!("{} does not draw {kind} as Tiled does, so routes will not match its tiles", engine.name());
    Some(
        Diagnostic::new(message)
            .with_help("change the map or, if the game draws it by itself, give an origin in place of the engine"),
    )
}
