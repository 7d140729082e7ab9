//! Grids on a map with floors.

use crate::{
    floors::{baked, house, overpass},
    support::*,
};
use waybake::{Coordinates, GridSteps, NavMap, Pathfinder, RouteOptions};
use waybake_baker::{BakeOptions, GridOptions, Level, MapSource, Shape, TileLayout, bake};

/// Of some rows of six tiles, with a wall in column 2 of every row but the first.
fn rooms(attributes: &str, rows: usize) -> String {
    let gids: Vec<_> = (0..6 * rows).map(|at| if at > 6 && at % 6 == 2 { "1" } else { "0" }).collect();
    let body = tileset(&[""]) + &layer("walls", &gids.join(","));
    format!(r#"<map {attributes} width="6" height="{rows}" tilewidth="32" tileheight="16">{body}</map>"#)
}

#[test]
fn every_floor_has_the_cells_that_its_map_has_alone() {
    for attributes in [
        r#"orientation="orthogonal""#,
        r#"orientation="isometric""#,
        r#"orientation="oblique" skewx="6" skewy="4""#,
        r#"orientation="staggered" staggeraxis="y" staggerindex="odd""#,
        r#"orientation="staggered" staggeraxis="x" staggerindex="even""#,
        r#"orientation="hexagonal" hexsidelength="8" staggeraxis="y" staggerindex="even""#,
        r#"orientation="hexagonal" hexsidelength="8" staggeraxis="x" staggerindex="odd""#,
    ] {
        let is_hexagonal = attributes.contains("hex");
        for (metric, divisions) in [("screen", 1), ("ground", if is_hexagonal { 1 } else { 2 })] {
            let config = format!(
                "radius = 2\ncoordinates.metric = '{metric}'\ngrid = {{ cell = 'tile', divisions = {divisions} }}\n"
            );
            let floors = "[floors.a]\n[floors.b]\nmap = 'maps/b.tmx'\n[floors.c]\nmap = 'maps/c.tmx'";
            let project = Project::of_file(rooms(attributes, 6))
                .with("maps/b.tmx", rooms(attributes, 5))
                .with("maps/c.tmx", rooms(attributes, 8))
                .config(&(config.clone() + floors));
            let whole = NavMap::from_bytes(&project.read().bake().unwrap().to_bytes()).unwrap();
            let steps = RouteOptions::new().grid(if is_hexagonal { GridSteps::Six } else { GridSteps::Four });
            for (floor, rows) in whole.floors().iter().zip([6, 5, 8]) {
                let alone = Project::of_file(rooms(attributes, rows)).config(&config).bake();
                for by_tile in [false, true] {
                    let [found, expected] =
                        [&whole.on_floor(floor.id()).unwrap(), &alone].map(|map| cells_of(map, steps, by_tile));
                    assert_eq!(found, expected, "{attributes} {metric} {floor:?} {by_tile}");
                }
            }
        }
    }
}

/// Columns and rows with their centres, in hundredths of a pixel: those of the layout, a route, its search and an area.
fn cells_of(map: &NavMap, options: RouteOptions, by_tile: bool) -> [Vec<([i32; 2], [i32; 2])>; 4] {
    let (tiles, options) = (map.grid_by_tile().unwrap(), options.by_tile(by_tile).cell_by_cell(true).snap(true));
    let grid = if by_tile { tiles } else { map.grid().unwrap() };
    let rounded = |cell, position: [f32; 2]| (cell, position.map(|pixels| (100.0 * pixels).round() as i32));
    let mut laid_out = Vec::new();
    for cell in [[0, 0], [1, 3], [5, 4], [-3, 2], [900, 0]] {
        assert_eq!(grid.cell_at(grid.position(cell)), Ok(cell));
        laid_out.extend(grid.corners(cell).map(|corner| rounded(cell, corner)));
    }
    let [start, goal] = [[1, 1], [1, 3]].map(|tile| tiles.position(tile)).map(|[x, y]| [x + 0.3, y + 0.7]);
    let mut pathfinder = Pathfinder::new();
    let route = pathfinder.route_with(map, start, goal, &options).unwrap().clone();
    let [walked, searched, area] = [
        route.cells(map).collect::<Vec<_>>(),
        pathfinder.searched_cells(map).collect(),
        pathfinder.area_within(map, start, 900.0, &options).unwrap().grid_cells().to_vec(),
    ]
    .map(|cells| {
        assert!(cells.iter().all(|cell| cell.floor() == map.present_floor()));
        let mut cells: Vec<_> = cells.iter().map(|cell| rounded(cell.cell(), cell.position())).collect();
        cells.sort_unstable();
        cells
    });
    [laid_out, walked, searched, area]
}

#[test]
fn a_ramp_costs_a_grid_route_nothing_wherever_it_is_crossed() {
    let tiles = TileLayout::isometric(64.0, 32.0, [400.0, 0.0]);
    let block = |columns: std::ops::Range<i32>, rows: std::ops::Range<i32>| {
        columns.flat_map(move |column| rows.clone().map(move |row| tiles.shape([column, row])))
    };
    let (mut flat, mut deck) = (Level::with_floors(block(0..12, 0..12)), Level::with_floors(block(3..9, 2..8)));
    let at = |column: f64, row: f64| [400.0 + 32.0 * (column - row), 16.0 * (column + row)];
    for column in [3.0, 8.0] {
        deck.add_ramp(
            Shape::polygon([at(column, 2.0), at(column + 1.0, 2.0), at(column + 1.0, 8.0), at(column, 8.0)]),
            "ground",
        );
    }
    flat.set_tile_layout(tiles);
    block(4..8, 0..2).chain(block(4..8, 8..12)).for_each(|wall| _ = flat.add_wall(wall));
    let mut stacked = flat.clone();
    block(4..8, 2..8).for_each(|wall| _ = stacked.add_wall(wall));
    stacked.add_floor("bridge", deck);
    for divisions in [1, 2] {
        let options = BakeOptions::for_radius(4.0).coordinates(Coordinates::default().with_stretch(2.0));
        let options = options.grid(GridOptions::new().tiles().divisions(divisions));
        let [flat, stacked] = [&flat, &stacked].map(|level| bake(level, &options).unwrap().into_map());
        let (grid, steps, mut pathfinder) =
            (flat.grid().unwrap(), RouteOptions::new().grid(GridSteps::Four), Pathfinder::new());
        for row in 0..12 * divisions as i32 {
            let [start, goal] = [[1, row], [10 * divisions as i32, row]].map(|cell| grid.position(cell));
            let cost = pathfinder.cost(&flat, start, goal, &steps).unwrap();
            assert_eq!(pathfinder.cost(&stacked, start, goal, &steps), Ok(cost), "row {row}");
            let area = pathfinder.area_within(&stacked, start, cost, &steps).unwrap();
            assert!(area.cells().iter().any(|&(centre, _)| centre == goal), "row {row}");
        }
    }
}

#[test]
fn an_area_has_the_cells_of_one_floor_and_the_ways_over_all() {
    let map = baked(&overpass(32.0));
    let (bridge, steps) = (map.floor("bridge").unwrap(), RouteOptions::new().grid(GridSteps::Four));
    let area = Pathfinder::new().area_within(&map, [216.0, 312.0], 80.0, &steps.goal_floor(bridge)).unwrap().clone();
    assert_eq!((area.cells().len(), area.triangles().len()), (9, 18));
    assert!(area.cells().contains(&([296.0, 312.0], 80.0)));
    let last = area.grid_cells().iter().position(|cell| (cell.cell(), cell.floor()) == ([18, 19], bridge));
    let first = std::iter::successors(last, |&index| area.grid_cells()[index].before()).last().unwrap();
    assert_eq!((area.grid_cells()[first].cell(), area.grid_cells()[first].floor().index()), ([13, 19], 0));
}

#[test]
fn a_unit_takes_up_its_cell_on_its_own_floor_and_on_a_ramp_on_both() {
    let whole = baked(&overpass(32.0));
    let (bridge, steps) = (whole.floor("bridge").unwrap(), RouteOptions::new().grid(GridSteps::Four));
    let map = whole.on_floor(bridge).unwrap();
    let cost = |foes: &[[f32; 2]], goal: [f32; 2]| {
        let options = steps.goal_floor(whole.present_floor());
        Pathfinder::new()
            .occupied()
            .blocked(foes.iter().copied())
            .route_with(&map, [312.0, 312.0], goal, &options)
            .map(|route| route.cost())
            .ok()
    };
    assert_eq!([cost(&[], [200.0, 312.0]), cost(&[[280.0, 312.0]], [200.0, 312.0])], [Some(112.0), Some(144.0)]);
    assert_eq!([cost(&[], [232.0, 312.0]), cost(&[[232.0, 312.0]], [232.0, 312.0])], [Some(80.0), None]);
}

#[test]
fn snapped_and_partial_routes_keep_to_their_floors() {
    let (mut map, mut pathfinder) = (house(), Pathfinder::new());
    let (cellar, steps) = (map.floor("cellar").unwrap(), RouteOptions::new().grid(GridSteps::Four));
    let in_cellar = map.on_floor(cellar).unwrap();
    for goal in [[-9000.0, 90_000.0], [9000.0, 90_000.0], [-9000.0, 300.0]] {
        for options in [steps.snap(true), steps.partial(true)] {
            let route = pathfinder.route_with(&in_cellar, [8.0, 8.0], goal, &options).unwrap();
            assert!(route.floors().all(|floor| floor == cellar), "{route:?}");
        }
    }
    // With the stairs shut, the nearest that it gets is over the goal.
    map.set_link_open(map.link("stairs").unwrap(), false).unwrap();
    let options = steps.partial(true).goal_floor(cellar);
    let alone = pathfinder.route_with(&map, [200.0, 200.0], [72.0, 72.0], &options).unwrap().clone();
    let among = pathfinder.occupied().blocked([[8.0, 8.0]]).route_with(&map, [200.0, 200.0], [72.0, 72.0], &options);
    for route in [&alone, among.unwrap()] {
        assert_eq!((route.points().last(), route.is_partial()), (Some(&[72.0, 72.0]), true));
    }
}

#[test]
fn a_grid_of_diamonds_grows_in_step_with_the_floors() {
    let tiles = TileLayout::isometric(64.0, 32.0, [0.0; 2]);
    let storey =
        || Level::with_floors([Shape::polygon([[0.0, 0.0], [1024.0, 512.0], [0.0, 1024.0], [-1024.0, 512.0]])]);
    let mut level = storey();
    level.set_tile_layout(tiles);
    (1..60).for_each(|floor| _ = level.add_floor(floor.to_string(), storey()));
    let map = bake(&level, &BakeOptions::new().grid(GridOptions::new().tiles())).unwrap().into_map();
    let top = map.on_floor(map.floor("59").unwrap()).unwrap();
    let [start, goal] = [[0, 0], [31, 31]].map(|cell| top.grid().unwrap().position(cell));
    let route = Pathfinder::new().route_with(&top, start, goal, &RouteOptions::new().grid(GridSteps::Four)).cloned();
    assert_eq!(route.unwrap().points().len(), 63);
}

#[test]
fn a_world_has_the_tiles_of_its_maps_and_names_one_that_is_off_them() {
    let bake_world = |east: i32| {
        let world = format!(
            r#"{{"maps": [{{"fileName": "map.tmx", "x": -91, "y": 3}}, {{"fileName": "east.tmx", "x": {east}, "y": 3}}]}}"#
        );
        let project =
            Project::row("").with("maps/east.tmx", tmx(r#"width="6" height="1""#, "")).with("maps/land.world", world);
        let project = project.config("radius = 8\ngrid.cell = 'tile'");
        MapSource::new("maps/land.world").read_from(&project).unwrap().bake().unwrap()
    };
    let is_off_grid = |warning: &String| warning.contains("do not lie on the grid");
    let warnings =
        |east| bake_world(east).warnings().iter().map(ToString::to_string).filter(is_off_grid).collect::<String>();
    let map = bake_world(5).into_map();
    let route = Pathfinder::new()
        .route_with(&map, [-80.0, 9.0], [90.0, 9.0], &RouteOptions::new().grid(GridSteps::Four))
        .cloned();
    assert!(route.unwrap().cells(&map).map(|cell| cell.cell()).eq((-6..6).map(|column| [column, 0])));
    assert_eq!(warnings(5), "");
    assert_mentions(&warnings(2), &["east.tmx"]);
}
