//! A Jstris map: JSON whose `data` has half a byte for each cell.

use serde_json::Value;

use super::cells::{CELLS, Decoded, HEIGHT, WIDTH, board_of, from_base64, half_bytes};
use crate::position::error::EncodedFault;
use crate::position::{Position, parse_queue};
use crate::user_text::has_json_key;

/// The last two are garbage and solid rows.
const SYMBOLS: &[u8] = b".ZLOSIJT##";

/// With the text around it.
pub(super) fn read(text: &str) -> Option<(Decoded, String)> {
    let (before, json) = text.split_at(text.find('{')?);
    let mut values = serde_json::Deserializer::from_str(json).into_iter::<Value>();
    match values.next()? {
        Ok(map) if map["data"].is_string() && !map["board"].is_array() => {
            Some((decode(&map), format!("{before}{}", &json[values.byte_offset()..])))
        }
        Err(_) if ["data", "finish"].iter().any(|key| has_json_key(json, key)) => {
            Some((Err(EncodedFault::DamagedMap), String::new()))
        }
        _ => None,
    }
}

fn decode(map: &Value) -> Decoded {
    let text = |key: &str| map[key].as_str().unwrap_or_default();
    let bytes = from_base64(text("data").trim()).filter(|bytes| 2 * bytes.len() == CELLS);
    let board = bytes.and_then(|bytes| board_of(half_bytes(&bytes), SYMBOLS, WIDTH, HEIGHT));
    let board = board.ok_or(EncodedFault::DamagedMap)?;
    Ok((Position::new(board, parse_queue(text("queue"))?), text("name").into()))
}
