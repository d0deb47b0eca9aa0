//! Tiled's base64 layer data, unpacked within the limit on a file's size.

use std::io::Read;

use base64::Engine;

use crate::formats::Problem;
use crate::formats::read::MOST_BYTES;
use crate::level::quoted;

/// The bytes of tiles that a map may still have.
pub(super) struct Allowance(usize);

impl Allowance {
    pub(super) const fn new() -> Self {
        Self(MOST_BYTES)
    }

    pub(super) fn spend(&mut self, bytes: usize) -> Result<(), Problem> {
        let over = || {
            Problem::new(
                "unpacked, the layers are larger than the limit of 64 MiB",
                "split the level, or export fewer layers",
            )
        };
        self.0 = self.0.checked_sub(bytes).ok_or_else(over)?;
        Ok(())
    }

    pub(super) fn unpack(&mut self, base64: &str, compression: &str) -> Result<Vec<u8>, Problem> {
        let broken = |error: &dyn std::fmt::Display| {
            Problem::new(format!("a layer's data is broken: {error}"), "export the file again")
        };
        let packed = base64::engine::general_purpose::STANDARD
            .decode(base64.trim())
            .map_err(|error| broken(&error))?;
        let reader: Box<dyn Read> = match compression {
            "" => Box::new(&packed[..]),
            "zlib" => Box::new(flate2::read::ZlibDecoder::new(&packed[..])),
            "gzip" => Box::new(flate2::read::GzDecoder::new(&packed[..])),
            "zstd" => Box::new(zstd::Decoder::new(&packed[..]).map_err(|error| broken(&error))?),
            other => {
                return Err(Problem::new(
                    format!("unknown compression {}", quoted(other)),
                    "save with CSV, zlib, gzip or zstd",
                ));
            }
        };
        let mut bytes = Vec::new();
        reader.take(self.0 as u64 + 1).read_to_end(&mut bytes).map_err(|error| broken(&error))?;
        self.spend(bytes.len())?;
        Ok(bytes)
    }
}
