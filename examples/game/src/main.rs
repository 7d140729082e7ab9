//! A messenger walks from the farm to the keep, in a town that is part of the executable.

use std::error::Error;
use waybake::{NavMap, Route};

fn main() -> Result<(), Box<dyn Error>> {
    let mut town = waybake::include_map!("town")?;

    let route = errand(&town)?;
    println!("The keep is {:.0} px from the farm:", route.length());
    for [x, y] in route.points() {
        println!("  {x:.0}, {y:.0}");
    }

    lock_the_keep(&mut town)?;
    match errand(&town) {
        Ok(route) => println!("With the gate shut, it is {:.0} px.", route.length()),
        Err(error) => println!("With the gate shut, {error}."),
    }
    Ok(())
}

/// Both ends are points that were named in Tiled.
fn errand(town: &NavMap) -> Result<Route, waybake::Error> {
    town.route(town.marker("farm")?.position(), town.marker("keep")?.position())
}

fn lock_the_keep(town: &mut NavMap) -> Result<(), waybake::Error> {
    town.set_door_open(town.door("keep gate")?, false)
}

#[test]
fn the_embedded_town_has_a_route_until_the_keep_is_locked() -> Result<(), Box<dyn Error>> {
    let mut town = waybake::include_map!("town")?;
    assert_eq!(errand(&town)?.points().last(), Some(&town.marker("keep")?.position()));
    lock_the_keep(&mut town)?;
    assert!(errand(&town).is_err());
    Ok(())
}
