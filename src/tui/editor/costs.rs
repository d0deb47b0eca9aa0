//! What the editor needs to know of an agent's own costs, which go by glyph.

use bungalow::grid::Tile;
use bungalow::level::{AgentSpec, Costs};

/// Whether an agent could stand on a glyph and its tile, given any key.
pub(super) fn allow(costs: &Costs, glyph: char, tile: Tile) -> bool {
    let own = costs.iter().find(|&(costed, _)| costed == glyph);
    own.map_or(tile.is_walkable(), |(_, cost)| cost.is_some())
}

/// Has agents pay on a glyph what they pay on the one that it was made from, unless they have a
/// cost for it already. Water with a wall along it is still water to a duck.
pub(super) fn inherit(agents: &mut [AgentSpec], old: char, new: char) {
    for agent in agents {
        let own = |glyph| agent.costs.iter().find(|&(costed, _)| costed == glyph);
        if let (Some((_, cost)), None) = (own(old), own(new)) {
            _ = agent.costs.set(new, cost);
        }
    }
}
