//! `[coordinates] engine`, against where each engine puts the centres of three tiles.

use crate::support::*;

const ORTHOGONAL: &str = r#"orientation="orthogonal""#;
const ISOMETRIC: &str = r#"orientation="isometric""#;
const STAGGERED: &str = r#"orientation="staggered" staggeraxis="y" staggerindex="odd""#;
const ODD_ROWS: &str = r#"orientation="hexagonal" hexsidelength="12" staggeraxis="y" staggerindex="odd""#;
const EVEN_ROWS: &str = r#"orientation="hexagonal" hexsidelength="12" staggeraxis="y" staggerindex="even""#;
const ODD_COLUMNS: &str = r#"orientation="hexagonal" hexsidelength="16" staggeraxis="x" staggerindex="odd""#;
const EVEN_COLUMNS: &str = r#"orientation="hexagonal" hexsidelength="16" staggeraxis="x" staggerindex="even""#;
const TILES: [[i32; 2]; 3] = [[0, 0], [3, 1], [4, 2]];

fn project(engine: &str, attributes: &str, rows: u32, body: &str) -> Project {
    let map = format!(r#"<map {attributes} width="5" height="{rows}" tilewidth="32" tileheight="24">{body}</map>"#);
    Project::of_file(map)
        .config(&format!("grid.cell = 'tile'\ncoordinates = {{ engine = '{engine}', metric = 'ground' }}"))
}

fn centres(project: &Project) -> [[i32; 2]; 3] {
    let grid = project.bake().grid().unwrap();
    TILES.map(|tile| grid.position(tile).map(|pixels| pixels.round() as i32))
}

fn doubts(project: &Project) -> String {
    project.warnings().into_iter().filter(|warning| warning.contains("does not draw")).collect()
}

#[track_caller]
fn assert_places(engine: &str, rows: u32, cases: &[(&str, [[i32; 2]; 3])]) {
    for (attributes, expected) in cases {
        let project = project(engine, attributes, rows, "");
        assert_eq!((centres(&project), doubts(&project)), (*expected, String::new()), "{attributes}");
    }
}

/// Recorded from Phaser 4.3: `pixelX` and `pixelY` of the tiles that `ParseTileLayers` makes, plus half a tile.
#[test]
fn tiles_are_where_phaser_draws_them() {
    assert_places(
        "phaser",
        4,
        &[
            (ORTHOGONAL, [[16, 12], [112, 36], [144, 60]]),
            (ISOMETRIC, [[16, 12], [48, 60], [48, 84]]),
            (STAGGERED, [[16, 12], [128, 24], [144, 36]]),
            (ODD_ROWS, [[16, 12], [128, 30], [144, 48]]),
            (EVEN_ROWS, [[16, 12], [96, 30], [144, 48]]),
            (ODD_COLUMNS, [[16, 12], [88, 48], [112, 60]]),
            (EVEN_COLUMNS, [[16, 12], [88, 24], [112, 60]]),
        ],
    );
}

/// Worked out from the source of `TiledLayer`, and not run: `getPositionAt`, plus half a tile, less half the layer's size.
#[test]
fn tiles_are_where_cocos_draws_them() {
    assert_places(
        "cocos",
        4,
        &[
            (ORTHOGONAL, [[-64, 36], [32, 12], [64, -12]]),
            (ISOMETRIC, [[-8, 42], [24, -6], [24, -30]]),
            (ODD_ROWS, [[-72, 30], [40, 12], [56, -6]]),
            (EVEN_ROWS, [[-72, 30], [8, 12], [56, -6]]),
            (ODD_COLUMNS, [[-48, 30], [24, -6], [48, -18]]),
            (EVEN_COLUMNS, [[-48, 30], [24, 18], [48, -18]]),
        ],
    );
}

/// Recorded from `TilePos::center_in_world` of bevy_ecs_tilemap 0.19, with the type of map that bevy_ecs_tiled chooses.
#[test]
fn tiles_are_where_bevy_ecs_tiled_draws_them() {
    assert_places(
        "bevy_ecs_tiled",
        4,
        &[
            (ORTHOGONAL, [[0, 72], [96, 48], [128, 24]]),
            (ISOMETRIC, [[48, 36], [80, -12], [80, -36]]),
            (ODD_ROWS, [[-16, 54], [96, 36], [112, 18]]),
            (EVEN_ROWS, [[16, 54], [96, 36], [144, 18]]),
            (ODD_COLUMNS, [[0, 72], [72, 36], [96, 24]]),
            (EVEN_COLUMNS, [[0, 72], [72, 60], [96, 24]]),
        ],
    );
    assert_places(
        "bevy_ecs_tiled",
        5,
        &[(ISOMETRIC, [[64, 48], [96, 0], [96, -24]]), (EVEN_COLUMNS, [[0, 96], [72, 84], [96, 48]])],
    );
    // It counts from the first column and the last row of the chunks, here -16 and 15.
    let chunk = r#"<layer name="ground"><data encoding="csv"><chunk x="-2" y="-1" width="2" height="1">1,1</chunk></data></layer>"#;
    let infinite = project("bevy_ecs_tiled", &format!(r#"{ORTHOGONAL} infinite="1""#), 4, &(tileset(&[""]) + chunk));
    assert_eq!(centres(&infinite)[0], [16 * 32, 15 * 24]);
}

#[test]
fn a_map_that_the_engine_draws_otherwise_is_a_warning() {
    for (engine, attributes, rows, kind) in [
        ("phaser", STAGGERED.replace("odd", "even"), 4, "staggered"),
        ("phaser", r#"orientation="oblique" skewx="4""#.into(), 4, "oblique"),
        ("cocos", STAGGERED.into(), 4, "staggered"),
        ("bevy_ecs_tiled", ODD_ROWS.into(), 5, "odd number"),
        ("bevy_ecs_tiled", ODD_ROWS.replace("12", "8"), 4, "side"),
    ] {
        assert_mentions(&doubts(&project(engine, &attributes, rows, "")), &[engine, kind]);
    }
}

#[test]
fn an_engine_goes_with_a_scale_but_not_with_an_origin() {
    let with = |keys: &str| Project::row("").config(&format!("[coordinates]\n{keys}"));
    assert_eq!(with("engine = 'Cocos'\nscale = 0.5").bake().bounds(), [[-24.0, -4.0], [24.0, 4.0]]);
    assert_mentions(&with("engine = 'cocos'\norigin = 'center'").error(), &["line 3", "`origin`", "`engine`"]);
    assert_mentions(&with("y_up = true\nengine = 'phaser'").error(), &["line 2", "`y_up`"]);
    assert_mentions(&with("engine = 'unity'").error(), &["line 2", "phaser", "bevy_ecs_tiled"]);
}
