//! A route in ten lines.

use bungalow::formats;
use bungalow::navigator::{Navigator, RouteOptions};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let navigator = Navigator::new(formats::parse("S.#..\n..#.G\n..+..")?)?;
    let route = navigator.route("S", "G", RouteOptions::default())?;
    println!("{}, at a cost of {:.2}", route.outcome(), route.cost());
    route.path().iter().for_each(|point| println!("{}", point.cell()));
    Ok(())
}
