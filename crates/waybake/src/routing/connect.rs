//! The cheapest path between two endpoints on the mesh: a walk, or walks with links between them.

use super::{
    path::{Path, RouteLink},
    skirt::Skirter,
    walks::append_walk,
};
use crate::{
    geometry::UNITS_PER_PIXEL,
    map::{Endpoint, ProfileView},
    navmesh::minplus::FAR,
    search::{Field, Lead, LinkSearch, Search},
};

#[derive(Clone, Debug, Default)]
pub struct Connector {
    pub search: Search,
    pub links: LinkSearch,
    /// For a route among very many links.
    field: Field,
    flooded: Path,
    skirter: Skirter,
}

impl Connector {
    /// Writes the path, and returns its cost.
    pub fn connect(&mut self, view: ProfileView<'_>, from: Endpoint, to: Endpoint, path: &mut Path) -> Option<f64> {
        self.by_tables(view, from, to, path)?;
        if !view.surcharges().is_empty() {
            self.skirter.improve(view, [from, to], &mut self.search, path);
        }
        Some(path.cost)
    }

    /// The same, as if no area cost extra.
    fn by_tables(&mut self, view: ProfileView<'_>, from: Endpoint, to: Endpoint, path: &mut Path) -> Option<f64> {
        path.clear();
        let walk = self.search.walk(view.mesh(), from.location, to.location);
        let walking = walk.map(|walk| append_walk(view, walk, from, to, &mut path.points));
        path.cost = walking.unwrap_or(0.0);
        let Some(links) = view.link_view() else { return walking };
        let bound = walking.map_or(FAR, |cost| (cost * UNITS_PER_PIXEL) as f32);
        let Some(entries) = self.links.choose(links, [from.location, to.location], bound, &mut self.search) else {
            return if cfg!(feature = "full") {
                self.by_flood(view, [from, to], walking, path).or(walking)
            } else {
                walking
            };
        };
        if entries.is_empty() {
            return walking;
        }

        path.clear();
        let mut at = from;
        for &entry in entries {
            let to_entry = leg(view, &mut self.search, at, Endpoint::on(links.table.location(entry)?), path)?;
            path.cost += to_entry + view.links().cost(entry.link());
            path.links.push(RouteLink { link: entry.link(), point: path.points.len() - 1 });
            at = Endpoint::on(links.table.location(entry.other())?);
        }
        path.cost += leg(view, &mut self.search, at, to, path)?;
        Some(path.cost)
    }

    /// Floods back from the goal. Writes the path and returns its cost, if that is less than `walking`.
    fn by_flood(
        &mut self,
        view: ProfileView<'_>,
        [from, to]: [Endpoint; 2],
        walking: Option<f64>,
        path: &mut Path,
    ) -> Option<f64> {
        let Connector { search, field, flooded, .. } = self;
        let links = view.link_view()?;
        field.begin_over(links, from.location);
        field.add_seed(view.mesh(), to.location, 0.0, search);
        field.finish_over(links, Some(from.location), search);
        let lead = field.lead(view.mesh(), from.location, search)?;
        follow(view, field, &[to], (from, lead), search, flooded)?;
        walking.is_none_or(|walking| flooded.cost < walking).then(|| path.copy_from(flooded))?;
        Some(path.cost)
    }
}

/// Writes the path that a field leads along from link to link, until it ends at one of the goals, which are its first
/// seeds or lie near them. Returns which.
pub fn follow(
    view: ProfileView<'_>,
    field: &Field,
    goals: &[Endpoint],
    (mut at, mut lead): (Endpoint, Lead),
    search: &mut Search,
    path: &mut Path,
) -> Option<usize> {
    path.clear();
    while path.links.len() <= 2 * view.links().all().len() {
        let (walk, number) =
            field.walk(view.mesh(), at.location, lead, &|seed| Some(goals.get(seed)?.location), search)?;
        let seed = field.seed(number);
        let to = goals.get(number).copied().unwrap_or(Endpoint::on(seed.location));
        if at.at == to.at && (seed.link.is_some() || !path.points.is_empty()) {
            path.points.push(at.at);
        } else {
            path.cost += append_walk(view, walk, at, to, &mut path.points);
        }
        let Some(entry) = seed.link else { return Some(number) };
        path.cost += view.links().cost(entry.link());
        path.links.push(RouteLink { link: entry.link(), point: path.points.len() - 1 });
        at = Endpoint::on(view.link_view()?.passage(entry)?[1]);
        lead = field.lead(view.mesh(), at.location, search)?;
    }
    None
}

/// Appends the walk before, between or after links, which is a single point if it has no length. Returns its cost.
pub(super) fn leg(
    view: ProfileView<'_>,
    search: &mut Search,
    from: Endpoint,
    to: Endpoint,
    path: &mut Path,
) -> Option<f64> {
    if from.at == to.at {
        path.points.push(from.at);
        return Some(0.0);
    }
    let walk = search.walk(view.mesh(), from.location, to.location)?;
    Some(append_walk(view, walk, from, to, &mut path.points))
}
