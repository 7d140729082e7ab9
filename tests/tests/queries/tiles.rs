//! Grids of diamonds and hexagons, and the rules of tactics games, against a board that is worked out tile by tile.

use crate::world::{Xy, distance};
use fastrand::Rng;
use waybake::{Coordinates, Error, GridCell, GridSteps, NavMap, Pathfinder, RouteOptions};
use waybake_baker::{BakeOptions, GridOptions, Level, LevelLink, Obstacles, Shape, Terrain, TileLayout, bake};

const SIDE: i32 = 22;
const TILES: usize = (SIDE * SIDE) as usize;
const LINK_COST: f32 = 25.0;

fn tile(index: usize) -> [i32; 2] {
    [index as i32 % SIDE, index as i32 / SIDE]
}

fn index([column, row]: [i32; 2]) -> usize {
    (row * SIDE + column) as usize
}

struct Board {
    map: NavMap,
    steps: GridSteps,
    /// Per tile. A wall has no cost.
    centres: Vec<Xy>,
    costs: Vec<Option<f32>>,
    /// From, to, and the length that counts.
    moves: Vec<(usize, usize, f32)>,
    link: [usize; 2],
    rng: Rng,
}

/// A layout, and where Tiled has the centres of its tiles.
fn layout(seed: u64) -> (TileLayout, Vec<Xy>, bool) {
    let (is_along_x, shifts_even, side) = (seed & 1 == 1, seed & 2 == 2, [0.0, 0.0, 8.0, 20.0][seed as usize / 4 % 4]);
    if seed % 16 < 4 {
        let centre = |[column, row]: [i32; 2]| [100.0 + 16.0 * (column - row) as f32, 8.0 * (column + row + 1) as f32];
        return (TileLayout::isometric(32.0, 16.0, [100.0, 0.0]), (0..TILES).map(tile).map(centre).collect(), false);
    }
    let swapped = |[x, y]: Xy| if is_along_x { [y, x] } else { [x, y] };
    let centre = |tile: [i32; 2]| {
        let [place, line] = swapped(tile.map(|count| count as f32));
        let shift = if (line % 2.0 == 0.0) == shifts_even { 20.0 } else { 0.0 };
        swapped([40.0 * place + shift + 20.0, (12.0 + side / 2.0) * line + 12.0])
    };
    let [width, height] = swapped([40.0, 24.0]).map(f64::from);
    let layout = TileLayout::hexagonal(width, height, side.into()).along_x(is_along_x).shifts_even(shifts_even);
    (layout, (0..TILES).map(tile).map(centre).collect(), side > 0.0)
}

impl Board {
    /// Even or rough ground with walls, fences along the sides of tiles, a link, and obstacles.
    fn random(seed: u64) -> Board {
        let mut rng = Rng::with_seed(seed);
        let (layout, centres, is_hexagonal) = layout(seed);
        let shape = |index: usize| layout.shape(tile(index));
        let corners: Vec<Vec<[f64; 2]>> = (0..TILES).map(|at| shape(at).paths().flatten().copied().collect()).collect();
        let is_at = |a: [f64; 2], b: [f64; 2]| (a[0] - b[0]).abs() + (a[1] - b[1]).abs() < 1e-6;
        let shared = |a: usize, b: usize| -> Vec<[f64; 2]> {
            corners[a].iter().copied().filter(|&own| corners[b].iter().any(|&other| is_at(own, other))).collect()
        };
        let prices = if seed.is_multiple_of(3) { &[1.0][..] } else { &[1.0, 1.0, 0.5, 3.0] };
        let mut costs: Vec<_> = (0..TILES).map(|_| rng.choice(prices).copied().filter(|_| rng.f32() > 0.15)).collect();
        let link =
            [0; 2].map(|_| std::iter::repeat_with(|| rng.usize(..TILES)).find(|&at| costs[at].is_some()).unwrap());

        let mut level = Level::with_floors((0..TILES).map(shape));
        level.set_tile_layout(layout);
        for (at, cost) in costs.iter().enumerate() {
            match *cost {
                None => level.add_wall(shape(at)),
                Some(cost) => level.add_terrain(shape(at), Terrain::costing(cost.into())),
            };
        }
        let [from, to] = link.map(|end| centres[end].map(f64::from));
        level.add_link(LevelLink::new("chute", from, to).cost(LINK_COST.into()).one_way(true));
        let pairs = (0..TILES).flat_map(|a| (0..a).map(move |b| (a, b)));
        let touching: Vec<_> = pairs.filter(|&(a, b)| distance(centres[a], centres[b]) < 50.0).collect();
        let mut sides: Vec<_> = touching.iter().copied().filter(|&(a, b)| shared(a, b).len() == 2).collect();
        let longest = sides.iter().map(|&(a, b)| distance(centres[a], centres[b])).fold(0.0, f32::max);
        rng.shuffle(&mut sides);
        for (a, b) in sides.split_off(sides.len() * 9 / 10) {
            level.add_wall(Shape::polyline(shared(a, b)));
        }
        let blob = bake(&level, &BakeOptions::new().grid(GridOptions::new().tiles())).unwrap().to_bytes();
        let mut map = NavMap::from_bytes(&blob).unwrap();
        let steps = if is_hexagonal { GridSteps::Six } else { [GridSteps::Eight, GridSteps::Four][seed as usize / 16] };
        map.prepare_grid(&RouteOptions::new().grid(steps)).unwrap();
        for at in [0; 8].map(|_| rng.usize(..TILES)).into_iter().filter(|at| !link.contains(at)) {
            let [x, y] = centres[at];
            map.place_obstacle([[x - 1.0, y - 1.0], [x + 1.0, y - 1.0], [x, y + 1.0]]).unwrap();
            costs[at] = None;
        }

        sides.retain(|&(a, b)| costs[a].is_some() && costs[b].is_some());
        let is_side = |a: usize, b: usize| sides.contains(&(a.max(b), a.min(b)));
        let round_both_ways = |a: usize, b: usize| {
            let beside = sides
                .iter()
                .filter_map(|&(c, d)| [(c == a).then_some(d), (d == a).then_some(c)].into_iter().flatten().next());
            beside.filter(|&between| is_side(between, b)).count() == 2
        };
        let diagonals = touching.iter().filter(|&&(a, b)| steps == GridSteps::Eight && round_both_ways(a, b));
        let length = |a: usize, b: usize| if is_hexagonal { longest } else { distance(centres[a], centres[b]) };
        let moves = sides.iter().chain(diagonals).flat_map(|&(a, b)| [(a, b, length(a, b)), (b, a, length(a, b))]);
        assert!((map.grid().unwrap().step() - longest).abs() < 1e-3);
        Board { map, steps, moves: moves.collect(), centres, costs, link, rng }
    }

    fn open_tile(&mut self) -> usize {
        std::iter::repeat_with(|| self.rng.usize(..TILES)).find(|&at| self.costs[at].is_some()).unwrap()
    }

    /// Every way from one tile to another, with its price.
    fn priced(&self, pays_on_entering: bool) -> Vec<(usize, usize, f32)> {
        let rate = |from: usize, to: usize| {
            f32::midpoint(self.costs[if pays_on_entering { to } else { from }].unwrap(), self.costs[to].unwrap())
        };
        let steps = self.moves.iter().map(|&(from, to, length)| (from, to, length * rate(from, to)));
        steps.chain([(self.link[0], self.link[1], LINK_COST)]).collect()
    }
}

fn costs_from(start: usize, ways: &[(usize, usize, f32)]) -> Vec<f32> {
    let mut costs = vec![f32::INFINITY; TILES];
    costs[start] = 0.0;
    loop {
        let before = costs.clone();
        ways.iter().for_each(|&(from, to, price)| costs[to] = costs[to].min(costs[from] + price));
        if before == costs {
            return costs;
        }
    }
}

/// Each cell must be one way on from the cell before it, and dearer by that way's price.
fn check_chain(cells: &[GridCell], ways: &[(usize, usize, f32)], case: &str) {
    assert_eq!((cells[0].before(), cells[0].cost()), (None, 0.0), "{case}");
    for cell in &cells[1..] {
        let before = cells[cell.before().unwrap()];
        let is_it = |&(from, to, price): &(usize, usize, f32)| {
            [tile(from), tile(to)] == [before.cell(), cell.cell()] && (before.cost() + price - cell.cost()).abs() < 0.01
        };
        assert!(cell.cell() == before.cell() || ways.iter().any(is_it), "{case}: {before:?} to {cell:?}");
    }
}

#[test]
fn a_point_is_in_the_tile_whose_outline_holds_it() {
    for seed in 0..16 {
        let (layout, centres, _) = layout(seed);
        let mut level = Level::with_floors([layout.shape([3, 4])]);
        let game = Coordinates::default().with_origin([7.0, 300.0]).with_y_up(true).with_scale(0.5);
        let options = BakeOptions::new().coordinates(game).grid(GridOptions::new().tiles());
        let grid = bake(level.set_tile_layout(layout), &options).unwrap().map().grid().unwrap();
        for (at, centre) in centres.iter().enumerate() {
            let [x, y] = game.to_game(centre.map(f64::from));
            assert!(distance(grid.position(tile(at)), [x, y]) < 1e-3, "seed {seed}");
            for [far_x, far_y] in grid.corners(tile(at)) {
                let towards = |share: f32| grid.cell_at([x + share * (far_x - x), y + share * (far_y - y)]).unwrap();
                assert!(towards(0.98) == tile(at) && towards(1.02) != tile(at), "seed {seed}");
            }
        }
        assert_eq!(grid.cell_at(grid.position([-7, -3])), Ok([-7, -3]));
        assert!(grid.cell_at([f32::NAN, 0.0]).is_err() && grid.cell_at([f32::MAX, f32::MIN]).is_ok());
    }
}

#[test]
fn routes_on_diamonds_and_hexagons_are_the_cheapest() {
    let mut pathfinder = Pathfinder::new();
    for seed in 0..24 {
        let mut board = Board::random(seed);
        let ways = board.priced(false);
        for _ in 0..4 {
            let start = board.open_tile();
            let costs = costs_from(start, &ways);
            for query in 0..24 {
                let (goal, range) = (board.open_tile(), [0.0, 0.0, 45.0][query % 3]);
                let options = RouteOptions::new().grid(board.steps).range(range).cell_by_cell(query % 4 == 0);
                let in_range = (0..TILES).filter(|&at| distance(board.centres[at], board.centres[goal]) <= range);
                let least = in_range.map(|at| costs[at]).fold(f32::INFINITY, f32::min);
                let case = format!("seed {seed}, {:?} to {:?} within {range}: {least}", tile(start), tile(goal));
                let [from, to] = [start, goal].map(|end| board.centres[end]);
                assert_eq!(pathfinder.is_reachable(&board.map, from, to, &options), Ok(least.is_finite()), "{case}");
                let Ok(route) = pathfinder.route_with(&board.map, from, to, &options) else {
                    assert!(least.is_infinite(), "{case}");
                    continue;
                };
                assert!((route.cost() - least).abs() < 0.01, "{case}, {route:?}");
                check_chain(&route.cells(&board.map).collect::<Vec<_>>(), &ways, &case);
            }
        }
    }
}

#[test]
fn units_block_cells_or_only_keep_others_from_stopping_there() {
    let mut pathfinder = Pathfinder::new();
    for seed in 0..24 {
        let mut board = Board::random(seed);
        let (start, pays_on_entering) = (board.open_tile(), seed % 2 == 0);
        let [foes, allies] =
            [(); 2].map(|()| [start].into_iter().chain((0..40).map(|_| board.open_tile())).collect::<Vec<_>>());
        let goals = [(); 30].map(|()| board.open_tile());
        let can_stop = |at: usize| at == start || !foes.contains(&at) && !allies.contains(&at);
        let mut ways = board.priced(pays_on_entering);
        ways.retain(|&(_, to, _)| to == start || !foes.contains(&to));
        let costs = costs_from(start, &ways);
        let options = RouteOptions::new().grid(board.steps).pay_on_entering(pays_on_entering);
        let (map, at, case) = (&board.map, |index: &usize| board.centres[*index], format!("seed {seed}"));
        macro_rules! among {
            () => {
                pathfinder.occupied().blocked(foes.iter().map(at)).pass_only(allies.iter().map(at))
            };
        }

        let area = among!().area_within(map, at(&start), 171.3, &options).unwrap();
        let within = || (0..TILES).filter(|&at| costs[at] <= 171.3);
        assert_eq!(area.grid_cells().len(), within().count(), "{case}");
        assert_eq!(area.cells().len(), within().filter(|&at| can_stop(at)).count(), "{case}");
        assert_eq!(area.triangles().len(), area.cells().len() * if board.steps == GridSteps::Six { 4 } else { 2 });
        assert!(area.grid_cells().iter().all(|cell| cell.can_stop() == can_stop(index(cell.cell()))), "{case}");
        check_chain(area.grid_cells(), &ways, &case);

        let ends = || (0..TILES).filter(|&end| can_stop(end) && costs[end].is_finite());
        for goal in goals {
            let route = among!().route_with(map, at(&start), at(&goal), &options.partial(true)).unwrap();
            let gap = |end: usize| distance(at(&end), at(&goal));
            let closest = ends().map(gap).fold(f32::INFINITY, f32::min);
            let least = ends().filter(|&end| gap(end) < closest + 1e-3).map(|end| costs[end]).fold(f32::MAX, f32::min);
            assert!(route.is_partial() == (closest > 0.0) && (route.cost() - least).abs() < 0.01, "{case}: {route:?}");
            check_chain(&route.cells(map).collect::<Vec<_>>(), &ways, &case);
        }
        let least = goals.iter().filter(|&&goal| can_stop(goal)).map(|&goal| costs[goal]).fold(f32::INFINITY, f32::min);
        let nearest = among!().route_to_nearest(map, at(&start), goals.iter().map(at), &options);
        assert!(nearest.map_or(least.is_infinite(), |(_, route)| (route.cost() - least).abs() < 0.01), "{case}");

        let unhindered = costs_from(start, &board.priced(pays_on_entering));
        let area = pathfinder.area_within(map, at(&start), 171.3, &options).unwrap();
        assert_eq!(area.cells().len(), unhindered.iter().filter(|&&cost| cost <= 171.3).count(), "{case}");
    }
}

#[test]
fn a_search_tells_what_it_has_looked_at() {
    let map = bake(&Level::new(80.0, 48.0), &BakeOptions::new().grid(GridOptions::new())).unwrap().into_map();
    let mut pathfinder = Pathfinder::new();
    let options = RouteOptions::new().grid(GridSteps::Four).cell_by_cell(true);
    pathfinder.route_with(&map, [8.0, 24.0], [72.0, 24.0], &options).unwrap();
    let cells: Vec<GridCell> = pathfinder.searched_cells(&map).collect();
    assert_eq!((cells.len(), cells.iter().filter(|cell| cell.is_expanded()).count()), (13, 5));
    let aside = cells.iter().find(|cell| cell.cell() == [1, 0]).unwrap();
    assert_eq!([aside.cost(), aside.estimate(), aside.total()], [32.0, 64.0, 96.0]);
    assert_eq!(cells[aside.before().unwrap()].cell(), [1, 1]);
}

#[test]
fn a_finer_grid_can_be_searched_tile_by_tile() {
    // The gap in the wall is half a tile wide, and holds no tile's centre.
    let mut level = Level::new(80.0, 64.0);
    level.add_wall(Shape::rectangle(32.0, 7.0, 16.0, 41.0));
    let blob = bake(&level, &BakeOptions::new().grid(GridOptions::new().divisions(2))).unwrap().to_bytes();
    let mut map = NavMap::from_bytes(&blob).unwrap();
    let (mut pathfinder, fine) = (Pathfinder::new(), RouteOptions::new().grid(GridSteps::Four));
    let [over, under] = [fine, fine.by_tile(true)]
        .map(|options| pathfinder.route_with(&map, [4.0, 4.0], [76.0, 4.0], &options).unwrap().clone());
    assert_eq!([over.cost(), under.cost()], [72.0, 160.0]);
    assert_eq!([&over, &under].map(|route| route.cells(&map).last().unwrap().cell()), [[9, 0], [4, 0]]);
    assert_eq!([map.grid().unwrap().step(), map.grid_by_tile().unwrap().step()], [8.0, 16.0]);

    map.place_obstacle([[36.0, 48.0], [44.0, 48.0], [44.0, 64.0], [36.0, 64.0]]).unwrap();
    assert_eq!([map.blocks(&over), map.blocks(&under)], [false, true]);
    assert_eq!(pathfinder.cost(&map, [4.0, 4.0], [76.0, 4.0], &fine.by_tile(true)), Err(Error::Unreachable));
}

#[test]
fn steps_and_cells_that_do_not_fit_the_tiles_are_named() {
    let hexagons = TileLayout::hexagonal(28.0, 32.0, 16.0);
    let mut level = Level::with_floors([hexagons.shape([0, 0])]);
    let mut baked = |layout, grid| bake(level.set_tile_layout(layout), &BakeOptions::new().grid(grid));
    let tiles = GridOptions::new().tiles();
    assert!(baked(hexagons, GridOptions::new()).unwrap().warnings()[0].to_string().contains(r#"cell = "tile""#));
    assert!(baked(hexagons, tiles.divisions(2)).unwrap_err().to_string().contains("hexagons cannot be divided"));
    assert!(
        baked(TileLayout::hexagonal(28.0, 32.0, 40.0), tiles).unwrap_err().to_string().contains("side of a hexagon")
    );
    assert!(baked(TileLayout::isometric(32.0, 16.0, [f64::NAN; 2]), tiles).is_err());

    let baked = baked(hexagons, tiles).unwrap();
    assert!(baked.warnings().is_empty());
    let (mut pathfinder, at) = (Pathfinder::new(), [14.0, 16.0]);
    let error = pathfinder.cost(baked.map(), at, at, &RouteOptions::new().grid(GridSteps::Eight)).unwrap_err();
    assert!(error.to_string().contains("6, since its cells are hexagons"));
    assert!(pathfinder.occupied().blocked([at]).route_with(baked.map(), at, at, &RouteOptions::new()).is_err());
    let options = RouteOptions::new().grid(GridSteps::Six);
    assert!(pathfinder.occupied().blocked([[f32::NAN; 2]]).route_with(baked.map(), at, at, &options).is_err());
}
