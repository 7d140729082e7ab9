//! Reads any bytes as the shapes of a level, on a coarse grid with tiny offsets so that they often almost coincide.

use crate::{exercise::exercise, sampler::points};
use waybake::{Error, NavMap, Pathfinder, ProfileId, internal::inspect::validate};
use waybake_baker::{BakeOptions, Level, Obstacles, Shape, Terrain, bake};

/// The bake must succeed, its blob must load, its mesh must be valid, and a route must be there exactly where the islands say so.
pub fn bake_and_route(data: &[u8]) {
    let Some((&setting, shapes)) = data.split_first() else { return };
    let (mut level, mut placed) = (Level::new(96.0, 64.0), Vec::new());
    for (index, bytes) in shapes.split(|&byte| byte == 255).take(24).enumerate() {
        let Some((&kind, bytes)) = bytes.split_first() else { continue };
        let coordinate = |byte: u8| {
            f64::from(byte / 8) * 4.0 - 12.0 + [0.0, 0.0, 0.0, 0.002, 0.004, -0.008, 0.3, 1.7][usize::from(byte % 8)]
        };
        let corners: Vec<[f64; 2]> =
            bytes.as_chunks().0.iter().take(12).map(|pair: &[u8; 2]| pair.map(coordinate)).collect();
        let shape = if kind & 8 == 0 { Shape::polygon(corners.clone()) } else { Shape::polyline(corners.clone()) };
        match kind % 8 {
            0 => _ = level.add_terrain(shape, Terrain::costing(f64::from(kind / 16 + 1) / 2.0)),
            1 => _ = level.add_terrain(shape, Terrain::blocked()),
            2 => _ = level.add_door(index.to_string(), shape, kind & 16 == 0),
            3 | 4 => placed.push(corners),
            _ => _ = level.add_wall(shape),
        }
    }
    let options = BakeOptions::for_radius([0.0, 0.0, 0.031, 0.3, 2.0, 2.03, 4.0, 11.0][usize::from(setting % 8)]);
    let options = if setting & 8 == 0 { options } else { options.open_ground_spacing(16.0) };
    let mut map = NavMap::from_bytes(&bake(&level, &options).unwrap().to_bytes()).unwrap();
    assert_routes_follow_islands(&map);

    let mut obstacles = Vec::new();
    for corners in placed {
        match map.place_obstacle(corners.iter().map(|corner| corner.map(|value| value as f32))) {
            Ok(obstacle) => obstacles.push(obstacle),
            Err(error) => assert_eq!(error.to_string(), "the obstacle must be a polygon with some area"),
        }
    }
    assert_routes_follow_islands(&map);
    obstacles.into_iter().step_by(2).for_each(|obstacle| map.remove_obstacle(obstacle).unwrap());
    assert_routes_follow_islands(&map);
    if setting >= 224 {
        exercise(map);
    }
}

fn assert_routes_follow_islands(map: &NavMap) {
    assert_eq!(validate(map), Ok(()));
    let mut pathfinder = Pathfinder::new();
    let walkable = points().filter_map(|point| map.nearest_walkable(ProfileId::default(), point).ok());
    for (start, goal) in walkable.clone().zip(walkable.skip(1)) {
        let is_reachable = pathfinder.is_reachable(map, start, goal, &Default::default()).unwrap();
        assert_eq!(
            pathfinder.route(map, start, goal).err(),
            (!is_reachable).then_some(Error::Unreachable),
            "{start:?} to {goal:?}"
        );
    }
}
