//! Sending movers to a point, or after one of their own.

use serde::Deserialize;
use waybake::{Crowd, Error, MoverId, NavMap, Order, names::FORMATIONS};

/// What the page calls the arrangement that a group has when it is sent.
const AS_THEY_STAND: &str = "as_they_stand";

#[derive(Deserialize)]
pub struct Mission {
    /// By their numbers.
    pub movers: Vec<u64>,
    goal: [f64; 2],
    /// That of the goal, by its name. With none, or one that is gone, it is the floor that is shown.
    floor: Option<String>,
    /// By its name. With none, the movers gather round the goal.
    formation: Option<String>,
    /// The number of a mover to surround, in place of going to the goal.
    pub quarry: Option<u64>,
}

/// The ways in which the page can send a group.
pub fn formation_names() -> Vec<&'static str> {
    std::iter::once(AS_THEY_STAND).chain(FORMATIONS.names()).collect()
}

impl Mission {
    /// The spacing is in pixels.
    pub fn give(
        &self,
        crowd: &mut Crowd,
        map: &NavMap,
        movers: &[MoverId],
        quarry: Option<MoverId>,
        spacing: f64,
    ) -> Result<(), Error> {
        let floor = self.floor.as_ref().and_then(|name| map.floor(name).ok()).unwrap_or(map.present_floor());
        let to_goal = || Order::go_to(map.coordinates().to_game(self.goal)).on_floor(floor);
        let order = quarry.map_or_else(to_goal, Order::chase).partial(true);
        match self.formation.as_deref().filter(|_| quarry.is_none() && !movers.is_empty()) {
            None => movers.iter().try_for_each(|&mover| crowd.order(mover, order.clone())),
            Some(AS_THEY_STAND) => crowd.order_group(movers, order, None),
            Some(name) => {
                let shape = FORMATIONS.parse(name, "formation")?;
                crowd.order_group(movers, order, Some(&shape((spacing * map.coordinates().scale()) as f32)))
            }
        }
    }
}
