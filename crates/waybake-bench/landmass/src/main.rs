//! landmass, with its defaults. It gives velocities, and the positions are moved on here.
//!
//! Each line of standard input is a word and its numbers. `step` and `positions` are answered with one line.

use landmass::{
    Agent, Archipelago, ArchipelagoOptions, FromAgentRadius, Island, NavigationMesh, TargetReachedCondition, Transform,
    XY,
};
use std::{error::Error, io, sync::Arc};

fn main() -> Result<(), Box<dyn Error>> {
    let mut world = Archipelago::<XY>::new(ArchipelagoOptions::from_agent_radius(1.0));
    let (mut vertices, mut polygons, mut agents) = (Vec::new(), Vec::<Vec<usize>>::new(), Vec::new());
    for line in io::stdin().lines() {
        let line = line?;
        let mut words = line.split(' ');
        match (words.next(), &words.map(str::parse).collect::<Result<Vec<f32>, _>>()?[..]) {
            (Some("vertex"), &[x, y]) => vertices.push([x, y].into()),
            (Some("polygon"), corners) => polygons.push(corners.iter().map(|&corner| corner as usize).collect()),
            (Some("mesh"), &[radius]) => {
                let (vertices, polygons) = (std::mem::take(&mut vertices), std::mem::take(&mut polygons));
                let polygon_type_indices = vec![0; polygons.len()];
                let mesh = NavigationMesh::<XY> { vertices, polygons, polygon_type_indices, height_mesh: None };
                let mut options = ArchipelagoOptions::from_agent_radius(radius);
                // Its avoidance can take an agent a little off the mesh, from where it has to find its way back.
                options.point_sample_distance = radius;
                world = Archipelago::new(options);
                world.add_island(Island::new(Transform::default(), Arc::new(mesh.validate()?)));
            }
            (Some("agent"), &[x, y, goal_x, goal_y, radius, speed]) => {
                let mut agent = Agent::<XY>::create([x, y].into(), [0.0; 2].into(), radius, speed, speed);
                agent.current_target = Some([goal_x, goal_y].into());
                agent.target_reached_condition = TargetReachedCondition::Distance(Some(0.5 * radius));
                agents.push(world.add_agent(agent));
            }
            (Some("goal"), &[agent, x, y]) => {
                let agent = agents.get(agent as usize).and_then(|&id| world.get_agent_mut(id));
                agent.ok_or("there is no such agent")?.current_target = Some([x, y].into());
            }
            (Some("step"), &[seconds]) => {
                world.update(seconds);
                for &id in &agents {
                    let agent = world.get_agent_mut(id).ok_or("an agent is lost")?;
                    agent.velocity = *agent.get_desired_velocity();
                    agent.position += agent.velocity * seconds;
                }
                println!();
            }
            (Some("positions"), []) => {
                let positions = agents.iter().filter_map(|&id| world.get_agent(id)).map(|agent| agent.position);
                println!("{}", positions.map(|at| format!("{} {} ", at.x, at.y)).collect::<String>());
            }
            _ => return Err(format!("cannot read {line:?}").into()),
        }
    }
    Ok(())
}
