//! JSON as slices of its own text, one level at a time, so that numbers and strings keep their spelling.

use serde::de::IgnoredAny;

/// An item of an array, a field of an object, or a line of JSON Lines. Offsets are into the whole document.
#[derive(Clone, Copy)]
pub struct Member {
    /// Where its key starts, or its value if it has none.
    pub start: u32,
    pub value: u32,
    pub end: u32,
}

impl Member {
    pub fn whole(self, text: &str) -> &str {
        &text[self.start as usize..self.end as usize]
    }

    /// With its colon. Empty for an item.
    pub fn key(self, text: &str) -> &str {
        &text[self.start as usize..self.value as usize]
    }

    pub fn value(self, text: &str) -> &str {
        &text[self.value as usize..self.end as usize]
    }
}

/// The value that starts at `at`, if it is valid. Skipping a value takes no recursion.
pub fn value_at(text: &str, at: usize) -> Option<Member> {
    let mut values = serde_json::Deserializer::from_str(&text[at..]).into_iter::<IgnoredAny>();
    values.next()?.ok()?;
    let (start, end) = (at.try_into().ok()?, (at + values.byte_offset()).try_into().ok()?);
    Some(Member { start, value: start, end })
}

/// The members of a valid array or object.
pub fn members(text: &str, container: Member) -> impl Iterator<Item = Member> {
    let has_keys = container.value(text).starts_with('{');
    let mut at = container.value + 1;
    let mut next = move || {
        let rest = text[at as usize..].trim_start_matches([' ', '\t', '\n', '\r', ',', ':']);
        let found = value_at(text, text.len() - rest.len())?;
        at = found.end;
        Some(found)
    };
    std::iter::from_fn(move || {
        let first = next()?;
        Some(if has_keys { Member { start: first.start, ..next()? } } else { first })
    })
}

/// `json` with each run of white space between tokens as one space, unless that is longer than `most`.
/// Dropping the spaces would be shorter, but a quote of the result would no longer match the original.
pub fn tidy(json: &str, most: usize) -> Option<String> {
    let mut tidied = Vec::new();
    let (mut in_string, mut is_escaped) = (false, false);
    for &byte in json.as_bytes() {
        if in_string || !byte.is_ascii_whitespace() {
            tidied.push(byte);
            in_string ^= byte == b'"' && !is_escaped;
            is_escaped = byte == b'\\' && !is_escaped;
        } else if tidied.last() != Some(&b' ') {
            tidied.push(b' ');
        }
        if tidied.len() > most {
            return None;
        }
    }
    String::from_utf8(tidied).ok()
}
