//! The screen's colours. A picture has those for a light background, and a page swaps in the dark ones.

macro_rules! palette {
    ($($name:ident: $light:literal $dark:literal,)*) => {
        $(pub(super) const $name: &str = $light;)*
        const LIGHT_AND_DARK: &[(&str, &str)] = &[$(($light, $dark)),*];
    };
}

palette! {
    PAPER: "#fbf9f4" "#121318",
    INK: "#24242b" "#e4e1d8",
    DIM: "#666670" "#8d919e",
    FLOOR: "#f3efe6" "#201f24",
    WALL: "#74707a" "#6d6872",
    AMBER: "#a36200" "#ffc857",
    CYAN: "#007580" "#5fd7d7",
    BLUE: "#1f50d0" "#6c96ff",
    GREEN: "#237a2b" "#7fd078",
    RED: "#c62323" "#ff625e",
    VIOLET: "#8e34b0" "#d78cf0",
    ORANGE: "#c05800" "#ffa050",
    MINT: "#008058" "#58e0b0",
    PINK: "#c02880" "#ff90c8",
    LIME: "#687800" "#d0e058",
    SKY: "#0070a8" "#78d8ff",
    LILAC: "#6048d0" "#b8a8ff",
    OUTLINE: "#b8b5b4" "#4e4f57",
    WINDOW: "#94a7dc" "#425587",
    WATER: "#bec7e0" "#333d5b",
    DOOR: "#b0885d" "#96714a",
    FURNITURE: "#d0ba9f" "#453a32",
    MUD: "#e2d5c3" "#3e342e",
    COVER: "#c9c6c3" "#414149",
    FOREST: "#b5ccae" "#3c543d",
    FAST_FLOOR: "#d2dcc8" "#2f3b31",
    NAMED_FLOOR: "#e7e8db" "#262a29",
}

/// A style sheet that gives each shape of a picture the dark colour for its light one.
pub(in crate::export) fn dark_style() -> String {
    let rule = |&(light, dark): &(&str, &str)| {
        format!("[fill='{light}'] {{ fill: {dark} }} [stroke='{light}'] {{ stroke: {dark} }}")
    };
    LIGHT_AND_DARK.iter().map(rule).collect::<Vec<_>>().join("\n")
}
