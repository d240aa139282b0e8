//! The words, numbers and punctuation marks of a key.

use std::ops::Range;

use super::MINUS;
use super::classes::{is_spaced_word, is_unspaced};

/// A word, a number with its sign and separators, one character of an unspaced script, or one punctuation mark.
#[derive(Clone, Debug)]
pub struct Token {
    pub range: Range<usize>,
    pub is_word: bool,
}

/// The tokens of `key` from offset `at` on.
pub fn tokens(key: &str, mut at: usize) -> impl Iterator<Item = Token> {
    let bytes = key.as_bytes();
    std::iter::from_fn(move || {
        at += usize::from(bytes.get(at) == Some(&b' '));
        let start = at;
        let first = key[at..].chars().next()?;
        at += first.len_utf8();
        if first != MINUS && !is_spaced_word(first) {
            return Some(Token { range: start..at, is_word: is_unspaced(first) });
        }
        loop {
            at += bytes[at..].iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
            at += match bytes[at..] {
                [b'.' | b',' | b'^', b'0'..=b'9', ..] if bytes[at - 1].is_ascii_digit() => 2,
                [lead @ 0x80..=0xFF, ..] if key[at..].starts_with(is_spaced_word) => lead.leading_ones() as usize,
                _ => return Some(Token { range: start..at, is_word: true }),
            };
        }
    })
}
