//! Outlines of staggered and hexagonal cells, held against a cell-by-cell account of where Tiled puts them.

use crate::support::*;

const SIZE: i32 = 7;
const CORNER: i32 = -3;

/// The middle of a cell 24 pixels wide across the stagger axis and 20 along it, and a point just inside each corner.
fn points_in([across, along]: [i32; 2], side: f32, shifted_parity: i32) -> Vec<[f32; 2]> {
    let shift = if along & 1 == shifted_parity { 12.0 } else { 0.0 };
    let middle = [24.0 * across as f32 + shift + 12.0, (10.0 + side / 2.0) * along as f32 + 10.0];
    let corners = [[0.0, 0.0], [0.0, 10.0], [12.0, side / 2.0], [12.0, -side / 2.0]];
    let both_ways = corners.into_iter().flat_map(|[x, y]| [0.9, -0.9].map(|share| [x * share, y * share]));
    both_ways.map(|[x, y]| [middle[0] + x, middle[1] + y]).collect()
}

#[test]
fn random_staggered_layers_block_just_their_cells() {
    let mut random = fastrand::Rng::with_seed(1);
    for case in 0..32 {
        let (is_along_x, parity, side) = (case & 1 == 1, case >> 1 & 1, [0.0, 8.0][case as usize >> 2 & 1]);
        let gids: Vec<u32> = (0..SIZE * SIZE).map(|_| random.u32(0..4).min(2)).collect();
        let (axis, [width, height]) = if is_along_x { ("x", [20, 24]) } else { ("y", [24, 20]) };
        let (index, orientation) =
            (["even", "odd"][parity as usize], if side > 0.0 { "hexagonal" } else { "staggered" });
        let cells: String = gids.iter().map(|gid| format!("{gid},")).collect();
        let map = Project::of_file(format!(
            r#"<map infinite="1" orientation="{orientation}" staggeraxis="{axis}" staggerindex="{index}"
                hexsidelength="8" tilewidth="{width}" tileheight="{height}">{}<layer name="all"><data encoding="csv">
                <chunk x="{CORNER}" y="{CORNER}" width="{SIZE}" height="{SIZE}">{cells}</chunk></data></layer></map>"#,
            tileset(&["solid=true", ""])
        ))
        .config("[grid]\ncell = \"tile\"")
        .bake();
        for (gid, at) in gids.into_iter().zip(0..) {
            let [column, row] = [CORNER + at % SIZE, CORNER + at / SIZE];
            for [x, y] in points_in(if is_along_x { [row, column] } else { [column, row] }, side, parity) {
                let point = if is_along_x { [y, x] } else { [x, y] };
                assert_eq!(is_walkable(&map, point), gid == 2, "case {case}, cell {column}, {row}");
                assert_eq!(map.grid().unwrap().cell_at(point), Ok([column, row]), "case {case}");
            }
        }
    }
}

#[test]
fn chunks_far_apart_cost_no_more_than_near_ones() {
    let chunk = |x| format!(r#"<chunk x="{x}" y="{x}" width="1" height="1">1</chunk>"#);
    let body = layer("walls", &(chunk(-1_000_000) + &chunk(1_000_000)));
    let read = Project::of_file(tmx(r#"infinite="1""#, &body)).read();
    let corners: Vec<_> = read.level().walls()[0].paths().map(|outline| outline[3]).collect();
    assert_eq!(corners, [[-16e6; 2], [16e6; 2]]);
}
