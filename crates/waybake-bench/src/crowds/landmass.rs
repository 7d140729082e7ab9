//! landmass, which runs as the program in `landmass/`. A step's time includes one exchange through a pipe.

use super::{STEP, Scenario, Simulation, scenario::PEER_SCALE};
use crate::{maps::CELL, peers::mesh::Mesh};
use anyhow::{Context, Result, ensure};
use std::{
    io::{BufRead, BufReader, BufWriter, Write},
    process::{Child, ChildStdin, ChildStdout, Command, Stdio},
};

pub struct Landmass {
    /// `None` once it is closed, which ends the program.
    questions: Option<BufWriter<ChildStdin>>,
    answers: BufReader<ChildStdout>,
    program: Child,
}

impl Landmass {
    pub fn new(scenario: &Scenario) -> Result<Landmass> {
        let manifest = concat!(env!("CARGO_MANIFEST_DIR"), "/landmass/Cargo.toml");
        let mut command = Command::new(env!("CARGO"));
        command.args(["run", "--quiet", "--release", "--manifest-path", manifest]);
        let mut program = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().context("cannot run cargo")?;
        let mut questions = BufWriter::new(program.stdin.take().context("landmass has no input")?);
        let answers = BufReader::new(program.stdout.take().context("landmass has no output")?);

        let mesh = Mesh::new(&scenario.eroded(), usize::MAX)?;
        for [x, y] in mesh.vertices.iter().map(|vertex| vertex.position.map(|cells| cells as f32 * CELL / PEER_SCALE)) {
            writeln!(questions, "vertex {x} {y}")?;
        }
        for edges in &mesh.polygons {
            writeln!(questions, "polygon{}", edges.iter().map(|edge| format!(" {}", edge.vertex)).collect::<String>())?;
        }
        writeln!(questions, "mesh {}", scenario.widest())?;
        for trip in &scenario.trips {
            let ([x, y], [goal_x, goal_y]) = (trip.start(), trip.goal());
            writeln!(questions, "agent {x} {y} {goal_x} {goal_y} {} {}", trip.radius, trip.speed)?;
        }
        let mut landmass = Landmass { questions: Some(questions), answers, program };
        // It plans in its first step.
        landmass.step()?;
        Ok(landmass)
    }

    fn ask(&mut self, question: &str) -> Result<String> {
        let (questions, mut answer) = (self.questions.as_mut().context("landmass has been closed")?, String::new());
        writeln!(questions, "{question}").and_then(|()| questions.flush())?;
        ensure!(self.answers.read_line(&mut answer)? > 0, "landmass has stopped");
        Ok(answer)
    }
}

impl Simulation for Landmass {
    fn step(&mut self) -> Result<()> {
        self.ask(&format!("step {STEP}")).map(drop)
    }

    fn go_to(&mut self, mover: usize, [x, y]: [f32; 2]) -> Result<()> {
        let questions = self.questions.as_mut().context("landmass has been closed")?;
        Ok(writeln!(questions, "goal {mover} {x} {y}")?)
    }

    fn positions(&mut self) -> Result<Vec<[f32; 2]>> {
        let numbers = self.ask("positions")?.split_whitespace().map(str::parse).collect::<Result<Vec<f32>, _>>()?;
        Ok(numbers.as_chunks().0.to_vec())
    }
}

impl Drop for Landmass {
    fn drop(&mut self) {
        self.questions = None;
        let _ = self.program.wait();
    }
}
