//! Many movers that set out for one target over terrain share a flood.

use crate::scenario::{TICK, distance};
use crate::stage::{Stage, walker};
use waybake::{Crowd, MoverId, Order};
use waybake_baker::{Level, LevelLink, Shape, Terrain};

const TARGET: [f32; 2] = [2200.0, 300.0];

/// A swamp and a wall lie between an army of 60 and its target.
fn army(has_link: bool) -> (Stage, Vec<MoverId>) {
    let mut level = Level::new(2400.0, 800.0);
    level.set_tile_size(16.0, 16.0).add_wall(Shape::rectangle(1400.0, 0.0, 30.0, 600.0));
    level.add_terrain(Shape::rectangle(500.0, 200.0, 300.0, 600.0), Terrain::costing(4.0));
    if has_link {
        level.add_link(LevelLink::new("tunnel", [1360.0, 200.0], [1470.0, 200.0]));
    }
    let mut stage = Stage::new(&level);
    let movers = stage.block([60.0, 300.0], [6, 10], walker().with_avoids_traffic(false));
    stage.order(&movers, Order::go_to(TARGET));
    (stage, movers)
}

fn length_ahead(crowd: &Crowd, mover: MoverId) -> f32 {
    let points: Vec<_> = crowd.points_ahead(mover).unwrap().collect();
    let from = [crowd.state(mover).unwrap().position()].into_iter().chain(points.iter().copied());
    from.zip(&points).map(|(from, &to)| distance(from, to)).sum()
}

#[test]
fn the_flood_counts_against_the_budget_and_leads_each_to_its_own_spot() {
    let (mut stage, movers) = army(false);
    stage.crowd.step(&stage.map, TICK).unwrap();
    let planned = movers.iter().filter(|&&mover| length_ahead(&stage.crowd, mover) > 0.0).count();
    assert_eq!((planned, stage.crowd.work().plans()), (24, 32));

    stage.run(0.1);
    for &mover in &movers {
        let alone = stage.map.route(stage.at(mover), stage.state(mover).goal().unwrap()).unwrap().length();
        assert!((0.99..1.1).contains(&(length_ahead(&stage.crowd, mover) / alone)));
    }
    stage.run(50.0);
    stage.assert_gathered(&movers, TARGET, 110.0);
}

#[test]
fn a_crowd_that_is_restored_in_a_rush_plans_the_same_routes() {
    for has_link in [false, true] {
        let (mut stage, movers) = army(has_link);
        stage.crowd.step(&stage.map, TICK).unwrap();
        let mut restored = Crowd::restore(&stage.map, &stage.crowd.save(&stage.map).unwrap()).unwrap();
        for _ in 0..60 {
            [&mut stage.crowd, &mut restored].into_iter().for_each(|crowd| crowd.step(&stage.map, TICK).unwrap());
            assert_eq!(restored.checksum(), stage.crowd.checksum());
        }
        let passes_the_wall = |&mover: &MoverId| restored.points_ahead(mover).unwrap().any(|[_, y]| y > 600.0);
        assert!(movers.iter().all(|mover| passes_the_wall(mover) != has_link));
    }
}
