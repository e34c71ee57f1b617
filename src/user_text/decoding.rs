//! From the bytes of a file to text, in whatever encoding it was saved.

use encoding_rs::{GBK, UTF_16BE, UTF_16LE, WINDOWS_1252};

pub(crate) const MAX_BYTES: usize = 1 << 20;

pub(crate) fn check_size(bytes: usize, limit: usize, source: &str) -> Result<(), String> {
    if bytes > limit {
        return Err(format!("{source} is larger than the limit of {} MiB", limit >> 20));
    }
    Ok(())
}

/// Reads UTF-8, UTF-16, UTF-32 with a byte-order mark, GBK, and anything else as Windows-1252.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let utf32 = |unit: fn([u8; 4]) -> u32| {
        let units = bytes.as_chunks().0.iter().copied().map(unit);
        units.map(|unit| char::from_u32(unit).unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
    };
    // In UTF-16, even a text that starts in Chinese soon has a line end, half of which is zero.
    let first_line_end = || {
        let mut units = bytes.as_chunks::<2>().0.iter().take(200);
        units.find(|unit| matches!(unit, [b'\n' | b'\r', 0] | [0, b'\n' | b'\r']))
    };
    let encoding = match bytes {
        [0xff, 0xfe, 0, 0, ..] => return utf32(u32::from_le_bytes),
        [0, 0, 0xfe, 0xff, ..] => return utf32(u32::from_be_bytes),
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => UTF_16LE,
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => UTF_16BE,
        _ => match (first_line_end(), str::from_utf8(bytes)) {
            (Some([_, 0]), _) if has_zeros_at(bytes, 1) => UTF_16LE,
            (Some([0, _]), _) if has_zeros_at(bytes, 0) => UTF_16BE,
            (_, Ok(text)) => return text.into(),
            _ if is_chinese(bytes) => GBK,
            _ => WINDOWS_1252,
        },
    };
    encoding.decode(bytes).0.into()
}

/// Whether zeros are in that half of each two bytes, as in UTF-16 and not in a damaged file.
fn has_zeros_at(bytes: &[u8], half: usize) -> bool {
    let units = || bytes.as_chunks::<2>().0.iter();
    bytes.len().is_multiple_of(2)
        && !units().any(|unit| *unit == [0, 0])
        && units().filter(|unit| unit[half] == 0).count()
            > units().filter(|unit| unit[1 - half] == 0).count()
}

/// A common character of GBK is two high bytes, whereas accents and quotes in Windows-1252 stand
/// alone or repeat one byte.
fn is_chinese(bytes: &[u8]) -> bool {
    let runs = || bytes.split(u8::is_ascii).filter(|run| !run.is_empty());
    let is_character = |pair: &&[u8; 2]| pair[0] != pair[1] && pair.iter().all(|&byte| byte > 0xa0);
    let characters = runs().flat_map(|run| run.as_chunks().0).filter(is_character).count();
    characters > runs().filter(|run| run.len() % 2 == 1).count()
        && GBK.decode_without_bom_handling_and_without_replacement(bytes).is_some()
}
