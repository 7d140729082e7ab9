//! Passes on what the game tells its movers.

use crate::events::report_refusal;
use crate::navigation::Navigation;
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use waybake::{Error, Formation, MoverId, Order};

/// What a [`Mover`](crate::Mover) was last told. Insert or change it to give an order, and remove it to stop the mover.
#[derive(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum MoverOrder {
    /// Any order of the runtime.
    Alone(Order),
    /// The same for a group, which is all the movers that get an equal order in one step.
    Group(Order, Option<Formation>),
    /// Catches up with another mover, to within a range.
    Chase(#[entities] Entity, f32),
    /// Follows another mover, in formation with all others that do.
    Follow(#[entities] Entity, Formation),
    /// Takes on a velocity, as a player's character does.
    Steer(Vec2),
}

impl MoverOrder {
    /// Goes to a point, or as near to it as it can.
    pub fn go_to(goal: Vec2) -> MoverOrder {
        MoverOrder::Alone(Order::go_to(goal).partial(true))
    }

    /// Whether movers with these two orders are sent in one call.
    fn is_shared_with(&self, other: &MoverOrder) -> bool {
        match (self, other) {
            (MoverOrder::Group(..), _) => self == other,
            (MoverOrder::Follow(leader, _), MoverOrder::Follow(other, _)) => leader == other,
            _ => false,
        }
    }
}

pub(crate) fn give(mut commands: Commands, mut navigation: ResMut<Navigation>, orders: Query<Ref<MoverOrder>>) {
    let Navigation { crowd, members, .. } = &mut *navigation;
    let mut given = Vec::new();
    for (&id, member) in members {
        let order = orders.get(member.entity).ok();
        let had_order = std::mem::replace(&mut member.has_order, order.is_some());
        let is_new = std::mem::take(&mut member.is_new);
        match order {
            Some(order) if order.is_changed() || is_new => given.push((id, member.entity, order.into_inner())),
            None if had_order => report_refusal(&mut commands, member.entity, crowd.stop(id)),
            _ => {}
        }
    }

    let mut shared: Vec<(Entity, &MoverOrder, Vec<MoverId>)> = Vec::new();
    for (id, entity, order) in given {
        if !order.is_shared_with(order) {
            report_refusal(&mut commands, entity, send(&mut navigation, order, &[id]));
        } else if let Some((.., movers)) = shared.iter_mut().find(|(_, other, _)| order.is_shared_with(other)) {
            movers.push(id);
        } else {
            shared.push((entity, order, vec![id]));
        }
    }
    for (entity, order, mut movers) in shared {
        if let MoverOrder::Follow(..) = order {
            // A formation replaces the leader's earlier one, so those that already follow are named again.
            let follows = |entity| orders.get(entity).is_ok_and(|other| order.is_shared_with(&other));
            movers =
                navigation.members.iter().filter(|(_, member)| follows(member.entity)).map(|(&id, _)| id).collect();
        }
        report_refusal(&mut commands, entity, send(&mut navigation, order, &movers));
    }
}

fn send(navigation: &mut Navigation, order: &MoverOrder, movers: &[MoverId]) -> Result<(), Error> {
    match order {
        MoverOrder::Alone(order) => navigation.crowd.order(movers[0], order.clone()),
        MoverOrder::Group(order, formation) => navigation.crowd.order_group(movers, order.clone(), formation.as_ref()),
        MoverOrder::Chase(quarry, range) => {
            let order = Order::chase(navigation.mover(*quarry)?).range(*range);
            navigation.crowd.order(movers[0], order)
        }
        MoverOrder::Follow(leader, formation) => {
            let leader = navigation.mover(*leader)?;
            navigation.crowd.form(leader, movers, formation)
        }
        MoverOrder::Steer(velocity) => navigation.crowd.steer(movers[0], *velocity),
    }
}
