//! Ranks texts by how well they answer a question, with BM25. Nothing is indexed: only the question's terms are counted.

mod stop_words;

use rust_stemmers::{Algorithm, Stemmer};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::text::fold::classes::is_unspaced;

/// Further terms of a long question are ignored, which bounds the work for each word of a text.
const MAX_TERMS: usize = 64;
/// One character of a Chinese word says little, but some words have only one.
const CHARACTER_WEIGHT: f64 = 0.25;
/// BM25's usual constants: how fast repeats stop counting, and how much length is held against a text.
const SATURATION: f64 = 1.2;
const LENGTH_PENALTY: f64 = 0.75;

#[derive(PartialEq)]
enum Term {
    /// The stem of a word. Only words that begin with `stem[..shared]` are stemmed to compare.
    Word {
        stem: String,
        shared: usize,
    },
    /// Scripts without spaces are matched by neighbouring characters.
    Pair(char, char),
    Character(char),
}

enum Unit<'a> {
    Word(&'a str),
    /// With the character before it, if they touch.
    Character(Option<char>, char),
}

/// Korean has spaces, but joins its particles to the word.
fn is_by_character(character: char) -> bool {
    is_unspaced(character) || ('가'..='힣').contains(&character)
}

/// Gives each word in lower case without its accents, and each character of a script that has no words.
fn units(text: &str, mut each: impl FnMut(Unit)) {
    let (mut word, mut before) = (String::new(), None);
    for character in text.chars().chain([' ']) {
        let is_single = !character.is_ascii() && character.is_alphanumeric() && is_by_character(character);
        if character.is_ascii_alphanumeric() {
            word.push(character.to_ascii_lowercase());
        } else if !character.is_ascii() && !is_single && (character.is_alphanumeric() || is_combining_mark(character)) {
            word.extend(
                [character].into_iter().nfkd().filter(|part| !is_combining_mark(*part)).flat_map(char::to_lowercase),
            );
        } else if !word.is_empty() {
            each(Unit::Word(&word));
            word.clear();
        }
        if is_single {
            each(Unit::Character(before, character));
        }
        before = is_single.then_some(character);
    }
}

pub struct Query {
    terms: Vec<Term>,
    stemmer: Stemmer,
}

/// How often one text has each term of a [`Query`].
#[derive(Clone, Debug, Default)]
pub struct Counts {
    length: u32,
    /// Empty until the first hit.
    hits: Vec<u32>,
}

impl Query {
    pub fn new(question: &str) -> Self {
        let mut query = Self { terms: Vec::new(), stemmer: Stemmer::create(Algorithm::English) };
        query.take(&stop_words::blanked(question), stop_words::is_english);
        if query.is_empty() {
            query.take(question, |_| false);
        }
        query
    }

    fn take(&mut self, question: &str, is_left_out: impl Fn(&str) -> bool) {
        let mut add = |term| {
            if self.terms.len() < MAX_TERMS && !self.terms.contains(&term) {
                self.terms.push(term);
            }
        };
        units(question, |unit| match unit {
            Unit::Word(word) if is_left_out(word) => {}
            Unit::Word(word) => {
                let stem = self.stemmer.stem(word).into_owned();
                add(Term::Word { shared: stem.len().saturating_sub(2).max(stem.len().min(2)), stem });
            }
            Unit::Character(before, character) => {
                before.into_iter().for_each(|before| add(Term::Pair(before, character)));
                add(Term::Character(character));
            }
        });
    }

    pub fn is_empty(&self) -> bool {
        self.terms.is_empty()
    }

    pub fn count(&self, text: &str) -> Counts {
        let mut counts = Counts::default();
        self.count_into(&mut counts, text, 1);
        counts
    }

    /// Adds one field of a text, such as its title, in which each hit counts `weight` times.
    pub fn count_into(&self, counts: &mut Counts, text: &str, weight: u32) {
        units(text, |unit| {
            counts.length = counts.length.saturating_add(1);
            for (at, term) in self.terms.iter().enumerate() {
                let is_hit = match (term, &unit) {
                    (Term::Word { stem, shared }, Unit::Word(word)) => {
                        word.as_bytes()[0] == stem.as_bytes()[0]
                            && word.as_bytes().starts_with(&stem.as_bytes()[..*shared])
                            && self.stemmer.stem(word) == *stem
                    }
                    (Term::Pair(first, second), Unit::Character(before, last)) => {
                        last == second && *before == Some(*first)
                    }
                    (Term::Character(wanted), Unit::Character(_, character)) => wanted == character,
                    _ => false,
                };
                if is_hit {
                    counts.hits.resize(self.terms.len(), 0);
                    counts.hits[at] = counts.hits[at].saturating_add(weight);
                }
            }
        });
    }

    /// Stray characters of a Chinese question are in any Chinese text, so they alone are no answer.
    fn is_answered_by(&self, counts: &Counts) -> bool {
        let is_character = |term: &&Term| matches!(term, Term::Character(_));
        let found = || self.terms.iter().zip(&counts.hits).filter(|(_, hits)| **hits > 0).map(|(term, _)| term);
        found().any(|term| !is_character(&term)) || found().count() * 2 > self.terms.iter().filter(is_character).count()
    }

    /// The score of each text among the others; 0 for one that does not answer the question.
    pub fn scores(&self, texts: &[Counts]) -> Vec<f64> {
        let total = texts.len() as f64;
        let mean_length = (texts.iter().map(|text| f64::from(text.length)).sum::<f64>() / total).max(1.0);
        let rarity = |(at, term): (usize, &Term)| {
            let holders = texts.iter().filter(|text| text.hits.get(at).is_some_and(|hits| *hits > 0)).count() as f64;
            let weight = if matches!(term, Term::Character(_)) { CHARACTER_WEIGHT } else { 1.0 };
            weight * ((total - holders + 0.5) / (holders + 0.5)).ln_1p()
        };
        let rarities: Vec<_> = self.terms.iter().enumerate().map(rarity).collect();
        let score = |text: &Counts| {
            let damping = SATURATION * (1.0 - LENGTH_PENALTY + LENGTH_PENALTY * f64::from(text.length) / mean_length);
            let hits = text.hits.iter().map(|&hits| f64::from(hits));
            hits.zip(&rarities).map(|(hits, rarity)| rarity * hits * (SATURATION + 1.0) / (hits + damping)).sum()
        };
        texts.iter().map(|text| if self.is_answered_by(text) { score(text) } else { 0.0 }).collect()
    }

    /// The first of the `texts` that answer best, if any does.
    pub fn best<'a>(&self, texts: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
        let texts: Vec<_> = texts.into_iter().collect();
        let scores = self.scores(&texts.iter().map(|text| self.count(text)).collect::<Vec<_>>());
        let answers = texts.into_iter().zip(scores).filter(|(_, score)| *score > 0.0);
        answers.rev().max_by(|a, b| a.1.total_cmp(&b.1)).map(|(text, _)| text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn best<'a>(question: &str, texts: &[&'a str]) -> Option<&'a str> {
        Query::new(question).best(texts.iter().copied())
    }

    #[test]
    fn a_question_finds_other_forms_of_its_words() {
        let texts = ["What is it that we do here?", "Restoring the backups took long.", "Un café à Zürich."];
        assert_eq!(best("What is the time to restore a backup?", &texts), Some(texts[1]));
        assert_eq!(best("ZURICH CAFE", &texts), Some(texts[2]));
        assert_eq!(best("what is it", &texts), Some(texts[0]));
        assert_eq!(best("rest", &texts), None);
    }

    #[test]
    fn chinese_is_matched_by_words_and_not_by_stray_characters() {
        let texts = ["这是什么计划的数量", "备份恢复用了四十二分钟", "猫主要吃鱼"];
        assert_eq!(best("恢复备份需要多长时间？", &texts), Some(texts[1]));
        assert_eq!(best("猫吃什么", &texts), Some(texts[2]));
        assert_eq!(best("量子计算是什么", &texts), None);
    }
}
