//! The two shapes of document on which the parser's work outgrows the text.
//!
//! It revisits every open container on each line, and fills in every cell missing from a table's short rows.

/// Steps allowed for each byte, and for any document. Real documents need less than one step a byte.
const STEPS_PER_BYTE: usize = 32;
const FREE_STEPS: usize = 1 << 20;
const STEPS_PER_CELL: usize = 16;

/// Whether an upper bound on the parser's work is linear in the length of `text`.
pub fn is_linear(text: &str) -> bool {
    let (mut depth, mut columns, mut steps) = (0, 0, 0_usize);
    let mut start = 0;
    for end in memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()) {
        let line = &text.as_bytes()[start..end];
        let ends_crlf = line.is_empty() && text[..end].ends_with('\r') && text[end..].starts_with('\n');
        start = end + 1;
        if ends_crlf {
            continue;
        }
        let markers = line.iter().take_while(|byte| b" \t>-+*.)0123456789".contains(byte)).count();
        if line[..markers].iter().any(|byte| b">-+*.)".contains(byte)) {
            let gaps = line[..markers].iter().filter(|byte| b" \t>".contains(byte));
            depth = depth.max(gaps.count());
        }
        if line.iter().all(|byte| b" \t".contains(byte)) {
            columns = 0;
            // A blank line ends every lazy paragraph, and a line at the margin after it ends every container.
            if text[start..].starts_with(char::is_alphabetic) {
                depth = 0;
            }
        } else if line.iter().all(|byte| b" \t>|-:".contains(byte)) {
            columns = columns.max(memchr::memchr_iter(b'|', line).count());
        }
        steps = steps.saturating_add(depth + columns * STEPS_PER_CELL);
    }
    steps <= FREE_STEPS + text.len() * STEPS_PER_BYTE
}
