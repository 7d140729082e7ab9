//! The table of every mover's position at every step. It can be large, so it is written as the run goes.

use crate::pixels;
use anyhow::{Context, Result};
use std::{
    fs::File,
    io::{self, BufWriter, ErrorKind, Write},
    path::PathBuf,
};
use waybake::{Crowd, NavMap};

pub struct Trace {
    path: PathBuf,
    /// `None` once whoever reads it through a pipe has stopped.
    file: Option<BufWriter<File>>,
}

impl Trace {
    pub fn create(path: PathBuf, map: &NavMap) -> Result<Trace> {
        let file = File::create(&path).with_context(|| format!("cannot write {}", path.display()))?;
        let mut trace = Trace { path, file: Some(BufWriter::new(file)) };
        let floor = if map.floors().len() > 1 { "\tfloor" } else { "" };
        trace.write(|file| writeln!(file, "step\tmover\tx\ty{floor}"))?;
        Ok(trace)
    }

    pub fn record(&mut self, step: u64, map: &NavMap, crowd: &Crowd) -> Result<()> {
        if map.floors().len() > 1 {
            let mut rows = crowd
                .movers()
                .map(|(id, state)| (id.index(), pixels::point(map, state.position()), state.floor().index()));
            return self.write(|file| {
                rows.try_for_each(|(mover, [x, y], floor)| writeln!(file, "{step}\t{mover}\t{x}\t{y}\t{floor}"))
            });
        }
        let mut positions = crowd.positions().iter().map(|&position| pixels::point(map, position)).enumerate();
        self.write(|file| positions.try_for_each(|(mover, [x, y])| writeln!(file, "{step}\t{mover}\t{x}\t{y}")))
    }

    pub fn finish(mut self) -> Result<()> {
        self.write(Write::flush)
    }

    fn write(&mut self, write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>) -> Result<()> {
        match self.file.as_mut().map_or(Ok(()), write) {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => self.file = None,
            outcome => outcome.with_context(|| format!("cannot write {}", self.path.display()))?,
        }
        Ok(())
    }
}
