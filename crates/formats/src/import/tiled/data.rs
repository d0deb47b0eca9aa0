//! Unpacks a layer's tiles within the limit on a file's size, and checks that their count fits the
//! layer.

use std::error::Error;
use std::io::Read;

use base64::Engine;
use bungalow_core::grid::{Cell, Size};
use bungalow_core::level::quoted;

use super::model::{Data, Gid, Layer};
use super::xml::SAVE_AGAIN;
use crate::{Problem, Result};

/// Chunks lie no further from the origin than this, so that no sum of positions overflows.
const FURTHEST: f64 = (1 << 24) as f64;

/// Gives `visit` each cell that has a tile.
pub(super) fn unpack(
    mut layer: Layer,
    is_infinite: bool,
    bytes_left: &mut usize,
    mut visit: impl FnMut(Cell, Gid),
) -> Result<()> {
    let name = quoted(&layer.name);
    let mut parts = std::mem::take(&mut layer.chunks);
    let broken = |why| Problem::new(format!("the layer {name} is broken: {why}"), SAVE_AGAIN);
    let (encoding, compression) = (layer.encoding.clone(), layer.compression.take());
    if layer.data.is_some() || layer.kind == "tilelayer" && !is_infinite && parts.is_empty() {
        parts.push(layer);
    }
    for part in parts {
        let size = Size::new(part.width as usize, part.height as usize)?;
        if !(part.x.abs() <= FURTHEST && part.y.abs() <= FURTHEST) {
            let message = format!("tiles of the layer {name} lie too far from the origin");
            return Err(Problem::new(message, "move them nearer"));
        }
        let tiles = match part.data {
            None => Ok(Vec::new()),
            Some(Data::Tiles(tiles)) => Ok(tiles),
            Some(Data::Encoded(text)) if encoding == "csv" => from_csv(&text),
            Some(Data::Encoded(text)) => from_base64(text, compression.as_deref(), *bytes_left),
        };
        let tiles = tiles.map_err(|error| broken(error.to_string()))?;
        *bytes_left = bytes_left.checked_sub(size_of::<Gid>() * tiles.len()).ok_or_else(|| {
            let message = "unpacked, the layers are larger than the limit of 64 MiB";
            Problem::new(message, "split the level, or export fewer layers")
        })?;
        if tiles.len() != size.area() {
            let amount = if tiles.len() < size.area() { "few" } else { "many" };
            return Err(broken(format!("{} tiles are too {amount} for {size}", tiles.len())));
        }
        for (cell, gid) in size.cells().zip(tiles).filter(|(_, gid)| gid.unflipped() != 0) {
            visit(cell.offset(part.x as i32, part.y as i32), gid);
        }
    }
    Ok(())
}

type Tiles = Result<Vec<Gid>, Box<dyn Error>>;

fn from_csv(text: &str) -> Tiles {
    let mut tiles = Vec::new();
    for field in text.as_bytes().split(|&byte| byte == b',' || byte == b'\n') {
        match field.trim_ascii() {
            [] => {}
            // Most cells of most layers are empty.
            [b'0'] => tiles.push(Gid(0)),
            field => {
                let field = str::from_utf8(field)?;
                let bad = |_| format!("{} is not a tile's number", quoted(field));
                tiles.push(field.parse::<i64>().map_err(bad)?.into());
            }
        }
    }
    Ok(tiles)
}

/// Unpacks at most one tile more than `most_bytes`, which is enough to tell that there are too many.
fn from_base64(mut text: String, compression: Option<&str>, most_bytes: usize) -> Tiles {
    text.retain(|letter| !letter.is_ascii_whitespace());
    let packed = base64::prelude::BASE64_STANDARD.decode(text)?;
    let mut bytes = Vec::new();
    let reader: Box<dyn Read> = match compression.unwrap_or_default() {
        "" => Box::new(&packed[..]),
        "zlib" => Box::new(flate2::read::ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(flate2::read::GzDecoder::new(&packed[..])),
        "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(&packed[..])?),
        other => return Err(format!("unknown compression {}", quoted(other)).into()),
    };
    reader.take(most_bytes as u64 + size_of::<Gid>() as u64).read_to_end(&mut bytes)?;
    Ok(bytes.as_chunks().0.iter().map(|&gid| Gid(u32::from_le_bytes(gid))).collect())
}
