//! Outlines round the cells of a grid, so that a tile layer costs its corners and not its area.

/// East, south, west and north.
const STEPS: [[i64; 2]; 4] = [[1, 0], [0, 1], [-1, 0], [0, -1]];
/// Per direction: the cell beside the edge that leaves a corner that way, on the side that is being outlined.
const INSIDE: [[i64; 2]; 4] = [[0, 0], [-1, 0], [-1, -1], [0, -1]];

/// The corners of each outline, holes included.
pub(super) fn trace(columns: u32, rows: u32, holds: impl Fn(u32, u32) -> bool) -> Vec<Vec<[u32; 2]>> {
    let (width, height) = (i64::from(columns), i64::from(rows));
    let is_set = |x: i64, y: i64| (0..width).contains(&x) && (0..height).contains(&y) && holds(x as u32, y as u32);
    let is_edge = |[x, y]: [i64; 2], direction: usize| {
        let [inside, outside] = [direction, (direction + 3) % 4].map(|side| INSIDE[side]);
        is_set(x + inside[0], y + inside[1]) && !is_set(x + outside[0], y + outside[1])
    };
    let index = |[x, y]: [i64; 2]| (y * width + x) as usize;

    // Every outline has an edge that runs east, along the top of a cell.
    let mut top_is_traced = vec![false; columns as usize * rows as usize];
    let mut outlines = Vec::new();
    for start in (0..height).flat_map(|y| (0..width).map(move |x| [x, y])) {
        if top_is_traced[index(start)] || !is_edge(start, 0) {
            continue;
        }
        let (mut outline, mut at, mut direction) = (Vec::new(), start, 0);
        while direction != 0 || !std::mem::replace(&mut top_is_traced[index(at)], true) {
            at = [at[0] + STEPS[direction][0], at[1] + STEPS[direction][1]];
            let Some(next) = [1, 0, 3].iter().map(|turn| (direction + turn) % 4).find(|&next| is_edge(at, next)) else {
                break;
            };
            if next != direction {
                outline.push(at.map(|cells| cells as u32));
            }
            direction = next;
        }
        outlines.push(outline);
    }
    outlines
}

#[cfg(test)]
mod tests {
    use super::trace;

    #[test]
    fn a_frame_has_an_outer_and_an_inner_outline() {
        let outlines = trace(3, 3, |x, y| (x, y) != (1, 1));
        assert_eq!(outlines, [vec![[3, 0], [3, 3], [0, 3], [0, 0]], vec![[2, 2], [2, 1], [1, 1], [1, 2]]]);
    }

    #[test]
    fn cells_that_share_a_corner_have_an_outline_each() {
        assert_eq!(trace(2, 2, |x, y| x == y).iter().map(Vec::len).collect::<Vec<_>>(), [4, 4]);
    }
}
