//! Reads any bytes as a sequence of edits, commands, steps and saves in the busy game.

use crate::busy::{Game, command_at_random};
use fastrand::Rng;
use std::sync::LazyLock;
use waybake::internal::inspect::{validate, validate_crowd};
use waybake::{Crowd, NavMap};
use waybake_baker::{Edits, MapEdit, NewLink, Paint};

static START: LazyLock<Game> = LazyLock::new(|| Game::after(0, 60));

/// The mesh and the crowd must keep their own rules, a refused edit must change nothing, and a save must go on bit for bit.
pub fn play(data: &[u8]) {
    let mut game = START.clone();
    for &[kind, a, b, c, d, e] in data.as_chunks().0.iter().take(48) {
        match kind % 4 {
            0 | 1 => {
                let (edit, before) = (edit_of(&game.map, kind / 4, [a, b, c, d, e]), game.map.checksum());
                if game.map.edit(&edit).is_err() {
                    assert_eq!(game.map.checksum(), before);
                }
                assert_eq!(validate(&game.map), Ok(()));
            }
            2 => {
                let mut rng = Rng::with_seed(u64::from_le_bytes([kind, a, b, c, d, e, 0, 0]));
                command_at_random(&mut game.crowd, &mut game.map, &mut game.movers, &mut rng);
            }
            _ if kind < 192 => step(&mut game.crowd, &game.map, a),
            _ => {
                let mut map = START.map.clone();
                map.restore(&game.map.save()).unwrap();
                let mut crowd = Crowd::restore(&map, &game.crowd.save(&game.map).unwrap()).unwrap();
                step(&mut crowd, &map, a);
                step(&mut game.crowd, &game.map, a);
                assert_eq!((map.checksum(), crowd.checksum()), (game.map.checksum(), game.crowd.checksum()));
            }
        }
    }
    step(&mut game.crowd, &game.map, 20);
}

fn step(crowd: &mut Crowd, map: &NavMap, length: u8) {
    crowd.step(map, f32::from(length) / 512.0).unwrap();
    validate_crowd(crowd, map).unwrap();
}

/// The corners are on a coarse grid, so that edits often share an edge with each other and with the walls.
fn edit_of(map: &NavMap, kind: u8, [column, row, size, skew, choice]: [u8; 5]) -> MapEdit {
    let [x, y] = [f32::from(column % 64) * 10.0 - 20.0, f32::from(row % 44) * 10.0 - 21.0];
    let [width, height] = [size % 16, size / 16].map(|tens| f32::from(tens) * 10.0 + 2.0);
    let skew = [0.0, 0.0, 0.0, 0.0, 0.004, -0.3, 7.0, -40.0][usize::from(skew % 8)];
    let polygon = [[x, y], [x + width, y + skew], [x + width, y + height], [x - skew, y + height]];
    let chosen = |count: usize| usize::from(choice) % count.max(1);
    let mut edit = MapEdit::new();
    match kind % 12 {
        0 | 1 => edit.dig(polygon),
        2 => edit.place_obstacle(polygon),
        3 => match map.obstacles().nth(chosen(map.obstacles().count())) {
            Some((obstacle, _)) => edit.remove_obstacle(obstacle),
            None => &mut edit,
        },
        4 => edit.paint(polygon, &Paint::costing(f32::from(choice % 8) / 2.0).speed(0.5)),
        5 => edit.paint(polygon, &Paint::blocked()),
        6 => edit.clear_paint(polygon),
        7 if choice < 128 => edit.paint_zone("trap", polygon),
        7 => edit.clear_zone("trap", polygon),
        8 => edit.add_door(format!("door {}", map.doors().len()), polygon, choice < 128),
        // The commands need the first door.
        9 => match map.doors()[1..].get(chosen(map.doors().len() - 1)) {
            Some(door) => edit.remove_door(door.id()),
            None => &mut edit,
        },
        10 => edit.add_link(NewLink::new(format!("link {}", map.links().len()), polygon[0], polygon[2])),
        _ => edit.remove_link(map.links()[chosen(map.links().len())].id()),
    };
    edit
}
