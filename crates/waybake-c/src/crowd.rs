//! A crowd as a whole. It keeps the handle of its map, and notices when that changes.

use crate::{
    error::{Result, WaybakeResult, call},
    handles::{Handle, WaybakeCrowd, WaybakeMap},
    orders::{WaybakeFormation, WaybakeOrder, read_formation, read_order},
    pointers::{Room, give, optional, required, slice},
    shapes::{WaybakeLine, WaybakeMover, WaybakePoint},
    things::floor,
};
use waybake::{Budget, Crowd, MoverId, MoverState};

/// An empty crowd.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_crowd_new(map: WaybakeMap, crowd: *mut WaybakeCrowd) -> WaybakeResult {
    call(|| give(crowd, || Ok(WaybakeCrowd::new((Crowd::new(&map.now()?), map)))))
}

/// A snapshot for rollback, which walks on `map`: the crowd's own, or a clone of that.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_crowd_clone(
    crowd: WaybakeCrowd,
    map: WaybakeMap,
    clone: *mut WaybakeCrowd,
) -> WaybakeResult {
    call(|| {
        map.find()?;
        give(clone, || Ok(WaybakeCrowd::new((crowd.with(|(crowd, _)| Ok(crowd.clone()))?, map))))
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn waybake_crowd_free(crowd: WaybakeCrowd) -> WaybakeResult {
    call(|| crowd.free())
}

/// Moves everyone on, and replaces the events with those of this step.
#[unsafe(no_mangle)]
pub extern "C" fn waybake_crowd_step(crowd: WaybakeCrowd, seconds: f32) -> WaybakeResult {
    call(|| crowd.with_map(|crowd, map| Ok(crowd.step(map, seconds)?)))
}

/// Plans all the routes that are waiting, whatever the budget. It replaces the events, as a step does.
#[unsafe(no_mangle)]
pub extern "C" fn waybake_crowd_plan_all(crowd: WaybakeCrowd) -> WaybakeResult {
    call(|| crowd.with_map(|crowd, map| Ok(crowd.plan_all(map)?)))
}

/// The most routes that a step plans, and the most movers that think in it.
#[unsafe(no_mangle)]
pub extern "C" fn waybake_crowd_set_budget(crowd: WaybakeCrowd, plans: u32, thoughts: u32) -> WaybakeResult {
    call(|| {
        crowd.with(|(crowd, _)| {
            crowd.set_budget(Budget::default().with_plans(plans).with_thoughts(thoughts));
            Ok(())
        })
    })
}

/// Tells it how long its last step took and how long one may take, so that it lowers the detail while it is too slow.
#[unsafe(no_mangle)]
pub extern "C" fn waybake_crowd_adapt_detail(
    crowd: WaybakeCrowd,
    step_seconds: f32,
    allowed_seconds: f32,
) -> WaybakeResult {
    call(|| crowd.with(|(crowd, _)| Ok(crowd.adapt_detail(step_seconds, allowed_seconds)?)))
}

/// Every mover, in the order of their indices.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_crowd_movers(
    crowd: WaybakeCrowd,
    movers: *mut WaybakeMover,
    capacity: usize,
    count: *mut usize,
) -> WaybakeResult {
    call(|| crowd.with(|(crowd, _)| Room::new(movers, capacity, count)?.fill(crowd.movers().map(|(mover, _)| mover))))
}

/// Every mover's position, at its index. The place of a removed mover holds NaN.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_crowd_positions(
    crowd: WaybakeCrowd,
    positions: *mut WaybakePoint,
    capacity: usize,
    count: *mut usize,
) -> WaybakeResult {
    call(|| crowd.with(|(crowd, _)| Room::new(positions, capacity, count)?.fill(crowd.positions().iter().copied())))
}

/// Every mover's velocity, laid out as the positions are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_crowd_velocities(
    crowd: WaybakeCrowd,
    velocities: *mut WaybakePoint,
    capacity: usize,
    count: *mut usize,
) -> WaybakeResult {
    call(|| crowd.with(|(crowd, _)| Room::new(velocities, capacity, count)?.fill(vectors(crowd, MoverState::velocity))))
}

/// The way that every mover faces, laid out as the positions are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_crowd_facings(
    crowd: WaybakeCrowd,
    facings: *mut WaybakePoint,
    capacity: usize,
    count: *mut usize,
) -> WaybakeResult {
    call(|| crowd.with(|(crowd, _)| Room::new(facings, capacity, count)?.fill(vectors(crowd, MoverState::facing))))
}

/// The movers whose bodies come within a distance of a point, whatever lies between, the nearest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_crowd_movers_within(
    crowd: WaybakeCrowd,
    floor_index: u32,
    point: WaybakePoint,
    distance: f32,
    movers: *mut WaybakeMover,
    capacity: usize,
    count: *mut usize,
) -> WaybakeResult {
    call(|| {
        let found =
            crowd.with_map(|crowd, map| Ok(crowd.movers_within_on(floor(map, floor_index)?, point, distance)?))?;
        Room::new(movers, capacity, count)?.fill(found)
    })
}

/// Sends movers as one group with no leader. If the formation is null, they keep the arrangement that they have.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_crowd_order_group(
    crowd: WaybakeCrowd,
    movers: *const WaybakeMover,
    mover_count: usize,
    order: *const WaybakeOrder,
    formation: *const WaybakeFormation,
) -> WaybakeResult {
    call(|| {
        let (movers, order) = (ids(movers, mover_count)?, read_order(crowd, order)?);
        let formation = optional(formation).map(|formation| read_formation(formation)).transpose()?;
        crowd.with(|(crowd, _)| Ok(crowd.order_group(&movers, order, formation.as_ref())?))
    })
}

/// Makes movers follow a leader in formation. With no followers, it disbands the leader's formation.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_crowd_form(
    crowd: WaybakeCrowd,
    leader: WaybakeMover,
    followers: *const WaybakeMover,
    follower_count: usize,
    formation: *const WaybakeFormation,
) -> WaybakeResult {
    call(|| {
        let (followers, formation) =
            (ids(followers, follower_count)?, read_formation(required(formation, "formation")?)?);
        crowd.with(|(crowd, _)| Ok(crowd.form(leader.into(), &followers, &formation)?))
    })
}

/// The whole crowd. Save the map at the same moment.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_crowd_save(
    crowd: WaybakeCrowd,
    bytes: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> WaybakeResult {
    call(|| Room::new(bytes, capacity, count)?.fill(crowd.with_map(|crowd, map| Ok(crowd.save(map)?))?))
}

/// The crowd of a save from any binding, with the same movers. Restore the map first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_crowd_restore(
    map: WaybakeMap,
    bytes: *const u8,
    length: usize,
    crowd: *mut WaybakeCrowd,
) -> WaybakeResult {
    call(|| give(crowd, || Ok(WaybakeCrowd::new((Crowd::restore(&map.now()?, slice(bytes, length, "save")?)?, map)))))
}

/// A hash of its clock and of every mover. Compare it between players to find a desync.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_crowd_checksum(crowd: WaybakeCrowd, checksum: *mut u64) -> WaybakeResult {
    call(|| give(checksum, || crowd.with(|(crowd, _)| Ok(crowd.checksum()))))
}

/// What all movers have still to walk on a floor.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_crowd_debug_lines(
    crowd: WaybakeCrowd,
    floor_index: u32,
    lines: *mut WaybakeLine,
    capacity: usize,
    count: *mut usize,
) -> WaybakeResult {
    call(|| {
        crowd
            .with_map(|crowd, map| Room::new(lines, capacity, count)?.fill(crowd.debug_lines(floor(map, floor_index)?)))
    })
}

fn vectors(crowd: &Crowd, read: fn(&MoverState) -> [f32; 2]) -> impl Iterator<Item = [f32; 2]> {
    let mut movers = crowd.movers().peekable();
    (0..crowd.positions().len()).map(move |index| {
        movers.next_if(|(mover, _)| mover.index() == index).map_or([f32::NAN; 2], |(_, state)| read(&state))
    })
}

unsafe fn ids(movers: *const WaybakeMover, count: usize) -> Result<Vec<MoverId>> {
    Ok(slice(movers, count, "movers")?.iter().map(|&mover| mover.into()).collect())
}
