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
        // More containers may open after a footnote's label.
        let after_labels = memchr::memchr_iter(b':', line).filter(|&at| line[..at].ends_with(b"]"));
        depth = depth.max(nesting(line) + after_labels.map(|at| nesting(&line[at + 1..])).sum::<usize>());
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

/// At least the number of containers that a line which opens one is in.
fn nesting(line: &[u8]) -> usize {
    let markers = &line[..line.iter().take_while(|byte| b" \t>-+*.)0123456789".contains(byte)).count()];
    let opens = markers.iter().any(|byte| b">-+*.)".contains(byte));
    if opens { markers.iter().filter(|byte| b" \t>".contains(byte)).count() } else { 0 }
}
