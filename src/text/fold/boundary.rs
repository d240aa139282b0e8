//! Where a quotation may start or end: not inside a word or a number.

use super::classes::*;
use super::scripts::{is_raised, takes_note};

/// How many characters on each side decide a boundary.
const REACH: usize = 4;

/// Invisible characters are looked through, but not without end.
const MAX_LOOK: usize = 32;

/// Words of one character that negate what follows them.
const NEGATIONS: &str = "不没沒未非无無勿";

/// Whether `at` is outside every word and number of `text`.
///
/// A hyphenated compound or a contraction is one word. A number includes its sign, comparison mark, separators,
/// exponent and percent sign. Scripts without spaces break anywhere but in a numeral or after a negation.
pub fn is_boundary(text: &str, at: usize) -> bool {
    let (before, after) = text.split_at(at);
    if let (Some(last), Some(next)) = (before.bytes().next_back(), after.bytes().next())
        && last.is_ascii_alphanumeric()
        && next.is_ascii_alphanumeric()
    {
        return false;
    }
    if after.starts_with(|next| is_attached(next) && !is_invisible(next)) {
        return before.is_empty();
    }
    let (left, right) = (nearby(before.chars().rev()), nearby(after.chars()));
    if is_raised(right[0]) && !is_raised(left[0]) && takes_note(before) {
        return true;
    }
    !(splits_word(left, right) || splits_number(left, right))
}

/// The nearest visible characters, padded with spaces. CRLF counts as one.
fn nearby(characters: impl Iterator<Item = char>) -> [char; REACH] {
    let mut visible =
        characters.take(MAX_LOOK).filter(|&next| next == '\u{200B}' || !is_invisible(next) && next != '\r');
    std::array::from_fn(|_| visible.next().unwrap_or(' '))
}

fn splits_word(left: [char; REACH], right: [char; REACH]) -> bool {
    let word = |character| is_spaced_word(character) || is_raised(character);
    let joins = |character| is_hyphen(character) || is_apostrophe(character) || character == '_';
    let wraps = |letter: char, hyphen, line_end, next: char| {
        letter.is_alphabetic() && (is_hyphen(hyphen) && line_end == '\n') && next.is_lowercase()
    };
    word(left[0]) && word(right[0])
        || word(left[0]) && joins(right[0]) && word(right[1])
        || word(left[1]) && joins(left[0]) && word(right[0])
        || wraps(left[0], right[0], right[1], right[2])
        || wraps(left[1], left[0], right[0], right[1])
        || wraps(left[2], left[1], left[0], right[0])
        || NEGATIONS.contains(left[0]) && is_unspaced(right[0])
}

fn splits_number(left: [char; REACH], right: [char; REACH]) -> bool {
    let digit = |character: char| character.is_numeric() && !is_raised(character);
    let numeral = |character| is_unspaced(character) && "〇零一二三四五六七八九十百千万萬亿億两".contains(character);
    let scale = |character| is_unspaced(character) && "十百千万萬亿億兆".contains(character);
    let separates = |character| matches!(character, '.' | ',' | ':' | '/' | '⁄' | '^' | '．' | '٫' | '٬' | '‒' | '–');
    let groups = |space, digits: &[char]| {
        matches!(space, '\u{A0}' | '\u{2009}' | '\u{202F}') && digits.iter().all(|&next| digit(next))
    };
    let is_number = |next: &[char]| digit(next[0]) || (is_currency(next[0]) || next[0] == '.') && digit(next[1]);
    // A dash between two words is no sign, but a minus or a hyphen after an unspaced word may be.
    let is_sign = |sign, before| {
        "+±∓<>≤≥≦≧⩽⩾≠≈~＋＜＞负負^".contains(sign)
            || sign == '=' && matches!(before, '<' | '>' | '!')
            || is_hyphen(sign)
            || matches!(sign, '‒' | '–') && !is_spaced_word(before)
    };
    if digit(left[0]) {
        return separates(right[0]) && digit(right[1])
            || matches!(right[0], '%' | '‰' | '％' | '^')
            || scale(right[0])
            || groups(right[0], &right[1..]);
    }
    if is_number(&right) {
        return is_sign(left[0], left[1])
            || is_currency(left[0]) && is_sign(left[1], left[2])
            || digit(left[1]) && (separates(left[0]) || scale(left[0]) || groups(left[0], &right[..3]))
            || left[0] == '.' && !is_word(left[1]) && (left[1].is_whitespace() || "(=<>-−".contains(left[1]));
    }
    numeral(left[0]) && numeral(right[0])
}
