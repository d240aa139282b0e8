//! What the start of a line means in Markdown, and in the dialects that the parser does not know.

/// Tags that never start an HTML block.
const INLINE_TAGS: [&str; 14] =
    ["a", "abbr", "b", "cite", "code", "del", "em", "i", "kbd", "mark", "q", "span", "strong", "u"];

/// The start of a line that continues the paragraph which begins after `before`.
pub fn continuation(before: &str) -> String {
    let markers = &before[before.rfind('\n').map_or(0, |at| at + 1)..];
    markers.chars().map(|marker| if matches!(marker, '>' | '\t') { marker } else { ' ' }).collect()
}

/// Whether a split could make this paragraph a link definition, or other renderers find a table or TeX in it.
pub fn must_stay(paragraph: &str) -> bool {
    starts_with_label(paragraph)
        || paragraph.split('\n').any(|line| {
            let line = line.trim_start_matches([' ', '\t', '>']).trim_end();
            let is_delimiter_row =
                line.bytes().all(|byte| b"|-: \t".contains(&byte)) && line.contains('|') && line.contains('-');
            is_delimiter_row
                || matches!(line, "\\[" | "\\]")
                || line.starts_with("\\begin{")
                || line.starts_with("\\end{")
        })
}

/// `[label]:`
fn starts_with_label(text: &str) -> bool {
    text.strip_prefix('[').is_some_and(|rest| rest.trim_start_matches(|c| c != '[' && c != ']').starts_with("]:"))
}

/// Whether the line that starts `text` stays as it is: math, an alert, a directive, a definition or a table row.
pub fn is_pinned(text: &str) -> bool {
    match text.as_bytes() {
        [b'[', b'!', next, ..] => next.is_ascii_alphabetic(),
        [b'|' | b':', ..] | [b'$', b'$', ..] | [b'{', b'%' | b':', ..] | [b'{', b'{', b'<' | b'%', ..] => true,
        [b'!', b'!', b'!', ..] | [b'%', b'%', ..] => true,
        [b'[', b'^', ..] => starts_with_label(text),
        _ => false,
    }
}

/// Whether the line break between two lines sets off a display of math.
pub fn borders_display(line: &str, next: &str) -> bool {
    line.ends_with("$$") || line.ends_with("\\]") || next.starts_with("\\[")
}

/// Whether `text` is still part of its paragraph when it starts a line.
pub fn may_start(text: &str) -> bool {
    let ends_word = |rest: &str| rest.is_empty() || rest.starts_with([' ', '\t', '\n']);
    match text.as_bytes() {
        [b'>' | b'=', ..] | [b'`', b'`', b'`', ..] | [b'~', b'~', b'~', ..] => false,
        [b'#' | b'-' | b'+' | b'*' | b'_', ..] => {
            !ends_word(text.trim_start_matches(['#', '-', '+', '*', '_', '|', ':']))
        }
        [b'0'..=b'9', ..] => {
            !text.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix(['.', ')']).is_some_and(ends_word)
        }
        [b'<', ..] => {
            let rest = text[1..].trim_start_matches(|c: char| c.is_ascii_alphabetic());
            let name = &text[1..text.len() - rest.len()];
            INLINE_TAGS.contains(&name)
                || rest.starts_with(':')
                || name.is_empty() && !rest.starts_with(['/', '!', '?'])
        }
        [b'\\', ..] => !["\\[", "\\]", "\\begin{", "\\end{"].iter().any(|tex| text.starts_with(tex)),
        _ => !is_pinned(text),
    }
}
