//! Unpacks the layers' tiles, within the limit on a file's size, and sees that they are all there.

use std::fmt::Display;
use std::io::Read;

use base64::Engine;
use bungalow_core::grid::Size;
use bungalow_core::level::quoted;

use super::model::{Data, Gid, Layer, Map};
use crate::Problem;
use crate::limits::MOST_BYTES;

/// Chunks lie no further from the origin than this, so that no sum of positions overflows.
const FURTHEST: f64 = (1 << 24) as f64;

pub(super) fn unpack(map: &mut Map) -> Result<(), Problem> {
    let (mut waiting, mut bytes_left) = (Vec::from_iter(&mut map.layers), MOST_BYTES);
    while let Some(layer) = waiting.pop() {
        let (name, compression) = (quoted(&layer.name), layer.compression.clone());
        let is_csv = layer.encoding == "csv";
        let packing = if is_csv { "csv" } else { compression.as_deref().unwrap_or_default() };
        if !map.infinite && layer.kind == "tilelayer" && layer.chunks.is_empty() {
            layer.data.get_or_insert(Data::Tiles(Vec::new()));
        }
        unpack_part(layer, &name, packing, &mut bytes_left)?;
        for chunk in &mut layer.chunks {
            chunk.data.get_or_insert(Data::Tiles(Vec::new()));
            unpack_part(chunk, &name, packing, &mut bytes_left)?;
        }
        waiting.extend(&mut layer.layers);
    }
    Ok(())
}

fn unpack_part(
    part: &mut Layer,
    name: &str,
    packing: &str,
    bytes_left: &mut usize,
) -> Result<(), Problem> {
    let broken = |why: &dyn Display| {
        Problem::new(format!("the layer {name} is broken: {why}"), "save it from Tiled again")
    };
    let Some(data) = part.data.take() else { return Ok(()) };
    let size = Size::new(part.width as usize, part.height as usize).map_err(Problem::too_large)?;
    if !(part.x.abs() <= FURTHEST && part.y.abs() <= FURTHEST) {
        let message = format!("tiles of the layer {name} lie too far from the origin");
        return Err(Problem::new(message, "move them nearer"));
    }
    let tiles = match data {
        Data::Tiles(tiles) => tiles,
        Data::Encoded(text) if packing == "csv" => {
            let fields = text.split([',', '\n']).map(str::trim).filter(|field| !field.is_empty());
            let gid = |field: &str| {
                let unfit = |_| broken(&format!("{} is not a tile's number", quoted(field)));
                field.parse::<i64>().map(Gid::from).map_err(unfit)
            };
            fields.map(gid).collect::<Result<_, _>>()?
        }
        Data::Encoded(mut text) => {
            text.retain(|letter| !letter.is_ascii_whitespace());
            let packed = base64::prelude::BASE64_STANDARD.decode(text);
            let (packed, mut bytes) = (packed.map_err(|error| broken(&error))?, Vec::new());
            let reader: Box<dyn Read> = match packing {
                "" => Box::new(&packed[..]),
                "zlib" => Box::new(flate2::read::ZlibDecoder::new(&packed[..])),
                "gzip" => Box::new(flate2::read::GzDecoder::new(&packed[..])),
                "zstd" => Box::new(
                    ruzstd::decoding::StreamingDecoder::new(&packed[..])
                        .map_err(|error| broken(&error))?,
                ),
                other => {
                    let message = format!("unknown compression {}", quoted(other));
                    return Err(Problem::new(message, "save with CSV, zlib, gzip or zstd"));
                }
            };
            let mut reader = reader.take(*bytes_left as u64 + 4);
            reader.read_to_end(&mut bytes).map_err(|error| broken(&error))?;
            bytes.as_chunks().0.iter().map(|&gid| Gid(u32::from_le_bytes(gid))).collect()
        }
    };
    *bytes_left = bytes_left.checked_sub(4 * tiles.len()).ok_or_else(|| {
        let message = "unpacked, the layers are larger than the limit of 64 MiB";
        Problem::new(message, "split the level, or export fewer layers")
    })?;
    if tiles.len() != size.area() {
        let amount = if tiles.len() < size.area() { "few" } else { "many" };
        return Err(broken(&format!("{} tiles are too {amount} for {size}", tiles.len())));
    }
    part.data = Some(Data::Tiles(tiles));
    Ok(())
}
