//! What holds for only some movers and routes: locks, doors that can be opened, and areas that cost extra.

use super::changes::Changes;
use crate::{
    base::{
        DoorId, LinkId, mix,
        ranges::{COSTS, MAX_LINK_COST},
        require,
    },
    format::save::{DoorRule, ExtraCostData, RulesData},
    geometry::{Surcharge, Surcharges, UNITS_PER_PIXEL},
};
use std::sync::Arc;

/// Which of the rules a mover or a route meets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Access {
    /// A bit for each.
    pub keys: u32,
    pub opens_doors: bool,
    /// The layers that it minds, a bit for each.
    pub extra_costs: u32,
}

/// A copy shares its lists with the original.
#[derive(Clone, Debug, Default)]
pub struct Rules {
    /// Per door and per link. Those past the end of a list have no rule.
    doors: Arc<Vec<DoorRule>>,
    link_locks: Arc<Vec<u32>>,
    /// In the order of their layers.
    surcharges: Arc<Vec<Surcharge>>,
    /// The keys that any lock takes, and whether any door can be opened.
    used: Access,
}

impl Rules {
    pub fn door(&self, door: DoorId) -> DoorRule {
        self.doors.get(door.index()).copied().unwrap_or_default()
    }

    pub fn link_lock(&self, link: LinkId) -> u32 {
        self.link_locks.get(link.index()).copied().unwrap_or(0)
    }

    #[inline]
    pub fn surcharges(&self, layers: u32) -> Surcharges<'_> {
        if cfg!(feature = "full") { Surcharges { all: &self.surcharges, layers } } else { Surcharges::default() }
    }

    pub(super) fn set_door(&mut self, door: DoorId, rule: DoorRule) {
        set(Arc::make_mut(&mut self.doors), door.index(), rule);
        self.find_used();
    }

    pub(super) fn set_link_lock(&mut self, link: LinkId, lock: u32) {
        set(Arc::make_mut(&mut self.link_locks), link.index(), lock);
        self.find_used();
    }

    /// Replaces all that a layer has.
    pub(super) fn set_surcharges(&mut self, layer: u8, areas: Vec<Surcharge>) {
        let all = Arc::make_mut(&mut self.surcharges);
        let [first, end] = [layer, layer + 1].map(|bound| all.partition_point(|area| area.layer < bound));
        let later = all.split_off(end);
        all.truncate(first);
        all.extend(areas.into_iter().chain(later));
    }

    fn find_used(&mut self) {
        let locks = self.doors.iter().map(|door| door.lock).chain(self.link_locks.iter().copied());
        self.used.keys = locks.fold(0, |keys, lock| keys | lock);
        self.used.opens_doors = self.doors.iter().any(|door| door.opening_cost.is_some());
    }

    /// As much of an access as changes which doors and links are open. `None` if it finds them all as they are.
    #[inline]
    pub(super) fn class_of(&self, access: Access) -> Option<Access> {
        let (keys, opens_doors) = (access.keys & self.used.keys, access.opens_doors & self.used.opens_doors);
        (cfg!(feature = "full") && (keys != self.used.keys || opens_doors)).then_some(Access {
            keys,
            opens_doors,
            extra_costs: 0,
        })
    }

    /// The changes with the doors and links as they are to an access, and each door's toll in lattice units. There are no
    /// tolls if all are 0.
    pub(super) fn applied(&self, changes: &Changes, access: Access) -> (Changes, Vec<f32>) {
        let (mut applied, mut tolls) = (changes.clone(), vec![0.0; changes.open_doors.len()]);
        let is_barred = |lock: u32| lock != 0 && lock & access.keys == 0;
        for (door, rule) in (0..).map(DoorId).zip(&*self.doors).filter(|&(door, _)| changes.check_door(door).is_ok()) {
            let is_open = &mut applied.open_doors[door.index()];
            match rule.opening_cost {
                _ if is_barred(rule.lock) => *is_open = false,
                Some(cost) if access.opens_doors && !*is_open => {
                    *is_open = true;
                    tolls[door.index()] = (cost * UNITS_PER_PIXEL) as f32;
                }
                _ => {}
            }
        }
        for (is_open, &lock) in applied.open_links.iter_mut().zip(&*self.link_locks) {
            *is_open &= !is_barred(lock);
        }
        if tolls.iter().all(|&toll| toll == 0.0) {
            tolls.clear();
        }
        (applied, tolls)
    }

    /// Mixes the areas that cost extra into a hash. The other rules are in the revision.
    pub(super) fn mixed_into(&self, hash: u64) -> u64 {
        if self.surcharges.is_empty() { hash } else { mix(hash, self.surcharges(u32::MAX).digest()) }
    }

    /// `None` if there have never been any.
    pub(super) fn record(&self) -> Option<RulesData> {
        let extra_cost = |area: &Surcharge| ExtraCostData {
            layer: area.layer,
            outline: area.outline.to_vec().into(),
            rate: area.rate,
        };
        (self.doors.len() + self.link_locks.len() + self.surcharges.len() > 0).then(|| RulesData {
            doors: self.doors.to_vec().into(),
            link_locks: self.link_locks.to_vec().into(),
            extra_costs: self.surcharges.iter().map(extra_cost).collect(),
        })
    }

    pub(super) fn read(RulesData { doors, link_locks, extra_costs }: RulesData) -> Result<Rules, &'static str> {
        let is_cost = |cost: f64| (0.0..=MAX_LINK_COST).contains(&cost);
        require(doors.iter().all(|door| door.opening_cost.is_none_or(is_cost)), "a door's cost is out of range")?;
        let is_fit = |area: &ExtraCostData| {
            area.layer < Surcharge::LAYERS
                && (0.0..=*COSTS.end()).contains(&area.rate)
                && area.outline.len() >= 3
                && area.outline.iter().all(|point| point.is_in_range())
        };
        let are_in_order = extra_costs.is_sorted_by_key(|area| area.layer);
        require(are_in_order && extra_costs.iter().all(is_fit), "an extra cost is out of range")?;
        let surcharge = |area: &ExtraCostData| Surcharge::new(area.layer, area.outline[..].into(), area.rate);
        let mut rules = Rules {
            doors: Arc::new(doors.into_vec()),
            link_locks: Arc::new(link_locks.into_vec()),
            surcharges: Arc::new(extra_costs.iter().map(surcharge).collect()),
            used: Access::default(),
        };
        rules.find_used();
        Ok(rules)
    }
}

fn set<T: Clone + Default>(list: &mut Vec<T>, index: usize, item: T) {
    list.resize(list.len().max(index + 1), T::default());
    list[index] = item;
}
