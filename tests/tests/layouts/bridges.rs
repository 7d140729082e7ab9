//! One crowd on several floors.

use crate::floors::{baked, overpass};
use waybake::{
    Crowd, EventKind, Formation, Mover, MoverId, MoverSettings, MoverState, NavMap, Order, Status,
    internal::inspect::validate_crowd,
};
use waybake_baker::{Level, LevelLink};

const STEP: f32 = 1.0 / 60.0;

fn walker() -> MoverSettings {
    MoverSettings::new(6.0, 80.0)
}

fn add(crowd: &mut Crowd, map: &NavMap, start: [f32; 2], goal: [f32; 2]) -> MoverId {
    let mover = crowd.add(map, start, walker()).unwrap();
    crowd.go_to(mover, goal).unwrap();
    mover
}

/// Thirty that go over the bridge, one way or the other, or under it.
fn stream(crowd: &mut Crowd, map: &NavMap, seed: u64, place: fn(f32, f32) -> [f32; 2]) -> Vec<MoverId> {
    let mut random = fastrand::Rng::with_seed(seed);
    let member = |at: u8| {
        let (along, across) = (f32::from(at / 3) * 18.0 + 4.0 * random.f32(), f32::from(at % 3) * 16.0 - 16.0);
        add(crowd, map, place(20.0 + along, across), place(450.0 + along, across))
    };
    (0..30).map(member).collect()
}

const EASTWARDS: fn(f32, f32) -> [f32; 2] = |along, across| [along, 320.0 + across];
const WESTWARDS: fn(f32, f32) -> [f32; 2] = |along, across| [640.0 - along, 320.0 + across];
const UNDER: fn(f32, f32) -> [f32; 2] = |along, across| [320.0 + across, along];

/// The seconds until each group has arrived. Nobody jumps, and nobody overlaps another on the same ground.
#[track_caller]
fn run(crowd: &mut Crowd, map: &NavMap, groups: &[&[MoverId]]) -> Vec<f32> {
    let mut times = vec![None; groups.len()];
    for step in 0..90 * 60 {
        let before = crowd.positions().to_vec();
        crowd.step(map, STEP).unwrap();
        validate_crowd(crowd, map).unwrap();
        let states: Vec<MoverState> = crowd.movers().map(|(_, state)| state).collect();
        let is_over_road = |state: &MoverState| (256.0..384.0).contains(&state.position()[0]);
        for (index, one) in states.iter().enumerate() {
            assert!(map.coordinates().distance(one.position(), before[index]) < 1.5, "step {step}: {one:?} jumped");
            for other in states[..index]
                .iter()
                .filter(|other| other.floor() == one.floor() || !(is_over_road(one) && is_over_road(other)))
            {
                assert!(
                    map.coordinates().distance(one.position(), other.position()) > 11.9,
                    "step {step}: {one:?} and {other:?}"
                );
            }
        }
        for (time, group) in times.iter_mut().zip(groups) {
            let has_arrived = group.iter().all(|mover| states[mover.index()].status() == Status::Arrived);
            *time = time.or(has_arrived.then_some(step as f32 * STEP));
        }
        if let Some(times) = times.iter().copied().collect() {
            return times;
        }
    }
    panic!(
        "not all arrived: {:#?}",
        crowd.movers().filter(|(_, state)| state.status() != Status::Arrived).collect::<Vec<_>>()
    );
}

#[test]
fn two_streams_cross_over_and_under_a_bridge_as_fast_as_each_alone() {
    let map = baked(&overpass(64.0));
    for seed in 0..3 {
        let alone = [EASTWARDS, UNDER].map(|place| {
            let mut crowd = Crowd::new(&map);
            let movers = stream(&mut crowd, &map, seed, place);
            run(&mut crowd, &map, &[&movers])[0]
        });
        let mut crowd = Crowd::new(&map);
        let [over, under] = [EASTWARDS, UNDER].map(|place| stream(&mut crowd, &map, seed, place));
        let together = run(&mut crowd, &map, &[&over, &under]);
        println!("seed {seed}: alone {alone:?}, together {together:?}");
        assert!((0..2).all(|stream| together[stream] <= 1.2 * alone[stream]), "{together:?} against {alone:?}");
        // The road has no ramp, and is as long and as wide.
        assert!(alone[0] <= 1.2 * alone[1], "the ramps cost time: {alone:?}");
    }
}

#[test]
fn streams_that_meet_on_the_ramps_get_past_each_other() {
    for (seed, width) in [64.0, 48.0, 96.0].into_iter().enumerate() {
        let map = baked(&overpass(width));
        let mut crowd = Crowd::new(&map);
        let movers = [EASTWARDS, WESTWARDS].map(|place| stream(&mut crowd, &map, seed as u64, place)).concat();
        println!("{width}: {:?}", run(&mut crowd, &map, &[&movers]));
    }
}

#[test]
fn two_that_meet_anywhere_on_a_bridge_for_one_both_get_across() {
    let map = baked(&overpass(16.0));
    for lead in (0..200_u8).step_by(9).map(f32::from) {
        let mut crowd = Crowd::new(&map);
        let pair = [
            add(&mut crowd, &map, [15.0 + lead, 320.0], [600.0, 300.0]),
            add(&mut crowd, &map, [430.0, 320.0], [40.0, 300.0]),
        ];
        println!("{lead}: {:?}", run(&mut crowd, &map, &[&pair]));
    }
}

#[test]
fn one_that_stands_on_a_ramp_makes_way_whichever_floor_it_is_on() {
    let map = baked(&overpass(16.0));
    for (floor, x) in map.floors().iter().flat_map(|floor| [232.0, 246.0, 392.0, 408.0].map(|x| (floor.id(), x))) {
        let mut crowd = Crowd::new(&map);
        crowd.add(&map.on_floor(floor).unwrap(), [x, 320.0], walker()).unwrap();
        let mover = add(&mut crowd, &map, [150.0, 320.0], [500.0, 320.0]);
        println!("{floor:?} {x}: {:?}", run(&mut crowd, &map, &[&[mover]]));
    }
}

#[test]
fn a_squad_and_a_chaser_follow_over_the_bridge() {
    let map = baked(&overpass(64.0));
    let mut crowd = Crowd::new(&map);
    let movers = [120.0, 100.0, 80.0, 60.0, 20.0].map(|x| crowd.add(&map, [x, 320.0], walker()).unwrap());
    crowd.form(movers[0], &movers[1..4], &Formation::wedge(18.0)).unwrap();
    crowd.go_to(movers[0], [580.0, 320.0]).unwrap();
    run(&mut crowd, &map, &[&movers[..1]]);
    crowd.order(movers[4], Order::chase(movers[3])).unwrap();
    assert!(run(&mut crowd, &map, &[&movers])[0] < 10.0);
    assert!(crowd.positions().iter().all(|position| position[0] > 480.0), "{:?}", crowd.positions());
}

#[test]
fn a_mover_keeps_its_stride_on_a_ramp_whether_it_is_sent_or_steered() {
    let map = baked(&overpass(48.0));
    for is_steered in [false, true] {
        let mut hero = Mover::new(&map, [100.0, 312.0], walker()).unwrap();
        if is_steered { hero.steer([80.0, 0.0]) } else { hero.go_to([620.0, 312.0]) }.unwrap();
        for _ in 0..330 {
            hero.step(&map, STEP).unwrap();
            let (state, [x, _]) = (hero.state(), hero.state().position());
            assert!(x < 180.0 || state.velocity()[0] > 79.0, "{state:?}");
            assert!(
                (224.0..256.0).contains(&x)
                    || (384.0..416.0).contains(&x)
                    || state.floor().index() == usize::from((256.0..384.0).contains(&x))
            );
            assert_eq!(hero.events().count(), 0);
        }
        assert!(hero.state().position()[0] > 500.0);
    }
}

#[test]
fn orders_and_questions_name_their_floors() {
    let mut level = Level::new(200.0, 100.0);
    level
        .add_floor("attic", Level::new(200.0, 100.0))
        .add_link(LevelLink::new("stairs", [20.0; 2], [20.0; 2]).to_floor("attic"));
    let map = baked(&level);
    let (ground, attic) = (map.floors()[0].id(), map.floor("attic").unwrap());
    let mut crowd = Crowd::new(&map);
    let [guard, sleeper] =
        [ground, attic].map(|floor| crowd.add(&map.on_floor(floor).unwrap(), [150.0, 50.0], walker()).unwrap());
    assert_eq!(crowd.movers_within([0.0; 2], f32::INFINITY).unwrap(), [guard]);
    assert_eq!(crowd.nearest_mover_on(attic, [0.0; 2], f32::INFINITY, |_| true).unwrap(), Some(sleeper));

    crowd.order(guard, Order::patrol([[100.0, 50.0]; 2]).on_floors([attic, ground]).dwell(0.1)).unwrap();
    let mut stops = Vec::new();
    for _ in 0..900 {
        crowd.step(&map, STEP).unwrap();
        for event in crowd.events().to_vec() {
            match event.kind() {
                EventKind::LinkReached { .. } => crowd.finish_link(&map, guard).unwrap(),
                EventKind::Dwelling { .. } => stops.push(crowd.state(guard).unwrap().floor()),
                _ => {}
            }
        }
    }
    assert_eq!(stops[..3], [attic, ground, attic]);
    assert_eq!(crowd.state(sleeper).unwrap().position(), [150.0, 50.0]);
    crowd.move_goal_on(sleeper, ground, [50.0; 2]).unwrap();
    assert_eq!(crowd.state(sleeper).unwrap().goal_floor(), Some(ground));
    let flat = baked(&Level::new(50.0, 50.0));
    assert!(Mover::new(&flat, [20.0; 2], walker()).unwrap().order(Order::go_to([9.0; 2]).on_floor(attic)).is_err());
}

#[test]
fn a_save_on_the_ramps_goes_on_bit_for_bit() {
    let map = baked(&overpass(48.0));
    let mut crowd = Crowd::new(&map);
    for place in [EASTWARDS, WESTWARDS, UNDER] {
        stream(&mut crowd, &map, 0, place);
    }
    for round in 0..20 {
        let mut restored = Crowd::restore(&map, &crowd.save(&map).unwrap()).unwrap();
        for crowd in [&mut crowd, &mut restored] {
            crowd.plan_all(&map).unwrap();
            (0..23).for_each(|_| crowd.step(&map, STEP).unwrap());
        }
        assert_eq!(restored.checksum(), crowd.checksum(), "round {round}");
    }
}

#[test]
fn movers_that_are_sent_to_one_point_on_two_floors_each_end_on_their_own() {
    let map = baked(&overpass(64.0));
    let mut crowd = Crowd::new(&map);
    let send = |at: u8| {
        let floor = map.floors()[usize::from(at % 2)].id();
        let mover =
            crowd.add(&map, [40.0 + 14.0 * f32::from(at / 4), 296.0 + 14.0 * f32::from(at % 4)], walker()).unwrap();
        crowd.order(mover, Order::go_to([320.0, 320.0]).on_floor(floor).partial(true)).unwrap();
        (mover, floor)
    };
    let movers: Vec<_> = (0..16).map(send).collect();
    (0..1200).for_each(|_| crowd.step(&map, STEP).unwrap());
    for (mover, floor) in movers.into_iter().filter(|(_, floor)| floor.index() == 1) {
        let state = crowd.state(mover).unwrap();
        assert!(state.floor() == floor && map.coordinates().distance(state.position(), [320.0; 2]) < 30.0, "{state:?}");
    }
}
