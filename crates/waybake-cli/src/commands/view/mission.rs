//! Sending movers to a point, loosely or in formation.

use serde::Deserialize;
use waybake::{Crowd, Error, Formation, MoverId, NavMap, Order};

#[derive(Deserialize)]
pub struct Mission {
    /// By their numbers.
    pub movers: Vec<u64>,
    goal: [f64; 2],
    formation: Option<FormationName>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
enum FormationName {
    Line,
    Column,
    Square,
    Diamond,
    Wedge,
}

impl Mission {
    /// In a formation the mover nearest to the goal leads. The spacing is in pixels.
    pub fn give(&self, crowd: &mut Crowd, map: &NavMap, mut movers: Vec<MoverId>, spacing: f64) -> Result<(), Error> {
        let goal = map.coordinates().to_game(self.goal);
        let distance = |mover: &MoverId| {
            let [x, y] = crowd.positions()[mover.index()];
            (x - goal[0]).hypot(y - goal[1])
        };
        movers.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        let spacing = (spacing * map.coordinates().scale()) as f32;
        for &mover in &movers {
            // Its former followers stay behind, unless they are sent too.
            crowd.form(mover, &[], &Formation::line(spacing))?;
            crowd.order(mover, Order::go_to(goal).partial(true))?;
        }
        let (Some(name), [leader, followers @ ..]) = (self.formation, &movers[..]) else { return Ok(()) };
        let formation = match name {
            FormationName::Line => Formation::line(spacing),
            FormationName::Column => Formation::column(spacing),
            FormationName::Square => Formation::square(spacing),
            FormationName::Diamond => Formation::diamond(spacing),
            FormationName::Wedge => Formation::wedge(spacing),
        };
        crowd.form(*leader, followers, &formation)
    }
}
