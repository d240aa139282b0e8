//! The bracketed spans of a paragraph, inside which no sentence ends.

use std::ops::Range;

use super::{CLOSE, FirstBytes, is_terminator};

const KINDS: usize = 9;
/// The kinds from here on are quotes.
const FIRST_QUOTE: usize = 6;

/// The kind of a bracket, and whether it opens. Writers mix the two widths of parenthesis.
fn classify(character: char) -> Option<(usize, bool)> {
    Some(match character {
        '(' | '（' => (0, true),
        ')' | '）' => (0, false),
        '[' | '［' => (1, true),
        ']' | '］' => (1, false),
        '{' | '｛' => (2, true),
        '}' | '｝' => (2, false),
        '【' | '〔' => (3, true),
        '】' | '〕' => (3, false),
        '《' => (4, true),
        '》' => (4, false),
        '〈' => (5, true),
        '〉' => (5, false),
        '「' => (6, true),
        '」' => (6, false),
        '『' => (7, true),
        '』' => (7, false),
        '“' => (8, true),
        '”' => (8, false),
        _ => return None,
    })
}

pub fn closes(character: char) -> bool {
    classify(character).is_some_and(|(_, opens)| !opens)
}

/// The outermost spans, last first. A bracket without a partner encloses nothing, and a quotation counts only
/// when it stops in the middle of a sentence.
pub fn asides(text: &str) -> Vec<Range<usize>> {
    let mut open: [Vec<usize>; KINDS] = Default::default();
    let mut spans: Vec<Range<usize>> = Vec::new();
    static FIRST_BYTES: FirstBytes = FirstBytes::of(b"()[]{}\xE2\xE3\xEF");
    for (at, character) in FIRST_BYTES.characters(text, 0) {
        let Some((kind, opens)) = classify(character) else { continue };
        if opens {
            open[kind].push(at);
        } else if let Some(mut start) = open[kind].pop() {
            if kind >= FIRST_QUOTE
                && text[..at].trim_end_matches([CLOSE, '’', '\'', ' ', '\t', '\r', '\n']).ends_with(is_terminator)
            {
                continue;
            }
            while let Some(inner) = spans.pop_if(|inner| inner.end > start) {
                start = start.min(inner.start);
            }
            spans.push(start..at + character.len_utf8());
        }
    }
    spans.reverse();
    spans
}
