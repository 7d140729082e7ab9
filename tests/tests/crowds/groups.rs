//! Many movers under one order.

use crate::scenario::distance;
use crate::stage::{RADIUS, Stage, field, lane, length, walker};
use waybake::{Formation, MoverId, MoverSettings, Order, Status};
use waybake_baker::{Level, Shape};

/// 1,400 by 900 pixels, with these rectangles as walls.
fn plain(walls: &[[f64; 4]]) -> Stage {
    let mut level = Level::new(1400.0, 900.0);
    walls.iter().for_each(|&[x, y, width, height]| _ = level.add_wall(Shape::rectangle(x, y, width, height)));
    Stage::new(&level)
}

fn army(stage: &mut Stage, settings: MoverSettings) -> Vec<MoverId> {
    stage.block([100.0, 200.0], [8, 8], settings)
}

/// The seconds until an army that is sent 1,000 px to the east has all passed this x.
fn time_to_pass(walls: &[[f64; 4]], settings: MoverSettings, x: f32) -> f32 {
    let mut stage = plain(walls);
    let army = army(&mut stage, settings);
    stage.send_each(&army, |[x, y]| [x + 1000.0, y]);
    stage.time_until(60.0, |stage| stage.crowd.positions().iter().all(|at| at[0] > x))
}

#[test]
fn an_army_on_one_click_keeps_its_width_and_is_at_rest_soon_after_the_walk() {
    let mut stage = plain(&[]);
    let army = army(&mut stage, walker());
    stage.order(&army, Order::go_to([1170.0, 270.0]));
    stage.run(7.0);
    let rows = army.iter().map(|&mover| stage.at(mover)[1]);
    assert!(rows.clone().fold(0.0, f32::max) - rows.fold(f32::MAX, f32::min) > 100.0);
    stage.run(9.0);
    stage.assert_gathered(&army, [1170.0, 270.0], 90.0);
}

#[test]
fn an_army_passes_a_shared_waypoint_side_by_side() {
    let mut stage = plain(&[]);
    let mut army = army(&mut stage, walker());
    stage.order(&army, Order::through([[670.0, 770.0], [1170.0, 270.0]]));
    let all = army.clone();
    stage.watch(22.0, |stage| army.retain(|&mover| distance(stage.at(mover), [670.0, 770.0]) > 128.0));
    assert_eq!(army, []);
    stage.assert_gathered(&all, [1170.0, 270.0], 90.0);
}

#[test]
fn an_army_rounds_the_end_of_a_wall_without_filing_past_the_corner() {
    // Alone, the last would take 11 s. In single file the others would add 20.
    let seconds = time_to_pass(&[[660.0, 0.0, 40.0, 520.0]], walker(), 1000.0);
    assert!(seconds < 17.0, "{seconds}");
}

#[test]
fn an_army_uses_a_second_door_unless_it_is_told_to_ignore_traffic() {
    let doors = [[660.0, 0.0, 40.0, 290.0], [660.0, 312.0, 40.0, 200.0], [660.0, 534.0, 40.0, 366.0]];
    let [heeding, ignoring] =
        [true, false].map(|heeds| time_to_pass(&doors, walker().with_avoids_traffic(heeds), 720.0));
    assert!(heeding < 0.75 * ignoring, "{heeding} against {ignoring}");
}

#[test]
fn a_group_keeps_its_arrangement_and_marches_at_the_pace_of_its_slowest() {
    let mut stage = plain(&[]);
    let starts = [[100.0, 100.0], [160.0, 100.0], [100.0, 130.0], [120.0, 190.0]];
    let group = starts.map(|at| stage.add(at, MoverSettings::new(RADIUS, at[1] - 20.0)));
    stage.crowd.order_group(&group, Order::go_to([720.0, 530.0]), None).unwrap();
    stage.watch(12.0, |stage| {
        stage.crowd.order_group(&group, Order::go_to([720.0, 530.0]), None).unwrap();
        assert!(stage.crowd.movers().all(|(_, state)| length(state.velocity()) < 80.1));
    });
    group.iter().zip(starts).for_each(|(&mover, [x, y])| stage.assert_arrived(mover, [x + 600.0, y + 400.0]));
    stage.crowd.go_to(group[3], [1300.0, 590.0]).unwrap();
    stage.run(1.5);
    assert!(length(stage.state(group[3]).velocity()) > 169.0, "it has its own speed again");
}

#[test]
fn a_group_takes_a_formation_that_faces_the_way_it_came_whoever_is_lost() {
    let mut stage = plain(&[]);
    let group = stage.block([580.0, 100.0], [3, 1], walker());
    let group = [group, stage.block([590.0, 130.0], [2, 1], walker())].concat();
    stage.crowd.order_group(&group, Order::go_to([600.0, 700.0]), Some(&Formation::line(30.0))).unwrap();
    stage.run(2.0);
    stage.crowd.remove(group[0]).unwrap();
    stage.run(7.0);
    let places = [540.0, 570.0, 600.0, 630.0, 660.0].map(|x| [x, 700.0]);
    for &mover in &group[1..] {
        assert!(
            stage.state(mover).status() == Status::Arrived
                && places.iter().any(|&at| distance(at, stage.at(mover)) < 2.0)
        );
    }
}

#[test]
fn a_formation_that_does_not_fit_at_its_goal_finds_room_on_its_own_side_of_the_walls() {
    let mut stage = Stage::new(&lane());
    let group = stage.block([40.0, 180.0], [3, 3], walker());
    stage.crowd.order_group(&group, Order::go_to([300.0, 200.0]), Some(&Formation::square(24.0))).unwrap();
    stage.run(20.0);
    stage.assert_gathered(&group, [300.0, 200.0], 125.0);
}

#[test]
fn a_squad_turns_about_where_it_stands() {
    let mut stage = plain(&[]);
    let squad = stage.block([300.0, 400.0], [5, 5], walker());
    stage.crowd.form(squad[0], &squad[1..], &Formation::square(22.0)).unwrap();
    stage.crowd.go_to(squad[0], [1300.0, 440.0]).unwrap();
    stage.run(8.0);
    let [x, _] = stage.at(squad[0]);
    stage.crowd.go_to(squad[0], [x - 400.0, 440.0]).unwrap();
    stage.watch(11.0, |stage| assert!(stage.crowd.positions().iter().all(|at| (at[1] - 440.0).abs() < 130.0)));
    stage.assert_gathered(&squad, [x - 400.0, 440.0], 120.0);
}

#[test]
fn a_squad_halts_in_file_in_a_dead_end_and_comes_out_again() {
    let mut stage = Stage::new(&field(&[[250.0, 0.0, 350.0, 189.0], [250.0, 211.0, 350.0, 189.0]]));
    let squad = stage.block([80.0, 180.0], [2, 3], walker());
    stage.crowd.form(squad[0], &squad[1..], &Formation::wedge(24.0)).unwrap();
    for (goal, reach) in [([580.0, 200.0], 130.0), ([80.0, 200.0], 80.0)] {
        stage.crowd.go_to(squad[0], goal).unwrap();
        stage.run(20.0);
        stage.assert_gathered(&squad, goal, reach);
    }
}

#[test]
fn a_line_that_forms_from_a_clump_on_a_short_march_stops_level_with_its_leader() {
    let presets = [MoverSettings::new, MoverSettings::minion, MoverSettings::hero];
    for (preset, spread) in presets.into_iter().flat_map(|preset| (0..3_u8).map(move |step| (preset, step))) {
        let (mut stage, goal) = (plain(&[[0.0, 292.0, 400.0, 20.0]]), [170.0, 265.0]);
        let mut movers: Vec<_> = (0..8_u8)
            .map(f32::from)
            .map(|turn| ((6.6 + 0.55 * f32::from(spread)) * turn.sqrt(), (2.4 * turn).sin_cos()))
            .map(|(out, (y, x))| stage.add([170.0 + out * x, 130.0 + out * y], preset(4.0, 90.0)))
            .collect();
        movers.sort_by(|&a, &b| distance(stage.at(a), goal).total_cmp(&distance(stage.at(b), goal)));
        stage.order(&movers, Order::go_to(goal).partial(true));
        stage.crowd.form(movers[0], &movers[1..], &Formation::line(13.0)).unwrap();
        stage.allows_overlap = true;
        stage.watch(9.0, |stage| {
            let middle = movers.iter().map(|&mover| stage.at(mover)[1]).sum::<f32>() / 8.0;
            assert!(middle < goal[1] + 3.0, "the line has marched on to {middle}");
        });
        let ends: Vec<_> = movers.iter().map(|&mover| stage.at(mover)).collect();
        assert!(ends.iter().all(|end| (end[1] - goal[1]).abs() < 8.0), "{ends:?}");
    }
}

#[test]
fn groups_of_any_size_settle_round_a_goal_in_a_lane() {
    for (rows, goal) in (2..6).flat_map(|rows| [240.0, 270.0, 300.0, 350.0].map(|x| (rows, [x, 200.0]))) {
        let mut stage = Stage::new(&lane());
        let movers = stage.block([50.0, 150.0], [3, rows], walker());
        stage.order(&movers, Order::go_to(goal));
        stage.run(25.0);
        stage.assert_at_rest();
        assert_eq!(stage.count("arrived"), movers.len());
    }
}
