//! Sharing out spots between movers so that their ways do not cross.
//!
//! The aim is the least sum of squared distances. That sum does not care how far apart the two sets are, so a group
//! keeps its arrangement: those in front take the far side. Both sets are halved again and again along the same axis,
//! as in a k-d tree, and then pairs trade spots while that helps.

use crate::{base::sort::sort_by, geometry::Vec2};

/// How many of its neighbours in the order of the tree each mover is offered to trade with, and how often.
const TRADING_PARTNERS: usize = 256;
const TRADING_ROUNDS: usize = 3;

/// Returns, for each mover, the index of its spot. There are as many spots as movers.
pub fn assign(movers: &[Vec2], spots: &[Vec2]) -> Vec<usize> {
    let number = |points: &[Vec2]| points.iter().copied().zip(0..).collect::<Vec<(Vec2, usize)>>();
    let (mut movers, mut spots) = (number(movers), number(spots));
    pair_by_halving(&mut movers, &mut spots);
    for _ in 0..TRADING_ROUNDS {
        for one in 0..movers.len() {
            for other in one.saturating_sub(TRADING_PARTNERS)..one {
                if gain_from_trade([movers[one].0, movers[other].0], [spots[one].0, spots[other].0]) > 0.0 {
                    spots.swap(one, other);
                }
            }
        }
    }
    let mut assigned = vec![0; movers.len()];
    movers.iter().zip(spots).for_each(|(mover, spot)| assigned[mover.1] = spot.1);
    assigned
}

/// Half of what two movers save in squared distance if each takes the other's spot.
#[inline]
pub fn gain_from_trade(movers: [Vec2; 2], spots: [Vec2; 2]) -> f64 {
    (movers[0] - movers[1]).dot(spots[1] - spots[0])
}

fn pair_by_halving(movers: &mut [(Vec2, usize)], spots: &mut [(Vec2, usize)]) {
    if movers.len() < 2 {
        return;
    }
    let extent = extent(movers) + extent(spots);
    let turned = |point: Vec2| if extent.x >= extent.y { point } else { Vec2::new(point.y, point.x) };
    for points in [&mut *movers, &mut *spots] {
        sort_by(points, |&(a, first), &(b, second)| {
            let [a, b] = [a, b].map(turned);
            a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)).then(first.cmp(&second))
        });
    }
    let half = movers.len() / 2;
    pair_by_halving(&mut movers[..half], &mut spots[..half]);
    pair_by_halving(&mut movers[half..], &mut spots[half..]);
}

fn extent(points: &[(Vec2, usize)]) -> Vec2 {
    let (mut least, mut most) = (points[0].0, points[0].0);
    for (point, _) in points {
        least = Vec2::new(least.x.min(point.x), least.y.min(point.y));
        most = Vec2::new(most.x.max(point.x), most.y.max(point.y));
    }
    most - least
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_block_that_is_moved_keeps_its_arrangement() {
        let block: Vec<_> = (0..60).map(|number| Vec2::new(f64::from(number % 7), f64::from(number / 7))).collect();
        let moved: Vec<_> = block.iter().rev().map(|&point| point + Vec2::new(300.0, -40.0)).collect();
        assert_eq!(assign(&block, &moved), (0..60).rev().collect::<Vec<_>>());
    }
}
