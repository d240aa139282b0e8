//! The kinds of character that folding and word boundaries tell apart.

use unicode_normalization::char::is_combining_mark;

/// A character of a script that puts no spaces between words.
#[inline]
pub fn is_unspaced(character: char) -> bool {
    matches!(character as u32,
        0x0E00..=0x0EFF | 0x0F40..=0x109F | 0x1780..=0x17FF | 0x2E80..=0x2FDF | 0x3005..=0x3007 | 0x3041..=0x30FA
        | 0x30FC..=0x312F | 0x31F0..=0x31FF | 0x3400..=0x9FFF | 0xF900..=0xFAFF | 0xFF66..=0xFF9F | 0x20000..=0x3FFFF)
}

/// A letter, digit or accent of a script that puts spaces between words.
#[inline]
pub fn is_spaced_word(character: char) -> bool {
    match character {
        '\0'..='\x7F' => character.is_ascii_alphanumeric(),
        'À'..='ɏ' => character != '×' && character != '÷',
        '\u{2000}'..='\u{206F}' | '\u{3000}'..='\u{3020}' | 'ʹ'..='ʼ' => false,
        _ => !is_unspaced(character) && (character.is_alphanumeric() || is_combining_mark(character)),
    }
}

#[inline]
pub fn is_word(character: char) -> bool {
    is_unspaced(character) || is_spaced_word(character)
}

/// A character that belongs to the one before it: an accent, or the vowel or final of a Hangul syllable.
#[inline]
pub fn is_attached(character: char) -> bool {
    character >= '\u{300}'
        && (matches!(character, '\u{1160}'..='\u{11FF}' | '\u{FF9E}' | '\u{FF9F}') || is_combining_mark(character))
}

/// Soft hyphens, joiners, direction marks and variation selectors.
#[inline]
pub fn is_invisible(character: char) -> bool {
    matches!(character as u32,
        0 | 0xAD | 0x34F | 0x61C | 0x180E | 0x200B..=0x200F | 0x202A..=0x202E | 0x2060..=0x206F | 0xFE00..=0xFE0F
        | 0xFEFF | 0xE0100..=0xE01EF)
}

/// A dash that joins the parts of one word.
pub fn is_hyphen(character: char) -> bool {
    matches!(character, '-' | '‐' | '‑' | '﹣' | '－' | '−' | '־')
}

pub fn is_dash(character: char) -> bool {
    is_hyphen(character) || matches!(character, '‒'..='―' | '⸺' | '⸻' | '﹘')
}

pub fn is_apostrophe(character: char) -> bool {
    matches!(character, '\'' | '’' | '‘' | 'ʼ' | '´' | '＇')
}

pub fn is_quote(character: char) -> bool {
    is_apostrophe(character)
        || matches!(character, '"' | '‘'..='‟' | '«' | '»' | '‹' | '›' | '「'..='』' | '〝'..='〟' | 'ʻ')
}

pub fn is_currency(character: char) -> bool {
    matches!(character, '$' | '¢'..='¥' | '₠'..='⃀' | '＄' | '￠' | '￡' | '￥' | '￦')
}

/// Whether `text` starts with a number, perhaps after its currency or its decimal point.
pub fn starts_with_number(text: &str) -> bool {
    let text = text.strip_prefix(is_currency).unwrap_or(text);
    text.strip_prefix('.').unwrap_or(text).starts_with(char::is_numeric)
}
