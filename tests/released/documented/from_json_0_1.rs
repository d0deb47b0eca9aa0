//! Routing with nothing but the exported JSON, as a game in any engine can.

use bungalow::formats::{self, Bundled};
use bungalow::navigator::Navigator;
use serde_json::Value;

/// The points to walk through, from the room that cell `x, y` is in to the room named `to`.
pub(crate) fn route(level: &Value, x: usize, y: usize, to: &str) -> Option<Vec<(f64, f64)>> {
    let from = &level["rooms"][level["room_at"][y][x].as_u64()? as usize]["name"];
    let mut table = level["routes"].as_array()?.iter();
    let entry = table.find(|entry| entry["from"] == *from && entry["to"] == to)?;
    let point = |name: &Value| {
        let at = &level["waypoints"][name.as_str()?];
        Some((at[0].as_f64()?, at[1].as_f64()?))
    };
    entry["waypoints"].as_array()?.iter().map(point).collect()
}

#[test]
fn main() -> Result<(), Box<dyn std::error::Error>> {
    // The same as `bungalow convert bungalow level.json --cell-size 16` writes.
    let json =
        formats::to_json(&Navigator::new(formats::parse(Bundled::ALL[0].text)?)?, Some(16.0))?;
    println!(
        "{:?}",
        route(&serde_json::from_str(&json)?, 22, 16, "Bathroom").ok_or("there is no route")?
    );
    Ok(())
}
