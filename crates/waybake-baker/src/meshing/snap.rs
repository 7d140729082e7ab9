//! Snap rounding (Hobby, 1999): bends segments through the lattice points at which they cross or end, so that they
//! meet only at their ends. No segment moves by as much as a lattice unit in one round.

use waybake::internal::geometry::{Buckets, Point, cross, dot};

/// One round is enough but for ties, which a second settles.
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

/// The result is sorted, and has each segment at most once for each layer.
pub fn snap(mut segments: Vec<Segment>) -> Vec<Segment> {
    merge(&mut segments);
    for round in 0..MOST_ROUNDS {
        let crossings = crossings(&segments);
        // Once nothing crosses, only the vertices that lie exactly on a segment are left to deal with.
        let may_bend = round == 0 || !crossings.is_empty();
        let mut hot: Vec<Point> = segments.iter().flat_map(|segment| segment.ends).chain(crossings).collect();
        hot.sort_unstable();
        hot.dedup();
        let has_bent = reroute(&mut segments, &hot, may_bend);
        merge(&mut segments);
        if !has_bent {
            break;
        }
    }
    segments
}

/// Sums the windings of equal segments, and drops those that cancel.
fn merge(segments: &mut Vec<Segment>) {
    segments.sort_unstable();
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
    let mut crossings = Vec::new();
    for &([a, b], index) in &numbered {
        buckets.near([a, b], 0, |&other| {
            let [c, d] = segments[other as usize].ends;
            if other <= index || cross(a, b, c).signum() * cross(a, b, d).signum() >= 0 {
                return;
            }
            let before = i128::from(cross(c, d, a));
            let after = i128::from(cross(c, d, b));
            if before.signum() * after.signum() < 0 {
                let (part, whole) = (before.abs(), (before - after).abs());
                let between =
                    |from: i32, to: i32| from + (2 * part * i128::from(to - from) + whole).div_euclid(2 * whole) as i32;
                crossings.push(Point { x: between(a.x, b.x), y: between(a.y, b.y) });
            }
        });
    }
    crossings
}

/// Takes each segment through the hot points whose unit squares it touches. Returns whether any left its line.
fn reroute(segments: &mut Vec<Segment>, hot: &[Point], may_bend: bool) -> bool {
    let points: Vec<_> = hot.iter().map(|&point| ([point], point)).collect();
    let buckets = Buckets::new(&points, points.len());
    let mut stops = Vec::new();
    let mut has_bent = false;
    for index in 0..segments.len() {
        let Segment { ends: [a, b], layer, winding } = segments[index];
        let reach = if may_bend { (i64::from(b.x - a.x) + i64::from(b.y - a.y).abs()) / 2 } else { 0 };
        stops.clear();
        buckets.near([a, b], 1, |&point| {
            let is_beside = (a.x..=b.x).contains(&point.x) && (a.y.min(b.y)..=a.y.max(b.y)).contains(&point.y);
            if is_beside && point != a && point != b && cross(a, b, point).abs() <= reach {
                stops.push(point);
            }
        });
        if stops.is_empty() {
            continue;
        }
        has_bent |= stops.iter().any(|&point| cross(a, b, point) != 0);
        stops.extend([a, b]);
        stops.sort_unstable_by_key(|&point| (dot(a, b, point), point));
        segments[index].winding = 0;
        segments.extend(stops.windows(2).map(|pair| Segment::new([pair[0], pair[1]], layer, winding)));
    }
    has_bent
}
