//! Map pixels, which the command speaks: read from flags, converted from the game's coordinates, and printed.

use std::{fmt, str::FromStr};
use waybake::{FloorId, NavMap};

/// Printed figures keep thousandths of a pixel. Further digits are the noise of the runtime's `f32`.
const STEPS_PER_PIXEL: f64 = 1000.0;

/// A position from the runtime, in pixels.
pub fn point(map: &NavMap, position: [f32; 2]) -> [f64; 2] {
    map.coordinates().to_pixels(position).map(rounded)
}

/// Positions from the runtime, in pixels.
pub fn points(map: &NavMap, positions: &[[f32; 2]]) -> Vec<[f64; 2]> {
    positions.iter().map(|&position| point(map, position)).collect()
}

/// A length or a cost from the runtime, in pixels.
pub fn length(map: &NavMap, length: f32) -> f64 {
    rounded(f64::from(length) / map.coordinates().scale())
}

/// The map's top left and bottom right corner.
pub fn bounds(map: &NavMap) -> [[f64; 2]; 2] {
    let [a, b] = map.bounds().map(|corner| point(map, corner));
    [[a[0].min(b[0]), a[1].min(b[1])], [a[0].max(b[0]), a[1].max(b[1])]]
}

/// The least and the greatest corner of some points.
pub fn bounding_box(points: impl IntoIterator<Item = [f64; 2]>) -> Option<[[f64; 2]; 2]> {
    let boxes = points.into_iter().map(|point| [point, point]);
    boxes.reduce(|[least, most], [[x, y], _]| [[least[0].min(x), least[1].min(y)], [most[0].max(x), most[1].max(y)]])
}

fn rounded(pixels: f64) -> f64 {
    // Adding zero turns -0 into 0.
    (pixels * STEPS_PER_PIXEL).round() / STEPS_PER_PIXEL + 0.0
}

/// Prints a point as `X,Y`, the form that flags take.
pub struct Xy(pub [f64; 2]);

impl fmt::Display for Xy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.0[0], self.0[1])
    }
}

/// A flag's value that says where: `X,Y`, or the name of a marker.
#[derive(Clone, Debug)]
pub enum Place {
    Pixel([f64; 2]),
    Marker(String),
}

impl Place {
    /// That of a marker which the map has.
    pub fn floor(&self, map: &NavMap) -> Option<FloorId> {
        let Place::Marker(name) = self else { return None };
        map.marker(name).ok().map(|marker| marker.floor())
    }

    /// Where it is, in pixels.
    pub fn on(&self, map: &NavMap) -> Result<[f64; 2], waybake::Error> {
        match self {
            Place::Pixel(pixel) => Ok(*pixel),
            Place::Marker(name) => Ok(point(map, map.marker(name)?.position())),
        }
    }
}

impl FromStr for Place {
    type Err = String;

    fn from_str(text: &str) -> Result<Place, String> {
        let is_name = !text.contains(',') && !text.starts_with('-') && text.contains(char::is_alphabetic);
        if is_name { Ok(Place::Marker(text.into())) } else { numbers(text).map(Place::Pixel) }
    }
}

/// Reads a flag's value of the form `X,Y,WIDTH,HEIGHT`.
pub fn rectangle(text: &str) -> Result<[f64; 4], String> {
    let rectangle @ [.., width, height] = numbers::<4>(text)?;
    if width > 0.0 && height > 0.0 { Ok(rectangle) } else { Err("the width and the height must be above 0".into()) }
}

/// Reads a flag's value that is 0 or more.
pub fn not_negative(text: &str) -> Result<f64, String> {
    let value = number(text)?;
    if value >= 0.0 { Ok(value) } else { Err("it must be 0 or more".into()) }
}

/// Reads a flag's value that is above 0.
pub fn positive(text: &str) -> Result<f64, String> {
    let value = number(text)?;
    if value > 0.0 { Ok(value) } else { Err("it must be above 0".into()) }
}

fn numbers<const N: usize>(text: &str) -> Result<[f64; N], String> {
    let values = text.split(',').map(number).collect::<Result<Vec<_>, _>>()?;
    values.try_into().map_err(|_| format!("expected {N} numbers with commas between them"))
}

fn number(text: &str) -> Result<f64, String> {
    let value = text.trim().parse().ok().filter(|&value: &f64| (value as f32).is_finite());
    value.ok_or_else(|| format!("{text:?} is not a finite number"))
}
