//! Whether two Skeletons are one argument in other words.

use std::collections::HashSet;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::task::state::Skeleton;

/// The share of the smaller Skeleton's tokens, in percent, that makes it a copy.
const SHARED_PERCENT: usize = 85;
/// Fewer tokens than this say too little to compare.
const MIN_TOKENS: usize = 4;

/// Han, kana and Hangul, where a run of letters is a phrase and not a word.
pub fn is_ideographic(c: char) -> bool {
    matches!(c, '\u{3040}'..='\u{30FF}' | '\u{3400}'..='\u{9FFF}' | '\u{AC00}'..='\u{D7AF}' | '\u{F900}'..='\u{FAFF}' | '\u{20000}'..='\u{323AF}')
}

/// Words without their case or punctuation, and pairs of neighbouring ideographs.
fn tokens(text: &str) -> Vec<String> {
    let folded: Vec<char> = text.nfkc().flat_map(char::to_lowercase).collect();
    let words = folded.split(|&c| !c.is_alphanumeric() && !is_combining_mark(c));
    let runs = words.flat_map(|word| word.chunk_by(|&a, &b| is_ideographic(a) == is_ideographic(b)));
    runs.flat_map(|run| run.windows(if is_ideographic(run[0]) { run.len().min(2) } else { run.len() }))
        .map(String::from_iter)
        .collect()
}

fn letters(text: &str) -> String {
    text.nfkc().flat_map(char::to_lowercase).filter(|&c| c.is_alphanumeric() || is_combining_mark(c)).collect()
}

fn vocabulary(skeleton: &Skeleton) -> HashSet<String> {
    let texts = [&skeleton.frame, &skeleton.thesis, &skeleton.central_question]
        .into_iter()
        .chain(skeleton.reasoning_flow.iter());
    texts.flat_map(|text| tokens(text)).collect()
}

/// What `a` and `b` have in common, if that makes them near-duplicates.
pub fn shared(a: &Skeleton, b: &Skeleton) -> Option<String> {
    if letters(&a.frame) == letters(&b.frame) {
        return Some("the same frame".into());
    }
    if letters(&a.thesis) == letters(&b.thesis) {
        return Some("the same thesis".into());
    }
    let (a, b) = (vocabulary(a), vocabulary(b));
    let smaller = a.len().min(b.len());
    let percent = (smaller >= MIN_TOKENS).then(|| 100 * a.intersection(&b).count() / smaller)?;
    (percent >= SHARED_PERCENT).then(|| format!("{percent}% of their frame, thesis, question and reasoning in common"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tokens_are_words_or_pairs_of_ideographs() {
        assert_eq!(tokens("Fines, ＧＤＰ增长了；书 हिन्दी"), ["fines", "gdp", "增长", "长了", "书", "हिन्दी"]);
    }
}
