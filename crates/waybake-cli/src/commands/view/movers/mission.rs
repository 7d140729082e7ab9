//! Sending movers to a point, loosely or in formation.

use serde::Deserialize;
use waybake::{Crowd, Error, Formation, MoverId, NavMap, Order, names::FORMATIONS};

#[derive(Deserialize)]
pub struct Mission {
    /// By their numbers.
    pub movers: Vec<u64>,
    goal: [f64; 2],
    /// That of the goal, by its name. With none, or one that is gone, it is the floor that is shown.
    floor: Option<String>,
    /// By its name. With none, the movers go loosely.
    formation: Option<String>,
}

impl Mission {
    /// In a formation the mover nearest to the goal leads. The spacing is in pixels.
    pub fn give(&self, crowd: &mut Crowd, map: &NavMap, mut movers: Vec<MoverId>, spacing: f64) -> Result<(), Error> {
        let shape = self.formation.as_ref().map(|name| FORMATIONS.parse(name, "formation")).transpose()?;
        let goal = map.coordinates().to_game(self.goal);
        let floor = self.floor.as_ref().and_then(|name| map.floor(name).ok()).unwrap_or(map.present_floor());
        let distance = |mover: &MoverId| {
            let [x, y] = crowd.positions()[mover.index()];
            (x - goal[0]).hypot(y - goal[1])
        };
        movers.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        let spacing = (spacing * map.coordinates().scale()) as f32;
        for &mover in &movers {
            // Its former followers stay behind, unless they are sent too.
            crowd.form(mover, &[], &Formation::line(spacing))?;
            crowd.order(mover, Order::go_to(goal).on_floor(floor).partial(true))?;
        }
        let (Some(shape), [leader, followers @ ..]) = (shape, &movers[..]) else { return Ok(()) };
        crowd.form(*leader, followers, &shape(spacing))
    }
}
