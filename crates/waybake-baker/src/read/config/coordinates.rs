//! The table `[coordinates]`, which depends on the map for its corners and for the slant of its tiles.

use super::value::Value;
use crate::diagnostic::Diagnostic;
use waybake::Coordinates;

const CORNERS: [(&str, [f64; 2]); 3] = [("top-left", [0.0, 0.0]), ("bottom-left", [0.0, 1.0]), ("center", [0.5, 0.5])];

/// Where distances are measured.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Metric {
    Screen,
    Ground,
}

/// An engine whose way of placing a Tiled map is known.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Engine {
    Phaser,
    Cocos,
    BevyEcsTiled,
}

impl Engine {
    const ALL: [Engine; 3] = [Engine::Phaser, Engine::Cocos, Engine::BevyEcsTiled];

    pub fn name(self) -> &'static str {
        match self {
            Engine::Phaser => "phaser",
            Engine::Cocos => "cocos",
            Engine::BevyEcsTiled => "bevy_ecs_tiled",
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct CoordinatesConfig {
    pub engine: Option<Engine>,
    given: Coordinates,
    /// As shares of the map's bounds, if the config names a corner.
    named_origin: Option<[f64; 2]>,
    metric: Option<Metric>,
}

impl CoordinatesConfig {
    pub(super) fn read(value: Value) -> Result<CoordinatesConfig, Diagnostic> {
        let table = value.table(&["y_up", "scale", "origin", "metric", "engine"])?;
        let engine = table.read("engine", |value| value.choice(&Engine::ALL.map(|engine| (engine.name(), engine))))?;
        if let Some(clash) = engine.and(table.get("origin").or(table.get("y_up"))) {
            let error = clash.error(format!("`{}` cannot be given together with `engine`, which sets it", clash.key));
            return Err(error.with_help("leave one of them out"));
        }
        let is_y_up = engine.is_some_and(|engine| engine != Engine::Phaser);
        let mut config = CoordinatesConfig {
            engine,
            given: Coordinates::default()
                .with_y_up(table.read("y_up", Value::flag)?.unwrap_or(is_y_up))
                .with_scale(table.read("scale", Value::positive)?.unwrap_or(1.0)),
            named_origin: None,
            metric: table
                .read("metric", |value| value.choice(&[("screen", Metric::Screen), ("ground", Metric::Ground)]))?,
        };
        let Some(origin) = table.get("origin") else { return Ok(config) };
        if let [x, y] = origin.items()[..] {
            config.given = config.given.with_origin([x.number()?, y.number()?]);
        } else {
            let corner = origin.choice(&CORNERS);
            config.named_origin =
                Some(corner.map_err(|error| error.with_help("or give a pixel of the map, as [x, y]"))?);
        }
        Ok(config)
    }

    /// For a map with this least and greatest corner, whose tiles are this much wider than high as they are drawn.
    pub fn for_map(&self, [least, most]: [[f64; 2]; 2], engine_origin: Option<[f64; 2]>, slant: f64) -> Coordinates {
        let origin = |shares: [f64; 2]| [0, 1].map(|axis| least[axis] + shares[axis] * (most[axis] - least[axis]));
        let placed =
            self.named_origin.map(origin).or(engine_origin).into_iter().fold(self.given, Coordinates::with_origin);
        placed.with_stretch(if self.metric == Some(Metric::Ground) { slant } else { 1.0 })
    }

    /// The warning for a map that is drawn aslant, if the config does not say where to measure.
    pub fn doubt(&self, slant: f64) -> Option<Diagnostic> {
        (slant != 1.0 && self.metric.is_none()).then(|| {
            let message = format!(
                "distances are measured on the screen, where a tile is {} times as far across as it is down",
                (slant * 100.0).round() / 100.0
            );
            Diagnostic::new(message).with_help(
                "to measure on the ground, add this to waybake.toml or, if all is well, the same with \"screen\"\n    \
                 [coordinates]\n    metric = \"ground\"",
            )
        })
    }
}
