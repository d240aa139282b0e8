//! Superscripts and subscripts: exponents, which count, and note numbers, which do not.

use super::classes::is_spaced_word;

const LEVEL: &str = "0123456789+-()n";
const RAISED: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿ";
const LOWERED: &str = "₀₁₂₃₄₅₆₇₈₉₊₋₍₎ₙ";

/// No exponent or note number is longer than this, in bytes.
const MAX_SHIFTED: usize = 48;

pub fn is_raised(character: char) -> bool {
    matches!(character, '¹' | '²' | '³' | '⁰' | '⁴'..='⁻' | '⁽'..='ⁿ')
}

pub fn is_lowered(character: char) -> bool {
    matches!(character, '₀'..='₋' | '₍' | '₎' | 'ₙ')
}

/// Rewrites `text[from..]`, the content of a `<sup>` or a `<sub>`, so that `10<sup>6</sup>` cannot be read as 106.
pub fn shift(text: &mut String, from: usize, raised: bool) {
    let (before, content) = text.split_at(from);
    let after_digit = before.ends_with(|last: char| last.is_ascii_digit());
    if content.len() > MAX_SHIFTED || !(raised || after_digit) {
        return;
    }
    let forms = if raised { RAISED } else { LOWERED };
    let form = |character| match character {
        ' ' => Some(' '),
        '−' | '–' => forms.chars().nth(11),
        _ => forms.chars().nth(LEVEL.find(character)?),
    };
    let has_digit = content.contains(|character: char| character.is_ascii_digit());
    let is_list = |part: &str| part.trim().bytes().all(|byte| byte.is_ascii_digit());
    let shifted: Option<String> = if !after_digit && content.split(',').all(is_list) {
        Some(content.chars().map(|character| form(character).unwrap_or(character)).collect())
    } else {
        content.chars().map(form).collect()
    };
    match shifted {
        Some(shifted) if has_digit || after_digit => text.replace_range(from.., &shifted),
        None if after_digit && !content.starts_with(['[', ' ']) && (has_digit || is_variable(content)) => {
            text.insert(from, if raised { '^' } else { '_' });
        }
        _ => {}
    }
}

/// Other single letters end ordinals and times: 2ᵉ, 1ᵒ, 3ᵈ, 5ʰ.
fn is_variable(content: &str) -> bool {
    matches!(content, "i" | "j" | "k" | "p" | "q" | "x" | "y" | "z" | "N")
}

/// Whether a number raised after `before` can only be a note: it follows punctuation or a word that is no unit.
pub fn takes_note(before: &str) -> bool {
    const UNITS: [&str; 10] = ["meter", "metre", "mile", "inch", "inche", "feet", "foot", "yard", "second", "sigma"];
    let letters = before.chars().rev().take(24).take_while(|&last| is_spaced_word(last) && last.is_alphabetic());
    let (count, bytes) = letters.fold((0, 0), |(count, bytes), letter| (count + 1, bytes + letter.len_utf8()));
    let word = &before[before.len() - bytes..];
    match count {
        0 => before.ends_with(['.', ',', ';', ':', '!', '?', '"', '”', '’', '»', '%', '。', '，', '；', '」', ' ']),
        1..=3 => false,
        _ => !UNITS.iter().any(|unit| word.trim_end_matches('s').ends_with(unit)),
    }
}

/// `text` with its raised note numbers blanked, byte for byte, or `None` if it has none.
pub fn without_notes(text: &str) -> Option<String> {
    let mut blanked: Option<String> = None;
    let mut done = 0;
    for at in memchr::memchr2_iter(0xC2, 0xE2, text.as_bytes()) {
        if at < done || !text[at..].starts_with(|first: char| is_raised(first) && first.is_numeric()) {
            continue;
        }
        let run = text[at..].split(|next| !is_raised(next) && next != ',').next().unwrap_or_default();
        done = at + run.trim_end_matches(',').len();
        if takes_note(&text[..at]) {
            blanked.get_or_insert_with(|| text.to_owned()).replace_range(at..done, &" ".repeat(done - at));
        }
    }
    blanked
}
