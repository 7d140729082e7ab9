//! Snap rounding (Hobby, 1999): bends segments through the lattice points at which they cross or end, so that they
//! meet only at their ends. No segment moves by as much as a lattice unit in one round.
//!
//! Where small shapes lie on a few huge ones, most share a bucket. So each bucket is sorted, and searched along x.

use super::workers;
use std::ops::Range;
use waybake::internal::geometry::{Buckets, Point, cross, dot};

/// One round leaves nothing crossing, and the second finds that. More are only a safeguard.
const MOST_ROUNDS: usize = 8;

/// A segment in ascending order of its ends, and what crossing it to its left adds to a layer's winding number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Segment {
    pub ends: [Point; 2],
    pub layer: u32,
    pub winding: i32,
}

impl Segment {
    pub fn new([from, to]: [Point; 2], layer: u32, winding: i32) -> Segment {
        Segment { ends: [from.min(to), from.max(to)], layer, winding: if from < to { winding } else { -winding } }
    }
}

/// The result is sorted, and has each segment at most once for each layer. Segments also end at the `loose` points that
/// lie exactly on them.
pub fn snap(mut segments: Vec<Segment>, loose: &[Point]) -> Vec<Segment> {
    merge(&mut segments);
    for round in 0..MOST_ROUNDS {
        let crossings = crossings(&segments);
        // Once nothing crosses, only the vertices that lie exactly on a segment are left to deal with.
        let may_bend = round == 0 || !crossings.is_empty();
        let mut hot: Vec<Point> = segments.iter().flat_map(|segment| segment.ends).chain(crossings).collect();
        workers::sort(&mut hot);
        hot.dedup();
        let has_bent = reroute(&mut segments, &hot, may_bend);
        if !has_bent {
            break;
        }
    }
    if !loose.is_empty() {
        let mut loose = loose.to_vec();
        workers::sort(&mut loose);
        reroute(&mut segments, &loose, false);
    }
    segments
}

/// Sums the windings of equal segments, and drops those that cancel.
fn merge(segments: &mut Vec<Segment>) {
    workers::sort(segments);
    segments.dedup_by(|later, earlier| {
        let is_same = (later.ends, later.layer) == (earlier.ends, earlier.layer);
        earlier.winding += if is_same { later.winding } else { 0 };
        is_same
    });
    segments.retain(|segment| segment.winding != 0 && segment.ends[0] != segment.ends[1]);
}

fn crossings(segments: &[Segment]) -> Vec<Point> {
    let numbered: Vec<_> = segments.iter().map(|segment| segment.ends).zip(0_u32..).collect();
    let buckets = Buckets::new(&numbered, 2 * numbered.len());
    workers::map_runs(segments.len(), |run| crossings_of(run, segments, &buckets)).concat()
}

/// Where some of the segments cross later ones.
fn crossings_of(run: Range<usize>, segments: &[Segment], buckets: &Buckets<u32>) -> Vec<Point> {
    let mut crossings = Vec::new();
    for index in run {
        let [a, b] = segments[index].ends;
        buckets.lists_near([a, b], 0, |list| {
            let later = &list[list.partition_point(|&other| other as usize <= index)..];
            let beside = later.iter().map(|&other| segments[other as usize].ends).take_while(|[c, _]| c.x < b.x);
            crossings.extend(beside.filter_map(|other| crossing([a, b], other)));
        });
    }
    crossings
}

/// The lattice point nearest to where two segments cross, unless they do not, or only touch.
fn crossing([a, b]: [Point; 2], [c, d]: [Point; 2]) -> Option<Point> {
    if cross(a, b, c).signum() * cross(a, b, d).signum() >= 0 {
        return None;
    }
    let [before, after] = [a, b].map(|end| i128::from(cross(c, d, end)));
    let (part, whole) = (before.abs(), (before - after).abs());
    let between = |from: i32, to: i32| from + (2 * part * i128::from(to - from) + whole).div_euclid(2 * whole) as i32;
    (before.signum() * after.signum() < 0).then(|| Point { x: between(a.x, b.x), y: between(a.y, b.y) })
}

/// Takes each segment through the hot points whose unit squares it touches. They are in ascending order. Returns whether any left its line.
fn reroute(segments: &mut Vec<Segment>, hot: &[Point], may_bend: bool) -> bool {
    let points: Vec<_> = hot.iter().map(|&point| ([point], point)).collect();
    let buckets = Buckets::new(&points, points.len());
    let runs = workers::map_runs(segments.len(), |run| {
        let stops = run.map(|index| (index, stops_on(segments[index].ends, &buckets, may_bend)));
        stops.filter(|(_, stops)| !stops.is_empty()).collect::<Vec<_>>()
    });
    let (before, mut has_bent) = (segments.len(), false);
    for (index, mut stops) in runs.into_iter().flatten() {
        let Segment { ends: [a, b], layer, winding } = segments[index];
        has_bent |= stops.iter().any(|&point| cross(a, b, point) != 0);
        stops.extend([a, b]);
        stops.sort_unstable_by_key(|&point| (dot(a, b, point), point));
        segments[index].winding = 0;
        segments.extend(stops.windows(2).map(|pair| Segment::new([pair[0], pair[1]], layer, winding)));
    }
    if segments.len() > before {
        merge(segments);
    }
    has_bent
}

fn stops_on([a, b]: [Point; 2], hot: &Buckets<Point>, may_bend: bool) -> Vec<Point> {
    let reach = i64::from(b.x - a.x) + i64::from(b.y - a.y).abs();
    // Of its corners a unit square has only the least, which rounds to it. If it had all, two diagonals that cross in a
    // corner would swap places in every round.
    let touches =
        |side: i64| if may_bend { 2 * side.abs() < reach || (2 * side == reach && b.y < a.y) } else { side == 0 };
    let is_stop = |&point: &Point| {
        (a.y.min(b.y)..=a.y.max(b.y)).contains(&point.y) && point != a && point != b && touches(cross(a, b, point))
    };
    let mut stops = Vec::new();
    hot.lists_near([a, b], 1, |list| {
        let onward = list[list.partition_point(|point| point.x < a.x)..].iter().copied();
        stops.extend(onward.take_while(|point| point.x <= b.x).filter(is_stop));
    });
    stops
}

#[cfg(test)]
mod tests {
    use super::*;

    /// On so small a lattice, many segments cross exactly in the corners of unit squares.
    #[test]
    fn no_segments_are_left_crossing() {
        let points = || (0..9).map(|index| Point { x: index % 3, y: index / 3 });
        let all: Vec<_> = points().flat_map(|a| points().filter(move |&b| a < b).map(move |b| [a, b])).collect();
        for (index, &first) in all.iter().enumerate() {
            for (index, &second) in all[..index].iter().enumerate() {
                for &third in &all[..index] {
                    let segments =
                        [first, second, third].into_iter().zip(0..).map(|(ends, at)| Segment::new(ends, at, 1));
                    assert_eq!(crossings(&snap(segments.collect(), &[])), [], "{first:?}, {second:?}, {third:?}");
                }
            }
        }
    }
}
