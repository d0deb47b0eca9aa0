//! Routing with nothing but the exported JSON, as a game in any engine can.

use bungalow::formats::{self, Bundled};
use bungalow::navigator::Navigator;
use serde_json::{Value, json};

/// The cells to go by, from cell `x, y` to the room named `to`.
pub(crate) fn route(level: &Value, mut x: usize, mut y: usize, to: &str) -> Option<Vec<Value>> {
    let mut path = vec![json!([x, y])];
    while let Some(cell) = level["step"][y][x].as_array() {
        (x, y) = (cell[0].as_u64()? as usize, cell[1].as_u64()? as usize);
        path.push(json!([x, y]));
    }
    let room = level["rooms"].as_array()?.iter().find(|room| room["name"] == to)?;
    let mut at = level["waypoint_at"][format!("{x},{y}")].as_str()?;
    while room["waypoint"] != at {
        at = level["next"][at][to].as_str()?;
        path.push(level["waypoints"][at].clone());
    }
    Some(path)
}

#[test]
fn main() -> Result<(), Box<dyn std::error::Error>> {
    // The same as `bungalow convert bungalow level.json` writes.
    let json = formats::to_json(&Navigator::new(formats::parse(Bundled::ALL[0].text)?)?, None)?;
    let path = route(&serde_json::from_str(&json)?, 22, 16, "Bathroom");
    println!("{}", json!(path.ok_or("there is no route")?));
    Ok(())
}
