//! Where a bare URL starts and ends.

use std::ops::Range;

use crate::text::sentence::{CLOSE, OPEN};

const SCHEMES: [&str; 5] = ["https", "http", "file", "llm-wiki", "mcp"];

pub fn has_scheme(url: &str) -> bool {
    url.split_once("://").is_some_and(|(scheme, _)| SCHEMES.iter().any(|known| known.eq_ignore_ascii_case(scheme)))
}

/// The URLs that start in the prose of `block`.
pub fn bare<'a>(text: &'a str, mask: &'a str, block: Range<usize>) -> impl Iterator<Item = Range<usize>> + 'a {
    let mut from = block.start;
    std::iter::from_fn(move || {
        loop {
            let colon = from + memchr::memmem::find(&mask.as_bytes()[from..block.end], b"://")?;
            let before = &mask.as_bytes()[from..colon];
            let rest = colon + "://".len();
            from = rest;
            let Some(scheme) = SCHEMES.iter().find(|scheme| ends_with_scheme(before, scheme)) else { continue };
            from += length(&text[rest..block.end], &mask.as_bytes()[rest..block.end]);
            let address = trim(&text[rest..from]);
            if !address.is_empty() {
                return Some(colon - scheme.len()..rest + address.len());
            }
        }
    })
}

/// `profile://` is not `file://`, but a word run into `https://` leaves it a web address.
fn ends_with_scheme(before: &[u8], scheme: &str) -> bool {
    before.len().checked_sub(scheme.len()).is_some_and(|start| {
        before[start..].eq_ignore_ascii_case(scheme.as_bytes())
            && (scheme.starts_with("http") || !before[..start].last().is_some_and(u8::is_ascii_alphabetic))
    })
}

fn length(text: &str, mask: &[u8]) -> usize {
    let (mut round, mut square, mut has_markup) = (0_usize, 0_usize, false);
    for (at, character) in text.char_indices() {
        has_markup |= mask[at] == OPEN as u8;
        match character {
            '(' => round += 1,
            '[' if text[at + 1..].starts_with(['@', '^']) => return at,
            '[' => square += 1,
            ')' if round > 0 => round -= 1,
            ']' if square > 0 => square -= 1,
            ')' | ']' | '<' | '>' | '"' | '`' => return at,
            '*' | '_' | '~' if mask[at] == CLOSE as u8 && !has_markup => return at,
            _ if character.is_whitespace() || is_wide_punctuation(character) => return at,
            _ => {}
        }
    }
    text.len()
}

fn is_wide_punctuation(character: char) -> bool {
    matches!(character, '“' | '”' | '‘' | '„' | '«' | '»' | '…' | '—' | '\u{200B}')
        || matches!(character, '\u{3000}'..='\u{303F}' | '\u{FF01}'..='\u{FF65}') && !character.is_alphanumeric()
}

fn trim(address: &str) -> &str {
    address.trim_end_matches(['.', ',', ';', ':', '!', '?', '\'', '’', '*', '_', '~', '\\', '(', '[', '|'])
}
