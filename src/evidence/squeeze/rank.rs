//! Orders passages by BM25 for one query, in one pass and without an index.

use std::collections::HashMap;

use crate::text::sentence::is_unspaced;

const K1: f32 = 0.6;
const B: f32 = 0.4;

/// They say how something is asked, not what.
const STOP_WORDS: &str = "a about an and any are as at be been but by can could did do does for from had has have how i if in into \
is it its me my of on or our please should so than that the their them then there these they this to too us was we were what when where \
which who why will with would you your";

/// The passages that hold any term of `query`, by index, the best first.
pub fn best_first(query: &str, passages: &[&str]) -> Vec<usize> {
    let mut ids = HashMap::new();
    let mut starts = vec![false; 1 << 16];
    let start =
        |term: &str| usize::from(term.as_bytes()[0] | 32) << 8 | usize::from(term.as_bytes().get(1).unwrap_or(&0) | 32);
    each_word(query, |word| {
        let word = word.to_lowercase();
        if !STOP_WORDS.split(' ').any(|stop| stop == word) {
            let id = ids.len();
            starts[start(&word)] = true;
            ids.entry(stem(&word).to_owned()).or_insert(id);
        }
    });
    if ids.is_empty() {
        return Vec::new();
    }
    let mut hits: Vec<(usize, usize)> = Vec::new();
    let mut lower = String::new();
    for (index, passage) in passages.iter().enumerate() {
        each_word(passage, |word| {
            if word.as_bytes().iter().take(2).all(u8::is_ascii) && !starts[start(word)] {
                return;
            }
            lower.clear();
            lower.extend(word.chars().flat_map(char::to_lowercase));
            hits.extend(ids.get(stem(&lower)).map(|&id| (index, id)));
        });
    }
    hits.sort_unstable();
    let mut holders = vec![0.0f32; ids.len()];
    hits.chunk_by(|a, b| a == b).for_each(|same| holders[same[0].1] += 1.0);
    let count = passages.len() as f32;
    let average = passages.iter().map(|passage| passage.len()).sum::<usize>() as f32 / count;
    let score = |same: &[(usize, usize)]| {
        let ((index, id), times) = (same[0], same.len() as f32);
        let rarity = (1.0 + (count - holders[id] + 0.5) / (holders[id] + 0.5)).ln();
        rarity * times / (times + K1 * (1.0 - B + B * passages[index].len() as f32 / average))
    };
    let mut scored: Vec<(f32, usize)> =
        hits.chunk_by(|a, b| a.0 == b.0).map(|own| (own.chunk_by(|a, b| a == b).map(score).sum(), own[0].0)).collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    scored.into_iter().map(|(_, index)| index).collect()
}

fn stem(word: &str) -> &str {
    let shorter = |word, suffixes: &[&str]| -> &str {
        suffixes.iter().find_map(|suffix| str::strip_suffix(word, suffix).filter(|stem| stem.len() > 2)).unwrap_or(word)
    };
    shorter(shorter(word, &["ing", "ied", "ies", "ed", "s"]), &["e", "y"])
}

/// Words, and each pair of neighbours in a script without spaces.
fn each_word(text: &str, mut visit: impl FnMut(&str)) {
    let (mut word, mut previous) = (None, None);
    for (at, character) in text.char_indices() {
        let is_letter = character.is_alphanumeric();
        let is_pair = is_letter && !character.is_ascii() && is_unspaced(character);
        if is_letter && !is_pair {
            word.get_or_insert(at);
        } else if let Some(start) = word.take() {
            visit(&text[start..at]);
        }
        if let (true, Some(start)) = (is_pair, previous) {
            visit(&text[start..at + character.len_utf8()]);
        }
        previous = is_pair.then_some(at);
    }
    word.iter().for_each(|&start| visit(&text[start..]));
}
