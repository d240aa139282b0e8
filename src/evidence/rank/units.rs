//! Splits a text into what a question can match: words, and the characters of scripts that have none.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::text::fold::classes::is_unspaced;

pub enum Unit<'a> {
    /// As it is written.
    Word(&'a str),
    /// With the character before it, if they touch.
    Character(Option<char>, char),
}

/// Korean has spaces, but joins its particles to the word.
fn is_by_character(character: char) -> bool {
    matches!(character, '一'..='鿿' | '가'..='힣') || (is_unspaced(character) && character.is_alphanumeric())
}

pub fn units(text: &str, mut each: impl FnMut(Unit)) {
    let (mut start, mut at, mut before) = (0, 0, None);
    loop {
        at += text.as_bytes()[at..].iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
        let Some(character) = text[at..].chars().next() else { break };
        let end = at + character.len_utf8();
        let is_single = !character.is_ascii() && is_by_character(character);
        if character.is_ascii() || is_single || !(character.is_alphanumeric() || is_combining_mark(character)) {
            if start < at {
                each(Unit::Word(&text[start..at]));
                before = None;
            }
            if is_single {
                each(Unit::Character(before, character));
            }
            (start, before) = (end, is_single.then_some(character));
        }
        at = end;
    }
    if start < at {
        each(Unit::Word(&text[start..]));
    }
}

/// In lower case, without accents.
pub fn folded(word: &str) -> Cow<'_, str> {
    if !word.is_ascii() {
        word.nfkd().filter(|part| !is_combining_mark(*part)).flat_map(char::to_lowercase).collect()
    } else if word.bytes().any(|byte| byte.is_ascii_uppercase()) {
        word.to_ascii_lowercase().into()
    } else {
        word.into()
    }
}
