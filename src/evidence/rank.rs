//! Ranks texts by how well they answer a question, with BM25. Nothing is indexed: only the question's terms are counted.

mod stop_words;
mod units;

use std::cell::LazyCell;

use rust_stemmers::{Algorithm, Stemmer};

use units::{Unit, folded, units};

/// Further terms of a long question are ignored, which bounds the work for each word of a text.
const MAX_TERMS: usize = 512;
/// Terms are filed by how they start, so that most words of a text are dismissed by one look-up.
const SHELVES: usize = 1 << 10;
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

impl Term {
    fn shelf(&self) -> usize {
        match self {
            Self::Word { stem, .. } => shelf_of(stem),
            Self::Pair(_, character) | Self::Character(character) => *character as usize % SHELVES,
        }
    }
}

/// By the low five bits of the first two bytes, which an ASCII letter has in either case.
fn shelf_of(word: &str) -> usize {
    let bits = |at| usize::from(word.as_bytes().get(at).unwrap_or(&0) & 31);
    bits(0) << 5 | bits(1)
}

pub struct Query {
    terms: Vec<Term>,
    /// Indexes of `terms`.
    shelves: Vec<Vec<usize>>,
    stemmer: Stemmer,
}

/// How often one text has each term of a [`Query`].
#[derive(Clone, Debug, Default)]
pub struct Counts {
    length: u32,
    /// Each term that it has, in order, and how often.
    hits: Vec<(usize, u32)>,
}

impl Counts {
    fn add(&mut self, term: usize, weight: u32) {
        match self.hits.binary_search_by_key(&term, |&(term, _)| term) {
            Ok(at) => self.hits[at].1 = self.hits[at].1.saturating_add(weight),
            Err(at) => self.hits.insert(at, (term, weight)),
        }
    }
}

impl Query {
    pub fn new(question: &str) -> Self {
        let mut query = Self {
            terms: Vec::new(),
            shelves: vec![Vec::new(); SHELVES],
            stemmer: Stemmer::create(Algorithm::English),
        };
        query.take(&stop_words::blanked(question), stop_words::is_english);
        if query.is_empty() {
            query.take(question, |_| false);
        }
        query
    }

    fn take(&mut self, question: &str, is_left_out: impl Fn(&str) -> bool) {
        let mut add = |term: Term| {
            if self.terms.len() < MAX_TERMS && !self.terms.contains(&term) {
                self.shelves[term.shelf()].push(self.terms.len());
                self.terms.push(term);
            }
        };
        units(question, |unit| match unit {
            Unit::Word(word) => {
                let word = folded(word);
                if word.is_empty() || is_left_out(&word) {
                    return;
                }
                let stem = self.stemmer.stem(&word).into_owned();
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
            match unit {
                Unit::Word(word) => {
                    if let Some(term) = self.term_of(word) {
                        counts.add(term, weight);
                    }
                }
                Unit::Character(before, character) => {
                    for &at in &self.shelves[character as usize % SHELVES] {
                        let term = &self.terms[at];
                        if *term == Term::Character(character)
                            || before.is_some_and(|first| *term == Term::Pair(first, character))
                        {
                            counts.add(at, weight);
                        }
                    }
                }
            }
        });
    }

    #[inline]
    fn term_of(&self, word: &str) -> Option<usize> {
        if word.bytes().take(2).all(|byte| byte.is_ascii()) && self.shelves[shelf_of(word)].is_empty() {
            return None;
        }
        let word = folded(word);
        let stemmed = LazyCell::new(|| self.stemmer.stem(&word));
        self.shelves[shelf_of(&word)].iter().copied().find(|&at| {
            matches!(&self.terms[at], Term::Word { stem, shared }
                if word.as_bytes().starts_with(&stem.as_bytes()[..*shared])
                    && (word == *stem || *stemmed == *stem))
        })
    }

    /// The score of each text among the others; 0 for one that does not answer the question.
    pub fn scores(&self, texts: &[Counts]) -> Vec<f64> {
        let total = texts.len() as f64;
        let mean_length = (texts.iter().map(|text| f64::from(text.length)).sum::<f64>() / total).max(1.0);
        let mut holders = vec![0.0; self.terms.len()];
        texts.iter().flat_map(|text| &text.hits).for_each(|&(term, _)| holders[term] += 1.0);
        let is_character = |term: &Term| matches!(term, Term::Character(_));
        let rarity = |(term, holders): (&Term, f64)| {
            let weight = if is_character(term) { CHARACTER_WEIGHT } else { 1.0 };
            weight * ((total - holders + 0.5) / (holders + 0.5)).ln_1p()
        };
        let rarities: Vec<_> = self.terms.iter().zip(holders).map(rarity).collect();
        // Stray characters of a Chinese question are in any Chinese text, so they alone are no answer.
        let characters = self.terms.iter().filter(|term| is_character(term)).count();
        let answers = |Counts { hits, .. }: &Counts| {
            hits.iter().any(|&(term, _)| !is_character(&self.terms[term])) || hits.len() * 2 > characters
        };
        let score = |text: &Counts| {
            let damping = SATURATION * (1.0 - LENGTH_PENALTY + LENGTH_PENALTY * f64::from(text.length) / mean_length);
            let hits = text.hits.iter().map(|&(term, hits)| (f64::from(hits), rarities[term]));
            hits.map(|(hits, rarity)| rarity * hits * (SATURATION + 1.0) / (hits + damping)).sum()
        };
        texts.iter().map(|text| if answers(text) { score(text) } else { 0.0 }).collect()
    }

    /// The `texts` that answer, by index: the best first, and of equals the earlier.
    pub fn best_first(&self, texts: &[&str]) -> Vec<usize> {
        if self.is_empty() {
            return Vec::new();
        }
        let scores = self.scores(&texts.iter().map(|text| self.count(text)).collect::<Vec<_>>());
        let mut answers: Vec<_> = (0..texts.len()).filter(|&at| scores[at] > 0.0).collect();
        answers.sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));
        answers
    }

    /// The first of the `texts` that answer best, if any does.
    pub fn best<'a>(&self, texts: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
        let texts: Vec<_> = texts.into_iter().collect();
        self.best_first(&texts).first().map(|&at| texts[at])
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
    fn the_end_of_a_long_question_counts_and_other_scripts_are_words() {
        let question: String = (0..300).map(|number| format!("word{number} ")).chain(["Паром 서울".into()]).collect();
        let texts = ["Nothing here.", "ПАРОМ ходит, паром стоит", "서울에서 word7", "\u{301} _"];
        let mut answers = Query::new(&question).best_first(&texts);
        answers.sort_unstable();
        assert_eq!(answers, [1, 2]);
    }

    #[test]
    fn chinese_is_matched_by_words_and_not_by_stray_characters() {
        let texts = ["这是什么计划的数量", "备份恢复用了四十二分钟", "猫主要吃鱼"];
        assert_eq!(best("恢复备份需要多长时间？", &texts), Some(texts[1]));
        assert_eq!(best("猫吃什么", &texts), Some(texts[2]));
        assert_eq!(best("量子计算是什么", &texts), None);
    }
}
