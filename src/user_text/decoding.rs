//! From the bytes of a file to plain lines.

pub(crate) const MAX_BYTES: usize = 1 << 20;

pub(crate) fn check_size(bytes: usize, limit: usize, source: &str) -> Result<(), String> {
    if bytes > limit {
        return Err(format!("{source} is larger than the limit of {} MiB", limit >> 20));
    }
    Ok(())
}

/// Reads UTF-16 and UTF-8, and anything else as Latin-1.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16_lossy(&units)
    };
    match bytes {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => utf16(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => utf16(u16::from_be_bytes),
        _ => match str::from_utf8(bytes) {
            Ok(text) => text.into(),
            Err(_) => bytes.iter().copied().map(char::from).collect(),
        },
    }
}

/// Drops byte-order marks and Markdown fences, and ends lines with `\n`. Lines keep their numbers.
pub(crate) fn tidy(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let lines = text.split('\n').map(|line| line.trim_start_matches('\u{feff}'));
    let unfenced = lines.map(|line| if line.trim_start().starts_with("```") { "" } else { line });
    unfenced.collect::<Vec<_>>().join("\n")
}
