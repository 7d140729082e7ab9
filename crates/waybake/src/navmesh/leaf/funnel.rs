//! The funnel algorithm (Lee and Preparata, 1984): pulls a way taut while it is fed a corridor's vertices.

use crate::geometry::{Point, cross};

pub const LEFT: usize = 0;
pub const RIGHT: usize = 1;

/// What a funnel carries: a point, perhaps with a note of which vertex it is.
pub trait Corner: Copy {
    fn point(self) -> Point;
}

impl Corner for Point {
    #[cfg_attr(feature = "full", inline(always))]
    fn point(self) -> Point {
        self
    }
}

impl Corner for (Point, usize) {
    #[cfg_attr(feature = "full", inline(always))]
    fn point(self) -> Point {
        self.0
    }
}

#[derive(Clone, Debug, Default)]
pub struct Funnel<T = Point> {
    /// The part of the way that is final. It ends at the apex.
    pub way: Vec<T>,
    /// Per side, from its `apex` on: the taut way from the apex to the last vertex fed on that side.
    chains: [Vec<T>; 2],
    apex: [usize; 2],
}

impl<T: Corner> Funnel<T> {
    #[cfg_attr(feature = "full", inline(always))]
    pub fn start(&mut self, from: T) {
        self.way.clear();
        self.way.push(from);
        self.restart();
    }

    /// Empties the funnel, with the end of the way as its apex.
    #[cfg_attr(feature = "full", inline(always))]
    fn restart(&mut self) {
        self.apex = [0; 2];
        for chain in &mut self.chains {
            chain.clear();
            chain.extend(self.way.last());
        }
    }

    #[cfg_attr(feature = "full", inline(always))]
    pub fn feed(&mut self, side: usize, corner: T) {
        if side == LEFT { self.feed_side::<LEFT, RIGHT>(corner) } else { self.feed_side::<RIGHT, LEFT>(corner) }
    }

    #[cfg_attr(feature = "full", inline(always))]
    fn feed_side<const SIDE: usize, const OTHER: usize>(&mut self, corner: T) {
        let outwards = |a: T, b: T| cross(a.point(), b.point(), corner.point()) * if SIDE == LEFT { 1 } else { -1 };
        while let [.., a, b] = self.chains[SIDE][self.apex[SIDE]..] {
            if outwards(a, b) > 0 {
                return self.chains[SIDE].push(corner);
            }
            self.chains[SIDE].pop();
        }
        while let [a, b, ..] = self.chains[OTHER][self.apex[OTHER]..]
            && outwards(a, b) < 0
        {
            self.apex[OTHER] += 1;
            self.chains[SIDE][self.apex[SIDE]] = b;
            self.way.push(b);
        }
        self.chains[SIDE].push(corner);
    }

    /// Commits the way up to the last vertex fed on a side. The funnel is then spent.
    #[cfg_attr(feature = "full", inline(always))]
    pub fn commit(&mut self, side: usize) {
        self.chains[side][self.apex[side] + 1..].iter().for_each(|&corner| self.way.push(corner));
    }

    /// Commits the way up to a point beyond the last edge fed, and then straight on through some more.
    #[cfg_attr(feature = "full", inline(always))]
    pub fn finish(&mut self, to: T, onward: impl Iterator<Item = T>) {
        self.feed(LEFT, to);
        self.commit(LEFT);
        self.way.extend(onward);
        self.restart();
    }
}
