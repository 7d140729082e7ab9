//! The shapes that a squad can keep.

use crate::base::Error;

/// Where followers stand, relative to their leader.
///
/// ```
/// use waybake::Formation;
///
/// let arrowhead = Formation::wedge(24.0);
/// let bodyguards = Formation::offsets([[0.0, -20.0], [0.0, 20.0], [-30.0, 0.0]]);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Formation {
    shape: Shape,
    spacing: f32,
}

#[derive(Clone, Debug, PartialEq)]
enum Shape {
    Line,
    Column,
    Square,
    Diamond,
    Wedge,
    Offsets(Vec<[f32; 2]>),
}

impl Formation {
    /// Side by side with the leader in the middle, `spacing` from centre to centre.
    pub fn line(spacing: f32) -> Formation {
        Formation { shape: Shape::Line, spacing }
    }

    /// One behind another.
    pub fn column(spacing: f32) -> Formation {
        Formation { shape: Shape::Column, spacing }
    }

    /// Rows and files, with the leader in the front row.
    pub fn square(spacing: f32) -> Formation {
        Formation { shape: Shape::Square, spacing }
    }

    /// A square that goes corner first, with the leader at that corner.
    pub fn diamond(spacing: f32) -> Formation {
        Formation { shape: Shape::Diamond, spacing }
    }

    /// A V with the leader at its point.
    pub fn wedge(spacing: f32) -> Formation {
        Formation { shape: Shape::Wedge, spacing }
    }

    /// One offset for each follower, in order: where it stands while the leader faces along the x axis.
    pub fn offsets(offsets: impl IntoIterator<Item = impl Into<[f32; 2]>>) -> Formation {
        Formation { shape: Shape::Offsets(offsets.into_iter().map(Into::into).collect()), spacing: 1.0 }
    }

    /// Whether any follower may take any place.
    pub(crate) fn is_uniform(&self) -> bool {
        !matches!(self.shape, Shape::Offsets(_))
    }

    /// An offset for each mover of a group with no leader, round the middle of the shape.
    pub(crate) fn places_round_middle(&self, movers: usize) -> Result<Vec<[f32; 2]>, Error> {
        if !self.is_uniform() {
            return self.places(movers);
        }
        let mut places = self.places(movers.saturating_sub(1))?;
        places.insert(0, [0.0; 2]);
        let middle = [0, 1].map(|axis| places.iter().map(|place| place[axis] / places.len() as f32).sum::<f32>());
        Ok(places.iter().map(|place| [place[0] - middle[0], place[1] - middle[1]]).collect())
    }

    /// An offset for each follower, from their leader.
    pub(crate) fn places(&self, followers: usize) -> Result<Vec<[f32; 2]>, Error> {
        if let Shape::Offsets(offsets) = &self.shape
            && offsets.len() < followers
        {
            return Err(Error::Invalid { what: "formation's offsets", expected: "at least as many as its followers" });
        }
        let side = followers.isqrt() + 1;
        let places: Vec<_> =
            (1..=followers).map(|number| self.place(number, side).map(|part| part * self.spacing)).collect();
        if !self.spacing.is_finite() || !places.iter().flatten().all(|part| part.is_finite()) {
            Err(Error::NotFinite { what: "formation's spacing or offset" })
        } else if self.spacing <= 0.0 {
            Err(Error::Invalid { what: "formation's spacing", expected: "above 0" })
        } else {
            Ok(places)
        }
    }

    /// In spacings, for the mover of this number in a squad that fits a square of this side. The leader is number 0.
    fn place(&self, number: usize, side: usize) -> [f32; 2] {
        use std::f32::consts::FRAC_1_SQRT_2;
        let outwards = |count: usize| count.div_ceil(2) as f32 * if count % 2 == 1 { 1.0 } else { -1.0 };
        match &self.shape {
            Shape::Line => [0.0, outwards(number)],
            Shape::Column => [-(number as f32), 0.0],
            Shape::Square => [-((number / side) as f32), outwards(number % side)],
            Shape::Wedge => [-outwards(number).abs(), outwards(number)].map(|part| part * FRAC_1_SQRT_2),
            Shape::Diamond => {
                // Each shell adds a V behind a smaller diamond.
                let shell = number.isqrt();
                let within = number - shell * shell;
                let (near, far) = ((within / 2) as f32, shell as f32);
                [-(near + far), if within % 2 == 1 { near - far } else { far - near }].map(|part| part * FRAC_1_SQRT_2)
            }
            Shape::Offsets(offsets) => offsets[number - 1],
        }
    }
}
